"""A variant's rules in plain words."""

from typing import Any

from variantry import Variant

from .piece_diagrams import LEGEND, diagrams
from .piece_text import in_words


def rulebook(variant: Variant) -> dict[str, Any]:
    """Plain data: the board, the options, each piece with its diagrams, and each rule's text."""
    board = variant.board
    start = None if variant.disabled else variant.start(0)
    cells = "points" if variant.display.style == "lines" else "squares"
    summary = f"The board has {board.files} by {board.ranks} {cells}."
    return {
        "name": variant.name,
        "title": variant.title,
        "description": variant.description,
        "disabled": variant.disabled,
        "summary": summary + (f" {start.turn.capitalize()} moves first." if start else ""),
        "board": {"files": board.files, "ranks": board.ranks},
        "sides": list(variant.sides),
        "start": start and start.fen(),
        "options": variant.definition().get("options", {}),
        "legend": LEGEND,
        "pieces": [
            {
                "name": name,
                "letter": kind.letter,
                "text": in_words(variant, name),
                "diagrams": diagrams(variant, name),
            }
            for name, kind in variant.kinds.items()
        ],
        "rules": [{"name": key, "text": text} for key, text in variant.describe().items()],
    }
