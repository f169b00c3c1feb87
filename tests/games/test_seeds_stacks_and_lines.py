"""Games of seeds, stacks, walls, groups and lines. The cases are worked out from their rules."""

from decimal import Decimal
from itertools import product
from random import Random

import pytest
from depth import sized
from games import assert_sound, coordinates, ending, loaded, moves_from, random_game, setup, tokens

import variantry
from variantry import Clock, DefinitionError, IllegalMove, InvalidPosition, Match, Refused, Stake
from variantry_plugins import roles


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("kalah", [10, 116, 1022, 9682]),
        ("oware", [6, 36, 190, 1014, 5219, *sized([], [27332])]),
        ("abalone", [44, 1936, *sized([], [98912])]),
        ("quoridor", [131, 16677]),
        ("pentago", [288, 80640]),
    ],
)
def test_whole_turns(name, counts):
    start = loaded(name).start()
    assert [start.perft(depth + 1, whole_turns=True) for depth in range(len(counts))] == counts


def seeds(name, text, turn="w"):
    return loaded(name).position(f"6/2/6 {turn} - - seeds={text.replace(' ', ',')}")


def test_oware_takes_a_run_of_pits_but_never_all():
    position = seeds("oware", "f1:3 f2:1 e2:2 d2:1 a2:5")
    assert position.after("f1").info()["seeds"] == {"s1": 7, "a2": 5}
    assert seeds("oware", "f1:2 f2:1 e2:2").after("f1").info()["seeds"] == {"f2": 2, "e2": 3}
    with pytest.raises(IllegalMove, match="must give it some"):
        seeds("oware", "a1:1 f1:1").after("a1")


def test_twelve_seeds_pass_over_their_own_pit():
    after = seeds("oware", "a1:12 b1:4 f2:9").after("a1").info()["seeds"]
    assert ("a1" not in after, after["b1"]) == (True, 6)


@pytest.mark.parametrize("relay", ["last", "next"])
def test_a_relay(relay):
    variant = variantry.loads(f'extends = "oware"\nrules.sowing.relay = "{relay}"')
    before = "a1:1,b1:1,f2:1,d1:1" if relay == "last" else "a1:1,b1:1,c1:2,f2:1"
    if relay == "next":  # after b1, the two of c1 go to d1 and e1, and f1 is empty
        result = {"b1": 2, "d1": 1, "e1": 1, "f2": 1}
    else:  # the two of b1 go to c1 and d1, whose two go to e1 and f1
        result = {"c1": 1, "e1": 1, "f1": 1, "f2": 1}
    assert variant.position(f"6/2/6 w - - seeds={before}").after("a1").info()["seeds"] == result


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


def test_baghchal():
    variant = loaded("baghchal")
    position = variant.start().after("G@b2")
    assert moves_from(position, "a1") == ["a1a2", "a1b1", "a1c3"]
    assert moves_from(position.after("a1b1", "G@c2"), "b1") == ["b1a1", "b1b3", "b1c1"]  # no b1d3
    assert not moves_from(position.after("e5e4"), "b2")  # the goats are placed first
    fifth = variant.position(f"t3t/5/5/1G3/t3t[{'G' * 15}] b").after("a1c3")
    assert ending(fifth) == ("tigers", "extinction")
    caged = variant.position("tGGGt/GG1GG/G1G1G/GG1GG/tGGGt[GGG] b")
    assert ending(caged) == ("goats", "stalemate")


def test_a_pentago_row_wins_before_the_turn():
    position = setup("pentago", a1="M", b1="M", c1="M", d1="M")
    assert ending(position.after("e1")) == ("white", "row")


def test_a_wall_gives_its_reason():
    position = loaded("quoridor").start().after("e1h", "d1v")
    for move, words in [
        ("e1e2", "a wall is"),
        ("e1v", "another wall"),
        ("f1v", "no way to its goal"),
    ]:
        with pytest.raises(IllegalMove, match=words):
            position.after(move)


def test_a_wall_stops_a_check():
    variant = variantry.loads('extends = "chess"\nrules.walls.supply = 1')
    position = variant.position("4r2k/8/8/8/8/8/8/4K3 w")
    assert sum(move.tag == "wall" for move in position.legal_moves()) == 7
    assert not position.after("e4h").in_check("white")


def racing(cube=False, **points):
    """`p6="3C"` puts three white checkers on point 6."""
    variant = variantry.load("backgammon", cube=cube)
    (stacks,), board = variant.having(roles.Stacks), variant.blank()
    for name, text in points.items():
        pile = [variant.piece_for(text[-1])] * int(text[:-1])
        stacks.put_stack(board, variant.board.cell(name.removeprefix("p")), pile)
    return board.position()


