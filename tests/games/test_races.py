"""Dice with numbers, races and the stakes that they multiply."""

from decimal import Decimal
from random import Random

import pytest
from games import coordinates, loaded

import variantry
from variantry import Clock, IllegalMove, Match, Refused, Stake
from variantry_plugins import roles


def racing(cube=False, **points):
    """`p6="3C"` puts three white checkers on point 6."""
    variant = variantry.load("backgammon", cube=cube)
    (stacks,), board = variant.having(roles.Stacks), variant.blank()
    for name, text in points.items():
        pile = [variant.piece_for(text[-1])] * int(text[:-1])
        stacks.put_stack(board, variant.board.cell(name.removeprefix("p")), pile)
    return board.position()


def test_of_two_dice_the_higher_must_be_played():
    position = racing(p24="1C", p13="2c", wo="14C").after("roll:6.5")
    assert coordinates(position) == ["24-18"]
    with pytest.raises(IllegalMove, match="the higher"):
        position.after("24-19")


@pytest.mark.parametrize(
    ("black", "stakes"), [({"p19": "14c", "bo": "1c"}, 1), ({"p7": "15c"}, 2), ({"bb": "15c"}, 3)]
)
def test_gammons(black, stakes):
    outcome = racing(p1="1C", wo="14C", **black).after("roll:2.1", "1-wo").outcome()
    assert (outcome.winner, outcome.multiplier) == ("white", stakes)


def test_the_cube_goes_to_the_side_that_takes():
    position = racing(cube=True, p24="1C", p1="1c")
    assert coordinates(position) == ["double", "roll"]
    taken = position.after("double", "take")
    assert (taken.turn, taken.info()["cube"], bool(taken.chances())) == ("white", 2, True)
    again = taken.after("roll:2.1", "24-22", "22-21", "double", "drop").outcome()
    assert (again.winner, again.reason, again.multiplier) == ("black", "dropped", 2)


@pytest.mark.parametrize(("limit", "lost"), [(None, 10), (30, 30), (1000, 40)])
@pytest.mark.parametrize("leaves", ["resign", "time"])
def test_leaving_does_not_save_a_gammon(leaves, limit, lost):
    start = racing(cube=True, p6="2C", wo="13C", p12="15c")
    match = Match(start, stake=Stake(10, "10%", limit=limit), clock=Clock(main=60), now=0)
    match.move("white", "double", now=1)
    match.move("black", "take", now=2)
    while match.position.turn == "white" and not match.outcome:
        match.move("white", max(match.position.legal_moves(), key=lambda m: m.origin), now=3)
    if not match.outcome:
        match.resign("black", now=4) if leaves == "resign" else match.tick(999)
    for each in (match, Match.load(match.save())):
        assert each.outcome.multiplier == 4
        assert each.settlement.gains == {"white": lost * Decimal("0.9"), "black": -lost}


def test_a_limit_is_a_multiple_of_the_stake():
    with pytest.raises(Refused, match="multiple"):
        Stake(10, limit=25)


def test_a_six_enters_and_gives_another_roll_even_with_no_move():
    variant = variantry.loads("""
        board = { files = 8, ranks = 3 }
        start = "p7/8/P7 w - - under=a1:P"
        pieces.piece = { letter = "P", moves = "" }
        [rules]
        stacks = true
        rolling.dice = 1
        six = { use = "again", if = "pips == 6", whole = true }
        racing = { track = { white = "a1 a2:c2 h1", black = "a3 a2:c2 h3" }, enters_on = [6], room = 1 }
    """)
    assert coordinates(variant.start().after("roll:1")) == ["pass"]
    position = variant.start().after("roll:6", "a1a2", "roll:6", "pass")
    assert (position.turn, bool(position.chances())) == ("white", True)


@pytest.mark.parametrize("seed", range(4))
def test_the_opening_roll_is_nobodys_turn(seed):
    clock = Clock(main=600, increment=10, first_move=30, wait=True)
    match = Match(loaded("backgammon"), clock=clock, now=0, random=Random(seed))
    first = match.position.turn
    while match.position.turn == first:
        assert match.deadline == 30
        match.move(first, match.position.legal_moves()[0], now=1)
    assert match.deadline == 31
