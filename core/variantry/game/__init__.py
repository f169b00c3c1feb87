"""Variants, positions and rules, and the engine that lists and plays moves."""
