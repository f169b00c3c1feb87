"""Random games beside py-draughts, with the PDN that each of the two writes."""

from random import Random

import draughts
import pytest
from games import loaded
from records import one

import variantry

BOARDS = {
    "russian": draughts.RussianBoard,
    "brazilian": draughts.BrazilianBoard,
    "antidraughts": draughts.AntidraughtsBoard,
}


def both_lists(position, board):
    files = position.variant.board.files

    def number(cell):
        return (files - 1 - cell // files) * files // 2 + cell % files // 2

    theirs = {
        (m.square_list[0], m.square_list[-1], frozenset(m.captured_list)): m
        for m in board.legal_moves
    }
    ours = {
        (number(m.origin), number(m.target), frozenset(map(number, m.victims))): m
        for m in position.legal_moves()
    }
    return ours, theirs


@pytest.mark.parametrize("name", BOARDS)
def test_moves_results_and_files(name):
    for seed in range(15):
        board, random, position = BOARDS[name](), Random(seed), loaded(name).start()
        while not (outcome := position.outcome()):
            ours, theirs = both_lists(position, board)
            assert ours.keys() == theirs.keys() and not board.game_over, position.fen()
            key = random.choice(list(ours))
            board.push(theirs[key])
            position = position.after(ours[key])
        # On 8 by 8, py-draughts lacks the federation's limits for small endgames.
        if name == "antidraughts" or not outcome.reason.startswith(("endgame", "streak")):
            assert board.result == {"white": "1-0", "black": "0-1", None: "1/2-1/2"}[outcome.winner]
        assert one(board.pdn).end == position
        assert BOARDS[name].from_pdn(variantry.writes(position)).fen == board.fen


def test_its_english_draughts_has_the_number_of_pool_checkers():
    assert one(draughts.AmericanBoard().pdn).variant.name == "checkers"
