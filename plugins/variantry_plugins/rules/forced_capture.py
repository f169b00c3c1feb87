"""Compulsory capture."""

from collections.abc import Iterator

from variantry import Move, Options, Position, Rule, hookimpl

from ..support.move_filters import capturing
from ..support.other_rules import with_hooks
from ..support.reachable import possible_moves


class ForcedCapture(Rule[Options]):
    """A side that can capture must do so. If it has several captures, it may choose any."""

    name = "forced_capture"

    @hookimpl
    def narrow(self, position: Position, moves: list[Move]) -> list[Move]:
        return capturing(moves) or moves

    @hookimpl
    def why_narrowed(self, position: Position) -> str:
        return "you must capture: " + " or ".join(map(position.write, position.legal_moves()))

    @hookimpl
    def warn(self) -> Iterator[str]:
        captures = any(move.captures for move in possible_moves(self.variant))
        if not captures and not with_hooks(self.variant, "add_moves") - {"placing", "passing"}:
            yield "no piece can ever capture by moving"

    @hookimpl
    def describe(self) -> str:
        return "If you can capture, you must."
