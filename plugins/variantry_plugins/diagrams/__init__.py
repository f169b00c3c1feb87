"""SVG pictures of positions."""

from .picture import svg

__all__ = ["svg"]
