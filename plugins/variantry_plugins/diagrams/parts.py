"""A variant's board and pieces as separate pictures, for a client that puts them together."""

from typing import Any

from variantry import Variant

from .empty_board import CELL, MARGIN, Backdrop
from .pieces import FONT, token


def artwork(variant: Variant) -> dict[str, Any]:
    """SVG documents in pairs, upright and flipped: the `board`, and the `pieces` by FEN token.

    A piece fills one cell, and the board has a `margin` of that many cells all round.
    """
    boards = [Backdrop(variant, flip) for flip in (False, True)]
    box = f"{-MARGIN} {-MARGIN} {boards[0].width + 2 * MARGIN} {boards[0].height + 2 * MARGIN}"
    return {
        "margin": MARGIN / CELL,
        "board": [_document(box, "".join(board.parts())) for board in boards],
        "pieces": {
            piece.token: [
                _document(f"0 0 {CELL} {CELL}", token(variant, piece, flip))
                for flip in (False, True)
            ]
            for piece in variant.pieces()
        },
    }


def _document(box: str, body: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" {FONT}>{body}</svg>'
