"""Playing a variant beside pyffish. As a program, it tries every section of a variants.ini."""

import random
import sys
from pathlib import Path

import pyffish

import variantry
from variantry_plugins.fairy import convert


def verdict(name, fen, moves, legal):
    """The engine's result for the side to move: 1, 0, -1, or None if the game goes on."""
    if legal:
        over, value = pyffish.is_optional_game_end(name, fen, moves)
    else:
        over, value = True, pyffish.game_result(name, fen, moves)
    return (value > 0) - (value < 0) if over else None


def disagreement(variant, name, seed, plies, fen=None):
    """The first difference in moves or result over one random game, or None."""
    position = variant.start() if fen is None else variant.position(fen)
    first, moves, choose = fen or pyffish.start_fen(name), [], random.Random(seed)
    for _ in range(plies):
        ours = {position.write(move, "uci"): move for move in position.legal_moves()}
        theirs = set(pyffish.legal_moves(name, first, moves))
        if name in ("shogi", "minishogi"):  # it lists a mate by a dropped pawn, and has it lose
            doubted = (move for move in theirs - ours.keys() if move.startswith("P@"))
            theirs -= {move for move in doubted if _mates_and_loses(name, first, [*moves, move])}
        where = f"{name}, seed {seed}, at {position.fen()}"
        if theirs != ours.keys():
            return f"{where}: only we have {ours.keys() - theirs}, only it {theirs - ours.keys()}"
        outcome, result = position.outcome(), verdict(name, first, moves, theirs)
        if outcome and outcome.reason == "insufficient_material":
            return None
        mine = outcome and {None: 0, position.turn: 1}.get(outcome.winner, -1)
        if mine != result:
            return f"{where}: we say {outcome}, it says {result} for the side to move"
        if outcome:
            return None
        # Going back now and then reaches repetitions, which chance alone seldom does.
        back = moves[-2:-1] and [text for text in sorted(ours) if _reverses(text, moves[-2])]
        moves.append(
            choose.choice(
                back if back and seed % 3 == 2 and choose.random() < 0.6 else sorted(ours)
            )
        )
        position = position.after(ours[moves[-1]])
    return None


def _mates_and_loses(name, fen, moves):
    return not pyffish.legal_moves(name, fen, moves) and pyffish.game_result(name, fen, moves) > 0


def _reverses(text, earlier):
    return text != earlier and sorted(text) == sorted(earlier)


def main(path, games=3, plies=150, least=90):
    text = Path(path).read_text("utf-8")
    pyffish.load_variant_config(text)
    imported = [section for section in convert(text) if section.toml]
    faults = 0
    for section in imported:
        variant = variantry.loads(section.toml)
        found = (
            disagreement(variant, section.name, seed, int(plies)) for seed in range(int(games))
        )
        if fault := next(filter(None, found), None):
            print(fault, flush=True)
            faults += 1
    print(f"{len(imported)} sections import, and {faults} of them disagree with pyffish")
    return faults > 0 or len(imported) < int(least)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
