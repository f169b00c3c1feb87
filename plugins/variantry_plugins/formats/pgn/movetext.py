"""PGN's moves, variations and comments, from tokens to a tree and from a tree to text."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from variantry import IllegalMove, Node, Position, Record, RecordError, quote

from ..times import USED, as_text, seconds_in, take_clock, with_time
from .scanner import ANNOTATION, CLOSE, COMMENT, MOVE, OPEN, Token, is_read_as
from .steps import MovePlayer, move_number_text, resumed

# PGN has no escapes. A character that would end a comment, or would look like the start of the
# next game, is therefore written as in HTML, such as &#125; for }.
_UNSAFE = re.compile(r"\}|&(?=#(?:37|38|61|91|125);)")
_LINE_START = re.compile(r"(\n[ \t]*)([\[%])")
_ESCAPE = re.compile("&#(37|38|61|91|125);")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_WIDTH = 79


class MoveTextError(RecordError):
    """The moves cannot be played. `progress` is how many tokens were read before the error."""

    progress = 0


class LostVariation(RecordError):
    """The note that stands for a variation with an illegal move."""


class _Branch(NamedTuple):
    """How things stood at the bracket that opens a variation."""

    node: Node
    parent: Node
    bracket: int  # its index among the tokens
    children: int
    notes: int


def play(start: Position, player: MovePlayer) -> Record:
    """Plays the player's tokens from `start`, and returns the record. Raises MoveTextError."""
    record, tokens = Record(start), player.tokens
    node, parent = record.root, None
    outer: list[_Branch] = []
    lost: dict[RecordError, tuple[_Branch, int]] = {}  # each with the index of its last token
    comments: dict[Node, list[str]] = {}
    preface: list[str] | None = None  # between a variation's bracket and its first move
    index = 0
    steps = enumerate(tokens)
    try:
        for index, (kind, text, line) in steps:
            if kind == MOVE:
                try:
                    parent, node = node, player.play(node, index)
                except IllegalMove as error:
                    move = f"{move_number_text(node.position)} {quote(error.text)[1:-1]}"
                    if not outer or (end := _closing(steps)) is None:
                        raise MoveTextError(error.reason, line=line, move=move) from None
                    branch, note = outer.pop(), LostVariation(error.reason, line=line, move=move)
                    node, parent, preface = branch.node, branch.parent, None
                    del parent.children[branch.children :]
                    player.notes[branch.notes :], lost[note] = [note], (branch, end)
                if preface is not None and parent and node is not parent:
                    parent.children[-1].preface, preface = join_comments(preface), None
            elif kind == COMMENT:
                (comments.setdefault(node, []) if preface is None else preface).append(text)
            elif kind == ANNOTATION:
                if parent is None and outer:
                    (preface if preface is not None else []).append(f"${text}")
                elif int(text) not in node.annotations:
                    node.annotations += (int(text),)
            elif kind == OPEN:
                if parent is None:
                    raise MoveTextError(
                        "a variation must come after the move that it replaces", line=line
                    )
                outer.append(_Branch(node, parent, index, len(parent.children), len(player.notes)))
                node, parent, preface = parent, None, []
            elif outer:
                node, parent, *_ = outer.pop()
                if preface:
                    comments.setdefault(node, []).extend(preface)
                preface = None
            else:
                raise MoveTextError("this ) closes no variation", line=line)
        if outer:
            line = tokens[outer[-1].bracket][2]
            raise MoveTextError("the variation that begins here has no closing )", line=line)
    except MoveTextError as error:
        error.progress = index
        raise
    for node, parts in comments.items():
        node.comment, node.clock = take_clock(join_comments(parts), node.side)
    record.notes = player.notes
    for each in record.notes:  # only now, since one that is lost may lie inside another
        if each in lost:
            branch, end = lost[each]
            words = _as_text(branch.parent.position, tokens[branch.bracket + 1 : end])
            each.reason += f"; left out the variation ({words})"
    return record


