"""Playtests: the bot plays a variant against itself many times, and the games are summed up."""

from .running import compare, playtest

__all__ = ["compare", "playtest"]
