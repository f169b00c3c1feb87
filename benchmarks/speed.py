"""Times a whole ply beside other libraries, in one run: ask if the game is over, list the legal
moves, and play a random one.

python benchmarks/speed.py [ROW]...
"""

import random
import sys
import time
from functools import partial
from importlib.util import find_spec

import chess
import chess.variant
import draughts
import pyspiel

import variantry

ROUNDS = 7
PLIES = 5000
LONGEST_GAME = 200
WARMING_GAMES = 200
VARIANTS = (
    "antichess",
    "atomic",
    "crazyhouse",
    "horde",
    "kingofthehill",
    "racingkings",
    "threecheck",
)
OTHERS = ("xiangqi", "go", "draughts", "hex", "amazons")
CAMELS = """
extends = "chess"
start = "rcbqkbcr/pppppppp/8/8/8/8/PPPPPPPP/RCBQKBCR"
pieces.camel = { letter = "C", moves = "CW" }
"""


class Sanctuary(variantry.Rule):
    """A third party's rule that declares when it matters: no capture in the centre."""

    name = "sanctuary"

    @variantry.hookimpl
    def prepare(self):
        self.centre = self.variant.board.read(["d4", "d5", "e4", "e5"])

    @variantry.hookimpl
    def affects(self, move):
        return move.captures and move.target in self.centre

    @variantry.hookimpl
    def forbid(self, draft):
        return "the centre is a sanctuary" if self.affects(draft.move) else None


def ours(variant, choose, judges=True):
    position = variant.start(choose(range(960)))
    for plies in range(LONGEST_GAME):
        moves = position.legal_moves()
        if position.outcome() if judges else not moves:
            return plies
        position = position.after(choose(moves))
    return LONGEST_GAME


def python_chess(new_board, choose, judges=True):
    """Its outcome is the cheap one, which does not look for a threefold repetition."""
    board = new_board(choose(range(960)))
    for plies in range(LONGEST_GAME):
        moves = list(board.legal_moves)
        if board.outcome() if judges else not moves:
            return plies
        board.push(choose(moves))
    return LONGEST_GAME


def open_spiel(game, choose, actions_in_a_ply=1):
    state = game.new_initial_state()
    for actions in range(LONGEST_GAME):
        moves = state.legal_actions()
        if state.is_terminal():
            return actions / actions_in_a_ply
        state.apply_action(choose(moves))
    return LONGEST_GAME / actions_in_a_ply


def py_draughts(choose):
    board = draughts.StandardBoard()
    for plies in range(LONGEST_GAME):
        moves = board.legal_moves
        if board.game_over:
            return plies
        board.push(choose(moves))
    return LONGEST_GAME


def bullet(choose):
    import bulletchess

    board = bulletchess.Board()
    for plies in range(LONGEST_GAME):
        moves = board.legal_moves()
        if not moves or board in bulletchess.DRAW:
            return plies
        board.apply(choose(moves))
    return LONGEST_GAME


def our_step(variant, choose):
    position = variant.start()
    moves = position.legal_moves()
    for plies in range(1, LONGEST_GAME):
        move = position.move(str(choose(moves)))
        position.write(move)
        position = position.after(move)
        position.fen()
        moves = position.legal_moves()
        if position.outcome():
            return plies
    return LONGEST_GAME - 1


def their_step(choose):
    board = chess.Board()
    moves = list(board.legal_moves)
    for plies in range(1, LONGEST_GAME):
        board.san_and_push(board.parse_uci(choose(moves).uci()))
        board.fen()
        moves = list(board.legal_moves)
        if board.outcome():
            return plies
    return LONGEST_GAME - 1


def rows():
    """For each: our game, and by name the peers' games."""
    variantry.register(Sanctuary)
    own = {name: partial(ours, variantry.load(name)) for name in ("chess", *OTHERS)}

    def spiel(name, **keys):
        return {"OpenSpiel": partial(open_spiel, pyspiel.load_game(name), **keys)}

    def theirs(new_board, **keys):
        return {"python-chess": partial(python_chess, new_board, **keys)}

    fastest = {"bulletchess": bullet} if find_spec("bulletchess") else {}
    yield "chess", own["chess"], theirs(lambda _: chess.Board()) | spiel("chess") | fastest
    yield (
        "moves-only",
        partial(own["chess"], judges=False),
        theirs(lambda _: chess.Board(), judges=False),
    )
    yield (
        "chess960",
        partial(ours, variantry.load("chess960")),
        theirs(chess.Board.from_chess960_pos),
    )
    for name in VARIANTS:
        kind = chess.variant.find_variant(name.replace("three", "3"))
        yield name, partial(ours, variantry.load(name)), theirs(lambda _, kind=kind: kind())
    yield "xiangqi", own["xiangqi"], spiel("xiangqi")
    yield "go", own["go"], spiel("go(board_size=19)")
    yield "draughts", own["draughts"], {"py-draughts": py_draughts}
    yield "hex", own["hex"], spiel("hex")
    # OpenSpiel needs three actions for our two moves.
    yield "amazons", own["amazons"], spiel("amazons", actions_in_a_ply=1.5)
    yield "step", partial(our_step, variantry.load("chess")), {"python-chess": their_step}
    for name, text in (("camels", CAMELS), ("plugin", 'extends = "chess"\nrules.sanctuary = true')):
        yield name, partial(ours, variantry.loads(text)), {"our chess": own["chess"]}


def microseconds(*games):
    """Each one's best time for a ply. They take turns, so that a busy spell slows all."""
    best = [float("inf")] * len(games)
    warming = random.Random(ROUNDS).choice
    for _ in range(WARMING_GAMES):  # a variant fills its table of moves as games need them
        games[0](warming)
    for seed in range(ROUNDS):
        for index, game in enumerate(games):
            choose, plies, began = random.Random(seed).choice, 0, time.process_time()
            while plies < PLIES:
                plies += game(choose)
            best[index] = min(best[index], (time.process_time() - began) / plies * 1e6)
    return best


def main(*wanted):
    print("compiled" if variantry.COMPILED else "plain", "build, Python", sys.version.split()[0])
    print("| row | µs a ply | peer | its µs | times as fast |\n| --- | --- | --- | --- | --- |")
    for name, game, peers in rows():
        if name in wanted or not wanted:
            own, *others = microseconds(game, *peers.values())
            for peer, other in zip(peers, others, strict=True):
                print(f"| {name} | {own:.1f} | {peer} | {other:.1f} | {other / own:.2f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
