"""The roles of rules that keep pieces off the board, hide them, or change what is shown."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from variantry import Draft, Move, Piece, Position, Setup, View, Zone, hookimpl

from ..shapes import Bar, Line, Shape


class Reserve(ABC):
    """A rule that keeps pieces in each side's hand. Write `pieces_of`, and they are drawn, count
    against extinction and appear in `info()["hands"]`. A side knows only its own in a secret game.
    If you count them in a `Value`, give that `drawn=False`.
    """

    @abstractmethod
    def pieces_of(self, view: View, side: str) -> list[Piece]:
        """The pieces in a side's hand."""

    def drop_zone(self, piece: Piece) -> frozenset[int]:
        """Where the piece may be dropped. By default that is not known."""
        return frozenset()

    def gained_by(self, side: str, piece: Piece) -> Piece | None:
        """What goes to the side's hand when it captures that piece."""
        return None

    def _hands(self, view: View, sides: tuple[str, ...]) -> dict[str, Any]:
        every = view.variant.having(Reserve)
        held = {s: [p.name for each in every for p in each.pieces_of(view, s)] for s in sides}
        return {"hands": {side: dict(Counter(names)) for side, names in held.items()}}

    @hookimpl
    def info(self, position: Position) -> dict[str, Any]:
        return self._hands(position, position.variant.sides)

    @hookimpl
    def seen_info(self, position: Position, side: str | None) -> dict[str, Any]:
        return self._hands(position, (side,) if side else ())


class OpenReserve(Reserve):
    """A `Reserve` that can pass its captures on. If a rule has the role `PassesCaptures`, leave
    the `gains` out of the hands.
    """

    @abstractmethod
    def gains(self, draft: Draft) -> list[Piece]:
        """The pieces that this move would bring into a hand."""

    @abstractmethod
    def put_in_hand(self, setup: Setup, piece: Piece) -> bool:
        """Add the piece to its side's hand. Return False if it cannot be there."""


class PassesCaptures:
    """A rule that sends captured pieces elsewhere than to their captor's hand."""


class Placing:
    """A rule by which a side puts a new piece on the board, from a supply with no end."""

    placed_piece: str
    """The kind of that piece."""
    is_lettered: bool = False
    """Whether the move is written like a drop."""


class Prisoners(ABC):
    """A rule that counts the pieces that have left the board."""

    @abstractmethod
    def taken(self, view: View, side: str) -> int:
        """How many the side has taken."""

    @abstractmethod
    def lost(self, view: View, side: str) -> int:
        """How many it has lost."""


class BackRank:
    """A rule that chooses the pieces of the back rank at the start."""


class Handicap:
    """A rule that can give the first side stones at the start."""


class HidesCells:
    """A rule that hides cells from a side."""


class HidesKinds:
    """A rule that shows a side where the pieces are, but not what they are."""


class FaceDown:
    """A rule with pieces that lie face down, and that chance turns up."""

    face_down_piece: str
    """The kind that stands for such a piece."""


class MarksCells:
    """A rule with zones that a player must see, and that pictures therefore mark."""

    def marked_zones(self) -> list[Zone]:
        """The zones whose cells get a mark."""
        return []

    def zones_to_join(self) -> list[Zone]:
        """The zones that a chain must reach, each for one side. One at the rim is drawn as a
        border.
        """
        return []


class FenDialect(ABC):
    """A rule that only adds another form of FEN. It reads that with the hook `translate_fen`."""

    dialect: ClassVar[str]
    """The form's name, which is also its key in `info()`."""
    applies: bool = True
    """False if the form cannot show this variant's positions."""

    @abstractmethod
    def text_of(self, position: Position) -> str:
        """The position in that form."""

    @hookimpl
    def info(self, position: Position) -> Mapping[str, str] | None:
        return {self.dialect: self.text_of(position)} if self.applies else None

    @hookimpl
    def describe(self) -> None:
        return None


class UsesSquareField:
    """A rule that writes the field `square` of a FEN."""


class ShowsShapes:
    """A rule that shows its state by the shapes in `variantry_plugins.shapes`. See
    [Drawing](drawing.md).
    """

    def board_shapes(self) -> Iterable[Shape]:
        """Those that belong to the empty board."""
        return ()

    def shapes(self, info: Mapping[str, Any], pieces: Mapping[int, Piece]) -> Iterable[Shape]:
        """Those of a position. You get its `info()` and its pieces by cell, as far as the viewer
        may know them.
        """
        return ()

    def handle(self, move: Move) -> Bar | Line | None:
        """For a move of yours that is not made on a cell, the shape at which a player points."""
        return None


class Stacks(ABC):
    """A rule that keeps more pieces under the one that a cell shows."""

    @abstractmethod
    def stack(self, view: View, cell: int) -> tuple[Piece, ...]:
        """The pieces on the cell, from the lowest to the one on top."""

    @abstractmethod
    def put_stack(self, setup: Setup, cell: int, pieces: Sequence[Piece]) -> None:
        """Put these on the cell in place of all that is there."""
