"""A finished match keeps its result when a rule that it used has changed."""

import json

import pytest
from matches import ending, play

import variantry
from variantry import Match, Outcome, Rule, Stake, hookimpl


def goal(cell, winner, forbidden=""):
    class Reach(Rule):
        name = "reach"

        @hookimpl
        def stop(self, position):
            return Outcome(winner, "reach") if cell in position.pieces() else None

        @hookimpl
        def forbid(self, draft):
            return "not today" if str(draft.move) == forbidden else None

    return Reach


@pytest.mark.parametrize(
    ("changed", "report"),
    [
        (goal("d4", "white"), None),
        (goal("d4", "black"), "now ends with a win for black"),
        (goal("h4", "white"), "leaves the game unfinished"),
        (goal("e5", "black"), "ends after 2 of the 3 actions"),
        (goal("a1", "black"), "refuses actions[0]"),
        (goal("d4", "white", "e7e5"), "refuses actions[1]"),
    ],
)
def test_the_stored_result_stands(install, changed, report):
    install(goal("d4", "white"))
    variant = variantry.loads('extends = "chess"\n[rules.reach]')
    saved = play(Match(variant, stake=Stake(10, 1)), "e4 e5 d4").save()
    install(changed)
    match = Match.load(saved)
    assert (ending(match), match.settlement.gains["white"]) == (("white", "reach"), 9)
    assert match.disagreement is None if report is None else report in match.disagreement
    assert [each.outcome for each in match.history()[:-1]] == [None, None]
    assert json.loads(match.save()) == json.loads(saved)
