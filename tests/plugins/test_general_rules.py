"""Small positions, worked out from the rules, for what no other program here plays."""

import pytest
from games import coordinates

import variantry
from variantry import DefinitionError, IllegalMove
from variantry.testing import check_variant

HOLE = 'pieces.hole = { letter = "*", moves = "", neutral = true }'
GRIFFON = 'rules.bent = true\npieces.queen.moves = "tF"'


def chess(text, parent="chess"):
    return variantry.loads(f'extends = "{parent}"\n{text}')


def targets(position, origin):
    return {move[2:] for move in coordinates(position) if move.startswith(origin)}


def cells(text):
    return set(text.split())


def test_the_cylinder():
    cylinder = variantry.load("cylinder")
    position = cylinder.position("4k3/8/8/8/R2p4/8/P7/N3K3 w")
    assert targets(position, "a4") == cells("b4 c4 d4 h4 g4 f4 e4 a3 a5 a6 a7 a8")
    assert targets(position, "a1") == cells("b3 c2 h3 g2")
    assert cylinder.position("4k3/8/8/8/8/8/8/K5r1 w").in_check()
    assert cylinder.position("4k3/8/8/8/8/8/8/KB4rB w").in_check() is False
    passant = cylinder.position("4k3/7p/8/P7/8/8/8/4K3 b").after("h5", "axh6")
    assert passant.fen().startswith("4k3/8/7P/8/")


def test_andernach():
    andernach = variantry.load("andernach")
    assert andernach.start().after("e4", "d5", "exd5").pieces()["d5"].side == "black"
    assert andernach.position("7k/8/8/8/8/8/1r6/K7 w").after("Kxb2").pieces()["b2"].side == "white"
    assert andernach.position("1n5k/P7/8/8/8/8/8/K7 w").after("axb8=R").pieces()["b8"].token == "r"
    with pytest.raises(IllegalMove, match="would be in check"):
        andernach.position("7k/8/n7/8/8/8/R7/K7 w").after("Rxa6")
    assert andernach.position("7k/8/8/8/8/2q5/8/1N1K4 w").can_win("white")
    assert andernach.position("7k/8/8/8/8/8/8/1N1K4 w").outcome().reason == "insufficient_material"


def test_marseillais():
    game = variantry.load("marseillais")
    position = game.start().after("e4")
    assert (position.turn, position.after("d4").turn) == ("white", "black")
    assert variantry.load("marseillais", opening=1).start().after("e4").turn == "black"
    checked = game.position("4k3/8/8/8/8/8/8/R3K3 w").after("Ra8")
    assert (checked.turn, targets(checked, "e8")) == ("black", cells("d7 e7 f7"))
    assert checked.after("Ke7").turn == "black"
    mate = game.start().after("e4", "Bc4", "a6", "a5", "Qh5", "Qxf7")
    assert mate.outcome().reason == "checkmate"


def test_en_passant_over_two_moves():
    game = variantry.load("marseillais")
    both = game.position("4k3/8/8/8/1p4p1/8/P6P/4K3 w").after("a4", "h4")
    assert both.fen() == "4k3/8/8/8/Pp4pP/8/8/4K3 b - a3h3 0 1"
    assert both.after("bxa3", "gxh3").fen().startswith("4k3/8/8/8/8/p6p/")
    assert "g4h3" not in coordinates(both.after("Kd8"))
    assert "b4a3" not in coordinates(game.position("4k3/8/8/8/1p6/8/P7/4K3 w").after("a4", "a5"))
    check_variant(game, fen="4k3/pppppppp/8/1P2P1P1/p2p3p/8/PPPPPPPP/4K3 w", games=12, plies=12)


def test_the_duck():
    position = variantry.load("duck").start().after("e4")
    with pytest.raises(IllegalMove, match="now put the duck"):
        position.after("d4")
    position = position.after("@e6")
    assert targets(position, "e7") == set()
    with pytest.raises(IllegalMove, match="already a duck on e6"):
        position.after("d5", "@e6")
    boxed = variantry.load("duck").position("7K/8/8/8/8/1p6/pp6/k*6 b")
    assert boxed.outcome().winner == "black"


def test_gomoku():
    def play(black, **options):
        white = "a1 c1 e1 g1 i1".split()
        moves = [move for pair in zip(black.split(), [*white, ""], strict=False) for move in pair]
        return variantry.load("gomoku", **options).start().after(*moves[:-1]).outcome()

    for row in ("h8 i8 j8 k8 l8", "o11 o12 o13 o14 o15", "a11 b12 c13 d14 e15", "k6 l5 m4 n3 o2"):
        assert play(row).winner == play(row, exact=True).winner == "black"
    assert play("m8 n8 o8 a9 b9") is None
    assert play("h8 i8 j8 l8 m8 k8").winner == "black"
    assert play("h8 i8 j8 l8 m8 k8", exact=True) is None
    full = variantry.load("gomoku", size=5).position("SSssS/ssSSs/SSssS/ssSSs/SSssS w")
    assert (full.outcome().winner, full.outcome().reason) == (None, "full_board")


