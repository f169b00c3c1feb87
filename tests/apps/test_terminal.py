"""Boards and games in the terminal, for any board, many sides, secrets and chance."""

import io
import random
import re

import pytest

import variantry
from variantry import Match
from variantry_apps.cli.perft import perft
from variantry_apps.cli.play import play
from variantry_apps.cli.show import show
from variantry_apps.terminal.board import draw
from variantry_apps.terminal.game import Bot, TerminalGame
from variantry_apps.terminal.rulebook import as_text


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def typing(monkeypatch, capsys):
    """Runs a function with these lines as its input, and returns all that it has printed."""

    def run(function, text, keyboard=io.StringIO):
        monkeypatch.setattr("sys.stdin", keyboard(text.replace(" ", "\n").replace("_", "")))
        function()
        return "".join(capsys.readouterr())

    return run


def test_hexagons_and_layers_as_text():
    small = variantry.loads(
        'extends = "gomoku"\nboard = { lattice = "hex_rows", files = 3, ranks = 2 }'
    )
    rows = draw(small.start().after("a1", "c2"), (), colour=False).plain.splitlines()
    assert rows == [" 2  . . O", "1  X . .", "  a b c"]
    alice = variantry.load("alice").start().after("Ae2Ae4")
    assert "4  . . . . . . . .   4  . . . . P . . ." in draw(alice, (), colour=False).plain
    assert "\n4  . . . . P . . .\n" in draw(alice, (), colour=False, width=30).plain


@pytest.mark.parametrize("name", ["glinski", "raumschach", "fourplayer"])
def test_every_cell_is_drawn_in_colour_and_without(name):
    start = variantry.load(name).start()
    empty = len(start.variant.board.cells) - len(start.pieces())
    assert draw(start, (), colour=False, bottom=start.variant.sides[1]).plain.count(".") == empty
    text = draw(start, (), colour=True)
    assert text.plain.count("♟") == sum(piece.name == "pawn" for piece in start.pieces().values())
    inks = {
        span.style.split()[1] for span in text.spans if "♚" in text.plain[span.start : span.end]
    }
    assert len(inks) == len(start.variant.sides)


def test_a_rules_page_has_the_letters_of_its_headings_in_its_picture():
    page = as_text(variantry.load("xiangqi"))
    assert "0  R---N---B---A---K" in page
    assert "Horse (N)" in page


def test_show_gives_one_sides_view(typing):
    for form in ({}, {"as_json": True}, {"as_svg": True}):
        one, other = (
            typing(lambda m=move, f=form: show("fogofwar", [m], side="Black", **f), "")
            for move in ("a3", "Nh3")
        )
        assert one == other
    text = typing(lambda: show("fogofwar", ["a3"], side="black"), "")
    assert "8  r n b k q b n r\n   h g f e d c b a" in text


def test_perft_in_whole_turns(typing):
    assert typing(lambda: perft("amazons", 1, turns=True), "") == "2176\n"
    assert typing(lambda: perft("amazons", 1, turns=True, divide=True), "").endswith("\n2176\n")


def test_resigning_puts_one_side_out(typing):
    text = typing(lambda: play("fourplayer-ffa"), "h4 resign undo resign g11 resign resign")
    assert re.findall(r"(\w+)> ", text)[:7] == "red blue yellow blue yellow green red".split()
    assert "Blue is out." in text
    assert "Yellow wins on points" in text


def test_a_person_who_is_out_watches_the_bot_one_round_at_a_time(typing, monkeypatch):
    monkeypatch.setattr("variantry_plugins.bots.choose", lambda at, **_: at.legal_moves()[0])
    text = typing(lambda: play("fourplayer-ffa", bot=True), "resign c4 _ quit")
    assert (text.count(" plays "), text.count("you are out of the game")) == (6, 1)


def test_rolls_and_parts_of_a_turn_are_announced(typing):
    match = Match(variantry.load("dicechess"), random=random.Random(1))
    (face,) = match.position.info()["roll"]
    text = typing(TerminalGame(match, None, None).run, f"{'e4' if face == 'pawn' else 'Nf3'} undo")
    assert f"White rolls: {face}." in text
    assert "Black rolls: " in text
    assert (match.ply, "has no undo" in text) == (1, True)
    assert "White must put the duck on an empty square" in typing(lambda: play("duck"), "e4")


def test_nothing_tells_a_person_the_bots_hidden_move(typing, monkeypatch):
    def game(reply):
        def choose(history, **_):
            assert [view.side for view in history] == ["black", "black"]
            return history[-1].move(reply)

        monkeypatch.setattr("variantry_plugins.bots.choose_seen", choose)
        bot = Bot(("black",), "builtin", 1, 1, None)
        run = TerminalGame(Match(variantry.load("fogofwar")), None, bot).run
        return typing(run, "e4 moves fen h7h6 e4e6 Qxh6 Nb8c6 claim undo help quit")

    assert game("h6") == game("Nc6")
    assert "Moves: e4 ?\n" in game("h6")


def test_two_people_never_see_each_others_view(typing):
    text = typing(lambda: play("fogofwar"), "_ Nc3 _ fen _ h6 _ _ quit", Keyboard)
    _, first, black, white = text.split("\x1b[2J")
    assert "3  . . N" in first
    assert not re.search(r"\bN\b|Nc3", black)
    assert black.index("press Enter when nobody else") < black.index("r n b")
    assert "h6" not in white
    assert white.endswith("Moves: ? ?\n")


def test_a_piece_that_is_lost_in_the_fog_is_told(typing):
    text = typing(lambda: play("fogofwar"), "_ e4 _ _ d5 _ _ a3 _ _ dxe4 _ _ quit", Keyboard)
    assert "Black has moved. A pawn is captured on e4." in text.split("\x1b[2J")[-1]
    assert text.count("is captured") == 1


def test_the_end_shows_everything(typing):
    assert typing(lambda: play("fogofwar"), "e4 h6 resign").endswith("Moves: e4 h6\n")


def test_draughts_shows_the_numbers_that_its_moves_use():
    rows = draw(variantry.load("draughts").start(), (), colour=False).plain.splitlines()
    assert rows[0].split()[-5:] == ["1", "2", "3", "4", "5"]
    assert rows[9].split()[-5:] == ["46", "47", "48", "49", "50"]
