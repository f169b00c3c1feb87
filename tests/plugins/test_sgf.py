import pickle

import pytest
from records import line, one, random_record
from sgfmill import sgf, sgf_moves
from sgfmill.common import format_vertex

import variantry
from variantry import RecordError


def stones(position):
    return {name: piece.side[0] for name, piece in position.pieces().items()}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("go", {"size": 9, "handicap": 3}),
        ("go-japanese", {"size": 13, "komi": -2}),
        ("go-chinese", {"size": 19, "handicap": 5}),
        ("go-aga", {"size": 7}),
        ("go-newzealand", {"size": 5}),
        ("go-tromptaylor", {"size": 21}),
    ],
)
def test_we_and_sgfmill_read_what_we_write(name, options):
    records = [random_record(variantry.load(name, **options), seed, 90) for seed in range(3)]
    assert list(variantry.reads(variantry.writes(records))) == records
    for record in records:
        game = sgf.Sgf_game.from_string(variantry.writes(record))
        board, plays = sgf_moves.get_setup_and_moves(game)
        assert " ".join(format_vertex(point) for _, point in plays) == line(record)
        for colour, point in plays:
            if point:
                board.play(*point, colour)
        assert {format_vertex(p): c for c, p in board.list_occupied_points()} == stones(record.end)
        assert game.get_komi() == record.variant.options["komi"]
        comments = [
            node.get("C") if node.has_property("C") else "" for node in game.get_main_sequence()
        ]
        assert comments == [node.comment for node in record.main_line]


WILD = """A title (not a game)
(FileFormat[1]SiZe[9:5]AP[a]AP[b]PB[x\\]y\\\\]XX[1]C[soft\\
break]AB[aa:bb]
;W[cc]WL[12.5]TE[2]LB[aa:x][bb:y];AE[aa]PL[W];W[tt];W[dd]B[]
(;B[ee];)(;B[ed])))"""


def test_all_that_a_game_can_hold():
    record = one(WILD)
    assert (record.variant.board.files, record.variant.board.ranks) == (9, 5)
    assert (record.tags["PB"], record.tags["XX"], record.root.comment) == (
        "x]y\\",
        "1",
        "softbreak",
    )
    assert (record.start.turn, set(stones(record.start))) == ("white", {"A5", "B5", "A4", "B4"})
    assert line(record) == "C3 pass D2 pass E1"
    assert "".join(node.side[0] for node in record.main_line if node.move) == "wwwbb"
    first = record.main_line[1]
    assert (first.clock, first.annotations, first.properties) == (
        12.5,
        (3,),
        {"LB": ["aa:x", "bb:y"]},
    )
    assert "A5" not in stones(record.end)
    assert (record.root.properties, record.faults) == ({"AP": ["a", "b"]}, [])
    assert "A title" in str(record.notes[0])
    assert one(variantry.writes(record)) == record
    assert pickle.loads(pickle.dumps(record.end)) == record.end


@pytest.mark.parametrize(
    ("root", "name", "komi", "noted"),
    [
        ("", "go-japanese", 0, False),
        ("RU[korean]KM[0.500000]", "go-japanese", 0.5, False),
        ("RU[Old Chinese]KM[375]AP[foxwq]", "go-chinese", 7.5, False),
        ("RU[cn]KM[650]AP[GNU Go]AP[foxwq]", "go-chinese", 6.5, False),
        ("RU[AGA]KM[50]AP[foxwq]", "go-aga", 0.5, False),
        ("RU[NZ]KM[]", "go-newzealand", 0, False),
        ("RU[GOE]KM[8]", "go-newzealand", 8, True),
        ("KM[six]", "go-japanese", 0, True),
    ],
)
def test_rules_and_komi(root, name, komi, noted):
    record = one(f"(;{root};B[aa])")
    assert (record.variant.name, record.variant.options["komi"]) == (name, komi)
    assert bool(record.notes) == noted
    assert one(variantry.writes(record)) == record


@pytest.mark.parametrize(
    ("text", "black"),
    [
        ("(;HA[2];W[aa])", {"D4", "Q16"}),
        ("(;HA[2];AB[bb][cc];W[aa])", {"B18", "C17"}),
        ("(;HA[2];B[bb];B[cc];W[aa])", {"B18", "C17"}),
        ("(;HA[1];W[aa])", set()),
        ("(;HA[13]AB[bb];W[aa])", {"B18"}),
    ],
)
def test_handicap(text, black):
    record = one(text)
    assert stones(record.end) == dict.fromkeys(black, "b") | {"A19": "w"}
    assert one(variantry.writes(record)) == record


