"""Choosing and analysing moves. This package also holds the bundled players."""

from .choosing import analyse, choose, choose_seen, players_for

__all__ = ["analyse", "choose", "choose_seen", "players_for"]
