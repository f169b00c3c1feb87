"""Fog, dice and face-down pieces, with cases worked from their rules."""

from fractions import Fraction
from random import Random

import pytest
from games import coordinates, ending, moves_from, random_game, setup, tokens

import variantry
from variantry import DefinitionError, IllegalMove, Position


def known(position, side):
    return set(position.variant.board.names) - position.seen_by(side).unknown


def test_the_fog_at_the_start():
    start = variantry.load("fogofwar").start()
    assert known(start, "white") == {file + rank for file in "abcdefgh" for rank in "1234"}
    assert known(start, None) == set()
    assert start.seen_by("black").legal_moves() == ()
    assert start.after("e4").seen_by("black").last_move is None


def test_what_a_pawn_shows():
    position = setup("fogofwar", a1="K", h8="k", e4="P", e5="p", d5="n")
    assert known(position, "white") - {"a1", "a2", "b1", "b2"} == {"e4", "d5"}
    position = setup("fogofwar", "black", a1="K", h8="k", e5="P", d7="p").after("d7d5")
    assert position.seen_by("white").pieces().keys() == {"a1", "e5", "d5"}
    assert "d5" not in known(position.after("a1a2", "h8h7"), "white")


def test_a_king_in_the_fog_may_walk_into_an_attack():
    position = variantry.load("fogofwar").position("4kr2/8/8/8/8/8/8/4K2R w K")
    assert "e1g1" in coordinates(position)
    assert ending(position.after("e1f1", "f8f1")) == ("black", "extinction")


def test_a_view_holds_no_position():
    seen = variantry.load("fogofwar").start().after("e4").seen_by("black")
    assert not any(isinstance(value, Position) for value in vars(seen).values())


def test_fog_refuses_a_rule_that_would_see_through_it():
    with pytest.raises(DefinitionError, match=r"cannot be combined with rules\.check"):
        variantry.loads('extends = "chess"\nrules.fog = true')


def test_a_drop_cannot_probe_the_fog():
    variant = variantry.loads('extends = "fogofwar"\nrules.hands = true')
    position = variant.position("7k/8/8/8/8/8/8/K7[Nq] w")
    assert [move for move in coordinates(position) if "@" in move] == ["N@a2", "N@b1", "N@b2"]
    assert position.seen_by("white").info()["hands"] == {"white": {"knight": 1}}


def odds(position):
    return {str(move): chance for move, chance in position.chances().items()}


def test_the_die():
    start = variantry.load("dicechess").start()
    assert odds(start) == {"roll:pawn": Fraction(1, 2), "roll:knight": Fraction(1, 2)}
    position = start.after("roll:knight")
    assert not position.chances() and len(position.legal_moves()) == 4
    with pytest.raises(IllegalMove, match="must move a knight"):
        position.after("e4")
    assert len(position.after("Nf3", "roll:pawn", "e5").chances()) == 3  # the rook can move too


def test_a_face_with_no_move_may_lose_the_turn():
    start = variantry.load("dicechess", roll_again=False).start()
    assert set(start.chances().values()) == {Fraction(1, 6)}
    assert coordinates(start.after("roll:queen")) == ["pass"]
    assert "pass" not in coordinates(start.after("roll:pawn"))


def test_castling_and_en_passant_with_a_die():
    fen = "4k3/3p4/8/4P3/8/8/8/4K2R b K"
    position = variantry.load("dicechess").position(fen).after("roll:pawn", "d5")
    assert "e5d6" in coordinates(position.after("roll:pawn"))
    assert "e1g1" in coordinates(position.after("roll:king"))
    assert "e1g1" not in coordinates(position.after("roll:rook"))


def test_a_face_down_piece_moves_by_its_point_and_is_then_turned_up():
    start = variantry.load("jieqi").start()
    assert coordinates(start) == coordinates(variantry.load("xiangqi").start())
    position = start.after("a3a4")
    assert odds(position)["turned:soldier"] == Fraction(5, 15)
    position = position.after("turned:advisor", "a6a5", "turned:elephant")
    assert moves_from(position, "a4") == ["a4b3", "a4b5"]
    assert odds(position.after("i3i4"))["turned:advisor"] == Fraction(1, 14)


def test_only_the_captor_learns_of_a_piece_that_is_taken_face_down():
    capture = variantry.load("jieqi").start().after("b2b9")
    one, other = (capture.after(f"taken:{kind}") for kind in ("horse", "chariot"))
    assert one.seen_by("red").info()["taken"]["black"] == {"horse": 1}
    for later in ([], ["turned:soldier"]):
        for side in ("black", None):
            assert one.after(*later).seen_by(side) == other.after(*later).seen_by(side)


@pytest.mark.parametrize("name", ["fogofwar", "jieqi"])
def test_a_guess_fits_what_is_seen(name):
    variant, seen = variantry.load(name), []
    for position in random_game(variant, 3, 60):
        seen.append(position.seen_by(variant.sides[0]))
        if seen[-1].legal_moves():
            guess = variant.imagine(seen, Random(0))
            assert (
                tokens(guess).items() >= {c: p.token for c, p in seen[-1].pieces().items()}.items()
            )
            assert {piece.side for piece in guess.pieces().values()} == set(variant.sides)
