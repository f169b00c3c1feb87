"""What people write into a record stays text when it is read back."""

import pytest
from records import AWKWARD, one

import variantry
from variantry import Match

GAMES = {"pgn": "chess", "pdn": "draughts", "pgn4": "fourplayer", "bpgn": "bughouse", "sgf": "go"}
GAMES |= dict.fromkeys(("kif", "ki2", "csa", "jkf"), "shogi")
TEXTS = [
    *AWKWARD,
    *("[%clk 0:00:01]", "a [%clk 1:02.5] b [%clk 0:00:02]", "a\n[%clk 0:00:01]"),
    *("[%clock w0:03:00 B0:02:58]", "[%%clk 0:00:01]", "[%%%clock 0:01] [%clk 0:00:01]"),
    *("[%eval 3.0]", "[%out b:timeout]", "[%nag 3]", "[%earlier]", "clock=5", "date=1", "12.5"),
    *("C:x", "a\n%TORYO", "a\n投了", "時間切れにて終局", "result: gote timeout", "&#91;%clk 0:01]"),
]


def short_game(format):
    match = Match(variantry.load(GAMES[format]))
    if format == "bpgn":
        return one('[Site "81Dojo"]\n1A. e4 *')
    match.move(match.position.turn, match.position.legal_moves()[0])
    return match.record({"Site": "81Dojo"})  # which has endings in its comments


@pytest.mark.parametrize("format", GAMES)
def test_comments_and_names(format):
    for text in TEXTS:
        for clock in (None,) if format == "sgf" else (None, 60):
            record, name = short_game(format), text.replace("\n", " ")
            record.tags["Event"] = name
            first, last = record.main_line
            first.comment, last.comment, last.clock = text, text, clock
            again = one(variantry.writes(record, format=format).encode())
            found = [(node.comment, node.clock, node.annotations) for node in again.walk()]
            assert found == [(text, None, ()), (text, clock, ())]
            assert name in again.tags.values() and again.outcome is None


def test_an_operators_reason_is_no_clock():
    match = Match(variantry.load("chess"))
    match.move("white", "e4")
    match.adjudicate("black", reason="the clock showed [%clk 0:00:01]")
    last = one(variantry.writes(match.record())).main_line[-1]
    assert (last.comment, last.clock) == ("the clock showed [%clk 0:00:01]", None)


def test_the_clocks_at_the_start_of_a_game_stay_for_other_programs():
    text = "{[%clock w0:03:00 B0:02:58]} 1. 32-28"
    assert text in variantry.writes(one(f'[GameType "20"]\n{text} *'))
