"""Telling whether a variant has the rules of a bundled one, whatever it is called."""

from functools import lru_cache
from typing import Any

import variantry
from variantry import Variant

_SET_UP = ("shuffle", "random_army", "handicap")
_ONLY_SPELLING = ("sfen",)


def _facts(variant: Variant) -> dict[str, Any]:
    facts: dict[str, Any] = {"the board": (variant.board.files, variant.board.ranks)}
    for name, kind in variant.kinds.items():
        ways = [(set(way.legs), way.origins, way.targets) for way in kind.moves]
        facts[f"the {name}"] = kind.letter, ways, kind.within, kind.neutral
    for key in variant.definition().get("rules", ()):
        rule = variant.rule(key)
        if rule is not None and rule.name not in (*_SET_UP, *_ONLY_SPELLING):
            facts[f"the rule {key}"] = rule.name, dict(rule.options)
    return facts


@lru_cache(64)
def _models(name: str) -> list[tuple[Variant, dict[str, Any]]]:
    """Draws that are claimed are as good as automatic ones to an engine."""
    plain = variantry.load(name)
    claimed = [variantry.load(name, draws="fide")] if "draws" in plain.options else []
    return [(model, _facts(model)) for model in (plain, *claimed)]


def differences(variant: Variant, name: str) -> list[str]:
    """How its rules differ from those of the bundled `name`. A start of its own does not count."""
    own, found = _facts(variant), []
    for model, facts in _models(name):
        keys = [key for key in {**own, **facts} if own.get(key) != facts.get(key)]
        if variant.rule("castling") is None:  # a FEN with no rights says as much
            keys = [key for key in keys if key != "the rule castling"]
        elif not keys and not _castles_alike(variant, model):
            keys = ["where castling begins"]
        found.append(keys)
    return min(found, key=len)


def _castles_alike(variant: Variant, model: Variant) -> bool:
    castling = variant.rule("castling")
    assert castling is not None
    if castling.options.shuffled:
        return True
    names = [castling.options.king, castling.options.rook]
    return all(set(variant.initial([p])) <= set(model.initial([p])) for p in model.pieces(names))
