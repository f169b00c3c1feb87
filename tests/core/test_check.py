"""What `check` finds, and where it says that it is."""

import json
from pathlib import Path

import pytest
import tomli
from terminal import run

import variantry
from variantry import DefinitionError
from variantry.loading.key_offsets import locate

MANY = """\
extends = "ches"
titel = "x"
start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNRR"
zones.hill = "d4:e9"
pieces.queen = false

[pieces.camel]  # [pieces.zebra]
letter = "N"
mooves = "C"

[pieces.zebra]
letter = "Z"
moves = [
    "W",
    { betza = "fmZyW", from = "hil" },
]

[rules.castlng]

[rules.goal]
piece = "kng"
zone = { option = "where" }
"""
FOUND = [
    (1, 'did you mean "chess"'),
    (2, 'did you mean "title"'),
    (3, "rank 1 needs 8 cells"),
    (4, '"e9" is off the board'),
    (5, 'needs the piece "queen"'),
    (8, "already the letter of the knight"),
    (9, 'did you mean "moves"'),
    (15, 'the modifier "y"'),
    (15, 'did you mean "hill"'),
    (18, 'did you mean "castling"'),
    (21, 'did you mean "king"'),
    (22, 'no option "where"'),
]


@pytest.mark.parametrize("save", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_every_problem_comes_at_once_with_its_line(tmp_path, save):
    path = tmp_path / "many.toml"
    path.write_bytes(save(MANY).encode())
    problems = variantry.check(path)
    assert [(p.file, p.line) for p in problems] == [(str(path), line) for line, _ in FOUND]
    for problem, (_, cause) in zip(problems, FOUND, strict=True):
        assert cause in problem.message
    with pytest.raises(DefinitionError) as caught:
        variantry.load(path)
    assert list(caught.value.problems) == problems
    assert [p.line for p in variantry.check(text=save(MANY))] == [line for line, _ in FOUND]


def test_the_command_points_at_the_character(tmp_path):
    (tmp_path / "many.toml").write_text(MANY)
    done = run("check", "many.toml", "chess", cwd=tmp_path)
    lines = done.stdout.splitlines()
    at = next(index for index, line in enumerate(lines) if line.strip() == "^")
    assert lines[at - 1][lines[at].index("^")] == "y"
    assert (done.returncode, lines[-2:]) == (1, ["many.toml: 12 errors", "chess: ok"])
    assert len(json.loads(run("check", "many.toml", "--json", cwd=tmp_path).stdout)) == 12


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('extend = "chess"', 1, 'did you mean "extends"'),
        ('\nextends = "zzzz"\nstart = "8"', 2, 'no variant "zzzz"'),
        ('extends = "chess"\n\n[board]\nfiles = 9', 4, "start: rank 8 needs 9 cells, not 8 (this key is inherited"),
        ('extends = "chess"\n\npieces.queen.letter = "P"', 3, "already the letter of the queen"),
        ('extends = "chess"\n[rules]\ncheck = false', 3, 'needs the rule "check"'),
        ('extends = "chess"\npieces.rook.moves = "pR"\n[rules.screen]', 3, 'did you mean "screens"'),
        ("extends = chess", 1, "text needs quotation marks"),
        ('extends = "threecheck"\noptions.n = { default = 1, choices = [1, 2] }\nrules.check_count.checks = { option = "n", values = { 1 = 3 } }', 3, "nothing is listed for n = 2"),
    ],
)  # fmt: skip
def test_one_mistake_is_one_problem_in_the_file_that_made_it(text, line, cause):
    (problem,) = variantry.check(text=text)
    assert (problem.file, problem.line, problem.warning) == ("<text>", line, False)
    assert cause in str(problem)


def test_a_cycle_of_parents(tmp_path):
    (tmp_path / "a.toml").write_text('title = "A"\nextends = "b.toml"')
    (tmp_path / "b.toml").write_text('\n\nextends = "a.toml"')
    (problem,) = variantry.check(tmp_path / "a.toml")
    assert (Path(problem.file).name, problem.line) == ("b.toml", 3)
    assert "cycle: a > b > a" in problem.message


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ('extends = "chess"\npieces.rook.moves = ""', "pieces.rook.moves: it can never move"),
        ('extends = "chess"\npieces.knight.moves = "bW"', "pieces.knight.moves: it can never move"),
        ('extends = "chess"\npieces.camel = { letter = "C", moves = "C" }', "no rule brings it onto the board"),
        ('extends = "chess"\npieces.pawn.within = "own2:own5"', "no move takes a pawn into the zone"),
        ('extends = "chess"\nrules.goal.zone = "own1"', "the game is over at the start"),
        ('extends = "chess"\noptions.size.default = 3', "nothing refers to it"),
        ('start = "k1/1K"\nboard = { files = 2, ranks = 2 }\npieces.king = { letter = "K", moves = "mW" }', "no rule can end the game"),
    ],
)  # fmt: skip
def test_warnings(text, warning):
    problem = variantry.check(text=text)[-1]
    assert problem.warning and problem.line and warning in str(problem)


