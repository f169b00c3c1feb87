"""How a piece moves, in words, worked out from its definition."""

from variantry import Variant, say

from .. import roles
from ..support.armies import owners
from ..support.move_words import move_sentences
from ..support.other_rules import with_hooks
from ..support.phrases import place, sentences, series, side_words

# These rules add moves, but none in which a piece goes from one cell to another.
_NOT_MOVING = (
    roles.PieceDie,
    roles.Reserve,
    roles.Gating,
    roles.Passing,
    roles.Placing,
    roles.Swap,
)


def in_words(variant: Variant, name: str) -> str:
    kind, board = variant.kinds[name], variant.board
    sides = owners(variant, [name]) or list(variant.sides)
    moves = move_sentences(variant, kind.moves, name, sides)
    if _never_captures(variant, name):
        moves.append(say("But by the rules below, there is no piece that it may capture."))
    is_moved_by_a_rule = _is_moved_by_a_rule(variant, name, has_moves=bool(moves))
    if is_moved_by_a_rule and moves:
        moves.append(say("The rules below add to this."))
    elif is_moved_by_a_rule:
        moves.append(say("The rules below say when and how it can move."))
    elif not moves:
        moves.append(say("Once it is on the board, it does not move."))
    if kind.within and any(len(kind.within[side]) < len(board.cells) for side in sides):
        moves.append(say("It never leaves {zone}.", zone=place(variant, kind.within, sides)))
    if kind.neutral:
        moves.insert(0, say("It belongs to no side."))
    elif len(sides) < len(variant.sides):
        who = series(map(side_words, sides), "and")
        moves.insert(0, say("Only {sides} can have this piece.", sides=who))
    return sentences(*moves)


def _never_captures(variant: Variant, name: str) -> bool:
    """Whether its moves say that it captures, and a rule protects every piece from it."""
    pieces, ways = variant.pieces([name]), variant.kinds[name].moves
    return any(leg.captures for way in ways for leg in way.legs) and not any(
        variant.can_capture(piece, victim) for piece in pieces for victim in variant.pieces()
    )


def _is_moved_by_a_rule(variant: Variant, name: str, has_moves: bool) -> bool:
    pieces = [piece for piece in variant.pieces([name]) if not piece.mark]
    for rule, rays in variant.hooks("add_rays").items():
        own = (piece for piece in pieces if piece.side in rule.sides)
        if any(any(rays(piece, cell) or ()) for piece in own for cell in variant.board.cells):
            return True
    if any(
        r.neutral_piece == name and not r.multiplies for r in variant.having(roles.NeutralMover)
    ):
        return True
    adding = with_hooks(variant, "add_moves", but=_NOT_MOVING)
    if has_moves:  # then only the rules that move several pieces at once
        keeping = (rule for rule in adding if isinstance(rule, roles.KeepsKinds))
        adding = [rule for rule in keeping if isinstance(rule, roles.SideEffects)]
    for rule in with_hooks(variant, "alter_moves") + adding:
        named = getattr(rule.options, "pieces", None)
        is_named = not isinstance(named, list | dict) or not named or name in named
        # A rule that only adds victims needs moves that the piece has anyway.
        only_captures = isinstance(rule, roles.AddsVictims) and not isinstance(
            rule, roles.GivesMoves
        )
        if is_named and (pieces[0].side or rule in adding) and (has_moves or not only_captures):
            return True
    return False
