"""What the bot does in a match: it moves, grants takebacks, declines draws and checks a count."""

import time

from variantry import Match, Refused

from ..workers import jobs
from ..workers.pool import Workers
from .live_match import LiveMatch
from .live_matches import Change

_SHARE_OF_TIME = 1 / 12


async def decide(workers: Workers, live: LiveMatch, match: Match, seat: str) -> Change:
    position, bot = match.position, live.bots()[seat]
    if match.offers["takeback"] not in (None, seat):
        return lambda match, now: match.accept_takeback(seat, now=now)
    if match.offers["draw"] not in (None, seat):
        return lambda match, now: match.decline_draw(seat, now=now)
    if (dead := match.dead) is not None:
        if await workers.run(None, jobs.accepts_marks, match.variant, position.fen(), dead, seat):
            return lambda match, now: match.accept_count(seat, dead, now=now)
        return lambda match, now: match.resume(seat, now=now)
    seconds = bot["seconds"]
    if match.deadline is not None:
        seconds = max(0.01, min(seconds, (match.deadline - time.time()) * _SHARE_OF_TIME))
    try:
        move = await workers.run(None, jobs.bot_move, position, bot["level"], seconds)
    except Refused:  # any move is better than holding up the game
        move = str(position.legal_moves()[0])
    return lambda match, now: match.move(seat, move, dead=(), now=now)
