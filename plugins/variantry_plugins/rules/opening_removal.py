"""Beginning the game by taking pieces off the board, as in Konane."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from variantry import (
    Draft,
    Fen,
    InvalidPosition,
    Move,
    Options,
    Position,
    Rule,
    Setup,
    Zone,
    hookimpl,
)

from ..support.phrases import cell_word, place


class OpeningRemovalOptions(Options):
    whose: Literal["own", "enemy"] = Field("own", description="Whose piece a side removes.")
    zone: Zone = Field(
        "*",
        validate_default=True,
        description="Where the piece may stand. In a table by side, it is the zone of the side "
        "that chooses.",
    )
    beside: bool = Field(
        False,
        description="If true, the second piece must share an edge with an empty cell. On a full "
        "board, that is next to the first.",
    )


class OpeningRemoval(Rule[OpeningRemovalOptions]):
    """Makes each side use its first turn to take a piece of its choice off the board.

    The move is written as in `xd4`. It is not a capture, and it cannot take a royal piece. A side
    that has no such move makes an ordinary one. The FEN says how many of these turns are left, as
    in `removals=2`.
    """

    name = "opening_removal"
    any_board = True
    by_side = False
    conflicts = (
        *("opening_removal", "capture_again", "dice", "extra_moves", "neutral_move"),
        *("face_down", "fog"),
    )
    before = ("forced_capture", "forced_drop", "passing")

    @hookimpl
    def prepare(self) -> None:
        self.left = self.state(0)
        self.moves = [
            Move(f"x{name}", aim=cell, tag="remove")
            for cell, name in enumerate(self.variant.board.names)
        ]

    @hookimpl
    def arrange(self, setup: Setup) -> None:
        self.left.set(setup, 2)

    @hookimpl
    def add_moves(self, position: Position) -> list[Move] | None:
        if not (left := self.left.get(position)):
            return None
        variant, options, side = self.variant, self.options, position.turn
        owner = side if options.whose == "own" else variant.opponent(side)
        pieces = set(variant.pieces(side=owner)).difference(variant.royals(owner))
        cells = options.zone[side].intersection(position.find(pieces))
        if options.beside and left == 1:
            near = variant.board.neighbours
            cells = frozenset(cell for cell in cells if not all(map(position.at, near(cell))))
        return [self.moves[cell] for cell in sorted(cells)]

    @hookimpl
    def narrow(self, position: Position, moves: list[Move]) -> list[Move]:
        return list(filter(self.affects, moves)) or moves if self.left.get(position) else moves

    @hookimpl
    def why_narrowed(self, position: Position) -> str:
        return f"in your first turn you must remove a piece, as in {position.legal_moves()[0]}"

    @hookimpl
    def why_withheld(self, position: Position) -> Iterator[tuple[Move, str]]:
        reason = "a piece is removed only in each side's first turn"
        if choices := " or ".join(map(str, filter(self.affects, position.legal_moves()))):
            reason = f"you must play {choices}"
        return ((move, reason) for move in self.moves)

    @hookimpl
    def affects(self, move: Move) -> bool:
        return move.tag == "remove"

    @hookimpl
    def on_remove(self, draft: Draft) -> None:
        if self.affects(draft.move) and draft.move.aim is not None:
            draft.remove(draft.move.aim, "opening")

    @hookimpl
    def on_record(self, draft: Draft) -> None:
        self.left.set(draft, max(0, self.left.get(draft) - 1))

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        if field := fen.take("removals=(.*)"):
            if field[1] not in ("0", "1", "2"):
                raise InvalidPosition("removals should be 0, 1 or 2")
            self.left.set(setup, int(field[1]))

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        if left := self.left.get(position):
            fen.extras.append(f"removals={left}")

    @hookimpl
    def info(self, position: Position) -> dict[str, str] | None:
        is_due = self.left.get(position) and any(map(self.affects, position.legal_moves()))
        return {"due": "remove a piece"} if is_due else None

    @hookimpl
    def creates(self) -> bool:
        return False

    @hookimpl
    def warn(self) -> Iterator[str]:
        if self.variant.disabled:
            return
        start = self.variant.start(0)
        for position in (start, *map(start.after, start.legal_moves())):
            if not self.info(position):
                after = f" after {position.last_move}" if position.last_move else ""
                yield f"{position.turn} has no piece that it may remove{after}"
                return

    @hookimpl
    def describe(self) -> str:
        variant, options = self.variant, self.options
        whose = "one of your own pieces" if options.whose == "own" else "one enemy piece"
        text = f"In your first turn, you take {whose} off the board in place of a move."
        if any(len(cells) < len(variant.board.cells) for cells in options.zone.values()):
            text += f" It must stand on {place(variant, options.zone)}."
        if options.beside:
            text += f" The second such piece must share an edge with an empty {cell_word(variant)}."
        if royals := sorted({p.name for side in variant.sides for p in variant.royals(side)}):
            text += f" It cannot be a {' or '.join(royals)}."
        return text
