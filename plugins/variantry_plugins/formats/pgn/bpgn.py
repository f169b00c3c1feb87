"""BPGN, the PGN of bughouse and of any other game on two boards."""

from collections.abc import Iterator

from variantry import Node, Record, RecordError, Variant

from ..limits import within_limits
from ..omissions import note_omitted, parts_of, properties_of
from ..results import pgn_tags, stated_outcome
from ..tags import ROSTER
from ..times import as_text
from ..variant_tags import VariantTags
from .format import AFTER_A_BRACKET, Pgn
from .games import Dialect
from .header import own_tags, tag_lines, without
from .movetext import escaped, in_lines

_PLAYERS = dict.fromkeys(("WhiteA", "BlackA", "WhiteB", "BlackB"), "?")


class Bpgn(Dialect):
    name = "bpgn"
    suffixes = (".bpgn",)
    signature = rf"{AFTER_A_BRACKET}|^[ \t]*+1[AB]\."

    def __init__(self) -> None:
        self._variants = VariantTags()

    def suits(self, variant: Variant) -> bool:
        return variant.is_linked

    def write(self, record: Record, notation: str | None) -> str:
        variant, other = record.variant, record.other_board
        if not variant.is_linked:
            raise RecordError(f"BPGN is for two boards; write this {variant.name} game as PGN")
        if other is None:
            return Pgn().write(record, notation)
        tags, outcome = own_tags(record), stated_outcome(record)
        if outcome and "Result" not in tags:
            tags |= pgn_tags(outcome, record.end)
        tags = without(ROSTER, "White", "Black", "Result") | _PLAYERS | {"Result": "*"} | tags
        tags |= self._variants.of(variant)
        if not variant.start(0) == variant.start(1) == record.start == other.start:
            tags |= {"SetUp": "1", "FEN": f"{record.start.fen()} | {other.start.fen()}"}
        lines = [iter(filter(_is_chosen, each.main_line[1:])) for each in (record, other)]
        words = list(_remarks(record.root))
        for board in record.order:
            if (node := next(lines[board == "b"], None)) is None or node.parent is None:
                raise RecordError("the order of the moves does not fit the two boards")
            before = node.parent.position
            letter = board.upper() if before.turn == variant.sides[0] else board
            text = before.write(str(node.move), notation)
            if node.children:  # a mate that a new piece has lifted was only a check
                text = text.replace("#", "+")
            clock = "" if node.clock is None else f"{{{node.clock:.3f}}}"
            words += (f"{before.number}{letter}. {text}{clock}", *_remarks(node))
        note_omitted(record, "BPGN", [*parts_of(record, "variations"), *properties_of(record)])
        result = tags["Result"] if tags["Result"] in ("1-0", "0-1", "1/2-1/2") else "*"
        return within_limits(f"{tag_lines(tags)}\n{in_lines([*words, result])}\n\n", record)


def _is_chosen(node: Node) -> bool:
    if str(node.move).startswith("gets:"):
        return False
    if node.move is None or node.move.tag in ("chance", "null"):
        raise RecordError("BPGN cannot hold a move by chance, a null move or an edit of the board")
    return True


def _remarks(node: Node) -> Iterator[str]:
    yield from (f"${number}" for number in node.annotations)
    if node.comment:
        yield f"{{C:{escaped(as_text(node.comment, node.side))}}}"
