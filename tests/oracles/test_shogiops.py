"""Chu shogi and Japanese records beside shogiops. SHOGIOPS names a folder in which npm has installed it."""

import json
import os
import re
import subprocess
from pathlib import Path
from random import Random

import pytest
from depth import sized
from games import coordinates, loaded

import variantry

SCRIPT = Path(__file__).with_name("chushogi_moves.mjs")
RECORDS = SCRIPT.with_name("shogi_records.mjs")
KYOTO_FACES = {ord(a): f"+{b}" for a, b in zip("TGRBtgrb", "LNPSlnps", strict=True)}


def sfen(position):
    cell = "".join(position.info()["lion_taken"][:1])
    taken = (
        f"{12 - 'abcdefghijkl'.index(cell[0])}{'lkjihgfedcba'[int(cell[1:]) - 1]}" if cell else "-"
    )
    return f"{position.fen().split()[0]} {'b' if position.turn == 'sente' else 'w'} {taken} 1"


def scattered(variant, random):
    """Many lions close together, or so few pieces that a king is soon bare."""
    board, others = variant.blank(), [p for p in variant.pieces() if p.name != "king"]
    is_crowded = random.random() < 0.7
    army = variant.pieces(["king"]) + random.choices(others, k=12 if is_crowded else 3)
    army += variant.pieces(["lion", "promoted_kirin", "pawn"]) * is_crowded
    for piece, cell in zip(
        army, random.sample(sorted(variant.zone("c7:h12")), len(army)), strict=True
    ):
        board.put(cell, piece)
    return board.position()


def test_chu_shogi(program):
    if not (home := os.environ.get("SHOGIOPS")):
        program("shogiops")
    variant, random, positions = loaded("chushogi"), Random(1), []
    for game in range(sized(60, 600)):
        position = scattered(variant, random) if game else variant.start()
        for _ in range(6 if game else 150):
            positions.append(position)
            if not (moves := position.legal_moves()):
                break
            position = position.after(random.choice([m for m in moves if m.captures] or moves))
    lines = "\n".join(map(sfen, positions))
    done = subprocess.run(
        [program("node"), SCRIPT, home], input=lines, text=True, capture_output=True
    )
    for position, line in zip(positions, done.stdout.splitlines(), strict=True):
        (moves, winner), outcome = json.loads(line), position.outcome()
        assert (outcome and outcome.winner) == winner, position.fen()
        assert outcome or coordinates(position) == sorted(set(moves)), position.fen()


@pytest.mark.parametrize(("depth", "count"), [(1, 36), (2, 1296)])
def test_the_published_counts(depth, count):
    assert loaded("chushogi").start().perft(depth) == count


@pytest.mark.parametrize("rules", ["standard", "chushogi", "kyotoshogi"])
def test_its_japanese_records(program, rules):
    """Shogi comes as KI2, and the others as KIF."""
    if not (home := os.environ.get("SHOGIOPS")):
        program("shogiops")
    command = [program("node"), RECORDS, home, rules, str(sized(1, 30)), "200"]
    done = subprocess.run(command, text=True, capture_output=True, check=True)
    for moves, board, expected in map(json.loads, done.stdout.splitlines()):
        for text in (moves, board):
            (record,) = variantry.reads(text)
            faces = KYOTO_FACES if rules == "kyotoshogi" else {}
            assert re.split(r"[\[ ]", record.end.fen())[0] == expected.split()[0].translate(faces)
            assert not record.notes
