"""The language of conditions, beside a naive evaluator that works on sets of (file, rank)."""

import random
import re
from collections import Counter
from itertools import chain, product

import pytest
from depth import sized
from games import loaded, random_game
from hypothesis import given, settings
from hypothesis import strategies as st

import variantry
from variantry import DefinitionError
from variantry.testing import check_variant

BOARD = set(product(range(8), range(8)))
KING = set(product((-1, 0, 1), repeat=2)) - {(0, 0)}
ROOK = {(x, y) for x, y in KING if not x * y}
KNIGHT = {(x, y) for x, y in product((-2, -1, 1, 2), repeat=2) if abs(x) != abs(y)}


def chess_with(condition, use="forbid", key="if"):
    rules = {"mine": {"use": use, key: condition}, "repetition": {}}
    return variantry.restore("custom", loaded("chess").definition() | {"rules": rules})


class Scene:
    def __init__(self, position, side, move):
        self.position, self.side, self.move = position, side, move
        self.pieces = {(at % 8, at // 8): p for at in range(64) if (p := position.at(at))}

    def where(self, test):
        return {cell for cell, piece in self.pieces.items() if test(piece)}

    def moved(self, cells, leaps, rides=False):
        found = set()
        for (x, y), (right, up) in product(cells, leaps):
            for n in range(1, 8 if rides else 2):
                found.add(cell := (x + n * right, y + n * up))
                if cell in self.pieces:
                    break
        return found & BOARD

    def attacked(self, cell):
        piece = self.pieces[cell]
        up = 1 if piece.side == "white" else -1
        leaps = {"pawn": {(1, up), (-1, up)}, "knight": KNIGHT, "rook": ROOK, "bishop": KING - ROOK}
        rides = piece.name in ("rook", "bishop", "queen")
        return self.moved([cell], leaps.get(piece.name, KING), rides)

    def joined(self, cells, through):
        more = cells | self.moved(cells, ROOK) & through
        return cells if more == cells else self.joined(more, through)

    def after(self):
        return Scene(self.position.trial(self.move), self.side, self.move)

    def theirs(self):
        return Scene(self.position, "black" if self.side == "white" else "white", self.move)


def rows(cells, length):
    every = ({(x + n * a, y + n * b) for n in range(length)} for x, y in cells for a, b in KING)
    return set().union(*(row for row in every if row <= cells))


def twice(sets):
    return {cell for cell, times in Counter(chain(*sets)).items() if times > 1}


def gap(one, other):
    return min((max(abs(a - x), abs(b - y)) for a, b in one for x, y in other), default=9999)


# Each text has the types of its parts in braces: Set, Number or Truth.
GRAMMAR = {
    "S": {
        "own": lambda s: s.where(lambda p: p.side == s.side),
        "enemy": lambda s: s.where(lambda p: p.side != s.side),
        "empty": lambda s: BOARD - set(s.pieces),
        "white": lambda s: s.where(lambda p: p.side == "white"),
        "pawn": lambda s: s.where(lambda p: p.name == "pawn"),
        "Knight": lambda s: s.where(lambda p: p.name == "knight"),
        "origin": lambda s: {(s.move.origin % 8, s.move.origin // 8)},
        "target": lambda s: {(s.move.target % 8, s.move.target // 8)},
        "edge": lambda s: {(x, y) for x, y in BOARD if {x, y} & {0, 7}},
        "own2": lambda s: {(x, 1 if s.side == "white" else 6) for x in range(8)},
        "'c3:f6'": lambda s: set(product(range(2, 6), repeat=2)),
        "({S} & {S})": lambda s, a, b: a & b,
        "(origin & ~attacked_by({S}))": lambda s, a: (
            GRAMMAR["S"]["origin"](s) - GRAMMAR["S"]["attacked_by({S})"](s, a)
        ),
        "(target & neighbours({S}))": lambda s, a: GRAMMAR["S"]["target"](s) & s.moved(a, KING),
        "({S} | {S})": lambda s, a, b: a | b,
        "({S} - {S})": lambda s, a, b: a - b,
        "(~{S})": lambda s, a: BOARD - a,
        "neighbours({S})": lambda s, a: s.moved(a, KING),
        "next_to_many({S}, 2)": lambda s, a: {c for c in BOARD if len(s.moved([c], KING) & a) > 1},
        "attacked_by_many({S}, 2)": lambda s, a: twice(map(s.attacked, a & set(s.pieces))),
        "beside({S})": lambda s, a: s.moved(a, ROOK),
        "around({S})": lambda s, a: a | s.moved(a, KING),
        "below({S})": lambda s, a: s.moved(a, [(0, -1)]),
        "same_kind({S})": lambda s, a: s.where(
            lambda p: p.name in {s.pieces[cell].name for cell in a & set(s.pieces)}
        ),
        "(target & reach({S}, 'N'))": lambda s, a: GRAMMAR["S"]["target"](s) & s.moved(a, KNIGHT),
        "file({S})": lambda s, a: {(x, y) for x, _ in a for y in range(8)},
        "reach({S}, 'R')": lambda s, a: s.moved(a, ROOK, rides=True),
        "attacked_by({S})": lambda s, a: set().union(*map(s.attacked, a & set(s.pieces))),
        "connected({S}, {S})": Scene.joined,
        "in_row({S}, 3)": lambda s, a: rows(a, 3),
        "only_if({T}, {S})": lambda s, test, a: a if test else set(),
    },
    "N": {
        "2": lambda s: 2,
        "7": lambda s: 7,
        "count({S})": lambda s, a: len(a),
        "distance({S}, {S})": lambda s, a, b: gap(a, b),
        "({N} + {T})": lambda s, a, b: a + b,
        "({N} - {N})": lambda s, a, b: a - b,
        "({N} * {N})": lambda s, a, b: a * b,
        "({N} % {N})": lambda s, a, b: a % b if b else 0,
    },
    "T": {
        "captures": lambda s: s.move.captures,
        "in_check": lambda s: s.position.in_check(s.side),
        "piece_is(pawn)": lambda s: s.move.piece.name == "pawn",
        "(not {S})": lambda s, a: not a,
        "({S} and {T})": lambda s, a, b: bool(a and b),
        "({T} OR {T})": lambda s, a, b: a or b,
        "({S} == {S})": lambda s, a, b: a == b,
        "({N} < {N} <= 9)": lambda s, a, b: a < b <= 9,
        "({N} >= {N})": lambda s, a, b: a >= b,
    },
}


def invented(kind, depth, chance, may_look_ahead=True):
    """A random condition, and a function that works it out for a scene."""
    if depth and chance.random() < 0.15:
        view = chance.choice(["theirs", "after"][: 1 + may_look_ahead])
        text, value = invented(kind, depth - 1, chance, may_look_ahead and view != "after")
        return f"{view}({text})", lambda s: value(getattr(s, view)())
    form = chance.choice([f for f in GRAMMAR[kind] if ("{" in f) == bool(depth)])
    first, *rest = form.split("{")
    parts = [invented(p[0], chance.randrange(depth), chance, may_look_ahead) for p in rest]
    text = first + "".join(part[0] + piece[2:] for part, piece in zip(parts, rest, strict=True))
    return text, lambda s: GRAMMAR[kind][form](s, *(value(s) for _, value in parts))


@pytest.mark.parametrize("batch", range(sized(4, 40)))
def test_a_compiled_condition_agrees_with_a_naive_one(batch):
    chance, plain = random.Random(batch), chess_with("not true")
    boards = list(random_game(plain, batch, 60))[9::25]
    for _ in range(30):
        text, value = invented("T", 4, chance)
        comparisons = len(re.findall(" (==|>=|<) ", text))
        if len(text) > 500 or ("<=" in text and comparisons > 1):  # a chain cannot hold another
            continue
        try:
            variant = chess_with(text)
        except DefinitionError as error:
            if re.search("has gone|unclear|whole sets", str(error)):  # it looks like a slip
                continue
            raise
        warning = next(iter(variant.rule("mine").warn()), None)
        for board in boards:
            answers = {m: value(Scene(board, board.turn, m)) for m in board.legal_moves()}
            wanted = {move for move, is_met in answers.items() if not is_met}
            assert set(variant.position(board.fen()).legal_moves()) == wanted, (text, board.fen())
            assert not warning or set(answers.values()) == {"always" in warning}, text
        assert variant.describe()["mine"]


WORDS = """own count ( ) ( ) & | ~ - + * % == < , , not and or after theirs before reach in_hand rook
'N' 'Z?' 'e4' "" ' 3 999999999999 1a 1.5 e4 é [ ] . : lambda if None True ** // = is in {} tagged
\\ \x00 \n \ud800 in_row repeated origin only_if # ; f'{x}' b'' 1_0 0x1 ... -1 yield await""".split(
    " "
)


@settings(max_examples=sized(500, 5000))
@given(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join) | st.text(max_size=20))
def test_any_text_is_a_condition_or_is_refused(text):
    try:
        assert len(chess_with(text).start().legal_moves()) <= 20
    except DefinitionError as error:
        keys = [problem.key for problem in error.problems]
    else:
        return
    assert keys == [("rules", "mine", "if")]


@pytest.mark.parametrize(
    "text",
    [
        "~" * 490 + "own",
        "(" * 240 + "own" + ")" * 240,
        "own|" * 120 + "own",
        "own " * 200,
        "1<(" * 60 + "1" + ")<1" * 60,
    ],
)
def test_a_huge_condition_is_refused(text):
    with pytest.raises(DefinitionError, match=r"rules\.mine\.if"):
        chess_with(text)


@pytest.mark.parametrize(
    ("text", "at", "words"),
    [
        ("origin & rok", "rok", 'did you mean "rook"'),
        ("  own and count(3)", "3", "should be a set of cells"),
        ("count(own) = 3", "=", "write =="),
        ("captures & own", "captures", "write and"),
        ("own > 3", "own", "count(...)"),
        ("own and neighbours", "neighbours", "takes a set of cells"),
        ("own & reach(own, 'Nx')", "'Nx'", "x"),
        ("target & 'z9'", "'z9'", "z9"),
        ("piece_is(own)", "own", "name of a piece"),
        ("before(own)", "before", "not needed here"),
        ("origin == rook", "origin", "write &"),
        ("origin & rook or queen", "queen", "unclear"),
        ("after(origin & rook)", "origin", "has gone"),
        ("own & d4:e5", ":", "single quotes"),
        ("origin & not king", "& not", "write ~"),
    ],
)
def test_a_mistake_has_its_column(text, at, words):
    line = f'rules.mine = {{ use = "forbid", if = "{text}" }}'
    (problem,) = variantry.check(text=f'extends = "chess"\n{line}')
    assert line[problem.column - 1 :].startswith(at) and words in problem.message


@pytest.mark.parametrize(
    ("use", "text"), [("ending", "captures"), ("ending", "after(own)"), ("again", "before(own)")]
)
def test_a_rule_refuses_what_it_cannot_know(use, text):
    with pytest.raises(DefinitionError, match=text.split("(")[0]):
        chess_with(text, use)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("own & enemy", "never"),
        ("captures and target & e4 & e5", "never"),
        ("count(own & own1) > 8", "never"),
        ("own | ~own", "always"),
        ("count(queen) >= 0", "always"),
        ("count(own & own1) == 8", None),
        ("own & neighbours(enemy)", None),
    ],
)
def test_a_condition_that_cannot_change_gets_a_warning(text, verdict):
    warnings = list(chess_with(text).rule("mine").warn())
    assert warnings == ([f"its condition is {verdict} true"] if verdict else [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "origin & neighbours(own & king)",
            "the start of the move is next to a cell held by your king",
        ),
        (
            "not captures and count(enemy) < 3",
            "the move captures nothing and the number of cells held by an enemy is less than 3",
        ),
        ("not target & (e4 | empty)", "the end of the move is not (in e4 or empty)"),
    ],
)
def test_the_words(text, words):
    assert chess_with(text).describe()["mine"] == f"A move is illegal if {words}."


@pytest.mark.parametrize("batch", range(sized(2, 20)))
def test_no_shortcut_changes_what_a_condition_does_to_check(batch):
    chance, checked = random.Random(batch), 0
    while checked < 4:
        use, key = chance.choice([("forbid", "if"), ("effect", "remove"), ("effect", "capture")])
        text, _ = invented("T" if key == "if" else "S", 3, chance, may_look_ahead=key == "if")
        rule = f'rules.mine = {{ use = "{use}", {key} = "{text}" }}'
        try:
            variant = variantry.loads(f'extends = "chess"\n{rule}')
        except DefinitionError:  # it looks like a slip
            continue
        check_variant(variant, games=1, plies=25, fen="r3k3/1pq2n2/8/3b4/2B2R2/1N6/3P1Q2/4K3 w")
        checked += 1


def test_a_marker_with_cells_at_the_start():
    rule = 'rules.home = { use = "marker", start = "e2 e7", set = "home - origin"'
    chess = 'extends = "chess"\nstart = "4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1"\n'
    start = variantry.loads(chess + rule + " }").start()
    assert start.info()["home"] == ["e2", "e7"]
    assert start.variant.position(start.after("e4", "e5").fen()).info()["home"] == []
    with pytest.raises(variantry.DefinitionError, match="another rule already uses that field"):
        variantry.loads(chess + rule + ", as_rights = true }")


@pytest.mark.parametrize("place", ["d4", "'d4:e4'"])
def test_a_place_that_is_only_holes_is_refused(place):
    rule = f'rules.pond = {{ use = "ending", if = "own & neighbours({place})" }}'
    with pytest.raises(variantry.DefinitionError, match="a hole is not a cell"):
        variantry.loads(
            f'extends = "chess"\nboard.absent = "d4 e4"\nstart = "4k3/8/8/8/6/8/8/4K3"\n{rule}'
        )
