"""Games and ideas that are written with conditions. The cases are worked out from their rules."""

from pathlib import Path

import pytest
from games import assert_sound, coordinates, ending, loaded, moves_from, setup

import variantry
from variantry import DefinitionError, IllegalMove
from variantry_plugins import views


def game(*rules, parent="chess"):
    return variantry.loads(f'extends = "{parent}"\n' + "\n".join(f"rules.{r}" for r in rules))


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("morris", [24, 552, 12144]),
        ("ultimate-tictactoe", [81, 720, 6336]),
        ("frisian", [9, 81, 658]),
    ],
)
def test_published_counts(name, counts):
    assert [loaded(name).start().perft(n, whole_turns=True) for n in (1, 2, 3)] == counts


def test_only_a_side_with_three_men_flies():
    black = dict.fromkeys(("g7", "d7", "f6", "e5"), "m")
    position = setup("morris", a1="M", d2="M", c5="M", **black)
    assert len(moves_from(position, "a1")) == 24 - 7
    assert moves_from(position.after("a1c3"), "g7") == ["g7g4"]


@pytest.mark.parametrize(
    ("black", "white", "is_legal"),
    [
        ("f8 g8 h6 h7", "", False),  # two threes
        ("e8 g8 h5 h7", "", False),  # two threes with gaps
        ("f8 g8 h6 h7", "e8", True),  # one is closed
        ("f8 g8 h6 h7", "d8 j8", True),  # one has no room for an open four
        ("e8 f8 g8 h6 h7", "", True),  # a four and a three
        ("e8 f8 g8 h5 h6 h7", "d8 h4", False),  # two fours
        ("e8 g8 i8 k8", "", False),  # two fours on one line
        ("e8 f8 g8 i8 j8", "", False),  # six
        ("d8 e8 f8 g8 h6 h7 i9 j10", "", True),  # a five, whatever else it makes
        ("c8 f8 g8 k8 h6 h7", "", True),  # each open four would lead to six
        ("f8 g8 h6 h7 i5 i6 i7 i9 i10", "d8", True),  # its only open four needs a foul on i8
    ],
)
def test_blacks_fouls_in_renju(black, white, is_legal):
    stones = dict.fromkeys(black.split(), "S") | dict.fromkeys(white.split(), "s")
    assert ("h8" in coordinates(setup("renju", "black", **stones))) == is_legal


def test_white_wins_renju_with_six():
    stones = dict.fromkeys("e8 f8 g8 i8 j8".split(), "s")
    assert ending(setup("renju", "white", **stones).after("h8")) == ("white", "row")


def test_a_frisian_king_moves_at_most_three_times_in_a_row():
    start = setup("frisian", a1="K", j2="M", b10="m", d10="m")
    position = start.after("a1b2", "b10a9", "b2c1", "d10c9", "c1d2", "a9b8")
    assert moves_from(position, "d2") == []
    assert moves_from(position.after("j2i3", "b8a7"), "d2")


def test_a_forbidden_capture_gives_no_check_and_says_why():
    variant = game('r = { use = "forbid", if = "captures and origin & a8", reason = "it sleeps" }')
    position = variant.position("r6k/8/8/8/8/8/8/K7 b")
    assert not position.null_move().in_check()
    assert position.after("Ra7").in_check()
    with pytest.raises(IllegalMove, match="it sleeps"):
        variant.position("rN5k/8/8/8/8/8/8/K7 b").after("a8b8")


def test_a_capture_that_only_time_forbids_still_gives_check():
    variant = game('truce = { use = "forbid", if = "captures and move_number < 9" }')
    assert ending(variant.start().after("f3", "e5", "g4", "Qh4")) == ("black", "checkmate")


def test_given_moves_check_pin_and_promote():
    variant = game(
        'r = { use = "give_moves", pieces = "pawn", moves = "R", if = "not own & queen" }'
    )
    assert variant.position("4k3/8/8/8/8/8/4P3/K7 b").in_check()
    assert moves_from(variant.position("4k3/4n3/8/8/8/8/4P3/K7 b"), "e7") == []
    assert "a2a8q" in coordinates(variant.position("7k/8/8/8/8/8/P7/K7"))
    assert not variant.position("4k3/8/8/8/8/8/4P3/KQ6 b").in_check()


