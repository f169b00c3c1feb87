"""A game record: tags, and a tree of positions with their comments."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..errors import RecordError
from ..extension.registry import registry
from ..game.position import Position
from ..game.variant import Variant
from ..model.move import Move

NULL_MOVE = Move("--", tag="null")


class Node:
    """One step of a record: `side`'s `move`, or with no move the start or a change of set-up.

    `position` is the one after it. `children` are the next steps, the main one first. `comment`
    follows the move and `preface` opens a variation. `annotations` are PGN's numbers, such as 1
    for "!". `clock` is the mover's seconds left. `properties` holds what else a format had here.
    """

    __slots__ = (
        *("annotations", "children", "clock", "comment", "move"),
        *("position", "preface", "properties", "side"),
    )

    def __init__(
        self, position: Position, move: Move | None = None, side: str | None = None
    ) -> None:
        self.position = position
        self.move = move
        self.side = side
        self.children: list[Node] = []
        self.comment = self.preface = ""
        self.annotations: tuple[int, ...] = ()
        self.clock: float | None = None
        self.properties: dict[str, list[str]] = {}

    def add(self, move: Move | str) -> "Node":
        """A new last child, for a legal move or for the null move "--". Raises IllegalMove."""
        position = self.position
        if move is NULL_MOVE or (isinstance(move, str) and move == "--"):
            return self.force(NULL_MOVE, position.turn)
        after = position.after(move)
        self.children.append(Node(after, after.last_move, position.turn))
        return self.children[-1]

    def force(self, move: Move, side: str) -> "Node":
        """A new last child in which `side` makes the move, legal or not. History ends there."""
        before = self.position
        if side != before.turn:
            setup = before.trial(NULL_MOVE)  # as if the other had let the turn go
            setup.give_turn(side)
            before = setup.freeze(before.number)
        draft = before.trial(move)
        first = before.variant.sides[0]
        after = draft.freeze(before.number + (draft.turn == first != side))
        self.children.append(Node(after, move, side))
        return self.children[-1]

    def _facts(self) -> tuple[Any, ...]:
        own = self.position, self.move, self.side, len(self.children), self.properties
        return (*own, self.comment, self.preface, self.annotations, self.clock)

    def __repr__(self) -> str:
        return f"<Node {self.move or self.position.fen()}>"


class Record:
    """A game, whose main line is at first the history of `position`.

    It has `tags`, a `root` node, and an `outcome` to write if no tag gives the result. One that was
    read has its `line` in the file, its `number` there, the `notation` of its moves, `faults`
    (illegal moves that its format says to carry out) and `notes` (what was passed over or
    assumed). The last two are lists of RecordError.
    """

    def __init__(self, position: Position, tags: Mapping[str, str] | None = None) -> None:
        self.tags = dict(tags or {})
        self.root = Node(position)
        while (before := self.root.position.previous) is not None:
            last, self.root = self.root, Node(before)
            last.move, last.side = last.position.last_move, before.turn
            self.root.children.append(last)
        outcome = position.outcome() if position.previous else None
        self.outcome = None if outcome and outcome.provisional else outcome
        self.line: int | None = None
        self.number: int | None = None
        self.notation: str | None = None
        self.faults: list[RecordError] = []
        self.notes: list[RecordError] = []

    @property
    def variant(self) -> Variant:
        """The variant that it is played under."""
        return self.root.position.variant

    @property
    def start(self) -> Position:
        """The first position."""
        return self.root.position

    @property
    def main_line(self) -> list[Node]:
        """The nodes of the main line, from the root on."""
        nodes = [self.root]
        while nodes[-1].children:
            nodes.append(nodes[-1].children[0])
        return nodes

    @property
    def moves(self) -> list[Move]:
        """The moves of the main line, passes and null moves included."""
        return [node.move for node in self.main_line if node.move is not None]

    @property
    def end(self) -> Position:
        """The last position of the main line."""
        return self.main_line[-1].position

    def walk(self) -> Iterator[Node]:
        """Every node, each before its children, and the main line first."""
        waiting = [self.root]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def __eq__(self, other: object) -> bool:
        """Tags that a format works out from the game, such as FEN, do not count."""
        if not isinstance(other, Record):
            return NotImplemented
        derived = {tag for each in registry().formats.values() for tag in each.derived_tags}
        if {tag for tag, _ in self.tags.items() ^ other.tags.items()} - derived:
            return False
        return all(
            a._facts() == b._facts() for a, b in zip(self.walk(), other.walk(), strict=False)
        )

    def __repr__(self) -> str:
        count = len(self.moves)
        return f"<Record {self.variant.name}, {count} move{'s' * (count != 1)}>"
