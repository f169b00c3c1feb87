"""Choosing and analysing moves. This package also holds the bundled players."""

from .choosing import accepts_draw, analyse, choose, choose_seen, players_for
from .learning import piece_values

__all__ = ["accepts_draw", "analyse", "choose", "choose_seen", "piece_values", "players_for"]
