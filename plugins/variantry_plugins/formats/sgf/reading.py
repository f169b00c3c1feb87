"""From a tree of SGF properties to a record."""

import math
import re
from contextlib import suppress
from string import ascii_letters

from variantry import (
    IllegalMove,
    Move,
    Node,
    Outcome,
    Position,
    Record,
    RecordError,
    Variant,
    quote,
)

from ... import roles
from ...support.other_rules import first, has
from ..results import sgf_result, sgf_sides, stated_outcome
from . import rulesets
from .scanner import ScannedNode, ScannedTree

ANNOTATIONS = {1: ("TE", "1"), 2: ("BM", "1"), 3: ("TE", "2"), 4: ("BM", "2")}
ANNOTATIONS |= {5: ("IT", ""), 6: ("DO", "")}
OTHER_ANNOTATIONS = "NAG"  # a private property, for annotations that SGF has no property for
ENDINGS = {"resign": "resignation", "forfeit": "forfeit"}
_SET_UP = ("AE", "AB", "AW")
_NODE_PROPERTIES = {"B", "W", "C", "PL", "BL", "WL", OTHER_ANNOTATIONS}
_POINT_LISTS = {"CR", "DD", "MA", "SL", "SQ", "TR", "VW", "TB", "TW", *_SET_UP}
_NODE_PROPERTIES |= {"AR", "LB", "LN", "TE", "BM", "IT", "DO", *_POINT_LISTS}
_POINTS = re.compile(r"[a-zA-Z]{2}(?:\s*:\s*[a-zA-Z]{2})?")


def is_tag(name: str, value: str) -> bool:
    """Whether this property of the first node is a fact about the whole game."""
    return name not in _NODE_PROPERTIES or (name == "TE" and not _is_emphasis(value))


def _is_emphasis(value: str) -> bool:
    """In TE, a 1 or 2 marks a good move. Old collections put the game's title there instead."""
    return value.strip() in ("", "1", "2")


def _split_points(value: str) -> list[str]:
    """The points in a value such as `cc,gg`, which should have been two values."""
    is_list = not _POINTS.sub("", value).strip(",; \t\n")
    return (is_list and _POINTS.findall(value)) or [value]


