"""Writing the moves of PGN4: one round on each line, with .. between the turns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from variantry import Node, Position, RecordError

from ...support.sides import checked_by
from ..fens.fen4_text import reasons_out
from ..times import USED, as_text, seconds_in, with_time
from .movetext import escaped, set_up_nodes
from .pgn4_steps import LEAVING, WANDERING, first_mated

_LETTERS = {reason: letter for letter, reason in LEAVING.items()}
_SIGNS = {"checkmate": "#", "stalemate": "S"}
_AS_A_COMMAND = re.compile(r"\[(?=%(?:out|nag|earlier))|(?<=clock)=")


@dataclass(frozen=True)
class _Turn:
    """Where a line of play has got to. `side` is the index of the side whose turn was written last.

    `owed` has the sides that went out between turns, with the word to write when their turn comes.
    """

    number: int
    side: int | None = None
    owed: tuple[tuple[str, str], ...] = ()
    opens_a_variation: bool = False


class MoveWriter:
    def __init__(self, root: Node) -> None:
        self.root, self.sides = root, root.position.variant.sides
        self.words: list[str] = []

    def text(self) -> str:
        set_up = set_up_nodes(self.root)
        for node in set_up:
            self._comment(*_remarks(node))
        first = set_up[-1]
        # A pair is a node whose children come next; a triple is a step to write, with its parent.
        work: list[str | tuple[Node, _Turn] | tuple[Node, Node, _Turn]]
        work = [(first, _Turn(first.position.number))]
        while work:
            item = work.pop()
            if isinstance(item, str):
                self.words.append(item)
            elif len(item) == 3:
                work.append(self._step(item[0].position, item[1], item[2]))
            else:
                node, turn = item[0], self._pay(item[0].position, item[1])
                if node.children:
                    work.append(self._step(node.position, node.children[0], turn))
                for child in reversed(node.children[1:]):
                    work += (")", (node, child, replace(turn, opens_a_variation=True)), "(")
        return " ".join(self.words).replace(" \0", "\n").lstrip("\0")

    def _step(self, before: Position, node: Node, turn: _Turn) -> tuple[Node, _Turn]:
        """Write the step to the node. Return the last node that its word stands for."""
        move, side, last = node.move, node.side, node
        is_special = move is not None and move.tag in ("out", WANDERING)
        if (
            move is None
            or side is None
            or move.tag == "null"
            or not (is_special or side == before.turn)
        ):
            raise RecordError(
                "PGN4 cannot hold a null move, a move out of turn or an edit of the board"
            )
        self._comment(_safe(node.preface))
        shown = set(self.sides) if len(before.variant.teams) == 2 else {side}
        if move.tag == "out":
            reason = str(move).rpartition(":")[2]
            if side == before.turn and reason in _LETTERS:
                word, node = _leaving_word(before, node, _LETTERS[reason])
                turn, last = self._word(turn, side, word), node
            else:
                self._comment(f"[%out {str(move).removeprefix('out:')}]")
                word = _SIGNS.get(reason) or _LETTERS.get(reason, "R")
                turn = replace(turn, owed=(*turn.owed, (side, word)))
        else:
            word, last = _move_word(before, node)
            turn = self._word(turn, side, word)
            shown = {*checked_by(before.trial(move))} if move.tag != WANDERING else set()
            shown |= set(last.position.out).difference(node.position.out)
        self._comment(*_remarks(node))
        fallen = reasons_out(last.position).items() if last.position.out != before.out else ()
        signs = ((s, _SIGNS[why]) for s, why in fallen if why in _SIGNS and s not in before.out)
        return last, replace(turn, owed=(*turn.owed, *(p for p in signs if p[0] not in shown)))

    def _pay(self, position: Position, turn: _Turn) -> _Turn:
        """Write the words for the sides whose turns are skipped on the way to the side to move."""
        owed = dict(turn.owed)
        outcome = None if position.legal_moves() or position.out else position.outcome()
        if outcome and outcome.reason in _SIGNS:  # it ends a team game, and puts nobody out
            owed[position.turn] = _SIGNS[outcome.reason]
        after = 0 if turn.side is None else turn.side + 1
        for side in self.sides[after:] + self.sides[:after] if owed else ():
            if word := owed.pop(side, None):
                turn = self._word(turn, side, word)
                self._comment("[%earlier]" if word in LEAVING else "")
            elif side == position.turn:
                break
        return replace(turn, owed=tuple(owed.items()))

    def _word(self, turn: _Turn, side: str, word: str) -> _Turn:
        index = self.sides.index(side)
        is_new_round = turn.side is None or index <= turn.side
        number = turn.number + (is_new_round and turn.side is not None)
        numbered = f"{number}.." if turn.opens_a_variation else f"\0{number}."  # \0 breaks the line
        self.words += (numbered if is_new_round else "..", word)
        return _Turn(number, index, turn.owed)

    def _comment(self, *parts: str) -> None:
        """chess.com expects at most one comment after a move."""
        if text := " ".join(filter(None, parts)):
            if self.words and self.words[-1] == "}":
                self.words[-1:] = text, "}"
            else:
                self.words += ("{", text, "}")


def _move_word(before: Position, node: Node) -> tuple[str, Node]:
    """The word for a move, and the last of the sides' exits that it shows by a #."""
    move, names = node.move, before.variant.board.names
    assert move is not None and move.origin is not None and move.target is not None
    if move.tag == WANDERING:
        victim = before.at(move.target)
        sign = "-" if victim is None else "x" + victim.letter.replace("P", "")
        word = f"K{names[move.origin]}{sign}{names[move.target]}"
    else:
        word = before.write(move, "lan")
    while (child := _only_child(node)) and child.side and not any(_remarks(child)):
        if str(child.move) != f"out:{child.side[0]}:checkmate":
            break
        if child.side != first_mated(node.position):
            break
        word, node = word + "#", child
    return word, node


def _leaving_word(before: Position, node: Node, letter: str) -> tuple[str, Node]:
    """R or T. It is joined to the king's first wandering step, if that follows at once."""
    child = None if any(_remarks(node)) else _only_child(node)
    if child and child.side == node.side and child.move and child.move.tag == WANDERING:
        return _move_word(node.position, child)[0].rstrip("#") + letter, child
    return letter + "#" * (len(before.variant.teams) > 2 and before.in_check()), node


def _only_child(node: Node) -> Node | None:
    return node.children[0] if len(node.children) == 1 and not node.children[0].preface else None


def _remarks(node: Node) -> Iterator[str]:
    yield from (f"[%nag {number}]" for number in node.annotations)
    yield _safe(with_time(as_text(node.comment, node.side), USED, seconds_in(node, USED)))
    yield "" if node.clock is None else f"clock={max(0, round(node.clock * 1000))}"


def _safe(comment: str) -> str:
    text = escaped(comment.replace("\0", ""))
    return _AS_A_COMMAND.sub(lambda sign: f"&#{ord(sign[0])};", text)
