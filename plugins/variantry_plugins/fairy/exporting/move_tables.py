"""Comparing the moves and promotions of a variant's pieces with those of its copy."""

from collections.abc import Iterator

from variantry import Move, Piece, Problem, Variant

from .. import betza
from .plan import Plan


def different_moves(plan: Plan, copy: Variant) -> Iterator[Problem]:
    variant, has_en_passant = plan.variant, bool(plan.uses("en_passant"))

    def facts(move: Move) -> tuple[object, ...]:
        is_double = has_en_passant and move.tag == "double_step"
        return move.target, move.captures, move.becomes and move.becomes.token, is_double

    told: set[object] = set()
    for piece in variant.pieces():
        twin = copy.piece_for(piece.token) if piece.side else None
        if twin is None or piece.name in told:
            continue
        if (plain := _plain_moves(variant, piece)) and plain == _plain_moves(copy, twin):
            continue
        for cell in _cells_of(plan, piece):
            if set(map(facts, variant.reach(piece, cell))) != set(
                map(facts, copy.reach(twin, cell))
            ):
                told.add(piece.name)
                cause = f"from {variant.board.names[cell]}, Fairy-Stockfish would give the {piece}"
                yield Problem(f"{cause} other moves or promotions", ("pieces", piece.name))
                break


def _plain_moves(variant: Variant, piece: Piece) -> tuple[object, ...] | None:
    """All that there is to a piece that moves alike on every cell. It saves building its table."""
    for rule in variant.rules:
        if rule.name in ("promotion", "double_step", "zone_promotion", "facing"):
            options = dict(rule.options)
            names = options.get("pieces") or options.get("to") or [options.get("piece")]
            changes_back = options.get("reversible") and piece.name in options["to"].values()
            if piece.name in names or changes_back:
                return None
    kind = variant.kinds[piece.name]
    legs = [leg for way in kind.moves for leg in way.legs]
    if any(way.origins or way.targets for way in kind.moves) or any(x.initial for x in legs):
        return None
    return betza.paths(legs), kind.within and kind.within[piece.side]


def _cells_of(plan: Plan, piece: Piece) -> list[int]:
    """The cells on which the piece might ever stand."""
    variant, board = plan.variant, plan.variant.board
    results = [
        options.to for name in ("promotion", "standing_promotion") for options in plan.uses(name)
    ]
    for options in plan.uses("zone_promotion"):
        results += [options.to.values(), options.to if options.reversible else ()]
    if any(piece.name in names for names in results):
        return list(board.cells)
    cells = [cell for cell in board.cells if variant.may_appear(piece, cell)]
    cells = list(dict.fromkeys([*cells, *plan.start.find([piece])]))
    for cell in cells:
        targets = {move.target for move in variant.reach(piece, cell) if not move.becomes}
        cells += (target for target in targets.difference(cells) if target is not None)
    return cells
