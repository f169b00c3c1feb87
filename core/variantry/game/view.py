"""What rules see and edit: a view of pieces, turn and state, and drafts of the next one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Final, Generic, TypeVar, final

from ..errors import PluginError
from ..model.move import Move, Piece
from ..model.placement import with_piece
from ..movement.move_table import Armies
from ..movement.piece_moves import moves_of

if TYPE_CHECKING:
    from .engine import Engine
    from .position import Position
    from .variant import Variant

T = TypeVar("T")


class View:
    """The part that a position and a draft have in common."""

    __slots__ = ("_armies", "_engine", "_placement", "_side", "_state")

    # Each subclass sets these itself, which saves two calls a move.
    _engine: Engine
    _placement: bytes
    _side: int
    _state: list[Any]
    _armies: Armies | None

    @property
    def variant(self) -> Variant:
        """The variant that this belongs to."""
        return self._engine.variant

    @property
    def turn(self) -> str:
        """The name of the side to move."""
        return self._engine.sides[self._side]

    @property
    def placement(self) -> bytes:
        """One byte a cell: a piece's `code`, or 0 where it is empty."""
        return self._placement

    def at(self, cell: int) -> Piece | None:
        """The piece on a cell."""
        return self._engine.pieces[self._placement[cell]]

    def find(self, pieces: Iterable[Piece]) -> list[int]:
        """The cells on which any of these pieces stand."""
        found: list[int] = []
        for piece in pieces:
            cell = self._placement.find(piece.code)
            while cell >= 0:
                found.append(cell)
                cell = self._placement.find(piece.code, cell + 1)
        return found

    def pieces(self) -> dict[str, Piece]:
        """The pieces on the board, by the name of their cell."""
        found: dict[str, Piece] = {}
        for cell, name in enumerate(self._engine.variant.board.names):
            piece = self.at(cell)
            if piece is not None:
                found[name] = piece
        return found

    def moves_from(self, cell: int) -> list[Move]:
        """The moves that the piece on `cell` has by its way of moving, before any rule objects."""
        code = self._placement[cell]
        return moves_of([self._engine.graph.reach(code, cell)], self._placement) if code else []

    def attackers(self, cell: int) -> list[int]:
        """The cells of the enemies that could capture the piece on `cell`, pinned or not."""
        piece = self.at(cell)
        if piece is None or piece.side is None:
            return []
        side = self._engine.number(piece.side)
        return self._engine.attacks[side].attackers(self._mustered(), cell)

    def in_check(self, side: str | None = None) -> bool:
        """Whether a royal piece of `side`, by default the side to move, is attacked."""
        attacks = self._engine.attacks[self._side if side is None else self._engine.number(side)]
        return attacks.has_royals and attacks.in_check(self._mustered())

    def edit(self) -> Setup:
        """A scratch copy, on which to try things out."""
        armies = None if self._armies is None else self._mustered()
        return Setup(self._engine, self._placement, self._side, self._state.copy(), armies)

    def _mustered(self) -> Armies:
        armies = self._armies
        if armies is None:
            armies = self._armies = self._engine.graph.muster(self._placement)
        return armies


class Setup(View):
    """A view that can be edited. `changed` lists the cells that have been."""

    __slots__ = ("_sealed", "changed")

    def __init__(
        self, engine: Engine, placement: bytes, side: int, state: list[Any], armies: Armies | None
    ) -> None:
        self._engine = engine
        self._placement = placement
        self._side = side
        self._state = state
        self._armies = armies
        self._sealed = False
        self.changed: Final[list[int]] = []

    def put(self, cell: int, piece: Piece | None) -> None:
        """Set or clear a cell. It joins `changed`, but nothing is logged as removed."""
        if self._sealed:
            raise RuntimeError("the board cannot change after the on_collect phase")
        if not 0 <= cell < len(self._placement):
            raise IndexError("no such cell")
        self._placement = with_piece(self._placement, -1, cell, 0 if piece is None else piece.code)
        self.changed.append(cell)

    def give_turn(self, side: str) -> None:
        """Make `side` the one to move."""
        self._side = self._engine.number(side)

    def freeze(self, number: int = 1) -> Position:
        """A position at that move number, with no history. It need not be a possible one."""
        return self._engine.freeze(self.edit(), number, None, None)

    def _mustered(self) -> Armies:
        armies, graph = self._armies, self._engine.graph
        if armies is None:
            armies = self._armies = graph.muster(self._placement)
        elif armies.placement is not self._placement:
            armies = self._armies = graph.regroup(armies, self._placement, self.changed)
        return armies


@final
class Removal:
    """A `piece` that left its `cell` during a move. The `cause` of an ordinary one is "capture".

    Only that cause sends a piece to a hand, so a rule that disposes of one replaces its entry.
    """

    __slots__ = ("cause", "cell", "piece")

    def __init__(self, piece: Piece, cell: int, cause: str) -> None:
        self.piece: Final = piece
        self.cell: Final = cell
        self.cause: Final = cause


@final
class Draft(Setup):
    """The position that the side `mover` is making out of `before` by `move`.

    `removed` is a list of `Removal`. From `on_turn` on, and in `forbid`, `turn` is the next side.
    """

    __slots__ = ("before", "move", "mover", "removed")

    def __init__(self, before: Position, move: Move) -> None:
        state = before._state.copy()
        Setup.__init__(self, before._engine, before._placement, before._side, state, before._armies)
        self.before: Final = before
        self.move: Final = move
        self.mover: Final = before._engine.sides[before._side]
        self.removed: Final[list[Removal]] = []

    def remove(self, cell: int, cause: str) -> None:
        """Take the piece on `cell`, if there is one, off the board and log it."""
        piece = self.at(cell)
        if piece is not None:
            self.put(cell, None)
            self.removed.append(Removal(piece, cell, cause))

    def _move_piece(self) -> None:
        move = self.move
        if move._from >= 0:
            self.changed.append(move._from)
        if move._to >= 0:
            self.changed.append(move._to)
            victim = self._engine.pieces[self._placement[move._to]]
            if victim is not None and move._to != move._from:
                if not move.captures:
                    raise PluginError(
                        f"a rule offers {move} at {self.before.fen()}, onto the {victim}; "
                        "a Move needs an empty target, or captures=True"
                    )
                self.removed.append(Removal(victim, move._to, "capture"))
        self._placement = with_piece(self._placement, move._from, move._to, move._code)


@final
class State(Generic[T]):
    """A rule's slot in every position; `Rule.state` makes one. Values must be hashable."""

    __slots__ = ("_counted", "_initial", "_slot", "_tidy", "_wakes")

    def __init__(
        self,
        slot: int,
        initial: T,
        counted: bool,
        tidy: Callable[[Position], T] | None,
        wakes: Callable[[Move], bool] | None,
    ) -> None:
        self._slot: Final = slot
        self._initial: Final = initial
        self._counted: Final = counted
        self._tidy: Final = tidy
        self._wakes: Final = wakes

    def get(self, view: View) -> T:
        """The value in a position or a draft."""
        value: T = view._state[self._slot]
        return value

    def set(self, setup: Setup, value: T) -> None:
        """Change the value in a draft or a set-up."""
        if not isinstance(setup, Setup):
            raise TypeError("a position is read-only; set state on a draft")
        hash(value)  # so that the fault is laid at this rule's door
        setup._state[self._slot] = value
