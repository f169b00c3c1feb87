"""Following a match, by server-sent events or by a WebSocket, which also takes moves."""

from collections.abc import AsyncGenerator, AsyncIterator, Awaitable
from contextlib import aclosing, suppress
from typing import Annotated, Any

import anyio
from fastapi import Header, Query, Request, Response, WebSocket, WebSocketDisconnect, status
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ValidationError
from sqlalchemy.exc import SQLAlchemyError

from variantry import Refused, VariantryError, quote

from ..matches.acting import Command
from ..matches.events import Event, checked_wishes, follow
from ..matches.live_match import LiveMatch
from ..matches.secrecy import Caller
from ..plain_json import to_json
from ..settings import JOB_SECONDS
from .context import Service, require_known_query, router, service_of
from .credentials import Reader, caller_with
from .errors import database_refusal, malformed, refusal_data
from .limits import client_of, refuse_socket
from .messages import SocketMessages, StreamMessage
from .requests import PATCHES, WRITTEN_IN, ShortText, SocketMove, SocketRequest

routes = router("/v1/matches", "matches")
_PING = "{}"  # a page cannot send the pings of the WebSocket protocol itself


def stream_of(model: type[BaseModel]) -> dict[str, Any]:
    """For OpenAPI, an answer whose events each hold that model."""
    schema = {"$ref": f"#/components/schemas/{model.__name__}"}
    return {"content": {"text/event-stream": {"schema": schema}}}


def event_stream(request: Request, pieces: AsyncGenerator[list[Event]]) -> Response:
    """Server-sent events. An empty piece only shows that we are still here."""
    streams, client = service_of(request).streams, client_of(request.scope)
    streams.require_room(client)

    async def texts() -> AsyncIterator[str]:
        with streams.one(client):
            yield "retry: 1000\n\n"
            async with aclosing(pieces):
                async for piece in pieces:
                    yield "".join(f"id: {n}\ndata: {json}\n\n" for n, json in piece) or ":\n\n"

    headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store"}
    return StreamingResponse(texts(), media_type="text/event-stream", headers=headers)


@routes.get(
    "/{id}/events",
    response_class=Response,
    responses={
        200: stream_of(StreamMessage),
        204: {"description": "The game is over, and there is nothing more to tell."},
    },
)
async def follow_match(
    request: Request,
    id: str,
    caller: Reader,
    since: Annotated[int, Query(ge=0, le=10**9)] = 0,
    notation: Annotated[ShortText | None, Query(description=WRITTEN_IN)] = None,
    patches: Annotated[bool, Query(description=PATCHES)] = False,
    last_event_id: Annotated[int | None, Header(ge=0, le=10**9)] = None,
) -> Response:
    """One event for each action since that version: the `action`, and the match after it.

    The stream ends with the game. A WebSocket at `/v1/matches/{id}/socket` gives the same events.
    """
    service = service_of(request)
    since = since if last_event_id is None else last_event_id
    live = await service.matches.up_to_date(id)
    wishes = await checked_wishes(live, since, notation, patches)
    if live.log.ending and wishes.since >= live.version:
        return Response(status_code=204)
    return event_stream(request, follow(service.scheduler, live, caller, wishes))


@routes.get(
    "/{id}/socket",
    response_model=SocketMessages,
    response_description="The messages, once the WebSocket is open.",
)
async def open_socket(id: str) -> Response:
    """A WebSocket, which gives the match's events and takes a seat's moves."""
    reason = "this route is a WebSocket; a proxy must pass on the headers Upgrade and Connection"
    raise Refused("bad_request", reason)


