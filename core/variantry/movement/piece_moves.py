"""A piece's rays from one cell, linked into a single graph that holds its moves."""

from collections.abc import Callable, Container
from typing import Final, final

from ..model.move import Move, Piece
from ..model.placement import table
from ..model.steps import Ray, Step, steps_from

# The bits of a `takes` table, which says for each piece code what meeting that piece does.
CAPTURE: Final = 1
HALT: Final = 2


@final
class Node:
    """A step with its moves. Where its ray ends, it leads on to the next ray."""

    __slots__ = ("capture", "cell", "end", "if_empty", "if_occupied", "only", "quiet", "takes")

    def __init__(
        self,
        cell: int,
        quiet: tuple[Move, ...],
        capture: tuple[Move, ...],
        takes: bytes,
        if_empty: "Node | None",
        if_occupied: "Node | None",
        end: "Node | None",
    ) -> None:
        self.cell: Final = cell
        self.only: Final = quiet[0] if len(quiet) == 1 else None  # the usual case, a pointer nearer
        self.if_empty: Final = if_empty
        self.if_occupied: Final = if_occupied
        self.takes: Final = takes
        self.quiet: Final = quiet
        self.capture: Final = capture
        self.end: Final = end


@final
class Line:
    """How the piece on `source` could capture on `target`."""

    __slots__ = ("between", "end", "first", "hops", "is_between", "source", "takes", "target")

    def __init__(self, ray: list[Node], source: int, target: int, size: int) -> None:
        self.first: Final = ray[-1]
        self.end: Final = ray[0].end
        self.takes: Final = ray[0].takes
        self.source: Final = source
        self.target: Final = target
        leading: set[Node | None] = set()
        for node in ray:
            is_hit = node.cell == target and node.capture
            if is_hit or node.if_empty in leading or node.if_occupied in leading:
                leading.add(node)
        self.hops: Final = any(node.if_occupied in leading for node in ray)
        # Unless it hops, it is open when all of these are empty.
        self.between: Final[list[int]] = []
        is_between = bytearray(size + 1)  # a spare byte, so that the cell -1 (nowhere) reads as no
        step = None if self.hops else self.first
        while step is not None and not (step.cell == target and step.capture):
            if not is_between[step.cell]:
                is_between[step.cell] = 1
                self.between.append(step.cell)
            step = step.if_empty
        self.is_between: Final = bytes(is_between)

    def survives(self, placement: bytes, origin: int, target: int, code: int) -> bool:
        """Whether it is open after a move, with both its ends still in place."""
        return (
            self.source != origin
            and self.source != target
            and self.target != origin
            and self.target != target
            and self.is_open(placement, origin, target, code)
        )

    def is_open(self, placement: bytes, emptied: int, filled: int, filler: int) -> bool:
        """Whether the capture can be made, were one cell emptied and another given `filler`."""
        if not self.hops:
            for cell in self.between:
                if (filler if cell == filled else 0 if cell == emptied else placement[cell]) != 0:
                    return False
            return True
        node: Node | None = self.first
        while node is not None and node is not self.end:
            cell = node.cell
            if cell == self.target and node.capture:
                return True
            code = filler if cell == filled else 0 if cell == emptied else placement[cell]
            if code == 0:
                node = node.if_empty
            elif self.takes[code] & HALT:
                return False
            else:
                node = node.if_occupied
        return False


@final
class Reach:
    """Everything that one piece can do from one cell. Rays are added last first."""

    __slots__ = ("_lines", "cell", "first", "hits", "is_royal", "overlaps", "rays", "simple")

    def __init__(self, cell: int, size: int, is_royal: bool) -> None:
        self.cell: Final = cell
        self.is_royal: Final = is_royal
        self.first: Node | None = None
        self.hits = bytes(size)
        self.overlaps = False
        self.simple: bool | None = None  # whether shortcuts may judge all its moves
        self.rays: Final[list[list[Node]]] = []
        self._lines: Final[list[list[Line] | None]] = [None] * size  # by target

    def add_ray(
        self,
        ray: Ray,
        piece: Piece,
        takes: bytes,
        allowed: Container[int],
        names: tuple[str, ...],
        expand: Callable[[Move], tuple[Move, ...]],
    ) -> None:
        nodes: dict[Step, Node] = {}
        for step in steps_from(ray.first):
            quiet: tuple[Move, ...] = ()
            capture: tuple[Move, ...] = ()
            if step.lands and step.cell in allowed:
                text = names[self.cell] + names[step.cell]
                if ray.moves:
                    quiet = expand(Move(text, piece, self.cell, step.cell, tag=ray.tag))
                if ray.captures:
                    taking = Move(text, piece, self.cell, step.cell, captures=True, tag=ray.tag)
                    capture = expand(taking)
            if_empty = self.first if step.if_empty is None else nodes[step.if_empty]
            if_occupied = self.first if step.if_occupied is None else nodes[step.if_occupied]
            nodes[step] = Node(step.cell, quiet, capture, takes, if_empty, if_occupied, self.first)
        self.rays.append(list(nodes.values()))
        self.first = nodes[ray.first]

    def finish(self) -> None:
        ends: list[tuple[int, bool]] = []
        for ray in self.rays:
            ends += {(node.cell, False) for node in ray if node.quiet}
            ends += {(node.cell, True) for node in ray if node.capture}
        hits = bytearray(self.hits)
        for target, captures in ends:
            if captures:
                hits[target] = 1
        self.hits = table(bytes(hits))
        self.overlaps = len(set(ends)) < len(ends)

    def lines(self, target: int) -> list[Line]:
        lines = self._lines[target]
        if lines is None:
            lines = self._lines[target] = [
                Line(ray, self.cell, target, len(self.hits))
                for ray in self.rays
                if any(node.cell == target and node.capture for node in ray)
            ]
        return lines

    def strikes(
        self, placement: bytes, target: int, victim: int, emptied: int, filled: int, filler: int
    ) -> bool:
        """Whether any line to `victim` on `target` is open; see `Line.is_open`."""
        for line in self._lines[target] or self.lines(target):
            if line.takes[victim] & CAPTURE and line.is_open(placement, emptied, filled, filler):
                return True
        return False


def moves_of(army: list[Reach], placement: bytes) -> list[Move]:
    moves: list[Move] = []
    for reach in army:
        start = len(moves) if reach.overlaps else -1
        node = reach.first
        while node is not None:
            code = placement[node.cell]
            if not code:
                only = node.only
                if only is not None:
                    moves.append(only)
                elif node.quiet:
                    moves.extend(node.quiet)
                node = node.if_empty
            else:
                meeting = node.takes[code]
                if not meeting:
                    node = node.if_occupied
                    continue
                if meeting != HALT:
                    for move in node.capture:
                        moves.append(move)
                node = node.if_occupied if meeting == CAPTURE else node.end
        if start >= 0:
            moves[start:] = list(dict.fromkeys(moves[start:]))
    return moves
