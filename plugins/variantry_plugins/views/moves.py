"""Moves as plain data: where they go, and what they do."""

from collections.abc import Container, Sequence
from itertools import takewhile
from random import Random
from typing import Any

from variantry import Board, Move, Piece, Position, Seen, Variant, View

from .. import roles
from ..diagrams.rule_shapes import handle_of
from .shape_data import ShapeViews

Data = dict[str, Any]


def move_view(position: Position | Seen, move: Move | str) -> dict[str, Any]:
    """What a legal move does. `removed` has each piece that left the board, with the `cause`.

    For a `Seen`, it has only what the side can tell before the move is played.
    """
    if isinstance(position, Seen):
        return seen_move_view(position, position.move(str(move)), None)
    return played_move_view(position, position.after(move))


def played_move_view(before: Position, after: Position, notation: str | None = None) -> Data:
    """It may also be a move by chance, or a side that leaves the game."""
    variant, move = before.variant, after.last_move
    assert move is not None
    names, is_leaving = variant.board.names, move.tag == "out"
    pairs = enumerate(zip(before.placement, after.placement, strict=True))
    changed = [cell for cell, (old, new) in pairs if old != new]
    side = after.out[len(before.out)] if is_leaving else before.turn
    enemies = [enemy for enemy in variant.enemies(side) if enemy not in after.out]
    return _described(variant, move, side) | {
        "notations": _in_each_notation(before, move, notation),
        "removed": [
            {"cell": names[gone.cell], "piece": _piece(gone.piece), "cause": gone.cause}
            for gone in (() if _is_given(before, move) else before.trial(move).removed)
        ],
        "changes": {names[cell]: (piece := after.at(cell)) and piece.token for cell in changed},
        "check": not is_leaving and any(map(after.in_check, enemies)),
    }


def seen_move_view(
    before: Seen, move: Move, after: Seen | None, notation: str | None = None
) -> Data:
    """The same keys, from two views alone. Without `after`, the move's own words are taken."""
    variant, is_leaving = before.variant, move.tag == "out"
    names, old = variant.board.names, before.pieces()
    side = after.info()["out"][len(before.info()["out"])] if after and is_leaving else before.turn
    taken = [
        *move.victims,
        *([move.target] if move.captures and move.target != move.origin else []),
    ]
    removed = [names[cell] for cell in taken if cell is not None and names[cell] in old]
    new: dict[str, Piece | None] = dict.fromkeys(removed)
    for cell, piece in ((move.origin, None), (move.target, move.becomes or move.piece)):
        if cell is not None:
            new[names[cell]] = piece
    if move.adds:
        new[names[move.adds[1]]] = move.adds[0]
    if after:
        shown, hidden = after.pieces(), before.unknown | after.unknown
        new |= {name: shown.get(name) for name in names if name not in hidden}
    return _described(variant, move, side) | {
        "notations": _in_each_notation(before, move, notation),
        "removed": [
            {"cell": name, "piece": _piece(old[name]), "cause": "capture"} for name in removed
        ],
        "changes": {
            name: piece and piece.token for name, piece in new.items() if piece != old.get(name)
        },
        "check": bool(after and after.turn != side and checked_cells(after)),
    }


def written(before: Position | Seen, move: Move, notation: str) -> str:
    """A move of a game's history. No notation has a text for one that was not among the legal."""
    return str(move) if _is_given(before, move) else before.write(move, notation)


def _is_given(before: Position | Seen, move: Move) -> bool:
    return move.tag == "out" or (move.tag == "chance" and move not in before.legal_moves())


def _in_each_notation(before: Position | Seen, move: Move, extra: str | None) -> dict[str, str]:
    names = (*before.variant.notations, *([extra] if extra else ()))
    return {name: written(before, move, name) for name in names}


def checked_cells(view: Position | Seen) -> list[str]:
    """The cells of the royal pieces that are attacked. Nobody can tell if a cell is unknown."""
    variant = view.variant
    if isinstance(view, Seen) and view.unknown:
        return []
    position = variant.imagine([view], Random(0)) if isinstance(view, Seen) else view
    sides = variant.sides if len(variant.sides) > 2 else [view.turn]
    royals = (royal for side in sides if side not in position.out for royal in variant.royals(side))
    return [variant.board.names[cell] for cell in position.find(royals) if position.attackers(cell)]


