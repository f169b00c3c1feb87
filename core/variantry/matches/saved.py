"""The shape of a saved match."""

import json
from collections.abc import Mapping
from typing import Any, Literal, TypeVar

from pydantic import Field

from ..definitions.fields import Options, Scope
from ..errors import Refused, quote

FORMAT = 1
MAX_LENGTH = 20_000_000
Model = TypeVar("Model", bound=Options)
_NEEDS = {"move": {"seat", "move"}, "timeout": set(), "mark_dead": {"seat", "dead"}}
_NEEDS["accept_count"] = _NEEDS["mark_dead"]


class SavedAction(Options):
    type: Literal[
        "move",
        "resign",
        "timeout",
        "offer_draw",
        "accept_draw",
        "decline_draw",
        "claim_draw",
        "offer_takeback",
        "accept_takeback",
        "decline_takeback",
        "mark_dead",
        "accept_count",
        "resume",
    ]
    seat: str = ""
    time: int = Field(ge=0, lt=10**16)
    move: str = ""
    claim: bool = False
    dead: list[str] = []


class SavedClock(Options):
    per_move: float
    main: float
    increment: float
    periods: int
    period: float
    wait: bool
    counting: float


class SavedStake(Options):
    amount: str
    fee: str


class SavedMatch(Options):
    format: Literal[1]
    variant: str = Field(max_length=200)
    definition: dict[str, Any]
    start: str
    time: int = Field(ge=0, lt=10**16)
    clock: SavedClock | None
    stake: SavedStake | None
    actions: list[dict[str, Any]]


def _checked(model: type[Model], data: object) -> Model:
    scope = Scope()
    checked = scope.validate(model, data, ())
    if checked is None:
        raise Refused("bad_match", str(scope.problems[0]))
    return checked


def checked_action(action: Mapping[str, Any]) -> dict[str, Any]:
    checked = _checked(SavedAction, dict(action))
    for key in _NEEDS.get(checked.type, {"seat"}) - action.keys():
        raise Refused("bad_match", f"{key}: this key is required")
    return checked.model_dump(exclude_unset=True)


def checked_match(text: str | bytes) -> SavedMatch:
    if len(text) > MAX_LENGTH:
        raise Refused("bad_match", f"a saved match is at most {MAX_LENGTH:,} characters long")
    try:
        data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise Refused("bad_match", f"not valid JSON: {error}") from None
    if isinstance(data, dict) and data.get("format", FORMAT) != FORMAT:
        reason = f"it has format {quote(data['format'])}, and this release reads {FORMAT}"
        raise Refused("bad_match", reason)
    return _checked(SavedMatch, data)
