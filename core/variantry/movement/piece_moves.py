"""A piece's rays from one cell, linked into a single graph that holds its moves."""

from collections.abc import Callable, Container
from typing import Final, final

from ..model.compiled import lookup_table
from ..model.move import Move
from ..model.piece import Piece
from ..model.steps import Ray, Step, steps_from

# The bits of a `meets` table, which says for each piece code what meeting that piece does.
CAPTURE: Final = 1
STOP: Final = 2
# The values of `PieceMoves.targets`, besides 0 for a cell on which the piece can never capture.
# Most attacks can be judged from that one small table, which is quicker than fetching their paths.
BY_PATHS: Final = 1  # only its paths can tell
DIRECT: Final = 2  # nothing can be in the way
BEHIND: Final = 3  # plus a cell's number: that cell must be empty, and the way to it open


@final
class MoveNode:
    """A step with its moves. Where its ray ends, it leads on to the next ray."""

    __slots__ = (
        *("capture", "cell", "end", "if_empty", "if_occupied", "meets", "only", "quiet"),
        *("takes", "vacated"),
    )

    def __init__(
        self,
        cell: int,
        quiet: tuple[Move, ...],
        capture: tuple[Move, ...],
        meets: bytes,
        if_empty: "MoveNode | None",
        if_occupied: "MoveNode | None",
        end: "MoveNode | None",
        step: Step,
    ) -> None:
        self.cell: Final = cell
        self.only: Final = quiet[0] if len(quiet) == 1 else None  # the usual case, a pointer nearer
        self.if_empty: Final = if_empty
        self.if_occupied: Final = if_occupied
        self.meets: Final = meets
        self.quiet: Final = quiet
        self.capture: Final = capture
        self.end: Final = end
        self.takes: Final = step.takes
        self.vacated: Final = step.vacated

    def hits(self, target: int) -> bool:
        """Whether the piece captures here, if there is an enemy."""
        return self.cell == target and (self.takes or (bool(self.capture) and not self.vacated))


@final
class AttackPath:
    """How the piece on `source` could capture on `target`."""

    __slots__ = (
        *("between", "captures", "end", "first", "hops", "is_between", "meets", "source", "target"),
    )

    def __init__(
        self, ray: list[MoveNode], meets: bytes, source: int, target: int, size: int
    ) -> None:
        self.first: Final = ray[-1]
        self.end: Final = ray[0].end
        self.meets: Final = meets
        self.source: Final = source
        self.target: Final = target
        leading: set[MoveNode | None] = set()
        for node in ray:
            is_hit = node.hits(target)
            if is_hit or node.if_empty in leading or node.if_occupied in leading:
                leading.add(node)
        self.hops: Final = any(
            node.if_occupied in leading or node.takes or node.vacated for node in ray
        )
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
        self.captures: Final[tuple[Move, ...]] = () if step is None else step.capture  # if no hop

    def is_open_after(self, placement: bytes, origin: int, target: int, code: int) -> bool:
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
        node: MoveNode | None = self.first
        has_taken = False  # if so, the piece still needs a cell to land on
        while node is not None and node is not self.end:
            cell = node.cell
            code = filler if cell == filled else 0 if cell == emptied else placement[cell]
            if cell == self.target and node.hits(cell):
                if not node.takes:
                    return True
                has_taken, node = True, node.if_occupied
            elif has_taken and (node.capture if node.meets[code] & CAPTURE else None):
                return True
            elif code == 0:
                if has_taken and node.quiet:
                    return True
                node = node.if_empty
            elif node.meets[code] & STOP:
                return False
            else:
                node = node.if_occupied
        return False


