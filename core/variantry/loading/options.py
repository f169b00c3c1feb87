"""A variant's options: what the caller may choose, and the references that use the choice."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal

from pydantic import Field

from ..definitions.fields import Options, Scope
from ..definitions.tables import Text
from ..definitions.wording import KINDS, should_be, shown
from ..errors import MAX_PROBLEMS, Key, Problem, unknown
from ..messages import coded

_TYPES: dict[str, tuple[type, ...]] = {
    "boolean": (bool,),
    "integer": (int,),
    "number": (int, float),
    "string": (str,),
}
MAX_OPTIONS = 50


class Option(Options):
    description: Text = Field("", description="What the option is for.")
    default: Any = Field(
        None,
        description="The value when nobody chooses one. It may be a reference to another "
        "option. Without a default, the option may have no value.",
    )
    type: Literal["boolean", "integer", "number", "string"] | None = Field(
        None,
        description="The type of its values. If you leave it out, it is the type of the choices"
        " or of the default.",
    )
    choices: list[Any] = Field([], description="A list of the only values that are allowed.")
    min: float | None = Field(None, description="The smallest value that is allowed.")
    max: float | None = Field(None, description="The largest value that is allowed.")


class Reference(Options):
    option: str = Field(
        description="The name of the option. Without `values`, its value is used as it is."
    )
    values: dict[str, Any] | None = Field(
        None, description="A table that gives the value to use for each value of the option."
    )
    otherwise: Any = Field(
        None,
        description="The value to use if the option's value is not in `values`, or if it has none.",
    )


def is_reference(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("option"), str)


def referred_to(value: Any) -> set[str]:
    """The options that some reference in a definition names, whatever is chosen."""
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return set([value["option"]] if is_reference(value) else []).union(*map(referred_to, inner))


class OptionValues:
    """The value of each option, with None for one that is unset. Faults go into `problems`."""

    def __init__(self, data: dict[str, Any], given: Mapping[str, object]) -> None:
        self._data, declared = data, data.get("options", {})
        self._scope = Scope()
        self.problems = self._scope.problems
        self.unset: set[Key] = set()
        self._origins: dict[Key, Key] = {}  # for a reference, the key of the value that it chose
        if not isinstance(declared, dict) or len(declared) > MAX_OPTIONS:
            message = f"should be a table of at most {MAX_OPTIONS} options"
            self.problems.append(Problem(message, ("options",)))
            declared = {}
        self._options = {
            n: self._scope.validate(Option, t, ("options", n)) for n, t in declared.items()
        }
        self._given = given
        self._pending: set[str] = set()
        self.values: dict[str, Any] = {}
        for name in given:
            if name not in declared:
                self.problems.append(Problem(unknown("option", name, declared)))
        for name in declared:
            if not name.isidentifier():
                message = (
                    "an option's name must begin with a letter, and have only letters, digits and _"
                )
                self.problems.append(Problem(message, ("options", name)))
            self._choose(name)

    @cached_property
    def _used(self) -> set[str]:
        return referred_to(self._data)

    def apply(self) -> dict[str, Any]:
        """The definition with each reference replaced, and each choice as its option's default."""
        data = self._data
        rest = {key: value for key, value in data.items() if key not in ("options", "tests")}
        applied: dict[str, Any] = self._fill(rest, ())
        if isinstance(rules := applied.get("rules"), dict):  # an option can switch a rule on or off
            applied["rules"] = {
                k: {} if v is True else v for k, v in rules.items() if v is not False
            }
        if "tests" in data:
            applied["tests"] = data["tests"]
        if self.values and not self.problems:
            applied["options"] = {
                name: self._fill({**table, "default": self.values[name]}, ("options", name))
                for name, table in data["options"].items()
            }
        return applied

    def as_written(self, key: Key) -> Key:
        """The key at which a value of the applied definition stands in its file."""
        for length in range(len(key), 0, -1):
            if origin := self._origins.get(key[:length]):
                return origin + key[length:]
        return key

    def _choose(self, name: str) -> Any:
        option = self._options[name]
        if name in self.values or option is None:
            return self.values.get(name)
        if name in self._pending:
            self.problems.append(Problem("its default refers to itself", ("options", name)))
            return None
        self._pending.add(name)
        value = default = self._fill(option.default, ("options", name, "default"))
        key: Key = self.as_written(("options", name, "default"))
        if self._given.get(name) is not None:
            value, key = self._given[name], ("options", name)
        if value is not None and (fault := _fault(option, default, value)):
            self.problems.append(
                _fault_of_table(name, option) or Problem(should_be(fault, value), key)
            )
            value = None
        elif value != default and name not in self._used:
            message = (
                f"no part of this variant refers to it, so {shown(value)} would have no effect"
            )
            self.problems.append(Problem(coded(message, "no_effect"), key))
        self.values[name] = value
        return value

    def _fill(self, value: Any, key: Key) -> Any:
        if isinstance(value, list):
            items = (self._fill(item, (*key, index)) for index, item in enumerate(value))
            return [item for item in items if item is not None]
        if not isinstance(value, dict):
            return value
        if not is_reference(value):
            filled = {name: self._fill(item, (*key, name)) for name, item in value.items()}
            self.unset.update((*key, name) for name, item in filled.items() if item is None)
            return {name: item for name, item in filled.items() if item is not None}
        if len(self.problems) >= MAX_PROBLEMS:
            return None
        place = self.as_written(key)
        reference = self._scope.validate(Reference, value, place)
        if reference is None:
            return None
        if reference.option not in self._options:
            message = unknown("option", reference.option, self._options)
            self.problems.append(Problem(message, (*place, "option")))
            return None
        chosen = self._choose(reference.option)
        if reference.values is None and chosen is not None:
            return chosen
        label = str(chosen).lower() if isinstance(chosen, bool) else str(chosen)
        if chosen is not None and reference.values and label in reference.values:
            self._origins[key] = (*place, "values", label)
            return self._fill(reference.values[label], key)
        if reference.otherwise is not None:
            self._origins[key] = (*place, "otherwise")
        elif chosen is not None:
            message = f"nothing is listed for {reference.option} = {shown(chosen)}"
            message += '; list it, or add the key "otherwise"'
            self.problems.append(Problem(message, (*place, "values")))
        return self._fill(reference.otherwise, key)


