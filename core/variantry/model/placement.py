"""Working on a placement: one byte a cell, which is a piece's code or 0."""

from typing import Final

_NUMBERS: Final = [str(number) for number in range(100)]
_NO_CELLS: Final = bytearray()


def with_piece(placement: bytes, emptied: int, filled: int, code: int) -> bytes:
    """The placement with one cell emptied and one filled; -1 is no cell."""
    cells = _NO_CELLS + placement  # adding converts in half the time that a constructor takes
    if emptied >= 0:
        cells[emptied] = 0
    if filled >= 0:
        cells[filled] = code
    return b"" + cells


def as_text(placement: bytes, files: int, tokens: list[str]) -> str:
    """The board field of a FEN."""
    parts: list[str] = []
    for start in range(len(placement) - files, -1, -files):
        run = 0
        for cell in range(start, start + files):
            code = placement[cell]
            if code == 0:
                run += 1
                continue
            if run != 0:
                parts.append(_NUMBERS[run])
                run = 0
            parts.append(tokens[code])
        if run != 0:
            parts.append(_NUMBERS[run])
        if start != 0:
            parts.append("/")
    return "".join(parts)
