"""Sharing out a playtest's games, and collecting them in order."""

import pickle
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from multiprocessing import get_context

from variantry import InvalidPosition, Variant, VariantryError
from variantry_plugins import bots
from variantry_plugins.bots.builtin import moves_pieces
from variantry_plugins.bots.choosing import BUILTIN, checked_effort, require_player
from variantry_plugins.bots.learning import learned_weights

from ..support.plugin_files import REGISTERED
from .comparison import comparison
from .games import WEAK_LEVEL, PlayedGame, Terms, first_position, play
from .players import LINES
from .report import Findings, findings

MAX_SKILL_GAMES = 20
_MOST_WAITING = 512  # games that are handed out and not yet collected
Progress = Callable[[int, int], object]


class Stopped(VariantryError):
    """The workers failed. `played` has the first variant's finished games, and `report` is on them.

    It is None if there are none.
    """

    played: Sequence[PlayedGame] = ()
    report: Findings | None = None


@dataclass(frozen=True)
class Plan:
    games: int = 100
    seconds: float | None = None
    nodes: int | None = None
    level: int = 5
    longest: int = 500
    seed: int = 0
    player: str = BUILTIN

    def terms(self, variant: Variant) -> Terms:
        """This checks the plan, so that a mistake is refused here and not in each worker."""
        if self.games < 1 or self.longest < 1:
            raise VariantryError("games and longest should be at least 1")
        if variant.is_linked:
            raise VariantryError("a playtest cannot play a game on two boards")
        require_player(self.player, variant.start(self.seed))
        if self.player != BUILTIN and (self.level < 5 or variant.has_secrets):
            raise VariantryError("only the bot can playtest at a lower level, or with secrets")
        # On a small board, it is worth looking as far as the end of the game.
        usual = None if self.seconds else max(1000, 3_000_000 // len(variant.board.cells) ** 2)
        if usual and self.player != BUILTIN:
            usual *= LINES  # each line needs a search of its own
        nodes = usual if self.nodes is None else self.nodes
        effort = checked_effort(self.seconds, nodes, None, self.level, None)
        pickled, weights = pickle.dumps(variant), learned_weights(variant)
        return Terms(pickled, list(REGISTERED), weights, effort, self.longest, self.player)

    @property
    def seeds(self) -> range:
        return range(self.seed, self.seed + self.games)


def playtest(
    variant: Variant,
    *,
    games: int = 100,
    seconds: float | None = None,
    nodes: int | None = None,
    level: int = 5,
    longest: int = 500,
    seed: int = 0,
    player: str = BUILTIN,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Findings:
    """The report on `games` games, as plain data. The keys are those of `variantry playtest
    --json`.

    The games run on the `executor`, or else on every core. Unless you give `seconds`, the same
    `seed` gives the same report on any executor. `progress` gets the number of games done, and
    their total.
    """
    return played_and_found(
        variant, Plan(games, seconds, nodes, level, longest, seed, player), executor, progress
    )[1]


def compare(
    variant: Variant,
    other: Variant | None = None,
    *,
    games: int = 100,
    seconds: float | None = None,
    nodes: int | None = None,
    level: int = 5,
    longest: int = 500,
    seed: int = 0,
    player: str = BUILTIN,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Findings:
    """Play `games` games of each of two variants, and say if their results differ by more than
    noise.

    Without `other`, the second is the same variant with the colours exchanged, so that the other
    army moves first.
    """
    plan = Plan(games, seconds, nodes, level, longest, seed, player)
    return played_and_compared(variant, other, plan, executor, progress)[1]


def played_and_found(
    variant: Variant, plan: Plan, executor: Executor | None, progress: Progress | None
) -> tuple[list[PlayedGame], Findings]:
    terms = plan.terms(variant)
    skill_seeds = plan.seeds[: MAX_SKILL_GAMES if plan.level > WEAK_LEVEL else 0]
    batches = (terms, plan.seeds), (replace(terms, tests_skill=True), skill_seeds)
    played, skill = _play_all(variant, batches, executor, progress)
    return played, findings(variant, played, terms, _values(variant), skill)


def played_and_compared(
    variant: Variant,
    other: Variant | None,
    plan: Plan,
    executor: Executor | None,
    progress: Progress | None,
) -> tuple[list[PlayedGame], Findings]:
    if other is None:
        _require_exchangeable(variant, plan.seed)
    first = plan.terms(variant)
    second = replace(first, is_exchanged=True) if other is None else plan.terms(other)
    # The second has seeds of its own, since the test for noise needs games that are independent.
    later = range(plan.seeds.stop, plan.seeds.stop + plan.games)
    played = _play_all(variant, ((first, plan.seeds), (second, later)), executor, progress)
    variants = variant, other or variant
    reports = [
        findings(each, games, terms, _values(each), [])
        for each, games, terms in zip(variants, played, (first, second), strict=True)
    ]
    return played[0], comparison(variants, played, reports, is_exchanged=other is None)


def _values(variant: Variant) -> dict[str, float]:
    return bots.piece_values(variant) if moves_pieces(variant) else {}


def _require_exchangeable(variant: Variant, seed: int) -> None:
    if len(variant.sides) > 2:
        raise VariantryError(
            "only two sides can exchange colours; give a second variant to compare"
        )
    try:
        first_position(variant, seed, is_exchanged=True)
    except InvalidPosition as error:
        raise VariantryError(f"the other side cannot move first: {error}") from None


def _play_all(
    variant: Variant,
    batches: tuple[tuple[Terms, range], ...],
    executor: Executor | None,
    progress: Progress | None,
) -> list[list[PlayedGame]]:
    jobs = [(index, terms, seed) for index, (terms, seeds) in enumerate(batches) for seed in seeds]
    played: list[list[PlayedGame]] = [[] for _ in batches]
    waiting: deque[tuple[int, Future[PlayedGame]]] = deque()
    with _or_every_core(executor) as workers:
        try:
            for done in range(len(jobs)):
                try:
                    for index, terms, seed in jobs[done + len(waiting) : done + _MOST_WAITING]:
                        waiting.append((index, workers.submit(play, terms, seed)))
                    played[waiting[0][0]].append(waiting[0][1].result())
                except VariantryError:
                    raise
                except Exception as error:  # each kind of executor has errors of its own
                    later = [f.result() for index, f in waiting if index == 0 and _has_result(f)]
                    raise _stopped(variant, batches[0][0], played[0] + later, error) from error
                waiting.popleft()
                if progress:
                    progress(done + 1, len(jobs))
        finally:
            for _, future in waiting:
                future.cancel()
    return played


def _has_result(future: Future[PlayedGame]) -> bool:
    return future.done() and not future.cancelled() and future.exception() is None


def _stopped(variant: Variant, terms: Terms, played: list[PlayedGame], error: Exception) -> Stopped:
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")
    stopped = Stopped(
        f"the playtest stopped early, because its workers failed or were lost ({cause}); "
        f"finished games: {len(played)}"
    )
    if played:
        stopped.played = played
        stopped.report = findings(variant, played, terms, _values(variant), [])
    return stopped


@contextmanager
def _or_every_core(executor: Executor | None) -> Iterator[Executor]:
    if executor is not None:
        yield executor
        return
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        yield pool
