"""How a game ended, in words for its players."""

import math

from variantry import Outcome, Variant, say, say_many

from .. import roles
from ..support.phrases import capital, listed, name_words, seat_words, sentences, series

# The reasons that the core, a match or a record gives.
_WITHOUT_A_RULE = {
    "no_legal_move": say("the side to move has no legal move"),
    "score": say("the points were counted"),
    "resignation": say("the opponent resigned").reading("resignation"),
    "agreement": say("agreement"),
    "timeout": say("the opponent ran out of time"),
    "forfeit": say("the opponent was put out").reading("forfeit"),
    "too_many_moves": say("the match reached its limit on moves"),
    "adjudication": say("the referee decided the game"),
    "illegal_move": say("an illegal move was played"),
    "unknown": "",
}
_WITHOUT_A_SIDE = {
    "resignation": say("resignation"),
    "forfeit": say("forfeit"),
    "timeout": say("time ran out"),
}
_IN_A_DRAW = {
    "resignation": say("a player resigned, but no opponent could have won"),
    "timeout": say("time ran out, but nobody can be given the win"),
}
_WITHOUT_A_RESULT = {
    "aborted": say("The game was aborted, and has no result."),
    "double_forfeit": say("Both players lose by forfeit."),
}


def outcome_in_words(variant: Variant, outcome: Outcome) -> str:
    """The whole result as a `Message`, such as "White wins: the king was captured." It says who
    has won and how, with any points, dead stones, stakes and places.
    """
    details, scores = outcome.details, outcome.scores or {}
    ruling = details.get("ruling") and say("The reason given: {reason}", reason=details["ruling"])
    if outcome.reason in _WITHOUT_A_RESULT and not outcome.winners:
        return sentences(_WITHOUT_A_RESULT[outcome.reason], ruling)
    points = listed(
        say("{side} {points}", side=side, points=format(each, "g"))
        for side, each in scores.items()
        if each is not None
    )
    after = _why_play_ended(variant, outcome)
    result = sentences(
        _result(variant, outcome),
        points and say("Score: {points}.", points=points),
        after and say("Play ended: {how}.", how=after),
    )
    if outcome.provisional:
        return say("Not settled. If every stone is alive: {result}", result=result)
    dead = " ".join(map(str, details.get("dead", ()))) or say("none")
    places = listed(series(group, "and") for group in outcome.ranking)
    return sentences(
        result,
        "dead" in details and say("Dead stones: {cells}.", cells=dead),
        outcome.winners
        and outcome.multiplier > 1
        and say("The win is worth {count} times the stake.", count=outcome.multiplier),
        outcome.ranking[2:] and say("From first to last: {sides}.", sides=places),
        ruling,
    )


def what_happened(variant: Variant, outcome: Outcome) -> str:
    """Only how the game ended, such as "checkmate" or "the king was captured"."""
    reason = outcome.reason
    rules = [
        rule
        for rule in variant.having(roles.Ends)
        if reason in (rule.reason or rule.name, *rule.other_reasons)
    ]
    # The outcome does not say which of several rules with one reason gave it.
    if answers := dict.fromkeys(filter(None, (rule.what_happened(outcome) for rule in rules))):
        return say(series(answers))
    if seat := outcome.details.get("abandoned_by"):
        return say("{side} left the game", side=seat_words(variant, seat))
    if reason in _IN_A_DRAW and not outcome.winners:
        return _IN_A_DRAW[reason]
    return _WITHOUT_A_RULE.get(reason, name_words(reason))


def _result(variant: Variant, outcome: Outcome) -> str:
    winners, result = outcome.winners, say("draw")
    sides = series((seat_words(variant, seat) for seat in winners), "and")
    if winners[1:] or sides.endswith("s"):  # such as "defenders"
        result = say("{sides} win", sides=sides)
    elif winners:
        result = say("{side} wins", side=sides)
    if outcome.reason == "score":
        if margin := _margin(variant, outcome):
            points = say_many("{count} point", "{count} points", margin)
            if variant.having(roles.StoneCount):  # other languages have a word of their own here
                points = say("{count} points of Go", count=margin).reading(points)
            return capital(say("{result} by {margin}.", result=result, margin=points))
        return capital(say("{result} on points.", result=result))
    if not (how := what_happened(variant, outcome)):
        return capital(say("{result}.", result=result))
    if how.isalpha():  # one word, such as "checkmate"
        return capital(say("{result} by {how}.", result=result, how=how))
    return capital(say("{result}: {how}.", result=result, how=how))


def _margin(variant: Variant, outcome: Outcome) -> float:
    """By how many points one of two sides has won, or 0."""
    winner, scores = outcome.winner, outcome.scores or {}
    if winner not in variant.sides or variant.sides[2:]:
        return 0
    own, other = (scores.get(side) or 0 for side in (winner, variant.opponent(winner)))
    margin = round(float(own - other or outcome.details.get("margin") or 0), 6)
    if not 0 < margin < math.inf:
        return 0
    return int(margin) if margin.is_integer() else margin


def _why_play_ended(variant: Variant, outcome: Outcome) -> str:
    """For a game that was then decided on points."""
    reason = outcome.details.get("after")
    return _reason_in_words(variant, reason) if isinstance(reason, str) else ""


def reasons_in_words(variant: Variant) -> dict[str, str]:
    """Each reason for which a side may lose, without saying which side that was."""
    rules = variant.having(roles.Ends)
    own = (reason for rule in rules for reason in (rule.reason or rule.name, *rule.other_reasons))
    return {reason: _reason_in_words(variant, reason) for reason in (*_WITHOUT_A_RULE, *own)}


def _reason_in_words(variant: Variant, reason: str) -> str:
    return _WITHOUT_A_SIDE.get(reason) or what_happened(variant, Outcome(None, reason))