def _closing(steps: Iterator[tuple[int, Token]]) -> int | None:
    """Skip to the end of this variation, and return the index of its bracket."""
    depth = 1
    for index, (kind, _, _) in steps:
        if not (depth := depth + (kind == OPEN) - (kind == CLOSE)):
            return index
    return None


def _as_text(start: Position, tokens: list[Token]) -> str:
    forms = {COMMENT: "{{{}}}", ANNOTATION: "${}"}
    words = (forms.get(kind, "{}").format(text.strip()) for kind, text, _ in tokens)
    text = " ".join([move_number_text(start), *words])
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)  # a note gets printed


def join_comments(parts: list[str]) -> str:
    text = parts[0].strip() if len(parts) == 1 else " ".join(filter(None, map(str.strip, parts)))
    return _ESCAPE.sub(lambda escape: chr(int(escape[1])), text) if "&#" in text else text


def escaped(comment: str) -> str:
    text = _UNSAFE.sub(lambda unsafe: f"&#{ord(unsafe[0])};", re.sub(r"\r\n?", "\n", comment))
    return _LINE_START.sub(lambda start: f"{start[1]}&#{ord(start[2])};", text).strip()


def _write_comment(comment: str) -> Iterator[str]:
    if text := escaped(comment):
        yield f"{{{text}}}"


def _remarks(node: Node) -> list[str]:
    """The words that follow a node's move."""
    comment = with_time(as_text(node.comment, node.side), USED, seconds_in(node, USED))
    comment = with_time(comment, "clk", node.clock)
    return [*(f"${number}" for number in node.annotations), *_write_comment(comment)]


def set_up_nodes(root: Node) -> list[Node]:
    """The nodes before the first move. SGF may take several to set up the board."""
    nodes = [root]
    while len(nodes[-1].children) == 1 and nodes[-1].children[0].move is None:
        nodes += nodes[-1].children
    return nodes


def move_word(before: Position, node: Node, notation: str | None) -> str:
    """The word for the step from `before` to the node. Raises RecordError if PGN has none."""
    move = node.move
    if move is not None and move.tag == "out":
        return str(move)
    if move is None or node.side != before.turn:
        raise RecordError(
            "PGN cannot hold a move out of turn, or an edit of the board during a game"
        )
    if move.tag == "null":
        return "--"
    text = resumed(before).write(move, notation)
    # After dots, even a cell that is named 5 is read as a move.
    for word in (text, f"...{text}"):
        if is_read_as(word, text):
            return word
    raise RecordError(f"PGN cannot hold a move that is written {quote(text)}")


def _words(root: Node, word_for: Callable[[Position, Node], str]) -> Iterator[str]:
    set_up = set_up_nodes(root)
    yield from (word for node in set_up for word in _remarks(node))
    # A pair is a move to write; a node is one whose children come next.
    work: list[str | Node | tuple[Node, Node]] = [set_up[-1]]
    numbered = None
    while work:
        item = work.pop()
        if isinstance(item, str):
            yield item
            numbered = None
        elif isinstance(item, Node):
            if item.children:
                work.append(item.children[0])
                for child in reversed(item.children[1:]):
                    work += (")", child, (item, child), "(")
                work.append((item, item.children[0]))
        else:
            before, node = item[0].position, item[1]
            if node.move is None and node.position == before and len(item[0].children) == 1:
                yield from _remarks(node)
                numbered = None
                continue
            yield from _write_comment(node.preface)
            if (text := word_for(before, node)).startswith("/FEN"):  # it takes no number
                yield from (text, *_remarks(node))
                numbered = None
                continue
            yield text if numbered == before.number else f"{move_number_text(before)} {text}"
            yield from (remarks := _remarks(node))
            numbered = None if len(remarks) > len(node.annotations) else before.number


def write_moves(root: Node, word_for: Callable[[Position, Node], str], result: str) -> str:
    return in_lines([*_words(root, word_for), result])


def in_lines(words: list[str]) -> str:
    lines = [""]
    for word in words:
        last = lines[-1]
        if len(last) + len(word) >= _WIDTH and last:
            lines.append(word)
        else:
            lines[-1] += word if not last or word == ")" or last[-1] == "(" else f" {word}"
    return "\n".join(lines)
