"""Shogi, janggi, makruk, Capablanca, duck chess and Othello, beside other programs."""

import random

import pyffish
import pyspiel
import pytest
from depth import sized
from fairy import disagreement
from games import coordinates, loaded, random_game

import variantry
from variantry import IllegalMove, InvalidPosition
from variantry.testing import check_variant

SHOGI = variantry.load("shogi")


@pytest.mark.parametrize("seed", range(sized(1, 3)))
@pytest.mark.parametrize("name", ["shogi", "minishogi", "janggi", "makruk", "capablanca"])
def test_moves_and_endings_are_pyffishs(name, seed):
    assert disagreement(loaded(name), name, seed, 110) is None


@pytest.mark.parametrize(
    ("name", "fen"),
    [
        ("shogi", None),
        ("minishogi", None),
        ("janggi", None),
        ("makruk", "2m1k3/8/2s5/4p3/3P4/2N5/8/R2K4 w - - 0 1"),
        ("makruk", "4k3/8/8/8/3p4/4K3/8/r6r w - - 0 1"),
        ("makruk", "4k3/8/8/3P4/8/8/8/2SKS3 b - - 0 1"),
    ],
)
def test_fens_are_pyffishs(name, fen):
    variant = loaded(name)
    fen = fen or pyffish.start_fen(name)
    for seed in range(2):
        moves = []
        for position in random_game(variant, seed, 70, variant.position(fen)):
            if position.last_move:
                moves.append(position.previous.write(position.last_move, "uci"))
            ours = [field for field in position.fen().split() if "=" not in field]
            assert ours == pyffish.get_fen(name, fen, moves).split()
            if name == "shogi":
                theirs = pyffish.get_fen(name, fen, moves, False, True)
                assert variant.position(theirs).info()["sfen"] == position.info()["sfen"]


@pytest.mark.parametrize(
    "fen",
    [
        "4k3/8/8/8/8/8/8/R2K3R w - 16 8 40",
        "4k3/8/8/8/3p4/4K3/8/r6r w - - 0 1",
        "2m1k3/8/8/8/8/8/8/2SKS3 b - 128 100 90",
    ],
)
def test_makruks_count(fen):
    makruk = variantry.load("makruk")
    assert [disagreement(makruk, "makruk", seed, 60, fen) for seed in range(4)] == [None] * 4
    check_variant(makruk, fen=fen, games=2, plies=40)


def test_shogis_published_counts():
    assert [SHOGI.start().perft(depth) for depth in (1, 2, 3)] == [30, 900, 25470]
    most = SHOGI.position("R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1")
    assert len(most.legal_moves()) == 593
    busy = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"
    assert [SHOGI.position(busy).perft(depth) for depth in (1, 2)] == [207, 28684]


def test_sfen_and_usi():
    position = SHOGI.start().after("7g7f", "3c3d", "8h2b+")
    sfen = "lnsgkgsnl/1r5+B1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL w B 4"
    assert position.info()["sfen"] == sfen
    assert SHOGI.position(f"sfen {sfen}").after("3a2b", "B*4e").turn == "gote"
    assert [position.previous.write("8h2b+", n) for n in (None, "usi", "uci")] == [
        *("Bx2b+", "8h2b+", "b2h8+")
    ]
    assert position.previous.write("8h2b") == "Bx2b="
    assert SHOGI.start().write("6i5h") == "G6i-5h"


