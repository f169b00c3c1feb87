"""Pictures of any board, and the geometry that a web page gets."""

import math
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from games import loaded

import variantry
from variantry import Lattice, VariantryError
from variantry_plugins.diagrams import svg
from variantry_plugins.diagrams.parts import board_and_piece_images
from variantry_plugins.views import variant_view

SVG = "{http://www.w3.org/2000/svg}"


def pieces(picture):
    """The centre of each piece and the element that draws it, by its title."""
    found = {}
    for group in ElementTree.fromstring(picture).findall(f"{SVG}g[@transform]"):
        x, y = map(float, re.findall(r"-?[\d.]+", group.get("transform"))[:2])
        found[group[0].text] = (x + 50, y + 50), group
    return found


def of_class(picture, name):
    return [each for each in ElementTree.fromstring(picture) if each.get("class") == name]


def points(path):
    return [tuple(map(float, pair)) for pair in re.findall(r"(-?[\d.]+) (-?[\d.]+)", path.get("d"))]


def cells(variant):
    return {cell["name"]: cell for cell in variant_view(variant)["board"]["cells"]}


def test_hexagons_share_their_edges_and_have_three_colours():
    board = cells(variantry.load("glinski"))
    middle = board["f6"]
    around = [c for c in board.values() if 0 < math.dist(c["centre"], middle["centre"]) < 102]
    assert {cell["name"] for cell in around} == {"f5", "f7", "e5", "e6", "g5", "g6"}
    for cell in around:
        shared = [a for a in cell["outline"] for b in middle["outline"] if math.dist(a, b) < 2]
        assert (len(shared), cell["colour"] == middle["colour"]) == (2, False)
    assert (len(board), len({cell["colour"] for cell in board.values()})) == (91, 3)


@pytest.mark.parametrize("name", ["raumschach", "troitzky", "hex"])
def test_no_cells_or_labels_overlap_or_leave_the_picture(name):
    board = variant_view(loaded(name))["board"]
    spots = [c["centre"] for c in board["cells"]] + [label["at"] for label in board["labels"]]
    left, top, width, height = board["box"]
    assert len(board["labels"]) == (board["files"] + board["ranks"]) * len(board["layers"])
    assert min(math.dist(a, b) for a, b in combinations(spots, 2)) > 38
    assert all(left < x < left + width and top < y < top + height for x, y in spots)


def test_each_of_four_sides_can_be_at_the_bottom():
    variant = variantry.load("fourplayer")
    images, view = board_and_piece_images(variant), variant_view(variant)
    kings = {"red": "h1", "blue": "a7", "yellow": "g14", "green": "n8"}
    for index, (side, cell) in enumerate(kings.items()):
        centre, _ = pieces(svg(variant.start(), bottom=side))[f"{side} king on {cell}"]
        assert centre == (750, 1350)  # each king stands just right of the middle
        assert {c["name"]: c["centre"] for c in images["geometry"][index]["cells"]}[cell] == [
            *centre
        ]
    assert view["facing"] == {"red": 0, "blue": 90, "yellow": 180, "green": 270}
    assert view["teams"] == [["red", "yellow"], ["blue", "green"]]
    with pytest.raises(VariantryError, match='no side "pink"'):
        svg(variant.start(), bottom="pink")


def test_eight_sides_differ_and_keep_the_colours_of_their_names():
    sides = ["north", "Blue", "c", "d", "red", "f", "g", "h"]
    variant = variantry.loads(f'extends = "gomoku"\nsides = {sides}')
    colours = variant_view(variant)["colours"]
    red, blue = (bytes.fromhex(colours[side][1:]) for side in ("red", "Blue"))
    assert (len(set(colours.values())), red.index(max(red)), blue.index(max(blue))) == (8, 0, 2)
    picture = svg(variant.start().after(*(f"{file}1" for file in "abcdefgh")))
    assert [group[1].get("fill") for _, group in pieces(picture).values()] == [*colours.values()]


