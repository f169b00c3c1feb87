"""SGF for gomoku, renju, Amazons and backgammon."""

import pytest
from records import as_people_save, line, one, random_record

import variantry
from variantry import RecordError

GOMOKU = "(;GM[4]RE[B+1]\n;B[hh];W[aa];B[ih];W[ab];B[jh];W[ac];B[kh];W[ad];B[lh])\n"
AMAZONS = "(;GM[18]PB[Ann]RE[B+R]\n;B[djddgd];W[adbcba]C[Hm.])\n"
BACKGAMMON = """\
(;FF[4]GM[6]MI[length:5][game:0][ws:0][bs:1]PW[Ann]RU[Crawford]RE[W+2]
;B[31qtst];W[65xm];B[double];W[take];B[21cdac];W[double];B[drop])
"""


def test_gomoku():
    record = one(GOMOKU)
    assert (record.variant, line(record)[:9]) == (variantry.load("gomoku"), "h8 a15 i8")
    assert record.outcome == record.end.outcome() and record.outcome.winner == "black"


@pytest.mark.parametrize(
    ("properties", "name", "options"),
    [
        ("RU[Renju]", "renju", {}),
        ("RU[4]", "renju", {}),
        ("RU[Standard]SZ[19]", "gomoku", {"exact": True, "size": 19}),
        ("RU[Freestyle]SZ[20]", "gomoku", {"size": 20}),
    ],
)
def test_the_rules_of_gomoku(properties, name, options):
    variant = variantry.load(name, **options)
    assert one(f"(;GM[4]{properties};B[hh];W[])").variant == variant
    record = random_record(variant, 1, plies=12)
    text = variantry.writes(record, format="sgf")
    assert "VARIANT" not in text and one(text) == record


def test_renju_from_an_editor_for_go():
    assert one("(;GM[1]SZ[15]RU[Renju];B[hh])").variant.name == "renju"


def test_a_foul_in_renju_is_a_fault():
    record = one("(;GM[4]RU[Renju]AB[gh][ih][hg][hi]AW[aa][ab];B[hh])")
    assert "two threes" in record.faults[0].reason


def test_amazons():
    record = one(AMAZONS)
    assert (line(record), record.start.at("d1").side) == ("d1d7 @g7 a7b8 @b10", "black")
    assert (record.outcome.winner, record.main_line[-1].comment) == ("black", "Hm.")
    again = one(variantry.writes(record))
    assert (again.end, again.outcome) == (record.end, record.outcome)


@pytest.mark.parametrize("text", ["GM[18];W[djdegb]", "EV[amazons.ch.1];W[d1-d6/g9];B[resign]"])
def test_amazons_with_white_at_the_bottom(text):
    record = one(f"(;{text})")
    assert (record.start, line(record)) == (variantry.load("amazons").start(), "d1d6 @g9")


def test_an_amazons_problem():
    record = one("(;GM[18]SZ[3]AB[aa]AW[cc]AA[bb];W[cccaba];B[aaabaa])")
    assert record.end.fen().split()[0] == "**Q/q*1/3"


def test_backgammon():
    record = one(BACKGAMMON)
    assert line(record) == (
        "roll:1.3 17-20 19-20 roll roll:6.5 24-18 18-13 double take roll:2.1 1-3 3-4 double drop"
    )
    outcome = record.outcome
    assert (outcome.winner, outcome.reason, outcome.multiplier) == ("white", "dropped", 2)
    assert (record.tags["MatchLength"], record.tags["BlackScore"]) == ("5", "1")
    again = one(variantry.writes(record))
    assert (again.end, again.outcome) == (record.end, outcome)


def test_a_match_with_a_crawford_game_and_a_resignation():
    last = "(;GM[6]RU[Crawford:CrawfordGame]RE[B+3R];W[21mkfe];B[66])"
    first, second = variantry.reads(BACKGAMMON + last)
    assert first.variant.options["cube"] and not second.variant.options["cube"]
    outcome = second.outcome
    assert (outcome.winner, outcome.reason, outcome.multiplier) == ("black", "resignation", 3)


def test_a_beaver():
    record = one("(;GM[6];W[31hefe];B[double];W[double];B[take];B[65aggl])")
    info = record.end.info()
    assert (info["cube"], info["cube_owner"]["white"], record.end.turn) == (4, True, "white")
    assert "beaver" in record.notes[0].reason


def test_a_backgammon_position():
    record = one("(;GM[6];PL[B]AE[a:y]AW[f][f]AB[x][y];CV[2];CP[b];PL[B]DI[65];B[65yeek])")
    info = record.start.info()
    assert (info["cube"], info["cube_owner"]["black"], info["dice"]) == (2, True, [6, 5])
    assert (info["under"]["bo"], line(record)) == ("12c", "bb-5 5-11")


@pytest.mark.parametrize("text", [GOMOKU, AMAZONS, BACKGAMMON], ids=range(3))
def test_as_people_save_it(text):
    clean = one(text)
    for data in as_people_save(text, "cp1252"):
        assert (one(data), one(data).outcome) == (clean, clean.outcome)
    for other in (one(text.upper()), one(text.lower())):
        assert (other.moves, other.outcome) == (clean.moves, clean.outcome)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("GM[18];B[djdd];W[adbcba]", "move 2: it is black's turn"),
        ("GM[18];B[djddda]", r"move 1 \(@d10\)"),
        ("GM[18];B[dj]", "three points"),
        ("GM[18]SZ[8];B[aabbcc]", "must place"),
        ("GM[6];W[31he]", "leaves a die"),
        ("GM[6];W[31hdfe]", r"move 1 \(8-4\)"),
        ("GM[6];W[31hefe];W[31hefe]", "black's turn"),
        ("GM[6];W[33]", "must differ"),
        ("GM[6];W[7]", "not a move"),
        ("GM[6];AW[a]", "only 15"),
        ("GM[6];AE[a:y]AW[a]AB[a]", "both sides"),
    ],
)
def test_bad_input(text, cause):
    with pytest.raises(RecordError, match=cause):
        one(f"(;{text})")
