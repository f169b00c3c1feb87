"""Installing the files and folders that `--plugin` names."""

import sys
from pathlib import Path
from traceback import walk_tb
from types import ModuleType

import variantry
from variantry import PluginError

REGISTERED: list[Path] = []  # for the processes that this one starts


def register_plugins(paths: list[Path] | None) -> None:
    for path in paths or ():
        if path.resolve() in REGISTERED:
            continue
        REGISTERED.append(path.resolve())
        if path.is_dir():
            variantry.register(path)
            continue
        name = f"{path.stem}_py"  # so that a file called json.py shadows nothing
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(path)
        try:
            exec(compile(path.read_bytes(), path, "exec"), vars(module))
        except Exception as error:
            lines = [
                n for frame, n in walk_tb(error.__traceback__) if frame.f_globals is vars(module)
            ]
            place = f"{path}:{lines[-1]}" if lines else path
            raise PluginError(f"{place}: {type(error).__name__}: {error}") from None
        tables = [
            t for p in variantry.plugins() for t in (p.rules, p.notations, p.formats, p.players)
        ]
        known = [each for table in tables for each in table.values()]
        if all(each.__module__ != name for each in known):  # the file may register for itself
            variantry.register(module)
