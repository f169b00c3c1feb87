"""Calling the hooks of a variant's rules."""
