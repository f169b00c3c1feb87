"""Text that is written at any row and column, and then read as lines."""

from rich.cells import cell_len
from rich.text import Text


class Canvas:
    def __init__(self) -> None:
        self._signs: dict[tuple[int, int], tuple[str, str]] = {}

    def put(self, row: int, column: int, sign: str, style: str = "") -> None:
        """Write one sign, which may be several columns wide."""
        self._signs[row, column] = sign, style
        for covered in range(1, cell_len(sign)):
            self._signs[row, column + covered] = "", style

    def fill(self, rows: range, columns: range, sign: str, style: str) -> None:
        self._signs.update({(row, column): (sign, style) for row in rows for column in columns})

    def count_used(self, row: int, columns: range) -> int:
        return sum((row, column) in self._signs for column in columns)

    def paint_around(self, style: str) -> None:
        """Give a style to the free places between all that is written, and one column beside."""
        rows, columns = self._extent()
        across = range(columns.start - 1, columns.stop + 1)
        self._signs = {(r, c): (" ", style) for r in rows for c in across} | self._signs

    def _extent(self) -> list[range]:
        return [range(min(axis), max(axis) + 1) for axis in zip(*self._signs, strict=True)]

    def lines(self) -> list[Text]:
        """They are all equally wide."""
        rows, columns = self._extent()
        return [
            Text.assemble(*(self._signs.get((row, column), " ") for column in columns))
            for row in rows
        ]


def side_by_side(blocks: list[list[Text]], width: int) -> Text:
    """As many blocks in a row as fit into the width, and the others below them."""
    gap, lines = "   ", list[Text]()
    count = max(1, (width + len(gap)) // (max(b[0].cell_len for b in blocks) + len(gap)))
    for first in range(0, len(blocks), count):
        beside = blocks[first : first + count]
        lines += [Text()] * bool(lines)
        for row in range(max(map(len, beside))):
            parts = (b[row] if row < len(b) else Text(" " * b[0].cell_len) for b in beside)
            lines.append(Text(gap).join(parts))
    return Text("\n").join(map(_trimmed, lines))


def _trimmed(line: Text) -> Text:
    """Without the spaces at its end, unless they have a colour."""
    end = max([len(line.plain.rstrip()), *(span.end for span in line.spans)])
    return line[:end] if end else Text()
