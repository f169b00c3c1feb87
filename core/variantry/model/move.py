"""A move: a small read-only value that a variant builds once and shares."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, Final, final

from .compiled import make_read_only
from .piece import Piece


@final
class Move:
    """One decision by one side. `str(move)` gives its coordinates, such as "e2e4", and two moves
    are equal if those are.

    `piece` goes from the cell `origin` to the cell `target`. `origin` is None if the piece comes
    from off the board, and all three may be None for a pass. If the piece changes as it arrives,
    `becomes` is the new piece. `captures` says if the move takes a piece. `tag` is a label that a
    rule can use to recognise its own moves. `aliases` are other coordinates that are read as this
    move.

    `victims` are the cells on which it captures without landing there. `via` are the cells that its
    text names between the origin and the target. `aim` is the cell that a player points at. That is
    the target, unless the piece captures from where it stands. `adds` is a piece and a cell, if the
    move also brings that piece onto the board. If it `ends_turn`, the side gives up all the parts
    of its turn that are left. `gate` is that of the `Ray` on which it lies.
    """

    __slots__ = (
        *("_code", "_from", "_gates", "_open_for", "_plan", "_shortcut_for", "_text", "_to"),
        *("adds", "aim", "aliases", "becomes", "captures", "origin", "piece", "tag", "target"),
        *("ends_turn", "gate", "via", "victims"),
    )

    def __init__(
        self,
        text: str,
        piece: Piece | None = None,
        origin: int | None = None,
        target: int | None = None,
        *,
        captures: bool = False,
        becomes: Piece | None = None,
        tag: str = "",
        aliases: tuple[str, ...] = (),
        victims: tuple[int, ...] = (),
        via: tuple[int, ...] = (),
        aim: int | None = None,
        adds: tuple[Piece, int] | None = None,
        ends_turn: bool = False,
        gate: Callable[[Any], bool] | None = None,
    ) -> None:
        # What the compiled loops read comes first, so that it lies in one line of the processor's
        # cache. Plain integers keep those loops free of unboxing.
        arriving = becomes or piece
        self._from: Final = -1 if origin is None else origin
        self._to: Final = -1 if target is None else target
        self._code: Final = 0 if arriving is None else arriving.code
        self._shortcut_for: object = None  # an engine whose plan for it has `shortcut`
        self._open_for: object = None  # the corrections that have no gate for it
        self.target: Final = target
        self.origin: Final = origin
        self.piece: Final = piece
        self._plan: Any = None  # the engine keeps the move's `Plan` here
        self.captures: Final = captures or bool(victims)
        self.becomes: Final = becomes
        self.tag: Final = tag
        self.aliases: Final = aliases
        self.victims: Final = victims
        self.via: Final = via
        self.aim: Final = target if aim is None else aim
        self.adds: Final = adds
        self.ends_turn: Final = ends_turn
        self.gate: Final = gate
        self._gates: Any = None  # and the answers of the `gate` hooks here
        self._text: Final = text

    def becoming(self, piece: Piece, suffix: str) -> "Move":
        """A copy of this move in which the piece arrives as `piece`. `suffix` is added to its
        coordinates, like the "q" in "e7e8q".
        """
        return self.changed(self._text + suffix, becomes=piece, aliases=())

    def changed(self, text: str | None = None, **changes: Any) -> "Move":
        """A copy with other coordinates or other attributes, as in
        `move.changed(victims=(12,))`.
        """
        attributes: dict[str, Any] = {**self._attributes(), "gate": self.gate, **changes}
        return Move(self._text if text is None else text, **attributes)

    def _attributes(self) -> dict[str, Any]:
        return {
            "piece": self.piece,
            "origin": self.origin,
            "target": self.target,
            "captures": self.captures,
            "becomes": self.becomes,
            "tag": self.tag,
            "aliases": self.aliases,
            "victims": self.victims,
            "via": self.via,
            "aim": None if self.aim == self.target else self.aim,
            "adds": self.adds,
            "ends_turn": self.ends_turn,
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Move {self._text}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Move, self._text, **self._attributes()), ()


make_read_only(Move, caches=("_gates", "_open_for", "_plan", "_shortcut_for"))
NULL_MOVE: Final = Move("--", tag="null", ends_turn=True)  # it is never legal
STOP_MOVE: Final = Move("stop", tag="stop")  # it leaves out a part of the turn
ARRIVAL: Final = "gets:"  # and then the word that a linked board has sent
OUT_MOVE: Final = re.compile(r"out:([a-z]):(\w+)")  # a side's letter, and why it was put out
