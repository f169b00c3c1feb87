"""Square numbers, PDN's FEN and PDN files. The expected forms are those of the PDN 3.0 standard."""

import random

import draughts
import pytest
from games import random_game
from records import line, one

import variantry
from variantry import AmbiguousMove, IllegalMove, InvalidPosition, Outcome, Record, RecordError

# The king on 47 can reach 36 over 42, 29, 19 and 31, or over 42, 29, 14 and 31.
TWO_WAYS = "W:WK47:B14,19,29,31,42"
PDN = """\
[Event "Club"]
[Result "0-2"]
[GameType "20,W,10,10,N2,0"]
% not for us
{Before.} 1.32-28 19-23 (1. ... 18- 23 {Or this.} ) 2. 28x19(!) 14 x 23 $2 0-2
"""


@pytest.mark.parametrize(
    ("name", "corners", "first"),
    [("draughts", {"b10": 1, "j10": 5, "a1": 46, "i1": 50}, "white"), ("checkers", {"g1": 1, "a1": 4, "h8": 29, "b8": 32}, "black")],
)  # fmt: skip
def test_the_numbers_of_the_corners(name, corners, first):
    variant = variantry.load(name)
    for cell, number in corners.items():
        assert list(variant.position(f"W:WK{number}:B").pieces()) == [cell]
    assert variant.start().turn == first


@pytest.mark.parametrize(
    ("name", "fen"),
    [("draughts", "W:W31-50:B1-20"), ("draughts", "w : B01-20 : W31-49,50."), ("checkers", "B:W21-32:B1-12:H0:F1")],
)  # fmt: skip
def test_the_start_as_a_fen(name, fen):
    assert variantry.load(name).position(fen) == variantry.load(name).start()


@pytest.mark.parametrize(
    ("fen", "cause"),
    [("W:W51:B1", "squares 1 to 50"), ("W:W9-3:B1", "squares 1 to 50"), ("W:W3:B3", "3 is listed twice"), ("?:W31:B1", "side to move"), ("W:W3x:B1", "not like 31"), ("W:R3", "begins with W or B")],
)  # fmt: skip
def test_a_bad_fen(fen, cause):
    with pytest.raises(InvalidPosition, match=cause):
        variantry.load("draughts").position(fen)


def test_a_capture_is_written_in_full_only_if_it_must_be():
    position = variantry.load("draughts").position(TWO_WAYS)
    texts = {position.write(move) for move in position.legal_moves()}
    assert texts == {"47x38x24x13x36", "47x38x20x9x36"}
    for other_path in ("47x33x24x13x36", "47x24x36"):
        assert position.move(other_path) == position.move("47x38x24x13x36")
    with pytest.raises(AmbiguousMove):
        position.move("47x36")
    chain = variantry.load("draughts").position("W:W28:B23,14")
    assert {chain.write(text) for text in ("28x10", "28x19x10", "28-10", "e5:i9")} == {"28x10"}
    with pytest.raises(IllegalMove, match="there is no square 51"):
        chain.move("28-51")


@pytest.mark.parametrize("seed", range(3))
def test_py_draughts_reads_what_we_write_and_we_read_its_files(seed):
    position, draw = variantry.load("draughts").start(), random.Random(seed)
    while position.outcome() is None:
        position = position.after(draw.choice(position.legal_moves()))
    board = draughts.StandardBoard.from_pdn(text := variantry.writes(position))
    assert board.fen == f'[FEN "{position.info()["pdn_fen"]}"]'
    assert (
        f'[Result "{ {"white": "2-0", "black": "0-2", None: "1-1"}[position.outcome().winner] }"]'
        in text
    )
    assert one(board.pdn).end == position


def test_all_that_a_game_can_hold():
    record = one(PDN)
    first, _, third, fourth = record.main_line[1:]
    assert line(record) == "d4e5 g7f6 e5g7 h8f6"
    assert (record.root.comment, first.children[1].comment) == ("Before.", "Or this.")
    assert (third.annotations, fourth.annotations, record.outcome.winner) == ((1,), (2,), "black")
    assert one(variantry.writes(record)) == record


@pytest.mark.parametrize(
    ("moves", "result", "name", "winner"),
    [
        ("32-28", "2-0", "draughts", "white"),
        ("32-28", "1-0", "draughts", "white"),
        ("32-28", "1-1", "draughts", None),
        ("32-28", "0-0", "draughts", None),
        ("11-15", "1-0", "checkers", "black"),
        ("9-13 22-18", "0-1", "checkers", "white"),
    ],
)
def test_results_of_games_without_tags(moves, result, name, winner):
    records = list(variantry.reads(f"1. {moves} {result}\n" * 2))
    assert [(r.variant.name, r.outcome.winner) for r in records] == [(name, winner)] * 2
    for format in ("pdn", "pgn"):
        assert one(variantry.writes(records[0], format=format)).outcome == records[0].outcome


