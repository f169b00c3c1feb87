"""Reading Hex, whose points are named as in a1, and which has moves such as `swap-pieces`."""

from string import ascii_lowercase

import variantry
from variantry import IllegalMove, Node, Outcome, Record, RecordError, Variant, quote

from .games import SWAP
from .reading import TreeReader
from .scanner import ScannedTree

_ENDINGS = {"resign": "resignation", "forfeit": "forfeit"}


def hex_variant(files: int, ranks: int, has_swap: bool) -> Variant:
    usual = variantry.load("hex", swap=has_swap)
    if (files, ranks) == (usual.board.files, usual.board.ranks):
        return usual
    definition = usual.definition()
    definition["board"] |= {"files": files, "ranks": ranks}
    far_edges = {"black": f"*{ranks}", "white": f"{ascii_lowercase[files - 1]}*"}
    definition["rules"]["connection"]["zones"][1] = far_edges
    return variantry.restore(f"hex-{files}x{ranks}", definition)


def has_swap(tree: ScannedTree) -> bool:
    moves = (v for node in tree.nodes for letter in "BW" for v in node.properties.get(letter, ()))
    return any(value.strip().lower() in (SWAP, "swap") for value in moves)


class HexReader(TreeReader):
    def __init__(self, tree: ScannedTree, variant: Variant) -> None:
        super().__init__(tree, variant)
        self.endings: dict[Node, Outcome] = {}

    def record(self, tags: dict[str, str]) -> Record:
        record = super().record(tags)
        record.outcome = self.endings.get(record.main_line[-1])
        return record

    def cell(self, name: str, value: str) -> int | None:
        board = self.variant.board
        if (cell := board.cell(value.strip())) is None:
            size = f"{board.files} by {board.ranks}"
            raise RecordError(f"{name}: {quote(value)} is not a cell on a {size} board")
        return cell

    def play(self, node: Node, letter: str, value: str, fault: RecordError) -> Node:
        word, side = value.strip().lower(), self.sides[letter]
        if word in _ENDINGS:
            self.endings[node] = Outcome(self.variant.opponent(side), _ENDINGS[word])
        elif word == "swap-sides":
            cause = "the players exchanged colours, which leaves the board as it is"
            self.tree.notes.append(RecordError(cause, line=fault.line, move=fault.move))
        elif word in (SWAP, "swap"):
            try:
                return node.add("swap")
            except IllegalMove as error:
                raise RecordError(error.reason, move=fault.move) from None
        else:
            return super().play(node, letter, value, fault)
        return node
