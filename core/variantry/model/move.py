"""Pieces and moves: small read-only values that a variant builds once and shares."""

from typing import Any, Final, final

from ..dispatch.plans import Plan

COMPILED: Final = not __file__.endswith(".py")


@final
class Piece:
    """One `side`'s piece of one kind, which is its `name`. A neutral piece's side is None.

    `letter` is the definition's capital, `token` is what a FEN shows, `mark` is a rule's
    suffix on that token, and `code` is the byte that stands for it in a placement.
    """

    __slots__ = ("code", "letter", "mark", "name", "side", "token")

    def __init__(
        self, code: int, side: str | None, name: str, letter: str, token: str, mark: str
    ) -> None:
        self.code: Final = code
        self.side: Final = side
        self.name: Final = name
        self.letter: Final = letter
        self.token: Final = token
        self.mark: Final = mark

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Piece)
            and self.token == other.token
            and self.name == other.name
            and self.side == other.side
        )

    def __hash__(self) -> int:
        return hash(self.token)

    def __str__(self) -> str:
        return self.name if self.side is None else f"{self.side} {self.name}"

    def __repr__(self) -> str:
        return f"<Piece {self}{self.mark}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Piece, (self.code, self.side, self.name, self.letter, self.token, self.mark)


@final
class Move:
    """One decision. It compares by its coordinates, which `str(move)` gives.

    `piece` goes from the cell `origin` (None: from off the board) to `target` and arrives
    as `becomes`, if that is set. `captures` says if it takes by moving. `tag` is a rule's label,
    and `aliases` are other coordinates that are read as this move.
    """

    __slots__ = (
        *("_code", "_from", "_plan", "_simple_for", "_text", "_to"),
        *("aliases", "becomes", "captures", "origin", "piece", "tag", "target"),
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
    ) -> None:
        self.piece: Final = piece
        self.origin: Final = origin
        self.target: Final = target
        self.captures: Final = captures
        self.becomes: Final = becomes
        self.tag: Final = tag
        self.aliases: Final = aliases
        self._text: Final = text
        # Plain integers keep the compiled loops free of unboxing.
        arriving = becomes or piece
        self._from: Final = -1 if origin is None else origin
        self._to: Final = -1 if target is None else target
        self._code: Final = 0 if arriving is None else arriving.code
        self._plan: Plan | None = None
        self._simple_for: object = None  # an engine whose shortcuts may judge it

    def becoming(self, piece: Piece, suffix: str) -> "Move":
        """This move with its piece arriving as another, and `suffix` after its coordinates."""
        return Move(
            self._text + suffix,
            self.piece,
            self.origin,
            self.target,
            captures=self.captures,
            becomes=piece,
            tag=self.tag,
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Move {self._text}>"

    def __reduce__(self) -> tuple[Any, ...]:
        rest = {
            "captures": self.captures,
            "becomes": self.becomes,
            "tag": self.tag,
            "aliases": self.aliases,
        }
        return _restore_move, ((self._text, self.piece, self.origin, self.target), rest)


def _restore_move(first: tuple[Any, ...], rest: dict[str, Any]) -> Move:
    return Move(*first, **rest)


def _write_once(self: object, name: str, value: object) -> None:
    if name not in ("_plan", "_simple_for") and hasattr(self, name):
        raise AttributeError(f"{type(self).__name__}.{name} is read-only")
    object.__setattr__(self, name, value)


if not COMPILED:  # the compiler enforces Final by itself
    for _value_type in (Piece, Move):
        type.__setattr__(_value_type, "__setattr__", _write_once)