def test_black_moves_first_in_checkers_and_its_win_is_1_0():
    record = Record(variantry.load("checkers").start().after("11-15", "22-18", "15x22"))
    record.outcome = Outcome("black", "resignation")
    text = variantry.writes(record)
    assert '[Result "1-0"]' in text and '[GameType "21"]\n\n1. 11-15 22-18 2. 15x22 *' in text


def test_doubts_are_noted():
    record = one('[FEN "B:W18:B14"]\n1. 14x23 0-1')
    assert [note.reason[:24] for note in record.notes] == [
        "there is no GameType tag",
        "the result is a win for ",
    ]
    assert one('[FEN "W:WK28:B1"]\n1. 28-6').variant.name == "draughts"
    assert one('[FEN "W:W20:B30"]').variant.name == "draughts"  # in checkers, 30 crowns a black man


def test_set_ups_and_null_moves():
    record = one('/FEN "W:W33:B18"/ 1. 33-28 /FEN "W::"/ 2. 28-23 /FEN "B:WK5:B17"/ 17-22 *')
    assert record.start.info()["pdn_fen"] == "W:W33:B18"
    assert (record.end.info()["pdn_fen"], str(record.moves[1])) == ("W:WK5:B22", "--")
    assert one(variantry.writes(record)) == record


def test_a_start_keeps_what_pdns_fen_cannot_hold():
    start = variantry.load("draughts").position("W:WK1:BK50:H7:F40")
    text = variantry.writes(start)
    assert '[FEN "W:WK1:BK50"]' in text and one(text).start == start
    assert one(text.replace("WK1:", "WK2:")).start.number == 1


@pytest.mark.parametrize(
    ("tags", "cause"),
    [('[GameType "24"]', 'but not "24"'), ('[GameType "96"]', "but not"), ('[GameType "20,W,8,8,N2,0"]', "but not"), ('[GameType "20"][Variant "Frysk!"]', "no variant")],
)  # fmt: skip
def test_other_kinds_of_draughts_are_refused(tags, cause):
    with pytest.raises(RecordError, match=cause):
        one(f"{tags}\n1. 32-28")


def test_each_problem_is_read_as_it_would_be_alone():
    problems = ['[FEN "W:W18,23:B7,31"] *\n', '[FEN "W:W19,24:B6,10"] *\n'] * 2
    names = [record.variant.name for record in variantry.reads("".join(problems))]
    assert names == ["draughts", "checkers"] * 2
    assert one('[FEN "W:W19,24:B6,10"] 2-0').variant.name == "draughts"


@pytest.mark.parametrize("ending", ["*", None])
@pytest.mark.parametrize(
    ("result", "winner"),
    [
        *(("1+ - 1-", "draw"), ("1- - 1+", "draw"), ("1 1/2 - 1/2", "draw"), ("0.98-1.02", "draw")),
        *(("5-5", "draw"), ("10-0", "white"), ("0-3", "black"), ("7-3", None)),
    ],
)
def test_results_in_points(result, winner, ending):
    record = one(f'[GameType "20"]\n[Result "{result}"]\n1. 32-28 19-23 {ending or result}\n')
    assert (len(record.moves), record.tags["Result"]) == (2, result)
    assert (record.outcome and (record.outcome.winner or "draw")) == winner
    assert len(record.notes) == (winner is None)
    assert one(variantry.writes(record)).outcome == record.outcome


@pytest.mark.parametrize("joint", ["1-0", "1-0 ", "*", '{1-0 [A "b"]} 1-0', ""])
def test_tags_on_the_last_line_of_the_game_before(joint):
    text = f'[Event "a"] 1. 10-14 24-20 {joint}[Event "b"] [Site "c"] 1. 12-16 *'
    first, second = variantry.reads(text)
    assert (len(first.moves), len(second.moves), second.tags) == (2, 1, {"Event": "b", "Site": "c"})


def test_a_capture_that_is_written_jump_by_jump():
    record = one('[FEN "W:W28:B23,14,1"] 1. 28x19 {One.} 19x10 (1. 28x19 19x10) 1-7 2-0')
    assert record == one('[FEN "W:W28:B23,14,1"] 1. 28x10 {One.} (1. 28x10) 1-7 2-0')


@pytest.mark.parametrize(
    ("first", "second"),
    [("%clock w0:03:00 B0:03:05", "%clock W0:03:00 b0:02:58"), ("%clk w0:03:00", "%clock 0:02:58")],
)
def test_clocks(first, second):
    record = one(f"1. 32-28 {{[{first}] Good.}} 19-23 {{[{second}]}}")
    assert [(n.clock, n.comment) for n in record.main_line[1:]] == [(180, "Good."), (178, "")]


