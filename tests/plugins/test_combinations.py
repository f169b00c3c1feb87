"""Bundled rules combined at random: whatever loads must play, and read back its own positions."""

import json
from random import Random

import pytest
from depth import sized

import variantry
from variantry import DefinitionError
from variantry.testing import random_game

THREE_SIDES = """extends = "chess"
sides = ["red", "blue", "green"]
facing = { blue = "right", green = "down" }
start = "2,gR,gN,gK,2,gR/3,gP,gP,gP,2/bR,7/bK,bP,6/bN,bP,6/8/2,rP,rP,rP,rP,2/1,rR,rN,1,rK,2,rR"
"""
# Each base with the names that the templates below use.
BASES = {
    'extends = "chess"': "king pawn knight queen",
    'extends = "atomic"': "king pawn knight queen",
    'extends = "crazyhouse"': "king pawn bishop rook",
    'extends = "antichess"': "king pawn knight queen",
    'extends = "duck"': "king pawn knight queen",
    'extends = "minishogi"': "king pawn silver rook",
    'extends = "xiangqi"': "general soldier horse chariot",
    'extends = "janggi"': "general soldier horse chariot",
    'extends = "go-chinese"\noptions.size.default = 5': "stone stone stone stone",
    'extends = "othello"': "disc disc disc disc",
    'extends = "checkers"': "king man man king",
    'extends = "tafl"': "king man man king",
    'extends = "glinski"': "king pawn knight queen",
    'extends = "alice"': "king pawn knight queen",
    'extends = "seirawan"': "king pawn knight hawk",
    'extends = "fogofwar"': "king pawn knight queen",
    'extends = "jieqi"': "general soldier horse chariot",
    'extends = "lasca"': "officer man man officer",
    'extends = "abalone"': "marble marble marble marble",
    'extends = "quoridor"': "pawn pawn pawn pawn",
    'extends = "baghchal"': "tiger goat goat tiger",
    'extends = "backgammon"': "checker checker checker checker",
    'extends = "kalah"': "seed seed seed seed",
    THREE_SIDES: "king pawn knight rook",
}
DIGITS = 'board.file_letters = "123456789"\nboard.rank_letters = "abcdefghij"\nnotations = []'
TEMPLATES = """
rules.approach = { pieces = "ANY", withdrawing = "ANY" }
rules.back_and_forth.moves = 2
rules.bent = true
rules.borrowing = { where = "bW", keeps_own = true }
rules.capture_again = true
rules.capture_count.prisoners = 5
rules.connection.zones = ["own1", "far1"]
rules.custody.pieces = "ANY"
rules.dice = true
rules.dice.roll_again = false
rules.elimination.pieces = "to_victor"
rules.endgame_limit.endgames = [{ armies = ["ANY"], against = "ANY", moves = 3 }]
rules.streak_limit = { if = "not captures", moves = 3 }
rules.fog = true
rules.gating = true
rules.hopping.pieces = { ANY = "W" }
rules.jumping.pieces = { ANY = "F" }
rules.line_count.pieces = { ANY = "W" }
rules.paralysis = { by = "ANY", where = "W" }
rules.points.mate = 5
rules.shooting.pieces = "ANY"
rules.standing_promotion = { pieces = "ANY", to = "ANY", zone = "own3" }
rules.swap = true
rules.trail = { piece = "ANY", pieces = "ANY" }
rules.castling = { king = "ROYAL", rook = "ANY" }
rules.castling_goal.wings = ["short"]
rules.check.royal = ["ANY"]
rules.check_count.checks = 2
rules.countdown.after = "ANY"
rules.double_step = { pieces = "ANY", zone = "*" }
rules.drop_limits = { no_mate = "ANY", no_check = "ANY" }
rules.en_passant.pieces = "ANY"
rules.explosion.spares = "ANY"
rules.extinction.pieces = "ANY"
rules.extra_moves.moves = 2
rules.facing.piece = "ROYAL"
rules.flipping.which = "adjacent"
rules.footing.needs = "friend"
rules.forced_capture = true
rules.forced_drop = true
rules.full_board = true
rules.goal = { piece = "ANY", zone = "far1", reply = true }
rules.handicap = { piece = "ANY", stones = 2 }
rules.hands.zone = "*"
rules.immunity.pieces = "ANY"
rules.sheltered = { use = "immunity", pieces = "ANY", zone = "own1:own3" }
rules.impasse = { zone = "*", pieces = 1 }
rules.insufficient_material = true
rules.ko.superko = "none"
rules.move_limit.moves = 30
rules.no_checks = true
rules.opening_removal = { whose = "enemy", beside = true }
rules.passing.stop_after = 2
rules.perpetual.count = 2
rules.piece_limit.most = { ANY = 2 }
rules.placing.piece = "ANY"
rules.prisoners = true
rules.promotion = { pieces = "ANY", to = ["ANY"], zone = "far3:far1" }
rules.pseudo_royal.pieces = "ANY"
rules.repetition.count = 2
rules.row.length = 4
rules.far_row = { use = "row", length = 2, zone = "far2:far1" }
rules.row_capture.length = 2
rules.self_capture = true
rules.shuffle = true
rules.standoff = true
rules.surround.suicide = true
rules.tiebreak = true
rules.turncoat.loyal = "ANY"
rules.wrap.files = true
rules.zone_promotion = { to = { ANY = "ANY" }, zone = "far3:far1" }
rules.groups.pushes = "any"
rules.pushing = { pulls = "any_way", off_edge = true, whose = "any" }
rules.rolling.dice = 2
rules.rotating = { zones = ["*"], when = "optional" }
rules.stacks = { joins = true, captures = "under" }
rules.walls = { supply = 3 }
rules.score.points = "count(own)"
rules.twice = { use = "again", if = "captures", whole = true }
pieces.ANY.within = "own1:own4"
pieces.ANY.moves = "K"
""".strip().splitlines()
TEMPLATES.append(DIGITS)


