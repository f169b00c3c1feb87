"""Merging a definition and its ancestors into one set of tables."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any

from ..definitions.wording import shown
from ..errors import MAX_PROBLEMS, Key, Problem, unknown
from .causes import cause_of
from .key_offsets import locate
from .options import is_reference

_NOT_INHERITED = ("title", "description", "aliases", "suffix", "format", "tests")
_REMOVABLE = ("rules", "pieces", "zones")


@dataclass(eq=False)
class SourceFile:
    """One file. `label` is how messages refer to it."""

    name: str
    label: str
    text: str
    data: dict[str, Any]
    installed: bool = False
    ancestors: list["SourceFile"] = field(default_factory=list)

    @cached_property
    def offsets(self) -> dict[Key, int]:
        return locate(self.text)


Setting = tuple[SourceFile, Any]


class MergedFiles:
    """`data` is the result, and `removed` says which file took out each missing entry."""

    def __init__(self, child: SourceFile) -> None:
        self.removed: dict[Key, str] = {}
        self.problems: list[Problem] = []
        self._child = child
        self._sources: dict[Key, SourceFile] = {}
        settings = [
            (file, {k: v for k, v in file.data.items() if k not in _NOT_INHERITED})
            for file in child.ancestors
        ]
        self.data: dict[str, Any] = self._merge([*settings, (child, child.data)], ())
        self.data.pop("extends", None)

    def placed(self, problems: Iterable[Problem]) -> list[Problem]:
        """Each problem once, at the line that is to be mended, in the order of the lines."""
        found = dict.fromkeys(map(self._place, islice(problems, MAX_PROBLEMS)))
        return sorted(found, key=lambda p: (p.file != self._child.label, p.file, p.line or 0))

    def _place(self, problem: Problem) -> Problem:
        child, key = self._child, problem.key
        file = next((self._sources[p] for p in _prefixes(key) if p in self._sources), child)
        if problem.file:
            files = (child, *child.ancestors)
            file = next((each for each in files if each.label == problem.file), child)
        elif file.installed and file is not child and not child.installed:
            # That parent is sound by itself, so the fault lies in what this file changed.
            inherited = {each for parent in child.ancestors for each in parent.offsets}
            key = cause_of(problem, child.offsets, inherited)
            message = f"{problem.message} (this key is inherited from {file.name})"
            problem, file = replace(problem, message=message, column=None), child
        if problem.line or not key:
            return replace(problem, file=problem.file or file.label)
        offset = next((file.offsets[p] for p in _prefixes(key) if p in file.offsets), None)
        if offset is None:
            offset = file.offsets.get(("extends",), 0)
        text, column = file.text, None
        if problem.column and re.match("\"[^\"]|'[^']", text[offset : offset + 2]):
            column = offset - text.rfind("\n", 0, offset) + problem.column
        line = text.count("\n", 0, offset) + 1
        return replace(problem, file=file.label, line=line, column=column)

    def _merge(self, settings: list[Setting], key: Key) -> Any:
        """The value at `key`, from each file's setting of it; None if it is taken out."""
        if key[:1] == ("rules",) and len(key) == 2:
            settings = [(file, {} if value is True else value) for file, value in settings]
        live = [
            (file, value)
            for file, value in settings
            if not any(
                file in later.ancestors and not (_is_table(value) and _is_table(override))
                for later, override in settings
            )
        ]
        self._sources[key] = live[-1][0]
        if all(_is_table(value) for _, value in live):
            return self._merge_tables(live, key)
        removers = [file for file, value in live if value is False]
        if removers and len(key) == 2 and key[0] in _REMOVABLE:
            # Adjusting an entry is no vote for keeping it, but bringing in one's own is.
            inherited = [file for file, _ in settings if file in removers[0].ancestors]
            if all(v is False or set(inherited) & set(file.ancestors) for file, v in live):
                self.removed[key] = "this file" if removers[0] is self._child else removers[0].name
                return None
        if key == ("family",):  # no reason to refuse a game, and the parents' order must not matter
            return min((value for _, value in live), key=str)
        first, value = live[0]
        for other, other_value in live[1:]:
            if other_value != value and key != ("extends",):
                message = (
                    f"{first.name} says {shown(value)} but {other.name} says {shown(other_value)}; "
                    "set the key in this file to choose between them"
                )
                self.problems.append(Problem(message, key, self._child.label))
                break
        return value

    def _merge_tables(self, tables: list[Setting], key: Key) -> dict[str, Any]:
        by_name: dict[str, list[Setting]] = {}
        for file, table in tables:
            for name, value in table.items():
                by_name.setdefault(name, []).append((file, value))
        merged = {name: self._merge(settings, (*key, name)) for name, settings in by_name.items()}
        merged = {name: value for name, value in merged.items() if value is not None}
        for name, settings in by_name.items():
            stray = (*key, name) in self.removed and all(value is False for _, value in settings)
            if stray and len(self.problems) < MAX_PROBLEMS:
                message = unknown(f"inherited {str(key[0])[:-1]}", name, merged)
                self.problems.append(Problem(message, (*key, name), settings[0][0].label))
        return merged


def _is_table(value: object) -> bool:
    return isinstance(value, dict) and not is_reference(value)


def _prefixes(key: Key) -> list[Key]:
    return [key[:length] for length in range(len(key), 0, -1)]
