"""Pieces on top of each other."""

from itertools import product

import pytest
from depth import sized
from games import assert_sound, coordinates, loaded, random_game

import variantry
from variantry_plugins import roles


def stacks_of(position):
    (stacks,), board = position.variant.having(roles.Stacks), position.variant.board
    piles = {name: stacks.stack(position, cell) for cell, name in enumerate(board.names)}
    return {name: "".join(piece.token for piece in pile) for name, pile in piles.items() if pile}


def lasca_turns(stacks, is_white):
    """The boards after each move, by Lasker's rules. A stack is a text with its top last."""

    def near(name, way, times=1):
        file, rank = ord(name[0]) + times * way[0], int(name[1]) + times * way[1]
        return f"{chr(file)}{rank}" if 97 <= file <= 103 and 1 <= rank <= 7 else None

    def ways(pile):
        return product((1, -1), (1, -1) if pile[-1] in "Oo" else (1 if is_white else -1,))

    def landed(board, name, pile):
        is_far = name[1] == ("7" if is_white else "1")
        crowned = pile[:-1] + pile[-1].replace("M", "O").replace("m", "o")
        return {k: v for k, v in {**board, name: crowned if is_far else pile}.items() if v}

    def chains(board, name, pile, jumped):
        found = []
        for way in ways(pile):
            over, to = near(name, way), near(name, way, 2)
            victim = board.get(over, "") if to and not board.get(to) and over not in jumped else ""
            if victim and victim[-1].isupper() != is_white:
                found += chains(
                    {**board, over: victim[:-1]}, to, victim[-1] + pile, [*jumped, over]
                )
        return found or [landed(board, name, pile)] * bool(jumped)

    own = {name: pile for name, pile in stacks.items() if pile[-1].isupper() == is_white}
    jumps = [
        each for name, pile in own.items() for each in chains({**stacks, name: ""}, name, pile, [])
    ]
    steps = ((name, near(name, way)) for name, pile in own.items() for way in ways(pile))
    return jumps or [
        landed({**stacks, a: ""}, b, stacks[a]) for a, b in steps if b and b not in stacks
    ]


def test_lasca_beside_a_plain_reading_of_its_rules():
    for seed in range(sized(6, 100)):
        for position in random_game(loaded("lasca"), seed, 150):
            wanted = lasca_turns(stacks_of(position), position.turn == "white")
            ours = [stacks_of(position.after(move)) for move in position.legal_moves()]
            assert {frozenset(b.items()) for b in ours} == {frozenset(b.items()) for b in wanted}


@pytest.mark.parametrize(
    ("options", "move", "after"),
    [
        ('captures = "stack"', "a1a3", {"a3": "mM"}),
        ('captures = "top"', "a1a3", {"a3": "MmM"}),
        ('captures = "under"', "a1a3", {"a3": "MmmM"}),
        ('captures = "cover"', "a1a3", {"a3": "MmmM"}),
        ('captures = "cover", moves = "top"', "a1a3", {"a1": "m", "a3": "MmM"}),
        ("joins = true", "a1c1", {"a3": "Mm", "c1": "MmM"}),
    ],
)
def test_what_becomes_of_a_stack(options, move, after):
    variant = variantry.loads(f"""
        board = {{ files = 3, ranks = 3 }}
        start = "m2/3/M1M w - - under=a1:m,a3:M"
        pieces.man = {{ letter = "M", moves = "R" }}
        rules.stacks = {{ {options} }}""")
    assert stacks_of(variant.start().after(move)) == {"c1": "M"} | after
    assert_sound(variant, range(2), 20)


def test_a_given_move_joins_a_stack():
    variant = variantry.loads("""
        board = { files = 3, ranks = 3 }
        start = "2m/3/MM1"
        pieces.man = { letter = "M", moves = "fW" }
        rules = { stacks.joins = true, aside = { use = "give_moves", moves = "sW", if = "origin & a1" } }
    """)
    assert coordinates(variant.start()) == ["a1a2", "a1b1", "b1b2"]
