"""Positions, moves and matches as plain data."""

from copy import deepcopy
from typing import Any

from variantry import Analysis, Match, Move, Outcome, Piece, Position


def position_view(position: Position) -> dict[str, Any]:
    """A position as plain data.

    `targets[source][target]` lists the moves from a source to a cell, as in `targets["e2"]["e4"]`.
    For a piece that is dropped or placed, the source is "@" and its letter, as in "@N".
    """
    names = position.variant.board.names
    targets: dict[str, dict[str, list[str]]] = {}
    legal = position.legal_moves()
    for move in legal:
        if move.piece is not None and move.target is not None:
            is_new = move.origin is None or move.tag == "place"
            source = f"@{move.piece.letter}" if is_new else names[move.origin or 0]
            ends = (
                _castling_targets(move, source)
                if move.tag[:6] == "castle"
                else [names[move.target]]
            )
            for end in ends:
                targets.setdefault(source, {}).setdefault(end, []).append(str(move))
    royals = position.find(position.variant.royals(position.turn))
    return {
        "fen": position.fen(),
        "turn": position.turn,
        "pieces": {name: piece.token for name, piece in position.pieces().items()},
        "checked": [names[cell] for cell in royals if position.attackers(cell)],
        "legal_moves": list(map(str, legal)),
        "targets": targets,
        "info": position.info(),
        "outcome": _outcome(position.outcome()),
        "claims": list(map(_outcome, position.claims())),
    }


def _castling_targets(move: Move, source: str) -> list[str]:
    """The cells that a player may pick in order to castle: the king's target, or the rook's."""
    return [text.removeprefix(source) for text in (str(move), *move.aliases)]


def move_view(position: Position, move: Move | str) -> dict[str, Any]:
    """What a legal move does. `removed` has each piece that left the board, with the `cause`."""
    after, variant = position.after(move), position.variant
    played, names = after.last_move, variant.board.names
    assert played is not None
    draft = position.trial(played)
    changed = (cell for cell in sorted(set(draft.changed)) if after.at(cell) != position.at(cell))
    return {
        "move": str(played),
        "side": position.turn,
        "notations": {name: position.write(played, name) for name in variant.notations},
        "piece": _piece(played.piece),
        "from": None if played.origin is None else names[played.origin],
        "to": None if played.target is None else names[played.target],
        "dropped": played.piece is not None and played.origin is None,
        "promoted": _piece(played.becomes),
        "removed": [
            {"cell": names[gone.cell], "piece": _piece(gone.piece), "cause": gone.cause}
            for gone in draft.removed
        ],
        "changes": {names[cell]: (piece := after.at(cell)) and piece.token for cell in changed},
        "check": after.in_check(variant.opponent(position.turn)),
    }


def match_view(match: Match, now: float | None = None) -> dict[str, Any]:
    """The view of the match's position, with the match's outcome and its clocks at `now`."""
    position, settlement, dead = match.position, match.settlement, match.dead
    view = position_view(position)
    if match.outcome:
        view |= {"legal_moves": [], "targets": {}, "claims": []}
    last = (
        position.previous
        and position.last_move
        and move_view(position.previous, position.last_move)
    )
    count = None
    if dead is not None:
        count = count_view(position, dead) | {"accepted": match.accepted}
        count |= {"estimate": match.estimate, "resumes_left": match.resumes_left}
    return (
        view
        | match.terms()
        | {
            "variant": match.variant.name,
            "version": match.version,
            "ply": match.ply,
            "status": match.status,
            "last_move": last,
            "outcome": _outcome(match.outcome),
            "disagreement": match.disagreement,
            "offers": match.offers,
            "count": count,
            "clocks": match.clocks(now) or None,
            "deadline": match.deadline,
            "settlement": settlement
            and {
                "gains": {side: f"{gain:f}" for side, gain in settlement.gains.items()},
                "fee": f"{settlement.fee:f}",
            },
        }
    )


def count_view(position: Position, dead: list[str]) -> dict[str, Any]:
    """The outcome that the count would give if the stones on the `dead` cells were removed."""
    outcome = position.settle(dead)
    return {"dead": list(outcome.details.get("dead", dead)), "outcome": _outcome(outcome)}


def analysis_view(position: Position, found: Analysis, notation: str | None) -> dict[str, Any]:
    line, after = [], position
    for move in found.line:
        line.append(after.write(move, notation))
        after = after.after(move)
    return vars(found) | {"line": line, "move": str(found.line[0]), "turn": position.turn}


def _piece(piece: Piece | None) -> dict[str, str | None] | None:
    return piece and {"name": piece.name, "side": piece.side, "token": piece.token}


def _outcome(outcome: Outcome | None) -> dict[str, Any] | None:
    return deepcopy(vars(outcome)) if outcome else None
