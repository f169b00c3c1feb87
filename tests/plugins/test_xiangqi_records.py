import struct

import pytest
from records import line, one, random_record

import variantry
from variantry import RecordError

OPENING = "h2e2 h9g7 g3g4"


@pytest.mark.parametrize(
    "text",
    [
        "1.炮二平五 马８进７\n2.兵三进一",
        '[Game "Chinese Chess"]\n1. 炮二平五\n{x}\n1. 馬８進７ 2. 兵三進一 *\n====\n欢迎',
        '[White "a"]\n1. Ｃ２＝５ Ｈ８＋７ 2. Ｐ３＋１',
        "1. C2=5 h8+7\n2. P3+1",
        "1. P2-5 M8.7 2. B3.1",
        '[Format "ICCS"]\n1. H2-E2 H9-G7 2. G3-G4',
        "1. h2e2 h9g7 2. g3g4",
        '[Variant "xiangqi"]\n1. Che2 Hg7 2. g4',
        '[Variant "Xiangqi"]\n1. Che3 Hg8 2. Pg5',
        '[Variant "Xiangqi"]\n1. h3e3 h10g8 2. g4g5',
        "FORMAT  WXF\nRED  a;1500;;\nSTART{\n 1. C2.5 H8+7! !2. P3+1 }END",
        "[DhtmlXQ]\n[DhtmlXQ_movelist]774770626665[/DhtmlXQ_movelist]\n[/DhtmlXQ]",
    ],
)
def test_one_opening_in_every_form(text):
    record = one(text)
    assert (record.variant.name, line(record)) == ("xiangqi", OPENING)


@pytest.mark.parametrize("encoding", ["gb18030", "big5", "utf-8-sig", "utf-16"])
def test_encodings(encoding):
    text = (
        '[Event "全國象棋個人賽"]\n[Red "許銀川"]\n\n1. 炮二平五 馬８進７\n2. 兵三進一 車９平８\n'
    )
    assert one(text.encode(encoding), encoding=encoding).tags["Red"] == "許銀川"
    assert line(one(text.encode(encoding))) == f"{OPENING} i9h9"


@pytest.mark.parametrize(
    "notation", "wxf chinese chinese:traditional vietnamese iccs xboard pychess uci".split()
)
def test_each_notation_reads_back(notation):
    for seed in range(3):
        record = random_record(variantry.load("xiangqi"), seed, 100)
        assert one(variantry.writes(record, notation=notation)) == record


def test_ranks_that_could_count_two_ways():
    text = '[Variant "xiangqi"]\n1. Ra2'
    with pytest.raises(RecordError, match="from 0 or 1"):
        one(text)
    assert [line(one(text, notation=n)) for n in ("xboard", "pychess")] == ["a0a2", "a0a1"]


def test_wxf_text():
    game = "FORMAT WXF\nRED a;1500;;\nRESULT 0-1\nFEN 4k4/9/9/9/9/9/9/9/4A4/3K4H r\nSTART{\n1. %s }END\n"
    errors = []
    (record,) = variantry.reads(game % "H1+9" + game % "H1+2", on_error=errors.append)
    assert (line(record), record.tags["RedElo"], record.tags["Result"]) == ("i0h2", "1500", "0-1")
    assert [(error.game, error.line) for error in errors] == [(1, 6)]


def test_dhtmlxq():
    fields = {
        "red": "a [b]",
        "result": "红胜",
        "binit": "9999999939" + "99" * 11 + "00999999" + "40" + "99" * 11,
        "movelist": "00013938",
        "move_0_1_1": "00023938",
        "move_1_1_2": "4041",
        "comment0": "one||two",
        "comment1_2": "deep",
    }
    record = one("[DhtmlXQ]" + "".join(f"[DhtmlXQ_{k}]{v}[/DhtmlXQ_x]" for k, v in fields.items()))
    assert record.start.fen().startswith("r3k4/9/9/9/9/9/9/9/9/3K5 b")
    assert [str(node.move) for node in record.root.children] == ["a9a8", "a9a7", "e9e8"]
    assert (record.root.comment, record.root.children[1].children[0].comment) == (
        "one\ntwo",
        "deep",
    )
    assert record.tags == {"Red": "a [b]", "Result": "1-0"}


def xqf(version):
    """1. h2e2 {好} (1. b2e2) h9g7, scrambled as the format lays down."""
    head = bytearray(1024)
    head[:16] = b"XQ" + bytes([version, *range(201, 214)])
    p = s = t = length = 0
    if version > 10:
        p = (54 * head[13] ** 2 + 221) * head[13] % 256
        s = (54 * head[14] ** 2 + 221) * p % 256
        t = (54 * head[15] ** 2 + 221) * s % 256
        length = (256 * head[12] + head[13]) % 32000 + 767
    red = [*range(0, 90, 10), 12, 72, *range(3, 90, 20)]
    army = red + [point - point % 10 + 9 - point % 10 for point in red]
    head[16:48] = [(army[(i + p + 1) % 32 if version >= 12 else i] + p) % 256 for i in range(32)]
    head[51], head[0x130:0x135] = 2, b"\x04" + "红方".encode("gbk")
    body = b""
    for origin, target, flags, text in (
        (0, 0, 0x80, ""),
        (72, 42, 0xC0, "好"),
        (79, 67, 0, ""),
        (12, 42, 0, ""),
    ):
        comment = struct.pack("<I", len(text.encode("gbk")) + length) + text.encode("gbk")
        if version <= 10:
            flags = flags & 0x80 | bool(flags & 0x40)
        elif text:
            flags |= 0x20
        else:
            comment = b""
        body += bytes([(origin + 24 + s) % 256, (target + 32 + t) % 256, flags, 0]) + comment
    if version > 10:
        key = b"[(C) Copyright Mr. Dong Shiwei.]"
        masks = [head[12 + i] & head[3] | head[8 + i] for i in range(4)]
        body = bytes((b + (key[i % 32] & masks[i % 4])) % 256 for i, b in enumerate(body))
    return bytes(head) + body


@pytest.mark.parametrize("version", [10, 11, 18])
def test_xqf(version):
    record = one(xqf(version))
    assert (line(record), record.tags) == ("h2e2 h9g7", {"Red": "红方", "Result": "0-1"})
    assert [(str(n.move), n.comment) for n in record.root.children] == [
        ("h2e2", "好"),
        ("b2e2", ""),
    ]
    with pytest.raises(RecordError, match="ends in the middle"):
        one(xqf(version)[:-2])


def test_two_pieces_on_one_point():
    with pytest.raises(RecordError) as refusal:
        one("[DhtmlXQ][DhtmlXQ_binit]" + "00" * 32 + "[/DhtmlXQ_binit]")
    assert (
        refusal.value.reason
        == "the start position has a piece on a9, which is already occupied or is off the board"
    )


def test_a_face_down_piece_is_named_after_the_piece_that_starts_on_its_point():
    record = one('[Variant "jieqi"]\n1. 炮二进七翻车吃卒 车９平８ 翻炮')
    assert line(record) == "h2h9 taken:soldier turned:chariot i9h9 turned:cannon"
    assert "1. 炮二进七 吃卒 翻车 车９平８ 2. 翻炮" in variantry.writes(record, notation="chinese")
    # The horse that is turned up on b1 stands in front of the face-down one on b0.
    position = record.start.after("b2b1", "turned:horse", "a6a5", "turned:soldier")
    assert (position.write("b1d2"), position.write("a0a1")) == ("+H+6", "R9+1")
