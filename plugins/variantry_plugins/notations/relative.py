"""What xiangqi's notations share: piece, file, direction and number, as the mover sees them."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache

from variantry import Move, Notation, Piece, Position, Variant

from .. import roles
from ..support.other_rules import first

SOLDIER = "soldier"
FORWARD, BACK, SIDEWAYS = range(3)
_NEED_NO_PLACE = ("advisor", "elephant")  # the direction tells two on one file apart

# A face-down piece is named after the piece that starts on its point. The keys are ranks, from 0.
_HALF_BACK_RANK = ["chariot", "horse", "elephant", "advisor"]
_STARTERS = {
    0: [*_HALF_BACK_RANK, "general", *reversed(_HALF_BACK_RANK)],
    2: ["cannon"] * 9,
    3: [SOLDIER] * 9,
}


@dataclass(frozen=True)
class MoveParts:
    """A move as these notations describe it.

    `number` is the distance for a move along a file, and otherwise the target's file. `count` is
    how many pieces of this kind and side stand on the moving piece's file. `place` numbers them
    from 1 at the front. Two or more such pieces are a *tandem*, and `tandems` is how many files
    have one. `ordinal` numbers the pieces of all the tandems, beginning at the mover's right.
    """

    piece: Piece
    file: int
    direction: int
    number: int
    place: int
    count: int
    ordinal: int
    tandems: int
    roams: bool  # whether the piece may go anywhere on the board

    @property
    def needs_place(self) -> bool:
        """Whether the text must say which piece of a tandem moves, such as the front one."""
        return self.count > 1 and (self.roams or self.piece.name not in _NEED_NO_PLACE)

    @property
    def front_or_rear(self) -> int:
        """0 at the front, 2 at the rear, 1 between."""
        return 0 if self.place == 1 else 2 if self.place == self.count else 1


@dataclass(frozen=True)
class Query:
    """What a text says about a move. None means that the text does not say."""

    names: Collection[str]
    direction: int
    number: int
    file: int | None = None
    front_or_rear: int | None = None
    place: int | None = None
    ordinal: int | None = None

    def fits(self, parts: MoveParts) -> bool:
        if parts.count == 1 and (self.front_or_rear, self.place, self.ordinal) != (
            None,
            None,
            None,
        ):
            return False
        if self.front_or_rear == 1 and parts.place * 2 != parts.count + 1:
            return False
        return (
            (self.direction, self.number) == (parts.direction, parts.number)
            and self.file in (None, parts.file)
            and self.front_or_rear in (None, parts.front_or_rear)
            and self.place in (None, parts.place)
            and self.ordinal in (None, parts.ordinal)
        )


class RelativeNotation(Notation):
    def __init__(self, variant: Variant, dialect: str) -> None:
        super().__init__(variant, dialect)
        if not variant.board.is_rectangle or len(variant.sides) > 2:
            raise ValueError("it needs two sides and one whole board of squares")
        if variant.board.files > 9 or variant.board.ranks > 10:
            raise ValueError("it only has the numbers 1 to 9, so the board can be at most 9 by 10")
        face_down = first(variant, roles.FaceDown)
        self.face_down = face_down.face_down_piece if face_down else None
        self._spot = cache(self._find_spot)

    @abstractmethod
    def write_parts(self, parts: MoveParts) -> str | None:
        """The text, or None for a piece that this notation has no letter or glyph for."""

    @abstractmethod
    def parse(self, text: str) -> Query | None:
        """None if the text is not in this notation."""

    def write(self, position: Position, move: Move) -> str:
        parts = self._parts(position, move)
        # Only soldiers can be written when three share a file, or when there are several tandems.
        # Any other piece in that situation is written in coordinates.
        if parts is None or (
            parts.piece.name != SOLDIER
            and parts.count > 1
            and (parts.count, parts.tandems) != (2, 1)
        ):
            return str(move)
        return self.write_parts(parts) or str(move)

    def read(self, position: Position, text: str, moves: Sequence[Move]) -> list[Move] | None:
        query = self.parse(text.rstrip("!? "))
        if query is None:
            return None
        names = {*query.names, self.face_down}
        named = (m for m in moves if m.piece and m.piece.name in names)
        way = query.direction, query.number
        alike = ((m, self._parts(position, m)) for m in named if self._way(m) == way)
        return [m for m, p in alike if p and p.piece.name in query.names and query.fits(p)]

    def _as_named(self, piece: Piece, cell: int) -> Piece:
        if piece.name != self.face_down:
            return piece
        board, rank = self.variant.board, self.variant.board.rank(cell)
        starters = _STARTERS.get(min(rank, board.ranks - 1 - rank)) if board.files == 9 else None
        name = starters[board.file(cell)] if starters else ""
        return self.variant.piece(name, piece.side) if name in self.variant.kinds else piece

    def _find_spot(self, piece: Piece, cell: int) -> tuple[int, int]:
        """The file from the mover's right, and a rank that decreases toward the enemy."""
        board, forward = self.variant.board, self.variant.forward(piece.side)
        file = board.files - board.file(cell) if forward > 0 else board.file(cell) + 1
        return file, -forward * board.rank(cell)

    def _way(self, move: Move) -> tuple[int, int] | None:
        """The direction and the number, unless these notations cannot write the move."""
        piece = move.piece
        if piece is None or move.origin is None or move.target is None or move.becomes or move.via:
            return None
        origin, target = self._spot(piece, move.origin), self._spot(piece, move.target)
        advance = origin[1] - target[1]
        direction = FORWARD if advance > 0 else BACK if advance else SIDEWAYS
        return direction, abs(advance) if origin[0] == target[0] else target[0]

    def _parts(self, position: Position, move: Move) -> MoveParts | None:
        way = self._way(move)
        if way is None or move.piece is None or move.origin is None:
            return None
        piece = self._as_named(move.piece, move.origin)
        origin = self._spot(piece, move.origin)
        cells = position.find(self.variant.pieces([piece.name], piece.side))
        if self.face_down not in (None, piece.name):
            back = self.variant.piece(str(self.face_down), piece.side)
            cells = [
                *cells,
                *(c for c in position.find([back]) if self._as_named(back, c) == piece),
            ]
        same_kind = sorted(self._spot(piece, cell) for cell in cells)
        files = [file for file, _ in same_kind]
        in_tandem = [spot for spot in same_kind if files.count(spot[0]) > 1]
        within = self.variant.kinds[piece.name].within
        return MoveParts(
            piece,
            origin[0],
            *way,
            same_kind.index(origin) - files.index(origin[0]) + 1,
            files.count(origin[0]),
            in_tandem.index(origin) + 1 if origin in in_tandem else 0,
            len({file for file, _ in in_tandem}),
            len(within[piece.side]) == len(self.variant.board.cells) if within else False,
        )
