"""Random games, move for move beside Fairy-Stockfish."""

import re

import pyffish
import pytest
from depth import sized
from games import assert_sound, coordinates, random_game

import variantry


def from_one(move):
    """pyffish counts xiangqi's ranks from 1."""
    return re.sub(r"\d", lambda digit: str(int(digit[0]) + 1), move)


@pytest.mark.parametrize("seed", range(sized(2, 4)))
def test_xiangqi(seed):
    fen = pyffish.start_fen("xiangqi")
    for position in random_game(variantry.load("xiangqi"), seed, 150):
        if position.last_move:
            fen = pyffish.get_fen("xiangqi", fen, [from_one(str(position.last_move))])
        assert position.fen() == fen
        ours = sorted(map(from_one, coordinates(position)))
        assert ours == sorted(pyffish.legal_moves("xiangqi", fen, []))


def invented(name, files, ranks, betzas, start):
    """One variant, defined for both programs."""
    letters = "acdefg"[: len(betzas)]
    pieces = list(zip(letters, betzas, strict=True))
    pyffish.load_variant_config(
        f"[{name}]\nmaxFile = {files}\nmaxRank = {ranks}\nking = k\ncastling = false\n"
        + "".join(f"customPiece{n} = {p[0]}:{p[1]}\n" for n, p in enumerate(pieces, 1))
        + f"pawn = -\nknight = -\nbishop = -\nrook = -\nqueen = -\nstartFen = {start} w - - 0 1\n"
    )
    return variantry.loads(
        f'start = "{start}"\nnotations = ["san"]\nboard = {{ files = {files}, ranks = {ranks} }}\n'
        "rules = { check = true, screens = true, move_limit = true }\n"
        '[pieces]\nking = { letter = "K", moves = "K" }\n'
        + "".join(f'{p[0]} = {{ letter = "{p[0]}", moves = "{p[1]}" }}\n' for p in pieces)
    )


ARMIES = [
    (10, 8, ["BN", "RN", "NN", "CZ", "fmWfcFbW"], "acde1kedca/ffffffffff/10/10/10/10/FFFFFFFFFF/ACDE1KEDCA"),
    (7, 7, ["mRcpR", "gQ", "nN", "nAW", "fsW"], "aedkdec/fff1fff/7/7/7/FFF1FFF/AEDKDEC"),
    (12, 10, ["R4", "B2H", "G", "mQcN", "fRbB"], "acde1k2edca/ffffffffffff/12/12/12/12/12/12/FFFFFFFFFFFF/ACDE1K2EDCA"),
    (6, 9, ["nZ", "nDF", "mBcpB", "W3", "fK"], "aedkec/ffffff/6/6/6/6/6/FFFFFF/AEDKEC"),
    (9, 6, ["hrN", "fhNbW", "vRsW", "KAD", "fF"], "acdekedca/fffffffff/9/9/FFFFFFFFF/ACDEKEDCA"),
]  # fmt: skip


@pytest.mark.parametrize("number", range(len(ARMIES)))
def test_invented_pieces(number):
    name = f"army{number}"
    variant = invented(name, *ARMIES[number])
    for seed in range(sized(1, 2)):
        for position in random_game(variant, seed, 70):
            theirs = sorted(pyffish.legal_moves(name, position.fen(), []))
            assert coordinates(position) == theirs, position.fen()
    assert_sound(variant, range(sized(1, 3)), 120)


DIRECTIONS = "f b l r v s ff bb ll rr fl fr bl br lf rf lb rb fs bs lv rv fh bh lh rh hl hr fb frbl"


@pytest.mark.parametrize("atom", ["W", "F", "N", "D", "A", "C", "Z", "K", "Q", "NN", "R2", "pR3"])
def test_every_direction_modifier(atom):
    words = DIRECTIONS.split()
    start = "K8/9/9/4g4/3gAg3/4g4/9/9/8k" if "p" in atom else "1K7/9/9/9/4A4/9/9/9/7k1"
    for word in words:
        name = f"{word}{atom}"
        betzas = [name, "", "", "", "", ""] if "p" in atom else [name]
        variant = invented(name, 9, 9, betzas, start)
        for fen in (f"{start} w - - 0 1", f"{start.swapcase()} b - - 0 1"):
            theirs = sorted(pyffish.legal_moves(name, fen, []))
            assert coordinates(variant.position(fen)) == theirs, (name, fen)
