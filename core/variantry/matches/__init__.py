"""Refereed games: actions, clocks, stakes and saving."""
