"""Portable Game Notation, and its dialects PDN for draughts and PGN4 for four sides."""
