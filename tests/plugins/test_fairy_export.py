"""Exporting variants for Fairy-Stockfish."""

import pyffish
import pytest
from fairy import disagreement
from games import loaded
from terminal import run

import variantry
from variantry import DefinitionError, Rule, VariantryError
from variantry_plugins.fairy import export
from variantry_plugins.fairy.exporting.ini_file import add_section

CHESS = 'extends = "chess"\n'
EXPORTED = """amazons antichess atomic balancedarmy berolina breakthrough capablanca chess chess960
connect4 crazyhouse duck grand horde janggi kingofthehill makruk minishogi nocastling noqueen orda
othello placement racingkings seirawan shogi sittuyin spartan threecheck troitzky xiangqi asean ataxx
capahouse capahouse960 caparandom dobutsu giveaway horde960 janggicasual janggimodern janggitraditional
kyotoshogi manchu minixiangqi shako shouse suicide torishogi""".split()
# A turn with a wall is slow to compare, and the small games are played to their end.
PLIES = {"amazons": 2, "duck": 4, "connect4": 43, "othello": 70}


def agrees(variant, name, plies):
    pyffish.load_variant_config(export(variant, name))
    return disagreement(variant, name, 2, plies) is None


@pytest.mark.parametrize("name", variantry.names())
def test_bundled_variants(name):
    variant = loaded(name)
    if name in EXPORTED:
        assert agrees(variant, f"exported-{name}", PLIES.get(name, 24))
    else:
        with pytest.raises(DefinitionError):
            export(variant)


CUSTOM = [
    'pieces.knight.moves = "lfNrbNsW2"\npieces.bishop.moves = "ffnNbB"',
    'pieces.king.moves = "WN"\npieces.rook.moves = "mRcpR"\nrules.screens = true',
    'options.draws.default = "fide"\nrules.check.royal = ["king", "queen"]',
]


@pytest.mark.parametrize(("number", "text"), list(enumerate(CUSTOM)))
def test_custom_variants(number, text):
    assert agrees(variantry.loads(CHESS + text), f"exported{number}", 30)


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ('pieces.knight.moves = "(4,1)"\npieces.rook.moves = "DD"\nrules.wrap = true\n'
         "rules.stalemate.points = 0.25",
         "rules.wrap pieces.rook.moves pieces.knight.moves rules.stalemate.points"),
        ('pieces.rook.moves = { betza = "R", to = "own1:own4" }', "pieces.rook"),
        ("rules.explosion.radius = 2", "rules.explosion.radius"),
        ("rules.hands = true", "rules.move_limit.progress"),
        ('rules.hands.zones.rook = "own4"\nrules.move_limit.moves = 0', "rules.hands.zones"),
        ('rules.forced_capture.side = "white"', "rules.forced_capture"),
        ('rules.extinction = { pieces = "queen", result = "win" }', "rules.extinction.priority"),
        ("rules.check_count.checks = 10", "start"),
        ('board.absent = "d4"\npieces.knight.moves = "nN"', "board.absent"),
    ],
)  # fmt: skip
def test_it_names_each_thing_that_the_engine_cannot_play(text, places):
    with pytest.raises(DefinitionError) as caught:
        export(variantry.loads(CHESS + text))
    assert [".".join(problem.key) for problem in caught.value.problems] == places.split()


def test_a_rule_of_somebody_else(install):
    install(type("Odd", (Rule,), {"name": "odd"}))
    with pytest.raises(DefinitionError, match=r"rules\.odd: Fairy-Stockfish has no such rule"):
        export(variantry.loads(CHESS + "rules.odd = true"))


def test_a_name_that_the_engine_would_ignore():
    chess = variantry.load("chess")
    assert export(chess).startswith("[chess-variantry]\n")
    for name in ("atomic", "a]\n[b", "a:chess", ""):
        with pytest.raises(DefinitionError, match="the name"):
            export(chess, name)


def test_the_rest_of_the_file_is_kept(tmp_path):
    path, before = tmp_path / "v.ini", b"\xef\xbb\xbf[a:chess]\r\nx = 1\r\n# old\r\ny = 2\r\n"
    after = b"\r\n# caf\xe9 belongs to ab\r\n[ab:a]\r\nz = 3"
    path.write_bytes(before + after)
    with pytest.raises(VariantryError, match="--force replaces it"):
        add_section(path, "a", "[a]\nx = 5\n", replace=False)
    add_section(path, "a", "[a]\nx = 5\n", replace=True)
    for _ in range(2):
        add_section(path, "b", "[b]\nx = 6\n", replace=False)
    assert (
        path.read_bytes() == b"\xef\xbb\xbf[a]\r\nx = 5\r\n" + after + b"\r\n\r\n[b]\r\nx = 6\r\n"
    )
    assert list(tmp_path.iterdir()) == [path]


def test_the_command_writes_nothing_for_a_game_that_it_refuses(tmp_path):
    done = run("export", "cylinder", "--to", "v.ini", cwd=tmp_path)
    assert done.returncode == 1 and "cylinder: rules.wrap" in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_section_does_not_inherit_the_table_of_letters():
    text = export(variantry.loads('extends = "janggi"\nrules.move_limit.moves = 60'))
    assert text.startswith("[custom:minixiangqi]") and "\npieceToCharTable = -\n" in text
