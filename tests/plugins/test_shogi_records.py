"""KIF, CSA, USI lines, and the PGN that other programs write for shogi."""

import random

import pyffish
import pytest
from records import line, one, random_record

import variantry
from variantry import Outcome, Record, RecordError

SHOGI = variantry.load("shogi")
OPENING = "7g7f 3c3d 8h2b+ 3a2b B*4e"
KIF = """\
# ---- a program's own remark ----
開始日時：2024/03/05(火) 19:07:12
棋戦：練習
手合割：平手\u3000\u3000
先手：山田太郎
後手：鈴木花子
手数----指手---------消費時間--
*始め
   1 ７六歩(77)   ( 0:16/00:00:16)
   2 ３四歩(33)   ( 1:02/00:01:02)+
*一行目
*二行目
   3 ２二角成(88) ( 0:01/00:00:17)+
&しおり
   4 同　銀(31)   ( 0:02/00:01:04)
   5 ４五角打     ( 0:03/00:00:20)
   6 投了         ( 0:04/00:01:08)
まで5手で先手の勝ち

変化：6手
   6 ５二金(61)

変化：3手
   3 ２二角不成(88)
   4 同銀(31)+

変化：4手
   4 同　飛(82)
   5 中断

変化：2手
   2 ８四歩(83)
"""
CSA = """\
V2.2
N+山田太郎
N-鈴木花子
$EVENT:練習, 二局目
$START_TIME:2024/03/05 19:07:12
P1-KY-KE-GI-KI-OU-KI-GI-KE-KY
P2 * -HI *  *  *  *  * -KA *
P3-FU-FU-FU-FU-FU-FU-FU-FU-FU
P4 *  *  *  *  *  *  *  *  *
P5 *  *  *  *  *  *  *  *  *
P6 *  *  *  *  *  *  *  *  *
P7+FU+FU+FU+FU+FU+FU+FU+FU+FU
P8 * +KA *  *  *  *  * +HI *
P9+KY+KE+GI+KI+OU+KI+GI+KE+KY
+
+7776FU
T16
-3334FU,T62.5
'*一行目, 続き
+8822UM,T1,-3122GI,T2
+0045KA
%TORYO
"""
USI = f"position startpos moves {OPENING} resign\n"
PROBLEM = """\
後手の持駒：残り全部
  ９ ８ ７ ６ ５ ４ ３ ２ １
+---------------------------+
| ・ ・ ・ ・v玉 ・ ・ ・v杏|一
| ・ ・ ・ ・ ・ ・ ・ ・ ・|二
| ・ ・ ・ ・ と ・ ・ ・ ・|三
| ・ ・ ・ ・ ・ ・ ・ ・ ・|四
| ・ ・ ・ ・ ・ ・ ・ ・ ・|五
| ・ ・ ・ ・ ・ ・ ・ ・ ・|六
| ・ ・ ・ ・ ・ ・ ・ ・ ・|七
| ・ ・ ・ ・ ・ ・ ・ ・ ・|八
| ・ ・ ・ ・ ・ ・ ・ ・ ・|九
+---------------------------+
先手の持駒：金二　歩十一
"""
PROBLEM_SFEN = "4k3+l/9/4+P4/9/9/9/9/9/9 b 2G11P2r2b2g4s4n3l6p 1"


def tree(node):
    return {str(child.move): tree(child) for child in node.children}


def test_all_that_kif_can_hold():
    record = one(KIF)
    assert (line(record), record.outcome) == (OPENING, Outcome("sente", "resignation"))
    assert (record.tags["先手"], record.notes) == ("山田太郎", [])
    root, _, second, third, fourth, _ = record.main_line
    assert (root.comment, second.comment) == ("始め", "一行目\n二行目")
    assert (second.properties, third.properties["bookmark"]) == ({"emt": ["62"]}, ["しおり"])
    assert [tree(node) for node in fourth.children] == [{}, {"6a5b": {}}]
    assert tree(second)["8h2b"] == {"3a2b": {}, "8b2b": {}}
    assert list(tree(root)["7g7f"]) == ["3c3d", "8c8d"]
    written = variantry.writes(record, format="kif")
    assert one(written) == record
    assert KIF[KIF.index("手数--") : KIF.index("   4 同　")] in written
    assert "   6 投了         ( 0:04/00:01:08)\nまで5手で先手の勝ち\n" in written


