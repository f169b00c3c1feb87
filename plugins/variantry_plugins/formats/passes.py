"""Passes that a side is forced to make. Most records of Othello leave them out."""

from variantry import IllegalMove, Node, Position

PASS_WORDS = ("pass", "pa", "ps", "--")


def must_pass(position: Position) -> bool:
    moves = position.legal_moves()
    return len(moves) == 1 and moves[0].tag == "pass"


def add_move(node: Node, text: str, notation: str | None = None) -> Node:
    """Add the move after any pass that was left out, and return its node. Raises IllegalMove."""
    position, is_pass = node.position, text.lower() in PASS_WORDS
    if must_pass(position):
        try:
            return node.add(position.move("pass" if is_pass else text, notation))
        except IllegalMove:
            # A variation shares the pass with the move that it replaces.
            passed = (child for child in node.children if child.move in position.legal_moves())
            node = next(passed, None) or node.add(position.legal_moves()[0])
    elif is_pass and not position.legal_moves():  # some programs let both sides pass at the end
        return node
    return node.add(node.position.move("pass" if is_pass else text, notation))
