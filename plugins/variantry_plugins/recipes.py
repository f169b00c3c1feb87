"""Rules that are written in TOML: a rule that takes conditions, with a name and options."""

import tomllib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from string import Formatter
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, PrivateAttr, ValidationInfo, create_model, model_validator

from variantry import Options, PieceName, PieceNames, PluginError, Rank, Rule, Zone, say

from . import roles
from .conditions import vocabulary
from .conditions.checking import constant
from .conditions.names import held, names_in, zone_term
from .conditions.rule import ConditionRule
from .conditions.terms import Term, Type, terms_of
from .rules.compel import Compelling, CompelOptions
from .rules.effect import Affecting, EffectOptions
from .rules.ending import EndingOptions, EndsIf
from .rules.forbid import Forbidding, ForbidOptions
from .support.phrases import amount, place, series
from .support.results import Priority

__all__ = ["rule_from"]

_USES: dict[str, tuple[type, type[Options]]] = {
    "compel": (Compelling, CompelOptions),
    "effect": (Affecting, EffectOptions),
    "ending": (EndsIf, EndingOptions),
    "forbid": (Forbidding, ForbidOptions),
}
_TYPES: dict[str, Any] = {
    "flag": bool,
    "number": int,
    "pieces": PieceNames,
    "zone": Zone,
    "number_by_piece": Annotated[dict[PieceName, int], Field(min_length=1)],
}


def rule_from(path: Path, module: str = "") -> type[Rule[Any]]:
    """The rule that a TOML file describes. It has the file's name, and belongs to the `module`.
    Raises PluginError.
    """
    try:
        recipe = tomllib.loads(path.read_text("utf-8-sig"))
        rule = _rule(path.stem, **recipe)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        cause = f"it needs, or does not know, {error}" if isinstance(error, KeyError) else error
        raise PluginError(f"{path.name} does not describe a rule: {cause}") from None
    rule.__module__ = module or path.stem
    return rule


def _rule(
    name: str,
    about: str,
    use: str,
    rule: dict[str, Any],
    options: dict[str, Any] | None = None,
    requires: tuple[str, ...] = (),
    traits: dict[str, Any] | None = None,
    **more: list[str],
) -> type[Rule[Any]]:
    base, model = _USES[use]
    options, traits = options or {}, traits or {}
    bases = [getattr(roles, role) for role in more.pop("roles", ())]
    if more:
        raise KeyError(min(more))

    choices = {key: option["choices"] for key, option in options.items() if "choices" in option}

    class Table(Options):
        _settings: Any = PrivateAttr()

        def settings(self) -> Any:
            return self._settings

        @model_validator(mode="after")
        def _settle(self, info: ValidationInfo) -> "Table":
            table = {"text": " ".join(about.split())} | rule
            for key, tables in choices.items():
                table |= tables[getattr(self, key)]
            self._settings = model.model_validate(table, context=info.context)
            return self

    fields: dict[str, Any] = {key: _field(**option) for key, option in options.items()}
    table: Any = create_model(f"{name}_options", __base__=Table, **fields)
    attributes = {
        "name": name,
        "__doc__": about,
        "__orig_bases__": (Rule[table],),
        "requires": tuple(getattr(roles, role) for role in requires),
        "by_side": True,
        **({"reason": name} if use == "ending" else {}),
        "types": {key: option["type"] for key, option in options.items()},
        **({"gate": None} if rule.get("checks") else {}),  # the mere hook slows a game down
        **traits,
        **({"rank": Rank[traits["rank"].upper()]} if "rank" in traits else {}),
    }
    return type(name.title().replace("_", ""), (_Recipe, base, *bases), attributes)


def _field(
    type: str,
    about: str = "",
    default: Any = ...,
    least: int | None = None,
    most: int | None = None,
    choices: dict[str, Any] | None = None,
) -> tuple[Any, Any]:
    if type == "priority":
        return Priority, 0
    kind = Literal[tuple(choices or ())] if type == "choice" else _TYPES[type]
    return kind, Field(default, ge=least, le=most, description=" ".join(about.split()))


class _Recipe(ConditionRule[Any]):
    types: ClassVar[dict[str, str]]

    @cached_property
    def settings(self) -> Any:
        settings = self.options.settings()
        texts = {key: getattr(settings, key, None) for key in ("text", "reason")}
        return settings.model_copy(update={k: self._filled(t) for k, t in texts.items() if t})

    def _filled(self, text: str) -> str:
        """A translation has its own noun for a number, so the message holds only the number."""
        words = {key: _Words(self, key) for key in self.types}
        used = {key: words[key].bare() for _, key, _, _ in Formatter().parse(text) if key in words}
        return say(text, **used).reading(text.format_map(words))

    def names(self) -> Iterator[dict[str, list[Term]]]:
        """A designer's names must not hide the usual terms here."""
        terms = {each.name: each for each in terms_of(vocabulary)}
        entries: list[dict[str, Term]] = [{}]
        for key, kind in self.types.items():
            value = getattr(self.options, key)
            if kind == "number_by_piece":
                entries = [
                    {"piece": held(key, (piece,), None, ""), key: constant(number, Type.NUMBER)}
                    for piece, number in value.items()
                ]
            elif kind == "pieces":
                terms[key] = held(key, tuple(value), None, "")
            elif kind == "zone":
                terms[key] = zone_term(key, value, "")
            elif kind in ("number", "flag"):
                terms[key] = constant(value, Type.NUMBER if kind == "number" else Type.TRUTH)
        for entry in entries:
            yield names_in(self.variant) | {name: [term] for name, term in (terms | entry).items()}


class _Words:
    """An option in a sentence. After a colon, a number may be given its noun."""

    def __init__(self, rule: _Recipe, key: str) -> None:
        self.rule, self.kind, self.value = rule, rule.types[key], getattr(rule.options, key)

    def __format__(self, noun: str) -> str:
        is_counted = noun and self.kind == "number"
        return amount(self.value, noun) if is_counted else str(self.bare())

    def bare(self) -> object:
        if self.kind == "number_by_piece":
            return series(amount(number, piece) for piece, number in self.value.items())
        if self.kind == "zone":
            return place(self.rule.variant, self.value, self.rule.sides)
        if self.kind == "pieces":
            return series(self.value)
        return self.value
