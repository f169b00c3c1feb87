"""What the people at the terminal are told of a game's moves."""

from variantry import Move, Position, Seen

_BY_CHANCE = {
    "roll": "{side} rolls: {what}.",
    "turned": "The piece is turned face up: {what}.",
    "taken": "The piece that was captured face down: {what}.",
}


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
    side, move = before.turn.capitalize(), after.last_move
    if move is None:
        return f"{side} has moved." if after.turn != before.turn or not _refusals(after) else ""
    if move.tag == "refused":
        return f"The umpire refuses {move}."
    if move.tag == "out":
        return ""
    if move.tag != "chance":
        return f"{side} plays {written(before, move, notation)}."
    word, _, what = str(move).partition(":")
    pattern = _BY_CHANCE.get(word, "By chance: {move}.")
    what = what.replace("_", " ").replace(".", " and ")
    # An opening roll may give the turn to the other side.
    return pattern.format(side=after.turn.capitalize(), what=what, move=move)


def _refusals(view: Position | Seen) -> int:
    return int(view.info().get("refusals", 0))


def departures(before: Position | Seen, after: Position | Seen) -> list[str]:
    gone, now = (view.info().get("out", ()) for view in (before, after))
    return [f"{side.capitalize()} is out." for side in now if side not in gone]