@pytest.mark.parametrize(
    ("sfen", "move", "reason"),
    [
        ("7nk/9/7G1/9/9/9/9/9/K8 b P 1", "P*1b", "may not be dropped to give mate"),
        ("8k/9/9/9/9/9/P8/9/K8 b P 1", "P*9e", "no room for another pawn"),
        ("8k/9/9/9/9/9/9/9/K8 b N 1", "N*5b", "cannot be dropped on 5b"),
        ("8k/4P4/9/9/9/9/9/9/K8 b - 1", "5b5a", r"can only play 5b5a\+"),
    ],
)
def test_shogis_bans(sfen, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        SHOGI.position(sfen).after(move)


def test_a_pawn_may_be_dropped_for_check_beside_a_tokin_and_a_lance_may_mate():
    assert SHOGI.position("8k/9/7G1/9/9/8+P/9/9/K8 b P 1").after("P*1b").in_check()
    assert SHOGI.position("7nk/9/7G1/9/9/9/9/9/K8 b L 1").after("L*1b").outcome().winner == "sente"
    with pytest.raises(InvalidPosition, match="could never move"):
        SHOGI.position("P7k/9/9/9/9/9/9/9/K8 b - 1")


def test_shogis_repetitions():
    checks = SHOGI.position("8k/9/7R1/9/9/9/9/9/K8 b - 1").after(*"2c1c 1a2a 1c2c 2a1a".split() * 3)
    assert (checks.outcome().winner, checks.outcome().reason) == ("gote", "perpetual_check")
    quiet = SHOGI.start().after(*"2h3h 8b7b 3h2h 7b8b".split() * 3)
    assert (quiet.outcome().winner, quiet.previous.outcome()) == (None, None)
    mini = variantry.load("minishogi").start().after(*"1e1d 5a5b 1d1e 5b5a".split() * 3)
    assert mini.outcome().winner == "gote"


def test_bikjang_may_be_accepted_in_check_and_is_then_counted():
    janggi = variantry.load("janggi")
    position = janggi.position("4k4/9/9/9/9/9/9/9/9/r3K4 w")
    assert coordinates(position) == ["e1e1"]
    end = position.after("pass")
    assert (end.legal_moves(), end.outcome().scores) == ((), {"blue": 0, "red": 14.5})
    assert janggi.position(end.fen()) == end


def test_janggis_cannon():
    position = variantry.load("janggi").position("3k5/9/c8/9/P8/9/9/9/4K4/C1c4r1 w")
    assert [move for move in coordinates(position) if move[:2] == "a1"] == ["a1a7"]
    for move, reason in (("a1a8", "cannot capture the cannon"), ("a1h1", "cannot pass the cannon")):
        with pytest.raises(IllegalMove, match=reason):
            position.after(move)


@pytest.mark.parametrize("seed", range(4))
def test_duck_chess_is_pyffishs_with_each_move_in_two(seed):
    choose, position = random.Random(seed).choice, variantry.load("duck").start()
    fen = pyffish.start_fen("duck")
    for _ in range(60):
        theirs = pyffish.legal_moves("duck", fen, [])
        assert coordinates(position) == sorted({move.split(",")[0] for move in theirs})
        whole = choose(sorted(theirs))
        move, duck = whole.split(",")[0], "@" + whole[-2:]
        position, fen = position.after(move), pyffish.get_fen("duck", fen, [whole])
        if position.outcome():
            assert pyffish.game_result("duck", fen, []) < 0
            assert position.outcome().winner == position.previous.turn
            return
        assert coordinates(position) == sorted(
            "@" + other[-2:] for other in theirs if other.startswith(f"{move},")
        )
        position = position.after(duck)
        assert position.fen() == fen


def test_othello_is_openspiels():
    othello, game, passes = variantry.load("othello"), pyspiel.load_game("othello"), 0
    for seed in range(30):
        state = game.new_initial_state()
        for position in random_game(othello, seed, 200):
            if position.last_move:
                state.apply_action(state.string_to_action(str(position.last_move)))
                passes += position.last_move.tag == "pass"
            assert coordinates(position) == sorted(
                map(state.action_to_string, state.legal_actions())
            )
        assert state.returns()[0] == {"black": 1, None: 0, "white": -1}[position.outcome().winner]
    assert passes


def test_othellos_shortest_game():
    end = variantry.load("othello").start().after(*"e6 f4 e3 f6 g5 d6 e7 f5 c5".split())
    assert (end.legal_moves(), end.outcome().scores) == ((), {"black": 13, "white": 0})
