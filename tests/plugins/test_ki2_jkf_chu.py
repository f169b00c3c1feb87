"""KI2, JKF, and KIF for chu shogi and Kyoto shogi."""

import json

import pytest
from records import as_people_save, line, one, random_record

import variantry
from variantry import Outcome, Record, RecordError

SHOGI = variantry.load("shogi")
KI2 = """\
先手：山田
後手：鈴木
*始め
▲７六歩    △３四歩    ▲２二角成  △同　銀
*一行目
▲５八金右  △５二金左  ▲４五角
まで7手で先手の勝ち

変化：3手
▲２二角不成△同飛
まで4手で中断
"""
JKF = """\
{
  "header": {"先手": "山田", "後手": "鈴木"},
  "moves": [
    {"comments": ["始め"]},
    {"move": {"from": {"x": 7, "y": 7}, "to": {"x": 7, "y": 6}, "color": 0, "piece": "FU"},
     "time": {"now": {"m": 1, "s": 2}}},
    {"move": {"from": {"x": 3, "y": 3}, "to": {"x": 3, "y": 4}, "color": 1, "piece": "FU"}},
    {"move": {"from": {"x": 8, "y": 8}, "to": {"x": 2, "y": 2}, "piece": "KA", "promote": true},
     "forks": [[{"move": {"from": {"x": 2, "y": 7}, "to": {"x": 2, "y": 6}, "piece": "FU"}}]]},
    {"move": {"from": {"x": 3, "y": 1}, "same": true, "piece": "GI"}, "comments": ["} {"]},
    {"move": {"to": {"x": 4, "y": 5}, "color": 0, "piece": "KA"}},
    {"special": "TORYO"}
  ]
}
"""
CHU = """\
手合割：中将棋
先手：山田
手数----指手---------消費時間--
   1   7八獅子 （←7十）
   2   6五獅子 （←6三）
   3手目 ▲9七仲人 （←9八）
   4手目一歩目 △6六獅子 （←6五）
   4手目二歩目 △6五獅子(じっと) （←6六）
   5   7七獅子 （←7八）
   6   7五歩兵 （←7四）
   7一歩目 7六獅子 （←7七）
   7二歩目 7五獅子 （←7六）
   8一歩目 仝獅子 （←6五）
   8二歩目 6五獅子（居食い） （←7五）
   9   投了
"""


def test_ki2():
    record = one(KI2)
    assert line(record) == "7g7f 3c3d 8h2b+ 3a2b 4i5h 4a5b B*4e"
    assert (record.outcome.winner, record.outcome.reason) == ("sente", "resignation")
    assert (record.root.comment, record.main_line[4].comment) == ("始め", "一行目")
    other = record.main_line[2].children[1]
    assert (str(other.move), str(other.children[0].move)) == ("8h2b", "8b2b")
    assert not record.notes


def test_jkf():
    record = one(JKF)
    assert line(record) == "7g7f 3c3d 8h2b+ 3a2b B*4e"
    assert (record.outcome.winner, record.tags["先手"]) == ("sente", "山田")
    assert record.main_line[1].properties == {"emt": ["62"]}
    assert str(record.main_line[2].children[1].move) == "2g2f"
    assert list(variantry.reads(f"[{JKF},{JKF}]")) == [record, record]


def test_chu_shogi():
    record = one(CHU)
    assert (record.variant.name, record.outcome.winner) == ("chushogi", "gote")
    assert line(record) == "f3f5 g10g8 d5d6 g8g8 f5f6 f9f8 f6f8 g8f8g8"
    assert one(CHU.replace("中将棋", "")) == record
    assert one("手合割：2枚王").start.at("g1").name == "prince"


def test_kyoto_shogi():
    moves = "1 ２四金(25)\n2 ５二歩成(51)\n3 １二桂成(24)\n4 同 と成(11)\n5 ４四玉(35)\n6 ３三金打"
    record = one(f"手合割：京都将棋\n{moves}")
    assert (record.variant.name, line(record)) == (
        "kyotoshogi",
        "2e2d- 5a5b+ 2d1b+ 1a1b- 3e4d +N*3c",
    )


@pytest.mark.parametrize("text", [KI2, JKF, CHU], ids=["ki2", "jkf", "chu"])
def test_as_people_save_it(text):
    clean = one(text)
    for data in as_people_save(text, "cp932", "euc_jp"):
        assert (one(data), one(data).outcome) == (clean, clean.outcome)