@routes.websocket("/{id}/socket")
async def socket(websocket: WebSocket, id: str) -> None:
    """A browser can put no header on it, and a URL gets logged. So the token comes in a message."""
    service, client = service_of(websocket), client_of(websocket.scope)
    if not _is_from_an_allowed_page(websocket):
        page, host = (quote(websocket.headers.get(name, "")) for name in ("origin", "host"))
        advice = "a proxy must pass on Host, and another site needs --allow-origin"
        reason = f"a page of {page} has asked for {host}; {advice}"
        await refuse_socket(Refused("not_allowed", reason), websocket.send)
        return
    await websocket.accept()
    try:
        service.streams.require_room(client)
        with service.streams.one(client):
            asked = await _first_message(websocket)
            require_known_query(websocket, ["language"])
            is_over = await _send_events(websocket, id, asked)
        code = status.WS_1000_NORMAL_CLOSURE if is_over else status.WS_1001_GOING_AWAY
    except (VariantryError, SQLAlchemyError) as error:
        await _if_open(websocket.send_text(to_json(refusal := _refusal(error))))
        await _if_open(websocket.close(status.WS_1008_POLICY_VIOLATION, refusal["code"]))
        return
    await _if_open(websocket.close(code))


def _refusal(error: VariantryError | SQLAlchemyError) -> dict[str, Any]:
    return refusal_data(error if isinstance(error, VariantryError) else database_refusal(error))


async def _if_open(sending: Awaitable[None]) -> None:
    """The client may go at any time, and a server that is stopping closes each socket itself."""
    with suppress(WebSocketDisconnect, RuntimeError):
        await sending


def _is_from_an_allowed_page(websocket: WebSocket) -> bool:
    """A browser does not apply CORS to a WebSocket, so we do."""
    origin, allowed = websocket.headers.get("origin"), service_of(websocket).settings.origins
    if origin is None or "*" in allowed or origin in allowed:
        return True
    return origin.partition("://")[2] == websocket.headers.get("host", "").lower()


async def _first_message(websocket: WebSocket) -> SocketRequest:
    with anyio.move_on_after(JOB_SECONDS), suppress(ValidationError):
        message = await websocket.receive()
        return SocketRequest.model_validate_json(message.get("text") or message.get("bytes") or "")
    reason = 'begin with a message like {"since": 0, "token": "..."}, whose keys are all optional'
    raise Refused("bad_request", reason)


async def _send_events(websocket: WebSocket, id: str, asked: SocketRequest) -> bool:
    """Whether all the events of a game that is over have been sent."""
    service, caller = service_of(websocket), caller_with(websocket, asked.token)
    live = await service.matches.up_to_date(id)
    wishes = await checked_wishes(live, asked.since, asked.notation, asked.patches)
    pieces, sent = follow(service.scheduler, live, caller, wishes), wishes.since
    async with anyio.create_task_group() as tasks, aclosing(pieces):

        async def listen_until_the_client_goes() -> None:
            await _take_moves(websocket, live, Caller(asked.token or ""))
            tasks.cancel_scope.cancel()

        tasks.start_soon(listen_until_the_client_goes)
        async for piece in pieces:
            for event in piece:
                await _if_open(websocket.send_text(event.json))
                sent = event.id
        tasks.cancel_scope.cancel()
    return live.log.ending is not None and sent >= live.version


async def _take_moves(websocket: WebSocket, live: LiveMatch, caller: Caller) -> None:
    service, client = service_of(websocket), client_of(websocket.scope)
    while (message := await websocket.receive())["type"] == "websocket.receive":
        text = message.get("text") or message.get("bytes")
        with anyio.CancelScope(shield=True):  # a move that ends the game still gets its reply
            reply = {} if text == _PING else await _play(service, live, caller, text)
            await _if_open(websocket.send_text(to_json(reply)))
        # Together, a client's sockets take no more messages than it may make requests.
        await anyio.sleep(service.streams.held[client] / service.settings.rate)


async def _play(
    service: Service, live: LiveMatch, caller: Caller, text: str | bytes | None
) -> dict[str, Any]:
    try:
        move = SocketMove.model_validate_json(text or "")
    except ValidationError as error:
        return {"reply_to": None, "refusal": _refusal(malformed(error.errors()[0]))}
    command = Command("move", move.model_dump(exclude={"id", "version"}), move.version)
    try:
        await service.matches.change(live, command, caller)
    except (VariantryError, SQLAlchemyError) as error:
        return {"reply_to": move.id, "refusal": _refusal(error)}
    return {"reply_to": move.id, "refusal": None}
