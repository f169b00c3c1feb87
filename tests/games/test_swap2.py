"""Gomoku's Swap2 opening, by the rules of the Renju International Federation."""

from decimal import Decimal

import pytest
from games import loaded

import variantry
from variantry import Clock, Effort, Match, Stake
from variantry_plugins.bots.builtin import Builtin

THREE = ("h8", "a1", "i8")
FIVE = (*THREE, "add", "a3", "j8")


def after(*moves):
    return loaded("swap2").start().after(*moves)


def stones(position, side):
    return " ".join(sorted(at for at, piece in position.pieces().items() if piece.side == side))


@pytest.mark.parametrize(
    ("moves", "turn", "black", "white", "choices", "can_place"),
    [
        (THREE[:2], "black", "h8", "a1", "", True),
        (THREE, "white", "h8 i8", "a1", "add swap", True),
        ((*THREE, "b2"), "black", "h8 i8", "a1 b2", "", True),
        ((*THREE, "swap"), "black", "a1", "h8 i8", "", True),
        (FIVE[:5], "white", "h8 i8", "a1 a3", "", True),
        (FIVE, "black", "h8 i8 j8", "a1 a3", "keep swap", False),
        ((*FIVE, "keep"), "white", "h8 i8 j8", "a1 a3", "", True),
        ((*FIVE, "swap"), "black", "a1 a3", "h8 i8 j8", "", True),
        ((*FIVE, "swap", "k8"), "white", "a1 a3 k8", "h8 i8 j8", "", True),
    ],
)
def test_each_stage(moves, turn, black, white, choices, can_place):
    played = after(*moves)
    for position in (played, played.variant.position(played.fen())):
        assert position == played
        assert (position.turn, stones(position, "black"), stones(position, "white")) == (
            turn,
            black,
            white,
        )
        legal = position.legal_moves()
        assert sorted(str(move) for move in legal if not move.piece) == choices.split()
        assert any(move.piece for move in legal) == can_place


def test_the_seat_that_takes_the_strong_stones_wins_the_stake():
    match = Match(loaded("swap2"), clock=Clock(main=60, increment=5), stake=Stake(10), now=0)
    script = [*(("black", move) for move in THREE), ("white", "swap")]
    for black, white in (("a3", "j8"), ("a5", "k8"), ("a7", "l8")):
        script += [("black", black), ("white", white)]
    for second, (seat, move) in enumerate(script, 1):
        match.move(seat, move, now=second)
    # Black's three stones are one turn, so each side has had four increments.
    assert [clock["seconds"] for clock in match.clocks().values()] == [60 - 6 + 20, 60 - 4 + 20]
    assert Match.load(match.save()).outcome == match.outcome
    assert match.settlement.gains == {"black": Decimal(-10), "white": Decimal(10)}


def test_the_bot_takes_the_better_stones():
    def choice(*moves):
        return str(Builtin().analyse(after(*moves), Effort(level=3, seed=1)).line[0])

    assert choice("h8", "a1", "i8") == "swap"
    assert choice("a1", "h8", "o15", "add", "i8", "a15") == "swap"
    assert choice("h8", "a1", "i8", "add", "o15", "h9") == "keep"


def test_sides_with_other_rules_cannot_swap():
    with pytest.raises(variantry.DefinitionError, match="both sides need the same rules"):
        variantry.loads('extends = "renju"\nrules.swap2 = true')
