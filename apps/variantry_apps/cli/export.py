"""`variantry export`: a variant as a Fairy-Stockfish definition."""

from pathlib import Path
from typing import Annotated

import typer

from variantry import DefinitionError, VariantryError

from .arguments import Plugins, Settings, VariantName, chosen_variant


def export(
    variant: VariantName,
    path: Annotated[
        Path | None,
        typer.Option("--to", metavar="variants.ini", help="The file to add the section to."),
    ] = None,
    name: Annotated[str | None, typer.Option(help="The name of the section.")] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace a section of that name that differs.")
    ] = False,
    settings: Settings = None,
    plugins: Plugins = None,
) -> None:
    """Write a variant as a section of Fairy-Stockfish's variants.ini. By default it is printed."""
    from variantry_plugins.fairy.exporting.ini_file import add_section
    from variantry_plugins.fairy.exporting.section import exported, section_name

    chosen = chosen_variant(variant, settings)
    name = section_name(chosen, name)
    try:
        section = exported(chosen)
    except DefinitionError as error:
        raise VariantryError("\n".join(f"{variant}: {each}" for each in error.problems)) from None
    if path is None:
        print(section.text(name), end="")
        return
    if path.suffix.lower() == ".toml":
        raise VariantryError(
            f"{path}: is the name of a definition; write to a file like variants.ini"
        )
    add_section(path, name, section.text(name), replace=force)
    print(f'Exported to {path} as "{name}".', *section.notes, sep="\n  ")
