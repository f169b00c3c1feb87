"""A game in the terminal. A `Match` is the referee; this reads commands and prints the board."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import pairwise
from typing import NamedTuple

from variantry import Match, Position, Seen, VariantryError, say
from variantry_plugins import roles
from variantry_plugins.support.phrases import sentences, series
from variantry_plugins.views.outcomes import outcome_in_words

from ..support.language import spoken, tell, verbatim, wrapped
from .output import legal_texts, print_error, show_board, status
from .screen import QUIT, allow_editing, hand_over
from .viewer import Viewer, announcement, departures, written

_HELP = say("Type a move, or one of these words: moves, undo, fen, claim, resign, help, quit.")
_COUNT_HELP = say(
    "Type a point to mark its group as dead, or as alive again. Or type accept, resume or quit."
)
_WATCHING_HELP = say("Only the bot is left. Press Enter to watch another round, or type quit.")

Step = tuple[Position | Seen, Position | Seen]  # before a move, and after it


class Bot(NamedTuple):
    sides: tuple[str, ...]
    player: str
    level: int
    seconds: float
    seed: int | None


class TerminalGame:
    """While a game with secrets goes on, all that is printed comes from the view of
    `self.viewer`.
    """

    def __init__(self, match: Match, notation: str | None, bot: Bot | None) -> None:
        self.match = match
        self.notation = notation
        self.bot = bot
        sides = match.variant.sides
        self.people = [side for side in sides if not bot or side not in bot.sides]
        self.viewers = {side: Viewer(side) for side in (None, *sides)}
        self.is_shared = match.variant.has_secrets and len(self.people) > 1
        self.viewer = None if self.is_shared else self.people[0]
        self.told = dict.fromkeys(self.viewers, 0)  # how many moves each viewer has heard of
        # People at one keyboard need no offers, so `undo` simply goes back to a copy.
        self.undo_points: list[Match] = []

    def run(self) -> None:
        allow_editing(remembers=not self.is_shared)
        tell(say("{title}. {text}", title=self.match.variant.title, text=_HELP))
        try:
            self._continue()
            while (text := input(f"{spoken(self._prompt())}> ").strip()).lower() not in QUIT:
                self._obey(text)
        except (EOFError, KeyboardInterrupt):
            print()
        steps = self._steps(None if self.is_shared else self.viewer, 0)
        if moves := [written(before, after.last_move, self.notation) for before, after in steps]:
            print(spoken(say("Moves:")), *moves)

    @property
    def _is_secret(self) -> bool:
        return self.match.variant.has_secrets and self.match.outcome is None

    @property
    def _is_counting(self) -> bool:
        return self.match.dead is not None and self.match.outcome is None

    @property
    def _is_bots_turn(self) -> bool:
        match = self.match
        return match.position.turn not in self.people and not (match.outcome or self._is_counting)

    @property
    def _can_claim_a_win(self) -> bool:
        position = self.match.position
        return any(position.turn in claim.winners for claim in position.claims())

    def _view(self) -> Position | Seen:
        return self.match.seen_by(self.viewer) if self._is_secret else self.match.position

    def _steps(self, viewer: str | None, since: int) -> Iterator[Step]:
        """The moves after the first `since`. One by chance is left out if the viewer missed it."""
        positions = self.match.position.history()
        views: Sequence[Position | Seen] = positions
        if self._is_secret:
            views = self.viewers[viewer].history(self.match.position)
        for index, (before, after) in enumerate(pairwise(views[since:]), since):
            if after.last_move or not positions[index].chances():
                yield before, after

    def _prompt(self) -> str:
        if self._is_counting:
            return say("dead stones")
        if self.match.outcome:
            return series(map(verbatim, ["undo", "quit"] if self.undo_points else ["quit"]))
        return say("Enter or quit") if self._is_bots_turn else self.match.position.turn

    def _continue(self) -> None:
        """Let the bot have its turns, and show the board to the person who is next."""
        match, to_watch = self.match, len(self.match.variant.sides) - len(self.match.position.out)
        self._tell()
        while self.bot and self._is_bots_turn and to_watch:
            self._let_the_bot_move(self.bot)
            self._tell()
            to_watch -= set(self.people) <= set(match.position.out)
        side = match.position.turn
        if self.is_shared and self._is_secret and side in self.people and side != self.viewer:
            if self.viewer is not None:
                self._show()
            hand_over(self.viewer, side)
            self.viewer = side
            self._tell()
        self._show()

    def _let_the_bot_move(self, bot: Bot) -> None:
        from variantry_plugins.bots import choose, choose_seen

        position = self.match.position
        if self._can_claim_a_win:
            self.match.claim_win(position.turn)
            return
        _, player, level, seconds, seed = bot
        if self._is_secret:
            history = self.viewers[position.turn].history(position)
            move = choose_seen(history, player=player, level=level, seconds=seconds, seed=seed)
        else:
            move = choose(position, player=player, level=level, seconds=seconds, seed=seed)
        self.match.move(position.turn, move)

    def _tell(self) -> None:
        """Announce what has happened, except the moves that the viewer has typed."""
        typists = [self.viewer] if self.is_shared else self.people
        for before, after in self._steps(self.viewer, self.told[self.viewer]):
            is_chance = after.last_move is not None and after.last_move.tag == "chance"
            is_news = is_chance or before.turn not in typists
            lines = [announcement(before, after, self.notation)] if is_news else []
            for line in filter(None, [*lines, *departures(before, after)]):
                tell(line)
        self.told[self.viewer] = len(self.match.moves)

    def _show(self) -> None:
        match, view = self.match, self._view()
        print()
        show_board(view, match.dead or (), self.viewer)
        if self._is_counting:
            result = outcome_in_words(match.variant, match.position.settle(match.dead or ()))
            tell(say("Proposed: {result}", result=result))
            tell(_COUNT_HELP)
        elif match.outcome:
            tell(outcome_in_words(match.variant, match.outcome))
        elif self._is_bots_turn:
            tell(_WATCHING_HELP)
        elif view.info().get("due") or match.variant.having(roles.ShowsShapes):
            tell(sentences(status(view), *self._examples()))
        else:
            tell(status(view))

    def _examples(self) -> list[str]:
        """A sentence with a legal move of each kind, if there is any."""
        view, kinds = self._view(), dict[tuple[str, bool], str]()
        for move in () if self.match.outcome else view.legal_moves():
            if (kind := (move.tag, bool(move.via))) not in kinds:
                kinds[kind] = view.write(move, self.notation)
        moves = series(map(verbatim, kinds.values()))
        return [say("For example, type {moves}.", moves=moves)] if kinds else []

    def _obey(self, text: str) -> None:
        word = text.lower()
        if word in ("help", "?"):
            tell(_COUNT_HELP if self._is_counting else sentences(_HELP, *self._examples()))
        elif word == "moves":
            moves = " ".join(legal_texts(self._view(), self.notation))
            print(wrapped(moves, 70))
        elif word == "fen":
            print(self._view().fen())
        elif word == "undo":
            self._undo()
        elif word and self.match.outcome:
            print_error(say("the game is over; type {words}", words=self._prompt()))
        elif word and self._is_bots_turn:
            print_error(say("you are out of the game"))
        elif self._is_bots_turn:
            self._continue()
        elif word:
            self._act(text)

    def _act(self, text: str) -> None:
        match, before, side = self.match, copy(self.match), self.match.position.turn
        try:
            if self._is_counting:
                self._count(text)
            elif text.lower() == "resign":
                match.resign(side)
            elif text.lower() == "claim":
                (match.claim_win if self._can_claim_a_win else match.claim_draw)(side)
            else:
                match.move(side, self._view().move(text))
        except VariantryError as error:
            print_error(error)
            return
        if (match.ply > before.ply or match.outcome) and self._allows_undo:
            self.undo_points.append(before)
        if match.outcome and match.ply == before.ply and not match.variant.has_secrets:
            tell(outcome_in_words(match.variant, match.outcome))
        else:
            self._continue()

    def _count(self, text: str) -> None:
        match, dead = self.match, set(self.match.dead or ())
        if text.lower() == "accept":
            for seat in (seat for seat in match.variant.sides if seat not in match.position.out):
                match.accept_count(seat, dead)
        elif text.lower() == "resume":
            match.resume(max(match.variant.sides, key=match.resumes_left.__getitem__))
        else:
            groups = match.position.settle(text.replace(",", " ").split()).details.get("dead", ())
            match.mark_dead(match.position.turn, dead.symmetric_difference(groups))

    @property
    def _allows_undo(self) -> bool:
        return not (self.match.variant.has_secrets or self.match.variant.has_chance)

    def _undo(self) -> None:
        if not self._allows_undo:
            print_error(
                say("a game with secrets or chance has no undo, since a move shows you more")
            )
        elif not self.undo_points:
            print_error(say("there is no move to undo"))
        else:
            self.match = self.undo_points.pop()
            self.told[self.viewer] = len(self.match.moves)
            self._continue()
