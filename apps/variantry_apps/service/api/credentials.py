"""The bearer token of a request, which is a seat's token or the operator's key."""

import hmac
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from variantry import Refused

from ..matches.seats import secret_hash
from .context import service_of

Token = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def require_operator(request: Request, token: Token) -> None:
    key = service_of(request).settings.operator_key
    if key is None:
        raise Refused("bad_token", "this needs a service that was started with --operator-key")
    if token is None or not hmac.compare_digest(secret_hash(token.credentials), secret_hash(key)):
        raise Refused("bad_token", 'send the operator\'s key as "Authorization: Bearer KEY"')


async def require_operator_if_any(request: Request, token: Token) -> None:
    if service_of(request).settings.operator_key is not None:
        await require_operator(request, token)
