"""Solving problems and small games exactly."""

from .problems import Key, Solution, solve

__all__ = ["Key", "Solution", "solve"]
