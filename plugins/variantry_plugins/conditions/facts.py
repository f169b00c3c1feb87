"""What a condition looks at; compiled where possible."""

from __future__ import annotations

from typing import Any, Final, final

from variantry import Move, Variant

_NO_CELLS: Final = bytearray()


@final
class Facts:
    """What a term can look at. `variant` is the game, and `side` is the one that the condition is
    about. A term that reads the "move" has `move`, and any other has `view`. The other members may
    change in any release.
    """

    def __init__(self, geometry: Any, side: str, view: Any, placement: bytes) -> None:
        self.geometry: Final = geometry
        self.side = side
        self.placement: Final = placement
        self.move: Move | None = None
        self.draft: Any = None  # the move, played in full
        self.is_plain = False  # whether the move is sure to change only its own two cells
        self.moves: list[Move] | None = None  # all that are to be asked about, if that is known
        self.is_after = False
        self._memo: dict[object, Any] | None = None
        self._view = view
        self.other: Facts | None = None  # those before the move, or after it

    @property
    def variant(self) -> Variant:
        variant: Variant = self.geometry.variant
        return variant

    @property
    def view(self) -> Any:
        if self._view is None and self.other is not None and self.move is not None:
            self._view = self.other.view.edit()
            for cell in (self.move.origin, self.move.target):
                if cell is not None:
                    self._view.put(cell, self.geometry.pieces.get(self.placement[cell]))
        return self._view

    @property
    def memo(self) -> dict[object, Any]:
        if self._memo is None:
            self._memo = {}
        return self._memo

    def ask_about(self, move: Move | None) -> None:
        """This also frees the facts after the last move, which refer to these."""
        self.move = move
        self.other = None

    def after(self) -> Facts:
        """Most conditions need only the board of a plain move, which is quick to make."""
        move = self.move
        if self.is_after or move is None:
            return self
        if self.other is None:
            if self.is_plain:
                later = Facts(self.geometry, self.side, None, _moved(self.placement, move))
            else:
                draft = self.view.trial(move) if self.draft is None else self.draft
                later = Facts(self.geometry, self.side, draft, draft.placement)
            later.move, later.is_after, later.other = move, True, self
            self.other = later
        return self.other

    def before(self) -> Facts:
        return self.other if self.is_after and self.other is not None else self


def _moved(placement: bytes, move: Move) -> bytes:
    cells = _NO_CELLS + placement
    origin, target, piece = move.origin, move.target, move.becomes or move.piece
    if origin is not None:
        cells[origin] = 0
    if target is not None:
        cells[target] = 0 if piece is None else piece.code
    return b"" + cells
