"""`variantry backup`: a copy of the service's database."""

from pathlib import Path
from typing import Annotated

import typer

from .serve import Database, needing_the_server_extra


def backup(
    file: Annotated[Path, typer.Argument(help="The copy to make. It must not exist yet.")],
    database: Database = None,
) -> None:
    """Copy the service's SQLite database safely, even while the service runs."""
    with needing_the_server_extra("backup"):
        from ..service.operations.backup import back_up
    source, count = back_up(database, file)
    print(f"{file} has {count:,} {'match' if count == 1 else 'matches'} from {source}.")
