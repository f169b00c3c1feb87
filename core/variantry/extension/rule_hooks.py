"""Every hook of a rule, grouped by the stage at which it runs.

Most rules need only some of these six:

    prepare     make state and tables, once
    add_moves   offer a new kind of move
    forbid      make a move illegal
    on_record   update the rule's state after a move
    stop        end the game
    describe    tell players what the rule does

docs/reference/hooks.md is built from the docstrings here.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Literal

from ..game.position import Position
from ..game.seen import Seen
from ..game.view import Draft, Setup, View
from ..model.betza import Leg
from ..model.fen import Fen
from ..model.move import Move
from ..model.outcome import Ending, Outcome
from ..model.piece import Piece
from ..model.steps import Ray, Step
from .hook_manager import hookspec


class LoadingHooks:
    """These run once, while the variant is being loaded."""

    @hookspec
    def prepare(self) -> None:
        """Make your state with `self.state`, and build any tables that you need. To refuse the
        definition, raise `self.problem(...)`.
        """

    @hookspec
    def royals(self) -> Iterable[Piece] | None:
        """Return the pieces that are royal, so that an attack on one is a check. This runs before
        any rule's `prepare`.
        """


class ListingHooks:
    """These decide which moves are legal in a position."""

    @hookspec
    def add_moves(self, position: Position) -> Iterable[Move] | None:
        """Return moves to add to those of the pieces, such as a pass. For speed, build each `Move`
        once and return the same object again.
        """

    @hookspec
    def forbid(self, draft: Draft) -> str | None:
        """If the move is illegal, return the reason, as the player should read it. The move has
        already been played on the draft, with the effects of every rule.
        """

    @hookspec
    def narrow(self, position: Position, moves: list[Move]) -> list[Move] | None:
        """Given the moves that nothing forbids, return those that stay legal. Use this when one
        move depends on the others, as when a side that can capture must do so.
        """

    @hookspec
    def excuse(self, draft: Draft) -> bool | None:
        """Return True to allow the move even though a `forbid` hook objects to it. Write an
        `affects` hook too, or every move must be played in full.
        """


class PlayingHooks:
    """These are the six phases of a move, in order. Each may change the draft."""

    @hookspec
    def on_move(self, draft: Draft) -> bool | None:
        """Phase 1. To replace the ordinary move of one piece, move the pieces yourself and return
        True.
        """

    @hookspec
    def on_transform(self, draft: Draft) -> None:
        """Phase 2. Change pieces into other pieces, as when a stone is flipped."""

    @hookspec
    def on_remove(self, draft: Draft) -> None:
        """Phase 3. Take more pieces off the board with `draft.remove`, as in an explosion."""

    @hookspec
    def on_collect(self, draft: Draft) -> None:
        """Phase 4. Do something with the pieces in `draft.removed`, such as putting one back. This
        is the last phase that can change the board.
        """

    @hookspec
    def on_turn(self, draft: Draft) -> None:
        """Phase 5. Set a `TurnPart` if the mover's turn goes on, or call `draft.give_turn` to
        choose the side to move. This runs for every move, whatever `affects` says.
        """

    @hookspec
    def on_record(self, draft: Draft) -> None:
        """Phase 6. Update your state, such as a count of captures. It applies to every move,
        whatever `affects` says. Change only your own state, because the engine may repeat that
        change without calling you. A move such as a pass has no `piece`, `origin` or `target`. The
        mover's turn has ended if `draft.turn != draft.mover`.
        """


class EndingHooks:
    """These decide if the game is over, and who has won."""

    @hookspec
    def stop(self, position: Position) -> Ending | Outcome | None:
        """Return an ending after which no move is legal, as when a piece has reached its goal. If
        you need the moves, call `position.permitted_moves()` and not `legal_moves()`.
        """

    @hookspec
    def judge(self, position: Position, stops: list[Outcome]) -> Ending | Outcome | None:
        """Return an ending that does not change the list of legal moves, such as a draw by
        repetition. `stops` holds the answers of the `stop` hooks.
        """

    @hookspec
    def revise(self, position: Position, outcome: Outcome) -> Outcome | None:
        """Return another outcome in place of the one that was decided, for example to break a tie.
        The first answer is used.
        """

    @hookspec
    def multiply(self, position: Position, outcome: Outcome) -> int | None:
        """Return how many times the stake this win is worth. All the answers are multiplied. You
        are also asked after a resignation, a loss on time or a ruling, so that leaving saves
        nothing.
        """

    @hookspec
    def rule_out(self, position: Position, side: str) -> Collection[type | str] | None:
        """Return the roles of the rules by which `side` can never win from here, as in `requires`.
        `[type(self)]` speaks of your own rule. `Position.can_win` uses the answers.
        """

    @hookspec
    def on_out(self, setup: Setup, side: str, reason: str, position: Position) -> None:
        """In a game of more than two sides, `side` is being put out. Change the board or your state
        for that. `position` is the one in which it lost.
        """


class FenHooks:
    """These make a position from a FEN or from the definition's `start`, and write it back."""

    @hookspec
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        """Set your state from the fields of a FEN. Raise InvalidPosition if they are wrong."""

    @hookspec
    def write_fen(self, position: Position, fen: Fen) -> None:
        """Put your state into the fields of a FEN."""

    @hookspec
    def reject(self, position: Position) -> str | None:
        """If a position that was read from a FEN could never arise, return the reason. The first
        answer is used. A FEN may give a counter any number, so check its range here.
        """

    @hookspec
    def creates(self, piece: Piece, cell: int) -> bool | None:
        """Say if your rule can ever put this piece on this cell, other than by moving it there. A
        drop does, for example. If a rule adds moves or changes the board and lacks this hook, it is
        assumed that it can. `Variant.may_appear` uses the answers.
        """

    @hookspec
    def repair(self, setup: Setup) -> None:
        """Somebody has edited the board or the turn. Drop any of your state that no longer fits,
        such as a right that needs a piece which has gone.
        """

    @hookspec
    def arrange(self, setup: Setup, random: Random) -> None:
        """Change the start position, for example by shuffling it. Call only `random.random()`,
        since the other methods may give other numbers in another version of Python.
        """

    @hookspec
    def translate_fen(self, text: str) -> str | None:
        """If the text is a position in some other form that you know, return it as a FEN. This
        runs before the FEN is read, and the first answer is used.
        """


