"""What the rules that rearrange the back rank share."""

from collections.abc import Container, Sequence
from random import Random

from variantry import Piece, Setup, Variant


def _first_cell(variant: Variant, side: str | None) -> int:
    return 0 if side == variant.sides[0] else len(variant.board.cells) - variant.board.files


def back_rank(variant: Variant, side: str) -> dict[int, str]:
    """The name of the piece on each occupied file of a side's first rank."""
    first, pieces = _first_cell(variant, side), variant.pieces(side=side)
    files = {cell - first: piece.name for piece in pieces for cell in variant.initial([piece])}
    return {file: files[file] for file in sorted(files) if 0 <= file < variant.board.files}


def is_on_back_rank(variant: Variant, piece: Piece, cell: int, kinds: Container[str]) -> bool:
    """Whether it is one of those kinds, and the cell is on its own side's first rank."""
    file = cell - _first_cell(variant, piece.side)
    return piece.name in kinds and 0 <= file < variant.board.files


def set_back_ranks(
    setup: Setup, sides: Sequence[str], files: Sequence[int], names: Sequence[str]
) -> None:
    """Give each of the sides these pieces, on the same files."""
    variant = setup.variant
    for side in sides:
        for file, name in zip(files, names, strict=True):
            setup.put(_first_cell(variant, side) + file, variant.piece(name, side))


def random_below(random: Random, count: int) -> int:
    """A number below `count`. It uses only `random()`, which is the same in every Python."""
    return int(random.random() * 2**53) * count >> 53
