"""The numbers that draughts players give to the dark squares."""

from variantry import Variant


def white_side(variant: Variant) -> str:
    return "white" if "white" in variant.sides else variant.sides[0]


def has_letters(variant: Variant) -> bool:
    """Whether its players write a square as c3, and not by its number."""
    return "".join(variant.notations[:1]).startswith("alphanumeric")


def square_numbers(variant: Variant) -> dict[int, int]:
    """The number of each cell that is played on. They run from 1, like the words on a page, when
    White sits at the bottom. It is empty unless the game is played on a square grid, and either on
    one colour or with letters.
    """
    board = variant.board
    colours = {board.colour(cell) for cell in variant.initial(variant.pieces())} or {0}
    if len(variant.sides) > 2 or not board.is_rectangle:
        return {}
    if len(colours) > 1 and not has_letters(variant):
        return {}
    cells = [cell for cell in board.cells if board.colour(cell) in colours]
    cells.sort(key=lambda cell: (-board.rank(cell), board.file(cell)))
    step = variant.forward(white_side(variant))
    return {cell: number for number, cell in enumerate(cells[::step], 1)}
