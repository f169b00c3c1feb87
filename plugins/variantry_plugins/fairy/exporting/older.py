"""The same options for an older engine, which has fewer of them and spells some differently."""

from collections.abc import Set

from ..options import ALIASES, COLOURS, CUSTOM, MOVES, ONLY_SIDED, OPTIONS
from .section import Export

_RENAMED = {
    **{new[0]: old for old, new in ALIASES.items() if old.startswith(("white", "black"))},
    "pass": "kingPass",
    "passOnStalemate": "kingPassOnStalemate",
}


def every_option() -> Export:
    """A section with each option that we may write, to ask an engine which of them it knows."""
    keys = [key for key in OPTIONS if key not in (*ONLY_SIDED, "maxRank", "maxFile", "startFen")]
    keys += (key + colour for key in OPTIONS if OPTIONS[key].sided for colour in COLOURS)
    keys += [*MOVES, *ALIASES, *_RENAMED.values(), "kingType", "shogiDoubledPawn"]
    ranks = {key: "2" for key in keys if "Rank" in key}
    return Export(
        "", dict.fromkeys(keys, "-") | ranks | {"king": "k", "startFen": "k7/8/8/8/8/8/8/K7 w"}
    )


def for_older_engine(export: Export, unknown: Set[str], ranks: int) -> tuple[Export, list[str]]:
    """The section without the `unknown` options, and a list of what cannot be said without them."""
    options, lacking = dict(export.options), []
    if "flagRegion" in options.keys() & unknown:
        options |= dict.fromkeys(("flagRegionWhite", "flagRegionBlack"), options.pop("flagRegion"))
    if options.keys() & unknown & {"flagRegionWhite", "flagRegionBlack"} and not any(
        key.startswith("flagPiece") and key[9:] in ("", *COLOURS) for key in options
    ):
        lacking.append("goal for any piece")
    if "*" in options["startFen"] and "wallingRule" in unknown:
        lacking.append("walls")
    if ":" in options.get("king", "") and CUSTOM[0] in unknown:
        lacking += _give_the_king_a_type(options)
    for key in [key for key in options if key in unknown]:
        older = _older_form(key, options, ranks)
        if older is None or not unknown.isdisjoint(older.keys() - {"doubleStepRankMin"}):
            stem = key.removesuffix("White").removesuffix("Black")
            lacking.append("custom pieces" if key in CUSTOM else f"option {stem}")
        options |= older or {}
    kept = {key: text for key, text in options.items() if key not in unknown}
    return Export(export.parent, kept), list(dict.fromkeys(lacking))


def _older_form(key: str, options: dict[str, str], ranks: int) -> dict[str, str] | None:
    text, stem = options[key], key.removesuffix("White").removesuffix("Black")
    if stem in ("promotionRegion", "doubleStepRegion"):
        for rank in range(1, ranks + 1):
            white = range(rank, ranks + 1 if stem == "promotionRegion" else rank + 1)
            wanted = [white, sorted(ranks + 1 - each for each in white)]
            given = [options[stem + colour] for colour in COLOURS]
            if given == [" ".join(f"*{each}" for each in listed) for listed in wanted]:
                is_promotion = stem == "promotionRegion"
                keys = (
                    ["promotionRank"] if is_promotion else ["doubleStepRank", "doubleStepRankMin"]
                )
                return dict.fromkeys(keys, str(rank))
    if stem == "flagRegion" and text == "-":
        return {}
    if key in _RENAMED and (not key.startswith("pass") or "king" in options):
        return {_RENAMED[key]: text}
    if key == "castlingRookPieces" and len(text) == 1:
        return {"castlingRookPiece": text}
    if (key, text) == ("enclosingDrop", "top"):
        return {"dropOnTop": "true"}
    if key == "dropNoDoubled" and text == options.get("shogiPawn"):
        return {"shogiDoubledPawn": "false"}
    return None


def _give_the_king_a_type(options: dict[str, str]) -> list[str]:
    """Such an engine lets the king move like one of its own types, which needs a letter."""
    letter, text = options["king"].split(":")
    like = next((name for name, moves in MOVES.items() if moves == text), None)
    spare = sorted(set("uvwxyz") - {options[name][0] for name in MOVES if name in options})
    if like is None or not spare:
        return ["custom pieces"]
    options |= {"king": letter, "kingType": options.setdefault(like, spare[0])}
    return []
