"""Groups, pushes and pulls, and zones that turn."""

from itertools import product
from random import Random

from depth import sized
from games import coordinates, ending, loaded, moves_from, setup, tokens

import variantry

HEX = [(0, 1), (1, 0), (1, 1), (0, -1), (-1, 0), (-1, -1)]


MARBLES = {(row, n) for row, n in product(range(9), range(9)) if abs(row - n) < 5}


def abalone_turns(own, enemy):
    def on(cell, way, times=1):
        return cell[0] + times * way[0], cell[1] + times * way[1]

    for first, axis, size, way in product(own, HEX, (1, 2, 3), HEX):
        group = {on(first, axis, n) for n in range(size)}
        moved, pushed = {on(cell, way) for cell in group}, set()
        while way == axis and on(first, way, size + len(pushed)) in enemy:
            pushed.add(on(first, way, size + len(pushed)))
        landing = {on(cell, way) for cell in pushed}
        is_free = not (moved | landing) & (own | enemy) - group - pushed
        if group <= own and moved <= MARBLES and len(pushed) < size and is_free:
            yield frozenset(own - group | moved), frozenset(enemy - pushed | landing & MARBLES)


def test_abalone_beside_a_plain_reading_of_its_rules():
    def marbles(position, side):
        pieces = position.pieces().items()
        return frozenset((ord(n[0]) - 97, int(n[1]) - 1) for n, p in pieces if p.side == side)

    variant = loaded("abalone")
    for seed in range(sized(8, 200)):
        cells = Random(seed).sample(variant.board.names, 44)
        position = setup(variant, **dict(zip(cells, "Mm" * 22, strict=True)))
        ours = [position.after(move) for move in position.legal_moves()]
        ours = [(marbles(each, "black"), marbles(each, "white")) for each in ours]
        wanted = set(abalone_turns(marbles(position, "black"), marbles(position, "white")))
        assert (set(ours), len(ours)) == (wanted, len(wanted))


def test_abalone_is_won_by_the_sixth_marble():
    white = dict.fromkeys(["a1", "i5", "i6", "i7", "i8", "i9", "h4", "h5", "h6"], "m")
    black = dict.fromkeys(["b1", "c1", "e5", "e6", "e7", "d4", "d5", "d6", "c5"], "M")
    assert ending(setup("abalone", **white, **black).after("c1b1")) == ("black", "extinction")


def test_a_pentago_row_wins_before_the_turn():
    position = setup("pentago", a1="M", b1="M", c1="M", d1="M")
    assert ending(position.after("e1")) == ("white", "row")


def test_pushing_and_pulling():
    rule = 'rules.pushing = { pieces = "rook", pulls = "straight", off_edge = true }'
    variant = variantry.loads(f'extends = "chess"\n{rule}')
    position = setup(variant, h1="K", b4="R", a4="n", b5="p", b8="k")
    special = {str(move) for move in position.legal_moves() if move.tag}
    assert special == {"b4a4a4", "b4b5b6", "b4b3b5", "b4c4a4"}
    assert tokens(position.after("b4b3b5")) == {
        "h1": "K",
        "b3": "R",
        "a4": "n",
        "b4": "p",
        "b8": "k",
    }
    assert tokens(position.after("b4a4a4")) == {"h1": "K", "a4": "R", "b5": "p", "b8": "k"}


def test_a_phalanx_goes_as_far_as_it_is_long():
    variant = variantry.loads(f"""
        board = {{ files = 14, ranks = 12 }}
        start = "{"m" * 14}/{"m" * 14}/{"14/" * 8}{"M" * 14}/{"M" * 14}"
        pieces.man = {{ letter = "M", moves = "mK" }}
        rules.groups = {{ along = "K", most = 14, sideways = false, far = true, pushes = "captures" }}
    """)
    # 40 steps of one man, and 14 files and 24 diagonals of two, all but two of which have room for
    # two steps.
    assert len(variant.start().legal_moves()) == 40 + 2 * (14 + 24) - 2
    position = setup(variant, a1="M", a2="M", a3="M", a5="m", a6="m", a8="m")
    assert moves_from(position, "a2") == ["a2a3", "a2b1", "a2b2", "a2b3"]
    assert tokens(position.after("a1a3")) == {"a3": "M", "a4": "M", "a5": "M", "a8": "m"}


def test_a_full_board_waits_for_its_rings_to_turn():
    variant = variantry.loads("""
        extends = "gomoku"
        options.size.default = 5
        rules.row = false
        rules.rotating = { rings = ["a1 a2", "b1 b2 c2"], together = true, ways = "clockwise" }""")
    position = variant.position("SSSSS/sssss/SSSSS/sssss/1SSSS b").after("a1")
    assert (position.outcome(), coordinates(position)) == (None, ["a1cw"])
    assert position.after("a1cw").fen().startswith("SSSSS/sssss/SSSSS/SSsss/ssSSS")
    assert ending(position.after("a1cw")) == (None, "full_board")
