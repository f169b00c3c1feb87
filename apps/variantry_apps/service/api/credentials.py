"""The bearer token of a request, which is a seat's token or the operator's key."""

import hmac
from typing import Annotated

from fastapi import Depends, Request
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from variantry import Refused

from ..matches.seats import secret_hash
from ..matches.secrecy import Caller
from .context import service_of

Token = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def caller_with(connection: HTTPConnection, token: str | None) -> Caller:
    key = service_of(connection).settings.operator_key
    if token and key and hmac.compare_digest(secret_hash(token), secret_hash(key)):
        return Caller(is_operator=True)
    return Caller(token)


async def _reader(request: Request, token: Token) -> Caller:
    return caller_with(request, token.credentials if token else None)


Reader = Annotated[Caller, Depends(_reader)]  # for a route that anybody may use


async def require_operator(request: Request, token: Token) -> None:
    if service_of(request).settings.operator_key is None:
        raise Refused("bad_token", "this needs a service that was started with --operator-key")
    if not (await _reader(request, token)).is_operator:
        raise Refused("bad_token", 'send the operator\'s key as "Authorization: Bearer KEY"')


async def require_operator_if_any(request: Request, token: Token) -> None:
    if service_of(request).settings.operator_key is not None:
        await require_operator(request, token)
