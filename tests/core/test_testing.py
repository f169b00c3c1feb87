"""Each invariant catches the mistake that it is there for."""

from functools import partial
from pathlib import Path

import pytest

import variantry
from variantry import Notation, Rule, hookimpl
from variantry.testing import check_secrets, check_variant


class PromisesTooMuch(Rule):
    @hookimpl
    def affects(self, move):
        return move.captures

    @hookimpl
    def on_transform(self, draft):
        if draft.move.piece.name == "bishop":
            draft.put(draft.move.target, self.variant.piece("knight", draft.mover))


class ForbidsWhatItLeavesAlone(Rule):
    @hookimpl
    def affects(self, move):
        return False

    @hookimpl
    def forbid(self, draft):
        return "no" if draft.move.captures else None


class SiftsTooLittle(Rule):
    @hookimpl
    def forbid(self, draft):
        return "no" if draft.move.captures else None

    @hookimpl
    def sift(self, moves):
        return moves


class SiftsTooMuch(Rule):
    @hookimpl
    def sift(self, moves):
        return [move for move in moves if not move.captures]


class LeavesStateOutOfTheFen(Rule):
    @hookimpl
    def prepare(self):
        self.count = self.state(0)

    @hookimpl
    def on_record(self, draft):
        self.count.set(draft, 1)


class KeepsStateOnItself(Rule):
    captures = 0

    @hookimpl
    def on_record(self, draft):
        self.captures += draft.move.captures

    @hookimpl
    def info(self):
        return {"captures": self.captures}


class AddsAMoveTwice(Rule):
    @hookimpl
    def add_moves(self, position):
        return position.moves_from(1)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (PromisesTooMuch, 'the rule "mine" acts on ...., but its `affects` says it does not'),
        (ForbidsWhatItLeavesAlone, 'the rule "mine" acts on'),
        (SiftsTooLittle, r"the `forbid` of \['mine'\] objects to ...., but its `sift` keeps it"),
        (SiftsTooMuch, r"the `sift` of \['mine'\] drops it"),
        (LeavesStateOutOfTheFen, 'the state of the rule "mine" is 1, but 0 after reading the FEN'),
        (KeepsStateOnItself, "a position changed after it was made"),
        (AddsAMoveTwice, "two moves have the coordinates b1"),
    ],
)  # fmt: skip
def test_a_faulty_rule_is_caught(install, rule, message):
    rule.name = "mine"
    install(rule)
    with pytest.raises(AssertionError, match=message):
        check_variant(variantry.loads('extends = "chess"\n[rules.mine]'))


def test_a_faulty_notation_is_caught(install):
    class Targets(Notation):
        name = "targets"

        def write(self, position, move):
            return str(move)[2:]

        def read(self, position, text, moves):
            return [move for move in moves if str(move)[:2] == text]

    install(Targets)
    with pytest.raises(AssertionError, match=r"is written .. in targets, but: cannot play"):
        check_variant(variantry.loads('extends = "chess"\nnotations = ["targets"]'))


def test_an_ending_that_is_no_outcome_names_its_rule(install):
    class Wrong(Rule):
        name = "wrong"

        @hookimpl
        def judge(self):
            return variantry.Outcome("White", "whim")

    install(Wrong)
    with pytest.raises(variantry.PluginError, match='"wrong" answered judge with'):
        variantry.loads('extends = "chess"\n[rules.wrong]').start().outcome()


def rule_with(hook, function, **attributes):
    return type("Mine", (Rule,), {"name": "mine", hook: function, **attributes})


def onto_own_pawn(self, position):
    return [variantry.Move("e8e7", position.at(60), 60, 52)] * (position.turn == "black")