def test_all_that_csa_can_hold():
    record = one(CSA)
    assert (line(record), record.outcome) == (OPENING, Outcome("sente", "resignation"))
    assert (record.tags["N-"], record.tags["EVENT"]) == ("鈴木花子", "練習, 二局目")
    second = record.main_line[2]
    assert (second.comment, second.properties) == ("一行目, 続き", {"emt": ["62.5"]})
    written = variantry.writes(record, format="csa")
    assert written.startswith("'CSA encoding=UTF-8\nV3.0\nN+山田太郎\n")
    assert "\nPI\n+\n+7776FU\nT16\n-3334FU\nT62.5\n" in written
    assert one(written) == record


def test_a_usi_line_in_an_engines_log():
    record = one(f"12:00 > {USI}", format="usi")
    assert (line(record), len(record.notes)) == (OPENING, 1)


def test_names_dates_and_times_pass_between_formats():
    pgn = variantry.writes(one(KIF), format="pgn")
    assert '[Date "2024.03.05"]' in pgn and '[White "山田太郎"]' in pgn and "[%emt 0:01:02]" in pgn
    csa = variantry.writes(one(pgn), format="csa")
    assert "N+山田太郎\nN-鈴木花子\n" in csa and "$START_TIME:2024/03/05" in csa and "T62\n" in csa
    assert "棋戦：練習\n" in variantry.writes(one(csa), format="kif")


