"""The folders of a package, from import-linter's lists and each folder's docstring."""

import ast
import tomllib
from importlib.resources import files
from pathlib import Path

from .markdown import prose, table


def layers(package):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    contracts = project["tool"]["importlinter"]["contracts"]
    (order,) = (each["layers"] for each in contracts if each.get("containers") == [package])
    names = [name for layer in reversed(order) for name in layer.split(" | ")]
    return table([f"in `{package}`", "what it holds"], [row(files(package), n) for n in names])


def row(folder, name):
    is_module = (folder / f"{name}.py").is_file()
    source = folder / f"{name}.py" if is_module else folder / name / "__init__.py"
    about = ast.get_docstring(ast.parse(source.read_text("utf-8"))).split("\n\n")[0]
    return f"`{name}.py`" if is_module else f"`{name}/`", prose(about)


WRITERS = [layers]
