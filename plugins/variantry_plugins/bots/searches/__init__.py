"""The bot's ways of looking ahead. `builtin.py` picks one for each game."""
