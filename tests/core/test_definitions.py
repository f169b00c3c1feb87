from contextlib import suppress
from pathlib import Path

import pytest
from depth import sized
from games import coordinates
from hypothesis import given, settings
from hypothesis import strategies as st

import variantry
from variantry import DefinitionError, VariantDisabled


def child(text, **options):
    return variantry.loads('extends = "chess"\n' + text, **options)


@pytest.fixture
def family(tmp_path):
    """Writes definitions into a folder and loads the last."""

    def write(**files):
        for name, text in files.items():
            (tmp_path / f"{name}.toml").write_text(text)
        return variantry.load(tmp_path / f"{name}.toml")

    return write


MISTAKES = [
    ('titel = "x"', 'titel: no key "titel"; did you mean "title"?'),
    ("board.fles = 8", 'board.fles: no key "fles"; did you mean "files"?'),
    ("board.files = 27", "board.files: should be at most 26, not 27"),
    ('board.files = "8"', 'board.files: should be a whole number, not "8"; leave out the quotes'),
    ("board.files = 9", "start: rank 8 needs 9 cells, not 8"),
    ("[rules.castlng]", 'no rule "castlng"; did you mean "castling"?'),
    ("rules.castlng = false", 'no inherited rule "castlng"; did you mean "castling"?'),
    ("rules.castling = 3", "rules.castling: should be a table, true or false, not 3"),
    ("rules.repetition.cont = 2", 'rules.repetition.cont: no key "cont"; did you mean "count"?'),
    ('rules.promotion.to = ["quen"]', 'rules.promotion.to[0]: no piece "quen"; did you mean "queen"?'),
    ('rules.promotion.zone = "a9"', '"a9" is off the board, which runs from a1 to h8'),
    ('zones.hill = "d4"\nrules.promotion.zone = "hil"', 'no zone "hil"; did you mean "hill"?'),
    ('zones.hill = { white = "d4", blak = "d5" }', 'zones.hill.blak: no side "blak"; did you mean "black"?'),
    ("pieces.queen = false", 'needs the piece "queen", which this file removes'),
    ("rules.check = false", 'needs the rule "check", which this file removes'),
    ('pieces.rook.moves = "mRcpR"', 'pieces.rook.moves: in "mRcpR" at character 4: "p" needs the rule "screens"'),
    ('pieces.rook.moves = "RyB"', 'character 2: no installed rule supplies the modifier "y"'),
    ('pieces.rook.moves = ["R", "X"]', 'pieces.rook.moves[1]: in "X" at character 1: no atom "X"'),
    ('pieces.rook.moves = "Rf"', '"f" is not a move'),
    ('pieces.rook.moves = "hN"', '"hN" selects no direction'),
    ('pieces.rook.letter = "q"', '"Q" is already the letter of the queen'),
    ('pieces.camel.moves = "C"', "pieces.camel.letter: this key is required"),
    ('notations = ["sna"]', 'notations[0]: no notation "sna"; did you mean "san"?'),
    ('board.files = { option = "wide" }', 'board.files.option: no option "wide"'),
    ('options.a.default = { option = "a" }', "options.a: its default refers to itself"),
    ("format = 2", "format: should be 1, not 2"),
    ("disabled = true", "disabled: should be a text that gives the reason, or false"),
    ("title = ", "<text>:2: not valid TOML"),
    ("a = " + "[" * 2000 + "]" * 2000, "nests more than"),
    ("#" * 100_001, "is longer than 100,000 bytes"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "message"), MISTAKES, ids=lambda value: value[:30])
def test_a_mistake_is_named_with_its_place(text, message):
    with pytest.raises(DefinitionError) as caught:
        child(text)
    assert message in str(caught.value)


def test_problems_come_together_as_data():
    with pytest.raises(DefinitionError) as caught:
        child('titel = ""\npieces.rook.moves = "X"\n[rules.cheque]')
    keys = {problem.key for problem in caught.value.problems}
    assert keys == {("titel",), ("pieces", "rook", "moves"), ("rules", "cheque")}


def test_names_and_aliases():
    assert variantry.load("Chinese-Chess").name == "xiangqi"
    with pytest.raises(DefinitionError, match='did you mean "xiangqi"'):
        variantry.load("xianqi")