def combined(seed):
    random = Random(seed)
    base, names = random.choice(list(BASES.items()))
    text = "\n".join([base, *random.sample(TEMPLATES, random.randint(1, 4))])
    text = text.replace("ROYAL", names.split()[0])
    while "ANY" in text:
        text = text.replace("ANY", random.choice(names.split()), 1)
    return text


def reads_back_its_positions(variant, seed, plies):
    for position in random_game(variant.start(seed), seed, plies):
        json.dumps(position.info())
        position.outcome()
        again = variant.position(position.fen())
        assert (again, again.fen()) == (position, position.fen())


@pytest.mark.parametrize("batch", range(sized(2, 8)))
def test_random_combinations(batch):
    loaded = 0
    for seed in range(40 * batch, 40 * batch + 40):
        try:
            variant = variantry.loads(text := combined(seed))
        except DefinitionError:
            continue
        loaded += 1
        try:
            reads_back_its_positions(variant, seed, 60)
        except Exception as error:
            pytest.fail(f"{text}\nseed {seed}: {error!r}", pytrace=False)
    assert loaded >= 10


@pytest.mark.parametrize(
    ("text", "fen", "moves"),
    [
        ('extends = "chess"\nrules.placing.piece = "pawn"', "4k3/8/8/8/8/8/8/4K3 w", "a8 h8"),
        ('extends = "chess"\nrules.surround = true', "n6k/P7/8/8/8/8/8/1R2K3 w", "b1b8"),
        ('extends = "chess"\npieces.knight.within = "own1:own4"', "7k/P7/8/8/8/8/8/K7 w", "a8=N"),
        ('extends = "atomic"\nrules.extinction.pieces = "queen"', "3qk3/8/8/8/8/8/8/3QK3 w", "Qxd8"),
        (f'extends = "chess"\n{DIGITS}', "4k3/8/8/8/3p4/8/4P3/4K3 w", "5b5d"),
        (f'extends = "go-chinese"\noptions.size.default = 4\n{DIGITS}', "1Ss1/Ss1s/1Ss1/4 b", "3c"),
    ],
)  # fmt: skip
def test_a_position_that_only_a_combination_allows(text, fen, moves):
    variant = variantry.loads(text)
    position = variant.position(fen).after(*moves.split())
    assert variant.position(position.fen()) == position


def test_a_drop_that_may_not_mate_beside_facing_kings():
    variant = variantry.loads('extends = "shogi"\nrules.facing.piece = "king"')
    # The king may not go to its rival's file, which leaves 3 of its 5 moves. A pawn fits on each
    # empty cell below the last rank.
    assert len(variant.position("4k4/9/9/9/9/9/9/9/3K5[PPPppp] w").legal_moves()) == 3 + 71


def test_san_keeps_a_pawns_step_apart_from_a_new_piece():
    start = variantry.loads('extends = "chess"\nrules.placing.piece = "queen"').start()
    for text in ("h3", "h2h3"):
        assert str(start.move(start.write(text), "san")) == text
