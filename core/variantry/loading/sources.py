"""From a name, a file or text to a playable variant."""

import os
import re
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import tomli
import tomli_w

from ..errors import DefinitionError, Problem, nearest, quote, unknown
from ..extension.registry import registry
from ..game.variant import Variant, build_variant
from .inheritance import Flattened, Layer
from .options import Choices

MAX_BYTES = 100_000
MAX_NESTING = 12
MAX_FILES = 32


def load(source: str | os.PathLike[str], /, **options: object) -> Variant:
    """The variant with an installed name or alias (a str), or in a file (a Path).

    `options` are those that the definition declares. Raises DefinitionError.
    """
    return Source(source).build(options)


def loads(text: str, /, **options: object) -> Variant:
    """The variant that TOML text defines, named "custom". It can extend installed names only."""
    return Source(None, text).build(options)


def restore(name: str, definition: Mapping[str, Any]) -> Variant:
    """The variant with this name and `definition()`, whatever is installed under the name now."""
    try:
        text = tomli_w.dumps({key: v for key, v in definition.items() if key != "extends"})
    except (TypeError, ValueError, AttributeError, RecursionError):
        raise DefinitionError(Problem("a definition is tables of plain values")) from None
    source = Source(None, text, MAX_FILES * MAX_BYTES)  # it holds all that its ancestors did
    source.child.name = name
    return source.build({})


class Source:
    """A definition with its ancestors, each file read once. Raises DefinitionError."""

    def __init__(
        self, source: str | os.PathLike[str] | None, text: str = "", most: int = MAX_BYTES
    ) -> None:
        self._layers: dict[str, Layer] = {}
        self._open: list[Layer] = []
        self._problems: list[Problem] = []
        self._orphaned = False
        if source is None:
            self.child = self._with_ancestors(_parse(text, "custom", "<text>", most), None)
        else:
            path = _installed(source) if isinstance(source, str) else Path(source)
            self.child = self._read(path, installed=isinstance(source, str))
        if self._orphaned:  # without its parent, all that a file leaves out would be reported
            self.child.ancestors = [x for x in self._layers.values() if x is not self.child]
            raise DefinitionError(*Flattened(self.child).placed(self._problems))
        self.flat = Flattened(self.child)

    def build(self, options: Mapping[str, object]) -> Variant:
        flat = self.flat
        choices = Choices(flat.data.get("options", {}), options)
        data = choices.apply(flat.data)
        known = [*self._problems, *flat.problems, *choices.problems]
        try:
            return build_variant(self.child.name, data, flat.removed, known)
        except DefinitionError as error:
            # A key that a faulty option left unset is no second mistake.
            unset = choices.unset if choices.problems else ()
            problems = [p for p in error.problems if p in known or p.key not in unset]
            raise DefinitionError(*flat.placed([*known, *problems])) from None

    def _read(self, path: Path, *, installed: bool) -> Layer:
        layer = _read(path, path.name if installed else str(path))
        identity = os.path.realpath(path)
        if identity not in self._layers:
            layer.installed = installed
            self._layers[identity] = layer
            self._with_ancestors(layer, path.parent)
        return self._layers[identity]

    def _with_ancestors(self, layer: Layer, folder: Path | None) -> Layer:
        slip = next(iter(get_close_matches("extends", layer.data, 1, 0.8)), "extends")
        extends = layer.data.get(slip, [])
        parents = extends if isinstance(extends, list) else [extends]
        self._open.append(layer)
        for name in parents[: MAX_FILES + 1]:
            try:
                if max(len(self._layers), len(parents)) > MAX_FILES:
                    raise ValueError(f"a variant is made of at most {MAX_FILES} files")
                parent = self._parent(name, layer, folder)
            except ValueError as error:
                self._problems.append(Problem(str(error), (slip,), layer.label))
                self._orphaned = True
                if len(parents) > MAX_FILES:
                    break
                continue
            layer.ancestors = list(dict.fromkeys([*layer.ancestors, *parent.ancestors, parent]))
        return self._open.pop()

    def _parent(self, name: object, layer: Layer, folder: Path | None) -> Layer:
        if not isinstance(name, str):
            raise ValueError(f"should be a name or a list of names, not {quote(name)}")
        if name.lower().endswith(".toml"):
            if folder is None or Path(name).anchor:
                raise ValueError("only a file on disk can extend a path, and only a relative one")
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
                self._problems.append(Problem(str(error), ("extends",), layer.label))
                path = registry().variants[guess]
            parent = self._read(path, installed=True)
        if parent in self._open:
            cycle = [*self._open[self._open.index(parent) :], parent]
            raise ValueError("the parents form a cycle: " + " > ".join(x.name for x in cycle))
        return parent


def _installed(name: str) -> Path:
    variants = registry().variants
    if name in variants:
        return variants[name]
    spellings = dict(variants)
    for path in variants.values():
        try:
            aliases = _read(path, path.name).data.get("aliases")
        except DefinitionError:
            continue  # that file reports its own fault when it is asked for
        for alias in aliases if isinstance(aliases, list) else ():
            spellings.setdefault(str(alias), path)
    for spelling, path in spellings.items():
        if _plain(spelling) == _plain(name):
            return path
    message = unknown("variant", name, spellings) + registry().failures()
    if name.lower().endswith(".toml"):
        message = f"no variant {quote(name)}; to load a file, pass a pathlib.Path"
    raise DefinitionError(Problem(message))


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def _read(path: Path, label: str) -> Layer:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_BYTES + 1)
    except UnicodeDecodeError:
        raise DefinitionError(Problem("is not UTF-8 text; save it as UTF-8", file=label)) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise DefinitionError(Problem(f"cannot be read: {cause}", file=label)) from None
    return _parse(text, path.stem, label)


def _parse(text: str, name: str, label: str, most: int = MAX_BYTES) -> Layer:
    if len(text[: most + 1].encode(errors="replace")) > most:
        raise DefinitionError(Problem(f"is longer than {most:,} bytes", file=label))
    too_deep = DefinitionError(Problem(f"nests more than {MAX_NESTING} levels deep", file=label))
    text = text.removeprefix("\ufeff")
    try:
        data = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        message = f"not valid TOML at column {error.colno}: {error.msg}"
        if error.msg == "Invalid value":
            message += '; text goes in straight quotes, as in "this"'
        raise DefinitionError(Problem(message, (), label, error.lineno, error.colno)) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise DefinitionError(Problem("holds a number that is too long", file=label)) from None
    level: list[Any] = [data]
    for _ in range(MAX_NESTING):
        level = [item for v in level for item in (v.values() if isinstance(v, dict) else v)]
        if any(isinstance(item, int) and item.bit_length() > 64 for item in level):
            raise DefinitionError(Problem("holds a number that is too long", file=label))
        level = [item for item in level if isinstance(item, dict | list)]
    if level:
        raise too_deep
    return Layer(name, label, text, data)
