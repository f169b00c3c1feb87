"""Choosing one of the engine's types for each kind of piece."""

from functools import cache
from string import ascii_lowercase

from variantry import Problem

from .. import betza
from ..betza import Path
from ..moves import ON_DIAGONALS
from ..options import COLOURS, CUSTOM, MOVES
from .plan import Plan

_PLAIN_ROLES = ("hands", "zone_promotion", "impasse")  # these do not care about a kind's type


def _paths(text: str) -> frozenset[Path]:
    return betza.paths(betza.legs(text))


@cache
def _types_by_paths() -> dict[frozenset[Path], str]:
    return {_paths(text): name for name, text in MOVES.items() if name not in (*CUSTOM, "king")}


class _Moves:
    """A kind's moves. `zoned` holds those that it has only on some cells, with these cells."""

    def __init__(self, plan: Plan, name: str) -> None:
        variant = plan.variant
        self.usual: frozenset[Path] = frozenset()
        self.zoned: dict[frozenset[Path], dict[str, frozenset[int]]] = {}
        homes = {s: frozenset(variant.initial(variant.pieces([name], s))) for s in variant.sides}
        for way in variant.kinds[name].moves:
            if any(leg.then or leg.must_jump for leg in way.legs):
                raise ValueError("Fairy-Stockfish has no move of several legs, and no modifier j")
            origins = {s: frozenset(way.origins[s]) for s in variant.sides} if way.origins else {}
            if initial := betza.paths(leg for leg in way.legs if leg.initial):
                self.zoned[initial] = {s: homes[s] & origins.get(s, homes[s]) for s in homes}
            others = betza.paths(leg for leg in way.legs if not leg.initial)
            if origins and others:
                self.zoned[others] = origins
            else:
                self.usual |= others


def pieces(plan: Plan) -> None:
    kinds = {name: kind for name, kind in plan.variant.kinds.items() if not kind.neutral}
    spare = [x for x in ascii_lowercase if all(k.letter != x.upper() for k in kinds.values())]
    for name in sorted(kinds, key=lambda name: kinds[name].letter.startswith("+")):
        try:
            engine_type, text = _type_for(plan, name)
        except ValueError as error:
            plan.problems.append(Problem(str(error), ("pieces", name, "moves")))
            engine_type, text = "", ""
        twin, letter = plan.named(engine_type), kinds[name].letter.lower()
        if engine_type and twin and letter[0] == "+" and _are_alike(plan, name, twin):
            plan.types[name], plan.letters[name] = engine_type, plan.letters[twin]
            continue
        if twin or not engine_type:
            engine_type = next((each for each in CUSTOM if not plan.named(each)), "")
        if not engine_type or (letter[0] == "+" and not spare):
            cause = f"Fairy-Stockfish has only 26 letters, and {len(CUSTOM)} custom pieces"
            plan.problems.append(Problem(cause, ("pieces", name)))
            plan.types[name], plan.letters[name] = CUSTOM[-1], plan.options[CUSTOM[-1]][0]
            continue
        plan.types[name], plan.letters[name] = engine_type, (letter[1:] and spare.pop()) or letter
        has_text = engine_type in CUSTOM or (engine_type == "king" and text)
        if not (engine_type == "king" and plan.parent):
            plan.set(engine_type, plan.letters[name] + f":{text}" * bool(has_text))
        within = kinds[name].within
        for side, colour in zip(plan.variant.sides, COLOURS, strict=True) if within else ():
            key = f"mobilityRegion{colour}{engine_type[0].upper()}{engine_type[1:]}"
            plan.set(key, within and plan.region(within[side]))


def _type_for(plan: Plan, name: str) -> tuple[str, str]:
    """The engine's own type that moves so, or "" if it has none, and the text for a custom one."""
    moves = _Moves(plan, name)
    is_king = _is_the_king(plan, name)
    found = _types_by_paths().get(moves.usual, "")
    first: set[Path] = set()
    for paths, origins in moves.zoned.items():
        if (found, paths) == ("shogiPawn", _paths("sW")):
            found, cells = "soldier", origins[plan.variant.sides[0]]
            lowest = min(map(plan.variant.board.rank, cells), default=0)
            plan.set("soldierPromotionRank", lowest + 1)
        elif found in ON_DIAGONALS and paths == _paths(ON_DIAGONALS[found]):
            plan.set("diagonalLines", plan.region(origins[plan.variant.sides[0]]))
            # Only a king that comes from a built-in variant can follow those lines.
            plan.parent = "minixiangqi" if is_king else plan.parent
        elif all(path.mode == "m" for path in paths):
            first |= paths
            _add_first_cells(plan, origins)
        else:
            raise ValueError("in Fairy-Stockfish, a move from only some cells cannot capture")
    first |= _double_steps(plan, name)
    if found == "pawn" and first <= _paths("fmnD") and _may_be_a_pawn(plan, name, bool(first)):
        return found, ""
    text = betza.write(moves.usual)
    text += "".join(f"i{term}" for term in betza.terms(first))
    betza.split(text)
    if is_king:
        return "king", "" if found == "commoner" and not first else text
    is_fussy = any(name in options.not_over for options in plan.uses("screens"))
    if first or found == "pawn" or (found == "janggiCannon" and not is_fussy):
        found = ""
    return found, text


def _add_first_cells(plan: Plan, origins: dict[str, frozenset[int]]) -> None:
    for side, cells in origins.items():
        plan.first_cells[side] |= cells


def _double_steps(plan: Plan, name: str) -> set[Path]:
    found = set()
    for side in plan.variant.sides:
        for options in plan.uses("double_step", side):
            if name in options.pieces and options.length == 2:
                legs = (leg for way in options.along for leg in way.legs)
                found |= {Path("m", "n", 1, 2 * leg.right, 2 * leg.up) for leg in legs}
                _add_first_cells(plan, {side: options.zone[side]})
    return found


def _may_be_a_pawn(plan: Plan, name: str, has_double_step: bool) -> bool:
    """The engine's own pawn always has rights that a custom piece has only if it is listed."""
    rights = [
        [options.spares for options in plan.uses("explosion")],
        [options.pieces for options in plan.uses("promotion")],
        [[name] * has_double_step for _ in plan.uses("double_step")],
    ]
    has_all = all(not lists or any(name in each for each in lists) for lists in rights)
    return has_all and not plan.named("pawn") and not _is_the_king(plan, name)


def _is_the_king(plan: Plan, name: str) -> bool:
    """The engine's king is one piece for each side, which never explodes or promotes."""
    variant = plan.variant
    royals = {piece.name for side in variant.sides for piece in variant.royals(side)}
    promotes = any(name in options.to for options in plan.uses("zone_promotion"))
    is_single = all(len(plan.start.find(variant.pieces([name], s))) < 2 for s in variant.sides)
    return royals == {name} and is_single and not (promotes or plan.uses("explosion"))


def _are_alike(plan: Plan, one: str, other: str) -> bool:
    """Whether two kinds that move alike may share a type, as shogi's gold and promoted pawn do."""
    variant = plan.variant
    texts = (repr(rule.options) for rule in variant.rules if rule.name not in _PLAIN_ROLES)
    is_named = any(repr(name) in text for text in texts for name in (one, other))
    promotes = any(other in options.to for options in plan.uses("zone_promotion"))
    return not (is_named or promotes) and variant.kinds[one].within == variant.kinds[other].within
