"""The roles of rules that add moves, limit them or change what they do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from variantry import Draft, Move, Position, View, Zone


class GivesMoves:
    """A rule that lends moves to pieces. Rules that change moves come after it."""


class AddsVictims:
    """A rule whose `alter_moves` makes a move capture on cells where it does not land."""

    captures_by_placing: bool = False
    """Whether it does so for a piece that is placed too, and so needs no piece that moves."""


class KeepsKinds:
    """A rule that moves pieces about, but brings in no kind that the game would not have anyway."""


class ChangesSides(KeepsKinds):
    """A rule that gives a piece to another side."""


class SideEffects:
    """A rule by which a move does more to the board than to move one piece and capture."""


class Explosion(SideEffects):
    """A rule by which a capture removes the pieces around it, royal ones too."""


class Transfer(SideEffects):
    """A rule that takes a piece to another cell after it has moved."""


class Liberties(SideEffects):
    """A rule that captures a group of stones when it has no liberty, as in Go."""

    allows_suicide: bool = False
    """Whether a group of several stones may fill its own last liberty."""


class KoBan(ABC):
    """A rule that forbids taking back a ko."""

    superko: str
    """It is "none", "positional" or "situational"."""

    @abstractmethod
    def ko_point(self, view: View) -> int | None:
        """The cell on which the side to move may not take back."""


class Compulsion:
    """A rule that makes some moves compulsory."""


class NoChecking:
    """A rule that forbids giving check."""


class FaceToFace:
    """A rule that forbids two royal pieces to face each other."""


class DropLimit(ABC):
    """A rule that forbids some drops."""

    @abstractmethod
    def may_not_mate(self) -> Sequence[str]:
        """The kinds of piece that may not give mate when they are dropped."""


class Promotion:
    """A rule whose `expand_move` changes a piece into another."""


class ZonePromotion(Promotion, ABC):
    """A `Promotion` as in shogi, in which each piece has one promoted form."""

    @property
    @abstractmethod
    def camp(self) -> Zone:
        """The zone where each side promotes."""


class Passing(ABC):
    """A rule that offers the move with the tag "pass"."""

    @abstractmethod
    def passes(self, view: View) -> int:
        """How many turns in a row have been passed."""


class Swap:
    """A rule by which the second side may take over the first move."""

    mirrors: bool = False
    """Whether the piece also goes to the cell with its file and rank exchanged."""


class AddsParts:
    """A rule that gives a turn more than one move, by a `TurnPart`."""


class SeveralMoves(AddsParts, ABC):
    """A rule that gives a turn several ordinary moves."""

    @abstractmethod
    def moves_left(self, view: View) -> int:
        """How many the side to move still has."""

    @abstractmethod
    def most_moves(self, side: str) -> int:
        """How many a turn of that side can have."""

    @abstractmethod
    def turn_length(self, side: str) -> int | None:
        """How many each of its turns has after the game's first one. It is None if that varies."""

    def use_another(self, draft: Draft) -> None:
        """Count the move twice. This is called in phase 5, after the rule's own hook."""


class NeutralMover(AddsParts):
    """A rule that ends a turn by putting a neutral piece somewhere."""

    neutral_piece: str
    """The kind of that piece."""
    multiplies: bool
    """Whether it is a new piece each time."""


class PieceDie:
    """A rule that rolls a die to say which piece must move."""


class NumberDice(ABC):
    """A rule that rolls dice with numbers. Each gives the side one move."""

    @abstractmethod
    def most_moves(self) -> int:
        """How many moves one roll can give."""

    @abstractmethod
    def dice_left(self, view: View) -> tuple[int, ...]:
        """Those that the side to move has still to play, the highest first."""


class SpendsDice(ABC):
    """A rule whose moves choose which of the `NumberDice` they use."""

    @abstractmethod
    def dice_after(self, position: Position, move: Move) -> tuple[int, ...] | None:
        """The dice that are left to play after the move. It is None if the move is not yours."""


class BeforeTheRoll(ABC):
    """A rule that gives a side a choice before `NumberDice` are rolled."""

    @abstractmethod
    def delays_the_roll(self, position: Position) -> bool:
        """Whether that choice is due."""


class Castling(ABC):
    """A rule that offers the moves with the tags "castle_short" and "castle_long"."""

    @property
    @abstractmethod
    def is_shuffled(self) -> bool:
        """Whether the king and the rooks may start on any files."""

    @property
    @abstractmethod
    def begins_without_rights(self) -> bool:
        """Whether a side gets its rights only by dropping its pieces."""

    @abstractmethod
    def castling_pieces(self) -> list[str]:
        """The kinds that castle."""

    @abstractmethod
    def castles(self, position: Position) -> list[Move]:
        """The castling moves that the side to move has room for, whether they are legal or not."""

    @abstractmethod
    def rook_move(self, view: View, move: Move) -> tuple[int, int]:
        """The cells from which and to which the rook goes, in the position before the move."""

    @abstractmethod
    def rights(self, view: View) -> Sequence[Any]:
        """Those that are held. Each has a `side`, the cells `king` and `rook`, and `is_short`."""

    @abstractmethod
    def rights_in(self, view: View, text: str | None) -> Sequence[Any]:
        """The rights that a FEN's field gives. If it has no such field, all that are possible."""


class EnPassant(ABC):
    """A rule that captures a piece on a cell that it has just skipped, which the FEN names."""

    promotes: bool
    """Whether such a capture can promote."""

    @abstractmethod
    def skipped(self, view: View) -> Sequence[tuple[int, int]]:
        """Each cell where that is possible, with the cell of the piece that skipped it."""

    @abstractmethod
    def captures_en_passant(self, view: View) -> Iterable[Move]:
        """The captures of the side to move, whether they are legal or not."""


class Protection:
    """A rule that protects some pieces from being captured by others."""


class BansCaptures(ABC):
    """A rule that may forbid a capture. A chain of jumps may then stop before that one."""

    @abstractmethod
    def bans_captures(self) -> bool:
        """Whether it may do so in this variant."""


class Carries:
    """A rule by which one move takes other pieces along, each on a way of its own."""


class Shooting:
    """A rule by which a piece captures from where it stands."""


class Gating(KeepsKinds):
    """A rule by which a move of one piece brings in another from the hand."""


class Watched(ABC):
    """A rule that can tell if it had a part in a move. A playtest lists those that never did."""

    @abstractmethod
    def comes_into_play(self, position: Position, move: Move) -> bool:
        """Whether it has a part when this move is chosen in this position."""
