"""What an editor is told about a condition. A ^ stands for the cursor."""

import pytest

import variantry
from variantry_plugins.conditions import Cells, Facts, GivesTerms, term
from variantry_plugins.conditions.inspecting import own_names, part_at, usual_names

RULES = """
extends = "chess"
zones.big-hill = "d4:e5"
zones."höhe" = "h8"
zones.empty = "a3"
rules.tally = { use = "counter", start = 7 }
rules.trace = { use = "marker", set = "target" }
"""


def asked(text, move=None):
    position = variantry.loads(RULES).position("4k3/8/8/8/8/8/P7/4K1N1 w - - 0 1")
    return part_at(position, text.replace("^", ""), text.index("^"), move and position.move(move))


@pytest.mark.parametrize(
    ("text", "part", "cells"),
    [
        ("origin & ~neighbours(o^wn)", "own", "e1 g1 a2"),
        ("origin & neigh^bours(pawn)", "neighbours(pawn)", "a1 b1 b2 a3 b3"),
        ("captures and (own ^& KING)", "own & KING", "e1"),
        ("   höhe | höhe | ^pawn", "pawn", "a2"),
        ("pawn^\n", "pawn", "a2"),
        ("theirs(count(^own) > 1)", "theirs(own)", "e8"),
        ("reach(knight, '^N')", "reach(knight, 'N')", "e2 f3 h3"),
        ("in_row(own, ^3)", "in_row(own, 3)", ""),
        ("own & 'a1:^b1'", "'a1:b1'", "a1 b1"),
        ("misspelt & big^_hill", "big_hill", "d4 e4 d5 e5"),
    ],
)
def test_the_smallest_set_around_the_cursor(text, part, cells):
    assert asked(text) == {"part": part, "needs_move": False, "cells": cells.split()}


@pytest.mark.parametrize(
    ("text", "part", "value"),
    [
        ("co^unt(own) > 2", "count(own)", 3),
        ("count(own) > ^2", "count(own) > 2", True),
        ("^tally", "tally", 7),
        ("in_^check or captures", "in_check", False),
        ("repeated^", "repeated", 1),
    ],
)
def test_a_part_that_is_in_no_set(text, part, value):
    found = asked(text)
    assert (found["part"], repr(found["value"])) == (part, repr(value))


@pytest.mark.parametrize(
    ("text", "part", "answer"),
    [
        ("ori^gin & own", "origin", {"cells": ["g1"]}),
        ("after(own & ^knight)", "after(knight)", {"cells": ["f3"]}),
        ("before(^knight)", "before(knight)", {"cells": ["g1"]}),
        ("target ^& knight", "target & knight", {"cells": []}),
        ("origin ^& knight", "origin & knight", {"cells": ["g1"]}),
        ("piece_is(kni^ght)", "piece_is(knight)", {"value": True}),
    ],
)
def test_a_part_that_needs_a_move(text, part, answer):
    assert asked(text) == {"part": part, "needs_move": True}
    assert asked(text, "g1f3") == {"part": part, "needs_move": True} | answer


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("^", "cannot be read"),
        ("count(own^", "brackets"),
        ("own & kn^igt", 'did you mean "knight"'),
        ("^" + "own | " * 100, "at most 500"),
        ("~" * 400 + "^own" + " & wrong()()", None),
        ("(own)(own)^(own)", "cannot have this"),
        ("reach(own, ^'?')", "?"),
    ],
)
def test_a_faulty_condition(text, words):
    found = asked(text)
    assert words in found["mistake"] if words else found["part"] == "own"


def test_the_names():
    usual = {each["name"]: each for each in usual_names()}
    assert usual["between"]["signature"] == "between(cells, others)"
    assert usual["count"]["gives"] == "a number"
    assert {"after", "before", "theirs"} <= usual.keys()
    own = {each["name"]: each for each in own_names(variantry.loads(RULES))}
    assert {"rook", "white", "big_hill", "tally", "trace"} <= own.keys()
    assert own.keys() & usual.keys() == {"empty"}
    assert own["rook"]["meaning"] == "Each cell that is held by a rook."


def test_a_plugin_has_its_terms_listed(install):
    class Shadows(variantry.Rule, GivesTerms):
        "Gives a term."

        name = "shadows"

        @term("in the shadow of a cell {}", reads="nothing")
        def shadow(self, facts: Facts, lamps: Cells) -> Cells:
            return lamps

    install(Shadows)
    names = own_names(variantry.loads('extends = "chess"\nrules.shadows = true'))
    assert {
        "name": "shadow",
        "signature": "shadow(lamps)",
        "gives": "a set of cells",
        "meaning": "Each cell that is in the shadow of a cell (lamps).",
    } in names