class MovementHooks:
    """These change how pieces move and attack.

    The last three run during a game. The others see no position. They run when a game first needs
    a piece on a cell, and their answers go into the variant's table of moves.
    """

    @hookspec
    def add_rays(self, piece: Piece, origin: int) -> Iterable[Ray] | None:
        """Return more paths along which the piece can move or attack from the cell `origin`."""

    @hookspec
    def expand_move(self, move: Move) -> Iterable[Move] | None:
        """Return the moves that replace this one, such as one for each choice of promotion. Return
        None to keep it.
        """

    @hookspec
    def trace(self, leg: Leg, origin: int, cells: list[int]) -> Step | None:
        """Return the first step for a Betza leg that has one of your rule's `modifiers`. `cells`
        are the cells that repeating the leap would visit. The first answer is used.
        """

    @hookspec
    def step(self, cell: int, right: int, up: int, rise: int) -> int | Literal[False] | None:
        """Return the cell on which a leap lands, if that differs from a flat board, as on a
        cylinder. Return False if it lands nowhere, as behind a wall. The first answer is used.
        """

    @hookspec
    def can_capture(self, piece: Piece, victim: Piece) -> bool | None:
        """Say if `piece` may capture `victim`. With no answer, it may capture any enemy. If rules
        disagree, False is used.
        """

    @hookspec
    def can_pass(self, piece: Piece, obstacle: Piece) -> bool | None:
        """Return False if `piece` can never get past `obstacle`, not even by a move that hops."""

    @hookspec
    def gate(self, move: Move) -> Callable[[View], bool] | None:
        """Return a function that switches this move on and off, like the `gate` of a `Ray`. Attacks
        and check follow it. Return one function for several moves, and it is called only once.
        """

    @hookspec
    def alter_moves(self, view: View, side: str, moves: list[Move]) -> list[Move] | None:
        """Given the moves of a side's pieces on this board, return the moves that they really have.
        You may add moves, leave some out, or give one `victims`. Attacks and check follow from the
        result. It need not be that side's turn. A `gate` is much faster, if that is enough.

        In here, `attackers` and `moves_from` answer as if no rule had this hook. For speed, return
        the same `Move` objects again.
        """

    @hookspec
    def is_in_check(self, view: View, side: str) -> bool | None:
        """Return True if the side is in check although no royal piece of its is attacked."""

    @hookspec
    def cancel_attack(self, placement: bytes, source: int, target: int) -> bool | None:
        """Return True if, on this board, the attack from `source` on `target` does not count.

        In here, `attackers` and `in_check` give the attacks before any is cancelled.
        """


class ExplainingHooks:
    """These give words and data to people. They never change a ruling."""

    @hookspec
    def describe(self) -> str | None:
        """Return a sentence or two that tell a player what the rule does, with its options. Without
        this hook, the docstring of the class is used.
        """

    @hookspec
    def info(self, position: Position) -> Mapping[str, Any] | None:
        """Return plain data to add to `Position.info()`, such as `{"passes": 1}`."""

    @hookspec
    def why_withheld(self, position: Position) -> Iterable[tuple[Move, str]] | None:
        """Return moves that your `add_moves` does not offer in this position, each with the reason.
        This runs only when a player has tried an illegal move. If the text fits one of yours, your
        reason is given in place of the usual one.
        """

    @hookspec
    def why_narrowed(self, position: Position, move: Move) -> str | None:
        """Return the reason why your `narrow` removed a move that a player has tried."""

    @hookspec
    def warn(self) -> Iterable[str] | None:
        """Return warnings for `variantry check`, about options that are probably a mistake."""