@pytest.mark.parametrize(
    ("moves", "fault", "board"),
    [
        (";W[bb];B[cb];W[bb]", "move 3 (B4): that retakes the ko", "1Ss2/Ss1s1/1Ss2/5/5"),
        (";W[aa]", "move 1 (A5): that is suicide", "1Ss2/S1Ss1/1Ss2/5/5"),
        (";B[db]", "move 1 (D4): there is already", "1Ss2/S1SS1/1Ss2/5/5"),
    ],
)
def test_an_illegal_move_is_carried_out_and_reported(moves, fault, board):
    setup = "AB[ba][ab][bc][cb]AW[ca][db][cc]"
    record = one(f"(;SZ[5]{setup}{moves})")
    assert record.end.fen().split()[0] == board
    assert fault in str(record.faults[-1])


def test_play_goes_on_after_two_passes():
    record = one("(;SZ[9];B[];W[];B[aa])")
    assert (line(record), record.faults) == ("pass pass A9", [])


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("(;GM[2];B[aa])", "these can: Go (1), gomoku (4)"),
        ("(;SZ[37])", 'not "37"'),
        ("(;SZ[9];B[aa];W[jj])", 'move 2: W: "jj" is not a point'),
        ("(;GM[1];B[aa]", "has no closing )"),
        ("(;GM[1];[aa])", "belongs to no property"),
        ("(;GM[1];B[aa]);W[bb])", "outside the game's parentheses"),
        ("(;GM[1]" + ";" * 100_001 + ")", "100,000 moves"),
    ],
    ids=lambda text: text[:20],
)
def test_one_bad_game_costs_no_other(bad, cause):
    errors, good = [], "(;FF[4]SZ[9];B[cc])\n"
    records = list(variantry.reads(f"{good}{bad}\n{good}", on_error=errors.append))
    assert [line(record) for record in records] == ["C7", "C7"]
    assert [(error.game, error.line, cause in str(error)) for error in errors] == [(2, 2, True)]


def test_thousands_of_nested_variations():
    record = one("(;SZ[5]" + "(;B[aa](;AE[aa]" * 3000 + ")" * 6001)
    assert len(record.moves) == 3000
    assert one(variantry.writes(record)) == record


def test_a_value_across_blocks_and_a_backslash_in_a_second_byte():
    assert len(one("(;C[" + "\\]x" * 100_000 + "])").root.comment) == 200_000
    assert one("(;PB[能]PW[x])".encode("cp932"), encoding="cp932").tags["PB"] == "能"


def test_sgf_is_for_go():
    with pytest.raises(RecordError, match="SGF is for writing Go"):
        variantry.writes(variantry.load("chess").start(), format="sgf")


@pytest.mark.parametrize(
    ("charset", "encoding", "name"),
    [
        ("GB2312", "gb2312", "陈静"),
        ("gb2312", "gbk", "朱镕"),
        ("EUC-JP", "euc_jp", "山田太郎"),
        ("windows-1251", "cp1251", "Иван"),
        ("Big5", "big5", "許功"),
        ("Shift_JIS", "cp932", "髙能"),
        ("KOI8-R", "koi8_r", "Иван"),
        ("ISO-8859-2", "iso8859_2", "Łoś"),
        ("ISO-2022-JP", "iso2022_jp", "山田"),
        ("GB2312", "utf-8-sig", "陈静"),  # saved again by an editor
        ("ISO-8859-1", "utf-8", "Müller"),
        ("hex", "utf-8", "plain"),
        ("UTF-16", "utf-8", "plain"),
    ],
)
def test_the_declared_charset(charset, encoding, name):
    record = one(f"(;PB[{name}]CA[{charset}];B[pd])".encode(encoding))
    assert (record.tags["PB"], line(record)) == (name, "Q16")
    assert not any("guessed" in note.reason for note in record.notes)


@pytest.mark.parametrize("declared", ["", "CA[UTF-8]"])
def test_a_guessed_encoding_is_noted(declared):
    record = one(f"(;{declared}EV[第一回の対局です]PB[山田太郎];B[pd])".encode("cp932"))
    assert record.tags["PB"] == "山田太郎"
    assert "guessed that the encoding is cp932" in record.notes[-1].reason


def test_a_title_in_te():
    record = one("(\nTE[Spring League]\nKM[6.5]\n;B[qd]TE[1];W[dd])")
    assert record.tags["TE"] == "Spring League"
    assert [node.annotations for node in record.main_line] == [(), (1,), ()]
    assert one(variantry.writes(record)) == record


