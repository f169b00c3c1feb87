"""Hexagons, holes and layers."""

from itertools import product

import pytest
from games import coordinates, ending, moves_from, random_game, setup, tokens

import variantry
from variantry import DefinitionError, IllegalMove, Lattice, Rule, hookimpl


def test_the_pieces_on_glinskis_board():
    counts = {"Q": 42, "R": 30, "B": 12, "N": 12}
    for letter, count in counts.items():
        assert len(moves_from(setup("glinski", f6=letter, b1="K", k7="k"), "f6")) == count


def test_glinskis_pawns():
    position = setup("glinski", b1="K", k7="k", e4="P", f5="p", d4="p", e7="p")
    assert moves_from(position, "e4") == ["e4d4", "e4e5", "e4e6", "e4f5"]
    assert "f5f7" in coordinates(position.after("e4f5", "k7k6"))  # another pawn's starting cell
    position = setup("glinski", "black", b1="K", k7="k", b5="P", c7="p").after("c7c5", "b5c6")
    assert tokens(position).keys() == {"b1", "k7", "c6"}
    assert len(moves_from(setup("glinski", b1="K", k7="k", a5="P"), "a5")) == 4


def test_glinskis_stalemate_is_worth_three_quarters():
    outcome = setup("glinski", "black", f11="k", f9="K").outcome()
    assert (outcome.reason, outcome.scores) == ("stalemate", {"white": 0.75, "black": 0.25})


def test_alice():
    start = variantry.load("alice").start()
    assert tokens(start.after("Ae2Ae4"))["Be4"] == "P" and start.move("Ae2Be4") == start.move(
        "Ae2Ae4"
    )
    # The shortest game: a piece that blocked the bishop would pass to the other board.
    mate = start.after("Ae2Ae4", "Ad7Ad5", "Af1Ae2", "Bd5Be4", "Be2Bb5")
    assert ending(mate) == ("white", "checkmate")
    position = setup("alice", Ae1="K", Ah8="k", Ad8="r", Bf1="n", Bf2="P", Ba4="R")
    assert moves_from(position, "Ae1") == ["Ae1Ae2"]
    assert "Ba4Be4" in coordinates(setup("alice", Ae1="K", Ah8="k", Ae8="r", Ba4="R"))


def test_only_one_side_may_pass_to_the_other_board():
    variant = variantry.loads('extends = "alice"\nrules.transfer.side = "white"')
    assert {"Be4", "Ae5"} <= set(variant.start().after("Ae2Ae4", "Ae7Ae5").pieces())


def test_castling_in_alice_needs_both_arrivals_free():
    alice = variantry.load("alice")
    after = alice.position("4k3/8/8/8/8/8/8/4K2R w K").after("Ae1Ag1")
    assert tokens(after) == {"Ae8": "k", "Bf1": "R", "Bg1": "K"}
    with pytest.raises(IllegalMove, match="Bf1"):
        alice.position("4k3/8/8/8/8/8/8/4K2R|8/8/8/8/8/8/8/5N2 w K").after("Ae1Ag1")


def attacked_in_space(pieces, cell):
    """Raumschach's captures, from its rules alone. A cell is (layer, file, rank)."""
    letter = pieces[cell]
    up = 1 if letter.isupper() else -1
    units = [d for d in product((-1, 0, 1), repeat=3) if any(d)]
    leaps = {
        "K": units, "Q": units,
        **{kind: [d for d in units if sum(map(abs, d)) == n] for n, kind in enumerate("RBU", 1)},
        "N": [d for d in product(range(-2, 3), repeat=3) if sorted(map(abs, d)) == [0, 1, 2]],
        "P": [(0, 1, up), (0, -1, up), (up, 1, 0), (up, -1, 0)],
    }[letter.upper()]  # fmt: skip
    for leap in leaps:
        for n in range(1, 5 if letter in "QRBUqrbu" else 2):
            target = tuple(a + n * b for a, b in zip(cell, leap, strict=True))
            if not all(0 <= part < 5 for part in target):
                break
            yield target
            if target in pieces:
                break


