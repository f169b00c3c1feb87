"""Trying an action on a match. This runs in the main process or in a worker, and stores nothing."""

import json
from bisect import bisect_right
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from variantry import Match, Refused, because

from ..plain_json import to_json
from .replay import Data, Replayed
from .secrecy import Viewer
from .showing import with_moves


@dataclass(frozen=True)
class Command:
    """A call of a method of `Match`. It is refused if the match is not at that `version`."""

    method: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    version: int | None = None

    @property
    def is_repeatable(self) -> bool:
        """Whether it can take effect only once, however often it is sent."""
        return self.version is not None or self.arguments.get("ply") is not None


@dataclass(frozen=True)
class BotMove:
    """A move that took `seconds` to find. It is dropped if the match has left that position, or
    if a bot must first answer an offer.
    """

    seat: str
    move: str
    seconds: float
    ply: int
    fen: str


@dataclass(frozen=True)
class Result:
    """The new actions, and the match after them. Unless `is_done`, the command is still to come."""

    actions: tuple[str, ...]
    view: Data
    due: float | None
    ending: str | None
    is_done: bool
    passed: float | None  # the deadline that one of the actions lets pass


def act(
    old: Replayed,
    command: Command | BotMove | None,
    now: float,
    bots: Collection[str],
    outages: Sequence[tuple[float, float]],
    viewer: Viewer,
    charged_outages: Sequence[tuple[float, float]] = (),
) -> Result:
    """Raises Refused. Whatever the time has brought comes first, as a result of its own.

    The clocks get back the time of the `outages`, but not that of the `charged_outages`.
    """
    match = copy(old.match)
    for began, _ in _since_last_action(old, match, charged_outages)[:1]:
        _disconnect_all(match, began)
    passed = _let_time_pass(old, match, now, bots, outages, command is not None)
    is_done = match.version == old.match.version
    if is_done and isinstance(command, BotMove) and not _asked_bots(match, bots):
        _play_bot_move(old, match, command, now)
    elif is_done and isinstance(command, Command):
        _carry_out(old, match, command, now)
    actions = tuple(map(json.dumps, match.actions(old.match.version)))
    new = old.later(match) if actions else old
    if actions:
        old.tried = actions, new
    view = with_moves(new, now, viewer)
    ending = to_json(view | {"ended_at": time_of_last(old, match)}) if match.outcome else None
    return Result(actions, view, due(match, bots), ending, is_done, passed)


def due(match: Match, bots: Collection[str]) -> float | None:
    """When the service must next do something for the match by itself."""
    return 0.0 if waiting_bot(match, bots) else match.deadline


def waiting_bot(match: Match, bots: Collection[str]) -> str | None:
    """The seat of a bot that has something to do. All answer before any moves."""
    if not bots or match.status in ("ended", "paused"):
        return None
    asked, movers = _asked_bots(match, bots), _bots_to_move(match, bots)
    for seat in [*asked, *movers, *bots]:
        is_awaited = match.present is not None and seat not in match.present
        has_turn = seat in movers if match.dead is None else seat not in match.accepted
        if (is_awaited or seat in asked or has_turn) and seat not in match.position.out:
            return seat
    return None


def _asked_bots(match: Match, bots: Collection[str]) -> list[str]:
    """Those that have not answered an open offer, which a move would cancel."""
    offers = [agreed for agreed in match.agreed.values() if agreed]
    left = [seat for seat in bots if seat not in match.position.out]
    return [seat for seat in left if any(seat not in agreed for agreed in offers)]


def _bots_to_move(match: Match, bots: Collection[str]) -> list[str]:
    """Of two boards, the one that is behind comes first. Without clocks, a board of bots keeps pace
    with the other, or it would end the match before the people there had played.
    """
    open_boards = [board for board in match.boards if board.position.legal_moves()]
    open_boards.sort(key=lambda board: board.ply)
    if open_boards[1:] and not match.clock and open_boards[1].ply > open_boards[0].ply + 1:
        has_people = not set(open_boards[1].seats.values()).issubset(bots)
        open_boards = open_boards[: 1 + has_people]
    return [board.turn for board in open_boards if board.turn in bots]


def time_of_last(
    old: Replayed, match: Match, counts: Callable[[Data], bool] = lambda _: True
) -> float:
    """When the latest action that counts was taken, or else the match was opened."""
    span = 1
    while span < 2 * match.version:
        for action in reversed(match.actions(max(0, match.version - span))):
            if counts(action):
                return float(action["time"] / 1000)
        span *= 2
    return old.opened_at


def bots_time_began(old: Replayed, match: Match) -> float:
    def begins_a_turn(action: Data) -> bool:
        if action["type"] == "move":
            return action["seat"] in match.seats.values()
        return action["type"] in ("accept_takeback", "resume", "timeout", "arrive", "put_out")

    return time_of_last(old, match, begins_a_turn)


