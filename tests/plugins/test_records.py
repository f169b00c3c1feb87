"""What holds for every format: the commands, plugins, and damaged files."""

import io
import os
import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from records import line, one
from terminal import run
from test_pdn import PDN
from test_pgn import ANNOTATED, GOOD
from test_pgn4 import WANDERING
from test_sgf import HEX, WILD
from test_shogi_records import CSA, KIF, PROBLEM, USI
from test_xiangqi_records import xqf

import variantry
from variantry import Record, RecordError, RecordFormat
from variantry_apps.cli.record_input import record_input

SAMPLES = [
    ANNOTATED.encode(),
    WILD.encode(),
    xqf(10),
    xqf(18),
    b'[Variant "zh"]\n[VariantOptions "{}"]\n[FEN "4k3/8/8/8/8/8/8/4K2R[N] w K - 0 1"]\n1. N@f6+',
    "1. 炮二平五 马８进７".encode("gbk"),
    b"FORMAT WXF\nRED a;1;;\nSTART{\n1. C2.5 H8+7 }END",
    b"[DhtmlXQ][DhtmlXQ_movelist]77477062[DhtmlXQ_move_0_2_1]1022[DhtmlXQ_comment1_2]x",
    *(text.encode() for text in (KIF, CSA, USI, PROBLEM, PDN, WANDERING, HEX)),
    b'4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra7; id "a"; hmvc 3;',
]
SCRAPS = st.sampled_from([bytes([c]) for c in b'(){}[]";:\\\n$%0 19.-']) | st.binary(max_size=3)


@settings(max_examples=400)
@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(st.integers(0, 1100), st.integers(0, 6), SCRAPS), max_size=4),
)
def test_a_damaged_file_gives_records_or_record_errors(data, edits):
    for at, length, scrap in edits:
        at %= len(data) + 1
        data = data[:at] + scrap + data[at + length :]
    errors = []
    for record in variantry.reads(data, on_error=errors.append):
        assert line(one(variantry.writes(record))) == line(record)
    assert all(type(error) is RecordError and error.reason for error in errors)


def test_a_third_partys_format(install, tmp_path):
    class Lines(RecordFormat):
        name = "lines"
        suffixes = (".lines",)

        def read(self, source):
            for text in source.text:
                yield Record(variantry.load("chess").start().after(*text.split()))

        def write(self, record, notation):
            return line(record) + "\n"

    install(Lines)
    variantry.write(tmp_path / "a.lines", variantry.reads(GOOD * 2))
    assert (tmp_path / "a.lines").read_text() == "d2d4 d7d5\n" * 2
    assert [record.number for record in variantry.read(tmp_path / "a.lines")] == [1, 2]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [({"format": "png"}, 'did you mean "pgn"'), ({"encoding": "x"}, 'no encoding "x"'), ({"notation": "x"}, 'no notation "x"')],
)  # fmt: skip
def test_bad_choices(choices, cause):
    with pytest.raises(RecordError, match=cause):
        one(GOOD.encode(), **choices)


def test_replay(tmp_path):
    (tmp_path / "a.pgn").write_text(GOOD + '[Event "x"]\n1. e5\n')
    (tmp_path / "b.sgf").write_text("(;SZ[9];B[aa];W[aa])")
    done = run("replay", "a.pgn", "b.sgf", "c.pgn", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (
        1,
        "2 games, 4 moves; 1 with illegal moves; 2 could not be read.\n",
    )
    assert "a.pgn:6: game 2: move 1. e5: " in done.stderr
    shown = run("replay", "a.pgn", "--game", 1, "--ply", 1, cwd=tmp_path).stdout
    assert "FEN: rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b" in shown


@pytest.mark.parametrize(
    ("text", "encoding", "flag"),
    [
        ('[White "Müller"] 1. e4', None, "--encoding"),
        ('[White "Müller"] 1. e4', "utf-8", "--encoding"),
        ("1. e4", "utf-16", "--encoding"),
        ("1. c3 d4 2. f6 g7", None, "--variant"),
        ('[Variant "mine.toml"] 1. e4', None, "--variant"),
        ('[Variant "xiangqi"] 1. Ri2', None, "--moves-in"),
    ],
)
def test_only_the_command_line_names_a_flag(text, encoding, flag, tmp_path, capsys):
    (path := tmp_path / "a.pgn").write_text(text, "cp1252")
    found = []
    for record in variantry.read(path, encoding=encoding, on_error=found.append):
        found += record.notes
    (remark,) = found
    assert "choose" in remark.reason and not re.search("--|=|Python", remark.reason)
    list(record_input(None, None, None, encoding, None).records(path))
    assert capsys.readouterr().err == f"variantry: {remark} (use {flag})\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n1. e5", "line 2: game 1: move 1. e5: "),
        ('[Variant "go"][VariantOptions "{\\"size\\": 8}"] *', "line 1: game 1: VariantOptions: options.size: should be"),
        ('{"header": {}, "moves": [{}, {"move": {"piece": "FU", "to": {"x": "a"}}}]}', 'line 1: game 1: move 1: "move.to.x": JKF does not allow "a" here'),
    ],
)  # fmt: skip
def test_an_error_in_text_that_has_no_file(text, message):
    with pytest.raises(RecordError) as refusal:
        one(text)
    assert str(refusal.value).startswith(message)


