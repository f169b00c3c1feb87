"""Playing a variant beside pyffish. As a program, it tries every section of a variants.ini."""

import random
import sys
from pathlib import Path

import pyffish

import variantry
from variantry_plugins.fairy import convert
from variantry_plugins.support.dialect import is_mid_turn, known_form, turns


def verdict(name, fen, moves, legal):
    """The engine's result for the side to move: 1, 0, -1, or None if the game goes on."""
    if legal:
        over, value = pyffish.is_optional_game_end(name, fen, moves)
    else:
        over, value = True, pyffish.game_result(name, fen, moves)
    return (value > 0) - (value < 0) if over else None


def disagreement(variant, name, seed, plies, fen=None, opening=""):
    """The first difference in moves or result over one random game, or None.

    The game begins with the moves in `opening`, which are written as the engine writes them.
    """
    assert name in pyffish.variants()  # an unknown name would crash the process
    position = variant.start(0) if fen is None else variant.position(fen)
    first, moves, choose = fen or pyffish.start_fen(name), [], random.Random(seed)
    script, seen = opening.split(), set()
    for ply in range(plies):
        ours = turns(position)
        theirs = {known_form(x, ours): x for x in sorted(pyffish.legal_moves(name, first, moves))}
        if _bans_mate_by_a_drop(variant):  # it lists such a move, and has it lose
            for move in [move for move in theirs.keys() - ours.keys() if "@" in move]:
                if _mates_and_loses(name, first, [*moves, move]):
                    del theirs[move]
        where, outcome = f"{name}, seed {seed}, at {position.fen()}", position.outcome()
        while _both_stuck(position, theirs) and len(theirs) == 1:
            moves.append(min(theirs))
            theirs = dict.fromkeys(pyffish.legal_moves(name, first, moves))
        if outcome and outcome.reason in ("repetition", "move_limit") and is_mid_turn(position):
            return None
        if theirs.keys() != ours.keys():
            return f"{where}: only we have {ours.keys() - theirs}, only it {theirs.keys() - ours}"
        if outcome and outcome.reason == "insufficient_material":
            return None
        # Each question is slow. The engine can end a game only by a repetition or by a count, and
        # a count that has run out stays so for a while.
        if outcome or position.placement in seen or ply % 6 == 0:
            side = variant.sides[(len(moves) + (first.split()[1:2] == ["b"])) % 2]
            mine = outcome and {None: 0, side: 1}.get(outcome.winner, -1)
            if mine != (result := verdict(name, first, moves, theirs)):
                return f"{where}: we say {outcome}, it says {result} for the side to move"
        if outcome:
            is_late = theirs and moves and verdict(name, first, moves[:-1], True) is not None
            return f"{where}: it has ended the game a move earlier" if is_late else None
        seen.add(position.placement)
        # Going back now and then reaches repetitions, which chance alone seldom does.
        back = moves[-2:-1] and [text for text in sorted(ours) if _reverses(text, moves[-2])]
        choices = back if back and seed % 3 == 2 and choose.random() < 0.6 else sorted(ours)
        text = script[ply] if ply < len(script) else choose.choice(choices)
        moves.append(theirs[text])
        position = position.after(*ours[text])
    return None


def _both_stuck(position, theirs):
    """Where we end the game at once, the engine has both sides pass first."""
    passing = position.variant.rule("passing")
    return passing and passing.options.when == "only_one_stuck" and position.outcome() and theirs


def _bans_mate_by_a_drop(variant):
    limits = variant.rule("drop_limits")
    return limits and limits.options.no_mate and not limits.options.mate_loses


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
