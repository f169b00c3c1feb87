"""Compiling a piece's Betza legs, and the rules' own rays, into its moves from a cell."""

from collections.abc import Collection, Iterator

from ..definitions.checked import CheckedDefinition
from ..dispatch.bound_hooks import BoundHooks
from ..model.betza import Leg
from ..model.board import Board
from ..model.compiled import lookup_table
from ..model.move import Move
from ..model.piece import Piece
from ..model.piece_set import PieceSet
from ..model.steps import Ray, Step, steps_from
from .piece_moves import CAPTURE, STOP, PieceMoves


class MoveCompiler:
    def __init__(
        self,
        definition: CheckedDefinition,
        pieces: PieceSet,
        hooks: BoundHooks,
        royals: Collection[Piece],
    ) -> None:
        self.definition = definition
        self.pieces = pieces
        self.pieces_move = bool(hooks.calls("add_rays")) or any(
            way.legs for kind in definition.kinds.values() for way in kind.moves
        )
        self._hooks = hooks
        self._royals = royals
        self._expand_hooks = hooks.calls("expand_move")
        self._meetings: dict[Piece, bytes] = {}

    def compile(self, code: int, origin: int) -> PieceMoves:
        board, piece = self.definition.board, self.pieces.all[code - 1]
        within = self.definition.kinds[piece.name].within
        allowed = board.cells if within is None else within[piece.side]
        moves = PieceMoves(origin, len(board.cells), piece in self._royals)
        own = list(self.own_rays(piece, origin))
        for rays, cells in ((self.added_rays(piece, origin), board.cells), (own, allowed)):
            for ray in reversed(rays):
                meets = self.meetings(piece)
                if ray.victims is not None:
                    victims = {victim.code for victim in ray.victims}
                    bits = (old & STOP | (other in victims) for other, old in enumerate(meets))
                    meets = lookup_table(bytes(bits))
                moves.add_ray(ray, piece, meets, cells, board.names, self.expand)
        moves.finish()
        return moves

    def expand(self, move: Move) -> tuple[Move, ...]:
        """What the `expand_move` hooks make of a move."""
        moves = [move]
        for expand_move in self._expand_hooks:
            expanded: list[Move] = []
            for each in moves:
                replacements = expand_move(each)
                expanded.extend([each] if replacements is None else replacements)
            moves = expanded
        return tuple(moves)

    def meetings(self, piece: Piece) -> bytes:
        """For each piece code, whether `piece` may CAPTURE it, and whether it must STOP there."""
        if piece not in self._meetings:
            row = [0]
            for other in self.pieces.all:
                answers = self._hooks.collect("can_capture", piece, other)
                captures = all(answers or [other.side not in (piece.side, None)])
                stops = not all(self._hooks.collect("can_pass", piece, other))
                row.append(CAPTURE * captures | STOP * stops)
            self._meetings[piece] = lookup_table(bytes(row))
        return self._meetings[piece]

    def added_rays(self, piece: Piece, origin: int) -> list[Ray]:
        """The rays that rules give the piece."""
        return [ray for rays in self._hooks.collect("add_rays", piece, origin) for ray in rays]

    def own_rays(self, piece: Piece, origin: int) -> Iterator[Ray]:
        """The rays that the piece's definition gives it."""
        board, forward = self.definition.board, self.definition.sides.forward(piece.side)
        for way in self.definition.kinds[piece.name].moves:
            if way.origins is not None and origin not in way.origins[piece.side]:
                continue
            for leg in way.legs:
                turned = leg if forward > 0 else leg._turned
                cells = board.line(origin, turned.right, turned.up)
                if leg.modifiers:
                    first = self._hooks.first("trace", turned, origin, cells)
                    hint = self.definition.modifier_hints[leg.modifiers[0]]
                else:
                    first = _ride(board, turned, origin, cells)
                    hint = f"'s {way.blocked_at} on {{}} is blocked" if way.blocked_at else ""
                if first is not None and way.targets is not None:
                    first = _landing_in(first, way.targets[piece.side])
                if first is not None:
                    yield Ray(first, moves=leg.moves, captures=leg.captures, hint=hint)


def _landing_in(first: Step, cells: frozenset[int]) -> Step | None:
    """The same steps, landing only on `cells`, and without those that then lead nowhere."""
    copies: dict[Step | None, Step] = {}
    for step in steps_from(first):
        lands = step.lands and step.cell in cells
        empty, occupied = copies.get(step.if_empty), copies.get(step.if_occupied)
        if lands or empty or occupied:
            copies[step] = Step(step.cell, lands=lands, if_empty=empty, if_occupied=occupied)
    return copies.get(first)


def _ride(board: Board, leg: Leg, origin: int, cells: list[int]) -> Step | None:
    stops = cells[: leg.limit or None]
    step = None
    for start, stop in reversed(list(zip([origin, *stops], stops, strict=False))):
        step = Step(stop, if_empty=step)
        if leg.blockable:
            for cell in reversed(_passed(board, start, leg.right, leg.up)):
                step = Step(cell, lands=False, if_empty=step)
    return step


def _passed(board: Board, start: int, right: int, up: int) -> list[int]:
    """The cells that a blockable leap goes through: straight first, then diagonally."""
    cells = []
    across = along = 0
    for _ in range(max(abs(right), abs(up)) - 1):
        wide, tall = abs(right - across), abs(up - along)
        across += (1 if right > 0 else -1) if wide >= tall else 0
        along += (1 if up > 0 else -1) if tall >= wide else 0
        cells.append(board.step(start, across, along))
    return [cell for cell in cells if cell is not None]
