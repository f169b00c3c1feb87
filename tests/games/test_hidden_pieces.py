"""Kriegspiel, banqi, and pieces that only their owner knows."""

import re
from pathlib import Path
from random import Random

import chess
import pyspiel
import pytest
from depth import sized
from games import coordinates, ending, loaded, tokens

import variantry
from variantry import Clock, DefinitionError, InvalidPosition, Match, testing
from variantry_plugins import bots
from variantry_plugins.views import seat_view

HIDDEN_RANKS = Path(__file__).parents[2] / "examples" / "variants" / "hidden-ranks.toml"


def test_kriegspiel_beside_open_spiel():
    """OpenSpiel announces no check and no capture en passant, so python-chess counts the checks."""
    game = pyspiel.load_game("kriegspiel")
    for seed in range(sized(3, 60)):
        state, position, random = (
            game.new_initial_state(),
            loaded("kriegspiel").start(),
            Random(seed),
        )
        while not (state.is_terminal() or position.outcome() or len(state.history()) > 250):
            theirs = {state.action_to_string(action): action for action in state.legal_actions()}
            assert coordinates(position.seen_by(position.turn)) == sorted(theirs), position.fen()
            state.apply_action(theirs[move := random.choice(sorted(theirs))])
            position = position.after(move)
            said, info = state.information_state_string(0).splitlines()[-1], position.info()
            assert ("Illegal" in said) == (position.last_move.tag == "refused")
            if "Illegal" not in said:
                taken = {at: kind.lower() for kind, at in re.findall(r"(\w+) at (..) capt", said)}
                assert info.get("captured", {}) == taken or position.last_move.tag == "en_passant"
                assert len(info["checks_by"]) == len(chess.Board(str(state)).checkers())
                assert bool(info["captures_by"]) == ("pawn tr" in said)


@pytest.mark.parametrize(
    ("move", "said"),
    [
        ("Qe2", "Check on the file."),
        ("Qh5", "Check on the short diagonal."),
        ("Qa4", "Check on the long diagonal."),
        ("Qd8", "Check on the rank."),
        ("Nf6", "Check by a leap."),
        ("Qc1", ""),
    ],
)
def test_what_the_umpire_says(move, said):
    position = loaded("kriegspiel").position("4k3/7N/8/8/8/8/8/K2Q4 w - - 0 1").after(move)
    assert {position.seen_by(s).info()["announced"] for s in ("white", "black", None)} == {said}


def test_a_refused_try_costs_only_time():
    match = Match(loaded("kriegspiel"), clock=Clock(main=60, increment=5), now=0)
    for move in ["e4", "a6", "e5", "d5", "exf6"]:
        match.move(match.turn, move, now=0)
    assert (match.turn, match.clocks(0)["white"]["seconds"]) == ("white", 70)
    assert match.seen_by("black").info()["announced"] == (
        "White has 1 pawn capture. The umpire has refused 1 move."
    )
    assert "e5f6" not in seat_view(match, "white")["legal_moves"]
    assert "e5f6" not in str(seat_view(match, "black")) + str(match.actions_seen_by("black"))
    match.move("white", "exd6", now=0)
    assert match.seen_by(None).info()["captured"] == {"d5": "pawn"}
    (record,) = variantry.reads(variantry.writes(match.record()))
    assert record.end == match.position == Match.load(match.save()).position


def test_a_mated_side_has_no_tries():
    assert ending(loaded("kriegspiel").start().after("f3", "e5", "g4", "Qh4")) == (
        "black",
        "checkmate",
    )


def test_a_legal_move_cannot_have_been_refused():
    with pytest.raises(InvalidPosition, match="is legal"):
        loaded("kriegspiel").position("4k3/8/8/8/8/8/8/K7 w - - tried=a1a2 0 1")


@pytest.mark.parametrize("parent", ["chess", "crazyhouse", "xiangqi", "minishogi", "antichess"])
def test_an_umpire_keeps_the_secrets_of_other_games(parent):
    variant = variantry.loads(f'extends = "{parent}"\nrules.umpire = true')
    testing.check_secrets(variant, games=1, plies=sized(25, 200))


