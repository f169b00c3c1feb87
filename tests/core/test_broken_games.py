"""A definition or a rule that is wrong is reported, and never plays on in silence."""

import pytest
from terminal import run

import variantry
from variantry import IllegalMove, Move, PluginError, Rule, hookimpl
from variantry.testing import check_variant


def chess_with(text):
    return f'extends = "chess"\n{text}'


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('title = "Mine', "no closing quotation mark"),
        ("title = 'Mine\na = 1", "no closing quotation mark"),
        ('title = "Mine\na = 1', "no closing quotation mark"),
        ("title = Mine", "text needs quotation marks"),
        ("title = “Mine”", "straight quotation marks"),
        ("title =", "the value is missing"),
        ("[rules.check", "needs a ] at its end"),
        ("[[tests]", "needs ]]"),
        ('aliases = ["a" "b"]', "a comma between its items"),
        ('aliases = ["a",\ntitle = "b"', "has no ] at its end"),
        ("board = { files = 8 ranks = 8 }", "a comma between its keys"),
        ("rules.hands = True", "write true, in small letters"),
        ("rules.hands = no", "write false"),
        ('title = "a"\ntitle = "b"', '"title" is given twice'),
        ("board = { files = 8, files = 9 }", "given twice"),
        ("[board]\n[board]", '"[board]" was begun earlier'),
        ("board = { files = 8 }\nboard.ranks = 8", "finished earlier"),
        ('title: "a"', "followed by ="),
        ('title = "a" "b"', "more text after the value"),
        ('title = "a\\b\\c"', "backslash twice"),
        ("# \x1b[2J", "control character"),
    ],
)
def test_a_syntax_error_says_how_to_mend_it(text, advice):
    (problem,) = variantry.check(text=chess_with(text))
    assert advice in problem.message


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ('pieces.pawn.moves = "sW"\nrules.double_step = false\nrules.en_passant = false', "promotion"),
        ('rules.promotion.zone = "own1"', "promotion"),
        ("rules.double_step = false", "en_passant"),
        ('pieces.pawn.moves = "fmWbcR"\nrules.en_passant.zone = "own5"', "en_passant"),
        ('rules.double_step.zone = "own1"', "double_step"),
        ('start = "1nbqkbn1/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBN1"', "castling"),
        ('rules.goal = { piece = "pawn", zone = "own1" }', "goal"),
        ('rules.footing.needs = "friend"', "footing"),
        ("rules.surround = true", "surround"),
        ("rules.screens = true", "screens"),
        ("rules.row.length = 9", "row"),
        ("rules.piece_limit.most.king = 1", "piece_limit"),
    ],
)  # fmt: skip
def test_a_rule_that_can_never_act(text, rule):
    problems = variantry.check(text=chess_with(text))
    assert ("rules", rule) in [problem.key for problem in problems if problem.warning]


def test_a_movement_hook_fails_at_load(install):
    class Late(Rule):
        name = "late"

        @hookimpl
        def add_rays(self, piece, origin):
            return [][0] if (piece.name, origin) == ("queen", 27) else None

    install(Late)
    with pytest.raises(PluginError, match="failed in add_rays"):
        variantry.loads(chess_with("rules.late = true"))


def test_the_key_of_a_rule_does_not_change_who_can_win():
    for check in ('rules.check.result = "win"', 'rules.check = false\nrules.mate = { use = "check", result = "win" }'):  # fmt: skip
        assert variantry.loads(chess_with(check)).position("7k/8/8/8/8/8/8/KQ6 w").can_win("black")
    twice = (
        'rules.extinction.pieces = "king"\nrules.ladies = { use = "extinction", pieces = "knight" }'
    )
    assert variantry.loads(chess_with(twice)).position("6nk/8/8/8/8/8/8/KN6 w").can_win("white")


@pytest.mark.parametrize(
    "change",
    [
        lambda chess: setattr(chess, "title", "Mine"),
        lambda chess: setattr(chess.board, "files", 9),
        lambda chess: chess.kinds["rook"].moves.clear(),
        lambda chess: chess.kinds["rook"].glyphs["figurine"].update(white="x"),
        lambda chess: chess.rule("promotion").options.to.append("king"),
        lambda chess: setattr(chess.rule("check"), "options", None),
    ],
)
def test_a_loaded_variant_cannot_be_changed(change):
    with pytest.raises((AttributeError, TypeError), match=r"read-only|cannot be changed"):
        change(variantry.load("chess"))


def test_control_characters_do_not_reach_a_terminal(tmp_path):
    evil = "\\u001b[2J\\u009b"
    text = f'options."a{evil}" = {{ default = "{evil}", description = "{evil}" }}\nrules.tiebreak.only = ["{evil}"]'
    for more in ("", f'disabled = "{evil}"', f'title = "{evil}"'):
        (tmp_path / "a.toml").write_text(chess_with(f"{text}\n{more}"))
        for command in ("describe", "check", "show"):
            done = run(command, tmp_path / "a.toml")
            assert (done.stdout + done.stderr).replace("\n", "").isprintable()


def test_attackers_inside_cancel_attack(install):
    class Paralysis(Rule):
        """A piece that one of its own kind attacks does not attack."""

        name = "paralysis"

        @hookimpl
        def cancel_attack(self, placement, source):
            setup, pieces = self.variant.blank(), [None, *self.variant.pieces()]
            for cell, code in enumerate(placement):
                setup.put(cell, pieces[code])
            return any(setup.at(at).name == setup.at(source).name for at in setup.attackers(source))

    install(Paralysis)
    variant = variantry.loads(chess_with("rules.paralysis = true"))
    assert not variant.position("R3r2k/8/8/8/8/8/8/4K3 w").in_check()


def test_rules_that_ask_for_each_others_moves_without_end(install):
    class Lookahead(Rule):
        name = "lookahead"

        @hookimpl
        def forbid(self, draft):
            return None if draft.freeze().permitted_moves() else "that leaves no move"

    install(Lookahead)
    with pytest.raises(PluginError, match="again and again"):
        variantry.loads(chess_with("rules.lookahead = true")).start().legal_moves()


def test_a_capture_that_is_no_check_fails_the_invariants(install):
    class Lending(Rule):
        """Each rook can capture on the cell of the enemy's king, but has no such attack."""

        name = "lending"

        @hookimpl
        def add_moves(self, position):
            rook, names = self.variant.piece("rook", position.turn), self.variant.board.names
            kings = position.find(self.variant.royals(self.variant.opponent(position.turn)))
            pairs = [(a, b) for a in position.find([rook]) for b in kings]
            return [Move(names[a] + names[b], rook, a, b, captures=True) for a, b in pairs]

    install(Lending)
    with pytest.raises(AssertionError, match="`in_check` is false"):
        check_variant(variantry.loads(chess_with("rules.lending = true")))


@pytest.mark.parametrize(
    ("name", "moves", "reason"),
    [
        ("chess", "e4 a6 e5 d5 a3 a5 exd6", "only directly after the double step"),
        ("chess", "e4 a6 e5 d5 a3 a5 e5d6", "only directly after the double step"),
        ("racingkings", "Nc3", "would put black in check, and in this game you may not"),
    ],
)
def test_the_reason_for_a_refusal(name, moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        variantry.load(name).start().after(*moves.split())
