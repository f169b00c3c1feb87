"""Bad moves and bad FENs are refused with the cause, and never with a foreign exception."""

from contextlib import suppress

import pytest
from depth import sized
from games import PLAYABLE, loaded
from hypothesis import given, settings
from hypothesis import strategies as st

import variantry
from variantry import AmbiguousMove, IllegalMove, InvalidPosition, UnreadableMove

KO = "D5 E5 C4 F4 D3 E3 E4 D4"
MOVES = [
    ("chess", None, "e2e5", "the pawn on e2 cannot move to e5"),
    ("chess", None, "e3e4", "there is no piece on e3"),
    ("chess", None, "e7e5", "it is white's turn"),
    ("chess", None, "e2e9", '"e9" is off the board'),
    ("chess", None, "Bc4", "the bishop's path is blocked on e2"),
    ("chess", None, "Nd2", "your own pawn is on d2"),
    ("chess", None, "e2d3", "the pawn can only capture that way"),
    ("chess", None, "e4 e5 e4e5", "the pawn cannot capture that way"),
    ("chess", None, "e4 d5 d5", "white has no such move"),
    ("chess", None, "Nf3 a6 f2f4", "the pawn's path is blocked on f3"),
    ("chess", None, "O-O", "castling is blocked on f1"),
    ("chess", None, "f3 e5 g4 Qh4 a3", "the game is over (checkmate)"),
    ("chess", "4r1k1/8/8/8/8/8/4N3/4K3", "Nc3", "your king would be in check"),
    ("chess", "4r1k1/8/8/8/8/8/8/4K2R", "O-O", "you cannot castle out of check"),
    ("chess", "5rk1/8/8/8/8/8/8/4K2R", "e1g1", "would cross f1, which is attacked"),
    ("chess", "6k1/8/8/8/8/8/8/4K2R w -", "O-O", "the king or that rook has moved"),
    ("chess", "8/P7/8/8/8/8/8/k3K3", "a7a8k", "can only play a7a8q or a7a8r"),
    ("xiangqi", "3k5/9/9/9/9/4p4/4N4/9/9/5K3", "e3d5", "the horse's leg on e4 is blocked"),
    ("xiangqi", "3k5/9/9/9/9/9/3p5/4B4/9/5K3", "e2c4", "the elephant's eye on d3 is blocked"),
    ("xiangqi", "3k5/9/9/9/9/2B6/9/9/9/5K3", "c4e6", "the elephant cannot leave its half"),
    ("xiangqi", "3k5/9/9/9/9/9/9/9/9/5K3", "f0g0", "the general cannot leave its palace"),
    ("xiangqi", "3k5/9/9/9/9/9/9/9/9/4K4", "e0d0", "the generals would face each other"),
    ("xiangqi", None, "h2h7", "the cannon needs exactly one piece to jump over"),
    ("go", None, f"{KO} E4", "that retakes the ko"),
    ("go", None, "D4 d4", "there is already a black stone on D4"),
    ("go", None, "A2 pass B1 A1", "that is suicide"),
    ("go", None, "I5", '"I5" is off the board'),
]


@pytest.mark.parametrize(("name", "fen", "moves", "reason"), MOVES)
def test_an_illegal_move_says_why(name, fen, moves, reason):
    variant = loaded(name)
    *played, refused = moves.split()
    position = (variant.position(fen) if fen else variant.start()).after(*played)
    with pytest.raises(IllegalMove) as caught:
        position.after(refused)
    assert reason in caught.value.reason


def test_ambiguous_and_unreadable_moves_have_their_own_types():
    position = variantry.load("chess").position("7k/P7/8/8/8/8/8/1N1K1N2")
    with pytest.raises(AmbiguousMove, match=r"b1d2 \(Nbd2 in san\) or f1d2 \(Nfd2 in san\)"):
        position.move("Nd2")
    with pytest.raises(AmbiguousMove, match="a7a8q"):
        position.move("a8")
    with pytest.raises(UnreadableMove):
        position.move("hello")
    with pytest.raises(UnreadableMove):
        position.move("Nc3", "coordinates")
    with pytest.raises(variantry.VariantryError, match='did you mean "san"'):
        position.write("Nc3", "sna")