@pytest.mark.parametrize("name", variantry.names())
def test_the_bundled_variants_are_clean(name):
    assert variantry.check(name) == []


@pytest.mark.parametrize(
    ("case", "failure"),
    [
        ("perft = [20, 400]\noutcome = false", None),
        ("perft = [20, 401]", "depth 2 gives 400, not 401"),
        ('moves = "f3 e5 g4 Qh4"\nlegal = []\noutcome = { winner = "black" }', None),
        ('moves = "f3 e5 g4 Qh4"\noutcome = { winner = "draw" }', 'winner = "black", reason = "checkmate"'),
        ('moves = "f3 e5 g4 Qh4"\noutcome = false', 'winner = "black"'),
        ('outcome = { reason = "stalemate" }', "the game goes on"),
        ('moves = ["e4", "e4"]', 'cannot play "e4"'),
        ('fen = "k7/8/8/8/8/8/P7/K7"\nlegal = ["a3", "a2a4", "Kb1"]', "also legal: Kb2"),
        ('includes = "e5"', 'cannot play "e5"'),
        ('excludes = "e5 e4"', "e4 is legal"),
        ('excludes = "hello"', "it is not a move"),
        ('excludes = "Nf33"', "it is not a move"),
        ('moves = "f3 e5 g4 Qh4"\noutcome.winner = "Black"', 'did you mean "black"'),
        ('fen = "8/8"', "the board needs 8 ranks"),
        ('moves = "e4"\nfen_after = "8/8"', "the position is rnbqkbnr/pppppppp/8/8/4P3"),
        ('options.draws = "never"', "should be one of"),
        ('options.draws = "fide"\nmoves = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"\noutcome = false', None),
    ],
)  # fmt: skip
def test_a_files_own_tests(case, failure):
    problems = variantry.check(text=f'extends = "chess"\n[[tests]]\n[[tests]]\n{case}')
    assert [failure in p.message and p.key[1] == 1 and p.line > 3 for p in problems] == [
        True
    ] * bool(failure)


def test_keys_are_found_in_every_form_of_toml():
    text = """\
a = '''
b = 1 # [x]
'''
"c.d" . e = 1979-05-27 07:32:00
f = [ [1.5, "]"], # ]
  { g = "\\"", 'h i' = [] }, ]
[[t]]
[[t]]
[t.u]
v = \"\"\"a \"\"\"\"
w = true
"""
    assert tomli.loads(text)["t"][1]["u"] == {"v": 'a "', "w": True}
    lines = {key: text.count("\n", 0, offset) + 1 for key, offset in locate(text).items()}
    wanted = {
        ("c.d", "e"): 4,
        ("f", 0, 1): 5,
        ("f", 1, "h i"): 6,
        ("t", 1): 8,
        ("t", 1, "u", "w"): 11,
    }
    assert wanted.items() <= lines.items()
    assert ("b",) not in lines


def test_promotions_count_toward_the_compiled_size():
    names = [f"p{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    text = "board = { files = 26, ranks = 26 }\n"
    text += "".join(f'pieces.{name} = {{ letter = "{name[1]}", moves = "B" }}\n' for name in names)
    assert variantry.loads(text).board.files == 26
    with pytest.raises(DefinitionError, match="more than 1,000,000 steps"):
        variantry.loads(
            text + f'rules.promotion = {{ pieces = {names}, to = {names}, zone = "*" }}'
        )


def test_the_command_names_a_slow_rule(tmp_path):
    (tmp_path / "slow.py").write_text(
        "import variantry\n"
        "class Slow(variantry.Rule):\n"
        "    name = 'slow'\n"
        "    @variantry.hookimpl\n"
        "    def forbid(self, draft):\n"
        "        sum(range(50_000 + len(draft.placement)))\n"
    )
    (tmp_path / "mine.toml").write_text('extends = "chess"\nrules.slow = true')
    done = run("check", "mine.toml", "--plugin", "slow.py", cwd=tmp_path)
    assert done.stdout == "mine.toml: ok\n"
    assert done.stderr.endswith("times as much as in chess; rules.slow takes the most time\n")