def test_a_promotion_and_a_drop_can_be_guarded():
    rule = 'r = { use = "forbid", if = "becomes(queen) and own & queen or drops and target & far4:far1" }'
    variant = game(rule.replace("far4:far1", "'far4:far1'"), parent="crazyhouse")
    moves = set(coordinates(variant.position("8/P7/7k/8/8/8/8/KQ6[N] w")))
    assert {"a7a8r", "N@e4"} <= moves and not {"a7a8q", "N@e5"} & moves


def test_an_effect_spares_kings_and_cannot_expose_its_own():
    variant = game('r = { use = "effect", if = "origin & knight", remove = "neighbours(target)" }')
    assert "h8" in variant.position("7k/7p/8/5N2/8/8/8/K7").after("Ng7").pieces()
    assert "c3d1" not in coordinates(variant.position("4r2k/8/8/8/8/2N5/4B3/4K3"))


def test_a_captured_piece_goes_to_the_hand_and_a_removed_one_does_not():
    for action, hand in (("capture", {"pawn": 1}), ("remove", {})):
        variant = game(
            f'r = {{ use = "effect", {action} = "enemy & beside(target)" }}', parent="crazyhouse"
        )
        assert (
            variant.position("7k/8/8/4p3/8/8/4P3/K7[] w").after("e4").info()["hands"]["white"]
            == hand
        )


def test_an_ending_waits_for_the_end_of_the_turn():
    rule = 'r = { use = "ending", at = "turn_end", if = "own & e4" }'
    position = game(rule, parent="marseillais").start().after("e4")
    assert (ending(position), ending(position.after("e5"))) == (None, None)
    assert ending(position.after("a3")) == ("white", "r")


def test_conditions_see_the_values_of_other_rules():
    rule = 'aaa = { use = "forbid", if = "checks > 0 and origin & queen" }'
    position = game(rule, parent="threecheck").start().after("e4", "f6", "Qh5", "g6")
    assert moves_from(position, "h5") == []


def test_a_counter_stays_within_what_a_fen_can_hold():
    variant = game('n = { use = "counter", start = 99999, set = "n * n", per = "game" }')
    position = variant.start().after("e4", "e5", "d4")
    assert variant.position(position.fen()).info()["n"] == 999_999_999


def test_hidden_cells_cannot_decide_what_is_legal():
    with pytest.raises(DefinitionError, match="fog"):
        game('r = { use = "forbid", if = "enemy & e4" }', parent="fogofwar")


IDEAS = (
    'last = { use = "marker", set = "target" }',
    'n = { use = "counter", if = "captures" }',
    'a = { use = "forbid", if = "captured & last and n % 2 == 1" }',
    'b = { use = "give_moves", pieces = "knight", moves = "W", if = "origin & neighbours(own & king)" }',
    'c = { use = "again", if = "captures", only = "origin & c and not captures" }',
    'd = { use = "effect", if = "promotes", change = "own & neighbours(target)", piece = "knight" }',
    'e = { use = "ending", at = "turn_start", if = "n >= 6" }',
    'f = { use = "compel", if = "captured & queen" }',
)


@pytest.mark.parametrize(
    "parent",
    ["chess", "atomic", "crazyhouse", "duck", "marseillais", "dicechess", "glinski", "fourplayer"],
)
def test_all_the_rules_together(parent):
    assert_sound(game(*IDEAS, parent=parent), range(1), 40)


def test_a_ban_on_cells_leaves_a_pass_alone():
    for condition, may_pass in (("not target & neighbours(own)", True), ("tagged('pass')", False)):
        variant = game(f'r = {{ use = "forbid", if = "{condition}" }}', parent="go")
        assert ("pass" in coordinates(variant.start())) == may_pass