def test_text_and_names_never_reach_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text('extends = "chess"')
    with pytest.raises(DefinitionError, match=r"pass a pathlib\.Path"):
        variantry.load("mine.toml")
    with pytest.raises(DefinitionError, match="only a file on disk"):
        variantry.loads('extends = "mine.toml"')
    with pytest.raises(DefinitionError, match="cannot be read"):
        variantry.load(Path("absent.toml"))


def test_options():
    go = variantry.load("go", size=13)
    assert (go.options["size"], go.options["komi"], go.board.files) == (13, 2.5, 13)
    assert variantry.load("go", komi=0).options["komi"] == 0
    for options, message in [
        ({"size": 10}, "should be one of 9, 11"),
        ({"size": "9"}, "should be one of 9, 11"),
        ({"komi": float("nan")}, "options.komi: should be"),
        ({"komi": True}, "should be a number"),
        ({"sise": 9}, 'did you mean "size"'),
    ]:
        with pytest.raises(DefinitionError, match=message):
            variantry.load("go", **options)


def test_a_choice_that_would_have_no_effect_is_refused():
    assert variantry.load("fogofwar", draws="automatic") == variantry.load("fogofwar")
    with pytest.raises(DefinitionError, match='"fide" would have no effect'):
        variantry.load("fogofwar", draws="fide")
    with pytest.raises(DefinitionError, match="9 would have no effect"):
        variantry.loads(variantry.load("go").toml(), size=9)


def test_an_option_that_only_another_choice_needs_is_in_use():
    text = """
        extends = "threecheck"
        options = { long.default = false, checks.default = 5 }
        rules.check_count.checks = { option = "long", values = { false = 3, true.option = "checks" } }
    """
    assert variantry.check(text=text) == []
    assert variantry.loads(text, checks=7).options["checks"] == 7


def test_the_fingerprint_follows_the_rules_alone():
    chess = variantry.load("chess").fingerprint
    assert child('title = "Mine"\npieces.king.glyphs.zh = "帅"').fingerprint == chess
    assert child('pieces.king.moves = "KN"').fingerprint != chess
    assert variantry.load("go", komi=1).fingerprint != variantry.load("go", komi=2).fingerprint


def test_an_edited_file_is_reread(family):
    assert len(family(mine='extends = "chess"').start().legal_moves()) == 20
    assert (
        len(family(mine='extends = "chess"\nrules.double_step = false').start().legal_moves()) == 12
    )


