"""Games of PGN that name no variant, and Alice chess with no layers in its moves."""

import pytest
from games import loaded, random_game
from records import line, one

import variantry
from variantry import IllegalMove, InvalidPosition, RecordError


@pytest.mark.parametrize(
    "name",
    "shogi minishogi janggi makruk capablanca crazyhouse duck amazons connect4 turkish go".split(),
)
def test_a_game_that_fits_one_family(name):
    *_, end = random_game(loaded(name), 1, 30)
    record = one(variantry.writes(end, format="pgn").partition("\n\n")[2])
    assert record.end == end
    assert record.notes[-1].reason == f"no tag names the variant; read as {end.variant.title}"


def test_a_start_that_fits_one_family():
    assert one(f'[FEN "{loaded("makruk").start().fen()}"] *').variant.name == "makruk"


@pytest.mark.parametrize("moves", ["1. h8 h9 2. g9", "1. e5 e6"])
def test_a_game_that_fits_several(moves):
    with pytest.raises(RecordError, match="fits go, gomoku and hex; choose") as error:
        one(moves)
    assert not error.value.move


@pytest.mark.parametrize(
    ("moves", "wrong"),
    [
        ("1. e5", "1. e5"),  # a move of hexagonal chess
        ("1. e4 e5 2. Nd2", "2. Nd2"),  # of makruk
        ("1. e4 f6 2. Qh5+ a6 3. Nf3 Nc6 4. Bc4", "2... a6"),  # of fog of war
    ],
)
def test_a_slip_in_chess_is_not_taken_for_another_game(moves, wrong):
    with pytest.raises(RecordError) as error:
        one(moves)
    assert error.value.move == wrong and "variant" not in error.value.reason


def test_a_slip_in_another_game_is_reported_in_that_game():
    with pytest.raises(RecordError, match=r"4\. h8: .* must flip .* read as othello"):
        one("1. f5 d6 2. c3 d3 3. c4 f4 4. h8")


@pytest.mark.parametrize("moves", ["1. e4 e6 2. Bb5 Nf6 3. Bc4", "e2e4 e7e6 f1b5 g8f6 b5c4"])
def test_alice_as_pychess_writes_it(moves):
    record = one(f'\ufeffA title\r\n\r\n[variant "ALICE"]\r\n\r\n{moves} *\r\n'.encode())
    assert line(record) == "Ae2Ae4 Ae7Ae6 Af1Ab5 Ag8Af6 Bb5Bc4"
    assert "3. Bc4" in variantry.writes(record) and one(variantry.writes(record)).end == record.end


def test_a_bishop_or_the_second_layer():
    fen = "4k3/8/8/8/8/2|P5/8/4KB1R w K - 0 1"
    position = loaded("alice").position(fen)
    assert position.fen().startswith("4k3/8/8/8/8/8/8/4KB1R|8/8/8/8/8/2P5/8/8 w K")
    assert line(one(f'[Variant "Alice"][FEN "{fen}"] 1. Bc4')) == "Af1Ac4"
    assert line(one(variantry.writes(position.after("Bc3Bc4")))) == "Bc3Bc4"
    assert str(position.move("c4")) == str(position.move("c3c4")) == "Bc3Bc4"
    castles = loaded("alice").position("4k3/|P7/8/8/8/8/8/4K2R w K")
    assert castles.move("e1g1") == castles.move("O-O", "flat")
    assert castles.move("a7a8q") == castles.move("a8=Q")
    with pytest.raises(IllegalMove):
        castles.move("e4")
    with pytest.raises(InvalidPosition):
        loaded("alice").position("4k3/8/8/8/8/|8/8/4K3")


def test_moves_that_name_their_layers_never_mean_a_bishop():
    record = one('[Variant "alice"] 1. Ac3 Ah6 2. Ae4 Ag6 3. Bc4')
    assert str(record.moves[-1]) == "Bc3Bc4"


def test_a_file_of_nonsense_stops_the_slow_search():
    errors, shogi = [], "1. P-7f *\n"
    text = shogi + "1. Foo *\n" * 20 + shogi + "1. d1d7 @g7 *\n1. f5 d6 *\n"
    names = [record.variant.name for record in variantry.reads(text, on_error=errors.append)]
    assert (names, len(errors)) == (["shogi", "shogi", "othello"], 21)