def keeps_a_list(self, draft):
    self.variant.rule("move_limit").count.set(draft, [])


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (rule_with("add_moves", hookimpl(onto_own_pawn)), "e8e7 .* needs an empty target"),
        (rule_with("add_moves", lambda self: []), "add_moves is a hook, and needs @variantry.hookimpl"),
        (rule_with("add_moves", hookimpl(lambda self: ["e1e3"])), '"mine" answered add_moves with'),
        (rule_with("add_moves", hookimpl(lambda self: variantry.Move("x"))), '"mine" answered add_moves'),
        (rule_with("narrow", hookimpl(lambda self: 3)), '"mine" answered narrow with 3'),
        (rule_with("on_record", hookimpl(keeps_a_list)), r'"mine" .* unhashable .*test_testing.py:\d+'),
        (rule_with("on_record", hookimpl(lambda self, position: 0)), 'no argument "position"; it gets draft'),
        (rule_with("prepare", hookimpl(lambda self: self.variant.pieces("kign"))), 'did you mean "king"'),
        (rule_with("forbid", hookimpl(lambda self, draft: draft.in_check("White"))), 'in forbid .* mean "white"'),
        (rule_with("prepare", hookimpl(lambda self: None), requires="check"), "should be a tuple"),
    ],
)  # fmt: skip
def test_an_authors_slip_is_laid_at_its_rule(install, rule, message):
    def play():
        install(rule)
        variantry.loads('extends = "chess"\n[rules.mine]').start().after("e4").perft(2)

    with pytest.raises(variantry.PluginError, match=message):
        play()


EXAMPLES = Path(__file__).parents[2] / "examples" / "variants"


@pytest.mark.parametrize(
    "source",
    ["fogofwar", "jieqi", EXAMPLES / "dark-crazyhouse.toml", EXAMPLES / "dark-xiangqi.toml"],
)
def test_the_bundled_secrets_are_kept(source):
    check_secrets(source, games=1, plies=24, seed=1)


def test_a_game_that_hides_nothing_does_not_pass():
    with pytest.raises(AssertionError, match="no move of these games was hidden"):
        check_secrets("chess", plies=4)


class Veil(Rule):
    """Each side sees the cells that its pieces stand on or can go to."""

    name = "mine"

    @hookimpl
    def visible(self, position, side):
        own = position.find(self.variant.pieces(side=side)) if side else []
        return [*own, *(move.target for move in (position.moves_of(side) if side else ()))]

    @hookimpl
    def sees_move(self, position, side):
        return side == position.previous.turn


class CountsThePawnsAtHome(Veil):
    label = "at_home"

    @hookimpl
    def seen_info(self, position):
        return {self.label: sum(cell[1] == "7" for cell in position.pieces())}


class AnnouncesThePawnsAtHome(CountsThePawnsAtHome):
    label = "announced"


class ShowsKnightMoves(Veil):
    @hookimpl
    def sees_move(self, position, side):
        return side == position.previous.turn or position.last_move.piece.name == "knight"


class MovesOnlyOnOpenFiles(Veil):
    @hookimpl
    def narrow(self, position, moves):
        board = self.variant.board
        home = 6 if position.turn == "white" else 1
        free = [m for m in moves if not position.at(board.at(board.file(m.target), home))]
        return free or moves


VEILED = 'extends = "fogofwar"\nrules = { fog = false, castling = false, en_passant = false, mine = true }'


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (CountsThePawnsAtHome, "can tell .* by the answer of `seen_info`: {'at_home'"),
        (ShowsKnightMoves, "by the moves that `sees_move` shows: .* knight"),
        (MovesOnlyOnOpenFiles, "by its legal moves"),
    ],
)
def test_a_leak_is_caught(install, rule, message):
    install(rule)
    for check in (check_secrets, partial(check_variant, games=0)):
        with pytest.raises(AssertionError, match=message):
            check(variantry.loads(VEILED))


@pytest.mark.parametrize("rule", [Veil, AnnouncesThePawnsAtHome])
def test_what_is_told_on_purpose_is_no_leak(install, rule):
    install(rule)
    check_secrets(variantry.loads(VEILED), games=1, plies=12)


def test_a_hidden_piece_that_is_placed_does_not_show_where_it_was():
    check_secrets(variantry.loads('extends = ["fogofwar", "duck"]'), games=1, plies=8)
