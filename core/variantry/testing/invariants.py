"""What must hold in every position of every variant, tried over seeded random games."""

import os
import pickle
from collections.abc import Iterator
from random import Random

from ..dispatch.planner import Rules
from ..errors import VariantryError
from ..game.position import Position
from ..game.variant import Variant
from ..loading.sources import load
from ..model.move import STOP_MOVE, Move
from .leaks import compare_pairs


def random_game(start: Position, seed: int = 0, plies: int = 200) -> Iterator[Position]:
    """Yield `start`, and then the position after each random move. It stops when no move is legal
    or after `plies` moves. The same `seed` gives the same game.
    """
    random, position = Random(seed), start
    yield position
    for _ in range(plies):
        if not position.legal_moves():
            return
        if chances := position.chances():
            (move,) = random.choices(list(chances), list(map(float, chances.values())))
        else:
            move = random.choice(position.legal_moves())
        position = position.after(move)
        yield position


def check_variant(
    variant: Variant | str | os.PathLike[str],
    *,
    games: int = 4,
    plies: int = 120,
    seed: int = 0,
    fen: str | None = None,
) -> None:
    """Play `games` random games, and raise AssertionError if a rule breaks one of its promises. The
    error gives the position and the cause.

    The games begin from `fen` if you give it. That lets you test a case that random play seldom
    reaches. For a variant with secrets, it also makes the test of `check_secrets` on one game.
    """
    __tracebackhide__ = True
    variant = variant if isinstance(variant, Variant) else load(variant)
    for game in range(seed, seed + games):
        start = variant.start(game) if fen is None else variant.position(fen)
        seen: dict[int, tuple[Position, str]] = {}
        for ply, position in enumerate(random_game(start, game, plies)):
            seen[ply] = position, _snapshot(position)
            fault = _ending_fault(position) or _shortcut_fault(position)
            fault = fault or _check_fault(position) or _fen_fault(position)
            _report(fault or _notation_fault(position, Random(ply)), position, game)
        for position, before in seen.values():
            now = _snapshot(position)
            if now != before:
                _report(
                    f"a position changed after it was made, from {before} to {now}", position, game
                )
        copy = pickle.loads(pickle.dumps(position))
        if _snapshot(copy) != _snapshot(position) or copy != position:
            _report(f"its pickle, which replays the moves, gives {_snapshot(copy)}", position, game)
    if variant.has_secrets:
        compare_pairs(variant, seed, plies // 4, fen)


def _report(fault: str | None, position: Position, game: int) -> None:
    __tracebackhide__ = True
    if fault:
        raise AssertionError(f"{position.variant.name}, seed {game}, at {position.fen()}: {fault}")


def _snapshot(position: Position) -> str:
    moves = " ".join(map(str, position.legal_moves()))
    return repr((position.fen(), position._state, position.info(), position.outcome(), moves))


def _played(position: Position, move: Move, unaffected: Rules) -> tuple[object, ...]:
    """Whether the move is forbidden, and what it makes, if those rules are taken at their word."""
    engine, hooks = position._engine, position._engine.hooks
    plan = engine.planner.plan_for(unaffected)
    try:
        draft = engine.trial(position, move, plan)
        forbidden = any(forbid(draft) for forbid in plan.forbid)
        if forbidden and not any(excuse(draft) for excuse in plan.excuse):
            return (True,)
    except Exception as error:
        hooks.blame(error, position)
        raise
    removed = [(removal.piece, removal.cell, removal.cause) for removal in draft.removed]
    return False, draft.placement, draft.turn, draft._state, removed


def _shortcut_fault(position: Position) -> str | None:
    engine, hooks = position._engine, position._engine.hooks
    candidates = engine.candidates(position)
    if len(set(candidates)) < len(candidates):
        twice = next(move for move in candidates if candidates.count(move) > 1)
        return f"two moves have the coordinates {twice}"
    allowed = []
    for move in candidates:
        unaffected, truth = engine.planner.unaffected(move), _played(position, move, ())
        doubts = engine.planner.doubts(move)
        if not any(doubt(position) for doubt in doubts.values()):
            unaffected += tuple(doubts)
        if _played(position, move, unaffected) != truth:
            culprits = [
                r for r in unaffected if _played(position, move, (r,)) != truth
            ] or unaffected
            return (
                f'the rule "{culprits[0].name}" acts on {move}, but its `affects` says it does not'
            )
        if not truth[0] and position.trial(move)._state != truth[3]:
            return f"an `on_record` hook does not do the same each time that it gets {move}"
        if not truth[0]:
            allowed.append(move)
    for narrow in engine.narrow_hooks:
        allowed = allowed if (kept := narrow(position, allowed)) is None else kept
    for move in sorted(
        set(allowed).symmetric_difference(position.permitted_moves()) - {STOP_MOVE}, key=str
    ):
        if move in allowed:
            sifted = hooks.answers("sift", position, [move]).items()
            names = [rule.name for rule, kept in sifted if move not in kept]
            return f"no `forbid` objects to {move}, but the `sift` of {names} drops it"
        draft = position.trial(move)
        names = [rule.name for rule in hooks.answers("forbid", draft)]
        return f"the `forbid` of {names} objects to {move}, but its `sift` keeps it"
    return None


def _ending_fault(position: Position) -> str | None:
    engine = position._engine
    if not engine.goes_on(position):
        return None
    for rule in engine.hooks.answers("stop", position) | engine.hooks.answers(
        "judge", position, []
    ):
        return (
            f'the rule "{rule.name}" ends the game, but its `ends_only` promises that it does not'
        )
    return None


def _check_fault(position: Position) -> str | None:
    side = position.turn
    royals = position.variant.royals(side)
    if not royals or position.in_check() or position.chances() or not position.legal_moves():
        return None
    waited = position.null_move()
    for move in waited.permitted_moves() if waited.turn != side else ():
        is_plain = waited._engine.plan(move).shortcut and not move.captures
        for gone in () if is_plain else waited.trial(move).removed:
            if gone.cause == "capture" and gone.piece in royals:
                return (
                    f"{move} could capture the {gone.piece}, but `in_check` is false; a rule that "
                    "adds a way to capture must add the attack too, as `add_rays` does"
                )
    return None


def _fen_fault(position: Position) -> str | None:
    try:
        again = position.variant.position(position.fen())
    except VariantryError as error:
        return f"its own FEN is refused: {error}"
    for rule in position._engine.parts.rules:
        for state in rule._states:
            if state.get(again) != state.get(position):
                return (
                    f'the state of the rule "{rule.name}" is {state.get(position)!r}, but '
                    f"{state.get(again)!r} after reading the FEN; see write_fen and read_fen"
                )
    if (again, again.fen(), hash(again)) != (position, position.fen(), hash(position)):
        return f"its FEN reads back as {again.fen()}"
    return None


def _notation_fault(position: Position, random: Random) -> str | None:
    legal = position.legal_moves()
    # Captures and the rules' own moves are where notations go wrong, and they are few.
    unusual = [move for move in legal if move.captures or move.becomes or move.aliases]
    chosen = [m for moves in (legal, unusual) for m in random.sample(moves, min(2, len(moves)))]
    for notation in ("coordinates", *position.variant.notations):
        for move in chosen:
            text = position.write(move, notation)
            try:
                if position.move(text, notation) != move:
                    return f"{move} is written {text} in {notation}, which reads as another move"
            except VariantryError as error:
                return f"{move} is written {text} in {notation}, but: {error}"
    return None
