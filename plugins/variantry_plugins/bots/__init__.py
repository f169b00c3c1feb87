"""Choosing and analysing moves. This package also holds the bundled players."""

from .choosing import analyse, choose, players_for

__all__ = ["analyse", "choose", "players_for"]
