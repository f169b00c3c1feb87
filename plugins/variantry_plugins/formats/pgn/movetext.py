"""PGN's moves, variations and comments, from tokens to a tree and from a tree to text."""

import re
from collections.abc import Iterator

from variantry import IllegalMove, Node, Position, Record, RecordError, quote

from .scanner import ANNOTATION, COMMENT, MOVE, OPEN, Token

_CLOCK = re.compile(r"\[%clk\s+([0-9]{1,6}):([0-9]{1,2})(?::([0-9]{1,2}))?(\.[0-9]{1,9})?\s*\]")
# PGN has no escapes. A character that would end a comment, or would look like the start of the
# next game, is therefore written as in HTML, such as &#125; for }.
_UNSAFE = re.compile(r"\}|&(?=#(?:37|38|91|125);)")
_LINE_START = re.compile(r"(\n[ \t\ufeff]*)([\[%])")
_ESCAPE = re.compile("&#(37|38|91|125);")
_WIDTH = 79


class MoveTextError(RecordError):
    """The moves cannot be played. `progress` is how many tokens were read before the error."""

    progress = 0


def move_number_text(position: Position) -> str:
    return f"{position.number}{'.' if position.turn == position.variant.sides[0] else '...'}"


def play(start: Position, tokens: list[Token], notation: str | None) -> Record:
    """Plays the tokens from `start`, and returns the record. Raises MoveTextError."""
    record = Record(start)
    node, parent = record.root, None
    outer: list[tuple[Node, Node | None, int]] = []
    comments: dict[Node, list[str]] = {}
    preface: list[str] | None = None  # between a variation's bracket and its first move
    index = line = 0
    try:
        for index, (kind, text, line) in enumerate(tokens):  # noqa: B007
            if kind == MOVE:
                parent = node
                node = node.add(text if text == "--" else node.position.move(text, notation))
                if preface is not None:
                    node.preface, preface = _join_comments(preface), None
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
                outer.append((node, parent, line))
                node, parent, preface = parent, None, []
            elif outer:
                node, parent, _ = outer.pop()
                if preface:
                    comments.setdefault(node, []).extend(preface)
                preface = None
            else:
                raise MoveTextError("this ) closes no variation", line=line)
        if outer:
            raise MoveTextError(
                "the variation that begins here has no closing )", line=outer[-1][2]
            )
    except (IllegalMove, MoveTextError) as error:
        if isinstance(error, IllegalMove):
            move = f"{move_number_text(node.position)} {quote(error.text)[1:-1]}"
            error = MoveTextError(error.reason, line=line, move=move)
        error.progress = index
        raise error from None
    for node, parts in comments.items():
        _set_comment_and_clock(node, _join_comments(parts))
    return record


def _join_comments(parts: list[str]) -> str:
    text = parts[0].strip() if len(parts) == 1 else " ".join(filter(None, map(str.strip, parts)))
    return _ESCAPE.sub(lambda escape: chr(int(escape[1])), text) if "&#" in text else text


def _set_comment_and_clock(node: Node, comment: str) -> None:
    if clock := _CLOCK.search(comment):
        first, second, third, fraction = clock.groups()
        seconds = 60 * int(first) + int(second)
        seconds = 60 * seconds + int(third) if third else seconds
        node.clock = float(f"{seconds}{fraction}" if fraction else seconds)
        comment = f"{comment[: clock.start()].rstrip()} {comment[clock.end() :].lstrip()}".strip()
    node.comment = comment


def _write_comment(comment: str, clock: float | None = None) -> Iterator[str]:
    text = _UNSAFE.sub(lambda unsafe: f"&#{ord(unsafe[0])};", comment)
    text = _LINE_START.sub(lambda start: f"{start[1]}&#{ord(start[2])};", text)
    if clock is not None:
        whole, _, fraction = f"{max(clock, 0):.6f}".rstrip("0").partition(".")
        minutes, seconds = divmod(int(whole), 60)
        time = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}.{fraction}".rstrip(".")
        text = f"[%clk {time}] {text}"
    if text := text.strip():
        yield f"{{{text}}}"


def _words(root: Node, notation: str | None) -> Iterator[str]:
    yield from (f"${number}" for number in root.annotations)
    yield from _write_comment(root.comment, root.clock)
    # A pair is a move to write; a node is one whose children come next.
    work: list[str | Node | tuple[Node, Node]] = [root]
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
            if node.move is None or node.side != before.turn:
                raise RecordError(
                    "PGN cannot hold a move out of turn, or an edit of the board during a game"
                )
            yield from _write_comment(node.preface)
            text = "--" if node.move.tag == "null" else before.write(node.move, notation)
            yield text if numbered == before.number else f"{move_number_text(before)} {text}"
            yield from (f"${number}" for number in node.annotations)
            yield from _write_comment(node.comment, node.clock)
            numbered = None if node.comment or node.clock is not None else before.number


def write_moves(root: Node, notation: str | None, result: str) -> str:
    lines = [""]
    for word in (*_words(root, notation), result):
        last = lines[-1]
        if len(last) + len(word) >= _WIDTH and last:
            lines.append(word)
        else:
            lines[-1] += word if not last or word == ")" or last[-1] == "(" else f" {word}"
    return "\n".join(lines)
