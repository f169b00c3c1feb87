"""A problem in a definition is at the line to mend, and says in plain words what is wanted."""

import functools
import operator
import random
import re
from typing import Literal

import pytest
import tomli
from broken_definitions import OTHER_VALUES, Layout, broken, keys_of
from games import EXAMPLES
from pydantic import Field, field_validator

import variantry
from variantry import DefinitionError, Options
from variantry.definitions.fields import Scope

FOREIGN = re.compile(
    r"Input|Value error|valid (?!TOML)|validation|equal to|\b(True|False|None|List|String|Dictionary)\b"
    r"|\[key\]|function-|\b(str|int|bool|dict|float)\b|'\w*'[,:\]]|custom removes"
)
BUNDLED = {name: path for each in variantry.plugins() for name, path in each.variants.items()}
NAMES = "chess xiangqi go shogi tafl hex pentago monster kalah backgammon fourplayer draughts"
FILES = [BUNDLED[name] for name in NAMES.split()]
FILES += [path for path in EXAMPLES if '.toml"' not in path.read_text("utf-8")][1::8]


def problems_of(text):
    try:
        variantry.loads(text)
    except DefinitionError as error:
        return error.problems
    return ()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_kind_of_slip_in_each_layout(path):
    data, draw = tomli.loads(path.read_text("utf-8")), random.Random(path.stem)
    assert tomli.loads(Layout(data, draw).text) == data
    keys = list(keys_of(data))
    for key in draw.sample(keys, min(len(keys), 10)):
        is_plain = not isinstance(functools.reduce(operator.getitem, key, data), dict | list)
        is_used = {"options", "option", "values", "otherwise"}.isdisjoint(key)
        for how in ("missing", "misspelt", draw.randrange(len(OTHER_VALUES)), -1):
            changed, at = broken(data, key, how)
            layout = Layout(changed, draw)
            problems = problems_of(layout.text)
            for problem in problems:
                assert not FOREIGN.search(str(problem))
                if problem.key in layout.lines and "is inherited" not in problem.message:
                    assert problem.line == layout.lines[problem.key]
            if how == -1 and is_plain and is_used:  # no plain value can be that table
                lines = {layout.lines[at], layout.lines[*at, "zzz"]}
                assert lines & {problem.line for problem in problems}, (at, problems)


@pytest.mark.parametrize(
    ("parent", "text", "message"),
    [
        ("chess", "[pieces.rook.moves]\nbetza = 'R'\n>to = 'nowhere'", "pieces.rook.moves.to: no zone"),
        ("chess", "pieces.rook.moves = [\n'R',\n>7]", "moves[1]: should be Betza text in quotes"),
        ("chess", "[zones.hill]\nwhite = 'a1'\n>black = true", 'such as "a1:c3 e5", not true'),
        ("chess", "[rules.extra_moves.moves]\nwhite = 2\n>black = 0", "should be at least 1, not 0"),
        ("minishogi", "[rules.repetition.result]\nsente = 'loss'\n>gote = 1", 'should be "win", "loss" or "draw", not 1'),
        ("chess", "[board.files]\noption = 'draws'\nvalues.fide = 8\n>values.automatic = 'x'", "should be a whole number"),
        ("chess", "[board.files]\noption = 'draws'\nvalues.fide = 8\n>otherwise = 99", "should be at most 26"),
        ("chess", "[options.x]\nmax = 3\n>default = 4", "should be at most 3, not 4"),
        ("chess", "[options.x]\nmin = 3\ndefault = 4\n>max = 2", "should not be less than min"),
        ("chess", "[options.x]\ndefault = 4\n>choices = ['a', 4]", "should all be of one kind"),
        ("chess", "[rules.mine]\nzone = 'a1'\n>uses = 'goal'", 'no key "uses"; did you mean "use"?'),
        ("chess", "[board]\nfiles = 8\n>file_letters = 'abc'", "should name 8 files"),
        ("chess", "[board]\nfiles = 8\n>mirrored = true", "only for hexagons"),
        ("chess", "teams = [\n['white'],\n>['blak']]", 'no side "blak"'),
        ("chess", ">rules.promotion.to = []", "should not be empty"),
        ("chess", ">board.files =\u30008", 'only looks like " "'),
        ("chess", "aliases = [\n>'a'，'b']", '"，" only looks like ","'),
        # The key at fault is in the parent.
        ("chess", "rules.repetition = false\n[board]\nranks = 8\n>files = 9", "rank 8 needs 9 cells"),
        ("chess", "[board]\nfiles = 8\n>ranks = 4", "needs 4 ranks"),
        ("chess", "board.files = 8\n[pieces.rook]\nmoves = 'R'\n>letter = 'T'", "is not a piece"),
        ("chess", "board.files = 8\n>sides = ['red', 'blue']", 'no side "white"'),
        ("chess", "board.files = 8\n>pieces.rook = false", "which this file removes"),
        ("xiangqi", "display.dots = true\n>zones.palace = 'a0'", "cannot stand on"),
        ("go", "rules.ko = false\n>options.size.choices = [7]", "should be one of 7, not 19"),
    ],
)  # fmt: skip
def test_the_line_to_mend(parent, text, message):
    """It is the one that begins with a >."""
    text = f'extends = "{parent}"\ntitle = "Mine"\n{text}'
    problems = variantry.check(text=text.replace("\n>", "\n"))
    assert {problem.line for problem in problems} == {text[: text.index("\n>")].count("\n") + 2}
    assert message in "\n".join(map(str, problems))


class Inner(Options):
    depth: int


class Strangers(Options):
    """Kinds of option that only somebody else's rule has."""

    either: int | str | Inner = 1
    flag: Literal["auto", False] = False
    share: float = Field(0.5, gt=0, lt=1)
    word: str = Field("ab", pattern="^[a-z]+$", max_length=3)
    by_name: dict[Literal["a"], int] = Field({})
    odd: int = 1

    @field_validator("odd")
    @classmethod
    def _is_odd(cls, value):
        if value % 2 == 0:
            raise ValueError("should be odd")
        return value


@pytest.mark.parametrize(
    "message",
    [
        "either = 1.5 # either: should be a whole number or text in quotes or a table, not 1.5",
        "either.depth = true # either.depth: should be a whole number, not true",
        "either = {} # either.depth: this key is required",
        'flag = true # flag: should be "auto" or false, not true',
        "share = 1 # share: should be less than 1, not 1",
        "share = 2027-01-01 # share: should be a number, not 2027-01-01",
        'word = "A" # word: should be text that fits the pattern ^[a-z]+$, not "A"',
        'word = "abcd" # word: should have at most 3 characters, not 4',
        'by_name.b = 1 # by_name.b: should be "a", not "b"',
        "odd = 2 # odd: should be odd",
    ],
)
def test_the_options_of_any_rule(message):
    scope = Scope()
    scope.validate(Strangers, tomli.loads(message), ())
    assert list(map(str, scope.problems)) == [message.partition(" # ")[2]]
