"""Which ending counts when several apply at once, in words."""

from typing import Any

from variantry import Rank, Rule, Variant

from ..support.phrases import series
from ..support.results import rank_for

Level = tuple[Rank, int]

# These have the option `priority`, which can also put them before checkmate.
_GOALS = {
    "capture_count": "taking enough prisoners",
    "castling_goal": "castling",
    "connection": "a chain",
    "extinction": "running out of pieces",
    "goal": "reaching the goal",
    "row": "a row of {0.length}",
}
_ADJUDICATIONS = {
    "back_and_forth": "going back and forth",
    "countdown": "the end of the count",
    "endgame_limit": "the limit for an endgame",
    "insufficient_material": "too few pieces to win",
    "move_limit": "the limit on moves",
    "perpetual": "repeated checks or threats",
    "repetition": "a repeated position",
}
_OTHERS: dict[str, tuple[str, Level]] = {
    **dict.fromkeys(("check", "pseudo_royal", "turn_check"), ("checkmate", (Rank.MATE, 0))),
    "check_count": ("giving enough checks", (Rank.VARIANT, 0)),
    "encirclement": ("being shut in by a ring", (Rank.VARIANT, 0)),
    "standoff": ("a pass while the two pieces face each other", (Rank.VARIANT, 0)),
    "full_board": ("a full board", (Rank.NO_MOVE, 1)),
    "stalemate": ("stalemate", (Rank.NO_MOVE, 0)),
}


def order_of_endings(variant: Variant, texts: dict[str, str]) -> str | None:
    """`texts` are the rules' descriptions by key. A plugin's endings are left out, since only its
    code knows their rank.
    """
    rules = [rule for rule in variant.rules if rule.key in texts]
    found = [(rule, *ending) for rule in rules if (ending := _ending(rule))]
    levels: dict[Level, dict[str, None]] = {}
    for rule, words, level in found:
        if any(other == words and at != level for _, other, at in found):
            words = f'the rule "{texts[rule.key].split(". ")[0].rstrip(".")}"'
        levels.setdefault(level, {})[words] = None
    results = {getattr(rule.options, "result", None) for rule, _, _ in found if rule.name == "row"}
    if sum(map(len, levels.values())) < 2 and len(results) < 2:
        return None
    groups = [series(levels[level]) for level in sorted(levels, reverse=True)]
    if len(groups) == 1:
        return (
            "If one move ends the game in several ways that have different results, it is a draw."
        )
    text = (
        "If one move ends the game in several ways, the first of these counts: "
        f"{'; '.join(groups)}."
    )
    if any(len(words) > 1 for words in levels.values()):
        text += ' If two that are joined by "or" have different results, it is a draw.'
    return text


def _ending(rule: Rule[Any]) -> tuple[str, Level] | None:
    name, options = rule.name, rule.options
    priority = getattr(options, "priority", 0)
    if name in _GOALS:
        return _GOALS[name].format(options), (rank_for(priority), priority)
    if name in _ADJUDICATIONS:
        return _ADJUDICATIONS[name], (Rank.ADJUDICATION, priority)
    if name == "drop_limits" and options.mate_loses:
        return "giving mate by a forbidden drop", (Rank.MATE, 1)
    if name == "explosion" and any(map(rule.variant.royals, rule.variant.sides)):
        return "losing a royal piece in an explosion", (Rank.VARIANT, 0)
    if name == "passing" and options.stop_after:
        return "passes in a row", (Rank.VARIANT, 0)
    return _OTHERS.get(name)