def test_convert(tmp_path):
    text = '[Event "全國象棋個人賽"]\n[Red "許銀川"]\n\n1. 炮二平五 馬８進７ 2. 兵三進一 車９平８\n'
    source, target = tmp_path / "a.pgn", tmp_path / "b.pgn"
    source.write_text(text, "big5")
    assert run("convert", source, target, "--notation", "wxf").returncode == 0
    written = target.read_text("utf-8")
    assert '[Red "許銀川"]' in written and "1. C2=5 h8+7 2. P3+1 r9=8 *" in written
    source.write_text(GOOD + '[Event "x"]\n1. e5\n')
    assert (run("convert", source, target).returncode, target.read_text("utf-8")) == (1, written)
    assert run("convert", source, source, "--skip-bad").returncode == 0
    assert one(source.read_text()) == one(GOOD)


def test_a_writers_error_keeps_its_reason(install):
    class Picky(RecordFormat):
        name = "picky"

        def read(self, source):
            return iter(())

        def write(self, record, notation):
            raise RecordError("too dull", move="1. d4")

    install(Picky)
    with pytest.raises(RecordError) as refusal:
        variantry.writes(one(GOOD), format="picky")
    assert (refusal.value.reason, refusal.value.game) == ("too dull", 1)


@pytest.mark.parametrize("data", SAMPLES, ids=range(len(SAMPLES)))
def test_each_node_knows_its_parent(data):
    read = one(data)
    for record in (read, pickle.loads(pickle.dumps(read)), Record(read.end)):
        assert record.root.parent is None
        assert all(child.parent is node for node in record.walk() for child in node.children)
    assert read.root.add("--").parent is read.root


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_an_open_text_file_is_read(tmp_path, encoding):
    path = tmp_path / "a.pgn"
    path.write_text('[White "Réti"]\n1. Nf3 *\n[White "b"]\n1. e5 *\n', encoding, newline="\r\n")
    errors = []
    with path.open(encoding=encoding.removesuffix("-sig")) as file:
        (record,) = variantry.read(file, on_error=errors.append)
        assert not file.closed
    assert (record.tags["White"], line(record), record.notes) == ("Réti", "g1f3", [])
    assert [(error.file, error.line) for error in errors] == [(str(path), 4)]


@pytest.mark.parametrize("mode", ["r", "rb"])
def test_a_pipe_is_read(mode):
    reading, writing = os.pipe()
    with open(writing, "wb") as file:
        file.write(GOOD.encode())
    with open(reading, mode) as file:
        assert list(map(line, variantry.read(file))) == ["d2d4 d7d5"]


def test_a_text_file_that_was_opened_with_the_wrong_encoding():
    file = io.TextIOWrapper(io.BytesIO('[White "Réti"]'.encode("cp1252")), "utf-8")
    with pytest.raises(RecordError, match="choose the right encoding"):
        next(variantry.read(file))


@pytest.mark.parametrize("text", [GOOD, KIF, CSA, USI, HEX, PDN], ids=range(6))
def test_joined_files_that_each_have_a_byte_order_mark(text):
    first, second = variantry.reads(f"{text}\n".encode("utf-8-sig") * 2)
    assert first == second == one(text) and len(second.notes) == len(one(text).notes)


def test_an_option_that_had_no_effect_does_not_keep_a_record_from_opening():
    text = '[Variant "fogofwar"][VariantOptions "{\\"draws\\": \\"fide\\"}"] 1. e4 *'
    (record,) = variantry.reads(text)
    assert (record.variant.name, list(map(str, record.moves))) == ("fogofwar", ["e2e4"])
