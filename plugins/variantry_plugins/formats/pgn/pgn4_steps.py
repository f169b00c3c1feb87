"""The words of PGN4 that are more than one plain move: sides that leave, and kings that wander."""

import re

from variantry import IllegalMove, InvalidPosition, Move, Node, Position, RecordError

from .scanner import Token
from .steps import MovePlayer

LEAVING = {"R": "resignation", "T": "timeout"}
WANDERING = "wandering"  # the tag of a king's move after its side has left
_SIGNS = re.compile(r"(.+?[0-9O](?:=[A-Z])?)([+#SRT]*)")
_KINGS_MOVE = re.compile(r"K([a-n][0-9]{1,2})[-x][A-Z]?([a-n][0-9]{1,2})")


def first_mated(position: Position) -> str | None:
    """A side that would be checkmated if it had the turn, although it has not.

    In a game without teams, chess.com puts such a side out at once. Our rules wait for its turn.
    """
    variant = position.variant
    for side in variant.enemies(position.turn) if len(variant.teams) > 2 else ():
        if side not in position.out and position.in_check(side) and position.legal_moves():
            setup = position.edit()
            setup.give_turn(side)
            if not setup.freeze().permitted_moves():
                return side
    return None


class Pgn4Player(MovePlayer):
    """`mates` pairs each move that has put a side out at once with the last node that it led to."""

    def __init__(self, start: Position, tokens: list[Token], notation: str | None) -> None:
        super().__init__(start, tokens, notation)
        self.mates: list[tuple[Node, Node]] = []
        self.wanderers: dict[str, None] = {}

    def add(self, node: Node, text: str, move: str | None) -> Node:
        position = node.position
        if text == "--":
            raise IllegalMove(text, "PGN4 has no null move")
        if text.rstrip("#") in LEAVING:
            # A game may have one such word too many, and R# may repeat that a king was mated.
            is_news = position.legal_moves() and (position.in_check() or "#" not in text)
            return _leave(node, position.turn, LEAVING[text[0]]) if is_news else node
        if (parts := _SIGNS.fullmatch(text)) is None:
            return super().add(node, text, move)
        word, signs = parts.groups()
        if reason := next((LEAVING[sign] for sign in signs if sign in LEAVING), None):
            node = _leave(node, position.turn, reason)  # and then its king moves by itself
            if not node.position.legal_moves():
                return node
        moved = last = self._wander(node, word) or super().add(node, word, move)
        if "#" in signs and moved.move is not None:
            is_legal = moved.move.tag != WANDERING
            shown = node.position.write(moved.move, "lan").count("#") if is_legal else 0
            for _ in range(signs.count("#") - shown):
                if side := first_mated(last.position):
                    last = _leave(last, side, "checkmate")
        if last is not moved:
            self.mates.append((moved, last))
        return last

    def _wander(self, node: Node, word: str) -> Node | None:
        """If the word moves the king of a side that is out, carry it out as a change of the
        board.
        """
        position, cells = node.position, _KINGS_MOVE.fullmatch(word)
        if cells is None:
            return None
        board = position.variant.board
        origin, target = map(board.cell, cells.groups())
        king = None if origin is None else position.at(origin)
        if origin is None or king is None or king.side is None or king.side not in position.out:
            return None
        if king.letter != "K" or target is None:
            return None
        if target not in board.neighbours(origin, diagonal=True):
            raise IllegalMove(word, "a king moves only one step")
        setup = position.edit()
        setup.put(origin, None)
        setup.put(target, king)
        try:
            after = setup.position(position.number)
        except InvalidPosition as error:
            raise IllegalMove(word, str(error)) from None
        captures = position.at(target) is not None
        step = Move(
            board.join(origin, target), king, origin, target, captures=captures, tag=WANDERING
        )
        node.children.append(Node(after, step, king.side))
        self.wanderers[king.side] = None
        return node.children[-1]

    def remarks(self) -> list[RecordError]:
        return [
            RecordError(
                f"{side}'s king wanders after {side} has left, which is a rule of chess.com only; "
                "its steps are carried out as changes to the board, and it earns nobody points"
            )
            for side in self.wanderers
        ]


def _leave(node: Node, side: str, reason: str) -> Node:
    return node.add(f"out:{side[0]}:{reason}")
