"""Holds any variant to the framework's invariants. This module is also a pytest plugin."""

from .invariants import check_variant, random_game
from .leaks import check_secrets
from .pairs import secret_pairs
from .pytest_hooks import pytest_addoption as pytest_addoption
from .pytest_hooks import pytest_collection_modifyitems as pytest_collection_modifyitems

__all__ = ["check_secrets", "check_variant", "random_game", "secret_pairs"]
