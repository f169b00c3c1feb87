"""What a game keeps when it is written in another format."""

from itertools import product

import pytest
from games import loaded
from records import line, one
from sgfmill import sgf
from terminal import run

import variantry
from variantry import Clock, Match, Outcome, Record

GAMES = {
    "shogi": ("7g7f", ["pgn", "epd", "kif", "csa", "usi"]),
    "go-japanese": ("D4", ["pgn", "epd", "sgf"]),
    "xiangqi": ("h2e2", ["pgn", "epd"]),
}
WINS = ["resignation", "timeout", "adjudication", "impasse", "forfeit", "illegal_move", "unknown"]
DRAWS = ["agreement", "aborted", "adjudication", "repetition", "timeout", "unknown"]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(("side", "reason"), [*product((0, 1), WINS), *product([None], DRAWS)])
def test_every_result_survives_every_conversion(name, side, reason):
    variant, (move, formats) = loaded(name), GAMES[name]
    record = Record(variant.start().after(move))
    record.outcome = Outcome(None if side is None else variant.sides[side], reason)
    for first in formats:
        between = one(variantry.writes(record, format=first))
        for second in formats:
            outcome = one(variantry.writes(between, format=second)).outcome
            assert outcome.winner == record.outcome.winner, (first, second)
            in_sgf = reason == "aborted" or (side is not None and reason in WINS[:2])
            assert outcome.reason == reason or ("sgf" in (first, second) and not in_sgf)


@pytest.mark.parametrize(
    ("stated", "result", "back"),
    [
        ("B+R", "0-1", "B+R"),
        ("W+Time", "1-0", "W+Time"),
        ("W+3.5", "1-0", "W+3.5"),
        ("B+F", "0-1", "B+F"),
        ("B+", "0-1", "B+"),
        ("0", "1/2-1/2", "0"),
        ("Draw", "1/2-1/2", "Draw"),
        ("Void", "*", "Void"),
        ("?", "*", "?"),
        ("黑中盘胜", "0-1", "黑中盘胜"),
        ("백 2집반승", "1-0", "백 2집반승"),
        ("White wins by 4.5", "1-0", "White wins by 4.5"),
    ],
)
def test_go_from_sgf_to_pgn_and_back(stated, result, back):
    text = f"(;SZ[9]PB[b]PW[w]DT[2024-03-05]RE[{stated}]HA[2];AB[cc][gg];W[ee];C[end])"
    pgn = variantry.writes(one(text), format="pgn")
    assert f'[Date "2024.03.05"]\n[Round "?"]\n[White "w"]\n[Black "b"]\n[Result "{result}"]' in pgn
    root = sgf.Sgf_game.from_string(variantry.writes(one(pgn), format="sgf")).get_root()
    assert [root.get(name) for name in ("RE", "DT", "PB")] == [back, "2024-03-05", "b"]
    assert root.get("AB") == {(6, 2), (2, 6)}


def test_go_that_goes_on_after_two_passes():
    pgn = variantry.writes(one("(;SZ[9];B[];W[];B[aa];W[];B[];W[])"), format="pgn")
    assert line(one(pgn)) == "pass pass A9 pass pass pass"


def test_pgn_tags_that_sgf_lacks_go_into_the_game_comment():
    pgn = '[Variant "go"]\n[Date "2024.??.??"]\n[WhiteElo "2100"]\n[Result "1-0"]\n1. D4 1-0'
    tags = one(variantry.writes(one(pgn), format="sgf")).tags
    assert (tags["RE"], tags["DT"], tags["GC"]) == ("W+", "2024", "WhiteElo: 2100")


def test_sgf_gets_the_rules_and_the_byo_yomi_periods():
    variant = variantry.load("go-japanese", size=9)
    match = Match(variant, clock=Clock(main=10, periods=3, period=30), now=0)
    for now, side, move in [(1, 0, "C3"), (2, 1, "G7"), (47, 0, "C7"), (62, 1, "G3")]:
        match.move(variant.sides[side], move, now=now)
    root, first, _, third, fourth = sgf.Sgf_game.from_string(
        variantry.writes(match.record())
    ).get_main_sequence()
    assert (root.get("RU"), third.get("OB"), fourth.get("OW")) == ("Japanese", 2, 3)
    assert not first.has_property("OB")


def test_convert_separates_games_and_says_what_it_left_out(tmp_path):
    game = "手合割：平手\n1 ７六歩(77)\n変化：1手\n1 ２六歩(27)\n"
    (tmp_path / "a.kif").write_text(game * 2, "cp932")
    done = run("convert", "a.kif", "--to", "csa", cwd=tmp_path)
    assert [line(record) for record in variantry.reads(done.stdout)] == ["7g7f"] * 2
    assert done.stdout.count("\n/\n") == 1
    assert "game 2: left out what CSA cannot hold: the variations" in done.stderr
