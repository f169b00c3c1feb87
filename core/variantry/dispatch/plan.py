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
class EndingHook:
    """A `stop` or `judge` hook, with what its rule has promised by `Rule.ends_only`.

    Unless it is `always` needed, it is called only if the position has been `repeated` that often,
    if the `material` has changed, or if a slot of the state holds `at_least` that number.
    """

    __slots__ = ("always", "at_least", "call", "material", "repeated", "slot")

    def __init__(
        self,
        call: Callable[..., Any],
        always: bool,
        repeated: int = 0,
        material: bool = False,
        slot: int = -1,
        at_least: int = 0,
    ) -> None:
        self.call: Final = call
        self.always: Final = always
        self.repeated: Final = repeated
        self.material: Final = material
        self.slot: Final = slot
        self.at_least: Final = at_least


@final
class Updates:
    """The last two phases of a move: `hooks` to call, slots to reset and slots to add 1 to."""

    __slots__ = ("counts", "hooks", "resets")

    def __init__(self, hooks: list[GuardedHook], resets: list[int], counts: list[int]) -> None:
        self.hooks: Final = hooks
        self.resets: Final = resets
        self.counts: Final = counts


@final
class Plan:
    """The hooks that run for a move. With `shortcut`, the `sift` hooks can tell if it is legal."""

    __slots__ = (
        *("edits", "excuse", "forbid", "is_chance", "on_move", "planner", "quiet_updates"),
        *("shortcut", "updates"),
    )

    def __init__(
        self,
        planner: object,
        on_move: list[Callable[..., Any]],
        edits: list[Callable[..., Any]],
        updates: Updates,
        quiet_updates: Updates,
        forbid: list[Callable[..., Any]],
        excuse: list[Callable[..., Any]],
        shortcut: bool,
        is_chance: bool = False,
    ) -> None:
        self.planner: Final = planner
        self.on_move: Final = on_move
        self.edits: Final = edits  # on_transform, on_remove and on_collect
        self.updates: Final = updates  # on_turn and on_record
        self.quiet_updates: Final = quiet_updates  # if it has changed only its own ends
        self.forbid: Final = forbid
        self.excuse: Final = excuse
        self.shortcut: Final = shortcut
        self.is_chance: Final = is_chance  # if so, only its `edits` run, and the turn stays
