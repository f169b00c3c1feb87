"""How a piece moves, in words, worked out from its definition."""

from variantry import Variant

from ..support.armies import hook_of, owners
from ..support.move_words import move_sentences
from ..support.phrases import place, series, side_words

# These rules add or alter moves, but add none in which a piece goes from one cell to another.
_NOT_MOVING = {
    *("dice", "gating", "hands", "immunity", "opening_removal", "paralysis", "passing"),
    *("placing", "row_capture", "swap"),
}
_ONLY_CAPTURING = {"approach", "custody"}  # on moves that the piece has anyway


def in_words(variant: Variant, name: str) -> str:
    kind, board = variant.kinds[name], variant.board
    sides = owners(variant, [name]) or list(variant.sides)
    sentences = move_sentences(variant, kind.moves, name, sides)
    if _never_captures(variant, name):
        sentences.append("But by the rules below, there is no piece that it may capture.")
    is_moved_by_a_rule = _is_moved_by_a_rule(variant, name, has_moves=bool(sentences))
    if is_moved_by_a_rule and sentences:
        sentences.append("The rules below add to this.")
    elif is_moved_by_a_rule:
        sentences.append("The rules below say when and how it can move.")
    elif not sentences:
        sentences.append("Once it is on the board, it does not move.")
    if kind.within and any(len(kind.within[side]) < len(board.cells) for side in sides):
        sentences.append(f"It never leaves {place(variant, kind.within, sides)}.")
    if kind.neutral:
        sentences.insert(0, "It belongs to no side.")
    elif len(sides) < len(variant.sides):
        sentences.insert(0, f"Only {series(map(side_words, sides), 'and')} can have this piece.")
    return " ".join(sentences)


def _never_captures(variant: Variant, name: str) -> bool:
    """Whether its moves say that it captures, and a rule protects every piece from it."""
    pieces, ways = variant.pieces([name]), variant.kinds[name].moves
    return any(leg.captures for way in ways for leg in way.legs) and not any(
        variant.can_capture(piece, victim) for piece in pieces for victim in variant.pieces()
    )


def _is_moved_by_a_rule(variant: Variant, name: str, has_moves: bool) -> bool:
    pieces = [piece for piece in variant.pieces([name]) if not piece.mark]
    others = _NOT_MOVING if has_moves else _NOT_MOVING | _ONLY_CAPTURING
    for rule in (rule for rule in variant.rules if rule.name not in others):
        if hasattr(rule, "add_rays"):
            rays, cells = hook_of(rule, "add_rays"), variant.board.cells
            own = (piece for piece in pieces if piece.side in rule.sides)
            if any(any(rays(piece=piece, origin=cell) or ()) for piece in own for cell in cells):
                return True
        if rule.name == "neutral_move":
            if rule.options.piece == name and not rule.options.multiplies:
                return True
        elif hasattr(rule, "alter_moves") or (hasattr(rule, "add_moves") and not has_moves):
            named = getattr(rule.options, "pieces", None)
            is_named = not isinstance(named, list | dict) or not named or name in named
            if is_named and (pieces[0].side or hasattr(rule, "add_moves")):
                return True
    return False