@pytest.mark.parametrize("text", [KIF, CSA, USI], ids=["kif", "csa", "usi"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("cp932"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: "2024 club games\n-----\n" + text.replace("\n", " \n\n"),
        lambda text: "1. Round\n" + text,
        str.lower,
        str.upper,
    ],
)
def test_files_as_people_save_them(text, save):
    record = one(save(text))
    assert (record, record.outcome) == (one(text), Outcome("sente", "resignation"))
    assert not any("encoding" in note.reason for note in record.notes)


@pytest.mark.parametrize(
    ("text", "sfen"),
    [
        (PROBLEM, PROBLEM_SFEN),
        ("P-51OU11NY\nP+53TO00KI00KI" + "00FU" * 11 + "\nP-00AL\n+", PROBLEM_SFEN),
        (f"sfen {PROBLEM_SFEN}", PROBLEM_SFEN),
        (PROBLEM + "手数＝31\n後手番", PROBLEM_SFEN.replace(" b ", " w ")[:-1] + "32"),
        ("手合割：香落ち", "lnsgkgsn1/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"),
        ("手合割：五枚落ち", "2sgkgsn1/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"),
        ("手合割：左七枚落ち", "2sgkg3/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"),
        ("PI82HI22KA\n-", "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"),
        ("手合割：5五将棋", "rbsgk/4p/5/P4/KGSBR b - 1"),
        ("position sfen rbsgk/4p/5/P4/KGSBR b - 1", "rbsgk/4p/5/P4/KGSBR b - 1"),
    ],
    ids=range(10),
)
def test_start_positions(text, sfen):
    record = one(text)
    assert record.start == variantry.load("shogi" if "9" in sfen else "minishogi").position(sfen)
    assert variantry.writes(record, format="usi") == f"position sfen {sfen}\n"
    assert one(variantry.writes(record, format="kif")).start == record.start
    assert one(variantry.writes(record, format="csa")).start.placement == record.start.placement


@pytest.mark.parametrize(
    ("kif", "csa", "winner", "reason"),
    [
        ("投了", "%TORYO", "sente", "resignation"),
        ("切れ負け", "%TIME_UP", "sente", "timeout"),
        ("反則負け", "%ILLEGAL_MOVE", "sente", "illegal_move"),
        ("反則勝ち", "%+ILLEGAL_ACTION", "gote", "illegal_move"),
        ("入玉勝ち", "%KACHI", "gote", "impasse"),
        ("詰み", "%TSUMI", "sente", "checkmate"),
        ("持将棋", "%JISHOGI", None, "impasse"),
        ("千日手", "%SENNICHITE", None, "repetition"),
        ("中断", "%CHUDAN", None, "aborted"),
    ],
)
def test_endings_with_gote_to_move(kif, csa, winner, reason):
    first, second = one(f"1 ７六歩(77)\n2 {kif}"), one(f"PI\n+\n+7776FU\n{csa}")
    assert first.outcome == second.outcome == Outcome(winner, reason)
    assert variantry.writes(first, format="csa").endswith(f"\n{csa}\n")
    assert f"\n   2 {kif}\n" in variantry.writes(second, format="kif")


@pytest.mark.parametrize(
    "text", ["1 ７六歩(77)\n2 ３五歩(33)\n3 反則勝ち", "PI\n+\n+7776FU\n-3335FU\n%ILLEGAL_MOVE"]
)
def test_a_game_that_was_lost_by_an_illegal_move(text):
    record = one(text)
    assert (line(record), record.outcome) == ("7g7f", Outcome("sente", "illegal_move"))
    assert len(record.notes) == 1 and "Illegal move" in record.main_line[-1].comment


@pytest.mark.parametrize("name", ["shogi", "minishogi"])
@pytest.mark.parametrize("format", ["kif", "csa", "usi"])
def test_what_is_written_reads_back(name, format):
    records = [random_record(variantry.load(name), seed, 150) for seed in range(3)]
    for node in (node for record in records for node in record.walk()):
        node.annotations = ()
    read = list(variantry.reads(variantry.writes(records, format=format)))
    assert list(map(line, read)) == list(map(line, records))
    assert read == records or all("variations" in record.notes[0].reason for record in records)
    assert format != "kif" or read == records


@pytest.mark.parametrize("format", ["kif", "csa"])
def test_text_cannot_become_a_line_of_the_format(format):
    text = "a\n/\n%TORYO\r1 投了\nresult: gote x\u2028手合割：香落ち"
    tags = {"White": text, "Note": text, "手合割": "香落ち", "a\n%TORYO": "b", "変化": "1手"}
    record = Record(SHOGI.start().after("7g7f"), tags)
    record.main_line[1].comment = text
    read = one(variantry.writes(record, format=format))
    assert (line(read), read.outcome, read.start, read.notes) == ("7g7f", None, record.start, [])
    assert read.main_line[1].comment.splitlines() == text.splitlines()


GOOD = {"kif": "手合割：平手\n1 ７六歩(77)\n", "csa": "V2\nPI\n+\n+7776FU\n/\n", "usi": "7g7f\n"}


@pytest.mark.parametrize(
    ("format", "bad", "cause"),
    [
        ("kif", "先手：a\n1 ７五歩(77)", "cannot move to 7e"),
        ("kif", "先手：a\n1 ７六金(77)", "the piece on 7g is"),
        ("kif", "先手：a\n1 同　歩(77)", "move before"),
        ("kif", "先手：a\n1 ７六歩(77)\n3 ３四歩(33)", "move 2 should come here"),
        ("kif", "先手：a\n1 ７六歩(77)\n2 ３四象(33)", "no piece"),
        ("kif", "先手：a\n1 ７六歩(77)\n変化：9手", "not above it"),
        ("kif", "手合割：その他\n1 ７六歩(77)", "has no board"),
        ("kif", "先手：a\n| ・ ・|一\n1 ７六歩(77)", "needs 9 squares"),
        ("kif", "先手：a\n" + "2 投了\n" * 100_001, "100,000 moves"),
        ("csa", "PI\n+\n-3334FU\n/", "sente's turn"),
        ("csa", "PI82KA\n-\n/", "PI takes off"),
        ("csa", "PI\n+\n+7776FU\n%TORYO\n-3334FU\n/", "already ended"),
        ("csa", "PI\n+\n+776FU\n/", "not a move"),
        ("usi", "position startpos moves 7g7f 7f7e", "move 2 7f7e"),
        ("usi", "position sfen 9/9 b - 1", "start position"),
    ],
    ids=lambda text: ascii(text[-12:]),
)
def test_one_bad_game_costs_no_other(format, bad, cause):
    errors, good = [], GOOD[format]
    records = list(variantry.reads(f"{good}{bad}\n{good}", on_error=errors.append))
    assert [(record.number, line(record)) for record in records] == [(1, "7g7f"), (3, "7g7f")]
    assert len(errors) == 1 and cause in str(errors[0]) and errors[0].line > good.count("\n")


@pytest.mark.parametrize("format", ["kif", "csa", "usi"])
def test_these_formats_are_for_shogi(format):
    with pytest.raises(RecordError, match="for shogi and minishogi only"):
        variantry.writes(variantry.load("chess").start(), format=format)


@pytest.mark.parametrize(
    "moves",
    [
        "1. P-76 P-34 2. Bx22+ Sx22 3. B*45",
        "1. P76 P34 2. Bx22+ Sx22 3. B'45",
        "1. Pc4 Pg6 2. Bxh8+ Sxh8 3. B@f5",
        "1. c4 g6 2. Bxh8+ Sxh8 3. B@f5",
        "1. Pc4 Pg6 2. Bxh8=H Sxh8 3. B@f5",
    ],
)
def test_other_programs_pgn(moves):
    record = one(f'[Variant "shogi"]\n{moves}')
    assert line(record) == OPENING
    assert one(variantry.writes(record)) == record
    assert line(one(variantry.writes(record, notation="cutechess"))) == OPENING


@pytest.mark.parametrize(
    ("name", "notation"),
    [
        *(("shogi", "SAN"), ("shogi", "SHOGI_HODGES_NUMBER"), ("shogi", "SHOGI_HOSKING")),
        *(("minishogi", "SAN"), ("minishogi", "SHOGI_HODGES_NUMBER")),
        *(("janggi", "SAN"), ("janggi", "LAN")),
    ],
)
def test_what_fairy_stockfish_writes(name, notation):
    position, draw, moves = variantry.load(name).start(), random.Random(1), []
    while len(moves) < 120 and not position.outcome():
        legal = position.legal_moves()
        passes = [move for move in legal if move.tag == "pass" and len(moves) % 9 == 1]
        move = draw.choice(passes or [m for m in legal if m.captures or m.becomes] or legal)
        moves.append(position.write(move, "uci"))
        position = position.after(move)
    code = getattr(pyffish, f"NOTATION_{notation}")
    texts = pyffish.get_san_moves(name, pyffish.start_fen(name), moves, False, code)
    assert one(f'[Variant "{name}"]\n' + " ".join(texts)).end == position


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp"])
@pytest.mark.parametrize("name", ["森", "山田", "羽生善治", "試験将棋"])
@pytest.mark.parametrize("text", ["N+{}\nPI\n+\n+7776FU\n", "先手：{}\n1 ７六歩(77)\n"])
def test_the_two_japanese_encodings(text, name, encoding):
    record = one(text.format(name).encode(encoding))
    assert (list(record.tags.values()), line(record)) == ([name], "7g7f")


TWO_MOVES = "V2\nN+ann\nN-bob\nPI\n+\n+7776FU\nT1\n-3334FU\nT1\n"


# What shogi-server logs for each of its results, with sente to move.
@pytest.mark.parametrize(
    ("lines", "winner", "reason"),
    [
        ("%TORYO\n'summary:toryo:ann lose:bob win", "gote", "resignation"),
        ("%TORYO\n'summary:abnormal:ann win:bob lose", "sente", "forfeit"),
        ("%TORYO\n'summary:abnormal:bob lose:ann win", "sente", "forfeit"),
        ("'summary:time up:ann lose:bob win", "gote", "timeout"),
        ("%KACHI\nT1\n%KACHI\n'summary:kachi:ann win:bob lose", "sente", "impasse"),
        ("%KACHI\nT1\n%KACHI\n'summary:illegal kachi:ann lose:bob win", "gote", "illegal_move"),
        ("'ILLEGAL_MOVE(+2726KI)\n'summary:illegal move:ann lose:bob win", "gote", "illegal_move"),
        ("+2725FU\nT1\n'summary:illegal move:ann lose:bob win", "gote", "illegal_move"),
        ("'summary:uchifuzume:ann lose:bob win", "gote", "illegal_move"),
        ("'summary:oute_kaihimore:ann lose:bob win", "gote", "illegal_move"),
        ("'summary:oute_sennichite:ann win:bob lose", "sente", "perpetual_check"),
        ("'summary:sennichite:ann draw:bob draw", None, "repetition"),
        ("'summary:max_moves:ann draw:bob draw\n'$END_TIME:2024/03/05", None, "move_limit"),
        ("'summary:something new:ann win:bob lose", "sente", "unknown"),
        ("#TIME_UP", "gote", "timeout"),
        ("%TORYO\n#RESIGN\n#GOTE_WIN", "gote", "resignation"),
        ("#DISCONNECT\n#SENTE_WIN", "sente", "forfeit"),
        ("%KACHI\n#ILLEGAL_MOVE", "gote", "illegal_move"),
        ("%KACHI\n#JISHOGI\n#SENTE_WIN", "sente", "impasse"),
        ("+2725FU\nT5\n#ILLEGAL_MOVE\n#GOTE_WIN", "gote", "illegal_move"),
        ("#SENNICHITE\n#DRAW", None, "repetition"),
    ],
)
def test_the_server_says_who_won(lines, winner, reason):
    record = one(TWO_MOVES + lines)
    assert (line(record), record.outcome) == ("7g7f 3c3d", Outcome(winner, reason))
    for format in ("csa", "kif", "pgn"):
        assert one(variantry.writes(record, format=format)).outcome == record.outcome


def test_a_comment_that_quotes_a_summary_decides_nothing():
    assert one(TWO_MOVES + "'*summary:toryo:ann win:bob lose").outcome is None


@pytest.mark.parametrize(
    ("text", "rank", "notes"),
    [
        ("手合割：三枚落ち\n1 １二香(11)", "1nsgkgsnl", 0),
        ("手合割：三枚落ち\n1 ９二香(91)", "lnsgkgsn1", 0),
        ("手合割：三枚落ち\n1 ３四歩(33)", "lnsgkgsn1", 1),
        ("場所：https://lishogi.org/a\n手合割：三枚落ち\n1 ３四歩(33)", "1nsgkgsnl", 0),
        ("手合割：三枚落ち\n1 １二香(11)\n2 反則勝ち", "1nsgkgsnl", 0),
        ("手合割：七枚落ち\n1 ４二銀(31)", "3gkgs2", 0),
        ("手合割：7枚落\n1 ６二銀(71)", "2sgkg3", 0),
        ("手合割：トンボ＋香", "l3k3l", 0),
    ],
    ids=range(8),
)
def test_handicaps_that_programs_differ_on(text, rank, notes):
    record = one(text)
    assert (record.start.fen().split("/")[0], len(record.notes)) == (rank, notes)


@pytest.mark.parametrize(
    ("name", "sfen"),
    [
        ("歩三兵", "4k4/9/9/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w 3p 1"),
        ("飛香得", "lnsgkgsn1/7b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w RL 1"),
    ],
    ids=range(2),
)
def test_handicaps_with_pieces_in_hand(name, sfen):
    assert one(f"手合割：{name}").start == SHOGI.position(sfen)


@pytest.mark.parametrize("name", ["三枚", "五枚", "左五枚", "左七枚", "右七枚"], ids=range(5))
def test_a_handicap_that_some_programs_lack_is_written_as_a_board(name):
    record = one(f"手合割：{name}落ち\n1 ３四歩(33)")
    text = variantry.writes(record, format="kif")
    assert "手合割" not in text and "後手番" in text and one(text) == record


@pytest.mark.parametrize("name", ["安南将棋", "王手将棋", "Annan"], ids=range(3))
def test_other_kinds_of_shogi_are_refused(name):
    with pytest.raises(RecordError, match="has other rules"):
        one(f"手合割：{name}\n{PROBLEM}")
    assert one(f"手合割：{name}\n{PROBLEM}", variant="shogi").start == one(PROBLEM).start
    assert one(f"手合割：詰将棋\n{PROBLEM}").start == one(PROBLEM).start


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("2 トライ", "try"),
        ("*時間切れにて終局", "timeout"),
        ("2 ３五歩(33)\n*反則手にて終局", "illegal_move"),
    ],
    ids=range(3),
)
def test_the_endings_of_other_programs(lines, reason):
    assert one(f"場所：81Dojo\n1 ７六歩(77)\n{lines}").outcome == Outcome("sente", reason)


def test_kif_says_that_it_drops_fractions_of_seconds():
    variantry.writes(record := one("PI\n+\n+7776FU\nT1.5"), format="kif")
    assert "fractions of seconds" in record.notes[0].reason
