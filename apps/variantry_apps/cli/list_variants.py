"""`variantry list`: the installed variants."""

from typing import Annotated

import typer

from variantry import VariantryError, quote

from ..support.listing import entries, plain
from .arguments import Plugins

Wanted = Annotated[
    str, typer.Argument(help="List only those with this text in a name, an alias or a description.")
]


def list_variants(text: Wanted = "", plugins: Plugins = None) -> None:
    """List the installed variants, family by family."""
    found = [entry for entry in entries() if plain(text) in entry.words]
    if not found:
        raise VariantryError(f"no variant matches {quote(text)}")
    names, families = (max(len(getattr(e, key)) for e in found) for key in ("name", "family"))
    for entry in found:
        about = (
            f"Disabled: {entry.disabled.splitlines()[0]}" if entry.disabled else entry.description
        )
        print(f"{entry.name:{names}}  {entry.family:{families}}  {entry.title}. {about}".rstrip())
