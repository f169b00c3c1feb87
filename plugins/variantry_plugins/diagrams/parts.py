"""A variant's board and pieces as separate pictures, for a client that puts them together."""

from typing import Any

from variantry import Variant

from .empty_board import CELL, MARGIN, EmptyBoard
from .pieces import FONT, draw_piece


def board_and_piece_images(variant: Variant) -> dict[str, Any]:
    """SVG documents of the empty `board`, and of the `pieces` by FEN token.

    Each is a pair: upright, then flipped. A piece fills one cell. `margin` is the width of the
    border around the board, measured in cells.
    """
    boards = [EmptyBoard(variant, flip) for flip in (False, True)]
    box = f"{-MARGIN} {-MARGIN} {boards[0].width + 2 * MARGIN} {boards[0].height + 2 * MARGIN}"
    return {
        "margin": MARGIN / CELL,
        "board": [_document(box, "".join(board.elements())) for board in boards],
        "pieces": {
            piece.token: [
                _document(f"0 0 {CELL} {CELL}", draw_piece(variant, piece, flip))
                for flip in (False, True)
            ]
            for piece in variant.pieces()
        },
    }


def _document(box: str, body: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" {FONT}>{body}</svg>'
