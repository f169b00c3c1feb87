"""What a rule can find out about the others, whatever keys a definition has given them."""

from typing import Any

from variantry import Piece, Rule, Variant, View


def rule_named(variant: Variant, name: str) -> Rule[Any] | None:
    """Unlike `Variant.rule`, it is never another rule that has been given this name as its key."""
    rule = variant.rule(name)
    if rule is None or rule.name == name:
        return rule
    return next((rule for rule in variant.rules if rule.name == name), None)


def in_hand(view: View, side: str) -> list[Piece]:
    """The pieces in a side's hand. There are none without the rule `hands`."""
    hands: Any = rule_named(view.variant, "hands")
    return hands.pieces_of(view, side) if hands else []


def lacks_royals(view: View, side: str) -> bool:
    """Whether the side should have a royal piece, and has none on the board or in its hand."""
    royals = view.variant.royals(side)
    return bool(royals) and not view.find(royals) and set(royals).isdisjoint(in_hand(view, side))


def with_hooks(variant: Variant, *hooks: str) -> set[str]:
    """The names of the rules that have any of these hooks."""
    return {rule.name for rule in variant.rules if any(hasattr(rule, each) for each in hooks)}


def can_take_a_royal(variant: Variant) -> bool:
    """Whether some rule might capture or change a royal piece, with the game going on."""
    changing = with_hooks(variant, "on_move", "on_transform", "on_remove", "excuse")
    harmless = {"castling", "explosion", "opening_removal", "standoff"}
    return bool(changing - harmless - _harmless_en_passant(variant))


def _harmless_en_passant(variant: Variant) -> set[str]:
    stepping = (rule for rule in variant.rules if rule.name == "double_step")
    names = {name for rule in stepping for name in rule.options.pieces}
    for name, kind in variant.kinds.items():
        names.update(name for way in kind.moves for leg in way.legs if leg.initial)
    royals = {piece.name for side in variant.sides for piece in variant.royals(side)}
    return set() if names & royals else {"en_passant"}