def test_an_umpire_refuses_moves_that_depend_on_the_enemy():
    with pytest.raises(DefinitionError, match="cannot be combined"):
        variantry.loads('extends = ["kriegspiel", "duck"]')


def test_banqi_beside_open_spiel():
    """Its first player gets the colour of the first piece. Here that colour is called red."""
    kinds = "general advisor elephant chariot horse cannon soldier".split()
    names = [f"{file}{rank}" for rank in "4321" for file in "abcdefgh"]
    game = pyspiel.load_game("banqi")
    for seed in range(sized(6, 200)):
        state, position, random = game.new_initial_state(), loaded("banqi").start(), Random(seed)
        while not state.is_terminal():
            if state.is_chance_node():
                odds = {n: p for n, p in state.chance_outcomes() if n < 7 or state.history()[1:]}
                theirs = {f"turned:{['red', 'black'][n // 7]}_{kinds[n % 7]}": n for n in odds}
                ours = {
                    theirs[str(m)]: p * sum(odds.values()) for m, p in position.chances().items()
                }
                assert ours == pytest.approx(odds)
            else:
                assert position.outcome() is None
                cells = {n: [n] if n < 32 else divmod(n - 32, 32) for n in state.legal_actions()}
                theirs = {"".join(names[at] for at in ats): n for n, ats in cells.items()}
            assert coordinates(position) == sorted(theirs), position.fen()
            state.apply_action(theirs[move := random.choice(sorted(theirs))])
            position = position.after(move)
        winner = dict(zip(state.returns(), ("red", "black"), strict=True)).get(1)
        assert position.outcome().winner == winner


def hidden_ranks(row):
    return variantry.load(HIDDEN_RANKS).position(f"f7/7s/8/8/8/{row}/7S/F7[] w - - 0 1")


@pytest.mark.parametrize(
    ("row", "left"),
    [
        ("Mg6", "M"),
        ("Gm6", "m"),
        ("Mm6", None),
        ("Ym6", "Y"),
        ("My6", "M"),
        ("Nb6", "N"),
        ("Mb6", "b"),
    ],
)
def test_a_duel_shows_both_pieces(row, left):
    after = hidden_ranks(row).after("a3b3")
    for side in ("red", "blue", None):
        assert (tokens(after.seen_by(side)).get("b3"), after.at("a3")) == (left, None)
    assert tokens(after.seen_by(None))["a1"] == "X"


def test_a_side_cannot_tell_two_enemy_armies_apart():
    one, other = (Match(hidden_ranks(row)) for row in ("M1g1b1y1", "M1y1b1g1"))
    for move in ("a3a4", "c3d3", "a4a3", "g3g4"):
        for match in (one, other):
            match.move(match.turn, move)
        for seat in ("red", None):
            assert seat_view(one, seat) == seat_view(other, seat)
            assert one.actions_seen_by(seat) == other.actions_seen_by(seat)
    assert seat_view(one, "blue") != seat_view(other, "blue")


def test_a_secret_set_up():
    testing.check_secrets(HIDDEN_RANKS, games=1, plies=30)


@pytest.mark.parametrize("source", ["kriegspiel", HIDDEN_RANKS])
def test_the_bot_plays_from_what_it_sees(source):
    position = variantry.load(source).start()
    for seed in range(26):
        position = position.after(bots.choose(position, nodes=30, seed=seed))
    assert position.number > 3


def test_a_capture_that_promotes_is_one_capture():
    position = loaded("kriegspiel").position("1r2k3/P7/8/8/8/8/8/4K3 w - - 0 1")
    assert position.seen_by("black").info()["announced"] == "White has 1 pawn capture."


@pytest.mark.parametrize("text", ["Qxd5", "Qd5"])
def test_an_announced_capture_can_be_answered(text):
    seen = loaded("kriegspiel").start().after("e4", "d5", "exd5").seen_by("black")
    assert str(seen.move(text)) == "d8d5"


def test_a_refusal_names_no_guessed_kind():
    with pytest.raises(variantry.IllegalMove, match="red has no such move"):
        hidden_ranks("M1g5").seen_by("red").move("c3c4")
