from collections import Counter
from itertools import combinations

import pytest
from depth import sized
from games import assert_sound, coordinates, random_game

import variantry
from variantry import DefinitionError, IllegalMove, InvalidPosition, Outcome

MIXERS = [
    "chess960",
    "threecheck",
    "kingofthehill",
    "crazyhouse",
    "atomic",
    "antichess",
    "nocastling",
]


def mixed(*parents, own=""):
    return variantry.loads(f"extends = {list(parents)}\n{own}")


@pytest.mark.parametrize("pair", list(combinations(MIXERS, 2)), ids="+".join)
def test_every_pair(pair):
    if set(pair) == {"threecheck", "antichess"}:
        with pytest.raises(
            DefinitionError, match='"check_count" needs the rule "check", which antichess'
        ):
            mixed(*pair)
        return
    assert mixed(*pair).fingerprint == mixed(*reversed(pair)).fingerprint
    assert_sound(mixed(*pair), range(sized(1, 3)), sized(80, 120))


def test_six_at_once():
    assert_sound(mixed(*(name for name in MIXERS if name != "antichess")), range(3), 120)


def test_only_the_captured_piece_of_a_blast_reaches_the_hand():
    position = mixed("atomic", "crazyhouse").position("7k/8/2b5/3nr3/8/8/8/K2R4").after("Rxd5")
    assert position.info()["hands"] == {"white": {"knight": 1}, "black": {}}
    assert sorted(position.pieces()) == ["a1", "h8"]
    assert position.outcome() is None


def test_a_hand_is_still_to_be_lost():
    variant = mixed("antichess", "crazyhouse")
    assert variant.position("8/8/8/8/8/8/8/k7[K] w").outcome() is None
    assert variant.position("8/8/8/8/8/8/8/k7[] w").outcome() == Outcome("white", "extinction")


def test_a_blast_that_takes_both_armies_draws():
    end = mixed("antichess", "atomic").position("8/8/8/8/8/8/8/Kk6").after("Kxb1")
    assert end.outcome() == Outcome(None, "extinction")


def test_a_change_of_data():
    five = mixed("threecheck", own="rules.check_count.checks = 5")
    assert five.start().after("e4", "f5", "Qh5").fen().endswith(" 4+5 1 2")
    assert five.start().after("e4", "f5", "Qh5").info() == {"checks": {"white": 1, "black": 0}}
    hill = mixed("kingofthehill", own='rules.goal.zone = "*2"')
    assert hill.start().after("e4", "e5", "Ke2").outcome() == Outcome("white", "goal")
    gentle = mixed("atomic", own='rules.explosion.spares = ["bishop"]')
    assert (
        gentle.position("7k/8/2bp4/3n4/8/8/8/K2R4")
        .after("Rxd5")
        .fen()
        .startswith("7k/8/2b5/8/8/8/8/K7")
    )


def test_seeds_give_the_same_start_in_every_release():
    # random.Random(7).random() is 0.32383..., and 0.32383... * 960 is 310.9.
    assert (
        variantry.load("chess960").start(7).fen()
        == variantry.load("chess960", number=310).start().fen()
    )
    assert len({variantry.load("chess960").start().fen() for _ in range(20)}) > 1


def test_randomarmy_is_disabled_and_its_rule_works():
    with pytest.raises(variantry.VariantDisabled, match="no rule for balancing"):
        variantry.load("randomarmy").start()
    free = mixed("randomarmy", own="disabled = false")
    assert len({"".join(sorted(free.start(seed).fen()[:8])) for seed in range(30)}) > 10


def test_balanced_armies():
    kinds = Counter()
    for seed in range(300):
        board, _, rights, *_ = variantry.load("balancedarmy").start(seed).fen().split()
        black, white = board[:8], board[-8:]
        assert (black.upper(), white.count("K"), rights) == (white, 1, "-")
        assert sum({"K": 0, "Q": 9, "R": 5, "B": 3, "N": 3}[letter] for letter in white) == 31
        kinds[white.count("Q")] += 1
    # Of the 1,764 rows of seven pieces, 21 * 4 have five rooks and no queen.
    assert kinds[0] / 300 == pytest.approx(84 / 1764, abs=0.03)