@final
class PieceMoves:
    """Everything that one piece can do from one cell. Rays are added last first."""

    __slots__ = (
        *("_meets", "_paths", "cell", "code", "first", "is_gated", "is_royal", "overlaps"),
        *("rays", "shortcut", "targets", "usual_meets"),
    )

    def __init__(self, code: int, cell: int, size: int, is_royal: bool, meets: bytes) -> None:
        self.code: Final = code
        self.cell: Final = cell
        self.is_royal: Final = is_royal
        self.first: MoveNode | None = None
        self.targets = bytes(size)
        self.usual_meets: Final = meets  # those of a ray that does not list its victims
        self.is_gated = False
        self.overlaps = False  # whether two rays can give the same move
        self.shortcut: bool | None = None  # whether the plan of each move has `shortcut`
        self.rays: Final[list[list[MoveNode]]] = []
        self._meets: Final[list[bytes]] = []  # for each ray
        self._paths: Final[list[list[AttackPath] | None]] = [None] * size  # by target

    def add_ray(
        self,
        ray: Ray,
        piece: Piece,
        meets: bytes,
        allowed: Container[int],
        join: Callable[..., str],
        expand: Callable[[Move], tuple[Move, ...]],
    ) -> None:
        nodes: dict[Step, MoveNode] = {}
        steps = steps_from(ray.first)
        taken = tuple([step.cell for step in reversed(steps) if step.takes])
        for step in steps:
            quiet: tuple[Move, ...] = ()
            capture: tuple[Move, ...] = ()
            cell = step.cell
            if step.lands and cell in allowed:
                text = join(self.cell, *taken, cell)
                if ray.moves:
                    quiet = expand(self._move(text, piece, cell, False, ray, taken))
                if ray.captures and not step.vacated:
                    capture = expand(self._move(text, piece, cell, True, ray, taken))
            if_empty = self.first if step.if_empty is None else nodes[step.if_empty]
            if_occupied = self.first if step.if_occupied is None else nodes[step.if_occupied]
            own_meets = meets
            if step.vacated:  # whatever stands there, it is as if nothing did
                capture, if_occupied = quiet, if_empty
                own_meets = lookup_table(bytes([0, *[CAPTURE] * (len(meets) - 1)]))
            elif step.takes:
                own_meets = lookup_table(bytes([0 if bits & CAPTURE else STOP for bits in meets]))
            nodes[step] = MoveNode(
                cell, quiet, capture, own_meets, if_empty, if_occupied, self.first, step
            )
        self.rays.append(list(nodes.values()))
        self.is_gated = self.is_gated or ray.gate is not None
        self._meets.append(meets)
        self.first = nodes[ray.first]

    def _move(
        self, text: str, piece: Piece, cell: int, captures: bool, ray: Ray, taken: tuple[int, ...]
    ) -> Move:
        return Move(
            text,
            piece,
            self.cell,
            cell,
            captures=captures,
            tag=ray.tag,
            victims=taken,
            via=taken,
            gate=ray.gate,
        )

    def finish(self) -> None:
        ends: list[tuple[int, bool, object]] = []
        hits = [0] * len(self.targets)
        for ray in self.rays:
            ends += {(node.cell, False, node.quiet[0].gate) for node in ray if node.quiet}
            ends += {(node.cell, True, node.capture[0].gate) for node in ray if node.capture}
            for node in ray:
                hits[node.cell] += node.hits(node.cell)
        self.overlaps = len(set(ends)) < len(ends)
        targets = bytearray([BY_PATHS if count else 0 for count in hits])
        for ray in self.rays:
            if all(n.meets is self.usual_meets and n.if_occupied is n.end for n in ray):
                _mark_line(targets, ray[-1], hits)
        self.targets = lookup_table(bytes(targets))

    def all_moves(self) -> list[Move]:
        """Every move that it could make on any board."""
        return [move for ray in self.rays for node in ray for move in node.quiet + node.capture]

    def paths(self, target: int) -> list[AttackPath]:
        paths = self._paths[target]
        if paths is None:
            paths = self._paths[target] = [
                AttackPath(ray, meets, self.cell, target, len(self.targets))
                for ray, meets in zip(self.rays, self._meets, strict=True)
                if any(node.hits(target) for node in ray)
            ]
        return paths

    def attacks(
        self, placement: bytes, target: int, victim: int, emptied: int, filled: int, filler: int
    ) -> bool:
        """Whether any path to `victim` on `target` is open; see `AttackPath.is_open`."""
        way = self.targets[target]
        if way != BY_PATHS:
            while way >= BEHIND:
                cell = way - BEHIND
                if (filler if cell == filled else 0 if cell == emptied else placement[cell]) != 0:
                    return False
                way = self.targets[cell]
            return way == DIRECT and self.usual_meets[victim] & CAPTURE != 0
        for path in self._paths[target] or self.paths(target):
            if path.meets[victim] & CAPTURE and path.is_open(placement, emptied, filled, filler):
                return True
        return False

    def is_blocked_twice(self, placement: bytes, target: int) -> bool:
        """Whether two pieces are in the way to `target`. Only True is sure."""
        way, blockers = self.targets[target], 0
        while way >= BEHIND:
            if placement[way - BEHIND]:
                blockers += 1
            way = self.targets[way - BEHIND]
        return blockers > 1


def _mark_line(targets: bytearray, first: MoveNode, hits: list[int]) -> None:
    """Follow a ray that ends at the first piece, for as long as it is the only way to each cell."""
    node: MoveNode | None = first
    way = DIRECT
    while node is not None and node is not first.end and way < 256:
        if not node.hits(node.cell) or hits[node.cell] > 1:
            return
        targets[node.cell] = way
        way, node = BEHIND + node.cell, node.if_empty


def moves_of(pieces: list[PieceMoves], placement: bytes) -> list[Move]:
    moves: list[Move] = []
    for piece in pieces:
        start = len(moves) if piece.overlaps else -1
        node = piece.first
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
                meeting = node.meets[code]
                if not meeting:
                    node = node.if_occupied
                    continue
                if meeting != STOP:
                    for move in node.capture:
                        moves.append(move)
                node = node.if_occupied if meeting == CAPTURE else node.end
        if start >= 0:
            own = moves[start:]
            if piece.is_gated:  # the gates decide between two that differ in those
                moves[start:] = list({(move._text, move.gate): move for move in own}.values())
            else:
                moves[start:] = list(dict.fromkeys(own))
    return moves