def _let_time_pass(
    old: Replayed,
    match: Match,
    now: float,
    bots: Collection[str],
    outages: Sequence[tuple[float, float]],
    has_command: bool,
) -> float | None:
    """At most one deadline passes, and is returned. With more than two sides, others may follow."""
    for began, ended in _since_last_action(old, match, outages):
        if match.deadline is not None and not _is_overdue(match, began):
            _give_back(match, began, ended)
    if match.variant.is_linked and _is_overdue(match, now):
        _excuse_bots(old, excused := copy(match), now, bots)
        if has_command or _is_overdue(excused, now):
            _excuse_bots(old, match, now, bots)
    if not _is_overdue(match, now):
        return None
    if match.status == "counting":
        old.require_worker()  # for the estimate
    if _late_bot(match, bots):
        return None
    match.tick(deadline := match.deadline or now)
    return deadline


def _since_last_action(
    old: Replayed, match: Match, outages: Sequence[tuple[float, float]]
) -> list[tuple[float, float]]:
    """The outages during which some time may have run, or as much of each as is new."""
    if not outages or match.deadline is None:
        return []
    last = time_of_last(old, match)
    recent = outages[bisect_right(outages, last + 0.001, key=itemgetter(1)) :]
    return [(max(began, last), ended) for began, ended in recent]


def _disconnect_all(match: Match, began: float) -> None:
    """Nobody could connect, so nobody has abandoned the game, even if the clocks ran on."""
    if not _is_overdue(match, began):
        for seat in match.present or ():
            match.disconnect(seat, now=began)


def _late_bot(match: Match, bots: Collection[str]) -> str | None:
    """A bot that seems to be late is waiting for a worker. Its time is charged when it moves."""
    seat = match.late_seat or ""
    return seat if seat in bots and match.board_of(seat).position.legal_moves() else None


def _excuse_bots(old: Replayed, match: Match, now: float, bots: Collection[str]) -> None:
    """On two boards a pause would stop a person's clock too, so a late bot gets time instead."""
    while _is_overdue(match, now) and (seat := _late_bot(match, bots)):
        seconds = round(now - (match.deadline or now) + 0.002, 3)
        match.add_time(seat, seconds, now=time_of_last(old, match))


def _is_overdue(match: Match, now: float) -> bool:
    return match.deadline is not None and round(now, 3) >= match.deadline


def _give_back(match: Match, since: float, until: float) -> None:
    match.pause(now=since)
    match.unpause(now=until)


def _carry_out(old: Replayed, match: Match, command: Command, now: float) -> None:
    if _is_overdue(match, now):  # on a bot's turn, or the time would have run out before this
        _give_back(match, time_of_last(old, match), now)
    before = match.version
    if command.method == "move":
        _move(old, match, now=now, **command.arguments)
    else:
        getattr(match, command.method)(now=now, **command.arguments)
    if match.version != before and _is_stale(command, old.match):
        versions = {"version": old.match.version, "given": command.version}
        reason = because(
            "stale_version", "the match is at version {version}, not {given}", **versions
        )
        raise Refused("stale", reason)


def _is_stale(command: Command, match: Match) -> bool:
    """Time that was given back does not count, or the retry after an outage would be refused.
    Nor do connections, or a seat could spoil another's requests by coming and going.
    """
    if command.version is None or command.version == match.version:
        return False
    types = [action["type"] for action in match.actions(command.version)]
    types = [each for each in types if each not in ("connect", "disconnect")]
    refunds = 0 if command.method == "pause" else len(types) // 2
    return command.version > match.version or types != ["pause", "unpause"] * refunds


def _play_bot_move(old: Replayed, match: Match, chosen: BotMove, now: float) -> None:
    board = match.board_of(chosen.seat)
    if (match.status, board.ply, board.position.fen()) != ("playing", chosen.ply, chosen.fen):
        return
    queued = max(0, now - bots_time_began(old, board) - chosen.seconds)
    try:
        _move(old, match, chosen.seat, chosen.move, lag=queued, now=now)
    except Refused:
        if not _is_overdue(match, now - queued):
            raise
        # It has thought for too long. The next seat must not pay for our queue either.
        last = time_of_last(old, match)
        _give_back(match, last, min(now, last + queued))
        match.tick(match.deadline or now)


def _move(old: Replayed, match: Match, *arguments: Any, **keywords: Any) -> None:
    """A move that begins a count needs an estimate, which only a worker may work out."""
    was_counting = match.dead is not None
    match.move(*arguments, dead=None if old.in_worker else (), **keywords)
    begins_count = match.dead is not None and not was_counting
    # A worker would draw again, and so make the rolls that begin a count less likely.
    if begins_count and "by_chance" not in match.actions(match.version - 1)[0]:
        old.require_worker()
