"""The JSON Schema accepts what loads, and refuses plain mistakes about sides and boards."""

import re
from pathlib import Path

import jsonschema
import pytest
import tomli

import variantry

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def validator():
    return jsonschema.Draft202012Validator(variantry.schema())


def test_it_accepts_the_examples_and_the_manual(validator):
    paths = [*ROOT.glob("variants/*.toml"), *ROOT.glob("examples/variants/*.toml")]
    texts = [path.read_text("utf-8") for path in paths]
    guides = [ROOT / f"docs/guides/{name}.md" for name in ("boards", "sides", "examples")]
    for page in (*guides, *ROOT.glob("docs/reference/**/*.md")):
        text = page.read_text("utf-8")
        texts += re.findall(r"^```toml\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert [text for text in texts if not validator.is_valid(tomli.loads(text))] == []


@pytest.mark.parametrize(
    "text",
    [
        'rules.castling.side = ["white"]',
        'rules.stalemate.result = { white = "win", black = { option = "x" } }',
        'rules.mine = { option = "x", values = { true = { use = "goal" }, false = false } }',
        'start = { option = "x", values = { small = "k/K" } }',
        'facing = { red = "up", blue = 120 }',
    ],
)
def test_it_accepts(validator, text):
    validator.validate(tomli.loads(text))


MISTAKES = """
rules.castling.sides = "white"
rules.castling.side = 1
rules.repetition.side = "white"
rules.repetition.count = { white = 2, black = 3 }
rules.stalemate.result = { white = "win", black = "lose" }
rules.stalemate.result = { white = "win" }
rules.swap = { option = "swap", value = { true = true } }
rules.jumping = { pieces = { man = "F" }, chains = "always" }
facing.red = "north"
teams = ["red", "blue"]
board.shape = "star"
"""


@pytest.mark.parametrize("text", MISTAKES.strip().splitlines())
def test_it_refuses(validator, text):
    assert not validator.is_valid(tomli.loads(text))