def test_the_pieces_of_a_side_that_is_out_look_dead():
    drawn = pieces(svg(variantry.load("fourplayer-ffa").start().put_out("blue")))
    assert sum(title.startswith("dead blue") for title in drawn) == 16
    fill = drawn["dead blue king on a7"][1][1].get("fill")
    assert max(bytes.fromhex(fill[1:])) - min(bytes.fromhex(fill[1:])) < 16  # grey
    assert "blue has 0 points" in drawn


def test_a_picture_of_fog_is_the_same_whatever_it_hides():
    start = variantry.load("fogofwar").start()
    one, other = (svg(start.after("e4", move).seen_by("white")) for move in ("h6", "Nc6"))
    assert one == other
    assert len(pieces(one)) == 16
    assert of_class(svg(start.seen_by("white")), "fog")[0].get("d").count("z") == 32


def test_a_chain_of_jumps_shows_its_way_and_its_victims():
    before = variantry.load("checkers").position("7m/8/8/8/3m4/8/1m6/M7 b")
    move = before.move("a1c3e5")
    picture = svg(before.after(move), arrows=[move, "a1c3e5", ("a1", "c3", "e5", "red")])
    assert points(of_class(picture, "path")[0]) == [(50, 750), (250, 550), (450, 350)]
    crosses = [points(each)[0] for each in of_class(picture, "victim")]
    assert [(x // 100, y // 100) for x, y in crosses] == [(1, 6), (3, 4)]  # b2 and d4
    assert [points(arrow[0])[1] for arrow in of_class(picture, "arrow")] == [(250, 550)] * 3


def test_the_roll_and_the_move_before_it():
    position = variantry.load("dicechess").start().after("roll:pawn", "e4", "roll:knight")
    assert "black has rolled: knight" in pieces(svg(position))
    assert len(of_class(svg(position), "last-move")) == 2


def test_special_cells_and_edges_follow_the_rules():
    tafl = variant_view(variantry.load("tafl"))["board"]
    assert {mark["cell"] for mark in tafl["marked"]} == {"a1", "a7", "g1", "g7", "d4"}
    own = variantry.loads('extends = "kingofthehill"\ndisplay.marked = "a1"')
    assert variant_view(own)["board"]["marked"] == [{"cell": "a1", "side": None}]
    edges = of_class(svg(variantry.load("hex").start()), "border")
    assert len(edges) == 4 * 2 * 11 - 2  # two edges of each cell, and two corners have one less
    edges.sort(key=lambda edge: sum(y for _, y in points(edge)))
    colours = variant_view(variantry.load("hex"))["colours"]
    # Of the 22 edges along the top, the two at the corners may go to either side.
    assert sum(edge.get("stroke") == colours["black"] for edge in edges[:22]) >= 20
    assert {edge.get("stroke") for edge in edges[24:-24]} == {colours["white"]}


def test_every_kind_of_piece_looks_different_without_a_font():
    for name in ("draughts", "seirawan", "amazons", "raumschach"):
        variant = loaded(name)
        images = board_and_piece_images(variant)["pieces"]
        drawings = [images[piece.token][0] for piece in variant.pieces() if not piece.mark]
        assert len(set(drawings)) == len(drawings)
        assert not any("<text" in drawing for drawing in drawings)


def test_a_plugins_lattice_that_has_no_room_for_labels_names_each_cell(install):
    class Ring(Lattice):
        name = "ring"

        def centre(self, file, rank):
            angle = 2 * math.pi * file / self.files
            return (rank + 3) * math.sin(angle), (rank + 3) * math.cos(angle)

        def outline(self, file, rank):
            corners = (-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)
            return [self.centre(file + right, rank + up) for right, up in corners]

    install(Ring)
    ring = variantry.loads(
        'extends = "gomoku"\nboard = { lattice = "ring", files = 16, ranks = 3 }'
    )
    picture = svg(ring.start().after("a1", "i1"), marks=["e2"])
    texts = [each.text for each in ElementTree.fromstring(picture).findall(f"{SVG}text")]
    assert texts == list(ring.board.names)
    (top, _), (bottom, _) = pieces(picture).values()
    assert (bottom[0] - top[0], bottom[1] - top[1]) == pytest.approx((0, 600), abs=2)
