"""`variantry new`: a variant or a plugin to start from."""

import re
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

import variantry
from variantry import VariantryError, quote

new = typer.Typer(help="Write a variant or a plugin to start from.", no_args_is_help=True)
NewName = Annotated[str, typer.Argument(metavar="NAME", help="In lower case, such as camels.")]


@new.command("variant")
def new_variant(name: NewName) -> None:
    """Write NAME.toml, a commented variant to start from."""
    path = Path(name if name.lower().endswith(".toml") else f"{name}.toml")
    if not re.fullmatch(r"\w[\w-]{0,59}", path.stem):
        raise VariantryError(
            f"a name may have only letters, digits, _ and -, not {quote(path.stem)}"
        )
    _write(path, "variant.toml", path.stem)
    print(f"Wrote {path}. Next:\n  variantry check {path}\n  variantry play {path}")


@new.command("plugin")
def new_plugin(name: NewName) -> None:
    """Write the package NAME, with one rule, a variant and tests."""
    folder = Path(name)
    rule = re.sub("^variantry_", "", folder.name.lower().replace("-", "_"))
    if not re.fullmatch("[a-z]([a-z0-9_]{0,58}[a-z0-9])?", rule):
        raise VariantryError(
            f"a name needs a letter first, then only letters, digits, _ and -, not {quote(name)}"
        )
    installed = [n for plugin in variantry.plugins() for n in (*plugin.rules, *plugin.variants)]
    if rule in [*installed, "plugins", "apps", "variants"]:
        raise VariantryError(f'the name "{rule}" is already installed; choose another')
    if folder.exists():
        raise VariantryError(f"{folder} already exists")
    for path, template in {
        "pyproject.toml": "project.toml",
        "README.md": "readme.md",
        f"variantry_{rule}/__init__.py": "rule.py",
        f"variantry_{rule}/variants/{rule}.toml": "sample.toml",
        f"tests/test_{rule}.py": "test.py",
    }.items():
        _write(folder / path, template, rule)
    print(f'Wrote {folder}/. Next:\n  cd {folder}\n  pip install -e ".[test]"\n  pytest')


def _write(path: Path, template: str, name: str) -> None:
    text = files(__package__).joinpath("starters", f"{template}.txt").read_text("utf-8")
    title = re.sub("[_-]+", " ", name).title()
    for field, value in (("name", name), ("title", title), ("class", title.replace(" ", ""))):
        text = text.replace(f"<{field}>", value)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
