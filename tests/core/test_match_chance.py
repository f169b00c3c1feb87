"""Nobody can choose, foresee or redo a move by chance."""

import json
from collections import Counter
from fractions import Fraction
from random import Random, SystemRandom

import pytest
from matches import refused

import variantry
from variantry import Clock, Match, Move, Refused, Rule, hookimpl
from variantry_plugins.views import match_view

DICE, JIEQI = variantry.load("dicechess"), variantry.load("jieqi")


class Counting(Random):
    """It gives 0, 1, 2 and so on, and notes how many numbers each draw was among."""

    def __init__(self):
        super().__init__()
        self.asked = []

    def randrange(self, total):
        self.asked.append(total)
        return (len(self.asked) - 1) % total


def first_move(match, **keywords):
    match.move(match.position.turn, match.position.legal_moves()[0], **keywords)
    return match


def test_a_roll_is_drawn_when_it_is_due_and_is_no_ply():
    random = Counting()
    match = Match(DICE, clock=Clock(main=60, increment=1), random=random, now=0)
    assert (random.asked, list(map(str, match.moves)), match.ply) == ([2], ["roll:knight"], 0)
    for text in ("roll:pawn", "e4"):
        with pytest.raises(Refused):
            match.move("white", text, now=1)
    for _ in range(2):  # the second is a retry
        match.move("white", "Nf3", ply=0, now=10)
    assert (random.asked, match.ply, match.version, match.deadline) == ([2, 2], 1, 1, 70)
    view = match_view(match)
    assert (view["last_move"]["move"], view["by_chance"]) == ("g1f3", ["roll:pawn"])
    assert (view["roll"], len(view["legal_moves"])) == (["pawn"], 16)
    assert [node.clock for node in match.record().main_line[1:]] == [None, 51, None]


def test_each_kind_has_exactly_its_share_of_the_numbers():
    random, turned = Counting(), Counter()
    for _ in range(15):
        match = Match(JIEQI, random=random)
        match.move("red", "a3a4")
        turned[match.position.at("a4").name] += 1
    pairs = dict.fromkeys(["chariot", "horse", "elephant", "advisor", "cannon"], 2)
    assert (turned, set(random.asked)) == (pairs | {"soldier": 5}, {15})


def test_the_frequencies_of_the_rolls():
    variant = variantry.loads('extends = "dicechess"\nrules.dice.faces = ["pawn", "pawn", "pawn", "knight", "bishop", "rook", "queen", "king"]')  # fmt: skip
    start, random = variant.position("4k3/8/8/8/8/8/P7/R2NK3 w"), Random(1)
    rolls = Counter(str(Match(start, random=random).moves[0]) for _ in range(1200))
    expected = {"roll:pawn": 600, "roll:knight": 200, "roll:rook": 200, "roll:king": 200}
    assert rolls.keys() == expected.keys()
    # Chi-squared with three degrees of freedom passes 16.27 once in a thousand times.
    assert sum(Fraction((rolls[roll] - n) ** 2, n) for roll, n in expected.items()) < 16.27


def test_by_default_the_system_draws_and_a_replay_never_does(monkeypatch):
    asked = []
    monkeypatch.setattr(SystemRandom, "randrange", lambda _, total: asked.append(total) or 0)
    match = Match(JIEQI)
    other = Match.load(match.save())
    match.move("red", "b2b9")
    assert [text.split(":")[0] for text in match.actions()[0]["by_chance"]] == ["taken", "turned"]
    other.replay(match.actions()[0])
    assert other.position == Match.load(match.save()).position == match.position
    assert asked == [15, 15]


def test_a_refused_move_draws_nothing():
    match = Match(DICE, random=(random := Counting()))
    with refused(match, "no_claim"):
        first_move(match, claim=True)
    assert len(random.asked) == 1


def test_no_takeback_crosses_a_roll():
    match = first_move(Match(DICE))
    with refused(match, "no_takeback"):
        match.offer_takeback("white")
    match = Match(variantry.loads('extends = "dicechess"\nrules.dice.side = "white"'))
    rolled = match.position
    first_move(match).offer_takeback("white")
    match.accept_takeback("black")
    assert (match.position, len(match.moves)) == (rolled, 1)


def test_a_roll_is_drawn_for_the_next_side_when_one_leaves():
    text = 'extends = "fourplayer-ffa"\nrules.dice = true'
    match = Match(variantry.loads(text), clock=Clock(main=5), now=0)
    roll = match.position.info()["roll"]
    match.resign("green", now=1)
    assert match.position.info()["roll"] == roll
    match.tick(5)
    assert ["by_chance" in action for action in match.actions()] == [False, True]
    assert Match.load(match.save()).position == match.position


@pytest.mark.parametrize(
    ("drawn", "cause"),
    [([], "none is stored"), (["roll:queen"], "it cannot be"), (["roll:pawn"] * 2, "more moves")],
)
def test_a_save_with_wrong_rolls(drawn, cause):
    saved = json.loads(first_move(Match(DICE)).save())
    saved["actions"][0]["by_chance"] = drawn
    with pytest.raises(Refused, match=cause):
        Match.load(json.dumps(saved))


def test_chance_that_never_stops_is_the_rules_fault(install):
    class Endless(Rule):
        name = "endless"

        @hookimpl
        def chances(self):
            return {Move("again", tag="chance"): 1}

    install(Endless)
    with pytest.raises(variantry.PluginError, match="by chance in a row"):
        Match(variantry.loads('extends = "connect4"\nrules.endless = true'))


def test_your_own_random_also_chooses_a_random_start():
    starts = [Match(variantry.load("chess960"), random=Random(seed)).start for seed in (1, 1, 2)]
    assert starts[0] == starts[1] != starts[2]
