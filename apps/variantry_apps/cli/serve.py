"""`variantry serve`: the workshop and the HTTP service."""

from pathlib import Path
from typing import Annotated

import typer

from variantry import VariantryError

from ..support.plugin_files import REGISTERED
from .arguments import Plugins


def serve(
    file: Annotated[
        Path | None,
        typer.Argument(
            exists=True,
            dir_okay=False,
            help="A definition to show. The page follows each change to it.",
        ),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    database: Annotated[
        str,
        typer.Option(
            metavar="URL",
            envvar="VARIANTRY_DATABASE",
            help="The URL of a SQLite or PostgreSQL database.",
        ),
    ] = "sqlite:///variantry.db",
    rate: Annotated[
        int, typer.Option(min=1, help="How many requests a client may make each second.")
    ] = 1000,
    plugins: Plugins = None,
) -> None:
    """Run the workshop in a browser, and referee matches over HTTP."""
    try:
        from ..service import app, settings
    except ModuleNotFoundError as error:
        advice = 'install variantry with its extra, as in pip install ".[server]"'
        raise VariantryError(f"serve needs {error.name}; {advice}") from None
    app.serve(settings.Settings(database, rate, tuple(REGISTERED), file), host, port)
