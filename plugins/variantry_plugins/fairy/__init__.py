"""Turning Fairy-Stockfish's variants.ini into definitions.

In this package, "the engine" is Fairy-Stockfish and a "type" is one of its piece types.
"""

from .converting import Conversion, convert

__all__ = ["Conversion", "convert"]
