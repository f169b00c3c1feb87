"""Transcripts, PGN and GGF for Othello. The games come from OpenSpiel, or are worked by hand."""

from random import Random

import pyspiel
import pytest
from records import line, one

import variantry
from variantry import RecordError

WITH_A_PASS = "c4 c3 f5 b4 a4 a5 c2 a3 pass d2"
BOARD = "8 " + "-" * 24 + " ---O*--- ---*O--- " + "-" * 24 + " *"
GGF = f"(;GM[Othello]PC[Club]DT[2020.3.05_10:00:00.MST]PB[Ann]PW[Bo]TY[8]RE[{{}}]BO[{BOARD}]{{}};)"


def spiel_game(seed):
    """The moves, with their passes, and the winner."""
    state, random, moves = pyspiel.load_game("othello").new_initial_state(), Random(seed), []
    while not state.is_terminal():
        action = random.choice(state.legal_actions())
        moves.append(state.action_to_string(action))
        state.apply_action(action)
    return moves, {1: "black", -1: "white", 0: None}[state.returns()[0]]


def in_every_format(moves, winner):
    cells = [move for move in moves if move != "pass"]
    score = {"black": "40-24", "white": "24-40", None: "32-32"}[winner]
    pairs = (" ".join(cells[at : at + 2]).upper() for at in range(0, len(cells), 2))
    rows = "\n".join(f"{number}. {pair}" for number, pair in enumerate(pairs, 1))
    sided = [f"{'BW'[ply % 2]}[{move}]" for ply, move in enumerate(moves)]
    yield "".join(cells)
    yield " ".join(moves)
    yield "".join(cells[:40]) + "\n" + "".join(cells[40:])
    yield f'[Event "Cup"]\n[Black "Ann"]\n[White "Bo"]\n[Result "{score}"]\n{rows}'
    yield GGF.format("?", "".join(sided))
    yield "2 " + GGF.format("?", "\n".join(move for move in sided if "pass" not in move))


def test_whole_games_as_people_save_them():
    games = [spiel_game(seed) for seed in range(5)]
    assert any("pass" in moves for moves, _ in games)
    for moves, winner in games:
        for text in in_every_format(moves, winner):
            saved = f"\ufeffMy best games\n\n{text}\n\n".replace("\n", "\r\n").encode()
            for record in map(one, (text, saved, text.upper(), text.lower())):
                assert (line(record), record.outcome.winner) == (" ".join(moves), winner)
            assert one(variantry.writes(record)).outcome.winner == winner


@pytest.mark.parametrize("word", ["", "pass", "PA", "--"])
def test_a_pass_in_pgn(word):
    record = one(f'[Variant "othello"] {WITH_A_PASS.replace("pass", word)} (d2) *')
    assert line(record) == WITH_A_PASS


def test_a_transcript_on_each_line_and_one_that_is_wrong():
    errors = []
    text = "f5d6c3 30-34\nf5d6a1\ne6f4e3f6 +2\nF5D6C3 Tiger\n"
    first, second, third = variantry.reads(text, on_error=errors.append)
    assert (first.outcome.winner, second.outcome.winner, third.outcome) == ("white", "black", None)
    assert third.notes[0].reason == 'ignored the text "Tiger"'
    assert [(error.line, error.move) for error in errors] == [(2, "2. a1")]


def test_programs_for_othello_count_black_first():
    record = one('[Black "Ann"] [Result "1-0"] 1. f5 d6 2. c3 1-0')
    assert record.outcome.winner == one(variantry.writes(record)).outcome.winner == "black"
    assert one('[Variant "othello"] 1. f5 d6 2. c3 1-0').outcome.winner == "white"
    wipeout = "1. d3 c3 2. b3 d2 3. e1 d6 4. d7 e3 5. f4"
    assert {one(f"{wipeout} {result}").outcome.winner for result in ("1-0", "0-1")} == {"black"}


def test_what_ggf_holds():
    record = one(GGF.format("-64.00:t", "B[F5/-1.5/0.25]W[d6//3]"))
    assert (record.outcome.winner, record.outcome.reason) == ("white", "timeout")
    assert [record.tags[name] for name in ("Black", "Date")] == ["Ann", "2020.03.05"]
    assert "1. f5 {[%emt 0:00:00.25] [%eval -1.5]} 1... d6 {[%emt 0:00:03]}" in variantry.writes(
        record
    )
    record = one(f"(;GM[Othello]BO[8 O*{'-' * 62} O]W[c1];)")
    assert (sorted(record.end.pieces()), record.outcome.winner) == (["a1", "b1", "c1"], "white")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("BO[8", "BO[10", "has the size 8"),
        (" *]", "]", "for the side to move"),
        ("TY[8]", "TY[8a]", "is not Othello"),
        ("W[d6]", "", "a move of white is missing"),
        ("W[d6]", "W[pass]", "only when you have no other move"),
        (";)", "", "no closing"),
    ],
)
def test_bad_ggf(old, new, cause):
    with pytest.raises(RecordError, match=cause):
        one(GGF.format("?", "B[f5]W[d6]B[c3]").replace(old, new))


@pytest.mark.parametrize("text", ["1. f5 d6 2. c3 34-30", '[Result "34-30"]\n\nf5d6c3'])
def test_a_score_after_the_moves_and_a_transcript_under_tags(text):
    record = one(text)
    assert (line(record), record.outcome.winner) == ("f5 d6 c3", "black")