# The examples of the Japan Shogi Association's rules for writing moves.
@pytest.mark.parametrize(
    ("pieces", "moves"),
    [
        ("G9c G7b", {"８二金上": "9c8b", "８二金寄": "7b8b"}),
        ("G9b G7b", {"８一金左": "9b8a", "８一金右": "7b8a"}),
        ("G3i G2i", {"２八金左": "3i2h", "２八金直": "2i2h"}),
        (
            "+P7i +P8i +P9i +P9h +P8g",
            {"８八と右": "7i8h", "８八と左上": "9i8h", "８八と引": "8g8h"},
        ),
        ("S1g S3g S2i S3i", {"２八銀右": "1g2h", "２八銀左引": "3g2h", "２八銀直": "2i2h"}),
        ("+R9i +R8i", {"８八龍左": "9i8h", "８八龍右": "8i8h"}),
        ("+B9a +B8a", {"８二馬左": "9a8b", "８二馬右": "8a8b"}),
        ("G4i", {"５八金打": "G*5h", "５八金": "4i5h", "１五金": "G*1e"}),
    ],
    ids=range(8),
)
def test_the_words_that_tell_pieces_apart(pieces, moves):
    setup = SHOGI.position("8k/9/9/9/4K4/9/9/9/9 b G 1").edit()
    for each in pieces.split():
        setup.put(each[-2:], SHOGI.piece_for(each[:-2]))
    start = setup.position()
    for text, move in moves.items():
        written = variantry.writes(start.after(move), format="ki2")
        assert f"\n▲{text}\n" in written
        assert line(one(written)) == move


@pytest.mark.parametrize("format", ["ki2", "jkf"])
@pytest.mark.parametrize("seed", range(3))
def test_what_is_written_reads_back(format, seed):
    record = random_record(SHOGI, seed, plies=120)
    for node in record.walk():
        node.annotations = ()
    record.outcome = Outcome("gote", ["resignation", "timeout", "adjudication"][seed])
    empty = Record(SHOGI.position("4k4/9/9/9/9/9/9/9/4K4 w Pr 1"))
    first, again = variantry.reads(variantry.writes([empty, record], format=format))
    assert (first, again) == (empty, record)
    assert (again.outcome.winner, again.outcome.reason) == ("gote", record.outcome.reason)


def jkf(*steps, **more):
    return json.dumps({"header": {}, "moves": [{}, *steps]} | more) + "\n"


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("先手：a\n▲５八金\n", "move 1 ▲5八金: it could mean"),
        ("先手：a\n▲７八金右上 △５八金\n", "move 2 △5八金: gote has no such piece"),
        ("先手：a\n▲７六歩 ▲２六歩\n", "gote's turn"),
        ("先手：a\n▲７六歩 △３四\n", "move △3四: it is neither"),
        ("手合割：中将棋\n1一歩目 7八獅子 （←7十）\n", "no second step"),
        ("手合割：中将棋\n1 7八獅子 （←6十）\n", "the piece on g3 is"),
        (jkf({"move": {"to": {"x": 0, "y": 1}, "piece": "FU"}}), 'move 1: "move.to.x"'),
        (jkf({"move": {"to": {"x": 5, "y": 5}, "piece": "XX"}}), "not a piece"),
        (jkf(3), "JSON object"),
        (jkf(initial={"preset": "11"}), "no known start"),
        (jkf(header={"手合割": "安南将棋"}), "other rules"),
        (jkf()[:-4] + "\n", "not valid JSON"),
        ('{"moves": ' + "[" * 100_000 + "}\n", "too many levels"),
        (jkf(*[{}] * 100_005), "100,000 moves"),
    ],
    ids=range(14),
)
def test_one_bad_game_costs_no_other(bad, cause):
    errors, good = [], jkf() if bad[0] == "{" else "先手：b\n▲７六歩\n"
    records = list(variantry.reads(good + bad + good, on_error=errors.append))
    assert [record.number for record in records] == [1, 3]
    assert cause in str(errors[0]) and errors[0].line > good.count("\n")


def test_a_ki2_file_that_lost_its_last_moves_gets_a_note():
    assert "counts 9 moves" in one("▲７六歩\nまで9手で先手の勝ち").notes[0].reason


def test_jkf_refuses_minishogi():
    with pytest.raises(RecordError, match="9 by 9"):
        variantry.writes(variantry.load("minishogi").start(), format="jkf")
