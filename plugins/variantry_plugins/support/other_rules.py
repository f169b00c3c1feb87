"""What a rule can find out about the others, whatever keys a definition has given them."""

from typing import Any

from variantry import Rule, Variant


def rules_of(variant: Variant) -> list[Rule[Any]]:
    return [rule for key in variant.definition().get("rules", ()) if (rule := variant.rule(key))]


def rule_named(variant: Variant, name: str) -> Rule[Any] | None:
    """Unlike `Variant.rule`, it is never another rule that has been given this name as its key."""
    rule = variant.rule(name)
    if rule is None or rule.name == name:
        return rule
    return next((rule for rule in rules_of(variant) if rule.name == name), None)


def with_hooks(variant: Variant, *hooks: str) -> set[str]:
    """The names of the rules that have any of these hooks."""
    return {rule.name for rule in rules_of(variant) if any(hasattr(rule, each) for each in hooks)}


def can_take_a_royal(variant: Variant) -> bool:
    """Whether some rule might capture or change a royal piece, with the game going on."""
    changing = with_hooks(variant, "on_move", "on_transform", "on_remove", "excuse")
    return bool(changing - {"castling", "explosion", "standoff"} - _harmless_en_passant(variant))


def _harmless_en_passant(variant: Variant) -> set[str]:
    stepping = (rule for rule in rules_of(variant) if rule.name == "double_step")
    royals = {piece.name for side in variant.sides for piece in variant.royals(side)}
    return {"en_passant"} if all(royals.isdisjoint(r.options.pieces) for r in stepping) else set()
