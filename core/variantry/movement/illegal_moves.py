"""Why a move is illegal. This runs only after a refusal, so it may be slow."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..model.move import Move, Piece
from ..model.steps import Ray, Step, steps_from
from .compiler import added_rays, meetings, own_rays
from .piece_moves import HALT

if TYPE_CHECKING:
    from ..game.position import Position


def refused_moves(position: "Position") -> Iterator[dict[Move, str]]:
    """Moves that a player might mean, with the reason against each; the nearest misses first."""
    legal = set(position.legal_moves())
    engine = position._engine
    objections = {move: engine.objection(position, move) for move in engine.candidates(position)}
    yield {move: reason for move, reason in objections.items() if reason}
    yield position.variant._hooks.narrowed(
        position, [move for move, reason in objections.items() if not reason]
    )
    for withheld in position.variant._hooks.collect("why_withheld", position):
        yield dict(withheld)

    variant = position.variant
    blocked: dict[Move, str] = {}
    misused: dict[Move, str] = {}
    for origin in position.find(variant.pieces(side=position.turn)):
        piece = position.at(origin)
        assert piece is not None
        added = [ray for ray in added_rays(variant, piece, origin) if ray.victims is None]
        for ray in (*own_rays(variant, piece, origin), *added):
            for target in [step.cell for step in steps_from(ray.first) if step.lands]:
                captures = position.at(target) is not None
                text = variant.board.names[origin] + variant.board.names[target]
                for move in variant.expand(Move(text, piece, origin, target, captures=captures)):
                    obstacle = _obstacle(position, piece, ray, target)
                    if ray.captures if captures else ray.moves:
                        blocked[move] = obstacle or _unwelcome(position, piece, target)
                    else:
                        verb = "cannot capture" if captures else "can only capture"
                        misused[move] = obstacle or f"the {piece.name} {verb} that way"
    yield {move: reason for move, reason in blocked.items() if move not in legal}
    yield {move: reason for move, reason in misused.items() if move not in legal}


def _obstacle(position: "Position", piece: Piece, ray: Ray, target: int) -> str | None:
    variant = position.variant
    names = variant.board.names
    within = variant.kinds[piece.name].within
    if within is not None and target not in within[piece.side]:
        zone = variant._data["pieces"][piece.name]["within"]
        area = f"its {zone}" if isinstance(zone, str) and zone.isidentifier() else "its zone"
        return f"the {piece.name} cannot leave {area}"
    step: Step | None = ray.first
    last = target
    while step is not None and not (step.lands and step.cell == target):
        last = step.cell
        met = position.at(last)
        if met and step.if_occupied and meetings(variant, piece)[met.code] & HALT:
            return f"the {piece.name} cannot pass the {met.name} on {names[last]}"
        step = step.if_empty if met is None else step.if_occupied
    if step is None:
        hint = ray.hint or "'s path is blocked on {}"
        return f"the {piece.name}{'' if hint[0] == chr(39) else ' '}{hint}".replace(
            "{}", names[last]
        )
    return None


def _unwelcome(position: "Position", piece: Piece, target: int) -> str:
    names, victim = position.variant.board.names, position.at(target)
    if victim is not None and victim.side == piece.side:
        return f"your own {victim.name} is on {names[target]}"
    aim = "go to" if victim is None else f"capture the {victim.name} on"
    return f"the {piece.name} cannot {aim} {names[target]}"


def why_no_such_move(position: "Position", text: str) -> str | None:
    """The fault in coordinates that fit no piece's way of moving, if the text is coordinates."""
    board = position.variant.board
    shape = "[0-9][a-z]" if board.file_names[0].isdigit() else "[a-z][0-9]{1,2}"
    match = re.fullmatch(f"({shape})(?:-?({shape})(.?))?", text, re.IGNORECASE)
    if match is None:
        return None
    cells = [board.cell(name) for name in match.group(1, 2) if name]
    for name, cell in zip(match.groups(), cells, strict=False):
        if cell is None:
            return board._off_board(name)
    if match[2] is None or cells[0] is None:
        return None
    piece = position.at(cells[0])
    if piece is None:
        return f"there is no piece on {match[1]}"
    if piece.side != position.turn:
        return f"it is {position.turn}'s turn, and {match[1]} holds a {piece}"
    ways = [str(move) for move in position.legal_moves() if [move.origin, move.target] == cells]
    if ways:
        return f"from {match[1]} to {match[2]} the {piece.name} can only play {' or '.join(ways)}"
    return f"the {piece.name} on {match[1]} cannot move to {match[2]}"
