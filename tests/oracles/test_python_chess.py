"""Random games of every variant, move for move beside python-chess."""

import random
from itertools import combinations_with_replacement, product

import chess
import chess.variant
import pytest
from depth import sized
from games import coordinates, loaded, random_game

import variantry

BOARDS = {
    "chess": chess.Board,
    "chess960": lambda fen: chess.Board(fen, chess960=True),
    "nocastling": chess.Board,
    "noqueen": chess.Board,
    "balancedarmy": chess.Board,
    "threecheck": chess.variant.ThreeCheckBoard,
    "kingofthehill": chess.variant.KingOfTheHillBoard,
    "crazyhouse": chess.variant.CrazyhouseBoard,
    "atomic": chess.variant.AtomicBoard,
    "horde": chess.variant.HordeBoard,
    "racingkings": chess.variant.RacingKingsBoard,
    "antichess": chess.variant.AntichessBoard,
}
PLAIN_MOVES = ("threecheck", "kingofthehill")
SIDES = {chess.WHITE: "white", chess.BLACK: "black"}


def ending(name, board):
    """The winner and reason, in our order of endings; "own" stands for the variant's."""
    winner = SIDES.get(getattr(board.outcome(), "winner", None))
    # python-chess calls any check that ends a game a mate, so ask it about plain chess.
    plain = chess.Board(" ".join(board.fen().split()[:4])) if name in PLAIN_MOVES else board
    if plain.is_checkmate():
        return winner, "checkmate"
    if board.is_variant_end():
        return winner, "own"
    if not any(board.legal_moves):
        return winner, "stalemate"
    if name != "crazyhouse" and board.is_insufficient_material():
        return None, "insufficient_material"
    if name != "crazyhouse" and board.halfmove_clock >= 100:
        return None, "move_limit"
    return (None, "repetition") if board.is_repetition(3) else None


@pytest.mark.parametrize(("name", "seed"), list(product(BOARDS, range(sized(2, 6)))))
def test_random_game(name, seed):
    variant = loaded(name)
    board = BOARDS[name](variant.start(seed).fen())
    for position in random_game(variant, seed, 150 if name == "crazyhouse" else 400):
        if position.last_move:
            move = chess.Move.from_uci(str(position.last_move))
            san = board.san(move)
            assert position.previous.write(position.last_move).replace("P@", "@") == san
            assert position.previous.move(san) == position.last_move
            board.push(move)
            if move.drop == chess.PAWN:
                board.halfmove_clock = 0  # python-chess never resets it on a drop
        assert position.fen() == board.fen()
        assert coordinates(position) == sorted(move.uci() for move in board.legal_moves)
        outcome, theirs = position.outcome(), ending(name, board)
        assert (outcome is None) == (theirs is None)
        if outcome:
            assert outcome.winner == theirs[0]
            assert theirs[1] in (outcome.reason, "own")
        elif name not in ("horde", "crazyhouse"):
            for colour, side in SIDES.items():
                assert position.can_win(side) != board.has_insufficient_material(colour)


def test_the_numbering_of_chess960():
    for number in [*range(0, 960, sized(29, 7)), 518, 959]:
        fen = variantry.load("chess960", number=number).start().fen()
        assert fen == chess.Board.from_chess960_pos(number).fen()


def scattered(board, letters, choose):
    """Puts pieces on random squares. L and D are bishops on light and dark ones; pawns are home."""
    squares = {"L": chess.BB_LIGHT_SQUARES, "D": chess.BB_DARK_SQUARES}
    for letter in letters:
        mask = squares.get(letter.upper(), chess.BB_ALL)
        mask = {"P": chess.BB_RANK_2, "p": chess.BB_RANK_7}.get(letter, mask)
        piece = chess.Piece.from_symbol(letter.translate(str.maketrans("LDld", "BBbb")))
        board.set_piece_at(choose(list(chess.SquareSet(mask & ~board.occupied))), piece)
    return board


def armies(letters, sizes):
    return [
        "".join(army) for size in sizes for army in combinations_with_replacement(letters, size)
    ]


@pytest.mark.parametrize("name", ["chess", "threecheck", "atomic", "antichess", "horde"])
def test_who_could_still_win(name):
    variant, choose = loaded(name), random.Random(name).choice
    kings = {"antichess": "", "horde": "k"}.get(name, "Kk")
    compared = 0
    for white, black in product(armies("QRLDNP", [1, 2]), armies("qrldnp", [0, 1, 2])):
        board = scattered(BOARDS[name](None), white + black + kings, choose)
        board.turn = choose([True, False])
        if not board.was_into_check() and not board.is_variant_end():
            position = variant.position(board.fen())
            compared += 1
            for colour, side in SIDES.items():
                assert position.can_win(side) != board.has_insufficient_material(colour), (
                    board.fen()
                )
    assert compared > 400
