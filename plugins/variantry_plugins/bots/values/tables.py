"""Turning a variant's weights into the tables that the evaluation reads."""

from functools import lru_cache

from variantry import Piece, Variant

from .cells import cells_for, steps_to_promotion
from .estimates import MAJOR, MINOR, Weights, estimated_weights
from .evaluation import PieceTable, Tables
from .traits import traits_of

_TARGET_VALUE = 25.0  # of a piece that can be captured, and whose capture loses the game


def values_in(weights: Weights) -> dict[str, float]:
    return {key.removeprefix("value "): w for key, w in weights.items() if key.startswith("value ")}


def tables_for(variant: Variant, weights: Weights) -> Tables:
    return _tables(variant, tuple(weights.items()))


@lru_cache(16)
def _tables(variant: Variant, items: tuple[tuple[str, float], ...]) -> Tables:
    weights, board, traits = dict(items), variant.board, traits_of(variant)
    by_code: list[PieceTable | None] = [None] * 256
    for piece in variant.pieces():
        if piece.side is not None:
            plain = by_code[variant.piece(piece.name, piece.side).code]
            by_code[piece.code] = plain or _piece_table(variant, piece, piece.side, weights)
    touching = [board.neighbours(cell, diagonal=True) for cell in board.cells]
    at_start = (
        table.phase * len(variant.initial([piece]))
        for piece in variant.pieces()
        if (table := by_code[piece.code])
    )
    return Tables(
        by_code,
        touching,
        cells_for(variant, variant.sides[0]).points,
        cells_for(variant, variant.sides[0]).centre,
        0.0 if traits.has_drops else sum(at_start),
        [weights[term] for term in TERMS],
        dict.fromkeys(variant.kinds, 0.0) | values_in(weights),
    )


TERMS = (
    "mobility",
    "threats",
    "pressure",
    "shelter",
    "free path",
)  # in the order of `Evaluator.terms`


def _piece_table(variant: Variant, piece: Piece, side: str, weights: Weights) -> PieceTable:
    board, traits, cells = variant.board, traits_of(variant), cells_for(variant, side)
    # Which sort of piece it is must not change while the weights are learned.
    guess, value = estimated_weights(variant)[f"value {piece.name}"], weights[f"value {piece.name}"]
    is_target, is_royal = piece in traits.targets, piece in variant.royals(side)
    if is_target:
        value = 0.0 if is_royal else _TARGET_VALUE
    centre, advance = weights[f"centre {piece.name}"], weights[f"advance {piece.name}"]
    early = [value + centre * cells.centre[c] + advance * cells.advance[c] for c in board.cells]
    table = PieceTable(variant.sides.index(side), value, early, early.copy(), is_target)
    if is_target:
        _add_target(variant, piece, table, weights["hiding"])
    elif guess < MINOR:
        _add_foot_soldier(variant, piece, table, weights["promotion"])
    else:
        table.phase, table.pressure = guess, min(3.0, 1 + guess / 4)
        table.mobility = 0.045 if guess < MAJOR else 0.03 if guess < 6.5 else 0.012
        for cell in variant.initial([piece]) if guess < MAJOR else ():
            table.early[cell] -= 0.12  # it should come out
    table.is_runner = piece in traits.runners
    return table


def _add_target(variant: Variant, piece: Piece, table: PieceTable, hiding: float) -> None:
    """It hides in a corner while there are many pieces, and comes out when there are few."""
    board, cells = variant.board, cells_for(variant, str(piece.side))
    can_leave = variant.kinds[piece.name].within is None
    for cell in board.cells:
        exposure = (
            0.3 * min(3, cells.row[cell]) + 0.8 * max(0.0, cells.middle[cell] - 0.4) * can_leave
        )
        table.early[cell] = table.value - hiding * exposure
        table.late[cell] = table.value + hiding * 0.45 * cells.centre[cell]
        ahead = [c for c in board.neighbours(cell, diagonal=True) if cells.row[c] > cells.row[cell]]
        leap = variant.turned((0, 1), piece.side)
        table.cover.append([(c, [*board.line(c, *leap), c][0]) for c in ahead])


def _add_foot_soldier(variant: Variant, piece: Piece, table: PieceTable, weight: float) -> None:
    """It is better toward the middle of the board, and nearer to its promotion."""
    board, cells = variant.board, cells_for(variant, str(piece.side))
    ways, forms = steps_to_promotion(variant, piece)
    guesses = values_in(estimated_weights(variant))
    gain = max([0.0, *(guesses.get(form, 0) - guesses[piece.name] for form in forms)])
    home = min((cells.row[cell] for cell in variant.initial([piece])), default=1)
    table.mobility, table.pressure = 0.0 if ways else 0.03, 1.0
    for cell in board.cells if ways else ():
        way = ways.get(cell, [])
        nearness = gain / len(way) ** 1.6 if way else 0.0
        table.early[cell] += 0.2 * min(2, cells.row[cell] - home) * cells.middle[cell] ** 3
        table.early[cell] += weight * 0.03 * nearness
        table.late[cell] += weight * (0.1 + 0.05 * nearness)
        beside = {near for c in way[:-1] for near in board.neighbours(c)}
        table.path.append(way)
        table.watched.append(sorted(c for c in beside.union(way) if cells.row[c] > cells.row[cell]))
        table.free_path.append(0.17 * nearness)