def test_a_byte_order_mark_and_crlf_change_nothing(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes(b'\xef\xbb\xbf\r\nextends = "Chess"\r\n')
    assert variantry.load(path) == variantry.load("chess")
    assert (variantry.load(path).name, variantry.load(path).title) == ("mine", "mine")


@pytest.mark.parametrize("order", ['"a.toml", "b.toml"', '"b.toml", "a.toml"'])
def test_several_parents(family, order):
    a, both = 'extends = "chess"\nrules.repetition.count = 4', f"extends = [{order}]\n"

    def rules(b, own=""):
        return family(a=a, b='extends = "chess"\n' + b, c=both + own).definition()["rules"]

    assert rules("rules.repetition.claim = 2")["repetition"] == {"count": 4, "claim": 2}
    assert "repetition" not in rules("rules.repetition = false")
    assert (
        rules("rules.repetition.count = 5", "rules.repetition.count = 6")["repetition"]["count"]
        == 6
    )
    with pytest.raises(DefinitionError, match=r"c\.toml:1: rules\.repetition\.count: . says . but"):
        rules("rules.repetition.count = 5")


def test_a_parents_mistake_is_placed_in_the_parent(family):
    with pytest.raises(DefinitionError, match=r"a\.toml:2: pieces\.rook\.moves"):
        family(a='extends = "chess"\npieces.rook.moves = "X"', b='extends = "a.toml"')


def test_a_cycle_of_parents(family):
    with pytest.raises(DefinitionError, match="cycle: b > a > b"):
        family(a='extends = "b.toml"', b='extends = "a.toml"')


def test_disabled_is_inherited_until_lifted(family):
    parent = 'extends = "chess"\ndisabled = "not ready"'
    with pytest.raises(VariantDisabled, match="b is disabled: not ready"):
        family(a=parent, b='extends = "a.toml"').start()
    assert family(a=parent, b='extends = "a.toml"\ndisabled = false').start().turn == "white"


def test_a_rule_twice_under_two_names():
    variant = child('[rules.crowning]\nuse = "promotion"\npieces = ["knight"]\nto = ["queen"]')
    assert {"a7a8n", "b6c8q"} <= set(coordinates(variant.position("7k/P7/1N6/8/8/8/8/K7")))


@pytest.mark.parametrize(
    ("zone", "white", "black"),
    [
        ("B2:a1, c3", "a1 a2 b1 b2 c3", "a1 a2 b1 b2 c3"),
        ("own1", "a1 b1 c1", "a3 b3 c3"),
        ("far1:far2", "a2 a3 b2 b3 c2 c3", "a1 a2 b1 b2 c1 c2"),
        ("*2 a*", "a1 a2 a3 b2 c2", "a1 a2 a3 b2 c2"),
    ],
)
def test_zones(zone, white, black):
    variant = variantry.loads(
        f'board = {{ files = 3, ranks = 3 }}\npieces.dot = {{ letter = "D", moves = "" }}\n'
        f'display.diagonals = "{zone}"'
    )
    cells = [sorted(variant.board.names[c] for c in z) for z in variant.display.diagonals.values()]
    assert cells == [white.split(), black.split()]


def test_overlapping_moves_are_listed_once():
    position = child('pieces.rook.moves = "RWD"').position("7k/8/8/8/8/8/8/RK6")
    assert [move for move in coordinates(position) if move[:2] == "a1"] == [
        f"a1a{n}" for n in range(2, 9)
    ] + ["a1c1"]


def test_changed_pieces_are_not_judged_by_the_chess_table():
    assert child('pieces.knight.moves = "NR"').position("7k/8/8/8/8/8/8/NK6").outcome() is None
    assert child('rules.stalemate.result = "loss"').position("7k/8/8/8/8/8/8/NK6").outcome() is None


KEYS = st.sampled_from(
    "extends sides start notations options options.x options.x.default options.x.choices board "
    "board.files board.file_letters display display.gap zones zones.x pieces pieces.king pieces.x "
    "pieces.pawn.moves pieces.king.within pieces.king.letter pieces.king.glyphs.zh rules rules.x "
    "rules.x.use rules.check.royal rules.castling.files rules.castling.rook rules.placing.piece "
    "rules.promotion.zone rules.promotion.to rules.facing.piece aliases".split()
)
VALUES = st.sampled_from(
    """true false 0 -1 3 1.5 nan 1979-05-27 "" "a" "king" "own1" "*" "a1:" "\\u0000" "check" [] {}
    [1] [[]] [{}] ["a","a"] ["a","h"] ["king"] ["pawn"] {option="x"} {option=1} {a=1} {betza="W"}
    {white=1,black=[]} {option="x",values={}} "8/8"
    """.split()
)


@settings(max_examples=sized(300, 600))
@given(st.dictionaries(KEYS, VALUES, min_size=1, max_size=3))
def test_any_definition_is_refused_or_plays(settings):
    text = "\n".join(
        f"{key} = {value}" for key, value in ({"extends": '"chess"'} | settings).items()
    )
    with suppress(DefinitionError):
        position = variantry.loads(text).start()
        assert position.outcome() or position.after(position.legal_moves()[0]).previous == position


def test_a_child_has_its_parents_family(tmp_path):
    assert variantry.loads('extends = "minishogi"').family == "shogi"
    (tmp_path / "odd.toml").write_text('family = "oddities"')
    for parents in ('["odd.toml", "atomic"]', '["atomic", "odd.toml"]'):
        (tmp_path / "both.toml").write_text(f"extends = {parents}")
        assert variantry.load(tmp_path / "both.toml").family == "chess"
    own = variantry.loads('extends = "chess"\nfamily = "mine"')
    assert own.family == "mine" and own == variantry.load("chess")


def test_a_suffix_adds_a_second_parent():
    shuffled = variantry.load("King of the Hill 960", number=0)
    assert shuffled.name == "kingofthehill960" and shuffled.rule("goal")
    assert shuffled.start().fen().startswith("bbqnnrkr/")
    assert variantry.loads('extends = "koth960"') == variantry.load("kingofthehill960")
    assert variantry.load("Capablanca chess 960").name == "caparandom"
    for name in ("960", "nothing960", "shogi960"):
        with pytest.raises(variantry.DefinitionError):
            variantry.load(name)
