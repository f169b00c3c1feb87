"""What a match tells each seat of a game with secrets."""

from random import Random

import pytest
from matches import ending, play, refused

import variantry
from variantry import Match, Refused, Rule, hookimpl
from variantry_plugins.views import match_view, seat_view

FOG, JIEQI = variantry.load("fogofwar"), variantry.load("jieqi")


def test_a_seat_sees_its_own_moves_until_the_end_shows_all():
    match = play(Match(FOG), "e4 d5 Nc3")
    assert [move and str(move) for move in match.moves_seen_by("white")] == ["e2e4", None, "b1c3"]
    assert [action["move"] for action in match.actions_seen_by("black")] == [None, "d7d5", None]
    black, stranger = seat_view(match, "black"), seat_view(match, None)
    assert {cell for cell, token in black["pieces"].items() if token.isupper()} == {"e4"}
    assert (black["last_move"], "d5e4" in black["legal_moves"]) == (None, True)
    assert (stranger["pieces"], len(stranger["unknown"]), stranger["legal_moves"]) == ({}, 64, [])
    match.resign("black")
    assert seat_view(match, None) == match_view(match)
    assert (match.moves_seen_by(None), len(match.seen_by(None).pieces())) == (match.moves, 32)


@pytest.mark.parametrize(
    ("fen", "move", "san", "changes"),
    [
        ("4k3/8/8/8/8/8/8/1N2KN2 w", "Nbd2", "Nbd2", {"b1": None, "d2": "N"}),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", "exd6", {"d5": None, "e5": None, "d6": "P"}),
        ("4k3/8/8/8/8/8/8/4K2R w K", "O-O", "O-O", {"e1": None, "f1": "R", "g1": "K", "h1": None}),
    ],
)
def test_a_seats_own_move_is_read_and_written_from_its_view(fen, move, san, changes):
    last = seat_view(play(Match(FOG.position(fen)), move), "white")["last_move"]
    assert (last["notations"]["san"], last["changes"]) == (san, changes)


@pytest.mark.parametrize("text", ["e5", "e4e5", "e4xQe5", "O-O-O", "Ke3", "what"])
def test_a_refusal_does_not_say_what_blocks(text):
    def reason(blocker):
        with pytest.raises(Refused) as caught:
            Match(FOG.position(f"7k/8/8/4{blocker}3/4P3/8/8/4K3 w")).move("white", text)
        return caught.value.code, str(caught.value)

    assert reason("q") == reason("n")


def test_only_the_captor_learns_what_it_took():
    match = Match(JIEQI, random=Random(0))
    match.move("red", "b2b9")
    taken, turned = match.actions()[0]["by_chance"]
    assert seat_view(match, "red")["by_chance"] == [taken, turned]
    for seat in ("black", None):
        view = seat_view(match, seat)
        assert view["by_chance"] == match.actions_seen_by(seat)[0]["by_chance"] == [turned]
        assert view["last_move"]["removed"][0]["piece"]["name"] == "covered piece"
        assert view["info"]["taken"]["black"] == {}


def test_nothing_can_be_tried_for_free():
    match = play(Match(FOG), "e4")
    with refused(match, "no_takeback"):
        match.offer_takeback("white")
    with refused(match, "no_claim"):
        match.move("black", "e5", claim=True)


def test_what_could_be_claimed_ends_the_match():
    variant = variantry.loads('extends = "fogofwar"\nrules.repetition = { count = 5, claim = 2 }')
    assert ending(play(Match(variant), "Nf3 Nf6 Ng1 Ng8")) == (None, "repetition")


def test_a_count_is_settled_at_once(install):
    class Blind(Rule):
        name = "blind"

        @hookimpl
        def visible(self, position, side):
            return position.find(self.variant.pieces(side=side)) if side else ()

    install(Blind)
    variant = variantry.loads('extends = "go-chinese"\nrules.blind = true', size=5, komi=0.5)
    match = play(Match(variant), "C1 D1 C2 D2 C3 D3 C4 D4 C5 D5 pass A3 pass")
    match.move("white", "pass", dead=["C1"])
    assert Match.load(match.save()).outcome.scores == {"black": 15, "white": 10.5}
