"""Castling, from the usual squares or from a shuffled back rank."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import Field

from variantry import (
    Draft,
    Fen,
    InvalidPosition,
    Move,
    Options,
    Piece,
    PieceName,
    Position,
    Rule,
    Setup,
    State,
    View,
    hookimpl,
)

from ..support.castling_path import why_path_is_unsafe

Right = tuple[int, int]  # the cells of the king and the rook


class CastlingOptions(Options):
    king: PieceName = Field("king", description="The piece that castles.")
    rook: PieceName = Field("rook", description="The piece that it castles with.")
    files: list[str] | None = Field(
        None,
        min_length=2,
        max_length=2,
        description=(
            'The two files where the king lands, left one first, such as `["c", "g"]`. By '
            "default the king moves two squares toward the rook."
        ),
    )
    shuffled: bool = Field(
        False,
        description=(
            "If true, the king and the rooks may start on any files, as in Chess960. The move is "
            "then written with the king's square and the rook's square, as in `e1h1`."
        ),
    )


@dataclass(frozen=True)
class Castle:
    move: Move
    rook: int
    rook_target: int
    must_be_empty: tuple[int, ...]


class Castling(Rule[CastlingOptions]):
    """Lets a king and a rook that have not moved make one move together, as in chess.

    The king moves along the rank, and the rook lands next to it, on the side nearer the centre. The
    squares that they cross or land on must be empty. A royal king may not castle out of check,
    through an attacked square or into check.
    """

    name = "castling"
    conflicts = ("castling",)

    @hookimpl
    def prepare(self) -> None:
        board = self.variant.board
        self.rights: State[tuple[Right, ...]] = self.state((), wakes=lambda move: False)
        self.castles: dict[tuple[str, Right], Castle] = {}
        for file in self.options.files or ():
            if file not in board.file_names:
                raise self.problem("files", f'the board has no file "{file}"')

    def _pair(self, side: str) -> tuple[Piece, Piece]:
        piece = self.variant.piece
        return piece(self.options.king, side), piece(self.options.rook, side)

    def _target(self, right: Right) -> int | None:
        board = self.variant.board
        king, rook = right
        if self.options.files is None:
            file = board.file(king) + (2 if rook > king else -2)
        else:
            file = board.file_names.index(self.options.files[rook > king])
        rook_fits = 0 <= file - (1 if rook > king else -1) < board.files
        return board.at(file, board.rank(king)) if rook_fits else None

    def _castle(self, side: str, right: Right) -> Castle:
        if (side, right) not in self.castles:
            names = self.variant.board.names
            piece, _ = self._pair(side)
            king, rook = right
            target = self._target(right)
            assert target is not None
            rook_target = target - (1 if rook > king else -1)
            takes_rook, steps = names[king] + names[rook], names[king] + names[target]
            ordinary = abs(target - king) < 2 or any(
                move.target == target and not move.captures
                for move in self.variant.reach(piece, king)
            )
            spellings = [takes_rook] if ordinary else [steps, takes_rook]
            text, *aliases = reversed(spellings) if self.options.shuffled else spellings
            tag = "castle_short" if rook > king else "castle_long"
            used = {*_span(king, target), *_span(rook, rook_target)}
            self.castles[side, right] = Castle(
                Move(text, piece, king, target, tag=tag, aliases=tuple(aliases)),
                rook,
                rook_target,
                tuple(used - {king, rook}),
            )
        return self.castles[side, right]

    def _castles_with_rights(self, position: Position) -> list[Castle]:
        side, rights = position.turn, self.rights.get(position)
        own = [r for r in rights if (king := position.at(r[0])) and king.side == side]
        return [self._castle(side, right) for right in own]

    @hookimpl
    def add_moves(self, position: Position) -> list[Move] | None:
        rights = self.rights.get(position)
        if not rights:
            return None
        moves = []
        placement = position.placement
        for king, rook in rights:
            # Nearly always the king's neighbour is in the way, and that is quick to see.
            beside = king + 1 if rook > king else king - 1
            if beside == rook or not placement[beside]:
                piece = position.at(king)
                if piece is not None and piece.side == position.turn:
                    castle = self._castle(position.turn, (king, rook))
                    if not any(map(placement.__getitem__, castle.must_be_empty)):
                        moves.append(castle.move)
        return moves

    @hookimpl
    def affects(self, move: Move) -> bool:
        return move.tag in ("castle_short", "castle_long")

    def _castle_played(self, draft: Draft) -> Castle:
        king, is_short = draft.move.origin, draft.move.tag == "castle_short"
        rights = self.rights.get(draft.before)
        right = next(r for r in rights if r[0] == king and (r[1] > r[0]) == is_short)
        return self._castle(draft.mover, right)

    @hookimpl
    def on_move(self, draft: Draft) -> bool:
        if not self.affects(draft.move):
            return False
        castle, move = self._castle_played(draft), draft.move
        assert move.origin is not None and move.target is not None
        rook = draft.at(castle.rook)
        draft.put(move.origin, None)
        draft.put(castle.rook, None)
        draft.put(move.target, move.piece)
        draft.put(castle.rook_target, rook)
        return True

    @hookimpl
    def forbid(self, draft: Draft) -> str | None:
        move = draft.move
        if not self.affects(move) or move.piece not in self.variant.royals(draft.mover):
            return None
        return why_path_is_unsafe(draft)

    @hookimpl
    def on_record(self, draft: Draft) -> None:
        if rights := self.rights.get(draft):
            changed = draft.changed
            for king, rook in rights:
                if king in changed or rook in changed:
                    kept = tuple([r for r in rights if r[0] not in changed and r[1] not in changed])
                    self.rights.set(draft, kept)
                    break

    @hookimpl
    def why_withheld(self, position: Position) -> Iterator[tuple[Move, str]]:
        side = position.turn
        held = self._castles_with_rights(position)
        for castle in held:
            if blocked := [cell for cell in sorted(castle.must_be_empty) if position.at(cell)]:
                yield castle.move, f"castling is blocked on {self.variant.board.names[blocked[0]]}"
        for right in self._possible_rights(position, side):
            move = self._castle(side, right).move
            if all(move.tag != castle.move.tag for castle in held):
                yield move, f"the {self.options.king} or that {self.options.rook} has moved"

    def _possible_rights(self, view: View, side: str) -> list[Right]:
        """The rights that are possible where the pieces now stand, outer rooks first."""
        board = self.variant.board
        king, rook = self._pair(side)
        homes = self.variant.initial([king])
        kings, rooks = view.find([king]), view.find([rook])
        if self.options.shuffled:
            kings = [cell for cell in kings if board.rank(cell) in map(board.rank, homes)]
        else:
            kings = [cell for cell in kings if cell in homes]
            rooks = [cell for cell in rooks if kings and cell in self._rook_homes(kings[0], rook)]
        rights = [(k, r) for k in kings[:1] for r in rooks if board.rank(k) == board.rank(r)]
        return sorted(
            (right for right in rights if self._target(right) is not None),
            key=lambda right: -abs(right[0] - right[1]),
        )

    def _rook_homes(self, king: int, rook: Piece) -> tuple[int, int]:
        """The cell of the outermost rook on each side of the king at the start, or the corner."""
        left = king - self.variant.board.file(king)
        right = left + self.variant.board.files - 1
        homes = self.variant.initial([rook])
        return (
            min((cell for cell in homes if left <= cell < king), default=left),
            max((cell for cell in homes if king < cell <= right), default=right),
        )

    def _right_for_letter(self, letter: str, possible: list[Right]) -> Right | None:
        """The right that an X-FEN or Shredder letter stands for."""
        board = self.variant.board
        for king, rook in possible:
            if letter == ("k" if rook > king else "q"):
                return king, rook
        return next(
            (r for r in possible if board.file_names[board.file(r[1])].lower() == letter), None
        )

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        rights: list[Right] = []
        letters = "KQkq" if fen.rights is None else fen.rights.strip("-")
        for side, is_own in zip(self.variant.sides, (str.isupper, str.islower), strict=True):
            possible = self._possible_rights(setup, side)
            wings: dict[bool, Right] = {}
            for letter in filter(is_own, letters):
                right = self._right_for_letter(letter.lower(), possible)
                if right is None and fen.rights is not None:
                    raise InvalidPosition(
                        f'the castling right "{letter}" needs the {side} {self.options.king} and '
                        f"that {self.options.rook} on their starting squares"
                    )
                if right and wings.setdefault(right[1] > right[0], right) != right:
                    raise InvalidPosition(f"{side} has two castling rights on one wing")
            rights += (wings[wing] for wing in sorted(wings, reverse=True))
        self.rights.set(setup, tuple(rights))

    @hookimpl
    def repair(self, setup: Setup) -> None:
        if rights := self.rights.get(setup):
            possible = [
                r for side in self.variant.sides for r in self._possible_rights(setup, side)
            ]
            self.rights.set(setup, tuple(right for right in rights if right in possible))

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        board = self.variant.board
        fen.rights = ""
        for king, rook in self.rights.get(position):
            partner = position.at(rook)
            assert partner is not None
            letter = "k" if rook > king else "q"
            if self.options.shuffled:
                outer = board.line(rook, 1 if rook > king else -1, 0)
                if any(position.at(cell) == partner for cell in outer):
                    letter = board.file_names[board.file(rook)].lower()
            fen.rights += letter.upper() if partner.side == self.variant.sides[0] else letter

    @hookimpl
    def creates(self, piece: Piece, cell: int) -> bool:
        """Castling can take a piece out of the zone that it otherwise stays within."""
        within, board = self.variant.kinds[piece.name].within, self.variant.board
        if within is None or piece.side is None or piece not in self._pair(piece.side):
            return False
        homes = self.variant.initial(self._pair(piece.side)[:1])
        return cell not in within[piece.side] and board.rank(cell) in map(board.rank, homes)

    @hookimpl
    def warn(self) -> Iterator[str]:
        start = self.variant.start(0) if not self.variant.disabled else None
        if start and not self.rights.get(start):
            king, rook = self.options.king, self.options.rook
            yield f"no side starts with a {king} and a {rook} that may castle"

    @hookimpl
    def describe(self) -> str:
        king, rook, files = self.options.king, self.options.rook, self.options.files
        goes = f"to file {files[0]} or {files[1]}" if files else f"two squares toward the {rook}"
        return (
            f"A {king} and a {rook} that have not moved may castle. The {king} goes {goes}, and "
            f"the {rook} lands next to it, on the side nearer the centre. The squares on their "
            f"way must be empty. The {king} may not castle out of, through or into check."
        )


def _span(one: int, other: int) -> range:
    return range(min(one, other), max(one, other) + 1)
