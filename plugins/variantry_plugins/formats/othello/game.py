"""What the formats of Othello share."""

from collections.abc import Iterable

from variantry import IllegalMove, Node, Outcome, Position, RecordError, quote

from ..passes import add_move
from ..results import UNKNOWN, on_board


def play(node: Node, words: Iterable[str]) -> Node:
    """Add the moves, and return the last node. Raises RecordError."""
    for word in words:
        try:
            node = add_move(node, word.lower())
        except IllegalMove as error:
            move = f"{node.position.number}. {quote(word)[1:-1]}"
            raise RecordError(error.reason, move=move) from None
    return node


def outcome_for(lead: float, end: Position, reason: str | None = None) -> Outcome:
    """The result if Black is ahead by so many discs. The board's own has more details."""
    winner, shown = end.variant.sides[lead < 0] if lead else None, on_board(end)
    if shown and shown.winner == winner and not reason:
        return shown
    return Outcome(winner, reason or UNKNOWN)
