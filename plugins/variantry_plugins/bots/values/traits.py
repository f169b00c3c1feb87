"""What a variant's rules mean for the bot. It goes by the rules, and never by a game's name."""

from dataclasses import dataclass
from functools import lru_cache

from variantry import Piece, Variant

from ...support.other_rules import rule_named, with_hooks


@dataclass(frozen=True)
class Traits:
    targets: frozenset[Piece]  # the pieces that a side must not lose
    runners: frozenset[Piece]  # those that win by reaching a zone
    has_drops: bool  # of captured pieces
    danger: float  # how much it matters if a target is open to attack
    is_plain: bool  # whether sides alternate, and a move is never a burden or a duty
    has_quick_checks: bool  # whether `Position.unchecked` is cheap
    counts_checks: bool
    repetition_draws: bool


@lru_cache(32)
def traits_of(variant: Variant) -> Traits:
    targets = {piece for side in variant.sides for piece in variant.royals(side)}
    runners: set[Piece] = set()
    for rule in variant.rules:
        options = rule.options
        for side in rule.sides:
            if rule.name == "goal":
                runners.update(variant.pieces(options.piece, side))
            elif rule.name == "pseudo_royal" or (
                rule.name == "extinction" and options.result == "loss"
            ):
                pieces = variant.pieces(options.pieces or (), side)
                targets.update(pieces if len(variant.initial(pieces)) == 1 else ())
    names = {rule.name for rule in variant.rules}
    has_drops = any(rule.name == "hands" and rule.options.captures for rule in variant.rules)
    danger = 2.2 if has_drops or names & {"check_count", "explosion"} else 1.0
    is_two = len(variant.sides) == 2
    repetition = rule_named(variant, "repetition")
    return Traits(
        targets=frozenset(targets),
        runners=frozenset(runners),
        has_drops=has_drops,
        danger=0.0 if "no_checks" in names else danger,
        is_plain=is_two
        and not with_hooks(variant, "on_turn", "chances")
        and not names & {"forced_capture", "forced_drop"},
        has_quick_checks=is_two
        and "check" in names
        and "no_checks" not in names
        and not with_hooks(variant, "alter_moves", "is_in_check", "cancel_attack"),
        counts_checks="check_count" in names,
        repetition_draws=bool(repetition and not repetition.decisive),
    )
