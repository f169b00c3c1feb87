"""Turning Fairy-Stockfish's variants.ini into definitions, and a variant into such a file.

In this package, "the engine" is Fairy-Stockfish and a "type" is one of its piece types.
"""

from .converting import Conversion, convert
from .exporting.section import export

__all__ = ["Conversion", "convert", "export"]
