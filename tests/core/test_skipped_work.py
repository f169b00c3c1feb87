"""What the engine works out by itself must never change a result."""

import random

import pytest
from games import random_game

import variantry
from variantry import Draft, Position, Removal, Rule, Value, hookimpl

AMOUNTS = {
    "a constant": lambda draft: 1,
    "the move": lambda draft: int(draft.move.captures),
    "the removals": lambda draft: len(draft.removed),
    "the changed cells": lambda draft: len(set(draft.changed)),
    "the draft's type": lambda draft: int(isinstance(draft, Draft)),
    "a removal's type": lambda draft: sum(isinstance(each, Removal) for each in draft.removed),
    "the board": lambda draft: int(draft.at("e4") is not None),
    "a default for a missing attribute": lambda draft: len(getattr(draft, "mover", "")),
}


@pytest.mark.parametrize("parent", ["chess", "atomic"])
@pytest.mark.parametrize("source", AMOUNTS)
def test_a_counter_is_the_same_as_if_its_hook_were_always_called(install, parent, source):
    class Sum(Rule):
        name = "sum"
        total, check = Value(0), Value(0)

        @hookimpl
        def on_turn(self, draft):
            self.check.add(draft, AMOUNTS[source](draft))

        @hookimpl
        def on_record(self, draft):
            self.total.add(draft, AMOUNTS[source](draft))

    install(Sum)
    *_, last = random_game(variantry.loads(f'extends = "{parent}"\nrules.sum = true'), 3, 80)
    assert last.info()["total"] == last.info()["check"] > 0


def test_recall_finds_every_earlier_time_in_each_branch_of_a_long_game():
    variant = variantry.loads(
        'extends = "chess"\nrules = { repetition = false, move_limit = false }'
    )
    line, chance = [variant.position("k7/p7/P7/8/8/8/8/7K")], random.Random(1)
    for ply in range(900):
        if ply % 200 == 199:
            del line[-50:]
        moves = [
            m for m in line[-1].legal_moves() if m.target % 8 in (0, 1, 6, 7) and not m.captures
        ]
        line.append(line[-1].after(chance.choice(moves)))
        key = line[-1].repetition_key()
        wanted = [p.number for p in line if p.repetition_key() == key]
        found = line[-1].recall(Position.repetition_key, key)
        assert sorted(p.number for p in found) == wanted


def test_a_function_from_affects_is_not_trusted_while_another_rule_changes_the_board(install):
    class KeepsItsKnight(Rule):
        name = "keeps_its_knight"

        @hookimpl
        def affects(self, move):
            return lambda position: False  # a plain move loses no piece of one's own

        @hookimpl
        def forbid(self, draft):
            lost = [(each.piece.name, each.piece.side) for each in draft.removed]
            return "it would be lost" if ("knight", draft.mover) in lost else None

    install(KeepsItsKnight)
    variant = variantry.loads("""
        sides = ["white", "black"]
        start = "1r2/4/4/1N1R"
        board = { files = 4, ranks = 4 }
        pieces = { knight = { letter = "N", moves = "N" }, rook = { letter = "R", moves = "R" } }
        rules = { keeps_its_knight = true, pushing.whose = "any", effect.remove = "corner" }
        zones.corner = "a1"
    """)
    position = variant.position("1r2/4/4/1NR1 w")
    assert "c1b1a1" not in map(str, position.legal_moves())
    assert "c1b1a1" in map(str, variant.position("1r2/4/4/1RR1 w").legal_moves())
