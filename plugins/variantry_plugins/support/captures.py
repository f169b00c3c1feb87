"""What the rules that add a way to capture share."""

from functools import cached_property

from variantry import Move, Variant

_MOST_KEPT = 50_000


class Captures:
    """It keeps the moves that it makes, since the engine works out how to play each new one."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._made: dict[tuple[int, tuple[int, ...], str], tuple[Move, Move]] = {}

    @cached_property
    def prey(self) -> dict[int, frozenset[int]]:
        """For each piece's code, the codes of the pieces that it may capture."""
        variant, pieces = self._variant, self._variant.pieces()
        return {
            piece.code: frozenset(v.code for v in pieces if variant.can_capture(piece, v))
            for piece in pieces
        }

    def with_victims(self, move: Move, victims: tuple[int, ...], suffix: str = "") -> Move:
        """The move, capturing on these cells too. `suffix` is added to its coordinates."""
        key = id(move), victims, suffix  # moves with the same coordinates are equal, but may differ
        pair = self._made.get(key)
        if pair is None:
            if len(self._made) > _MOST_KEPT:
                self._made.clear()
            every = tuple(dict.fromkeys(move.victims + victims))
            aliases = (*move.aliases, str(move)) if suffix else move.aliases
            changed = move.changed(f"{move}{suffix}", victims=every, aliases=aliases)
            pair = self._made[key] = move, changed  # holding the move keeps its id its own
        return pair[1]