def test_holes():
    variant = chess(HOLE)
    position = variant.position("7k/8/8/*7/8/1*6/8/RN*4K w")
    assert targets(position, "a1") == cells("a2 a3 a4")
    assert targets(position, "b1") == cells("a3 c3 d2")
    hemmed = variant.position("k*6/**6/8/1N6/8/8/8/7K w")
    assert hemmed.can_win("white") and hemmed.after("Nc7").outcome().reason == "checkmate"
    blast = chess(HOLE, "atomic").position("7k/8/8/n*6/8/8/8/R6K w").after("Rxa5")
    assert blast.fen().startswith("7k/8/8/1*6/")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('pieces.hole = { letter = "*", moves = "" }', "add neutral = true"),
        ('pieces.hole = { letter = "*", moves = "K", neutral = true }', "only a rule can move"),
        (HOLE + '\nrules.promotion.to = ["hole"]', "the hole is neutral"),
        ('board.rank_letters = "abcdefgh"', "the files need letters and the ranks digits"),
    ],
)
def test_refused_definitions(text, cause):
    with pytest.raises(DefinitionError, match=cause):
        chess(text)


def test_bent_riders():
    position = chess(GRIFFON).position("7k/8/2p5/8/8/8/1Q2P3/7K w")
    assert targets(position, "b2") == cells(
        "a1 c1 d1 e1 f1 g1 a3 a4 a5 a6 a7 a8 c3 c4 c5 c6 d3 e3 f3 g3 h3"
    )
    manticore = chess(GRIFFON.replace("tF", "tW")).position("k7/8/8/8/8/8/P7/Q6K w")
    assert targets(manticore, "a1") == cells("b1 c2 d3 e4 f5 g6 h7")
    pinned = chess(GRIFFON).position("7k/q7/8/8/1R6/8/8/1K6 w")
    assert targets(pinned, "b4") == cells("b2 b3 b5 b6")


def test_self_capture():
    start = chess("rules.self_capture = true").start()
    assert targets(start, "d1") == cells("c1 c2 d2 e2")
    assert len(start.legal_moves()) == 39
    only = chess('rules.self_capture = { pieces = "king", victims = "pawn" }').start()
    assert (targets(only, "e1"), targets(only, "d1")) == (cells("d2 e2 f2"), set())
    held = chess("rules.self_capture = true", "crazyhouse").start().after("Qxd2").info()["hands"]
    assert held["white"] == {"pawn": 1}


def test_immunity():
    fen = "7k/8/8/n7/8/8/8/R1b4K w"
    assert "a5" not in targets(chess('rules.immunity.pieces = "knight"').position(fen), "a1")
    shy = chess('rules.immunity = { pieces = ["knight", "bishop"], from = "queen" }')
    assert {"a5", "c1"} <= targets(shy.position(fen), "a1")
    iron = chess('rules.immunity.pieces = "queen"').position("7k/8/8/8/8/8/1q6/K7 w")
    assert iron.outcome().reason == "checkmate"


ZONES = """
rules.hands.zones.knight = "own1:own2"
rules.knighthood = { use = "promotion", pieces = "knight", to = "queen", zone = "far2", optional = true }
"""


def test_zones_for_each_piece():
    position = chess(ZONES, "crazyhouse").position("7k/8/1P6/N7/8/8/8/7K[NB] w")
    assert targets(position, "a5") == cells("b7 b7q c6 c4 b3")
    assert targets(position, "b6") == {"b7"}
    assert {cell[1] for cell in targets(position, "N@")} == {"1", "2"}
    assert len(targets(position, "B@")) == 60


@pytest.mark.parametrize(
    ("parent", "text"),
    [
        ("crazyhouse", ZONES),
        ("atomic", GRIFFON),
        ("cylinder", GRIFFON + "\nrules.self_capture = true"),
        ("marseillais", 'rules.immunity.pieces = "knight"\nrules.check_count = true'),
        ("andernach", HOLE + '\nstart = "rnbqkbnr/pppppppp/8/3*4/4*3/8/PPPPPPPP/RNBQKBNR"'),
        ("duck", "rules.explosion = true\nrules.hands = true\nrules.forced_capture = true"),
        ("gomoku", "rules.wrap.ranks = true\nrules.footing.needs = 'no_enemy'\noptions.size.default = 7"),
    ],
)  # fmt: skip
def test_the_rules_combine(parent, text):
    check_variant(chess(text, parent), games=2, plies=100)
