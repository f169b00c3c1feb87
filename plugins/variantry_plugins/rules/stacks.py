"""Pieces on top of each other, as in Lasca."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, Literal

from pydantic import Field

from variantry import (
    Draft,
    InvalidPosition,
    Move,
    Options,
    Piece,
    Position,
    Ray,
    Removal,
    Rule,
    Setup,
    Value,
    View,
    hookimpl,
    quote,
    say,
)

from .. import roles
from ..conditions import Cells, Facts, GivesTerms, as_cells, cells_in, term
from ..shapes import Pile
from ..support.phrases import sentences

MAX_PIECES = 999  # in a FEN
_CAPTURES = {
    "stack": say("A capture takes a whole stack off the board."),
    "top": say("A capture takes only the top piece of a stack off the board."),
    "under": say(
        "A capture takes only the top piece of a stack, and puts it under the capturing stack."
    ),
    "cover": say("A piece that captures goes on top of its victim, and nothing leaves the board."),
}


class StacksOptions(Options):
    moves: Literal["stack", "top"] = Field(
        "stack", description="Whether the whole `stack` moves, or only its `top` piece."
    )
    captures: Literal["stack", "top", "under", "cover"] = Field(
        "stack",
        description="What a capture does. It takes the whole `stack`, or only its `top` piece. "
        "With `under`, the top piece goes under the capturing stack. With `cover`, it takes "
        "nothing, and the piece lands on top.",
    )
    joins: bool = Field(
        False,
        description="If true, a piece may land on a stack of its own side, as on an empty cell.",
    )
    most: int | None = Field(None, ge=1, description="The most pieces that a stack may have.")


class Stacks(Rule[StacksOptions], roles.Stacks, roles.ShowsShapes, roles.KeepsKinds, GivesTerms):
    """Lets pieces stand on top of each other. The top one says whose a stack is, and how it moves.

    Other rules see only the top piece. The FEN has the others from the lowest up, as in
    `under=c3:2m.M` for two `m` and an `M`. In a [condition](conditions.md), `height(cells)` counts
    all the pieces there, `own_in(cells)` counts yours, and `stacks_of(3)` is the cells with three
    or more.
    """

    name = "stacks"
    max_sides = 8
    any_board = True
    once = True
    # A royal piece could be buried, and these others move a piece without what is under it.
    conflicts = (roles.Royalty, roles.HidesCells, roles.FaceDown, roles.Transfer, roles.Castling)
    under: Value[Any] = Value("", per="cell", drawn=False)

    @hookimpl
    def prepare(self) -> None:
        self._read = lru_cache(4096)(self._pieces_in)

    def _pieces_in(self, word: str) -> tuple[Piece, ...]:
        found: list[Piece] = []
        for part in word.split(".") if word else ():
            run = re.fullmatch("([1-9][0-9]{0,2})?([^0-9]+)", part)
            piece = run and self.variant.piece_for(run[2])
            if not (run and piece) or len(found) + int(run[1] or 1) > MAX_PIECES:
                raise InvalidPosition(f"{quote(word)} is not a stack; write it like 2m.M")
            found += [piece] * int(run[1] or 1)
        return tuple(found)

    def stack(self, view: View, cell: int) -> tuple[Piece, ...]:
        top = view.at(cell)
        return self._read(self.under.get(view)[cell]) + ((top,) if top else ())

    def put_stack(self, setup: Setup, cell: int, pieces: Sequence[Piece]) -> None:
        runs = ((piece.token, len(list(run))) for piece, run in groupby(pieces[:-1]))
        self.under.set(setup, ".".join(f"{n}" * (n > 1) + token for token, n in runs), cell)
        setup.put(cell, pieces[-1] if pieces else None)

    @hookimpl
    def add_rays(self, piece: Piece, origin: int) -> Iterator[Ray]:
        variant, kind = self.variant, self.variant.kinds[piece.name]
        if self.options.joins and piece.side:
            friends = variant.pieces(side=piece.side)
            rays = variant.rays(piece, origin, kind.moves)
            for rule, add_rays in variant.hooks("add_rays").items():
                if not isinstance(rule, roles.Stacks | roles.GivesMoves):  # which would ask us
                    rays += add_rays(piece, origin) or ()
            for ray in (ray for ray in rays if ray.moves):
                yield Ray(ray.first, moves=False, victims=friends, tag="join", gate=ray.gate)

    @hookimpl(tryfirst=True)
    def expand_move(self, move: Move) -> list[Move] | None:
        if move.tag != "join" or move.piece is None:
            return None
        within = self.variant.kinds[move.piece.name].within
        is_allowed = not within or move.target in within[move.piece.side]
        return [move.changed(captures=False)] * is_allowed

    @hookimpl(trylast=True)
    def on_move(self, draft: Draft) -> bool:
        move, manner = draft.move, self.options.captures
        if move.piece is None or move.target is None:
            return False
        whole = () if move.origin is None else self.stack(draft, move.origin)
        left = whole[:-1] if self.options.moves == "top" else ()
        if move.origin is not None:
            self.put_stack(draft, move.origin, left)
        carried = whole[len(left) : -1]
        is_landing = move.captures and manner != "cover" and move.target != move.origin
        for cell in dict.fromkeys([*move.victims, *[move.target] * is_landing]):
            stack = self.stack(draft, cell)
            kept = () if manner == "stack" else stack[:-1]
            cause = "stacked" if manner == "under" else "capture"
            draft.removed.extend(Removal(piece, cell, cause) for piece in stack[len(kept) :])
            carried = stack[-1:] * (manner == "under") + carried
            self.put_stack(draft, cell, kept)
        arriving = (*carried, move.becomes or move.piece)
        self.put_stack(draft, move.target, self.stack(draft, move.target) + arriving)
        return True

    @hookimpl(trylast=True)
    def on_collect(self, draft: Draft) -> None:
        """If another rule has taken a top piece, the next one shows."""
        self._uncover(draft, draft.changed.copy())

    @hookimpl
    def repair(self, setup: Setup) -> None:
        self._uncover(setup, self.variant.board.cells)

    def _uncover(self, setup: Setup, cells: Sequence[int]) -> None:
        for cell in cells:
            if not setup.placement[cell] and self.under.get(setup)[cell]:
                self.put_stack(setup, cell, self.stack(setup, cell))

    @hookimpl
    def narrow(self, position: Position, moves: list[Move]) -> list[Move]:
        most = self.options.most
        return [m for m in moves if self._height_after(position, m) <= most] if most else moves

    def _height_after(self, position: Position, move: Move) -> int:
        return 0 if move.target is None else len(self.stack(position.trial(move), move.target))

    @hookimpl
    def why_narrowed(self) -> str:
        return say("a stack may have at most {count} pieces", count=self.options.most)

    @hookimpl
    def read_fen(self, setup: Setup) -> None:
        for cell, word in enumerate(self.under.get(setup)):
            if word and not setup.at(cell):
                name = self.variant.board.names[cell]
                raise InvalidPosition(f"the board must show the top piece of the stack on {name}")
            if word:
                self.put_stack(setup, cell, self.stack(setup, cell))  # in its shortest form
        if sum(len(self.stack(setup, cell)) for cell in self.variant.board.cells) > MAX_PIECES:
            raise InvalidPosition(f"the stacks may hold at most {MAX_PIECES} pieces together")

    @term("the number of pieces, on top or not, on cells {}")
    def height(self, facts: Facts, cells: Cells) -> int:
        """How many pieces stand on these cells, on top or not."""
        return sum(len(self.stack(facts.view, cell)) for cell in cells_in(cells))

    @term("the number of your pieces, on top or not, on cells {}")
    def own_in(self, facts: Facts, cells: Cells) -> int:
        """How many of your pieces stand on these cells, on top or not."""
        pieces = (piece for cell in cells_in(cells) for piece in self.stack(facts.view, cell))
        return sum(piece.side == facts.side for piece in pieces)

    @term("held by a stack of at least {}")
    def stacks_of(self, facts: Facts, least: int) -> Cells:
        """The cells with at least that many pieces."""
        cells = self.variant.board.cells
        return as_cells(cell for cell in cells if len(self.stack(facts.view, cell)) >= least)

    def board_shapes(self) -> list[Pile]:
        return [Pile(cell, ()) for cell in self.variant.board.cells]

    def shapes(self, info: Mapping[str, Any], pieces: Mapping[int, Piece]) -> Iterator[Pile]:
        for name, word in info.get(self.under.name, {}).items():
            for cell in self.variant.board.read([name]) & pieces.keys():
                yield Pile(cell, (*self._read(word), pieces[cell]))

    @hookimpl
    def describe(self) -> str | None:
        options, kinds = self.options, self.variant.kinds.values()
        return sentences(
            say("Pieces can stand in a stack, which belongs to the owner of its top piece."),
            say("A stack moves as a whole.")
            if options.moves == "stack"
            else say("Only that piece moves."),
            any(way.legs for kind in kinds for way in kind.moves) and _CAPTURES[options.captures],
            options.joins and say("A piece may land on a stack of your own."),
            options.most and say("A stack may have at most {count} pieces.", count=options.most),
        )
