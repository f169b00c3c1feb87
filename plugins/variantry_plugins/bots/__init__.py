"""Choosing and analysing moves. The bundled players are in this package too."""

from .choosing import analyse, choose, players_for

__all__ = ["analyse", "choose", "players_for"]