def moves_in_space(pieces, is_white):
    for cell, letter in pieces.items():
        if letter.isupper() != is_white:
            continue
        targets = [t for t in attacked_in_space(pieces, cell) if t in pieces or letter not in "Pp"]
        for axis in (0, 2) if letter in "Pp" else ():
            step = tuple(
                part + (n == axis) * (1 if is_white else -1) for n, part in enumerate(cell)
            )
            targets += [step] * (step not in pieces and 0 <= step[axis] < 5)
        for target in (t for t in targets if t not in pieces or pieces[t].isupper() != is_white):
            after = {at: each for at, each in pieces.items() if at != cell} | {target: letter}
            enemies = (at for at, each in after.items() if each.isupper() != is_white)
            if all(
                after.get(t) != "kK"[is_white]
                for at in enemies
                for t in attacked_in_space(after, at)
            ):
                yield cell, target


def test_raumschach_against_its_rules():
    variant = variantry.load("raumschach")
    board = variant.board
    place = [(board.layer(cell), board.file(cell), board.rank(cell)) for cell in board.cells]
    assert len(variant.start().legal_moves()) == 61
    for position in list(random_game(variant, 1, 120))[::6]:
        pieces = {place[board.cell(name)]: token for name, token in tokens(position).items()}
        ours = {(place[move.origin], place[move.target]) for move in position.legal_moves()}
        assert ours == set(moves_in_space(pieces, position.turn == "white"))


def test_a_hole_stops_a_rider_and_not_a_leaper():
    variant = variantry.loads('extends = "chess"\nboard.absent = "d4"\nstart = "k7/8/8/8/8/8/8/7K"')
    assert "d1d5" not in moves_from(setup(variant, h1="K", a8="k", d1="R"), "d1")
    assert "d3e5" in moves_from(setup(variant, h1="K", a8="k", d3="N"), "d3")


def test_go_on_hexagons_has_six_liberties():
    variant = variantry.loads(
        'extends = "go-chinese"\nboard.lattice = "hex_rows"\noptions.size.default = 5'
    )
    position = setup(variant, C3="s", B3="S", D3="S", C2="S", C4="S", B4="S")
    assert "C3" in tokens(position) and "C3" not in tokens(position.after("D2"))
    assert position.after("pass", "pass").estimate_dead() == {"C3"}


def test_an_explosion_on_hexagons_takes_the_six_neighbours():
    variant = variantry.loads('extends = ["glinski", "atomic"]')
    position = setup(variant, b1="K", k7="k", f1="R", f6="n", e6="n", g7="n")
    assert tokens(position.after("f1f6")).keys() == {"b1", "k7", "g7"}


def test_a_rule_for_squares_is_refused_on_other_boards(install):
    class Old(Rule):
        name = "old"

    install(Old)
    with pytest.raises(DefinitionError, match="only for one whole board of squares"):
        variantry.loads('extends = "glinski"\nrules.old = true')


def test_a_plugins_lattice_and_a_step_that_leads_nowhere(install):
    class Tube(Lattice):
        name = "tube"

        def step(self, place, leap):
            return (place[0] + leap[0]) % self.files, place[1] + leap[1], place[2]

    class Fence(Rule):
        name = "fence"

        @hookimpl
        def step(self, cell, right, up):
            return False if (cell, right, up) == (16, 0, 1) else None

    install(Tube, Fence)
    tube = variantry.loads('extends = "chess"\nboard.lattice = "tube"')
    assert "a4h5" in moves_from(setup(tube, e1="K", e6="k", a4="B"), "a4")
    fenced = variantry.loads('extends = "chess"\nrules.fence = true')
    assert moves_from(fenced.start(), "a2") == ["a2a3"]
