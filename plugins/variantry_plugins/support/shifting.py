"""What the rules that move several pieces at once share."""

from collections.abc import Mapping

from variantry import Draft, Piece, View


def shift(draft: Draft, ways: Mapping[int, int | None]) -> None:
    """Take the piece on each cell to another, all at once. With None it is captured."""
    for cell in (cell for cell, end in ways.items() if end is None):
        draft.remove(cell, "capture")
    pieces = {end: draft.at(cell) for cell, end in ways.items() if end is not None}
    for cell in ways.keys() - pieces.keys():
        draft.put(cell, None)
    for cell, piece in pieces.items():
        draft.put(cell, piece)


def may_go(view: View, piece: Piece | None, cell: int | None) -> bool:
    """Whether the piece may be taken to the cell, or with None be pushed off the board."""
    if piece is None or cell is None:
        return piece is None or piece not in view.variant.royals(piece.side)
    within = view.variant.kinds[piece.name].within
    return not within or cell in within[piece.side]
