"""The base of move notations, and the coordinates that every variant has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from ..model.move import Move

if TYPE_CHECKING:
    from .position import Position
    from .variant import Variant


class Notation(ABC):
    """The base class of notations, which are ways to write moves. Set `name`, and write both
    methods.

    `self.variant` is the variant. If you set `has_dialects`, the name may be followed by a colon
    and a `dialect`, as in "san:zh". If the notation does not suit the variant, raise ValueError
    with the reason in `__init__`.
    """

    name: ClassVar[str]
    has_dialects: ClassVar[bool] = False

    def __init__(self, variant: "Variant", dialect: str) -> None:
        self.variant = variant
        self.dialect = dialect

    @abstractmethod
    def write(self, position: "Position", move: Move) -> str:
        """Return the text for a legal move."""

    @abstractmethod
    def read(self, position: "Position", text: str, moves: Sequence[Move]) -> list[Move] | None:
        """Return those of `moves` that fit the text, or None if the text is not in this notation at
        all.

        The text has no spaces at its ends, and is in Unicode's NFKC form. When a refusal is being
        explained, `moves` may hold illegal moves.
        """

    def why_no_move(self, position: "Position", text: str) -> str | None:
        """Optional. Return the reason why the text fits no move, if the notation can tell. For
        example, the text may name a kind of move that this variant does not have.

        It is asked only when no rule has a reason. The text is as for `read`.
        """
        return None


class Coordinates(Notation):
    name = "coordinates"

    def write(self, position: "Position", move: Move) -> str:
        return str(move)

    def read(self, position: "Position", text: str, moves: Sequence[Move]) -> list[Move] | None:
        text = text.rstrip("!?")
        if exact := [move for move in moves if str(move) == text]:
            return exact
        if exact := [move for move in moves if text in move.aliases and not text.islower()]:
            return exact
        # Mixed case is left to the notations: "B2c3" names a piece and a rank.
        if not (text.isupper() or text.islower() or text.isalpha() or not text.lower().islower()):
            return None
        loose = text.lower().replace("-", "", 1) if text[1:-1].count("-") == 1 else text.lower()
        return (
            [move for move in moves if str(move).lower() == loose]
            or [
                move
                for move in moves
                if loose in map(str.lower, move.aliases) or text in move.aliases
            ]
            or None
        )
