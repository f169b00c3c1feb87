"""Compiling a piece's Betza legs, and the rules' own rays, into its reach from a cell."""

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from ..errors import DefinitionError, Problem
from ..model.betza import Leg
from ..model.board import Board
from ..model.move import Move, Piece
from ..model.placement import table
from ..model.steps import Ray, Step, steps_from
from .piece_moves import CAPTURE, HALT, Reach

if TYPE_CHECKING:
    from ..game.variant import Variant


MAX_STEPS = 1_000_000
_SAMPLES = 16


def check_size(variant: "Variant") -> None:
    """Refuse a variant whose graph would be too large, without building it."""
    board, total = variant.board, 0.0
    draw = Random(variant.fingerprint).choice
    for name, kind in variant.kinds.items():
        steps = sum(_most_steps(leg, board) for way in kind.moves for leg in way.legs)
        # Expansions, such as a choice of promotions, multiply the moves that each step holds.
        pieces = variant.pieces([name])
        probes = (
            Move("", draw(pieces), draw(board.cells), draw(board.cells)) for _ in range(_SAMPLES)
        )
        if steps and total + steps <= MAX_STEPS:
            steps = max(
                steps, steps * sum(len(variant.expand(move)) for move in probes) // _SAMPLES
            )
        if (total := total + steps) > MAX_STEPS:
            message = f"the pieces' moves on this board come to more than {MAX_STEPS:,} steps"
            raise DefinitionError(Problem(message, ("pieces",)))


def _most_steps(leg: Leg, board: Board) -> int:
    """How many steps a leg has over a whole flat board, or a little more."""
    right, up, longest = abs(leg.right), abs(leg.up), max(board.files, board.ranks)
    weight = max(right, up) if leg.blockable else 2 if leg.modifiers else 1
    return weight * sum(
        max(0, board.files - leaps * right) * max(0, board.ranks - leaps * up)
        for leaps in range(
            1, (longest if leg.modifiers else min(longest, leg.limit or longest)) + 1
        )
    )


def build_reach(variant: "Variant", piece: Piece, origin: int) -> Reach:
    board = variant.board
    within = variant.kinds[piece.name].within
    allowed = board.cells if within is None else within[piece.side]
    reach = Reach(origin, len(board.cells), piece in variant._royals)
    own = list(own_rays(variant, piece, origin))
    for rays, cells in ((added_rays(variant, piece, origin), board.cells), (own, allowed)):
        for ray in reversed(rays):
            takes = meetings(variant, piece)
            if ray.victims is not None:
                prey = {victim.code for victim in ray.victims}
                takes = table(bytes(old & HALT | (c in prey) for c, old in enumerate(takes)))
            reach.add_ray(ray, piece, takes, cells, board.names, variant._engine.expand)
    reach.finish()
    return reach


def meetings(variant: "Variant", piece: Piece) -> bytes:
    """For each piece code, whether `piece` may capture it, and whether it must stop there."""
    if piece not in variant._meetings:
        row = [0]
        for other in variant._pieces:
            answers = variant._hooks.collect("can_capture", piece, other)
            takes = all(answers or [other.side not in (piece.side, None)])
            halts = not all(variant._hooks.collect("can_pass", piece, other))
            row.append(CAPTURE * takes | HALT * halts)
        variant._meetings[piece] = table(bytes(row))
    return variant._meetings[piece]


def added_rays(variant: "Variant", piece: Piece, origin: int) -> list[Ray]:
    return [ray for rays in variant._hooks.collect("add_rays", piece, origin) for ray in rays]


def own_rays(variant: "Variant", piece: Piece, origin: int) -> Iterator[Ray]:
    """The rays that the piece's definition gives it."""
    forward = variant.forward(piece.side)
    for way in variant.kinds[piece.name].moves:
        if way.origins is not None and origin not in way.origins[piece.side]:
            continue
        for leg in way.legs:
            turned = leg if forward > 0 else leg._turned
            cells = variant.board.line(origin, turned.right, turned.up)
            if leg.modifiers:
                first = variant._hooks.first("trace", turned, origin, cells)
                hint = variant._modifiers[leg.modifiers[0]]
            else:
                first = _ride(variant.board, turned, origin, cells)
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
