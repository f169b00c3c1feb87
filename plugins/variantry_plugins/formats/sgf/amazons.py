"""Reading Amazons, in which a move is three points: from where, to where, and the arrow."""

import re

import variantry
from variantry import Node, Position, RecordError, Variant, quote

from .reading import TreeReader
from .scanner import ScannedNode, ScannedTree

_POINT = re.compile("[a-z](?:[a-z]|[0-9]{1,2})")
_NEAR, _FAR = ("dj", "gj", "ag", "jg"), ("da", "ga", "ad", "jd")


def amazons_variant(files: int, ranks: int) -> Variant:
    usual = variantry.load("amazons")
    if (files, ranks) == (usual.board.files, usual.board.ranks):
        return usual
    definition = usual.definition()
    definition["board"] |= {"files": files, "ranks": ranks}
    definition["start"] = "/".join([f"q{files - 1}", *[str(files)] * (ranks - 2), f"{files - 1}Q"])
    return variantry.restore(usual.name, definition)


class AmazonsReader(TreeReader):
    set_up_names = (*TreeReader.set_up_names, "AA")

    def __init__(self, tree: ScannedTree, variant: Variant) -> None:
        super().__init__(tree, variant)
        arrow = next(name for name, kind in variant.kinds.items() if kind.neutral)
        self.stones["A"] = variant.pieces([arrow])[0]

    def start(self, root: ScannedNode, tags: dict[str, str]) -> Position:
        if "AA" in tags:
            root.properties["AA"] = [tags.pop("AA")]
        early = self.before_the_moves()
        if not any(node.properties.keys() & {"AB", "AW"} for node in early):
            if (self.variant.board.files, self.variant.board.ranks) != (10, 10):
                raise RecordError("on a board of this size, AB and AW must place the amazons")
            # The standard puts Black at the bottom, but game sites put White there.
            letter = self.next_mover[root] or "B"
            first = _POINT.match("".join(early[-1].properties.get(letter, ())).strip().lower())
            is_far = first and self.cell(letter, first[0]) in [self.cell("", at) for at in _FAR]
            near, far = ("AB", "AW") if (letter == "B") != bool(is_far) else ("AW", "AB")
            root.properties |= {near: list(_NEAR), far: list(_FAR)}
        return self.set_up(self.variant.blank().freeze(), root, is_root=True)

    def play(self, node: Node, letter: str, value: str, fault: RecordError) -> Node:
        text = re.sub(r"[-/x,()\s]", "", value.lower())
        points = _POINT.findall(text)
        if len(points) not in (2, 3) or "".join(points) != text:
            cause = f"{quote(value)} is not a move, which is three points such as djddgd"
            raise RecordError(cause, move=fault.move)
        names = []
        for point in points:
            if (cell := self.cell(letter, point)) is None:
                raise RecordError(f"{quote(point)} is not on the board", move=fault.move)
            names.append(self.variant.board.names[cell])
        self.require_turn(node, letter, fault)
        node = self.step(node, names[0] + names[1], fault)
        return self.step(node, f"@{names[2]}", fault) if names[2:] else node
