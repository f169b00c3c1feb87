"""The JSON that streams and sockets give. These models only document it, and check nothing."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, RootModel

from .errors import Refusal
from .requests import SocketMove, SocketRequest
from .responses import Action, MatchState


class Event(MatchState):
    action: Action


class Change(BaseModel):
    """An operation of JSON Patch (RFC 6902)."""

    op: Literal["add", "remove", "replace"]
    path: str
    value: Any = None


class Patch(BaseModel):
    """An event, given as changes to an earlier one."""

    version: int
    base: int = Field(description="The version of the event that the patch applies to.")
    patch: list[Change]


class StreamMessage(RootModel[Event | Patch]):
    """An event, whole or as a patch."""


class Reply(BaseModel):
    """The answer to a move that was sent over the socket."""

    reply_to: int | None = Field(description="The move's id.")
    refusal: Refusal | None = Field(description="It is null if the move has been stored.")


class Ping(BaseModel):
    """Exactly the text `{}`. The service sends it back at once, to show that the socket works."""

    model_config = ConfigDict(extra="forbid")


class SocketMessages(BaseModel):
    """The messages of a WebSocket."""

    first: SocketRequest = Field(description="What you send first.")
    later: SocketMove | Ping = Field(description="What you may send after that.")
    received: StreamMessage | Reply | Refusal | Ping
