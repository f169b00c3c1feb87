"""Walls on the edges between squares, as in Quoridor."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache, partial, reduce
from itertools import pairwise
from typing import Annotated, Any

from pydantic import Field

from variantry import (
    Draft,
    Fen,
    InvalidPosition,
    Move,
    Options,
    PerSide,
    Position,
    Rule,
    Setup,
    Value,
    View,
    Zone,
    because,
    hookimpl,
    quote,
    say,
    say_many,
)

from .. import roles
from ..conditions import Cells, Facts, GivesTerms, as_cells, term
from ..conditions.cells import at_least
from ..shapes import Bar
from ..support.edges import Blocked, Edges, Wall
from ..support.phrases import each_side, place, sentences

_OVERLAP = because("walls_overlap", "another wall is in the way")


class WallsOptions(Options):
    length: int = Field(1, ge=1, le=25, description="How many squares a wall is long.")
    supply: PerSide[Annotated[int, Field(ge=0, le=9999)]] | None = Field(
        None, description="How many walls a side has. By default they never run out."
    )
    rim: bool = Field(False, description="If true, a wall may also lie on the rim of the board.")
    leaves_way: Zone | None = Field(
        None, description="A zone. No wall may cut a piece off from its side's zone."
    )


class Walls(Rule[WallsOptions], roles.ShowsShapes, GivesTerms):
    """Lets a side put a wall between squares as its move. Walls may not overlap or cross.

    `e3h` begins above e3 and runs to the right, and `e3v` begins to the right of e3 and runs up. On
    the rim, `b` is below a square and `l` is to its left. No straight move can cross a wall. A
    diagonal step is blocked if both ways round its corner are, and a leap such as a knight's never
    is. In a [condition](conditions.md), `open_beside(cells)` is the cells one step away with no
    wall between, and `walled(4)` is those with a wall on all four sides.
    """

    name = "walls"
    max_sides = 8
    once = True
    conflicts = (roles.HidesCells, roles.Carries)
    walls: Value[Any] = Value("", per="cell", drawn=False)

    @hookimpl
    def prepare(self) -> None:
        options, board = self.options, self.variant.board
        if self.variant.hooks("step"):
            raise self.problem(None, "walls need a flat board, whose edges are not joined")
        self.edges = Edges(board)
        walls = self.edges.walls(options.length, options.rim)
        self.moves = {
            Move(board.names[w.cell] + w.letter, aim=w.cell, tag="wall"): w for w in walls
        }
        if not self.moves:
            raise self.problem("length", "no such wall fits on this board")
        self.by_place = {(wall.cell, wall.letter): wall for wall in self.moves.values()}
        self.goals = {
            s: as_cells(cells) for s, cells in (options.leaves_way or {}).items() if cells
        }
        if options.supply:
            self.walls_left: Value[Any] = Value(0, per="side", in_fen="never")
        self._built = lru_cache(256)(self._add_up)
        self._gate = cache(lambda path: partial(self._is_open, path))

    def _placed(self, words: Mapping[int, str]) -> list[Wall]:
        return [self.by_place[cell, letter] for cell, word in words.items() for letter in word]

    def _add_up(self, words: tuple[str, ...]) -> tuple[Blocked, Blocked]:
        """What the walls block, without the rim and with it."""
        placed = (wall.blocked for wall in self._placed(dict(enumerate(words))))
        built = reduce(Blocked.plus, placed, Blocked())
        return built, built.plus(self.edges.rim)

    def _closed(self, view: View) -> Blocked:
        return self._built(self.walls.get(view))[1]

    def _distances(self, view: View, closed: Blocked) -> Iterator[tuple[str, int | None]]:
        for side, goal in self.goals.items():
            for cell in () if side in view.out else view.find(self.variant.pieces(side=side)):
                yield str(side), self.edges.distance(1 << cell, goal, closed)

    def _fault(self, position: Position, wall: Blocked, built: Blocked, closed: Blocked) -> str:
        if wall.corners & built.corners and wall.clashes(built):
            return _OVERLAP
        # Only a wall that joins two others, or the rim, can close a way.
        if self.goals and (wall.corners & closed.corners).bit_count() > 1:
            for side, steps in self._distances(position, closed.plus(wall)):
                if steps is None:
                    return because(
                        "no_way_left", "that would leave {side} no way to its goal", side=side
                    )
        return ""

    def _has_none(self, position: Position) -> bool:
        return bool(self.options.supply) and self.walls_left.get(position, position.turn) <= 0

    @hookimpl
    def add_moves(self, position: Position) -> list[Move] | None:
        if self._has_none(position):
            return None
        built, closed = self._built(self.walls.get(position))
        pairs = self.moves.items()
        return [move for move, w in pairs if not self._fault(position, w.blocked, built, closed)]

    @hookimpl
    def why_withheld(self, position: Position) -> Iterator[tuple[Move, str]]:
        built = self._built(self.walls.get(position))
        for move, wall in self.moves.items():
            if self._has_none(position):
                yield move, because("no_wall_left", "you have no wall left")
            elif fault := self._fault(position, wall.blocked, *built):
                yield move, fault
        for cell in position.find(self.variant.pieces(side=position.turn)):
            for move in position.moves_like(cell, position.at(cell) or self.variant.pieces()[0]):
                if (gate := self.gate(move)) and not gate(position):
                    yield move, because("wall_in_the_way", "a wall is in the way")

    @hookimpl
    def affects(self, move: Move) -> bool:
        return move.tag == "wall"

    @hookimpl
    def on_move(self, draft: Draft) -> bool:
        if (wall := self.moves.get(draft.move)) is None or draft.move.tag != "wall":
            return False
        word = self.walls.get(draft, wall.cell) + wall.letter
        self.walls.set(draft, "".join(sorted(word)), wall.cell)
        if self.options.supply:
            self.walls_left.add(draft, -1, draft.mover)
        return True

    @hookimpl
    def gate(self, move: Move) -> Callable[[View], bool] | None:
        if move.origin is None or move.aim is None or move.piece is None:
            return None
        board, steps = self.variant.board, list[tuple[int, int]]()
        stops = [move.origin, *move.via, move.aim]
        for one, other in pairwise(stops):
            way = [one, *board.between(one, other), other]
            steps += (p for p in pairwise(way) if p[1] in board.neighbours(p[0], diagonal=True))
        return self._gate(tuple(steps)) if steps else None

    def _is_open(self, path: tuple[tuple[int, int], ...], view: View) -> bool:
        closed, edges, board = self._closed(view), self.edges, self.variant.board
        for one, other in path:
            reached = edges.steps(1 << one, closed)
            if board.file(one) != board.file(other) and board.rank(one) != board.rank(other):
                reached = edges.steps(reached, closed)
            if not reached >> other & 1:
                return False
        return True

    @term("one step from a cell {}, with no wall between")
    def open_beside(self, facts: Facts, cells: Cells) -> Cells:
        """The cells that share an edge with one of these, and no wall."""
        return self.edges.steps(cells, self._closed(facts.view))

    @term("one with a wall on at least {} sides")
    def walled(self, facts: Facts, sides: int) -> Cells:
        """The cells with a wall on at least that many sides. The bare rim is no wall."""
        return at_least(self._built(self.walls.get(facts.view))[0][:4], sides)

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        built, names = Blocked(), self.variant.board.names
        for cell, word in enumerate(self.walls.get(setup)):
            for letter in word.lower():
                wall = self.by_place.get((cell, letter))
                if wall is None or wall.blocked.clashes(built):
                    raise InvalidPosition(f"there can be no wall {quote(names[cell] + letter)}")
                built = built.plus(wall.blocked)
            self.walls.set(setup, "".join(sorted(word.lower())), cell)
        if supply := self.options.supply:
            field = fen.take("walls_left=" + ",".join(["([0-9]{1,4})"] * len(supply)))
            self.walls_left.set(
                setup, tuple(map(int, field.groups() if field else supply.values()))
            )

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        if self.options.supply:
            fen.extras.append("walls_left=" + ",".join(map(str, self.walls_left.get(position))))

    @hookimpl
    def evaluate(self, position: Position, score: float) -> float:
        enemies = self.variant.enemies(position.turn)
        for side, steps in self._distances(position, self._closed(position)):
            left = self.walls_left.get(position, side) if self.options.supply else 0
            score += ((steps or 0) - 0.6 * left) * (1 if side in enemies else -1)
        return score

    def shapes(self, info: Mapping[str, Any], pieces: object) -> list[Bar]:
        cell = self.variant.board.cell
        words = {cell(name) or 0: word for name, word in info.get(self.walls.name, {}).items()}
        return list(map(_bar, self._placed(words)))

    def handle(self, move: Move) -> Bar | None:
        return _bar(self.moves[move]) if move.tag == "wall" and move in self.moves else None

    @hookimpl
    def creates(self) -> bool:
        return False

    @hookimpl
    def describe(self) -> str:
        options, kinds = self.options, self.variant.kinds.values()
        supply = {
            side: say_many(
                "You have {count} wall.", "You have {count} walls.", options.supply[side]
            )
            for side in self.sides
            if options.supply
        }
        return sentences(
            say("As your move, you may put a wall between squares or on the rim.")
            if options.rim
            else say("As your move, you may put a wall between squares."),
            say_many(
                "It is {count} square long, and may not overlap or cross another.",
                "It is {count} squares long, and may not overlap or cross another.",
                options.length,
            ),
            say(
                "The wall e3h begins above e3 and runs to the right, and e3v begins to the right "
                "of e3 and runs up."
            ),
            options.rim and say("On the rim, a1b lies below a1, and a1l to its left."),
            any(way.legs for kind in kinds for way in kind.moves)
            and say("No piece can step across a wall."),
            each_side(supply),
            options.leaves_way
            and say(
                "Every piece must be left a way to {zone}.",
                zone=place(self.variant, options.leaves_way),
            ),
        )


def _bar(wall: Wall) -> Bar:
    (a, b), (x, y) = wall.start, wall.end
    return Bar((a - 0.5, b - 0.5), (x - 0.5, y - 0.5))
