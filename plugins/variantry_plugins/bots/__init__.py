"""Choosing and analysing moves. This package also holds the bundled players."""

from .choosing import analyse, choose, players_for
from .learning import piece_values

__all__ = ["analyse", "choose", "piece_values", "players_for"]
