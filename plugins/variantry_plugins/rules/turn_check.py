"""Check that looks at a whole turn of several moves, as in monster chess."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import product

from pydantic import Field

from variantry import (
    Draft,
    Ending,
    Move,
    Options,
    Piece,
    PieceNames,
    Position,
    Rule,
    View,
    because,
    hookimpl,
    say,
)

from .. import roles
from ..material.small_armies import SmallArmies
from ..support.move_filters import changes_any, with_victims, without_all
from ..support.other_rules import lacks_royals, with_hooks
from ..support.phrases import series

MAX_MOVES = 2  # each one more makes finding the legal moves about 30 times slower


class TurnCheckOptions(Options):
    royal: PieceNames = Field(["king"], description="The royal pieces.")


class TurnCheck(Rule[TurnCheckOptions], roles.Royalty, roles.AddsNoMate):
    """Check and checkmate for turns of two moves, where only the end of a turn counts.

    A side is in check if the enemy could capture its royal piece in its next turn, with all the
    moves of that turn. A side may be in check after its first move, but not after its last. Use
    this rule in place of `check`.
    """

    name = "turn_check"
    any_board = True
    requires = (roles.SeveralMoves,)
    judges_whole_turns = True
    once = True
    # It looks ahead by moving pieces alone, so it cannot foresee what these do.
    conflicts = (
        roles.Royalty,
        roles.PieceDie,
        roles.Reserve,
        roles.Placing,
        roles.SideEffects,
        roles.NeutralMover,
    )

    @hookimpl
    def royals(self) -> list[Piece]:
        return self.variant.pieces(self.options.royal)

    @hookimpl
    def prepare(self) -> None:
        self.turns = self.variant.having(roles.SeveralMoves)[0]
        lengths = {side: self.turns.turn_length(side) for side in self.sides}
        if max(map(self.turns.most_moves, self.sides)) > MAX_MOVES or None in lengths.values():
            raise self.problem(
                None, f"it needs turns of at most {MAX_MOVES} moves, and no schedule"
            )
        self.lengths = {side: length or 0 for side, length in lengths.items()}
        self.royal_pieces = {side: self.variant.royals(side) for side in self.sides}
        self.codes = {s: {piece.code for piece in own} for s, own in self.royal_pieces.items()}
        piece = series(self.options.royal)
        self.exposed = because("in_check", "your {piece} could be captured", piece=piece)
        self.trapped = because(
            "no_safe_second_move", "no second move would then leave your {piece} safe", piece=piece
        )
        self._range = cache(self._find_range)
        self.armies = SmallArmies(self.variant)
        self.ends_only()

    def guarded(self, side: str) -> list[Piece]:
        return self.variant.royals(side)

    @hookimpl
    def rule_out(self, position: Position, side: str) -> tuple[type, ...] | None:
        """With two moves, a lone king can attack from a safe distance."""
        is_too_weak = self.lengths[side] == 1 and self.armies.cannot_mate(position, side)
        return (type(self),) if is_too_weak else None

    @hookimpl
    def is_in_check(self, view: View, side: str) -> bool:
        """The core has already looked for a capture by the first move."""
        enemy = self.variant.opponent(side)
        if (self.turns.moves_left(view) if view.turn == enemy else self.lengths[enemy]) < 2:
            return False
        royals, moves = view.find(self.royal_pieces[side]), view.moves_of(enemy)
        others = self.variant.having(roles.EnPassant) if view.turn == enemy else ()
        unusual = [move for rule in others for move in rule.captures_en_passant(view)]
        if self._is_simple:
            if any(len(view.unchecked(moves, side, cell)) < len(moves) for cell in royals):
                return True
            moves = with_victims(moves)
        for move in moves + unusual:
            after = view.edit()
            for cell in (move.origin, *move.victims):
                after.put(cell or 0, None)
            after.put(move.target or 0, move.becomes or move.piece)
            if any(map(after.attackers, royals)):
                return True
        return False

    @hookimpl
    def forbid(self, draft: Draft) -> str | None:
        if draft.turn != draft.mover:
            return self.exposed if draft.in_check(draft.mover) else None
        if not draft.freeze().permitted_moves():
            return self.trapped
        return None

    @cached_property
    def _is_simple(self) -> bool:
        """Whether pieces move only by the table, and no other rule has a say in turns or check."""
        variant, ours = self.variant, (TurnCheck, roles.SeveralMoves)
        hooks = "alter_moves", "gate", "is_in_check", "on_turn", "cancel_attack"
        spots = product(variant.hooks("add_rays").values(), variant.pieces(), variant.board.cells)
        rays = (ray for add_rays, piece, cell in spots for ray in add_rays(piece, cell) or ())
        return not (with_hooks(variant, *hooks, but=ours) or any(ray.gate for ray in rays))

    def _find_range(self, piece: Piece, cell: int, moves: int) -> frozenset[int]:
        """The cells that the piece could reach or capture on in that many moves, on any board."""
        found: set[int] = set()
        for move in self.variant.reach(piece, cell):
            found.update(move.victims, [target := move.target or 0])
            found.update(self._range(move.becomes or piece, target, moves - 1) if moves > 1 else ())
        return frozenset(found)

    @hookimpl
    def sift(self, position: Position, moves: list[Move]) -> list[Move] | None:
        side = position.turn
        is_last = self._is_simple and self.turns.moves_left(position) == 1
        if not is_last or changes_any(moves, position.placement, self.codes[side]):
            return None
        enemy, royals = self.variant.opponent(side), position.find(self.royal_pieces[side])
        for cell in royals:
            moves = position.unchecked(moves, side, cell)
        if self.lengths[enemy] == 1:
            return moves
        pieces = self.variant.pieces(side=enemy)
        ranges = [self._range(position.at(at), at, MAX_MOVES) for at in position.find(pieces)]

        def is_near(cell: int | None) -> bool:
            return any(cell in cells for cells in ranges)

        is_threatened = any(map(is_near, royals))
        doubtful = [
            move
            for move in moves
            if is_threatened
            or (move.origin in royals and is_near(move.target))
            or ((arriving := move.becomes or move.piece) and arriving.side == enemy)
        ]
        return without_all(moves, [m for m in doubtful if self.forbid(position.trial(m))])

    @hookimpl
    def judge(self, position: Position) -> Ending | None:
        if position.permitted_moves() or not position.in_check():
            return None
        return self.ending([position.turn], "loss")

    @hookimpl
    def reject(self, position: Position) -> str | None:
        for side in filter(lambda side: lacks_royals(position, side), self.sides):
            return f"{side} has no {series(self.options.royal)}"
        waiting = self.variant.opponent(position.turn)
        is_open = position.in_check(waiting)
        return f"{waiting} is in check, but it is {position.turn}'s turn" if is_open else None

    @hookimpl
    def warn(self) -> Iterator[str]:
        if max(self.lengths.values()) == 1:
            yield "every turn has one move, so use the rule check"

    @hookimpl
    def describe(self) -> str:
        return say(
            "You are in check if the enemy could capture your {piece} in its next turn, using all "
            "the moves of that turn. You may not end your turn in check, but your {piece} may be "
            "attacked between two moves of your own. A side that is in check and has no legal turn "
            "is checkmated and loses.",
            piece=series(self.options.royal),
        )
