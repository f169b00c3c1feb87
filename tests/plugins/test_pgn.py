import io
import re
import subprocess

import chess.pgn
import pyffish
import pytest
from games import loaded
from records import line, one, random_record

import variantry
from variantry import Record, RecordError

PYTHON_CHESS = (
    "chess chess960 threecheck kingofthehill crazyhouse atomic horde racingkings antichess"
)

ANNOTATED = """\
[Event "A \\"quoted\\" name"]
[Site "a "stray" quote"]
[Round "ends in \\"]

[Result "1-0"]
% not for us
{Before.} 1.e4!? {[%clk
0:01:02.5] Sharp.} e5 $2 ( {Or} 1...c5 (1... e6 2 d4) 2. Nf3 ; the usual
) 2. Nf3 Z0 3. Ne5 +- 1-0 {Done.}
"""


@pytest.mark.parametrize("save", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_all_that_a_game_can_hold(save):
    record = one(save(ANNOTATED).encode())
    assert list(record.tags.values()) == ['A "quoted" name', 'a "stray" quote', "ends in \\", "1-0"]
    assert line(record) == "e2e4 e7e5 g1f3 -- f3e5"
    root, first, second, *_, last = record.main_line
    assert (root.comment, first.comment, first.clock) == ("Before.", "Sharp.", 62.5)
    assert (first.annotations, second.annotations, last.annotations) == ((5,), (2,), (18,))
    assert [str(node.move) for node in first.children] == ["e7e5", "c7c5", "e7e6"]
    assert (first.children[1].preface, first.children[1].children[0].comment) == ("Or", "the usual")
    assert (last.comment, record.notes) == ("Done.", [])
    assert record.end.fen() == "rnbqkbnr/pppp1ppp/8/4N3/4P3/8/PPPP1PPP/RNBQKB1R b KQkq - 0 3"
    assert one(variantry.writes(record)) == record


def test_several_games_read_back():
    records = [random_record(variantry.load("crazyhouse"), seed) for seed in range(3)]
    assert list(variantry.reads(variantry.writes(records))) == records
    assert records[0] != records[1]


def test_options_and_a_variant_that_is_not_installed():
    fide = Record(variantry.load("chess", draws="fide").start().after("e4"))
    assert one(variantry.writes(fide)).variant.options == {"draws": "fide"}
    mine = variantry.loads('extends = "chess"\npieces.knight.moves = "C"')
    text = '[Variant "custom"]\n1. Na4'
    assert line(one(text, variant=mine)) == "b1a4"
    with pytest.raises(RecordError, match='no variant "custom"'):
        one(text)


def tree(node, children, move):
    return [(move(child), tree(child, children, move)) for child in children(node)]


@pytest.mark.parametrize("name", PYTHON_CHESS.split())
def test_python_chess_reads_what_we_write(name):
    records = [random_record(loaded(name), seed, 80) for seed in range(4)]
    file = io.StringIO(variantry.writes(records))
    for record in records:
        game = chess.pgn.read_game(file)
        assert game.errors == []
        ours = tree(record.root, lambda node: node.children, lambda n: (str(n.move), n.clock))
        assert ours == tree(game, lambda node: node.variations, lambda n: (n.uci(), n.clock()))
    assert chess.pgn.read_game(file) is None


def test_pgn_extract_reads_what_we_write(program, tmp_path):
    records = [random_record(variantry.load("chess"), seed, 80) for seed in range(8)]
    variantry.write(tmp_path / "a.pgn", records)
    command = [program("pgn-extract"), "-s", "-Wuci", "--notags", "--noresults", tmp_path / "a.pgn"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert (done.stdout.lower().split(), done.stderr) == (" ".join(map(line, records)).split(), "")


@pytest.mark.parametrize(
    ("spellings", "name"),
    [
        ("Standard|From Position|Chess|Normal|Classical||?", "chess"),
        ("Chess960|chess 960|fischerandom|Fischer Random|wild/fr", "chess960"),
        ("Three-check|3-check|3check", "threecheck"),
        ("King of the Hill|Kingofthehill|KOTH", "kingofthehill"),
        ("Racing Kings|Racingkings", "racingkings"),
        ("crazyhouse|ZH", "crazyhouse"),
        ("Nocastle", "nocastling"),
    ],
)
def test_the_variant_tag(spellings, name):
    assert {one(f'[Variant "{x}"]\n*').variant.name for x in spellings.split("|")} == {name}


@pytest.mark.parametrize("variant", ["Chess", "Crazyhouse"])
def test_a_shuffled_start_under_a_plain_name(variant):
    fen = "nrbbnkrq/pppppppp/8/8/8/8/PPPPPPPP/NRBBNKRQ w GBgb - 0 1"
    record = one(f'[Variant "{variant}"]\n[FEN "{fen}"]\n1. O-O')
    assert record.end.fen().split("/")[-1].startswith("NRBBNRKQ")
    assert one(variantry.writes(record)) == record


def test_rights_that_the_pieces_lack_are_dropped_with_a_note():
    record = one('[FEN "4k3/8/8/8/8/8/8/4K2R w KQkq e6 0 1"]\n1. O-O')
    assert 'read as "K -"' in str(record.notes[0])


GOOD = '[Event "good"]\n\n1. d4 d5 *\n\n'


@pytest.mark.parametrize(
    ("bad", "where", "cause"),
    [
        ('[Event "x"]\n\n1. e4 e5\n2. Ke3 *', (8, "2. Ke3"), "white has no such move"),
        ('[Event "x"]\n\n1. d4 (1. e4 e5) d4 *', (7, "1... d4"), "no such move"),
        ('[Event "x"]\n[Variant "tenjiku"]\n1. e4 *', (6, ""), 'no variant "tenjiku"'),
        ('[Event "x"]\n[Variant "randomarmy"]\n*', (5, ""), "is disabled"),
        ('[Event "x"]\n[FEN "8/8"]\n*', (6, ""), "needs 8 ranks"),
        ('[Event "x"]\n\n1. e4 {open', (7, ""), "has no closing }"),
        ('[Event "x"]\n\n1. e4 (1. d4', (7, ""), "has no closing )"),
        ('[Event "x"]\n\n1. e4 ) *', (7, ""), "closes no variation"),
        ('[Event "x\n[Site "y"]\n1. e4 *', (5, ""), "does not end"),
        ('[Event "\udcff"]\n1. e4 *', (5, ""), "not written in utf-8"),
        ('[Event "x"]\n' + "{}" * 2_600_000, (5, ""), "at most 5,000,000"),
    ],
    ids=lambda value: str(value)[-20:].encode(errors="replace"),
)
def test_one_bad_game_costs_no_other(tmp_path, bad, where, cause):
    path = tmp_path / "a.pgn"
    path.write_text(f"{GOOD}{bad}\n\n{GOOD}", "utf-8", "surrogateescape")
    errors = []
    records = list(variantry.read(path, encoding="utf-8", on_error=errors.append))
    assert [(record.number, line(record)) for record in records] == [
        (n, "d2d4 d7d5") for n in (1, 3)
    ]
    (error,) = errors
    assert (error.file, error.game, error.line, error.move) == (str(path), 2, *where)
    assert cause in error.reason
    reader = variantry.read(path, encoding="utf-8")
    next(reader)
    with pytest.raises(RecordError):
        next(reader)
    assert next(reader).number == 3


@pytest.mark.parametrize(
    ("text", "lines", "notes"),
    [
        ("", [], 0),
        ("e4 e5", ["e2e4 e7e5"], 0),
        ("My games\n\n1. e4 1-0\n\n1. d4 0-1\nSee you!\nBye", ["e2e4", "d2d4"], 2),
        ('A title\n[Event "a"]\n1. e4\n[Event "b"]\n1. d4', ["e2e4", "d2d4"], 1),
        ('[Event "a"]\n\n[Event "b"] [Result "*"] 1. d4', ["", "d2d4"], 0),
        ('{About this file}\n[Event "a"]\n[Result "0-1"]\n\ne4 1-0', ["e2e4"], 1),
        ("1. Nf3 Nf6 2. Ng1 Ng8 " * 3, [" ".join(["g1f3 g8f6 f3g1 f6g8"] * 3)], 0),
    ],
)
def test_where_games_begin_and_end(text, lines, notes):
    records = list(variantry.reads(text))
    assert ([*map(line, records)], sum(len(record.notes) for record in records)) == (lines, notes)


def test_thousands_of_nested_variations():
    moves = ["Nf3", "Nf6", "Ng1", "Ng8"] * 800
    record = one("1. " + "".join(f"-- ({move} " for move in moves) + ")" * len(moves))
    assert len(list(record.walk())) == 1 + 2 * len(moves)
    assert one(variantry.writes(record)) == record


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_an_accent_far_down_a_file(encoding):
    text = '[Event "' + "x" * 300_000 + '"]\n*\n[White "Réti, Richard"]\n[Black "Grünfeld"]\n*'
    assert list(variantry.reads(text.encode(encoding)))[1].tags["White"] == "Réti, Richard"


def test_a_file_is_replaced_only_by_a_complete_one(tmp_path):
    path = tmp_path / "a.pgn"
    path.write_text("old")
    with pytest.raises(RecordError, match="game 2"):
        variantry.write(path, variantry.reads(GOOD + '[Event "x"]\n1. e5'))
    assert ([*tmp_path.iterdir()], path.read_text()) == ([path], "old")


@pytest.mark.parametrize(
    ("text", "plies"),
    [
        ("1. e4 e5\n\n1. d4 d5", [2, 2]),
        ("1. e4 e5\n1. d4 d5\n1. c4", [2, 2, 1]),
        ("1. e4\n\n1. d4", [1, 1]),
        ("1. e4 e5 2. Nf3 {good}\n1.d4", [3, 1]),
        ("1. e4 e5\n-----\n1. d4", [2, 1]),
        ("1. e4\n\n1... e5", [2]),
        ("1. e4\n\n{good}\n\n1. e5", [2]),
        ("1. e4 e5 (\n\n1... c5) 2. Nf3", [3]),
        ("=====\n1. e4\n- - - -\ne5 ──── 2. Nf3\n_____\n* * *\n-- --", [5]),
    ],
)
def test_games_without_tags_and_ruled_lines(text, plies):
    records = list(variantry.reads(text))
    assert [(len(record.moves), record.notes) for record in records] == [(n, []) for n in plies]


def test_the_seven_tag_roster_comes_first():
    text = variantry.writes(one('[ECO "B00"]\n[black "Bo"]\n1. e4'))
    assert text.startswith(
        '[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "?"]\n[Black "Bo"]\n'
        '[Result "*"]\n[ECO "B00"]\n\n'
    )


@pytest.mark.parametrize("name", ["chess", "atomic", "horde", "noqueen", "nocastling"])
def test_a_start_that_other_programs_do_not_know_gets_a_fen(name):
    start = loaded(name).start()
    headers = chess.pgn.read_headers(io.StringIO(variantry.writes(start)))
    assert headers.get("FEN") == (start.fen() if name.startswith("no") else None)


@pytest.mark.parametrize("moves", ["e4,e6 d5,d4", "e2e4,e4e6 d7d5,d5d4", "e4@e6 d5@d4"])
def test_a_duck_move_in_one_word(moves):
    record = one(f'[Variant "Duck"]\n1. {moves} ({{or}} c5,a3) *')
    assert line(record) == "e2e4 @e6 d7d5 @d4"
    other = record.main_line[2].children[1]
    assert (other.preface, str(other.move), str(other.children[0].move)) == ("or", "c7c5", "@a3")


def test_the_duck_may_move_after_the_king_is_taken():
    record = one('[Variant "Duck"]\n1. e4,a3 f6,a4 2. Qh5,a3 a6,a4 3. Qxe8,a3# 1-0')
    assert record.end.outcome().winner == "white"


KNIGHTS = '[FEN "4k3/8/8/8/8/8/8/1N2KN2 w - - 0 1"]\n1. Nd2 '


@pytest.mark.parametrize(
    ("rest", "first"),
    [("Kd8 2. Ng3", "b1d2"), ("Kd8 (Kf8 2. Ke2) 2. Ke2 Ke8 3. Nc3", "f1d2")],
)
def test_later_moves_decide_between_two_readings(rest, first):
    record = one(KNIGHTS + rest)
    assert (str(record.moves[0]), [note.move for note in record.notes]) == (first, ["1. Nd2"])


@pytest.mark.parametrize(("rest", "move"), [("Kd8 2. Ke2", "1. Nd2"), ("Kd8 2. Qa4", "2. Qa4")])
def test_readings_that_later_moves_do_not_decide(rest, move):
    with pytest.raises(RecordError) as refusal:
        one(KNIGHTS + rest)
    assert refusal.value.move == move


def test_readings_that_lead_to_one_position():
    record = one("FORMAT WXF\nFEN 3k5/9/9/9/R8/9/9/9/R8/5K3 w\nSTART{\n1. R9+1 K4+1 2. R9-4 }END")
    assert record.end.fen().startswith("9/3k5/9/9/9/9/9/R8/R8/5K3")


def test_too_many_readings_are_refused():
    fen = "8/PPP5/8/8/8/8/5ppp/K4bnk w - - 0 1"
    with pytest.raises(RecordError, match="could mean"):
        one(f'[FEN "{fen}"]\n1. a8 -- 2. b8 -- 3. c8 -- ' + "Kb1 -- Ka1 -- " * 5000)


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("nocastling", "O-O", "has no castling"),
        ("chess", "d8=K", "cannot promote to king; choose queen, rook, bishop or knight"),
        ("chess", "Rh8=Q", "the rook cannot promote"),
        ("chess", "N@f3", "has no drops"),
    ],
)
def test_san_says_why_no_move_fits(name, text, reason):
    with pytest.raises(variantry.IllegalMove, match=reason):
        loaded(name).position("k7/3P4/8/8/8/8/8/4K2R w - - 0 1").move(text)


@pytest.mark.parametrize("save", [str.upper, str.lower, "\ufeff{}".format])
def test_letter_case_and_a_byte_order_mark_between_games(save):
    text = "1. e4 d5 2. exd5 Nf6 3. Qf3 *\n"
    assert list(variantry.reads(text + save(text))) == [one(text)] * 2


def test_seirawan_as_fairy_stockfish_writes_it():
    moves = ["g1f3", "e7e5", "g2g3", "g8f6", "f1h3", "f8c5e", "h1e1e", "e8e7h"]
    fen = pyffish.start_fen("seirawan")
    text = " ".join(pyffish.get_san_moves("seirawan", fen, moves))
    record = one(f'[Variant "S-Chess"]\n[FEN "{fen}"]\n1. {text}')
    assert line(record) == " ".join(moves)
    assert re.findall(r"[^\s.*]{2,}", variantry.writes(record).split("\n\n")[1]) == text.split()


def test_a_move_and_its_arrow_in_one_word():
    assert line(one('[Variant "amazons"]\n1. d1-d7/g7')) == "d1d7 @g7"


def test_a_random_start_without_a_fen_is_noted():
    assert "no FEN tag" in one('[Variant "chess960"] 1. e4').notes[0].reason
