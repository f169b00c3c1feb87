"""A small language in which a definition asks about a move or a position."""

from .cells import as_cells, cells_in
from .facts import Facts
from .terms import Cells, GivesTerms, Kind, term

__all__ = ["Cells", "Facts", "GivesTerms", "Kind", "as_cells", "cells_in", "term"]
