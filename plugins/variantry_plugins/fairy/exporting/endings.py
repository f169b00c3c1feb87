"""Choosing the options for how a game ends."""

from collections.abc import Iterable

from ...support.reachable import possible_moves
from ..wins import LINES, SHAPES
from .plan import Plan

EVERY = 64  # with this extinctionPieceCount, every piece of a type is royal


def _letters_or_any(plan: Plan, names: Iterable[str] | None) -> str:
    listed = set(names or plan.types)
    return (
        "*"
        if listed >= plan.types.keys()
        else plan.letters_of(n for n in plan.types if n in listed)
    )


def royals(plan: Plan) -> None:
    variant = plan.variant
    if check := plan.first("check"):
        plan.set("checkmateValue", check.result)
    names = [p.name for side in variant.sides for p in variant.royals(side)]
    names = [name for name in names if plan.types[name] != "king"]
    pseudo = plan.first("pseudo_royal")
    if names or pseudo:
        plan.set("extinctionValue", "loss")
        plan.set("extinctionPseudoRoyal", True)
        plan.set("extinctionPieceTypes", plan.letters_of(pseudo.pieces if pseudo else names))
        count = pseudo.count - 1 if pseudo else 0 if plan.uses("explosion") else EVERY
        plan.set("extinctionPieceCount", count)
        plan.set("dupleCheck", bool(pseudo and pseudo.duple))
    elif extinction := plan.first("extinction"):
        plan.set("extinctionValue", extinction.result)
        is_each = extinction.each and len(plan.types) > 1
        each = plan.letters_of(extinction.pieces or plan.types)
        plan.set(
            "extinctionPieceTypes", each if is_each else _letters_or_any(plan, extinction.pieces)
        )
        plan.set("extinctionPieceCount", extinction.count)
        plan.set("extinctionOpponentPieceCount", extinction.opponent_has)
        plan.set("extinctionClaim", extinction.reply)


def goals(plan: Plan) -> None:
    sides = plan.variant.sides
    goals = {side: [x for x in plan.uses("goal", side) if x.zone[side]] for side in sides}
    every = [options for listed in goals.values() for options in listed]
    if every:
        pieces = {side: (listed or every)[0].piece for side, listed in goals.items()}
        if all(len(names) == 1 for names in pieces.values()):
            plan.set_types("flagPiece", pieces.__getitem__)
        else:
            plan.set_sided("flagPiece", lambda side: _letters_or_any(plan, pieces[side])[0])
        plan.set_sided("flagRegion", lambda s: plan.region(c for x in goals[s] for c in x.zone[s]))
        plan.set("flagPieceCount", every[0].count)
        plan.set("flagPieceBlockedWin", every[0].or_full)
        plan.set("flagMove", any(x.reply or x.when == "held" for x in every))
        plan.set("flagPieceSafe", any(x.when == "safe" for x in every))
    wins = [
        case(letter)
        for side, case in zip(sides, (str.upper, str.lower), strict=True)
        for letter, wing in (("k", "short"), ("q", "long"))
        if any(wing in options.wings for options in plan.uses("castling_goal", side))
    ]
    plan.set("castlingWins", "".join(wins) or None)


def rows(plan: Plan) -> None:
    for options in plan.uses("row"):
        plan.set(SHAPES[options.shape], options.length)
        for line, (option, _) in LINES.items() if options.shape != "square" else ():
            plan.set(option, line in options.along)
    chain = plan.first("connection")
    if chain and len(chain.zones) == 2:
        for number in (0, 1):
            plan.set_sided(
                f"connectRegion{number + 1}",
                lambda side, at=number: plan.region(  # type: ignore[misc]
                    cell for x in plan.uses("connection", side) for cell in x.zones[at][side]
                ),
            )
        leaps = {leg.leap for way in chain.along or () for leg in way.legs}
        for option, steps in LINES.values() if leaps else ():
            plan.set(option, steps[0] in leaps)
    if options := plan.first("row") or chain:
        plan.set("connectPieceTypes", _letters_or_any(plan, options.pieces))
        plan.set("connectValue", options.result)


def ends_when_full_anyway(plan: Plan) -> bool:
    """Whether a full board leaves no move, and is then judged as `full_board` would judge it."""
    is_drawn = all(options.result == "draw" for options in plan.uses("stalemate"))
    is_counted_alike = all(options.only is None for options in plan.uses("tiebreak"))
    may_pass = any(options.when != "only_one_stuck" for options in plan.uses("passing"))
    return is_drawn and is_counted_alike and not may_pass and not possible_moves(plan.variant)


def draws(plan: Plan) -> None:
    stalemate, limit, repetition = map(plan.first, ("stalemate", "move_limit", "repetition"))
    plan.set("stalemateValue", stalemate and stalemate.result)
    if plan.uses("full_board") or plan.uses("passing"):
        is_implied = ends_when_full_anyway(plan)
        is_wanted = bool(plan.uses("passing")) if is_implied else bool(plan.uses("full_board"))
        plan.set("adjudicateFullBoard", is_wanted)
    countdown = plan.first("countdown")
    moves = countdown.otherwise if countdown else limit.claim or limit.moves if limit else 0
    plan.set("nMoveRule", moves)
    plan.set("countingRule", countdown and ("asean" if countdown.from_zero else "makruk"))
    if limit and moves:
        plan.set_types("nMoveRuleTypes", lambda side: plan.first("move_limit", side).resets)
    plan.set("nFoldRule", repetition.claim or repetition.count if repetition else 0)
    if repetition:
        white, black = (repetition.result[side] for side in plan.variant.sides)
        plan.set("nFoldValue", white)
        plan.set("nFoldValueAbsolute", white != black)
    if perpetual := plan.first("perpetual"):
        plan.set("perpetualCheckIllegal", True)
        plan.set("chasingRule", perpetual.chase and "axf")


def tiebreak(plan: Plan) -> None:
    if not (options := plan.first("tiebreak")):
        return
    white, black = (options.bonus[side] for side in plan.variant.sides)
    if options.only == ["stalemate"]:
        plan.set("stalematePieceCount", True)
        plan.set("stalemateValue", "loss" if options.values is None else "win")
    elif options.values is None:
        plan.set("materialCounting", "unweighted")
    else:
        odds = "whitedrawodds" if white > black else "blackdrawodds"
        plan.set("materialCounting", "janggi" if options.values else odds)
