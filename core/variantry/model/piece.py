"""A piece: a small read-only value that a variant builds once and shares."""

from typing import Any, Final, final

from .compiled import make_read_only


@final
class Piece:
    """One side's piece of one kind, such as the white rook.

    `side` is the name of its side, or None for a neutral piece. `name` is the name of its kind, and
    `letter` is that kind's capital letter. `token` is what a FEN shows, such as "r" for a black
    rook. `mark` is a sign that a rule has added to the token, such as the "~" in "Q~". `code` is
    the byte that stands for the piece in a placement.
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


make_read_only(Piece)
