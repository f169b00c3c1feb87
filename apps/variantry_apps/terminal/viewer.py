"""What the people at the terminal are told of a game's moves."""

from collections import Counter

from variantry import Move, Position, Seen, say
from variantry_plugins.support.phrases import capital, name_words, sentences

from ..support.language import verbatim


class Viewer:
    """One side's views of a game, or with None a watcher's. They are made only as they are needed,
    so a game with secrets must not be taken back.
    """

    def __init__(self, side: str | None) -> None:
        self.side = side
        self._seen: list[Seen] = []

    def history(self, position: Position) -> list[Seen]:
        self._seen += (each.seen_by(self.side) for each in position.history()[len(self._seen) :])
        return self._seen


def written(before: Position | Seen, move: Move | None, notation: str | None) -> str:
    """A move that was played. It is "?" if it was not seen."""
    if move is None:
        return "?"
    return str(move) if move.tag in ("chance", "out") else before.write(move, notation)


def announcement(before: Position | Seen, after: Position | Seen, notation: str | None) -> str:
    side, move = before.turn, after.last_move
    if move is None:
        is_refused = after.turn == side and _refusals(after)
        moved = capital(say("{side} has moved.", side=side))
        return "" if is_refused else sentences(moved, *_losses(before, after))
    if move.tag == "refused":
        return say("The umpire refuses {move}.", move=str(move))
    if move.tag == "out":
        return ""
    if move.tag != "chance":
        text = verbatim(written(before, move, notation))
        return capital(say("{side} plays {move}.", side=side, move=text))
    word, _, names = str(move).partition(":")
    what = say("{first} and {second}").joining(map(name_words, names.split(".")))
    if word == "roll":  # an opening roll may give the turn to the other side
        return capital(say("{side} rolls: {roll}.", side=after.turn, roll=what))
    if word == "turned":
        return say("The piece is turned face up: {piece}.", piece=what)
    if word == "taken":
        return say("The piece that was captured face down: {piece}.", piece=what)
    return say("By chance: {move}.", move=str(move))


def _losses(before: Position | Seen, after: Position | Seen) -> list[str]:
    """The viewer's pieces that a hidden move has taken, unless an umpire tells of them."""
    if not isinstance(after, Seen) or "announced" in after.info():
        return []
    old, new = before.pieces(), after.pieces()
    fewer = Counter(old.values()) - Counter(new.values())
    return [
        say("A {piece} is captured on {cell}.", piece=piece.name, cell=cell)
        for cell, piece in old.items()
        if piece.side == after.side and piece in fewer and new.get(cell) != piece
    ]


def _refusals(view: Position | Seen) -> int:
    return int(view.info().get("refusals", 0))


def departures(before: Position | Seen, after: Position | Seen) -> list[str]:
    gone, now = (view.info().get("out", ()) for view in (before, after))
    return [capital(say("{side} is out.", side=side)) for side in now if side not in gone]
