import gc
import os
import shutil
from glob import glob
from itertools import count
from random import Random

import pytest
from hypothesis import settings

import variantry
from variantry.extension.registry import registry
from variantry.game import fen_reading

# The variants' tables of moves are large and live long, and looking through them again and again
# would take a fifth of the time.
gc.set_threshold(200_000, 20, 50)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()


def pytest_sessionfinish():
    gc.freeze()  # or freeing those tables one by one delays the exit


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """So that no test reads or changes what the bot has learned on this machine."""
    os.environ["VARIANTRY_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def _same_random_starts(monkeypatch):
    """A start without a seed differs from the one before it, but not from run to run."""
    seeds = count(1)
    monkeypatch.setattr(
        fen_reading, "Random", lambda seed: Random(next(seeds) if seed is None else seed)
    )


@pytest.fixture(scope="session")
def program():
    """The path of a system program. Its absence is a skip, unless skips are ruled out."""

    def find(name):
        elsewhere = os.pathsep.join(["/usr/games", "/usr/sbin", *glob("/usr/lib/postgresql/*/bin")])
        path = shutil.which(name) or shutil.which(name, path=elsewhere)
        if path is None:
            verdict = pytest.fail if os.environ.get("VARIANTRY_NO_SKIPS") else pytest.skip
            verdict(f"{name} is not installed")
        return path

    return find


@pytest.fixture
def install():
    """Installs rule classes for one test."""

    def add(*rules):
        for rule in rules:
            variantry.register(rule)

    yield add
    registry.cache_clear()
