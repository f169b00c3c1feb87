"""What a picture of a position shows. It is the same for SVG and for the terminal."""

from dataclasses import dataclass, field
from typing import Any

from variantry import Move, Piece, Position, Seen, Variant, View


@dataclass
class Scene:
    """`moved` holds the cells that the last move used, `path` its way in order, and `victims` the
    cells that it emptied by a capture. `checked` holds the royal pieces that are in check.
    """

    variant: Variant
    turn: str
    fen: str
    info: dict[str, Any]
    pieces: dict[int, Piece]
    unknown: frozenset[int]
    out: tuple[str, ...]
    checked: list[int] = field(default_factory=list)
    moved: list[int] = field(default_factory=list)
    path: list[int] = field(default_factory=list)
    victims: list[int] = field(default_factory=list)


def scene_of(view: Position | Seen) -> Scene:
    """For a `Seen`, everything is worked out from what that side sees."""
    variant, info = view.variant, view.info()
    by_name = view.pieces()
    pieces = {
        cell: by_name[name] for cell, name in enumerate(variant.board.names) if name in by_name
    }
    unknown = variant.board.read(view.unknown if isinstance(view, Seen) else ())
    scene = Scene(variant, view.turn, view.fen(), info, pieces, unknown, (*info.get("out", ()),))
    if isinstance(view, Position):
        scene.checked = _checked(scene, view)
        _add_last_moves(scene, view)
    else:
        setup = variant.blank()
        for cell, piece in pieces.items():
            setup.put(cell, piece)
        scene.checked = [] if unknown else _checked(scene, setup)
        if view.last_move:
            _add_move(scene, view.last_move)
    scene.moved = [cell for cell in dict.fromkeys(scene.moved) if cell not in unknown]
    scene.victims = sorted(set(scene.victims).difference(pieces, unknown))
    return scene


def _checked(scene: Scene, view: View) -> list[int]:
    # With many sides, a check can stand while others move.
    sides = scene.variant.sides if scene.variant.sides[2:] else [scene.turn]
    royals = (piece for s in sides if s not in scene.out for piece in scene.variant.royals(s))
    return [
        cell
        for cell in view.find(royals)
        if any(scene.pieces[at].side not in scene.out for at in view.attackers(cell))
    ]


def _add_last_moves(scene: Scene, position: Position) -> None:
    """The last move that a player chose. For a neutral piece, the move before belongs to it."""
    while (move := position.last_move) and position.previous:
        after, position = position, position.previous
        if move.tag in ("chance", "out"):
            continue
        _add_move(scene, move)
        draft = position.trial(move)
        scene.victims += (removal.cell for removal in draft.removed)
        if move.target is not None and after.at(move.target) is None:  # a rule has moved it on
            arrived = move.becomes or move.piece
            scene.moved += (cell for cell in draft.changed if after.at(cell) == arrived)
        if move.piece is None or move.piece.side is not None:
            return


def _add_move(scene: Scene, move: Move) -> None:
    way = [cell for cell in (move.origin, *move.via, move.target) if cell is not None]
    scene.moved += [*way, move.adds[1]] if move.adds else way
    scene.victims += move.victims
    if move.via or (move.victims and move.tag != "en_passant"):
        scene.path = way if move.aim in (None, move.target) else [*way[:1], move.aim or 0]
