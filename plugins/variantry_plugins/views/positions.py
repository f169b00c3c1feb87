"""Positions and matches as plain data."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from variantry import Analysis, Match, Move, Outcome, Position, Seen, Variant

from ..diagrams.rule_shapes import shapes_of
from .moves import Data, checked_cells, details_by_move, played_move_view, seen_move_view, targets
from .moves import move_view as move_view
from .outcomes import outcome_in_words
from .shape_data import ShapeViews


def position_view(position: Position | Seen) -> dict[str, Any]:
    """A position as plain data, or what one side has `Seen` of it.

    `targets[source][target]` lists the moves from a source to a cell, as in `targets["e2"]["e4"]`.
    For a piece that is dropped or placed, the source is "@" and its letter, as in "@N".
    `move_details` describes every legal move, also one that has no cells. If rules draw their
    state, it is in `shapes`. The `outcome` has its words for players as `text`.
    """
    board, legal, info = position.variant.board, position.legal_moves(), position.info()
    if isinstance(position, Seen):
        unknown, claims, chances = position.unknown, [], {}
    else:
        unknown, claims, chances = frozenset(), position.claims(), position.chances()
    pieces, shape_views = position.pieces(), ShapeViews(position.variant)
    view = {
        "fen": position.fen(),
        "turn": position.turn,
        "pieces": {name: piece.token for name, piece in pieces.items()},
        "unknown": [name for name in board.names if name in unknown] if unknown else [],
        "checked": checked_cells(position),
        "legal_moves": list(map(str, legal)),
        "targets": targets(board, legal),
        "move_details": details_by_move(position, legal, pieces, shape_views),
        "chances": {str(move): str(chance) for move, chance in chances.items()},
        "roll": info.get("roll"),
        "due": info.get("due"),
        "out": info.get("out", []),
        "info": info,
        "outcome": _outcome(position.variant, position.outcome()),
        "claims": [_outcome(position.variant, claim) for claim in claims],
    }
    if shapes := shapes_of(position.variant, info, pieces):
        view["shapes"] = list(map(shape_views.of, shapes))
    return view


def match_view(
    match: Match, now: float | None = None, notation: str | None = None
) -> dict[str, Any]:
    """The view of the match's position, with the match's outcome and its clocks at `now`. It shows
    all secrets, so give a player the `seat_view`. If you name a `notation`, the last move is also
    written in that one.

    A match on two boards also has `boards`, with the view, the `ply` and the `seats` of each.
    """
    first, *_ = matches = match.boards
    boards = [_board_view(each, notation) for each in matches]
    view = boards[0] | _around_the_board(first, now) | {"is_partial": False, "seen_by": None}
    if boards[1:]:
        for board, each in zip(boards, matches, strict=True):
            board["seats"] = each.seats
            board["outcome"] = view["outcome"]
            board["is_waiting"] = not (board["legal_moves"] or match.outcome)
        view["boards"] = boards
    return view


def _board_view(match: Match, notation: str | None) -> Data:
    position, dead = match.position, match.dead
    view = position_view(position)
    if match.outcome:
        view |= {"legal_moves": [], "targets": {}, "move_details": {}, "chances": {}, "claims": []}
    moved, *drawn = _since_last_move(position)
    view["last_move"] = moved.previous and played_move_view(moved.previous, moved, notation)
    view["by_chance"] = [str(each.last_move) for each in drawn]
    view["count"] = None
    if dead is not None:
        view["count"] = count_view(position, dead) | {"accepted": match.accepted}
        view["count"] |= {"estimate": match.estimate, "resumes_left": match.resumes_left}
    return view | {"ply": match.ply, "start": match.start.fen()}


def seat_view(
    match: Match, seat: str | None, now: float | None = None, notation: str | None = None
) -> dict[str, Any]:
    """The `match_view` with only what the seat may know, or with None what anybody may. The two
    are the same if the game has no secrets or has ended.
    """
    if not match.variant.has_secrets or match.outcome:
        return match_view(match, now, notation)
    view, positions = position_view(match.seen_by(seat)), _since_last_move(match.position)
    moved, *drawn = (position.seen_by(seat) for position in positions)
    before, move = positions[0].previous, moved.last_move
    view["last_move"] = (
        before and move and seen_move_view(before.seen_by(seat), move, moved, notation)
    )
    view["by_chance"] = [str(each.last_move) for each in drawn if each.last_move]
    view |= {"count": None, "start": match.start.seen_by(seat).fen()}
    return view | _around_the_board(match, now) | {"is_partial": True, "seen_by": seat}


def _since_last_move(position: Position) -> list[Position]:
    """The position after the latest move that was not made by chance, and all that follow."""
    first = position
    while first.previous and first.last_move and first.last_move.tag == "chance":
        first = first.previous
    return position.history(first)


def _around_the_board(match: Match, now: float | None) -> Data:
    """None of this is ever a secret."""
    settlement = match.settlement
    return match.terms() | {
        "variant": match.variant.name,
        "options": match.variant.options,
        "version": match.version,
        "ply": match.ply,
        "status": match.status,
        "outcome": _outcome(match.variant, match.outcome),
        "disagreement": match.disagreement,
        "present": match.present,
        "offers": match.offers,
        "agreed": match.agreed,
        "clocks": match.clocks(now) or None,
        "deadline": match.deadline,
        "settlement": settlement
        and {
            "gains": {side: f"{gain:f}" for side, gain in settlement.gains.items()},
            "fee": f"{settlement.fee:f}",
        },
    }


def count_view(position: Position, dead: list[str]) -> dict[str, Any]:
    """The outcome that the count would give if the stones on the `dead` cells were removed."""
    outcome = position.settle(dead)
    return {
        "dead": list(outcome.details.get("dead", dead)),
        "outcome": _outcome(position.variant, outcome),
    }


def written_line(position: Position, moves: Iterable[Move], notation: str | None) -> list[str]:
    line = []
    for move in moves:
        line.append(position.write(move, notation))
        position = position.after(move)
    return line


def analysis_view(position: Position, found: Analysis, notation: str | None) -> dict[str, Any]:
    line = written_line(position, found.line, notation)
    return vars(found) | {"line": line, "move": str(found.line[0]), "turn": position.turn}


def _outcome(variant: Variant, outcome: Outcome | None) -> Data | None:
    if outcome is None:
        return None
    places = {"winners": list(outcome.winners), "ranking": list(map(list, outcome.ranking))}
    return deepcopy(vars(outcome)) | places | {"text": outcome_in_words(variant, outcome)}
