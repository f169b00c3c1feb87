"""Turning away a request that is too large or comes too soon, before any work is done on it."""

import time
from collections import OrderedDict

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from variantry import Refused

from ..settings import BURST_SECONDS, COST_OF_A_MATCH, MAX_BODY
from .errors import refusal

_MOST_CLIENTS = 100_000
_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"referrer-policy", b"no-referrer")]


def client_of(scope: Scope) -> str:
    return str((scope.get("client") or ("",))[0])


class RequestLimits:
    def __init__(self, app: ASGIApp, rate: int) -> None:
        self.app, self.rate = app, rate
        self.paid_until: OrderedDict[str, float] = OrderedDict()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        try:
            self._charge(scope)
            waiting = [await _whole_body(scope, receive)]
        except Refused as error:
            await refusal(error)(scope, receive, send)
            return

        async def replayed() -> Message:
            return waiting.pop() if waiting else await receive()

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        await self.app(scope, replayed, with_headers)

    def _charge(self, scope: Scope) -> None:
        client, now = client_of(scope), time.monotonic()
        cost = COST_OF_A_MATCH if (scope["method"], scope["path"]) == ("POST", "/v1/matches") else 1
        until = max(now, self.paid_until.get(client, now))
        if until - now >= BURST_SECONDS:
            raise Refused("too_fast", f"a client may make {self.rate:,} requests a second")
        self.paid_until[client] = until + cost / self.rate
        self.paid_until.move_to_end(client)
        if len(self.paid_until) > _MOST_CLIENTS:
            self.paid_until.popitem(last=False)


async def _whole_body(scope: Scope, receive: Receive) -> Message:
    too_large = Refused("too_large", f"a request's body is at most {MAX_BODY:,} bytes")
    if int(dict(scope["headers"]).get(b"content-length", 0)) > MAX_BODY:
        raise too_large
    body = bytearray()
    while True:
        message = await receive()
        body += message.get("body", b"")
        if len(body) > MAX_BODY:
            raise too_large
        if not message.get("more_body"):
            return {**message, "body": bytes(body)}
