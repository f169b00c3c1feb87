"""Importing Fairy-Stockfish's definitions."""

import pyffish
import pytest
from fairy import disagreement
from hypothesis import given, settings
from hypothesis import strategies as st
from terminal import run

import variantry
from variantry.testing import check_variant
from variantry_plugins.fairy import convert
from variantry_plugins.fairy.converting import built_in_sections
from variantry_plugins.fairy.options import OPTIONS

MINE = """\
My own definitions

[lancers:gardner]
lance = l
gold = g
startFen = lnbqk/ppppp/5/PPPPP/LNBQK[] w
promotedPieceType = l:g
pieceDrops = true
capturesToHand = true
dropChecks = false
immobilityIllegal = true

[lancers-hill:lancers]
; a comment
flagPiece = n
flagRegion = c3
flagPieceSafe = true
flagMove = true

[three]
maxRank = 4
maxFile = d
customPiece1 = s:mK
startFen = 4/1*2/4/4[SSSSssss] w
pieceDrops = true
mustDrop = true
enclosingDrop = top
connectN = 3
connectValue = loss
nFoldRule = 2
nFoldValue = win

[twins:losalamos]
commoner = k
startFen = rnkknr/pppppp/6/6/PPPPPP/RNKKNR w
extinctionPieceTypes = k
extinctionPseudoRoyal = true
nMoveRule = 4
materialCounting = unweighted

[striders:chess]
tripleStepRegionWhite = *2
tripleStepRegionBlack = *7
promotionRegionWhite = *6 *7 *8
promotionLimit = q:1
extinctionPieceTypes = nb
extinctionValue = win
"""
CHILDREN = "".join(f"[own-{name}:{name}]\n" for name in built_in_sections())
pyffish.load_variant_config(MINE + CHILDREN)


def only(text):
    (section,) = convert(text)
    return section


@pytest.mark.parametrize("index", range(5))
def test_sections_play_as_in_pyffish(index):
    section = list(convert(MINE))[index]
    variant = variantry.loads(section.toml)
    assert [disagreement(variant, section.name, seed, 60) for seed in range(3)] == [None] * 3
    check_variant(variant, games=2, plies=50)


REFUSED = """amazons asean atomar berolina bughouse cambodian duck flipersi janggimodern joust karouk
koedem makpong perfect petrified placement seirawan shatar shouse sittuyin snailtrail spartan wolf
xiangqi""".split()


@pytest.mark.parametrize("parent", built_in_sections())
def test_built_in_parents(parent):
    section = only(f"[own-{parent}:{parent}]")
    assert (section.toml is None) == (parent in REFUSED), section.reason
    if section.toml:
        assert disagreement(variantry.loads(section.toml), section.name, 0, 24) is None


def test_a_file_lists_only_its_differences():
    assert only("[x:chess]\nmustCapture = true\ncastling = false").toml.split("\n") == [
        *('extends = "chess"', "", "[rules]", "castling = false", "mating_material = false"),
        *("insufficient_material = false", "forced_capture = true", ""),
    ]


def test_a_file_as_people_type_it():
    typed = "\ufeff" + MINE.replace("\n", " \r\n\r\n").replace("true", "True").replace(
        "maxR", "maxr"
    )
    assert [s.toml for s in convert(typed)] == [s.toml for s in convert(MINE)]


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("[x:chess]\n\nwallingRule = duck", 3, "wallingRule: variantry has no rule"),
        ("[x:xiangqi]", 1, "chasingRule"),
        ("[x:chess]\nmustCaptur = true", 2, 'did you mean "mustCapture"'),
        ("[x:chess]\nmustCapture = yes", 2, "should be one of true, false"),
        ("[x:chess]\nflagPiece = z", 2, "the pieces' letters"),
        ("[x:chess]\nflagRegion = d44", 2, "should be squares"),
        ("[x:chess]\ncustomPiece1 = n:DD", 2, "does not play DD"),
        ("[x:chess]\ncustomPiece1 = n:W2pR", 2, "adds moves to another"),
        ("[x:chess]\ncustomPiece1 = n:yW", 2, 'the modifier "y"'),
        ("[x:chess]\nmaxFile = 9", 1, "rank 8 needs 9 cells"),
        ("[x:chess]\nmustCapture", 1, "line 2 is not key = value"),
        ("[x:ches]", 1, 'parent "ches"'),
        ("[x:x]", 1, 'parent "x"'),
        ("[../x:chess]", 1, "a name should have"),
        ("[atomic:chess]", 1, "already has this name"),
    ],
)
def test_what_is_skipped_says_why(text, line, reason):
    section = only(text)
    assert (section.toml, section.line) == (None, line)
    assert reason in section.reason


VALUES = "true false - * 0 1 3 11 99 a l p k pk p:q q:1 r:RN *1 *8 e4 win none reversi top janggi 8/8 ²".split()


@settings(max_examples=150)
@given(
    st.sampled_from(["", *built_in_sections()]),
    st.dictionaries(
        st.sampled_from([*OPTIONS, "king", "pawn", "customPiece1", "flagRegionWhite"]),
        st.sampled_from(VALUES),
        max_size=2,
    ),
)
def test_any_section_loads_or_has_a_reason(parent, options):
    section = only(f"[x:{parent}]\n" + "".join(f"{k} = {v}\n" for k, v in options.items()))
    assert section.reason or variantry.loads(section.toml).start().legal_moves()


def test_the_command(tmp_path):
    (tmp_path / "v.ini").write_text(MINE + "[walls:duck]")
    done = run("import", "v.ini", "--to", "out", cwd=tmp_path)
    assert done.returncode == 0
    assert 'skipped "walls": wallingRule' in done.stdout and "Imported 5 of 6" in done.stdout
    mine = tmp_path / "out" / "three.toml"
    assert variantry.load(mine).name == "three"
    mine.write_text("edited")
    again = run("import", "v.ini", "--to", "out", "--strict", cwd=tmp_path)
    assert (again.returncode, mine.read_text()) == (1, "edited")
    assert "exists and differs" in again.stdout
