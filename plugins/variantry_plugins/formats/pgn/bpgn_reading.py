"""From a scanned game of BPGN to the records of its two boards."""

import re

from variantry import IllegalMove, Node, Position, Record, RecordError, quote

from ..times import take_clock
from .movetext import MoveTextError, join_comments
from .reading import GameReader
from .scanner import ANNOTATION, CLOSE, COMMENT, MOVE, OPEN, ScannedGame
from .starts import start_position

NUMBERED = re.compile(r"[0-9]{1,5}([AaBb])\.+(.*)")
_SECONDS = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,9})?")


class BpgnReader(GameReader):
    def _starts(self, game: ScannedGame) -> list[Position]:
        tags = game.plain_tags()
        name = re.sub(r"(?i)(?<=bughouse) chess(?=960)", "", tags.get("variant") or "bughouse")
        variant, _ = self.variant_of({**tags, "variant": name}, game)
        if not variant.is_linked:
            raise RecordError(f"BPGN is for a game on two boards, and {variant.name} has one")
        fens = tags.get("fen", "").split("|")
        if fens[2:]:
            raise RecordError("FEN: there are more than two boards", line=game.tag_lines.get("FEN"))
        return [start_position(variant, _as_fen(fen), game) for fen in (fens[0], fens[-1])]

    def whole_game(self, game: ScannedGame) -> Record:
        first, second = map(Record, self._starts(game))
        first.other_board, ends, order = second, [first.root, second.root], []
        node, letter, depth = first.root, "", 0
        for kind, text, line in game.tokens:
            if kind == OPEN and not depth:
                first.notes.append(RecordError("left out a variation", line=line))
            depth += (kind == OPEN) - (kind == CLOSE)
            if depth < 0:
                raise MoveTextError("this ) closes no variation", line=line)
            if depth:
                continue
            if kind == COMMENT and node.move and _SECONDS.fullmatch(text.strip()):
                node.clock = max(0, float(text))
            elif kind == COMMENT:
                text, clock = take_clock(join_comments([text.removeprefix("C:")]), node.side)
                node.comment = f"{node.comment} {text}".strip()
                node.clock = node.clock if clock is None else clock
            elif kind == ANNOTATION:
                node.annotations += (int(text),)
            elif kind == MOVE:
                letter, text = found.groups() if (found := NUMBERED.match(text)) else (letter, text)
                if text:
                    node = self._move(ends, letter, text, line)
                    order.append(letter.lower())
                    letter = ""
        if depth:
            raise MoveTextError("a variation has no closing )", line=game.line)
        first.order = "".join(order)
        return first

    def _move(self, ends: list[Node], letter: str, text: str, line: int) -> Node:
        if not letter:
            cause = "a move needs its number and its board before it, as in 1A. or 1b."
            raise MoveTextError(cause, line=line, move=quote(text)[1:-1])
        board = "ab".index(letter.lower())
        position = ends[board].position
        try:
            node = ends[board] = ends[board].add(
                position.move(_in_full(position, text), self.notation)
            )
        except IllegalMove as error:
            move = f"{position.number}{letter}. {quote(text)[1:-1]}"
            raise MoveTextError(error.reason, line=line, move=move) from None
        for word in node.position.sent():
            ends[1 - board] = ends[1 - board].add(f"gets:{word}")
        return node


def _in_full(position: Position, text: str) -> str:
    """One server leaves out the file of a pawn that captures, if only one can."""
    written = (position.write(move) for move in position.legal_moves() if move.captures)
    fits = (
        [san for san in written if san[1:].startswith(text) and san[0].islower()]
        if text[0] == "x"
        else []
    )
    return fits[0] if len(fits) == 1 else text


def _as_fen(text: str) -> str:
    """In place of the two move counts, the older form has the seconds on the two clocks."""
    fields = text.split()
    has_clocks = len(fields) == 5 and all(field.isdecimal() for field in fields[3:])
    return " ".join(fields[:3] if has_clocks else fields)
