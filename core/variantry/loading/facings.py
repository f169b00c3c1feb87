"""Refusing moves that have a forward, for a side that has not been given one."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..definitions.fields import Options, Scope
from ..definitions.tables import Kind, Way
from ..errors import Key, Problem
from ..model.betza import Leg
from ..model.lattice import Lattice
from ..movement.legs import turned
from .rule_choice import ChosenRule


def check_facings(kinds: Mapping[str, Kind], rules: Mapping[str, ChosenRule], scope: Scope) -> None:
    """Only the first is reported, since one `facing` mends them all."""
    if scope.board is None or not scope.lacks_facing:
        return
    for key, subject, side, ways in _all_moves(kinds, rules, scope):
        if _depend_on_facing(ways, scope.board.lattice):
            message = (
                f"{subject} on which way is forward, and the {len(scope.sides or ())} sides "
                "cannot be spread evenly around this board; say which way each faces, as in "
                f'facing.{side} = "down"'
            )
            scope.problems.append(Problem(message, key))
            return


def _all_moves(
    kinds: Mapping[str, Kind], rules: Mapping[str, ChosenRule], scope: Scope
) -> Iterator[tuple[Key, str, str, list[Way]]]:
    for side in scope.lacks_facing:
        for name, kind in kinds.items():
            yield ("sides",), f"the moves of the {name} depend", side, kind.moves
        for key, rule in rules.items():
            for path, ways in _ways_in(rule.options.get(side), ("rules", key)):
                yield path, "these directions depend", side, ways


def _ways_in(value: object, key: Key) -> Iterator[tuple[Key, list[Way]]]:
    if isinstance(value, list) and value and isinstance(value[0], Way):
        yield key, value
    elif isinstance(value, Options):
        for name, field in type(value).model_fields.items():
            yield from _ways_in(getattr(value, name), (*key, field.alias or name))
    elif isinstance(value, dict | list):
        for part, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _ways_in(each, (*key, part))


def _depend_on_facing(ways: list[Way], lattice: Lattice) -> bool:
    """Moves such as `sW` have no forward leap, and still differ for a side that faces left."""

    def facing(degrees: int) -> set[tuple[object, ...]]:
        return {
            (turned(lattice, leg.leap, degrees), _manner(leg), repr((way.origins, way.targets)))
            for way in ways
            for leg in way.legs
        }

    step = 360 // len(lattice._flat_edges)
    return any(facing(degrees) != facing(0) for degrees in range(step, 360, step))


def _manner(leg: Leg) -> Leg:
    return replace(leg, right=0, up=0, rise=0, text="")