def test_of_two_dice_the_higher_must_be_played():
    position = racing(p24="1C", p13="2c", wo="14C").after("roll:6.5")
    assert coordinates(position) == ["24-18"]
    with pytest.raises(IllegalMove, match="the higher"):
        position.after("24-19")


@pytest.mark.parametrize(
    ("black", "stakes"), [({"p19": "14c", "bo": "1c"}, 1), ({"p7": "15c"}, 2), ({"bb": "15c"}, 3)]
)
def test_gammons(black, stakes):
    outcome = racing(p1="1C", wo="14C", **black).after("roll:2.1", "1-wo").outcome()
    assert (outcome.winner, outcome.multiplier) == ("white", stakes)


def test_the_cube_goes_to_the_side_that_takes():
    position = racing(cube=True, p24="1C", p1="1c")
    assert coordinates(position) == ["double", "roll"]
    taken = position.after("double", "take")
    assert (taken.turn, taken.info()["cube"], bool(taken.chances())) == ("white", 2, True)
    again = taken.after("roll:2.1", "24-22", "22-21", "double", "drop").outcome()
    assert (again.winner, again.reason, again.multiplier) == ("black", "dropped", 2)


@pytest.mark.parametrize(("limit", "lost"), [(None, 10), (30, 30), (1000, 40)])
@pytest.mark.parametrize("leaves", ["resign", "time"])
def test_leaving_does_not_save_a_gammon(leaves, limit, lost):
    start = racing(cube=True, p6="2C", wo="13C", p12="15c")
    match = Match(start, stake=Stake(10, "10%", limit=limit), clock=Clock(main=60), now=0)
    match.move("white", "double", now=1)
    match.move("black", "take", now=2)
    while match.position.turn == "white" and not match.outcome:
        match.move("white", max(match.position.legal_moves(), key=lambda m: m.origin), now=3)
    if not match.outcome:
        match.resign("black", now=4) if leaves == "resign" else match.tick(999)
    for each in (match, Match.load(match.save())):
        assert each.outcome.multiplier == 4
        assert each.settlement.gains == {"white": lost * Decimal("0.9"), "black": -lost}


def test_a_limit_is_a_multiple_of_the_stake():
    with pytest.raises(Refused, match="multiple"):
        Stake(10, limit=25)


WHEEL = """
board.points = { o = [0, 0], n = [0, 2], e = [2, 0], s = [0, -2], w = [-2, 0], x = [1.4, 1.4] }
board.lines = ["n x e s w n", "n o s", "w o e"]
pieces.man = { letter = "M", moves = "MOVES" }
rules.row.length = 4
"""


@pytest.mark.parametrize(
    ("moves", "targets"),
    [("W", "o w x"), ("D", "e s"), ("R", "e o s w x"), ("bW", "o w x"), ("nD", "e s")],
)
def test_a_move_follows_a_line_round_its_bends(moves, targets):
    position = setup(variantry.loads(WHEEL.replace("MOVES", moves)), n="M")
    assert moves_from(position, "n") == [f"n-{target}" for target in targets.split()]


def test_a_row_lies_on_one_line():
    variant = variantry.loads(WHEEL.replace("MOVES", "W"))
    assert ending(setup(variant, **dict.fromkeys("wnxe", "M"))) == ("white", "row")
    assert ending(setup(variant, **dict.fromkeys("noes", "M"))) is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (WHEEL.replace("MOVES", "N"), "W is a step along any line"),
        (WHEEL.replace("n o s", "n o z"), 'lines.*"z" is off the board'),
        (WHEEL.replace("n o s", "n o s o"), "passes o twice"),
        (WHEEL.replace("[1.4, 1.4]", "[0, 0]"), "too close together"),
        (WHEEL + "board.files = 3", "cannot have files"),
        ('board = { files = 3, ranks = 3, lines = ["a1:c2"] }', "share no file, rank or diagonal"),
        ('extends = "kalah"\nrules.sowing.pits = "a1 s2"', "s2 is not on the track of south"),
        ('extends = "pentago"\nrules.rotating.zones = ["a1 b1 a2"]', "no turn brings"),
        ('extends = "chess"\nrules.stacks = true', "cannot be combined"),
    ],
)
def test_a_mistake_is_refused(text, words):
    with pytest.raises(DefinitionError, match=words):
        variantry.loads(text.replace("MOVES", "W"))