def _fault(option: Option, default: object, value: Any) -> str | None:
    """What the value should have been, if it is not."""
    example = option.choices[0] if option.choices else default
    if example is None:
        example = value if option.min is None and option.max is None else 0.0
    likely = next((k for k, types in _TYPES.items() if type(example) in types), "string")
    kind = option.type or likely
    fits = type(value) in _TYPES[kind]
    if option.choices and not (fits and value in option.choices):
        return "one of " + ", ".join(map(shown, option.choices))
    if not fits:
        return KINDS[kind]
    if kind in ("integer", "number"):
        low = -1e15 if option.min is None else option.min
        high = 1e15 if option.max is None else option.max
        if not low <= value <= high or math.isnan(value):
            if option.min is None or option.max is None:
                return f"at least {low:g}" if value < low else f"at most {high:g}"
            return f"from {low:g} to {high:g}"
    return None


def _fault_of_table(name: str, option: Option) -> Problem | None:
    """If there is one, it is the real reason why a value is refused."""
    if option.min is not None and option.max is not None and option.max < option.min:
        return Problem(
            f"should not be less than min, which is {option.min:g}", ("options", name, "max")
        )
    types = {type(choice) for choice in option.choices}
    kinds = [option.type] if option.type else list(_TYPES)
    if not any(types.issubset(_TYPES[kind]) for kind in kinds):
        wanted = KINDS[option.type] if option.type else "of one kind, such as text or whole numbers"
        return Problem(f"should all be {wanted}", ("options", name, "choices"))
    return None