class ShortcutHooks:
    """These only save time. A rule without them is slower, and gives the same results."""

    @hookspec
    def affects(self, move: Move) -> bool | Callable[[Position], bool] | None:
        """Return False if your rule never forbids this move and never changes the board for it. The
        engine asks once for each `Move`, and may then skip your `forbid` and your phases 1 to 4.

        This is a promise and not a filter. The engine may call those hooks anyway, and they must
        then do nothing.

        If that depends on the position, return a function that takes it and gives the answer. It
        may take for granted that no other rule changes the board.
        """

    @hookspec
    def sift(self, position: Position, moves: list[Move]) -> list[Move] | None:
        """Return the moves that your `forbid` would allow, found without playing them. You get only
        moves for which no other rule changes the board.
        With None, each of the moves is played in full.
        """


class CountHooks:
    """These run after a provisional outcome, while the players agree on which pieces are dead."""

    @hookspec
    def estimate_dead(self, position: Position, seed: int) -> Collection[int] | None:
        """Return the cells of the pieces that seem to be dead. The first answer is used."""

    @hookspec
    def proven(self, position: Position) -> Mapping[int, bool] | None:
        """Return the cells of the pieces whose fate is certain, with True for alive and False for
        dead. A seat cannot dispute a count by marking these. The first answer is used.
        """

    @hookspec
    def settle(self, position: Position, dead: frozenset[int]) -> Outcome | None:
        """Return the final outcome if the pieces on these cells are dead. The first answer is
        used.
        """

    @hookspec
    def resume(self, setup: Setup) -> None:
        """The players disagree and will play on. Reset the state that made your rule stop play."""


class ChanceHooks:
    """These make moves that nobody chooses, such as the roll of a die."""

    @hookspec
    def chances(self, position: Position) -> Mapping[Move, int] | None:
        """If such a move is due, return each possible one with a weight. A weight of 2 is twice as
        likely as 1. Each `Move` needs the tag "chance". The first answer that is not empty is used.

        Never keep a seed or the coming rolls in your state, since a player could read them there.
        """

    @hookspec
    def on_chance(self, draft: Draft) -> None:
        """If `draft.move` is one of yours, change the draft for it. This runs in place of the six
        phases, and the same side stays to move.
        """

    @hookspec
    def on_refused(self, draft: Draft) -> None:
        """The same for a move with the tag "refused". That is a try which a side may make, because
        it cannot know that the try will fail.
        """


class LinkHooks:
    """These link two boards in one match, as in bughouse. Each board has a position of the variant.
    The first side of one board and the second side of the other are a team.
    """

    @hookspec
    def sends(self, position: Position) -> Iterable[str] | None:
        """Return a word for each thing that `position.last_move` sends to the other board. A
        variant is played on two boards if a rule has this hook.
        """

    @hookspec
    def on_arrival(self, setup: Setup, word: str) -> bool | None:
        """If the word is one of yours, change the board or your state for it, and return True."""

    @hookspec
    def waits(self, position: Position, other: Position) -> bool | None:
        """The side to move has no legal move. Return True if it would have one with something that
        the `other` board might still send. The match then goes on, and its clock runs.
        """


class SecretHooks:
    """These say what each side knows. `side` is None for somebody who only watches. A player can
    watch too, so what None gets must follow from what each side gets.
    """

    @hookspec
    def visible(self, position: Position, side: str | None) -> Collection[int] | None:
        """Return the cells that the side can see. If several rules answer, it sees those that all
        of them name. Any rule that hides something needs this hook, even if it returns every cell.
        """

    @hookspec
    def seen_info(self, position: Position, side: str | None) -> Mapping[str, Any] | None:
        """In a game with secrets, return the part of your `info` that the side may know. Without
        this hook it learns none of it.
        """

    @hookspec
    def sees_move(self, position: Position, side: str | None) -> bool | Move | None:
        """Return False if the side must not learn `position.last_move`. If it learns only a part,
        return the move as it appears to the side.
        """

    @hookspec
    def seen_pieces(self, position: Position, side: str | None) -> Mapping[int, Piece] | None:
        """Return what the side sees in place of a piece that it does not know, by cell."""

    @hookspec
    def seen_moves(self, position: Position) -> Sequence[Move] | None:
        """Return the legal moves as the side to move may know them, if their attributes would show
        it a secret. They must keep their coordinates. The first answer is used.
        """

    @hookspec
    def imagine(self, setup: Setup, history: Sequence[Seen], random: Random) -> None:
        """For bots. `setup` has the pieces that a side can see. Add a guess at what you hide from
        it, and set your state. `history` is what it has seen in this game, with the present last.
        """


class RuleHooks(
    LoadingHooks,
    ListingHooks,
    PlayingHooks,
    EndingHooks,
    FenHooks,
    MovementHooks,
    ExplainingHooks,
    ShortcutHooks,
    CountHooks,
    ChanceHooks,
    LinkHooks,
    SecretHooks,
):
    """All the hooks of a rule."""
