import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from games import random_game

import variantry

CHESS = variantry.load("chess")


def test_history():
    start = CHESS.start()
    position = start.after("e4", "d7d5")
    assert (str(position.last_move), position.previous.previous) == ("d7d5", start)
    assert (start.previous, start.last_move, start.turn, len(start.pieces())) == (
        None,
        None,
        "white",
        32,
    )
    piece = position.pieces()["d5"]
    assert (piece.side, piece.name, piece.letter, piece.token) == ("black", "pawn", "P", "p")


def test_equality_ignores_history_and_covers_state():
    one, other = CHESS.start().after("Nf3", "Nf6", "Nc3"), CHESS.start().after("Nc3", "Nf6", "Nf3")
    assert (one, hash(one)) == (other, hash(other))
    fen = "4k3/8/8/8/8/8/8/4K2R w {} - 0 1"
    assert CHESS.position(fen.format("K")) != CHESS.position(fen.format("-"))
    assert CHESS.start() != variantry.loads('extends = "chess"\nrules.repetition.count = 4').start()


def test_values_are_read_only():
    position = CHESS.start()
    move, piece = position.move("e4"), position.pieces()["e2"]
    for value, name in [
        (position, "turn"),
        (position, "previous"),
        (position, "extra"),
        (move, "target"),
        (piece, "side"),
    ]:
        with pytest.raises(AttributeError):
            setattr(value, name, None)


def test_a_move_means_what_its_coordinates_mean_here():
    castles = CHESS.position("4k3/8/8/8/8/8/8/4K2R w K - 0 1").move("O-O")
    moved = CHESS.position("k7/8/8/8/8/8/K7/4R3 w - - 0 1").after(castles)
    assert moved.fen() == "k7/8/8/8/8/8/K7/6R1 b - - 1 1"
    with pytest.raises(variantry.IllegalMove):
        CHESS.start().after(castles)


@pytest.mark.parametrize("clone", [lambda value: pickle.loads(pickle.dumps(value)), copy.deepcopy])
def test_a_pickle_keeps_the_history(clone):
    position = clone(CHESS.start().after(*["Nf3", "Nf6", "Ng1", "Ng8"] * 2))
    assert position.outcome().reason == "repetition"
    assert clone(position.legal_moves()) == position.legal_moves()
    assert clone(position.pieces()) == position.pieces()
    assert str(clone(variantry.IllegalMove("e5", "no"))) == 'cannot play "e5": no'


def test_a_pickle_outlives_its_file(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('extends = "chess"\npieces.knight.moves = "NW2"')
    saved = pickle.dumps(variantry.load(path).start().after("e4"))
    path.unlink()
    assert pickle.loads(saved).variant.definition()["pieces"]["knight"]["moves"] == "NW2"


def test_a_very_long_game_needs_no_recursion():
    position = CHESS.position("4k3/8/8/8/8/8/8/R3K3 w - - 0 1")
    position = position.after(*["e1e2", "e8e7", "e2e1", "e7e8"] * 5000)
    assert pickle.loads(pickle.dumps(position)).outcome().reason == "move_limit"


def test_branches_count_their_own_repetitions():
    shuffle = ["Nf3", "Nf6", "Ng1", "Ng8"]
    twice = CHESS.start().after(*shuffle)
    assert twice.after(*shuffle).outcome().reason == "repetition"
    assert twice.after("Nf3", "Nf6").outcome() is None
    assert twice.outcome() is None


def test_threads_share_a_variant():
    def game(variant, seed):
        return [(position.fen(), position.outcome()) for position in random_game(variant, seed, 60)]

    fresh = variantry.loads('extends = "chess"\ntitle = "Threads"')
    with ThreadPoolExecutor(4) as pool:
        games = list(pool.map(lambda seed: game(fresh, seed), range(8)))
    assert games == [game(CHESS, seed) for seed in range(8)]


def test_two_passes_count_the_board():
    wall = [f"{file}{rank}" for rank in range(1, 10) for file in "DF"]
    end = variantry.load("go", size=9).start().after(*wall, "pass", "pass")
    assert end.legal_moves() == ()
    assert (end.outcome().winner, end.outcome().scores) == ("white", {"black": 27, "white": 27.5})


@pytest.mark.parametrize(
    "ask",
    [
        lambda start: start.in_check("purple"),
        lambda start: start.can_win("purple"),
        lambda start: start.edit().give_turn("purple"),
        lambda start: start.variant.opponent("purple"),
        lambda start: start.variant.piece("king", "purple"),
        lambda start: start.variant.pieces(side="purple"),
    ],
)
def test_an_unknown_side_is_named(ask):
    with pytest.raises(
        variantry.VariantryError, match='no side "purple"; choose from white, black'
    ):
        ask(variantry.load("chess").start())


@pytest.mark.parametrize("name", ["connect4", "backgammon", "chess", "go"])
def test_a_game_that_is_played_out_is_legal_and_stops_at_its_end(name):
    variant = variantry.load(name, size=9) if name == "go" else variantry.load(name)
    start, *later = variant.start().played_out(Random(1), 5000).history()
    assert start.after(*(str(each.last_move) for each in later)) == later[-1]
    assert [bool(each.outcome()) for each in later] == [False] * (len(later) - 1) + [True]
    assert len(start.played_out(Random(1), 3).history()) == 4


def test_a_game_that_is_played_out_rolls_fair_dice():
    start, random = (
        variantry.load("backgammon").start().after("roll:2.1", "24-22", "22-21"),
        Random(0),
    )
    rolls = [str(start.played_out(random, 1).last_move) for _ in range(600)]
    assert 70 < sum(roll[5] == roll[7] for roll in rolls) < 130  # a sixth are doubles
