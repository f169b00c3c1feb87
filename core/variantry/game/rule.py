"""The base class of rules."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, get_args

from ..definitions.fields import Options
from ..errors import DefinitionError, Problem
from ..model.move import Move
from .view import State

if TYPE_CHECKING:
    from .position import Position
    from .variant import Variant

T = TypeVar("T")
Table = TypeVar("Table", bound=Options)


class Rule(Generic[Table]):
    """Subclass `Rule[YourOptions]`, or plain `Rule`, set `name`, and add `@hookimpl` methods.

    A variant has its own instance, which must not change after `prepare`: what changes during
    a game goes into `state`. `self.variant` is that variant, and `self.options` the rule's table.
    """

    name: ClassVar[str]
    """What a definition writes after `rules.`, in lower case."""
    requires: ClassVar[tuple[str, ...]] = ()
    """Rules that must be on as well."""
    conflicts: ClassVar[tuple[str, ...]] = ()
    """Rules that must be off. A rule's own name here means that it can be used only once."""
    before: ClassVar[tuple[str, ...]] = ()
    """Rules whose hooks run after this one's. Otherwise the order is by name."""
    after: ClassVar[tuple[str, ...]] = ()
    """Rules whose hooks run before this one's."""
    foresees: ClassVar[tuple[str, ...]] = ()
    """Rules whose edits to the board this rule's `sift` takes into account."""
    modifiers: ClassVar[Mapping[str, str]] = {}
    """The Betza letters that `trace` supplies, each with a `Ray` hint for refusals."""
    marks: ClassVar[str] = ""
    """Punctuation marks. Each gives every piece a second form, with that suffix in a FEN."""
    decisive: bool | None = None
    """Whether a side can win by this rule. By default, whether it has a hook that ends games."""

    _model: ClassVar[type[Options]] = Options

    def __init_subclass__(cls) -> None:
        for base in cls.__dict__.get("__orig_bases__", ()):
            for argument in get_args(base):
                if isinstance(argument, type) and issubclass(argument, Options):
                    cls._model = argument

    def __init__(self, variant: "Variant", key: str, options: Table) -> None:
        self.variant = variant
        self.key = key
        self.options = options
        self._states: list[State[Any]] = []

    def state(
        self,
        initial: T,
        *,
        counted: bool = True,
        tidy: "Callable[[Position], T] | None" = None,
        wakes: Callable[[Move], bool] | None = None,
    ) -> State[T]:
        """Take a slot in every position; call it in `prepare`.

        `counted` says whether repetition compares it. When the value is not `initial`, `tidy`
        sees the finished position and returns the value to keep; it must not change the moves.

        `wakes` is a promise that saves time: while the value is `initial`, the rule adds no move,
        and its `on_record` does nothing but for the moves of which `wakes` is true.
        """
        states: list[State[Any]] = self.variant._states
        states.append(State(len(states), initial, counted, tidy, wakes))
        self._states.append(states[-1])
        return states[-1]

    def problem(self, option: str | None, message: str) -> DefinitionError:
        """An error to raise about one of this rule's options, or with None about its table."""
        key = ("rules", self.key) if option is None else ("rules", self.key, option)
        return DefinitionError(Problem(message, key))
