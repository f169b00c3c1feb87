"""Reading Hex, whose points are named as in a1, and which has moves such as `swap-pieces`."""

import re
from collections.abc import Mapping
from itertools import pairwise
from string import ascii_lowercase

import variantry
from variantry import IllegalMove, Move, Node, RecordError, Variant, quote

from ... import roles
from .games import AMAZONS, GO, GOMOKU, HEX, SWAP
from .reading import ENDINGS, TreeReader
from .scanner import ScannedNode, ScannedTree

_SITE_GAMES = {"go": GO, "hex": HEX, "amazons": AMAZONS, "gomoku": GOMOKU}
_SWAPS, _SWAP_SIDES = (SWAP, "swap"), "swap-sides"
_OTHER = {"B": "W", "W": "B"}
_LETTER_PAIR = re.compile("[a-z]{2}")


def hex_variant(files: int, ranks: int, has_swap: bool) -> Variant:
    usual = variantry.load("hex", swap=has_swap)
    if (files, ranks) == (usual.board.files, usual.board.ranks):
        return usual
    definition = usual.definition()
    definition["board"] |= {"files": files, "ranks": ranks}
    far_edges = {"black": f"*{ranks}", "white": f"{ascii_lowercase[files - 1]}*"}
    (connection,) = (rule.key for rule in usual.rules if isinstance(rule, roles.Connection))
    definition["rules"][connection]["zones"][1] = far_edges
    return variantry.restore(usual.name, definition)


def _moves(tree: ScannedTree) -> list[tuple[ScannedNode, str, str]]:
    """Each move's node, letter and text. The main line comes first."""
    return [
        (node, letter, value.strip().lower())
        for node in tree.nodes
        for letter, values in node.properties.items()
        if letter in _OTHER
        for value in values
    ]


def _has_white_first(tree: ScannedTree) -> bool:
    """Whether W places the first stone on an empty board, and names its cell by two letters."""
    is_set_up = any(node.properties.keys() & {"AB", "AW", "PL"} for node in tree.nodes)
    first = _moves(tree)[:1]
    return not is_set_up and any(x == "W" and _LETTER_PAIR.fullmatch(at) for _, x, at in first)


def game_shown(tree: ScannedTree, tags: Mapping[str, str]) -> str:
    """For a game with no GM. Raises RecordError if it is one of Little Golem's other games."""
    is_little_golem = "littlegolem" in tags.get("SO", "").lower()
    event = re.match(r"([a-z]+)[0-9]*\.[a-z]", tags.get("EV", "").strip().lower())
    game = (tags.get("VA", "").lower() * is_little_golem) or (event[1] if event else "")
    if is_little_golem and game not in ("", *_SITE_GAMES):
        raise RecordError(f"this is a game of {quote(game)}, which cannot be read from SGF")
    if re.search("hexgui|playhex|hexworld", tags.get("AP", "").lower()):
        return HEX
    if game in _SITE_GAMES or tags.keys() & {"KM", "RU"}:
        return _SITE_GAMES.get(game, GO)
    texts = (text for _, _, text in _moves(tree))
    has_hex_moves = any(re.fullmatch("[a-z][0-9]{1,2}|swap.*", text) for text in texts)
    return HEX if has_hex_moves or (is_little_golem and _has_white_first(tree)) else GO


def straighten(tree: ScannedTree) -> None:
    """Rewrite the moves of other programs as the standard has them. Raises RecordError."""
    if _has_white_first(tree):  # Little Golem's moves have W for the first player, who is PB
        for node in tree.nodes:
            node.properties = {_OTHER.get(name, name): v for name, v in node.properties.items()}
    # Programs use either word for either swap, so the colour of the next stone tells which it was.
    moves = _moves(tree)
    for (node, letter, text), (after, next_letter, next_text) in pairwise(moves):
        if not text.startswith("swap"):
            continue
        before = after.parent
        while before and not before.properties.keys() & _OTHER:  # such as a node with a comment
            before = before.parent
        if before is not node or next_text in ENDINGS:
            continue
        if text in _SWAPS and next_letter == letter == "W":
            node.properties[letter] = [_SWAP_SIDES]
        elif text == _SWAP_SIDES and next_letter == "B":
            cause = "after swap-sides the board is as it was, so the next stone must be White's"
            raise RecordError(cause, line=after.line)


def has_swap(tree: ScannedTree) -> bool:
    return any(text in _SWAPS for _, _, text in _moves(tree))


class HexReader(TreeReader):
    def cell(self, name: str, value: str) -> int | None:
        board, text = self.variant.board, value.strip().lower()
        if _LETTER_PAIR.fullmatch(text):
            text = f"{text[0]}{ascii_lowercase.index(text[1]) + 1}"
        if (cell := board.cell(text)) is None:
            size = f"{board.files} by {board.ranks}"
            raise RecordError(f"{name}: {quote(value)} is not a cell on a {size} board")
        return cell

    def play(self, node: Node, letter: str, value: str, fault: RecordError) -> Node:
        word, side = value.strip().lower(), self.sides[letter]
        if word == _SWAP_SIDES:
            cause = "the players exchanged colours, which leaves the board as it is"
            self.tree.notes.append(RecordError(cause, line=fault.line, move=fault.move))
        elif word in ("", "pass"):
            return node.force(Move("--", tag="null"), side)
        elif word in _SWAPS:
            try:
                return node.add("swap")
            except IllegalMove as error:
                raise RecordError(error.reason, move=fault.move) from None
        else:
            return super().play(node, letter, value, fault)
        return node
