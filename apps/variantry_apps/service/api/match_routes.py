"""The routes of stored matches."""

import json
import time
from collections.abc import AsyncIterator, Callable
from typing import Annotated, Any, Literal

import anyio
from anyio.to_thread import run_sync
from fastapi import Depends, Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

import variantry
from variantry import Clock, Match, Refused, Stake

from ..matches.live_match import LiveMatch
from ..workers import jobs
from .context import in_worker, router, service_of
from .errors import answer
from .limits import client_of
from .models import ActionRequest, Created, MarksRequest, MatchRequest, MatchView, MoveRequest

routes = router("/v1/matches", "matches")
Token = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
_KEEP_ALIVE_SECONDS = 15
_SIMPLE_ACTIONS: dict[str, Callable[..., None]] = {
    "resign": Match.resign,
    "offer-draw": Match.offer_draw,
    "accept-draw": Match.accept_draw,
    "decline-draw": Match.decline_draw,
    "claim-draw": Match.claim_draw,
    "offer-takeback": Match.offer_takeback,
    "accept-takeback": Match.accept_takeback,
    "decline-takeback": Match.decline_takeback,
    "resume": Match.resume,
}


async def _view(live: LiveMatch, match: Match) -> Response:
    own = {"id": live.id, "bots": live.bots(), "moves": list(map(str, match.moves))}
    return answer(own | await live.run(live.view, match, time.time()))


@routes.post("", response_model=Created, status_code=201)
async def create(request: Request, body: MatchRequest) -> Response:
    """Open a match, and get a token for each seat."""
    rules = body.model_dump()
    clock = Clock(**body.clock.model_dump()) if body.clock else None
    stake = Stake(body.stake.amount, body.stake.fee) if body.stake else None
    if body.definition is not None:
        await in_worker(request, jobs.require_fast_moves, rules)
    match = await run_sync(
        lambda: Match(jobs.start_for(rules), clock=clock, stake=stake, now=time.time())
    )
    for seat in rules["bots"].keys() - match.variant.sides:
        raise Refused("no_such_seat", f"no seat {variantry.quote(seat)} for a bot")
    live, tokens = await service_of(request).matches.open(match, rules["bots"])
    return answer({"id": live.id, "tokens": tokens}, 201)


@routes.get("/{id}", response_model=MatchView)
async def get(request: Request, id: str) -> Response:
    """The current state of the match. Anybody who knows its id may read it."""
    return await _view(*await service_of(request).matches.current(id))


async def _act(
    request: Request,
    id: str,
    token: Token,
    body: ActionRequest | None,
    action: Callable[..., None],
    **details: Any,
) -> Response:
    matches = service_of(request).matches
    live = await matches.get(id)
    if token is None:
        raise Refused("bad_token", 'send your seat\'s token as "Authorization: Bearer TOKEN"')
    seat = live.seat_of(token.credentials)

    def change(match: Match, now: float) -> None:
        version = match.version
        action(match, seat, now=now, **details)
        if body and body.version not in (None, version) and match.version != version:
            raise Refused("stale", f"the match is at version {version}, not {body.version}")

    return await _view(live, await matches.change(live, change))


@routes.post("/{id}/moves", response_model=MatchView)
async def move(request: Request, id: str, token: Token, body: MoveRequest) -> Response:
    """Play a move. It is stored before it is answered."""
    details = body.model_dump(exclude={"version"})
    return await _act(request, id, token, body, Match.move, dead=(), **details)


@routes.post("/{id}/mark-dead", response_model=MatchView, description=Match.mark_dead.__doc__)
async def mark_dead(request: Request, id: str, token: Token, body: MarksRequest) -> Response:
    return await _act(request, id, token, body, Match.mark_dead, dead=body.dead)


@routes.post("/{id}/accept-count", response_model=MatchView, description=Match.accept_count.__doc__)
async def accept_count(request: Request, id: str, token: Token, body: MarksRequest) -> Response:
    return await _act(request, id, token, body, Match.accept_count, dead=body.dead)


def _add_simple_route(path: str, action: Callable[..., None]) -> None:
    @routes.post(f"/{{id}}/{path}", response_model=MatchView, name=path, description=action.__doc__)
    async def act(
        request: Request, id: str, token: Token, body: ActionRequest | None = None
    ) -> Response:
        return await _act(request, id, token, body, action)


for _path, _action in _SIMPLE_ACTIONS.items():
    _add_simple_route(_path, _action)


@routes.get(
    "/{id}/export",
    response_class=Response,
    responses={200: {"content": {"text/plain": {}, "application/json": {}}}},
)
async def export(
    request: Request, id: str, format: Literal["pgn", "sgf", "json"] | None = None
) -> Response:
    """The game as a record, by default in its usual format. With json it is a saved match."""
    _, match = await service_of(request).matches.current(id)
    if format == "json":
        return Response(await run_sync(match.save), media_type="application/json")
    text = await run_sync(lambda: variantry.writes(match.record(), format=format))
    suffix = next(iter(variantry.format_for(match.variant, format).suffixes), "")
    name = f'inline; filename="game{suffix}"'
    return Response(text, headers={"Content-Disposition": name}, media_type="text/plain")


@routes.get(
    "/{id}/events", response_class=Response, responses={200: {"content": {"text/event-stream": {}}}}
)
async def events(
    request: Request,
    id: str,
    since: Annotated[int, Query(ge=0, le=10**9)] = 0,
    last_event_id: Annotated[int | None, Header(ge=0, le=10**9)] = None,
) -> Response:
    """One event for each action since that version: the `action`, and the match after it.

    The stream ends with the game, and a finished game with nothing more to tell answers 204.
    """
    service, client = service_of(request), client_of(request.scope)
    since = since if last_event_id is None else last_event_id
    service.streams.require_room(client)
    live, first = await service.matches.current(id)
    if first.outcome and since >= first.version:
        return Response(status_code=204)

    def as_events(match: Match, since: int) -> tuple[str, Match]:
        return "".join(_event(live, each, match) for each in match.history(since)), match

    async def news(since: int) -> tuple[str, Match]:
        match = live.match
        if match.version <= since:  # it was another instance that acted, if any
            _, match = await service.matches.current(id)
        return await (live.run if match.version <= since + 1 else run_sync)(as_events, match, since)

    async def stream() -> AsyncIterator[str]:
        with service.streams.one(client), service.watchers.watch(id, since) as watcher:
            yield "retry: 1000\n\n"
            while True:
                watcher.news.clear()
                text, match = await news(watcher.version)
                watcher.version = max(watcher.version, match.version)
                yield text or ":\n\n"
                if match.outcome:
                    return
                with anyio.move_on_after(_KEEP_ALIVE_SECONDS):
                    await watcher.news.wait()

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(stream(), media_type="text/event-stream", headers=headers)


def _event(live: LiveMatch, match: Match, latest: Match) -> str:
    (action,) = match.actions(match.version - 1)
    view = live.view(match, time.time() if match.version == latest.version else None)
    return f"id: {match.version}\ndata: {json.dumps({'action': action} | view, default=str)}\n\n"