def test_a_bishop_and_a_rank_are_not_coordinates():
    position = variantry.load("chess").position("7k/8/8/8/3B4/8/1K1B4/8 b").after("Kh7")
    assert position.write("d2c3") == "B2c3"
    assert [str(position.move(text)) for text in ("B2c3", "b2c3", "B2C3")] == [
        "d2c3",
        "b2c3",
        "b2c3",
    ]


FENS = [
    ("chess", "", "empty"),
    ("chess", "8/8/8 w", "needs 8 ranks, not 3"),
    ("chess", "4k3/8/8/8/8/8/8/4K4", "rank 1 needs 8 cells, not 9"),
    ("chess", "4k3/8/8/8/8/8/8/4K2X", '"X" on rank 1 is not a piece'),
    ("chess", "8/8/8/8/8/8/8/4K3", "black has no king"),
    ("chess", "4k3/8/8/8/8/8/8/K3K3", "white has 2 kings"),
    ("chess", "4k3/8/8/8/8/8/8/K3R3 w", "black is in check, but it is white's turn"),
    ("chess", "P3k3/8/8/8/8/8/8/4K3", "pawn on a8 would have promoted"),
    ("chess", "4k3/8/8/8/8/8/8/P3K3", "pawn cannot stand on a1"),
    ("chess", "4k3/8/8/8/8/8/8/4K3 x", "side to move must be w or b"),
    ("chess", "4k3/8/8/8/8/8/8/4K3 w K", 'castling right "K" needs'),
    ("chess", "4k3/8/8/8/8/8/8/4K3 w - e6", "no black piece has just double-stepped over e6"),
    ("chess", "4k3/8/8/8/8/8/8/4K3 w - - -1 1", 'reads the field "-1"'),
    ("chess", "4k3/8/8/8/8/8/8/4K3[Q] w", 'reads the "Q"'),
    ("chess", "8/" * 9000, "longer than"),
    ("xiangqi", "4k4/9/9/9/9/9/9/9/9/K8", "red general cannot stand on a0"),
    ("xiangqi", "4k4/9/9/9/9/9/9/9/9/4K4", "black is in check"),
    ("go", "19/" * 17 + "s18/Ss17", "group on A1 has no liberty"),
    ("go", "19/" * 18 + "19 b - D4", "there is no ko on D4"),
]


@pytest.mark.parametrize(("name", "fen", "cause"), FENS, ids=lambda value: value[:40])
def test_an_impossible_fen_says_why(name, fen, cause):
    with pytest.raises(InvalidPosition) as caught:
        loaded(name).position(fen)
    assert cause in str(caught.value)


def test_a_fen_as_people_type_it():
    xiangqi = variantry.load("xiangqi")
    typed = "\ufeff rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR  R\r\n"
    assert xiangqi.position(typed) == xiangqi.start()


ODD = st.text("abehxKQNPSO0189٣²-+=@#~[]/:,. \0\ud800前兵进五", max_size=9) | st.text(max_size=9)


@settings(max_examples=sized(200, 400))
@given(st.sampled_from(PLAYABLE), ODD)
def test_any_text_is_a_legal_move_or_an_illegal_move(name, text):
    position = loaded(name).start(0)
    with suppress(IllegalMove):
        assert position.move(text) in position.legal_moves()


@settings(max_examples=600)
@given(st.sampled_from(PLAYABLE), ODD, st.integers(0, 40), st.integers(0, 100), st.integers(0, 3))
def test_a_damaged_fen_is_refused_or_round_trips(name, text, from_end, anywhere, cut):
    variant = loaded(name)
    fen = variant.start(0).fen()
    at = max(0, len(fen) - from_end) if anywhere % 2 else anywhere % len(fen)
    try:
        position = variant.position(fen[:at] + text + fen[at + cut :])
    except InvalidPosition:
        return
    assert variant.position(position.fen()).legal_moves() == position.legal_moves()