class TreeReader:
    """Reads Go. The readers of the other games change what they must."""

    set_up_names: tuple[str, ...] = _SET_UP

    def __init__(self, tree: ScannedTree, variant: Variant) -> None:
        self.tree, self.variant = tree, variant
        self.sides = dict(zip("BW", sgf_sides(variant), strict=True))
        stone = next(name for name, kind in variant.kinds.items() if not kind.neutral)
        self.stones = {letter: variant.piece(stone, side) for letter, side in self.sides.items()}
        self.faults: list[RecordError] = []
        self.endings: dict[Node, Outcome] = {}
        # Who moves next after each node, along its own main line.
        self.next_mover: dict[ScannedNode | None, str | None] = {}
        for scanned in reversed(tree.nodes):
            for name in scanned.properties.keys() & _POINT_LISTS:
                values = scanned.properties[name]
                values[:] = [point for value in values for point in _split_points(value)]
            own = next((letter for letter in scanned.properties if letter in self.sides), None)
            self.next_mover[scanned] = own or self.next_mover.get(scanned)
            self.next_mover[scanned.parent] = self.next_mover[scanned]

    def record(self, tags: dict[str, str]) -> Record:
        root = self.tree.nodes[0]
        nodes_made: dict[ScannedNode | None, tuple[Node, int]] = {}
        for scanned in self.tree.nodes:
            try:
                if scanned is root:
                    record = Record(self.start(root, tags), tags)
                    nodes_made[None] = record.root, 0
                nodes_made[scanned] = self._add(scanned, *nodes_made[scanned.parent])
            except RecordError as error:
                error.line = scanned.line
                raise
        record.faults, record.outcome = self.faults, self.outcome(record)
        if record.outcome and tags.get("RE") in ("B", "W"):  # as Little Golem has it
            record.tags["RE"] = sgf_result(record.outcome, self.variant)
        return record

    def outcome(self, record: Record) -> Outcome | None:
        record.outcome = self.endings.get(record.main_line[-1])
        return stated_outcome(record) or record.outcome

    def before_the_moves(self) -> list[ScannedNode]:
        """The nodes up to the first that has a move."""
        nodes = self.tree.nodes
        moves = (at for at, node in enumerate(nodes) if node.properties.keys() & self.sides)
        return nodes[: next(moves, len(nodes)) + 1]

    def start(self, root: ScannedNode, tags: dict[str, str]) -> Position:
        placed = any(scanned.properties.get("AB") for scanned in self.before_the_moves())
        implied = first(self.variant, roles.Handicap) and rulesets.handicap(tags)
        implied = implied and not placed and self.next_mover[root] != "B"
        blank = self.variant.start() if implied else self.variant.blank().freeze()
        return self.set_up(blank, root, is_root=True)

    def set_up(
        self, position: Position, scanned: ScannedNode, *, is_root: bool = False
    ) -> Position:
        properties = scanned.properties
        stated = "".join(properties.pop("PL", ())).strip().upper()[:1]
        if not (is_root or stated or properties.keys() & self.set_up_names):
            return position
        # A null move ends any ko and any run of passes.
        setup = Node(position).add("--").position.edit()
        for name in self.set_up_names:
            for value in dict.fromkeys(properties.pop(name, ())):
                for cell in self._cells(name, value):
                    if setup.at(cell) != self.stones.get(name[1]):
                        setup.put(cell, self.stones.get(name[1]))
        letter = {"1": "B", "2": "W"}.get(stated, stated)
        setup.give_turn(self.sides.get(letter or self.next_mover[scanned] or "", position.turn))
        same = (setup.placement, setup.turn) == (position.placement, position.turn)
        return position if same else setup.freeze(position.number)

    def _cells(self, name: str, value: str) -> list[int]:
        board = self.variant.board
        corners = [self.cell(name, part) for part in value.split(":", 1) if part.strip()]
        cells = [cell for cell in corners if cell is not None]
        files, ranks = sorted(map(board.file, cells)), sorted(map(board.rank, cells))
        return [
            rank * board.files + file
            for rank in (range(ranks[0], ranks[-1] + 1) if cells else ())
            for file in range(files[0], files[-1] + 1)
        ]

    def cell(self, name: str, value: str) -> int | None:
        """The cell that SGF coordinates such as "dd" name, or None for a pass."""
        # Capitals name the lines after the 26th, which no board here has.
        board, text = self.variant.board, "".join(value.replace(",", "").lower().split())
        if text in ("", "pass") or (text == "tt" and max(board.files, board.ranks) <= 19):
            return None
        if text[-1].isdigit() and not has(self.variant, roles.Liberties):
            with suppress(ValueError):  # a cell's own name, such as h8
                return board.names.index(text)
        if len(text) == 2 and text.isascii() and text.isalpha():
            file, row = map(ascii_letters.index, text)
            if (cell := board.at(file, board.ranks - 1 - row)) is not None:
                return cell
        size = f"{board.files} by {board.ranks}"
        raise RecordError(f"{name}: {quote(value)} is not a point on a {size} board")

    def _add(self, scanned: ScannedNode, node: Node, count: int) -> tuple[Node, int]:
        properties = scanned.properties
        moves = [
            (x, value) for x in list(properties) if x in self.sides for value in properties.pop(x)
        ]
        if scanned.parent is not None:
            position = self.set_up(node.position, scanned)
            if position is not node.position or not moves:
                node.children.append(node := Node(position))
        for count, (letter, value) in enumerate(moves, count + 1):  # noqa: B020
            before, fault = node, RecordError("", line=scanned.line, move=str(count))
            if reason := ENDINGS.get(value.strip().lower()):
                self.endings[node] = Outcome(self.variant.opponent(self.sides[letter]), reason)
            else:
                node = self.play(node, letter, value, fault)
            if node is before:  # such as a resignation, whose remarks must not replace the move's
                node.comment = "\n".join(filter(None, (node.comment, *properties.get("C", ()))))
                return node, count
        _annotate(node, properties, moves[-1][0] if moves else None)
        return node, count

    def require_turn(self, node: Node, letter: str, fault: RecordError) -> None:
        if node.position.turn != self.sides[letter]:
            raise RecordError(f"it is {node.position.turn}'s turn", move=fault.move)

    def step(self, node: Node, text: str, fault: RecordError) -> Node:
        """Add one part of a move. Raises RecordError if it is illegal."""
        try:
            return node.add(text)
        except IllegalMove as error:
            raise RecordError(error.reason, move=f"{fault.move} ({text})") from None

    def play(self, node: Node, letter: str, value: str, fault: RecordError) -> Node:
        side, position = self.sides[letter], node.position
        try:
            cell = self.cell(letter, value)
        except RecordError as error:
            raise RecordError(error.reason, move=fault.move) from None
        text = "pass" if cell is None else self.variant.board.names[cell]
        # Players may go on after two passes, and a side may move twice in a row.
        if side != position.turn or not position.legal_moves():
            setup = Node(position).add("--").position.edit()
            setup.give_turn(side)
            position = setup.freeze(position.number)
        try:
            child = Node(position).add(text)
        except IllegalMove as error:
            self.faults.append(
                RecordError(error.reason, line=fault.line, move=f"{fault.move} ({text})")
            )
            if cell is None:
                raise RecordError(error.reason, move=fault.move) from None
            setup = position.edit()
            setup.put(cell, None)
            move = Move(text, self.stones[letter], None, cell, tag="place")
            child = Node(setup.freeze(position.number)).force(move, side)
        node.children.append(child)
        return child


def _annotate(node: Node, properties: dict[str, list[str]], mover: str | None) -> None:
    node.comment = "\n".join(properties.pop("C", ()))
    numbers = []
    for name in [
        name for name in properties if name in ("TE", "BM", "IT", "DO", OTHER_ANNOTATIONS)
    ]:
        if name == "TE" and not all(map(_is_emphasis, properties[name])):
            continue
        for value in properties.pop(name):
            if name == OTHER_ANNOTATIONS:
                numbers += [int(value)] if value.isdecimal() and len(value) < 5 else []
            else:
                kinds = [number for number, pair in ANNOTATIONS.items() if pair[0] == name]
                numbers.append(kinds[-1] if value.strip() == "2" else kinds[0])
    node.annotations = tuple(dict.fromkeys(numbers))
    try:
        (seconds,) = map(float, properties[f"{mover}L"])
    except (KeyError, ValueError):
        seconds = math.nan
    if math.isfinite(seconds):
        node.clock = seconds
        del properties[f"{mover}L"]
    if re.fullmatch("[0-9]{1,6}", periods := "".join(properties.get(f"O{mover}", ())).strip()):
        node.periods = int(periods)
    node.properties = properties
