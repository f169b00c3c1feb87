"""The games that pychess hosts, beside pyffish, which is its referee."""

import random
import re

import pyffish
import pytest
from depth import sized
from fairy import disagreement
from games import loaded

import variantry
from variantry_plugins.support.dialect import known_form, turns

SEEDS = sized(1, 3)
GAMES = """janggimodern janggitraditional janggicasual kyotoshogi dobutsu torishogi cambodian makpong
asean minixiangqi manchu shatranj shako capahouse shouse ataxx giveaway suicide""".split()
# Our name or alias, the engine's, and a start as pychess writes it.
SHUFFLED = [
    (
        "Seirawan960",
        "seirawan",
        "rkrbbnnq/pppppppp/8/8/8/8/PPPPPPPP/RKRBBNNQ[HEhe] w KQDEHFGkqdehfg - 0 1",
    ),
    ("Seirawan960", "seirawan", "1r1k2r1/8/8/8/8/8/8/1R1K2R1[He] w GBDgb - 0 1"),
    ("Seirawan960", "seirawan", "1r1k2r1/8/8/8/8/8/8/1R1K2R1[h] w GBgbd - 0 1"),
    (
        "Caparandom",
        "capablanca",
        "nrbkcqabrn/pppppppppp/10/10/10/10/PPPPPPPPPP/NRBKCQABRN w BIbi - 0 1",
    ),
    (
        "Capahouse960",
        "capahouse",
        "1r1k4r1/pppppppppp/10/10/10/10/PPPPPPPPPP/1R1K4R1[Aa] w BIbi - 0 1",
    ),
    ("3check960", "3check", "1r1k2r1/pppppppp/8/8/8/8/PPPPPPPP/1R1K2R1 w BGbg - 3+3 0 1"),
]


@pytest.mark.parametrize("name", GAMES)
def test_moves_and_results(name):
    for seed in range(2, 2 + SEEDS):
        assert disagreement(loaded(name), name, seed, sized(50, 120)) is None


def read_as_pychess_writes(tag, name, first, seed, plies, is_shuffled=False):
    """Every FEN and every move of a game that the engine plays by itself."""
    variant, choose = variantry.load(tag), random.Random(seed)
    fen, sans, position = first, [], variant.position(first)
    for _ in range(plies):
        ours, legal = turns(position), sorted(pyffish.legal_moves(name, fen, [], is_shuffled))
        if position.outcome():
            break
        if is_shuffled:
            assert sorted(ours) == legal, fen
        special = [x for x in legal if is_shuffled and position.move(x).tag.startswith("castle")]
        move = choose.choice([x for x in special * 3 + legal if known_form(x, ours) in ours])
        sans.append(pyffish.get_san(name, fen, move, is_shuffled))
        is_thai = name in ("makpong", "cambodian")  # pychess marks their promoted pawns
        fen = pyffish.get_fen(name, fen, [move], is_shuffled, False, is_thai)
        position = position.after(*ours[known_form(move, ours)])
        assert comparable(variant.position(fen)) == comparable(position), fen
        echo = pyffish.get_fen(name, re.sub(r" \w+=\d+", "", position.fen()), [], is_shuffled)
        assert comparable(variant.position(echo)) == comparable(position), echo
    tags = f'[Site "https://www.pychess.org/x"]\n[Variant "{tag}"]\n[FEN "{first}"]\n[SetUp "1"]\n'
    (record,) = variantry.reads(f"{tags}\n{' '.join(sans)} *", format="pgn")
    assert (record.variant, record.end) == (variant, position)


def comparable(position):
    """The engine's FEN lacks our extra fields, and counts moves even where they do not matter."""
    fields = position.fen().split()
    has_limit = position.variant.family != "shogi" and position.variant.name != "ataxx"
    return fields[:4], has_limit and fields[-2]


@pytest.mark.parametrize("name", GAMES)
def test_fens_and_pgn(name):
    assert loaded(name).start() == loaded(name).position(pyffish.start_fen(name))
    for seed in range(SEEDS):
        read_as_pychess_writes(
            name.capitalize(), name, pyffish.start_fen(name), seed, sized(30, 120)
        )


@pytest.mark.parametrize(("tag", "name", "fen"), SHUFFLED)
def test_shuffled_games(tag, name, fen):
    for seed in range(SEEDS * 2):
        read_as_pychess_writes(tag, name, fen, seed, sized(8, 14), is_shuffled=True)


@pytest.mark.parametrize(
    ("name", "fen"),
    [
        ("cambodian", "r2mk3/8/8/8/8/8/8/R2KM2R w DEde - 0 1"),
        ("cambodian", "4k3/8/2p5/1P1n4/2R1p3/8/8/R2K1S2 w - - 0 1"),
        ("cambodian", "8/8/8/2k5/1P1N4/8/8/R2K4 b - - 0 1"),
        ("makpong", "4k3/3n4/8/2N5/8/2r5/2K5/R6R w - - 0 1"),
        ("asean", "4k3/P7/8/8/8/8/8/4K1B1 w - - 0 1"),
        ("shatranj", "8/8/3k4/3Q4/3q4/3K4/8/8 w - - 0 1"),
        ("giveaway", "r3k2r/p6p/8/8/8/8/P6P/R3K2R w KQkq - 0 1"),
        ("suicide", "8/p6p/8/8/8/p7/P7/8 b - - 0 1"),
        ("ataxx", "P1***1p/7/**1*1**/*5*/**1*1**/7/p1***1P w 0 1"),
        ("manchu", "m1bakab1r/9/9/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"),
    ],
)
def test_positions_that_random_play_seldom_reaches(name, fen):
    for seed in range(SEEDS * 2):
        assert disagreement(loaded(name), name, seed, sized(12, 100), fen) is None
        read_as_pychess_writes(name, name, fen, seed, sized(12, 60))


def test_two_bare_kings_are_a_draw_in_shatranj():
    assert (
        loaded("shatranj")
        .position("8/8/3k4/3Q4/8/3K4/8/8 b - - 0 1")
        .after("Kxd5")
        .outcome()
        .winner
        is None
    )
