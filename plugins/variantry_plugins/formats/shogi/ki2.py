"""KI2, which has the header of KIF, and moves as a newspaper prints them: ▲７六歩 △３四歩."""

from collections.abc import Iterator
from itertools import pairwise

from variantry import Node, Record

from .kif import NAMES, Kif, Line, Totals, remarks, target_text
from .moves import WrittenMove, comment_and_seconds, may_promote
from .relative import words_for

_PER_LINE = 6


class Ki2(Kif):
    """KIF's reader takes moves of both kinds, since files often have the wrong suffix."""

    name = "ki2"
    suffixes = (".ki2", ".ki2u")
    # Before the encoding is known, ▲ and △ in EUC-JP may be taken for ⅴ and ⅳ.
    signature = r"(?m)^[ \t\u3000]*+(?:#KI2|[▲△▼▽☗☖ⅴⅳ] ?[1-9１-９][1-9]?[^\x00-\x7f])"
    heading = ""

    def omitted(self, record: Record) -> list[str]:
        has_times = any(comment_and_seconds(node)[1] is not None for node in record.walk())
        return ["the times that the moves took"] * has_times

    def line_of_play(self, line: Line, totals: dict[Node, Totals]) -> Iterator[str]:
        row: list[str] = []
        for parent, node in pairwise(line.nodes):
            row.append(_move_text(node, parent))
            if len(row) == _PER_LINE or any(remarks(node)) or node is line.nodes[-1]:
                yield from ("  ".join(row), *remarks(node))
                row = []
        # "Sente wins" alone is read as a resignation.
        if line.ending in ("詰み", "不戦勝", "不戦敗", "トライ"):
            yield f"まで{line.number + len(line.nodes) - 2}手で{line.ending}"
            yield from line.summary[1:]
        else:
            yield from line.summary


def _move_text(node: Node, parent: Node) -> str:
    position, played, move = parent.position, node.move, WrittenMove.of(node, parent)
    assert played and played.target is not None
    words = words_for(position, move.letter, played.origin, played.target)
    piece = (
        NAMES[move.letter]
        + words
        + ("成" if move.promotes else "不成" * may_promote(position, played))
    )
    target = target_text(node, parent)
    mark = "▲△"[node.side == position.variant.sides[1]]
    return mark + (target.strip() if len(piece) > 1 else target) + piece
