"""What the rules that rearrange the back rank share."""

from collections.abc import Container, Sequence
from random import Random

from variantry import Piece, Setup, Variant


def back_rank(variant: Variant) -> dict[int, str]:
    """The name of the piece on each occupied file of the first side's first rank."""
    pieces = variant.pieces(side=variant.sides[0])
    cells = {cell: piece.name for piece in pieces for cell in variant.initial([piece])}
    return {cell: cells[cell] for cell in sorted(cells) if cell < variant.board.files}


def is_on_back_rank(variant: Variant, piece: Piece, cell: int, kinds: Container[str]) -> bool:
    """Whether it is one of those kinds, and the cell is on its own side's first rank."""
    home = 0 if piece.side == variant.sides[0] else variant.board.ranks - 1
    return piece.name in kinds and variant.board.rank(cell) == home


def set_back_ranks(setup: Setup, files: Sequence[int], names: Sequence[str]) -> None:
    """Give both sides these pieces, facing each other file by file."""
    variant = setup.variant
    for side, first in zip(
        variant.sides, (0, len(variant.board.cells) - variant.board.files), strict=True
    ):
        for file, name in zip(files, names, strict=True):
            setup.put(first + file, variant.piece(name, side))


def random_below(random: Random, count: int) -> int:
    """A number below `count`. It uses only `random()`, which is the same in every Python."""
    return int(random.random() * 2**53) * count >> 53
