"""The base of every table in a definition, and field types that refer to its other parts."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetJsonSchemaHandler,
    GetPydanticSchema,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from ..errors import MAX_PROBLEMS, Key, Problem, nearest, quote, unknown
from ..model.board import Board
from ..model.read_only import ReadOnlyDict, ReadOnlyList
from ..model.zones import needs_facing, parse_track, parse_zone
from .wording import in_words, should_be, wanted_by

T = TypeVar("T")
Model = TypeVar("Model", bound="Options")


@dataclass
class Scope:
    """The names that a table may refer to, and the problems found so far.

    `sides` and `board` are None while they are faulty, so that one mistake is reported once.
    """

    problems: list[Problem] = field(default_factory=list)
    removed: Mapping[Key, str] = field(default_factory=dict)
    is_stored: bool = False  # if so, it must open even if two of its rules have come to conflict
    sides: tuple[str, ...] | None = None
    facings: Mapping[str, int] = field(default_factory=dict)
    lacks_facing: Collection[str] = ()  # the sides for which there is no natural one
    board: Board | None = None
    zones: dict[str, dict[str | None, frozenset[int]]] = field(default_factory=dict)
    pieces: tuple[str, ...] = ()
    neutral: Collection[str] = ()
    modifiers: Mapping[str, str] = field(default_factory=dict)  # those on, with their hints
    installed_modifiers: Callable[[], Mapping[str, str]] = dict  # with their rules' names
    read_by_side: list[object] = field(default_factory=list)  # the tables that a field took so

    def missing(self, what: str, name: str, known: Iterable[str]) -> str:
        if remover := self.removed.get((f"{what}s", name)):
            return f"needs the {what} {quote(name)}, which {remover} removes"
        return unknown(what, name, known)

    def validate(self, model: type[Model], data: object, key: Key) -> Model | None:
        """The table as a model, or None after noting its problems."""
        try:
            return model.model_validate(data, context=self)
        except ValidationError as error:
            faults = error.errors()[: max(0, MAX_PROBLEMS - len(self.problems))]
            self.problems += _problems(faults, data, key)
            return None


def fault_at(key: Key, *details: object) -> ValueError:
    """For a validator to raise, if the fault is at that key within the value that it checks."""
    return ValueError(*details, key)


def _problems(faults: Sequence[Mapping[str, Any]], data: object, key: Key) -> list[Problem]:
    meant = [
        (*fault["loc"][:-1], nearest(str(fault["loc"][-1]), fault["input"].known))
        for fault in faults
        if fault["type"] == "extra_forbidden"
    ]
    problems: list[Problem] = []
    kinds: dict[Key, tuple[list[str], object]] = {}  # a union has a fault for each of its members
    for fault in faults:
        place, is_missing = fault["loc"], fault["type"] == "missing"
        details = getattr(fault.get("ctx", {}).get("error"), "args", ())
        place += next((item for item in details if isinstance(item, tuple)), ())
        path = key + _as_written(place, data, is_missing)
        if fault["type"] == "extra_forbidden":
            problems.append(Problem(unknown("key", str(place[-1]), fault["input"].known), path))
        elif wanted := wanted_by(fault):
            kinds.setdefault(path, ([], fault["input"]))[0].append(wanted)
        elif not (is_missing and place in meant):
            column = next((item for item in details if isinstance(item, int)), None)
            problems.append(Problem(in_words(fault), path, column=column))
    # Where one member has taken the value and found a fault in it, the others do not matter.
    paths = [*kinds, *(problem.key for problem in problems)]
    for path, (words, value) in kinds.items():
        if sum(other[: len(path)] == path for other in paths) == 1:
            problems.append(Problem(should_be(" or ".join(dict.fromkeys(words)), value), path))
    return problems


def _as_written(place: Key, data: Any, is_missing: bool) -> Key:
    """The path without the levels that short forms leave out of the file, and without the names
    that pydantic gives to the members of a union.
    """
    path: Key = ()
    for part in place[: len(place) - is_missing]:
        data = dict(enumerate(data)) if isinstance(data, list) else data
        if isinstance(data, dict) and part in data:
            path, data = (*path, part), data[part]
    return path + place[-1:] if is_missing and isinstance(data, dict) else path


@dataclass
class _UnknownKey:
    """Stands in for an unknown key's value, to bring the table's real keys to the message."""

    known: list[str]


class Options(BaseModel):
    """The base class of a rule's options. It is a pydantic model that refuses unknown keys and
    converts no types.
    """

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        strict=True,
        validate_default=True,
        allow_inf_nan=False,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _mark_unknown_keys(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        known = [info.alias or name for name, info in cls.model_fields.items()]
        return {key: value if key in known else _UnknownKey(known) for key, value in data.items()}


def freeze(value: T) -> T:
    """The value with its lists and dicts made read-only. A model is changed in place."""
    if isinstance(value, Options):
        vars(value).update({name: freeze(each) for name, each in vars(value).items()})
    elif isinstance(value, dict):
        return cast(T, ReadOnlyDict({key: freeze(each) for key, each in value.items()}))
    elif isinstance(value, list):
        return cast(T, ReadOnlyList(map(freeze, value)))
    return value


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _scope(info: ValidationInfo) -> Scope:
    assert isinstance(info.context, Scope)
    return info.context


def _piece_name(name: str, info: ValidationInfo) -> str:
    if name not in _scope(info).pieces:
        raise ValueError(_scope(info).missing("piece", name, _scope(info).pieces))
    return name


def _owned(name: str, info: ValidationInfo) -> str:
    if name in _scope(info).neutral:
        raise ValueError(f"should be a piece that the sides own, and the {name} is neutral")
    return name


def _by_side(value: object, info: ValidationInfo) -> dict[str, Any]:
    sides = _scope(info).sides
    if sides is None:
        return {}
    if not isinstance(value, dict):
        return dict.fromkeys(sides, value)
    _scope(info).read_by_side.append(value)
    if fault := why_not_each_side(value, sides):
        raise fault_at(fault.key, fault.message)
    return value


def why_not_each_side(table: Collection[str], sides: Collection[str]) -> Problem | None:
    """Its key is the one within the table."""
    for side in table:
        if side not in sides:
            return Problem(unknown("side", side, sides), (side,))
    for side in sides:
        if side not in table:
            return Problem(f"nothing is given for {side}; a table by side needs every side")
    return None


def _for_each_side(
    read: Callable[[object, str, Scope], T | None], value: object, info: ValidationInfo
) -> dict[str | None, T]:
    """`read` gives None while the board is faulty."""
    found: dict[str | None, T] = {}
    for side, text in _by_side(value, info).items():
        try:
            if (cells := read(text, side, _scope(info))) is not None:
                found[side] = cells
        except ValueError as error:
            raise fault_at((side,), *error.args) from None
    return found


def _zone(text: object, side: str, scope: Scope) -> frozenset[int] | None:
    if not isinstance(text, str):
        raise ValueError(should_be('text such as "a1:c3 e5"', text))
    if text not in scope.zones and ("zones", text) in scope.removed:
        raise ValueError(scope.missing("zone", text, ()))
    if side in scope.lacks_facing and needs_facing(text):
        raise ValueError(
            f"{quote(text)} depends on the way that {side} faces; say which way that is, as in "
            f'facing.{side} = "down"'
        )
    named = {name: zone.get(side, frozenset()) for name, zone in scope.zones.items()}
    return parse_zone(text, scope.board, scope.facings.get(side, 0), named) if scope.board else None


def _track(text: object, side: str, scope: Scope) -> tuple[int, ...] | None:
    if not isinstance(text, str):
        raise ValueError(should_be('text such as "a1:f1 f2:a2"', text))
    return parse_track(text, scope.board) if scope.board else None


AnyPieceName = Annotated[str, AfterValidator(_piece_name)]
"""The name of one of the variant's pieces, which may be neutral."""

PieceName = Annotated[AnyPieceName, AfterValidator(_owned)]
"""The name of a piece that the sides own."""

PieceNames = Annotated[
    list[PieceName], BeforeValidator(listed, json_schema_input_type=str | list[str])
]
"""One piece's name or a list of them; read as a list."""


def _one_or_each(core: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
    each = handler(core)
    return {"anyOf": [each.get("additionalProperties", True), each]}


PerSide = Annotated[
    dict[str | None, T],
    BeforeValidator(_by_side),
    GetPydanticSchema(get_pydantic_json_schema=_one_or_each),
]
"""One value for every side, or a table with one for each; read as a dict by side."""

Zone = Annotated[
    dict[str | None, frozenset[int]],
    PlainValidator(
        lambda value, info: _for_each_side(_zone, value, info),
        json_schema_input_type=str | dict[str, str],
    ),
]
"""A zone's name or cells, for every side or for each; read as a dict from side to cells."""

Track = Annotated[
    dict[str | None, tuple[int, ...]],
    PlainValidator(
        lambda value, info: _for_each_side(_track, value, info),
        json_schema_input_type=str | dict[str, str],
    ),
]
"""Cells in an order, for every side or for each; read as a dict from side to a tuple of cells."""
