"""Playing a playtest's games on a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib import import_module

from variantry import VariantryError, quote

CONNECT_SECONDS = 10


@contextmanager
def dask_executor(address: str) -> Iterator[Executor]:
    """The cluster plays a game again if its worker dies, and the game's seed makes it the same."""
    try:
        distributed = import_module("distributed")
    except ModuleNotFoundError:
        raise VariantryError(
            '--scheduler needs Dask; install it with pip install "variantry[cluster]"'
        ) from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise VariantryError(f"no Dask scheduler answers at {quote(address)}: {error}") from None
    with client:
        try:
            yield client.get_executor(pure=False)
        except distributed.KilledWorker as error:
            raise VariantryError(f"a game killed every worker that tried it: {error}") from None
