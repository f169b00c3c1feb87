"""From a name, a file or text to a playable variant."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from ..definitions.checked import as_toml
from ..definitions.fields import Scope, listed
from ..definitions.wording import should_be
from ..errors import DefinitionError, Key, Problem, nearest, quote, unknown
from ..extension.registry import registry
from ..game.parts import VariantParts
from ..game.variant import Variant
from .builder import build_parts
from .inheritance import MergedFiles, SourceFile
from .options import OptionValues
from .toml_files import MAX_BYTES, parse_text, read_file

MAX_FILES = 32


class _Pair(NamedTuple):
    """A variant with no file, whose name is that of one parent with the `suffix` of the other."""

    name: str
    parents: list[str]


def load(source: str | os.PathLike[str], /, **options: object) -> Variant:
    """Load a variant. A `str` is the name or alias of an installed variant, and a `Path` is a file.

    The keyword arguments set the variant's options, as in `load("go", size=9)`. Raises
    DefinitionError.
    """
    return Source(source).build(options).variant


def loads(text: str, /, **options: object) -> Variant:
    """Load a variant from TOML text. Its name is "custom". The text can extend installed variants,
    but not files.
    """
    return Source(None, text).build(options).variant


def restore(name: str, definition: Mapping[str, Any]) -> Variant:
    """Build a variant again from its name and the data that its `definition()` gave. It does not
    matter what is installed under that name now.
    """
    try:
        text = as_toml(definition)
    except (TypeError, ValueError, AttributeError, RecursionError):
        raise DefinitionError(
            Problem("a definition must hold only tables, lists, text, numbers and booleans")
        ) from None
    source = Source(None, text, MAX_FILES * MAX_BYTES)  # it holds all that its ancestors did
    source.child.name = name
    return source.build({}, is_stored=True).variant


class Source:
    """A definition with its ancestors, each file read once. Raises DefinitionError."""

    def __init__(
        self, source: str | os.PathLike[str] | None, text: str = "", most: int = MAX_BYTES
    ) -> None:
        self._files: dict[str, SourceFile] = {}
        self._open: list[SourceFile] = []
        self._problems: list[Problem] = []
        self._lacks_parent = False
        if source is None:
            self.child = self._with_ancestors(parse_text(text, "custom", "<text>", most), None)
        elif isinstance(source, str):
            self.child = self._read_installed(_installed(source))
        else:
            self.child = self._read(Path(source), installed=False)
        if self._lacks_parent:  # without its parent, all that a file leaves out would be reported
            self.child.ancestors = [x for x in self._files.values() if x is not self.child]
            raise DefinitionError(*MergedFiles(self.child).placed(self._problems))
        self.merged = MergedFiles(self.child)

    def build(self, options: Mapping[str, object], is_stored: bool = False) -> VariantParts:
        merged = self.merged
        choices = OptionValues(merged.data, options)
        data = choices.apply()
        known = [*self._problems, *merged.problems, *choices.problems]
        try:
            return build_parts(self.child.name, data, Scope([*known], merged.removed, is_stored))
        except DefinitionError as error:
            # A key that a faulty option left unset is no second mistake.
            unset = choices.unset if choices.problems else ()
            problems = [
                replace(p, key=choices.as_written(p.key))
                for p in error.problems
                if p not in known and p.key not in unset
            ]
            raise DefinitionError(*merged.placed([*known, *problems])) from None

    def _read_installed(self, found: Path | _Pair) -> SourceFile:
        if isinstance(found, Path):
            return self._read(found, installed=True)
        if found.name not in self._files:
            text = tomli_w.dumps({"extends": found.parents, "title": found.name.capitalize()})
            self._files[found.name] = parse_text(text, found.name, found.name, MAX_BYTES)
            self._with_ancestors(self._files[found.name], None)
        return self._files[found.name]

    def _read(self, path: Path, *, installed: bool) -> SourceFile:
        file = read_file(path, path.name if installed else str(path))
        identity = os.path.realpath(path)
        if identity not in self._files:
            file.installed = installed
            if installed:
                _require_its_own_names(file, path)
            self._files[identity] = file
            self._with_ancestors(file, path.parent)
        return self._files[identity]

    def _with_ancestors(self, file: SourceFile, folder: Path | None) -> SourceFile:
        key = next(iter(get_close_matches("extends", file.data, 1, 0.8)), "extends")
        extends = file.data.get(key, [])
        parents = extends if isinstance(extends, list) else [extends]
        self._open.append(file)
        for index, name in enumerate(parents[: MAX_FILES + 1]):
            place: Key = (key, index) if isinstance(extends, list) else (key,)
            try:
                if max(len(self._files), len(parents)) > MAX_FILES:
                    raise ValueError(f"a variant and its parents can be at most {MAX_FILES} files")
                parent = self._parent(name, file, folder, place)
            except ValueError as error:
                self._problems.append(Problem(str(error), place, file.label))
                self._lacks_parent = True
                if len(parents) > MAX_FILES:
                    break
                continue
            file.ancestors = list(dict.fromkeys([*file.ancestors, *parent.ancestors, parent]))
        return self._open.pop()

    def _parent(self, name: object, file: SourceFile, folder: Path | None, key: Key) -> SourceFile:
        if not isinstance(name, str):
            raise ValueError(should_be("a name or a list of names", name))
        if name.lower().endswith(".toml"):
            if folder is None or Path(name).anchor:
                raise ValueError(
                    "only a file on disk can extend another file, and the path must be relative"
                )
            if not os.path.isfile(folder / name):
                raise ValueError(unknown("file", name, (p.name for p in folder.glob("*.toml"))))
            parent = self._read(folder / name, installed=False)
        else:
            try:
                path = _installed(name)
            except DefinitionError as error:
                if folder and os.path.isfile(folder / f"{name}.toml"):
                    raise ValueError(f"to extend the file, write {quote(name + '.toml')}") from None
                if (guess := nearest(name, registry().variants)) is None:
                    raise ValueError(str(error)) from None
                # Going on with the likely parent finds the file's other problems too.
                self._problems.append(Problem(str(error), key, file.label))
                path = registry().variants[guess]
            parent = self._read_installed(path)
        if parent in self._open:
            cycle = [*self._open[self._open.index(parent) :], parent]
            raise ValueError("the parents form a cycle: " + " > ".join(x.name for x in cycle))
        return parent


def _require_its_own_names(file: SourceFile, path: Path) -> None:
    """With another plugin's rule in place of its own, an installed variant would be another
    game.
    """
    rules = file.data.get("rules")
    tables = rules.items() if isinstance(rules, dict) else ()
    needs = {
        "rules": [t.get("use", key) if isinstance(t, dict) else key for key, t in tables],
        "variants": listed(file.data.get("extends", [])),
        "notations": listed(file.data.get("notations", [])),
    }
    for what, names in needs.items():
        for name in registry().lost_names(path, what).intersection(map(str, names)):
            message = (
                f'it needs "{name}" from its own {what}, but another plugin has taken that name; '
                "rename that one, or remove it"
            )
            raise DefinitionError(Problem(message, file=file.label))


def _installed(name: str) -> Path | _Pair:
    variants = registry().variants
    if name in variants:
        return variants[name]
    spellings, suffixes = dict(variants), dict[str, str]()
    for path in variants.values():
        try:
            data = read_file(path, path.name).data
        except DefinitionError:
            continue  # that file reports its own fault when it is asked for
        aliases = data.get("aliases")
        for alias in aliases if isinstance(aliases, list) else ():
            spellings.setdefault(str(alias), path)
        if suffix := data.get("suffix"):
            suffixes[path.stem] = str(suffix)
    paths = {_plain(spelling): path for spelling, path in reversed(spellings.items())}
    if path_found := paths.get(_plain(name)):
        return path_found
    for other, suffix in suffixes.items():
        if base := paths.get(_plain(name).removesuffix(_plain(suffix))):
            if whole := paths.get(_plain(base.stem + suffix)):  # the name began with an alias
                return whole
            return _Pair(base.stem + suffix, [base.stem, other])
    message = unknown("variant", name, spellings) + registry().failures()
    if name.lower().endswith(".toml"):
        message = f"no variant {quote(name)}; to load a file in Python, pass a pathlib.Path"
    error = DefinitionError(Problem(message))
    error.code = "no_such_variant"
    raise error


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()