def test_an_army_never_starts_in_check():
    variant = mixed(
        "balancedarmy", own='start = "rnbqkbnr/8/8/8/8/8/8/RNBQKBNR"\npieces.bishop.moves = "BC"'
    )
    assert not any(
        variant.start(seed).in_check(side) for seed in range(50) for side in variant.sides
    )


@pytest.mark.parametrize(
    ("notation", "texts"),
    [
        ("san:zh", ["dxc8=车", "王a6", "车a8#"]),
        ("san:vi", ["dxc8=X", "Va6", "Xa8#"]),
        ("san:figurine", ["dxc8=♖", "♚a6", "♖a8#"]),
    ],
)
def test_san_in_other_languages(notation, texts):
    position = variantry.load("chess").position("2n5/k2P4/2K5/8/8/8/8/8")
    for move, text in zip(["d7c8r", "a7a6", "c8a8"], texts, strict=True):
        assert position.write(move, notation) == text
        position = position.after(text)
    for position in random_game(variantry.load("crazyhouse"), 1, 80):
        for move in position.legal_moves()[::9]:
            text = position.write(move, notation)
            assert position.move(text) == position.move(text, notation) == move


def test_a_new_pieces_letter_outranks_a_glyph():
    variant = mixed("chess", own='pieces.hawk = { letter = "H", moves = "BN" }')
    position = variant.position("7k/8/8/8/8/8/8/KHQ5")
    assert str(position.move("Hc2")) == "b1c2"
    with pytest.raises(
        variantry.VariantryError, match='"H" would stand for the hawk and the queen'
    ):
        position.write("c1c2", "san:vi")


def test_fide_draws_are_claimed():
    chess = variantry.load("chess", draws="fide")
    shuffle = ["Nf3", "Nf6", "Ng1", "Ng8"]
    thrice = chess.start().after(*shuffle * 2)
    assert thrice.previous.claims() == []
    assert (thrice.outcome(), thrice.claims()) == (None, [Outcome(None, "repetition")])
    assert thrice.after(*shuffle).outcome() is None
    assert thrice.after(*shuffle * 2).outcome() == Outcome(None, "repetition")
    draw = Outcome(None, "move_limit")
    for plies, wanted in [
        (99, (None, [])),
        (100, (None, [draw])),
        (149, (None, [draw])),
        (150, (draw, [])),
    ]:
        position = chess.position(f"4k3/8/8/8/8/8/8/R3K3 w - - {plies} 90")
        assert (position.outcome(), position.claims()) == wanted


def test_two_bishops_of_one_colour_and_a_knight_can_mate_without_a_king():
    horde = variantry.load("horde")
    assert horde.position("8/8/8/8/8/B1N5/8/k1B5 w").after("Bab2").outcome().reason == "checkmate"
    assert horde.position("7k/8/8/8/8/B1N5/8/2B5 w").can_win("white")


@pytest.mark.parametrize(
    ("name", "moves", "reason"),
    [
        ("antichess", "e4 d5 e5", "you must capture: exd5"),
        ("crazyhouse", "N@f3", "you have no knight in hand"),
        ("crazyhouse", "e4 d5 exd5 Nf6 @g8", "a pawn cannot be dropped on g8"),
        ("racingkings", "Nc3", "you may not give check"),
        ("atomic", "Nf3 Nf6 Ne5 Ne4 Nd3 Nc3 Nf4 Nd5 e4 Ne3 Ke2 a6 dxe3", "your king would be lost"),
    ],
)
def test_refusals(name, moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        variantry.load(name).start().after(*moves.split())


@pytest.mark.parametrize(
    ("name", "fen", "cause"),
    [
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[K] w", '"K" cannot be in a hand'),
        ("threecheck", "4k3/8/8/8/8/8/8/4K3 w - - 4+3 0 1", "do not fit a game to 3 checks"),
        ("atomic", "8/8/8/8/8/8/8/R6r w", "has no king"),
        ("kingofthehill", "8/8/8/4K3/8/8/8/8 b", "black has no king"),
        ("racingkings", "8/8/8/8/8/8/k6K/R7 b", "giving check is not allowed"),
    ],
)
def test_impossible_positions(name, fen, cause):
    with pytest.raises(InvalidPosition, match=cause):
        variantry.load(name).position(fen)


def test_castling_letters_grant_nothing_without_the_rule():
    assert "e1g1" not in coordinates(
        variantry.load("nocastling").position("4k3/8/8/8/8/8/8/4K2R w K -")
    )
