"""The routes that open a match, show it, and take the seats' actions."""

import json
import time
from typing import Annotated, Any

from anyio.to_thread import run_sync
from fastapi import Depends, Header, Query, Request, Response

from variantry import Match, Refused, VariantryError, say

from ..matches import opening, showing
from ..matches.acting import Command
from ..matches.live_match import LiveMatch
from ..matches.replay import Data
from ..matches.seats import secret_hash
from ..matches.secrecy import Caller
from ..workers import jobs
from .context import NOT_MODIFIED, in_worker, router, service_of, with_etag
from .credentials import Reader, Token, require_operator_if_any
from .errors import answer
from .limits import client_of
from .requests import WRITTEN_IN, ActionRequest, MarksRequest, MatchRequest, MoveRequest, ShortText
from .responses import Created, MatchView
from .variant_responses import VariantView

routes = router("/v1/matches", "matches")
_SEAT_ACTIONS = {
    "arrive": ActionRequest,
    "resign": ActionRequest,
    "offer-draw": ActionRequest,
    "accept-draw": ActionRequest,
    "decline-draw": ActionRequest,
    "claim-draw": ActionRequest,
    "claim-win": ActionRequest,
    "offer-takeback": ActionRequest,
    "accept-takeback": ActionRequest,
    "decline-takeback": ActionRequest,
    "mark-dead": MarksRequest,
    "accept-count": MarksRequest,
    "resume": ActionRequest,
}


def match_answer(live: LiveMatch, view: Data) -> Response:
    return answer({"id": live.id, "bots": live.seats.bots, "tags": live.tags} | view)


@routes.post(
    "", response_model=Created, status_code=201, dependencies=[Depends(require_operator_if_any)]
)
async def open_match(
    request: Request,
    body: MatchRequest,
    idempotency_key: Annotated[
        str | None,
        Header(
            min_length=1,
            max_length=255,
            description="A random text. A second request with it opens no second match.",
        ),
    ] = None,
) -> Response:
    """Open a match, and get a token for each seat."""
    service, terms, key = service_of(request), body.model_dump(), None
    terms["bots"] = {seat: bot.model_dump(exclude_none=True) for seat, bot in body.bots.items()}
    if idempotency_key is not None:
        # A retry gets tokens, so one client must not be able to repeat another's request.
        owner = "operator" if service.settings.operator_key else client_of(request.scope)
        given = json.dumps(body.model_dump(exclude_unset=True), sort_keys=True)
        key = opening.RequestKey(secret_hash(f"{owner} {idempotency_key}"), secret_hash(given))
    if (created := await opening.repeat(service.matches, key)) is None:
        if body.definition is None:
            prepared = await run_sync(opening.prepare, terms)
        else:
            prepared = await in_worker(request, opening.prepare, terms)
        created = await opening.store(service.matches, prepared, terms, key)
    if (created := created or await opening.repeat(service.matches, key)) is None:
        raise Refused(
            "no_database", say("the database did not take the match; it is safe to retry")
        )
    if not await request.is_disconnected():
        await service.matches.begin(created.live)
    return answer({"id": created.live.id, "tokens": created.tokens}, 201)


@routes.get("/{id}", response_model=MatchView, responses=NOT_MODIFIED)
async def get_match(
    request: Request,
    id: str,
    caller: Reader,
    notation: Annotated[ShortText | None, Query(description=WRITTEN_IN)] = None,
) -> Response:
    """The current state of the match. Anybody who knows its id may read it.

    While a game with secrets is live, it shows only what the sender's seat may know.
    """
    matches = service_of(request).matches
    live = await matches.get(id)
    try:
        view = (await matches.change(live, caller=caller)).view
    except VariantryError as error:
        if live.log.ending is None or error.code == "no_such_match":
            raise
        view = {"disagreement": f"it cannot be replayed now: {error}"}
    if view["disagreement"] and live.log.ending:
        view |= json.loads(live.log.ending) | {"disagreement": view["disagreement"]}
        del view["ended_at"]
    elif notation is not None:
        shown = time.time(), live.seats.viewer(caller), notation
        view = await live.run(showing.with_moves, *shown, in_thread=True)
    return with_etag(request, match_answer(live, view))


@routes.get("/{id}/variant", response_model=VariantView, responses=NOT_MODIFIED)
async def get_match_variant(request: Request, id: str) -> Response:
    """The board, the pieces and the rules of this match, with its options or its own definition."""
    matches = service_of(request).matches
    await matches.refresh(live := await matches.get(id))
    view = await in_worker(request, jobs.describe_saved, live.log.opening)
    return with_etag(request, answer(view))


async def carry_out(
    request: Request, id: str, method: str, body: ActionRequest | None, caller: Caller
) -> Response:
    """Call a method of `Match`. The body's keys are its arguments."""
    body, matches = body or ActionRequest(version=None), service_of(request).matches
    command = Command(method, body.model_dump(exclude={"version"}), body.version)
    live = await matches.get(id)
    return match_answer(live, (await matches.change(live, command, caller)).view)


@routes.post("/{id}/moves", response_model=MatchView)
async def play_move(request: Request, id: str, token: Token, body: MoveRequest) -> Response:
    """Play a move. It is stored before it is answered."""
    return await _as_seat(request, id, "move", body, token)


async def _as_seat(
    request: Request, id: str, method: str, body: ActionRequest | None, token: Token
) -> Response:
    if token is None:
        await service_of(request).matches.get(id)
        raise Refused("bad_token", 'send your seat\'s token as "Authorization: Bearer TOKEN"')
    return await carry_out(request, id, method, body, Caller(token.credentials))


def _add_seat_route(path: str, model: Any) -> None:
    method = path.replace("-", "_")
    about = getattr(Match, method).__doc__
    route = routes.post(f"/{{id}}/{path}", response_model=MatchView, name=method, description=about)

    async def with_body(request: Request, id: str, token: Token, body: model) -> Response:
        return await _as_seat(request, id, method, body, token)

    async def bare(
        request: Request, id: str, token: Token, body: ActionRequest | None = None
    ) -> Response:
        return await _as_seat(request, id, method, body, token)

    route(bare if model is ActionRequest else with_body)


for _path, _model in _SEAT_ACTIONS.items():
    _add_seat_route(_path, _model)


@routes.get(
    "/{id}/export",
    response_class=Response,
    responses={200: {"content": {"text/plain": {}, "application/json": {}}}},
)
async def export_match(
    request: Request, id: str, caller: Reader, format: ShortText | None = None
) -> Response:
    """The game as a record, in a `format` such as pgn or sgf. By default it is the game's usual
    one. With json it is a saved match, which `Match.load` and the workshop open.

    A record has the date in UTC on which the match was opened, and each player's name from the tag
    that is named like the seat. While a game with secrets is live, this needs the operator's key.
    """
    matches = service_of(request).matches
    await matches.refresh(live := await matches.get(id))
    if live.log.ending is None and (await matches.change(live, caller=caller)).view["is_partial"]:
        raise Refused("still_secret", say("a game with secrets can be exported once it has ended"))
    if format == "json":
        return Response(await run_sync(live.log.saved), media_type="application/json")
    text, suffix = await live.run(showing.record, format, live.tags, in_thread=True)
    name = f'inline; filename="game{suffix}"'
    return Response(text, headers={"Content-Disposition": name}, media_type="text/plain")