def test_counters_see_the_new_board_and_each_others_old_values():
    rules = {"a": "z + 1", "m": "count(enemy)", "z": "a + 1"}
    variant = game(
        *(f'{k} = {{ use = "counter", per = "game", set = "{v}" }}' for k, v in rules.items())
    )
    assert variant.start().after("e4", "d5", "exd5").info() == {"a": 3, "m": 15, "z": 3}


def test_a_pieces_diagram_shows_its_moves_whatever_a_condition_forbids():
    variant = game('r = { use = "forbid", if = "origin & ~neighbours(own)" }')
    ours, usual = (views.variant_view(each)["pieces"] for each in (variant, loaded("chess")))
    assert [piece["diagrams"] for piece in ours] == [piece["diagrams"] for piece in usual]


@pytest.mark.parametrize(
    ("rule", "is_dead"),
    [
        ('use = "forbid", if = "origin & ~neighbours(own) and captures"', True),
        ('use = "forbid", if = "origin & knight and move_number < 3"', True),
        ('use = "give_moves", pieces = "knight", moves = "Q", if = "hand == 0"', True),
        ('use = "ending", if = "count(own & far1) > 3"', True),
        ('use = "effect", remove = "e4 & own"', True),
        # A king that cannot capture can be checked by the other one.
        ('use = "forbid", if = "captures and origin & black"', False),
        ('use = "ending", if = "own & king & far1"', False),
    ],
)
def test_two_lone_kings_draw_unless_a_condition_lets_one_win(rule, is_dead):
    variant = variantry.loads(f'extends = "chess"\nrules.mine = {{ {rule} }}')
    position = variant.position("8/8/k7/8/8/K7/8/8 w")
    assert (position.outcome() is not None, position.can_win("white")) == (is_dead, not is_dead)


def test_a_lone_king_cannot_win_on_time_beside_a_rule_about_knights():
    rule = 'rules.mine = { use = "forbid", if = "origin & knight & ~neighbours(own)" }'
    position = variantry.loads(f'extends = "chess"\n{rule}').position("kq6/8/8/8/8/K7/8/8 w")
    assert (position.can_win("white"), position.can_win("black")) == (False, True)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('rules.shy = { if = "captures", reason = "no" }', 'add use = "compel" or "forbid"'),
        ('pieces.knight.moves = [{ betza = "Q", if = "own" }]', 'use = "give_moves"'),
        ('rules.shy = { use = "forbid", if = "drops" }', "no move of this game can meet"),
    ],
)
def test_a_designer_is_told_what_is_missing(line, words):
    (problem,) = variantry.check(text=f'extends = "chess"\n{line}')
    assert words in problem.message


def test_an_installed_file_of_rules_is_a_parent_for_any_game(install):
    install(Path(__file__).parents[2] / "examples" / "variants")
    position = variantry.loads('extends = ["shogi", "madrasi"]').start().after("7g7f", "3c3d")
    assert not moves_from(position, "8h")  # the two bishops attack each other
    with pytest.raises(variantry.DefinitionError, match="name it as a parent"):
        variantry.load("madrasi")


def test_a_chain_of_jumps_stops_before_a_capture_that_is_forbidden():
    variant = game(
        'mine = { use = "forbid", if = "captured & next_to_many(enemy, 2)", reason = "it is safe" }',
        parent="checkers",
    )
    position = variant.position("8/4m3/5m2/6m1/3m4/2M5/8/8 b")
    assert coordinates(position) == ["c3e5"]
    with pytest.raises(IllegalMove, match="it is safe"):
        position.after("c3e5g7")
    assert coordinates(variant.position("8/8/5m2/8/3m4/2M5/8/8 b")) == ["c3e5g7"]


@pytest.mark.parametrize(
    ("inner", "outer", "banned"),
    [
        ("target", "reach({}, 'Q')", "count({}) == 99"),
        ("own", "same_kind('*2' & {})", "origin & {}"),
    ],
)
def test_deep_nesting_costs_no_more_than_its_length(inner, outer, banned):
    for _ in range(12):
        inner = outer.format(inner)
    variant = variantry.loads(f'extends = "chess"\nrules.forbid.if = "{banned.format(inner)}"')
    assert len(variant.start().legal_moves()) == (20 if "reach" in outer else 4)
