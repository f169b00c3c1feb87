"""The keys and limits of a definition, and the terms of a condition."""

import json
from inspect import signature
from typing import get_args

from pydantic import BaseModel

from variantry.definitions import tables
from variantry.game import move_text
from variantry.loading import options, sources, toml_files, validation
from variantry.model import betza, fen
from variantry.movement import size_limit
from variantry_plugins.conditions import vocabulary
from variantry_plugins.conditions.terms import terms_of
from variantry_plugins.fairy import options as fairy
from variantry_plugins.support.phrases import series

from .markdown import prose, table


def model_rows(model, prefix=""):
    for name, field in model.model_fields.items():
        if field.description is None:
            continue
        default = "required" if field.is_required() else f"`{json.dumps(field.default)}`"
        choices = [a for a in get_args(field.annotation) if isinstance(a, str)]
        if all(f"`{choice}`" in field.description for choice in choices):
            choices = []
        about = field.description + (
            f" It is {series(f'`{c}`' for c in choices)}." if choices else ""
        )
        key = prefix + (field.alias or name)
        yield f"`{key}`", "" if field.default in (None, [], {}, "") else default, about
        for inner in get_args(field.annotation):
            if (
                isinstance(inner, type)
                and issubclass(inner, BaseModel)
                and type(None) in get_args(field.annotation)
            ):
                yield from model_rows(inner, f"{key}.")


def keys(*names):
    models = [getattr(tables, name, None) or getattr(options, name) for name in names]
    return table(["key", "default", "meaning"], [row for m in models for row in model_rows(m)])


def terms():
    rows = []
    for each in sorted(terms_of(vocabulary), key=lambda t: t.function.__code__.co_firstlineno):
        names = list(signature(each.function).parameters)[1:]
        code = each.name + (f"({', '.join(names)})" if names else "")
        rows.append((f"`{code}`", each.gives.value, prose(each.function)))
    return table(["term", "it is", "meaning"], rows)


def limits():
    return table(
        ["what", "at most"],
        [
            (what, f"{limit:,}")
            for what, limit in {
                "bytes in a file": toml_files.MAX_BYTES,
                "levels of nesting": toml_files.MAX_NESTING,
                "TOML files in a variant, counting all its parents": sources.MAX_FILES,
                "files of the board, and ranks": tables.MAX_SIZE,
                "cells, counting holes and all layers": tables.MAX_CELLS,
                "sides": tables.MAX_SIDES,
                "kinds of piece": validation.MAX_PIECES,
                "rules": validation.MAX_RULES,
                "zones": validation.MAX_ZONES,
                "options": options.MAX_OPTIONS,
                "characters in a Betza text": tables.MAX_BETZA,
                "legs in one move": betza.MAX_LEGS,
                "steps in the table of moves, counted for one side": size_limit.MAX_STEPS,
                "a number in a test's `perft`": tables.MAX_PERFT,
                "characters in a FEN": fen.MAX_LENGTH,
                "characters in a move": move_text.MAX_LENGTH,
            }.items()
        ],
    )


def fairy_options():
    groups = {}
    for name, option in fairy.OPTIONS.items():
        groups.setdefault(option.becomes, []).append(f"`{name}`{'†' * option.sided}")
    groups["**not read**: a section that changes one is skipped"] = groups.pop("")
    groups["other spellings of the above"] = [f"`{name}`" for name in fairy.ALIASES]
    groups["nothing: they do not change the rules"] = [f"`{name}`" for name in fairy.IGNORED]
    return table(
        ["options", "become"], [(", ".join(names), what) for what, names in groups.items()]
    )


WRITERS = [fairy_options, keys, limits, terms]
