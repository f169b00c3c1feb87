"""Playing the games, on every core."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import get_context
from random import Random

from variantry import Effort, Outcome, Record, Variant
from variantry_plugins import bots

from ..support.plugin_files import REGISTERED, register_plugins

RANDOM_PLIES = 4  # so that the games differ


@dataclass
class PlayedGame:
    """`outcome` is None for a game that was cut off."""

    fen: str
    moves: list[str] = field(default_factory=list)
    choices: int = 0
    movers: Counter[str] = field(default_factory=Counter)
    outcome: Outcome | None = None

    def record(self, variant: Variant) -> Record:
        record = Record(variant.position(self.fen).after(*self.moves))
        record.outcome = self.outcome
        return record


def play_many(variant: Variant, seeds: range, effort: Effort, longest: int) -> Iterator[PlayedGame]:
    variant.start()  # a disabled one is refused here, and not in each worker
    with get_context("spawn").Pool(initializer=register_plugins, initargs=(REGISTERED,)) as pool:
        yield from pool.imap(partial(_play, variant, effort, longest), seeds)


def _play(variant: Variant, effort: Effort, longest: int, seed: int) -> PlayedGame:
    position, random = variant.start(seed), Random(seed)
    game = PlayedGame(position.fen())
    while not (outcome := position.outcome()) and len(game.moves) < longest:
        if len(game.moves) < RANDOM_PLIES:
            move = random.choice(position.shortlist())
        else:
            move = bots.choose(
                position,
                seconds=effort.seconds,
                nodes=effort.nodes,
                level=effort.level,
                seed=random.getrandbits(32),
            )
        game.moves.append(str(move))
        game.choices += len(position.legal_moves())
        game.movers.update([move.piece.name] if move.piece else [])
        position = position.after(move)
    is_provisional = outcome and outcome.provisional
    game.outcome = position.settle(position.estimate_dead()) if is_provisional else outcome
    return game
