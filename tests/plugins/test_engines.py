"""The outside engines."""

import json
import os

import pytest
from terminal import run

import variantry
import variantry.testing
from variantry import VariantryError
from variantry_plugins import bots
from variantry_plugins.bots import engine_process
from variantry_plugins.views import variant_view


@pytest.fixture
def engines(program):
    return [program(name) for name in ("stockfish", "fairy-stockfish", "gnugo")]


FAIRY = "antichess capablanca crazyhouse horde janggi kingofthehill makruk minishogi racingkings shogi threecheck xiangqi"


@pytest.mark.parametrize(
    ("names", "author"),
    [
        ("chess chess960 noqueen nocastling", "Stockfish"),
        (FAIRY, "Fairy"),
        ("go go-newzealand", "GNU Go"),
    ],
)
def test_the_engine_that_knows_the_game(engines, names, author):
    for name in names.split():
        variant = variantry.load(name, **({"size": 9, "handicap": 2} if name[:2] == "go" else {}))
        *_, position = variantry.testing.random_game(variant.start(3), 3, 6)
        found = bots.analyse(position, depth=4)
        assert found.by.startswith(author) and position.after(*found.line)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('extends = "chess"\npieces.knight.moves = "NW"', "differs in the knight"),
        ('extends = "chess"\nrules.promotion.to = ["rook"]', "differs in the rule promotion"),
        ('extends = ["threecheck", "kingofthehill"]', "differs in the rule"),
        ('extends = "chess"\nstart = "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR"', "where the king and rooks start for castling"),
        ('extends = "go"\nrules.wrap = true', "differs in the rule wrap"),
        ('extends = "go-aga"\noptions.height.default = 9', "square boards"),
    ],
)  # fmt: skip
def test_other_rules_get_no_engine(engines, text, reason):
    analysis = variant_view(variantry.loads(text))["analysis"]
    assert not analysis["available"] and reason in analysis["reason"]


def test_what_stockfish_would_get_wrong(engines):
    for name in ("horde", "crazyhouse", "atomic"):
        with pytest.raises(VariantryError, match=r"stockfish (does not play|plays chess, but)"):
            bots.analyse(variantry.load(name).start(), player="stockfish")
    crowd = variantry.load("chess").position("4k3/8/8/8/8/PPPPPPPP/PPPPPPPP/4K3 w")
    assert bots.analyse(crowd, depth=2).by.startswith("Fairy")


def test_dialects(engines):
    done = run("analyse", "chess960", "--fen", "4rkr1/4p1p1/8/8/8/8/8/6KR w H", "--depth", 5)
    assert done.stdout.startswith(
        "Best move: O-O#\nScore: white wins in 1\nLine: O-O#\nBy: Stockfish"
    )
    done = run(
        "analyse", "xiangqi", "--fen", "4k4/R8/9/9/9/9/9/9/9/1R3K3 w", "--depth", 5, "--json"
    )
    assert json.loads(done.stdout)["ends_in"] == 1


GREETING = 'echo "id name Fake"; echo uciok; '
MOVES = "for m in a1a2 a1b1 a1b2; do echo $m: 1; done; echo Nodes searched; "


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("sleep 60", "gave no answer"),
        ("exit 1", "stopped without an answer"),
        (GREETING + MOVES + "sleep 60", "gave no answer"),
        (GREETING + "echo a1a3: 1; echo Nodes searched; sleep 60", "misreads this position"),
        (GREETING + MOVES + "echo bestmove a1a8; sleep 60", "answered with an illegal move"),
    ],
)
def test_a_faulty_engine_is_an_error_and_is_cleared_away(tmp_path, monkeypatch, script, cause):
    (tmp_path / "stockfish").write_text(f"#!/bin/sh\necho $$ > {tmp_path}/pid\n{script}\n")
    (tmp_path / "stockfish").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setattr(engine_process, "GRACE_SECONDS", 0.5)
    position = variantry.load("chess").position("7k/7p/8/8/8/8/8/K7 w")
    with pytest.raises(VariantryError, match=cause):
        bots.analyse(position, player="stockfish", seconds=0.1)
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)
