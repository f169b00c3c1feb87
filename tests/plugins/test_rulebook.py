"""The rules pages."""

import json
import re

import pytest
from games import loaded

import variantry
from variantry import Ray, Rule, Step, hookimpl
from variantry_plugins.views.rulebook import rulebook


def book(variant):
    return rulebook(loaded(variant) if isinstance(variant, str) else variant)


def piece(variant, name):
    return next(each for each in book(variant)["pieces"] if each["name"] == name)


def words(variant):
    page = book(variant)
    texts = [each["text"] for each in page["pieces"] + page["rules"]]
    return " ".join([page["summary"], *page["terms"], *texts])


def queen(parent, moves):
    return piece(variantry.loads(f'extends = "{parent}"\npieces.queen.moves = "{moves}"'), "queen")


def test_every_page_is_plain_data_in_sound_words():
    for name in variantry.names():
        page = json.loads(json.dumps(book(name)))
        text = " ".join(each["text"] for each in page["pieces"] + page["rules"])
        assert "applies." not in text, name  # the words for a rule that has none
        assert not re.search(r"\b[Aa] (?!or |to |and |is |from )[aeio]|\b[Aa] nothing|  ", text), (
            name
        )


def test_move_diagrams():
    first, double_step = piece("chess", "pawn")["diagrams"]
    assert first["rows"] == [". . . . .", ". x o x .", ". . P . .", ". . . . .", ". . . . ."]
    assert double_step["marks"] == {"c3": "x", "d3": "o", "e3": "x", "d4": "o"}
    pieces = {each["name"]: each["diagrams"] for each in book("xiangqi")["pieces"]}
    assert "".join(row.split()[4] for row in pieces["cannon"][0]["rows"]) == "xx#oCoooo"
    assert ["".join(each["rows"]).count("*") for each in pieces["soldier"]] == [1, 3]
    horse = pieces["horse"][0]
    legs = {cell for cell, sign in horse["marks"].items() if sign == "!"}
    assert (horse["from"], legs) == ("e4", {"e3", "e5", "d4", "f4"})


@pytest.mark.parametrize(
    ("variant", "counts"),
    [
        ("glinski", {"king": 12, "rook": 30, "bishop": 12, "knight": 12}),
        ("raumschach", {"king": 26, "rook": 12, "bishop": 24, "knight": 24, "unicorn": 16}),
    ],
)
def test_diagrams_on_hexagons_and_cubes_show_every_move_from_the_centre(variant, counts):
    diagrams = {each["name"]: each["diagrams"][0] for each in book(variant)["pieces"]}
    assert {name: len(diagrams[name]["marks"]) for name in counts} == counts
    assert "".join(diagrams["knight"]["rows"]).count("*") == counts["knight"]


@pytest.mark.parametrize(
    ("parent", "moves", "phrase"),
    [
        ("chess", "afsW", "after turning 45 degrees to the left or right"),
        (
            "chess",
            "cabK",
            "an enemy, which it captures. Then it moves or captures one square straight back",
        ),
        ("chess", "jD", "but only if a piece stands in its way"),
        ("chess", "ifmW", "where one of its side's queens starts the game"),
        ("chess", "feF", "captures en passant one square diagonally forward"),
        ("chess", "(4,1)", "a leap of 4 by 1 in any direction"),
        ("glinski", "(3,1)", "a leap of 3 by 1 in any direction"),
        ("glinski", "sB", "any distance diagonally sideways"),
        ("glinski", "ffN", "points 19 degrees to the left or right of straight ahead"),
        ("raumschach", "uR", "any distance up"),
        ("raumschach", "(2,2,1)", "a leap of 2 by 2 by 1 in any direction"),
    ],
)
def test_betza_in_words(parent, moves, phrase):
    assert phrase in queen(parent, moves)["text"]


def test_a_page_has_only_the_pieces_of_its_game():
    assert not re.search("knight|lance|narik", words("minishogi"))
    assert "pawn" not in words("racingkings")
    spartan = {each["name"]: each["sides"] for each in book("spartan")["pieces"]}
    assert (spartan["king"], spartan["queen"]) == (["white", "black"], ["white"])
    assert (spartan["hoplite"], spartan["warlord"]) == (["black"], ["black"])
    orda = {each["name"]: each["sides"] for each in book("orda")["pieces"]}
    assert (orda["lancer"], orda["kheshig"]) == (["black"], ["white", "black"])  # by promotion


def test_a_piece_that_a_rule_moves_is_not_said_to_stand_still(install):
    class Homing(Rule):
        name = "homing"

        @hookimpl
        def add_rays(self, piece, origin):
            return [Ray(Step(0))] if piece.name == "queen" and origin else None

    install(Homing)
    variant = variantry.loads('extends = "chess"\npieces.queen.moves = ""\nrules.homing = true')
    homing = piece(variant, "queen")
    assert homing["diagrams"][0]["marks"] == {"a1": "*"}
    assert "does not move" not in homing["text"] + piece("duck", "duck")["text"]
    assert "does not move" in piece("go", "stone")["text"]
    jump = piece("checkers", "man")["diagrams"][-1]
    assert (jump["from"], jump["marks"]) == ("d4", {"e5": "#", "f6": "x"})


@pytest.mark.parametrize(
    ("variant", "phrases"),
    [
        (
            "fourplayer",
            ["160 remain", "order red, blue, yellow, green", "Red and yellow are a team"],
        ),
        ("atomic", ["kings may stand next to each other"]),
        ("duck", ["It does not matter if the king or its way is under attack"]),
        (
            "go-japanese",
            ["A liberty is", "A group is", "Your territory is", "In a seki", "without I"],
        ),
        ("horde", ["The skipped square must be on rank 3 (white)"]),
        ("sittuyin", ["You start with 1 king, 2 elephants"]),
    ],
)
def test_a_page_settles_the_special_cases(variant, phrases):
    text = words(variant)
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_a_page_does_not_promise_a_draw_that_never_comes():
    assert "enough pieces" in words("chess")
    assert "enough pieces" not in words("kingofthehill")  # a lone king can still reach the centre
    assert "square" not in words("glinski")