def details_by_move(
    view: Position | Seen, moves: Sequence[Move], occupied: Container[str], shapes: ShapeViews
) -> dict[str, Data]:
    variant, board = view.variant, view.variant.board
    found = {str(move): move_details(board, move) for move in moves}
    for move in moves if variant.having(roles.ShowsShapes) else ():
        if handle := handle_of(variant, move):
            found[str(move)]["handle"] = shapes.of(handle)
    for move in [move for move in moves if move.origin is not None and (move.tag or move.via)]:
        details = found[str(move)]
        if (move.via or details.get("to") in occupied) and (ways := _other_ways(view, move)):
            details["also"] = [[board.names[cell] for cell in way] for way in ways]
    return found


def _other_ways(view: Position | Seen, move: Move) -> list[list[int]]:
    """More series of cells at which a player may point to make the move."""
    board, origin = view.variant.board, move.origin
    if origin is None or move.piece is None or move.tag[:6] == "castle":
        return []
    if move.via:  # an alias may name another path, or the same pieces from the other end
        ways = dict.fromkeys(_cells_named(board, text) for text in move.aliases)
        return [list(way) for way in ways if way[2:] and way != _cells_named(board, str(move))]

    def is_own(position: View, cell: int | None) -> bool:
        piece = None if cell is None else position.at(cell)
        return piece is not None and piece.side == view.turn

    if isinstance(view, Seen) or move.target == origin or not is_own(view, move.target):
        return []
    # It steps onto a piece of its own side. If that makes room, point where the line gets to.
    draft = view.trial(move)
    gained = {cell for cell in draft.changed if is_own(draft, cell) and not is_own(view, cell)}
    if len(gained) != 1 or not (line := board.between(origin, end := min(gained))):
        return []
    return [[origin, end], *([origin, cell, end] for cell in line), [line[-1], origin, end]]


def _cells_named(board: Board, text: str) -> tuple[int, ...]:
    """Those with which a move's coordinates begin. A sign for a promotion may follow them."""
    cells = takewhile(lambda cell: cell is not None, map(board.cell, board.split(text)))
    return tuple(cell or 0 for cell in cells)


def move_details(board: Board, move: Move) -> Data:
    """What a screen needs to offer the move. A key that would be empty is left out."""
    names = board.names
    details: Data = {"piece": move.piece.token} if move.piece else {}
    if move.origin is not None:
        details["from"] = names[move.origin]
    if move.target is not None:
        details["to"] = names[move.target]
    if move.aim is not None and move.aim != move.target:
        details["aim"] = names[move.aim]
    if move.via:
        details["via"] = [names[cell] for cell in move.via]
    if move.victims:
        details["victims"] = [names[cell] for cell in move.victims]
    if move.captures:
        details["captures"] = True
    if move.becomes:
        details["becomes"] = move.becomes.token
    if move.adds:
        details["adds"] = {"piece": move.adds[0].token, "cell": names[move.adds[1]]}
    if move.tag:
        details["tag"] = move.tag
    return details


def targets(board: Board, moves: Sequence[Move]) -> dict[str, dict[str, list[str]]]:
    found: dict[str, dict[str, list[str]]] = {}
    castles = [move for move in moves if move.tag[:6] == "castle"]
    for move in moves:
        if move.piece is not None and move.aim is not None:
            is_new = move.origin is None or move.tag == "place"
            source = f"@{move.piece.letter}" if is_new else board.names[move.origin or 0]
            ends = _castling_targets(board, move, castles) if move.tag[:6] == "castle" else ()
            for end in ends or [board.names[move.aim]]:
                found.setdefault(source, {}).setdefault(end, []).append(str(move))
    return found


def _castling_targets(board: Board, move: Move, castles: list[Move]) -> list[str]:
    """The cells that a player may pick in order to castle: the king's target, or the rook's. Moves
    that castle alike, but add different pieces, have the same ones.
    """
    alike = (each for each in castles if (each.origin, each.tag) == (move.origin, move.tag))
    texts = (text for each in alike for text in (str(each), *each.aliases))
    ends = (cell for text in texts for cell in _cells_named(board, text)[:2] if cell != move.origin)
    return [board.names[cell] for cell in dict.fromkeys(ends)]


def _described(variant: Variant, move: Move, side: str) -> Data:
    details, handle = move_details(variant.board, move), handle_of(variant, move)
    return ({"handle": ShapeViews(variant).of(handle)} if handle else {}) | {
        "move": str(move),
        "side": side,
        "tag": move.tag,
        "piece": _piece(move.piece),
        "from": details.get("from"),
        "to": details.get("to"),
        "aim": details.get("aim", details.get("to")),
        "via": details.get("via", []),
        "victims": details.get("victims", []),
        "adds": details.get("adds"),
        "dropped": move.piece is not None and move.origin is None,
        "promoted": _piece(move.becomes),
    }


def _piece(piece: Piece | None) -> dict[str, str | None] | None:
    return piece and {"name": piece.name, "side": piece.side, "token": piece.token}
