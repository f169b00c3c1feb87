"""Every hook. An implementation may leave out arguments that it does not need."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from random import Random
from typing import Any

import pluggy

from ..game.judging import Ending, Outcome
from ..game.notation import Notation
from ..game.position import Position
from ..game.rule import Rule
from ..game.view import Draft, Setup
from ..model.betza import Leg
from ..model.fen import Fen
from ..model.move import Move, Piece
from ..model.steps import Ray, Step
from ..records.record_format import RecordFormat
from .player import Player

hookimpl = pluggy.HookimplMarker("variantry")
hookspec = pluggy.HookspecMarker("variantry")


class PluginHooks:
    """What a module in the `variantry` entry-point group can offer."""

    @hookspec
    def register_rules(self) -> Iterable[type[Rule[Any]]] | None:
        """Rule classes, which definitions switch on by name."""

    @hookspec
    def register_notations(self) -> Iterable[type[Notation]] | None:
        """Notation classes."""

    @hookspec
    def register_formats(self) -> Iterable[type[RecordFormat]] | None:
        """Record format classes."""

    @hookspec
    def register_players(self) -> Iterable[type[Player]] | None:
        """Player classes."""

    @hookspec
    def register_variants(self) -> Iterable[Path] | None:
        """Folders whose `.toml` files become installed variants."""

    @hookspec(firstresult=True)
    def render_svg(self, position: Position) -> str | None:
        """An SVG picture for notebooks. The answer of the plugin that was loaded last wins."""


class RuleHooks:
    """What a rule can do. Unless a hook says otherwise, every rule's answer is used."""

    @hookspec
    def prepare(self) -> None:
        """At load: make state and build tables. Raise `self.problem(...)` to refuse the file."""

    @hookspec
    def step(self, cell: int, right: int, up: int) -> int | None:
        """At load: where a leap lands, if not where the flat grid says. The first answer wins."""

    @hookspec
    def royals(self) -> Iterable[Piece] | None:
        """At load, before `prepare`: the pieces whose being attacked is check."""

    @hookspec
    def trace(self, leg: Leg, origin: int, cells: list[int]) -> Step | None:
        """At load: the steps for a Betza leg that carries one of this rule's `modifiers`.

        `cells` are those that repeating the leap visits. The first answer wins.
        """

    @hookspec
    def add_rays(self, piece: Piece, origin: int) -> Iterable[Ray] | None:
        """At load: more ways for a piece to move or attack from a cell."""

    @hookspec
    def can_capture(self, piece: Piece, victim: Piece) -> bool | None:
        """At load: whether `piece` may take `victim`. By default only an enemy; False wins."""

    @hookspec
    def can_pass(self, piece: Piece, obstacle: Piece) -> bool | None:
        """At load: False if every ray of `piece` ends at `obstacle`, even one that hops."""

    @hookspec
    def expand_move(self, move: Move) -> Iterable[Move] | None:
        """At load: the moves that replace one in the graph, or None to keep it."""

    @hookspec
    def affects(self, move: Move) -> bool | None:
        """Once for each move: whether this rule may ever edit the board for it, or forbid it.

        If not, its `forbid` and its phases up to `on_collect` may be skipped. This is a promise
        and not a filter: those hooks must do nothing if they are called all the same. Without
        this hook a rule affects every move, which is slower and right.
        """

    @hookspec
    def arrange(self, setup: Setup, random: Random) -> None:
        """At the start: edit the set-up. Only `random.random()` is stable across Pythons."""

    @hookspec
    def translate_fen(self, text: str) -> str | None:
        """Before reading: the FEN for text in another dialect. The first answer wins."""

    @hookspec
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        """Set this rule's state from the fields. Raise InvalidPosition if they are wrong."""

    @hookspec
    def write_fen(self, position: Position, fen: Fen) -> None:
        """Put this rule's state into the fields."""

    @hookspec
    def reject(self, position: Position) -> str | None:
        """The cause, if a position read from a FEN is impossible. The first answer wins."""

    @hookspec
    def add_moves(self, position: Position) -> Iterable[Move] | None:
        """Listing: moves besides the pieces' own. Build them once and reuse them."""

    @hookspec
    def forbid(self, draft: Draft) -> str | None:
        """Listing: the reason, if the move just played out in full is illegal."""

    @hookspec
    def excuse(self, draft: Draft) -> bool | None:
        """Listing: True if the move stands whatever `forbid` hooks say. Declare `affects` too."""

    @hookspec
    def sift(self, position: Position, moves: list[Move]) -> list[Move] | None:
        """Listing: a shortcut for `forbid`. Return the moves that it would allow.

        It gets only moves whose board no other rule edits, apart from those in `foresees`.
        """

    @hookspec
    def narrow(self, position: Position, moves: list[Move]) -> list[Move] | None:
        """Listing: return the otherwise legal moves that remain, when some rule others out."""

    @hookspec
    def why_narrowed(self, position: Position) -> str | None:
        """After a refusal: why this rule's `narrow` took the move out."""

    @hookspec
    def why_withheld(self, position: Position) -> Iterable[tuple[Move, str]] | None:
        """After a refusal: moves that this rule withholds, each with the reason."""

    @hookspec
    def on_move(self, draft: Draft) -> bool | None:
        """Playing, phase 1: return True after moving the pieces, to replace the ordinary move."""

    @hookspec
    def on_transform(self, draft: Draft) -> None:
        """Playing, phase 2: change pieces into others."""

    @hookspec
    def on_remove(self, draft: Draft) -> None:
        """Playing, phase 3: take further pieces off the board."""

    @hookspec
    def on_collect(self, draft: Draft) -> None:
        """Playing, phase 4: act on `draft.removed`. This is the last chance to edit the board."""

    @hookspec
    def on_turn(self, draft: Draft) -> None:
        """Playing, phase 5, for every move: give the turn to another side than the next."""

    @hookspec
    def on_record(self, draft: Draft) -> None:
        """Playing, phase 6, for every move: update state."""

    @hookspec
    def cancel_attack(self, placement: bytes, source: int, target: int) -> bool | None:
        """Judging: True if the attack from `source` on `target` does not count."""

    @hookspec
    def stop(self, position: Position) -> Ending | Outcome | None:
        """Judging: an ending after which no move is legal. It may use `permitted_moves`."""

    @hookspec
    def judge(self, position: Position, stops: list[Outcome]) -> Ending | Outcome | None:
        """Judging: an ending that leaves the moves as they are. `stops` are the `stop` answers."""

    @hookspec
    def revise(self, position: Position, outcome: Outcome) -> Outcome | None:
        """Judging: another outcome for the ending, as when a tie is broken. The first wins."""

    @hookspec
    def estimate_dead(self, position: Position, seed: int) -> Collection[int] | None:
        """After a provisional outcome: the cells whose pieces seem dead. The first answer wins."""

    @hookspec
    def settle(self, position: Position, dead: frozenset[int]) -> Outcome | None:
        """After a provisional outcome: the final one, given the agreed cells. The first wins."""

    @hookspec
    def resume(self, setup: Setup) -> None:
        """After a provisional outcome that is disputed: undo the state that stopped play."""

    @hookspec
    def rule_out(self, position: Position, side: str) -> Collection[str] | None:
        """Judging: the names of the rules by which `side` can never win from here."""

    @hookspec
    def evaluate(
        self, position: Position, score: float, values: Mapping[str, float]
    ) -> float | None:
        """For bots: a better `score` for the side to move. Each rule gets the one before's.

        Its unit is the cheapest piece, as is that of the pieces' `values`, by name.
        """

    @hookspec
    def shortlist(self, position: Position, moves: list[Move]) -> list[Move] | None:
        """For bots that place stones: those of the moves that are worth trying, best first."""

    @hookspec
    def info(self, position: Position) -> Mapping[str, Any] | None:
        """Plain data for `Position.info`."""

    @hookspec
    def describe(self) -> str | None:
        """This rule and its options in a sentence or two for players; by default its docstring."""

    @hookspec
    def warn(self) -> Iterable[str] | None:
        """For `check`: what loads but is surely unmeant in this rule's table."""
