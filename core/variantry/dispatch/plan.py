"""Which of a variant's hooks run for a move."""

from collections.abc import Callable
from typing import Any, Final, final


@final
class GuardedHook:
    """A hook that can be skipped while a slot of the state holds `initial`; -1 is no slot."""

    __slots__ = ("call", "initial", "slot")

    def __init__(self, call: Callable[..., Any], slot: int, initial: object) -> None:
        self.call: Final = call
        self.slot: Final = slot
        self.initial: Final = initial


@final
class Plan:
    """The hooks that run for a move. With `shortcut`, the `sift` hooks can tell if it is legal."""

    __slots__ = (
        *("edits", "excuse", "forbid", "is_chance", "on_move", "planner", "shortcut", "updates"),
    )

    def __init__(
        self,
        planner: object,
        on_move: list[Callable[..., Any]],
        edits: list[Callable[..., Any]],
        updates: list[GuardedHook],
        forbid: list[Callable[..., Any]],
        excuse: list[Callable[..., Any]],
        shortcut: bool,
        is_chance: bool = False,
    ) -> None:
        self.planner: Final = planner
        self.on_move: Final = on_move
        self.edits: Final = edits  # on_transform, on_remove and on_collect
        self.updates: Final = updates  # on_turn and on_record
        self.forbid: Final = forbid
        self.excuse: Final = excuse
        self.shortcut: Final = shortcut
        self.is_chance: Final = is_chance  # if so, only its `edits` run, and the turn stays
