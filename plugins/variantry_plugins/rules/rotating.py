"""Turning a part of the board, as in Pentago."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Literal

from pydantic import Field

from variantry import (
    Draft,
    Move,
    Options,
    Position,
    Rule,
    Track,
    TurnPart,
    View,
    Zone,
    because,
    hookimpl,
    say,
)

from .. import roles
from ..shapes import Line, Point
from ..support.phrases import place, sentences, series
from ..support.shifting import may_go, shift

_WAYS = {"clockwise": ["cw"], "anticlockwise": ["ccw"], "both": ["cw", "ccw"]}


class RotatingOptions(Options):
    zones: list[Zone] = Field(
        [],
        max_length=100,
        description="The zones that can be turned. Each turns by the smallest angle that brings it "
        "back onto itself, which for a square block is a quarter turn.",
    )
    rings: list[Track] = Field(
        [],
        max_length=100,
        description="Tracks on which all pieces go one place on, and the last one to the first "
        "place. List their cells clockwise.",
    )
    together: bool = Field(False, description="If true, one move turns all the zones and rings.")
    ways: Literal["both", "clockwise", "anticlockwise"] = Field(
        "both", description="Which ways they can turn."
    )
    when: Literal["after_move", "optional", "as_move"] = Field(
        "after_move",
        description="With `after_move`, each turn ends with a rotation. With `optional`, it may. "
        "With `as_move`, a rotation is a move like any other.",
    )


class Rotating(
    Rule[RotatingOptions], roles.AddsParts, roles.KeepsKinds, roles.SideEffects, roles.ShowsShapes
):
    """Lets a side turn a zone of the board with all its pieces, as in Pentago.

    The move is written as the zone's first cell with `cw` for clockwise or `ccw` for anticlockwise,
    as in `a1cw`. It has the tag "rotate". While it is due, the FEN has the field `rotation`.
    """

    name = "rotating"
    max_sides = 8
    any_board = True
    once = True
    after = (roles.AddsParts,)
    conflicts = (roles.Stacks, roles.HidesCells, roles.FaceDown)

    @hookimpl
    def prepare(self) -> None:
        options, names, side = self.options, self.variant.board.names, self.variant.sides[0]
        for key, parts in (("zones", options.zones), ("rings", options.rings)):
            if any(len(set(part.values())) > 1 for part in parts):
                raise self.problem(key, "these must be the same for every side")
        rings = [list(dict.fromkeys(ring[side])) for ring in options.rings]
        turns = [self._turned(sorted(zone[side])) for zone in options.zones]
        turns += (dict(zip(ring, [*ring[1:], ring[0]], strict=True)) for ring in rings)
        if not turns:
            raise self.problem(None, "say what can be turned, with zones or rings")
        if options.together:
            if sum(map(len, turns)) > len(set().union(*turns)):
                raise self.problem("together", "the parts that turn together may share no cell")
            turns = [{cell: end for each in turns for cell, end in each.items()}]
        self.moves: dict[Move, dict[int, int]] = {}
        for onward in turns:
            free = (cell for cell in onward if all(move.aim != cell for move in self.moves))
            if (cell := next(free, None)) is None:
                raise self.problem(
                    None, "there are too many parts to name each by a cell of its own"
                )
            for way in _WAYS[options.ways]:
                ways = onward if way == "cw" else {end: start for start, end in onward.items()}
                self.moves[Move(names[cell] + way, aim=cell, tag="rotate")] = ways
        self.rotation = TurnPart(
            False,
            moves=self._open_moves,
            words=say("turn a part of the board"),
            optional=options.when == "optional",
            last=True,
        )

    def _turned(self, cells: list[int]) -> dict[int, int]:
        """Where each cell goes when the zone turns clockwise."""
        points = {cell: self.variant.board.centre(cell) for cell in cells}
        x, y = _middle(list(points.values())) if cells else (0, 0)
        near = {
            (round(4 * a + right), round(4 * b + up)): cell
            for cell, (a, b) in points.items()
            for right, up in product((-0.4, 0.4), repeat=2)
        }
        for parts in (12, 10, 8, 6, 5, 4, 3, 2) if cells[1:] else ():
            cos, sin, ways = math.cos(math.tau / parts), math.sin(math.tau / parts), {}
            for cell, (a, b) in points.items():
                end = x + (a - x) * cos + (b - y) * sin, y + (b - y) * cos - (a - x) * sin
                there = near.get((round(4 * end[0]), round(4 * end[1])))
                if there is None or math.dist(points[there], end) >= 0.1:
                    break
                ways[cell] = there
            if sorted(ways.values()) == cells:
                return ways
        raise self.problem("zones", "no turn brings one of these zones back onto itself")

    def _open_moves(self, view: View) -> list[Move]:
        if not any(kind.within for kind in self.variant.kinds.values()):
            return list(self.moves)
        return [
            move
            for move, ways in self.moves.items()
            if all(may_go(view, view.at(cell), end) for cell, end in ways.items())
        ]

    @hookimpl
    def add_moves(self, position: Position) -> list[Move] | None:
        return self._open_moves(position) if self.options.when == "as_move" else None

    @hookimpl
    def affects(self, move: Move) -> bool:
        return move.tag == "rotate"

    @hookimpl
    def on_move(self, draft: Draft) -> bool:
        if draft.move.tag == "rotate" and (ways := self.moves.get(draft.move)):
            shift(draft, ways)
            return True
        return False

    @hookimpl
    def on_turn(self, draft: Draft) -> None:
        if self.options.when != "as_move" and draft.before.due is not self.rotation:
            self.rotation.set(draft, draft.move.tag != "null")

    @hookimpl
    def reject(self, position: Position) -> str | None:
        is_wrong = self.options.when == "as_move" and self.rotation.get(position)
        return "in this game a rotation is never due" if is_wrong else None

    @hookimpl
    def why_withheld(self, position: Position) -> Iterator[tuple[Move, str]]:
        if self.options.when != "as_move" and position.due is not self.rotation:
            reason = because("own_move_first", "you turn a part of the board after your move")
            yield from ((move, reason) for move in self.moves)

    def board_shapes(self) -> Iterator[Line]:
        """The outline of each zone is made of the edges that only one of its cells has."""
        board = self.variant.board
        for zone in self.options.zones if board.lattice.name != "points" else ():
            edges: set[frozenset[Point]] = set()
            for cell in zone[self.variant.sides[0]]:
                corners = [(round(x, 2), round(y, 2)) for x, y in board.outline(cell)]
                edges ^= {
                    frozenset(pair) for pair in zip(corners, corners[1:] + corners[:1], strict=True)
                }
            yield from (Line(tuple(edge)) for edge in sorted(map(sorted, edges)))

    def handle(self, move: Move) -> Line | None:
        """An arc in the zone: clockwise over its middle, and anticlockwise under it."""
        if move.tag != "rotate" or not (ways := self.moves.get(move)):
            return None
        centre, is_clockwise = self.variant.board.centre, not str(move).endswith("ccw")
        parts_before = list(self.moves).index(move) // len(_WAYS[self.options.ways])
        if parts_before >= len(self.options.zones):  # on a ring, it points to the next cell
            (a, b), (x, y) = centre(move.aim or 0), centre(ways[move.aim or 0])
            sizes = (size / math.dist((a, b), (x, y)) for size in (0.3, 0.65))
            return Line(tuple((a + (x - a) * n, b + (y - b) * n) for n in sizes), is_arrow=True)
        x, y = middle = _middle([centre(cell) for cell in ways])
        radius = 0.65 * max(math.dist(middle, centre(cell)) for cell in ways)
        angles = (math.radians(150 - 20 * n if is_clockwise else 210 + 20 * n) for n in range(7))
        arc = ((x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles)
        return Line(tuple((round(a, 2), round(b, 2)) for a, b in arc), is_arrow=True)

    @hookimpl
    def describe(self) -> str:
        options, variant, names = self.options, self.variant, self.variant.board.names
        parts = [place(variant, zone) for zone in options.zones]
        rings = (ring[variant.sides[0]] for ring in options.rings)
        parts += (say("the ring {cells}", cells=" ".join(names[c] for c in ring)) for ring in rings)
        ways = {
            "both": say("clockwise or anticlockwise"),
            "clockwise": say("clockwise"),
            "anticlockwise": say("anticlockwise"),
        }[options.ways]
        action = say(
            "turn one of these parts of the board {ways}: {parts}", ways=ways, parts=series(parts)
        )
        if options.together:
            action = say(
                "turn all of these parts of the board {ways}: {parts}",
                ways=ways,
                parts=series(parts, "and"),
            )
        text = {
            "after_move": say("At the end of your turn, you must {action}.", action=action),
            "optional": say("At the end of your turn, you may {action}.", action=action),
            "as_move": say("As your move, you may {action}.", action=action),
        }[options.when]
        return sentences(
            text,
            options.zones and say("A zone turns with its pieces until it fits its place again."),
            options.rings and say("On a ring, each piece goes one place on."),
            say("Write that as in {example}.", example=str(next(iter(self.moves)))),
        )


def _middle(points: list[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
