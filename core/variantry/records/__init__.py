"""A game record as a tree of positions, and the base class of its file formats."""
