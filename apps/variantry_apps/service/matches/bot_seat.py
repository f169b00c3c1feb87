"""What a bot does in a match: it moves, answers offers and checks a count."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from variantry import Match
from variantry_plugins.bots import choose

from .acting import BotMove, Command, bots_time_began, waiting_bot
from .replay import Data, Replayed

_SHARE_OF_TIME = 1 / 12


class Turn(NamedTuple):
    """A bot is to move, and may think for `seconds`."""

    seat: str
    seconds: float


def next_step(replayed: Replayed, bots: Mapping[str, Data]) -> Command | Turn | None:
    match = replayed.match
    if (seat := waiting_bot(match, bots)) is None:
        return None
    if any(claim.winner == seat for claim in match.position.claims()):
        return Command("claim_win", {"seat": seat}, match.version)
    if match.offers["takeback"] not in (None, seat):
        method = "decline_takeback" if match.stake else "accept_takeback"
        return Command(method, {"seat": seat}, match.version)
    if match.offers["draw"] not in (None, seat):
        return Command("decline_draw", {"seat": seat}, match.version)
    if match.dead is not None:
        replayed.require_worker()
        return _answer_count(match, seat, match.dead)
    seconds = bots[seat]["seconds"]
    if match.deadline is not None:
        left = match.deadline - bots_time_began(replayed, match)
        seconds = max(0.01, min(seconds, left * _SHARE_OF_TIME))
    return Turn(seat, seconds)


def think(replayed: Replayed, turn: Turn, level: int, player: str) -> BotMove:
    match, began = replayed.match, time.monotonic()
    move = choose(match.position, player=player, level=level, seconds=turn.seconds)
    # More than it was given is the time that a busy machine or an engine's start has taken.
    seconds = min(turn.seconds, time.monotonic() - began)
    return BotMove(turn.seat, str(move), seconds, match.ply, match.position.fen())


def _answer_count(match: Match, seat: str, dead: list[str]) -> Command:
    """It accepts marks that leave its result as the estimate has it, or better."""
    estimate = sorted(match.position.estimate_dead()) if match.estimate is None else match.estimate
    if match.position.settle(dead).winner in (match.position.settle(estimate).winner, seat):
        return Command("accept_count", {"seat": seat, "dead": dead}, match.version)
    if match.status == "counting" and match.resumes_left[seat]:
        return Command("resume", {"seat": seat}, match.version)
    return Command("mark_dead", {"seat": seat, "dead": estimate}, match.version)
