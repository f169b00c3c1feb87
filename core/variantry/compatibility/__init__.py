"""Keeping what earlier releases wrote usable."""
