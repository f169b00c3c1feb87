"""Gomoku's opening rule: one side sets up a position, and the other chooses its stones."""

from collections.abc import Iterator

from variantry import (
    Draft,
    Fen,
    Move,
    Options,
    Position,
    Rule,
    Setup,
    TurnPart,
    Value,
    because,
    hookimpl,
    say,
)

from .. import roles

SWAP, KEEP, ADD = (Move(word, tag=word) for word in ("swap", "keep", "add"))
_BUTTONS = say("keep (a move)"), say("add (a move)")  # for translators
_FIRST_STONES, _MORE_STONES = 3, 2


class Swap2(Rule[Options], roles.AddsParts):
    """The Swap2 opening of gomoku, in which neither side can count on having the first move.

    The first side places three stones: its own, the enemy's and its own. The second side then
    places its stone as usual, or plays `swap`, or plays `add` and places its own stone and the
    enemy's. After `add`, the first side plays `keep` or `swap`.

    A swap changes the colour of every stone, and the first side moves next. So each player keeps
    their side, with its clock and its stake. Both sides must therefore have the same rules.
    """

    name = "swap2"
    any_board = True
    by_side = False
    once = True
    requires = (roles.Placing,)
    conflicts = (roles.Swap, roles.SeveralMoves)

    may_swap = Value(False, drawn=False)

    @hookimpl
    def prepare(self) -> None:
        variant = self.variant
        if variant.initial(piece for piece in variant.pieces() if piece.side):
            raise self.problem(None, "it needs a game that begins on an empty board")
        for rule in variant.rules:
            if rule.sides != variant.sides or len({id(rule.options_of(s)) for s in rule.sides}) > 1:
                cause = f"both sides need the same rules, but rules.{rule.key} differs by side"
                raise self.problem(None, cause)
        placing = variant.having(roles.Placing)[0]
        sign = f"{variant.kinds[placing.placed_piece].letter}@" * placing.is_lettered
        self.placements = [
            [
                Move(sign + name, stone, None, at, tag="place")
                for at, name in enumerate(variant.board.names)
            ]
            for stone in (variant.piece(placing.placed_piece, side) for side in variant.sides)
        ]
        words = say("place a stone of the opening, where the colours alternate")
        self.stones = TurnPart(0, name="stones", moves=self._next_stone, words=words)

    def _next_stone(self, position: Position) -> list[Move]:
        """The last stone is always the first side's."""
        moves = self.placements[(self.stones.get(position) + 1) % 2]
        return [move for move, code in zip(moves, position.placement, strict=True) if not code]

    def _choices(self, position: Position) -> list[Move]:
        if not self.may_swap.get(position) or position.due:
            return []
        return [KEEP, SWAP] if position.turn == self.variant.sides[0] else [SWAP, ADD]

    @hookimpl
    def add_moves(self, position: Position) -> list[Move]:
        return self._choices(position)

    @hookimpl
    def narrow(self, position: Position, moves: list[Move]) -> list[Move] | None:
        choices = self._choices(position)
        return [move for move in moves if move in choices] if KEEP in choices else None

    @hookimpl
    def why_narrowed(self, position: Position) -> str:
        return because("colours_not_chosen", "you must first choose your stones, with keep or swap")

    @hookimpl
    def why_withheld(self, position: Position) -> Iterator[tuple[Move, str]]:
        yield (
            SWAP,
            because(
                "cannot_swap", "you may swap only just after the other side has set up the opening"
            ),
        )
        yield ADD, because("cannot_add", "you may add stones only just after the first three")
        yield (
            KEEP,
            because("cannot_keep", "that is a choice only just after two stones have been added"),
        )

    @hookimpl
    def affects(self, move: Move) -> bool:
        return move.tag == SWAP.tag

    @hookimpl
    def on_move(self, draft: Draft) -> None:
        variant = self.variant
        for cell in variant.board.cells if self.affects(draft.move) else ():
            if (stone := draft.at(cell)) and stone.side:
                draft.put(cell, variant.piece(stone.name, variant.opponent(stone.side), stone.mark))

    @hookimpl
    def on_turn(self, draft: Draft) -> None:
        if left := self.stones.get(draft.before):
            self.stones.set(draft, left - 1)
        elif draft.move.tag == ADD.tag:
            self.stones.set(draft, _MORE_STONES)
        elif self.may_swap.get(draft):
            self.may_swap.set(draft, False)
            if draft.move.tag == SWAP.tag:
                draft.give_turn(self.variant.sides[0])

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        is_empty = not any(setup.find(self.variant.pieces(side=s)) for s in self.variant.sides)
        if is_empty and setup.turn == self.variant.sides[0]:
            self.stones.set(setup, _FIRST_STONES)
        if self.stones.get(setup):
            self.may_swap.set(setup, True)

    @hookimpl
    def reject(self, position: Position) -> str | None:
        most = _FIRST_STONES if position.turn == self.variant.sides[0] else _MORE_STONES
        is_possible = 0 <= self.stones.get(position) <= most
        return (
            None if is_possible else f"{position.turn} places at most {most} stones of the opening"
        )

    @hookimpl(trylast=True)
    def shortlist(self, position: Position, moves: list[Move]) -> list[Move] | None:
        """Other rules know nothing of the choice, and would set up the strongest opening."""
        if position.due is self.stones:
            near = self.variant.board.neighbours
            return [m for m in moves if not any(map(position.at, near(m.target or 0)))]
        choices = [move for move in self._choices(position) if move is not ADD]
        return [*choices, *(move for move in moves if move.piece)] if choices else None

    @hookimpl
    def creates(self) -> bool:
        return False

    @hookimpl
    def describe(self) -> str:
        first, second = self.variant.sides
        return say(
            "To open, {first} places three stones: {first}, {second} and {first}. Then {second} "
            "may play on, or swap, or add a {second} and a {first} stone. If stones were added, "
            "{first} chooses to swap or to keep the colours. After keep, {second} moves. A swap "
            "changes the colour of every stone, and it is then {first}'s turn.",
            first=first,
            second=second,
        )
