"""What a term of a condition is, and what it can look at."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, Flag
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_type_hints

from .cells import RayTable
from .facts import Facts

Function = TypeVar("Function", bound=Callable[..., Any])


class Type(Enum):
    TRUTH = "true or false"
    NUMBER = "a number"
    CELLS = "a set of cells"
    WORD = "a word"
    KIND = "the name of a piece"
    BETZA = "Betza text in quotes"


class Reads(Flag):
    NOTHING = 0
    MOVE = 1
    BOARD = 2
    STATE = 4
    HISTORY = 8  # only a real position has it, and not a board on which an attack is tested
    AFTER = 16
    BEFORE = 32


Cells = Annotated[int, Type.CELLS]
"""A set of cells. It is a number in which the bit `1 << cell` is set for each of them."""
Kind = Annotated[str, Type.KIND]
"""The name of one of the variant's pieces."""
Rays = Annotated[Callable[[str], RayTable], Type.BETZA]
_PLAIN = {bool: Type.TRUTH, int: Type.NUMBER, str: Type.WORD}


@dataclass(frozen=True, eq=False)
class Term:
    """`words` has a `{}` for each argument. For a set, they complete "a cell that is ..."."""

    name: str
    function: Callable[..., Any]
    takes: tuple[Type, ...]
    gives: Type
    reads: Reads
    words: str
    is_settled: bool = False  # whether a state that it reads changes only together with the board


def term(
    words: str, reads: Literal["nothing", "move", "board", "state", "history"] = "state"
) -> Callable[[Function], Function]:
    """Make a method of a rule with the role `GivesTerms` into a term of the same name.

    Its first argument is a `Facts`. Annotate the others and the result with `Cells`, `int`, `bool`,
    `str` or `Kind`, which is a piece's name. `words` are for the rules page, with a `{}` for each
    argument. For a set, they complete "a cell that is ...". It `reads` "nothing", the "move", the
    "board", the "state" or the "history", and its answers are kept while that stays the same.
    """

    def mark(function: Function) -> Function:
        vars(function)["as_term"] = words, Reads[reads.upper()]
        return function

    return mark


class GivesTerms:
    """A rule whose methods that are marked with `@term` can be used in every condition."""


def terms_of(owner: object) -> list[Term]:
    """Those of a module or a rule."""
    source = type(owner) if isinstance(owner, GivesTerms) else owner
    names = (name for name in dir(source) if hasattr(getattr(source, name, None), "as_term"))
    return [as_term(name, getattr(owner, name)) for name in names]


def as_term(name: str, function: Any) -> Term:
    *takes, gives = _types(getattr(function, "__func__", function))
    words, reads = function.as_term
    return Term(name.rstrip("_"), function, tuple(takes), gives, reads, words)


@cache
def _types(function: Any) -> list[Type]:
    hints = get_type_hints(function, include_extras=True).values()
    return [_PLAIN.get(hint) or hint.__metadata__[0] for hint in hints if hint is not Facts]
