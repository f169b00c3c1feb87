"""The bundled games that Fairy-Stockfish knows too, move for move beside it."""

import re

import pyffish
import pytest
from depth import sized
from games import coordinates, loaded, random_game

import variantry

# Orda is not built into the engine. These are its rules in the engine's own keys.
pyffish.load_variant_config(
    "[orda:chess]\ncentaur = h\nknibis = a\nkniroo = l\nsilver = y\npromotionPieceTypes = qh\n"
    "startFen = lhaykahl/8/pppppppp/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1\n"
    "flagPiece = k\nflagRegionWhite = *8\nflagRegionBlack = *1\n"
)
SEEDS = sized(1, 8)
GAMES = "seirawan grand sittuyin placement spartan berolina orda troitzky"


def comparable(fen):
    """Without the order of a hand, and the en passant field, which we fill only when it can be used."""
    board, turn, rights, square, *counters = fen.split()
    board = re.sub(r"\[(.*)\]", lambda hand: "".join(sorted(hand[1])), board)
    return board, turn, sorted(rights), square * square.isdigit(), counters


def compare(name, position, plies, seed):
    """The engine keeps its own FEN, so a fault in ours cannot hide one in our moves."""
    fen = position.fen()
    for each in random_game(position.variant, seed, plies, position):
        if each.last_move:
            fen = pyffish.get_fen(name, fen, [str(each.last_move)])
        assert comparable(each.fen()) == comparable(fen), fen
        assert coordinates(each) == sorted(pyffish.legal_moves(name, fen, [])), fen
        assert coordinates(each.variant.position(fen)) == coordinates(each), fen


@pytest.mark.parametrize("name", GAMES.split())
def test_random_games(name):
    start = loaded(name).start()
    assert comparable(start.fen()) == comparable(pyffish.start_fen(name))
    for seed in range(SEEDS):
        compare(name, start, 160, seed)


def test_breakthrough():
    for position in random_game(variantry.load("breakthrough"), 0, 200):
        assert coordinates(position) == sorted(
            pyffish.legal_moves("breakthrough", position.fen(), [])
        )
    assert position.outcome().reason == "goal"


@pytest.mark.parametrize(
    ("name", "fen"),
    [
        ("seirawan", "r3k2r/8/8/8/1b6/8/8/RN2K2R[HEhe] w KQBkq - 0 1"),
        ("seirawan", "r3k2r/8/8/8/8/8/8/q1N1K2R[Hh] w KCkq - 0 1"),
        ("sittuyin", "7k/8/3s4/2p1P3/3p2P1/8/8/K3R3[] w - - 0 1"),
        ("sittuyin", "7k/8/8/8/3p4/8/2N5/K3S3[] w - - 0 1"),
        ("placement", "1n1qbb1r/pppppppp/8/8/8/8/PPPPPPPP/1NBQ1BN1[KRRkrn] w - - 0 6"),
        ("spartan", "k6k/hh2Q2h/8/8/8/8/2h3h1/4K3 w - - 0 1"),
        ("berolina", "4k3/2p1p1p1/8/1P1P1P1P/p1p1p1p1/8/1P1P1P2/4K3 w - - 0 1"),
        ("grand", "4k5/P9/1P8/2P7/10/10/7p2/8p1/9p/Q3K3RR w - - 0 1"),
    ],
)
def test_positions_that_random_play_seldom_reaches(name, fen):
    for seed in range(SEEDS * 4):
        compare(name, loaded(name).position(fen), 12, seed)