@pytest.mark.parametrize(
    "text",
    [
        "(;SZ[9]KM[6.5]PB[a]AB[cc,gg];W[ee])",
        "(;SZ[9]KM[6.5]PB[a]AB[cc],[gg];W[e,e])",
        "(;SiZe[9]KoMi[6.5]PlayerBlack[a]AddBlack[cc, gg];White[ee])",
        "(;SIZE[9]KOMI[6.5]PLAYERBLACK[a]ADDBLACK[CC][GG];WHITE[EE])",
        "(;Size[9]Komi[6.5]Pb[a]addblack[cc gg];w[ee])",
    ],
)
def test_other_ways_to_write_names_and_points(text):
    assert one(text) == one("(;SZ[9]KM[6.5]PB[a]AB[cc][gg];W[ee])")


def test_a_komi_of_0_from_fox_is_noted():
    assert "Fox" in one("(;AP[foxwq]KM[0];B[aa])").notes[0].reason


HEX = "(;FF[4]GM[11]SZ[5];B[C2]C[Too strong.];W[swap-pieces];B[d1];W[resign])"


def test_hex():
    record = one(HEX)
    assert {cell: piece.side for cell, piece in record.end.pieces().items()} == {
        "b3": "white",
        "d1": "black",
    }
    assert (record.outcome.winner, record.outcome.reason) == ("black", "resignation")
    text = variantry.writes(record).replace("\n", "")
    assert text == "(;FF[4]GM[11]CA[UTF-8]SZ[5]RE[B+R];B[c2]C[Too strong.];W[swap-pieces];B[d1])"


def test_hex_is_won_across_a_board_of_any_size():
    record = one("(;GM[11]SZ[3:2];B[b1];W[c1];B[a2])")  # b1 touches a2, and Black joins the rows
    assert record.end.outcome().winner == "black"
    assert one("(;GM[11];B[k11])").variant == variantry.load("hex")
    with pytest.raises(RecordError, match='"l1" is not a cell on a 11 by 11 board'):
        one("(;GM[11];B[l1])")


@pytest.mark.parametrize(
    ("text", "board", "winner"),
    [
        ("GM[11];B[d2];W[swap-pieces];W[e7];B[g5]", {"d2": "b", "e7": "w", "g5": "b"}, None),
        ("GM[11];B[d2];W[swap];C[Now White.];W[e7]", {"d2": "b", "e7": "w"}, None),
        ("GM[11];B[d2];W[swap-sides];W[e7]", {"d2": "b", "e7": "w"}, None),
        ("GM[11];B[d2];W[swap];B[e7];W[pass];B[a1]", {"b4": "w", "e7": "b", "a1": "b"}, None),
        ("SZ[11];B[d2];W[e7]", {"d2": "b", "e7": "w"}, None),
        # Little Golem has no GM, and writes W for the first player, who is PB and B in RE.
        ("EV[hex.ch.1]SZ[13]RE[B];W[cb];B[ff];W[dg];B[resign]", {"c2": "b", "f6": "w", "d7": "b"}, "black"),
        ("EV[null]SZ[11]RE[W];W[ad];B[swap];W[eg]", {"d1": "w", "e7": "b"}, "white"),
        ("EV[null]SZ[11]SO[https://www.littlegolem.net];W[ad]", {"a4": "b"}, None),
    ],
)  # fmt: skip
def test_other_programs_hex(text, board, winner):
    record = one(f"(;FF[4]{text})")
    assert (record.variant.name, stones(record.end)) == ("hex", board)
    assert (record.outcome and record.outcome.winner) == winner
    again = one(variantry.writes(record))
    assert (again, again.outcome) == (record, record.outcome)


def test_other_games_without_gm():
    assert one("(;SZ[11];W[cb];B[ff])").variant.name == "go-japanese"
    assert stones(one("(;SZ[11];W[cb])", variant="hex").end) == {"c2": "b"}
    assert one("(;EV[go19.ch.1]SO[http://www.littlegolem.com];B[pd])").variant.name == "go-japanese"
    with pytest.raises(RecordError, match='a game of "havannah"'):
        one("(;EV[havannah.ch.1]SZ[10]SO[http://www.littlegolem.com];W[J10])")
    with pytest.raises(RecordError, match="must be White's"):
        one("(;GM[11];B[d2];W[swap-sides];B[e7])")


def test_sgf_says_that_it_drops_the_prisoners_at_the_start():
    go = variantry.load("go-japanese", size=9)
    for moves, is_lost in ((["A2", "A1", "B1"], True), (["A2", "A1", "C1"], False)):
        record = variantry.Record(go.position(go.start().after(*moves).fen()))
        variantry.writes(record)
        assert ["prisoners" in note.reason for note in record.notes] == [True] * is_lost


def test_a_game_that_names_another_charset_than_the_first_is_noted():
    data = "(;CA[GBK]PB[陈静])".encode("gbk") + "(;CA[Big5]PB[許功])".encode("big5")
    assert [len(record.notes) for record in variantry.reads(data)] == [0, 1]