def test_the_type_that_lidraughts_gives_a_game_from_a_position():
    assert one('[GameType "99"][FEN "W:W31,32:B18"] 1. 32-28').variant.name == "draughts"


def test_letters_with_no_game_type_are_read_as_the_likeliest_kind_that_fits():
    record = one("1. c3-d4 f6-g5 1-0")
    assert (record.variant.name, record.outcome.winner) == ("russian", "white")
    assert record.notes[0].reason == "there is no GameType tag; read as Russian draughts"
    assert one("1. c3-d4 f6-g5 1-0", variant="checkers").variant.name == "checkers"
    assert one("1. d4-e5 g7-f6", format="pdn").variant.name == "draughts"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("1. 21-17 11-15 2. 26-21 10-14 3. 23-19 14x23", "italian"),
        ("1. 22-18 11-15 2. 18x11 8x15 3. 21-17", "russian"),
        ("1. b3-c4 g6-f5", "italian"),
        ("1. a3-a4 h6-h5 2. a4-b4", "turkish"),
        ('[FEN "W:W21-32:B1-12."] 1. c3-d4 f6-e5 2. d4:f6', "russian"),
        ('[FEN "W:Wb6:Bc7,g5,a7"] 1. b6xd8 g5-h4', "brazilian"),
        ('[FEN "W:WKb2,a3:Bb8"]', "russian"),
        ('[FEN "W:W28:B27,1"] 1. 28x26', "frisian"),
    ],
)
def test_the_kind_that_the_moves_show(text, name):
    record = one(text, format="pdn")
    assert record.variant.name == name and record.variant.title in record.notes[0].reason


@pytest.mark.parametrize(
    ("name", "number", "other", "long"),
    [
        ("draughts", "20", "alphanumeric", "20,W,10,10,A0,0"),
        ("checkers", "21", "alphanumeric", "21,B,8,8,A0,0"),
        ("italian", "22", "alphanumeric", "22,W,8,8,A0,1"),
        ("pool", "23", "alphanumeric", "23,B,8,8,A0,0"),
        ("russian", "25", "numeric", "25,W,8,8,N2,0"),
        ("brazilian", "26", "numeric", "26,W,8,8,N2,0"),
        ("turkish", "30", "numeric", "30,W,8,8,N2,0"),
        ("frisian", "40", "alphanumeric", "40,W,10,10,A0,0"),
        ("antidraughts", "98", "alphanumeric", "98,W,10,10,A0,0"),
    ],
)
def test_every_kind_from_a_position_in_both_notations(name, number, other, long):
    variant = variantry.load(name)
    *_, middle = random_game(variant, 1, 21)
    *_, end = random_game(variant, 2, 60, variant.position(middle.fen()))
    for notation, game_type in ((None, number), (other, long)):
        text = variantry.writes(end, notation=notation)
        assert f'[GameType "{game_type}"]' in text and '[FEN "' in text
        assert (one(text).variant, one(text).end) == (variant, end)


@pytest.mark.parametrize(
    "moves",
    [
        "1. c3-d4 d6-c5 2. b2-c3 c7-d6 3. g3-f4 b6-a5 4. d4:b6 a5:c7",
        "1. 22-18 10-14 2. 25-22 6-10 3. 24-19 9-13 4. 18x9 13x6",
        "1. C3-D4 D6-C5 2. B2-C3 C7-D6 3. G3-F4 B6-A5 4. D4XB6 A5XC7",
        "1. cd4 dc5 2. bc3 cd6 3. gf4 ba5 4. d:b6 a:c7",
        "1. c3d4 d6c5 2. b2c3 c7d6 3. g3f4 b6a5 4. d4b6 a5c7",
    ],
)
def test_the_ways_to_write_russian_draughts(moves):
    record = one(f'\ufeffA title\r\n\r\n[GameType "25"]\r\n\r\n{moves} 2-0\r\n'.encode())
    assert "4. d4:b6 a5:c7 *" in variantry.writes(record) and record.outcome.winner == "white"


def test_a_chain_in_letters_that_is_written_jump_by_jump():
    record = one('[GameType "25"][FEN "W:Wb6:Bc7,g5,a7"] 1. B6XD8 d8:h4 a7-b6')
    assert record.end.info()["pdn_fen"] == "W:WKh4:Bb6"


def test_pool_checkers_in_which_white_begins():
    record = one('[GameType "23,W,8,8,A0,0"] 1. c3-d4 f6-e5 1-0')
    assert (record.variant.name, record.outcome.winner) == ("pool", "white")
    assert one(variantry.writes(record)) == record
