"""Which of a variant's hooks run for a move."""

from collections.abc import Callable
from typing import Any, Final, final


@final
class Sleeper:
    """A hook that can be skipped while a slot of the state holds `initial`; -1 is no slot."""

    __slots__ = ("call", "initial", "slot")

    def __init__(self, call: Callable[..., Any], slot: int, initial: object) -> None:
        self.call: Final = call
        self.slot: Final = slot
        self.initial: Final = initial


@final
class Plan:
    """The hooks that one engine runs for a move, and whether shortcuts may judge it."""

    __slots__ = ("editors", "engine", "excusers", "forbidders", "movers", "recorders", "shortcut")

    def __init__(
        self,
        engine: object,
        movers: list[Callable[..., Any]],
        editors: list[Callable[..., Any]],
        recorders: list[Sleeper],
        forbidders: list[Callable[..., Any]],
        excusers: list[Callable[..., Any]],
        shortcut: bool,
    ) -> None:
        self.engine: Final = engine
        self.movers: Final = movers
        self.editors: Final = editors
        self.recorders: Final = recorders
        self.forbidders: Final = forbidders
        self.excusers: Final = excusers
        self.shortcut: Final = shortcut