@pytest.mark.parametrize(
    ("name", "field"),
    [
        ("kalah", "seeds=a1:-1"),
        ("kalah", "seeds=a1:99999"),
        ("lasca", "under=d4:M"),
        ("lasca", "under=a1:999M.M"),
        ("lasca", "under=a1:X"),
        ("quoridor", "walls=a1:h,b1:h"),
        ("quoridor", "walls=i9:h"),
        ("lasca", "under=a1:600M,c1:600M"),
        ("backgammon", "dice=7"),
        ("backgammon", "dice=6.6.5"),
        ("backgammon", "under=24:c"),
    ],
)
def test_an_impossible_field_is_refused(name, field):
    variant = loaded(name)
    with pytest.raises(InvalidPosition):
        variant.position(f"{variant.start().fen().split()[0]} w - - {field}")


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


def test_a_counter_on_each_cell():
    variant = variantry.loads("""
        extends = "chess"
        rules.wear = { use = "counter", per = "cell" }
        rules.worn = { use = "forbid", if = "target & wear_at_least(2)" }""")
    position = variant.start().after("Nf3", "a6", "Ng1", "a5", "Nf3", "a4", "Ng5", "a3")
    assert position.info()["wear"]["f3"] == 2
    assert not any(str(move).endswith("f3") for move in position.legal_moves())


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


def test_a_six_enters_and_gives_another_roll_even_with_no_move():
    variant = variantry.loads("""
        board = { files = 8, ranks = 3 }
        start = "p7/8/P7 w - - under=a1:P"
        pieces.piece = { letter = "P", moves = "" }
        [rules]
        stacks = true
        rolling.dice = 1
        six = { use = "again", if = "pips == 6", whole = true }
        racing = { track = { white = "a1 a2:c2 h1", black = "a3 a2:c2 h3" }, enters_on = [6], room = 1 }
    """)
    assert coordinates(variant.start().after("roll:1")) == ["pass"]
    position = variant.start().after("roll:6", "a1a2", "roll:6", "pass")
    assert (position.turn, bool(position.chances())) == ("white", True)


def test_a_given_move_joins_a_stack():
    variant = variantry.loads("""
        board = { files = 3, ranks = 3 }
        start = "2m/3/MM1"
        pieces.man = { letter = "M", moves = "fW" }
        rules = { stacks.joins = true, aside = { use = "give_moves", moves = "sW", if = "origin & a1" } }
    """)
    assert coordinates(variant.start()) == ["a1a2", "a1b1", "b1b2"]


@pytest.mark.parametrize("seed", range(4))
def test_the_opening_roll_is_nobodys_turn(seed):
    clock = Clock(main=600, increment=10, first_move=30, wait=True)
    match = Match(loaded("backgammon"), clock=clock, now=0, random=Random(seed))
    first = match.position.turn
    while match.position.turn == first:
        assert match.deadline == 30
        match.move(first, match.position.legal_moves()[0], now=1)
    assert match.deadline == 31


def on_lines(lines, start, rules="", moves="W"):
    ranks = start.count("/") + 1
    return variantry.loads(f"""
        start = "{start}"
        board = {{ files = 3, ranks = {ranks}, lines = {lines} }}
        pieces.man = {{ letter = "M", moves = "{moves}" }}
        {rules}
    """).start()


def test_a_capture_follows_a_bent_line():
    lines, rule = (
        ["a1 b1 b2 b3", "b1 c1"],
        'rules.approach = { pieces = "man", withdrawing = "man" }',
    )
    assert tokens(on_lines(lines, "3/1m1/M1m", rule, "mW").after("a1b1")) == {"b1": "M", "c1": "m"}
    assert tokens(on_lines(lines, "3/3/mMm", rule, "mW").after("b1b2")) == {"b2": "M", "c1": "m"}


def test_a_ring_of_three_holds_no_row_of_four():
    position = on_lines(["a1 b1 b2 a1", "a2 b2 c2 c1"], "M1m/MM1", "rules.row.length = 4")
    assert position.after("a2b2").outcome() is None


@pytest.mark.parametrize(("moves", "found"), [("bW", []), ("sR", ["a2b2", "a2b3", "a2c2"])])
def test_two_lines_may_share_a_level_step(moves, found):
    position = on_lines(["a2 b2 c2", "a2 b2 b3", "b2 b1"], "3/M2/1m1", moves=moves)
    assert moves_from(position, "a2") == found


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('extends = "quoridor"\nrules.pushing = {}', "cannot be combined with rules.pushing"),
        ('extends = "abalone"\nrules.pushing = {}', "cannot be combined with rules.pushing"),
        ('extends = "quoridor"\nrules.walls.supply = -1', "supply"),
        ('extends = "backgammon"\nrules.rolling.doubles = 6', "at most 4 moves"),
    ],
)
def test_what_cannot_be_played_is_refused(text, cause):
    with pytest.raises(DefinitionError, match=cause):
        variantry.loads(text)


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
