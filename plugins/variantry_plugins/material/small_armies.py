"""Whether a royal piece, alone or with one helper, can ever mate. It goes by the moves alone."""

from collections.abc import Iterator
from functools import cache, cached_property

from variantry import Piece, Position, Variant, View

from .. import roles
from ..support.lone_royals import MAX_CELLS, arrangements, lone_royals
from ..support.other_rules import with_hooks


class SmallArmies:
    """In doubt, a side can mate."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self._royals = cache(self._guarded)
        self._pieces = {piece.code: piece for piece in variant.pieces()}
        self.other_codes = {
            side: bytes([0, *(piece.code for piece in variant.pieces() if piece.side != side)])
            for side in variant.sides
        }
        self._is_harmless = cache(self._never_checks)
        self._may_check = cache(self._checks_somewhere)
        self._can_trap = cache(self._try_to_trap)

    def _guarded(self, side: str) -> list[Piece]:
        return [
            piece for rule in self.variant.having(roles.Royalty) for piece in rule.guarded(side)
        ]

    def cannot_mate(self, position: Position, side: str) -> bool:
        variant, army = self.variant, self._army(position, side)
        if len(army) >= 2:
            return len(army) == 2 and self._cannot_trap(position, side, army)
        left = [each for each in variant.sides if each not in position.out]
        # Among three teams, a side can win by outlasting others that mate each other.
        has_one_rival = sum(not set(team).isdisjoint(left) for team in variant.teams) < 3
        sides = set(left).difference(variant.enemies(side) if has_one_rival else ())
        armies = [self._army(position, each) for each in sides]
        if all(len(own) == 1 and self._is_harmless(own[0]) for own in armies):
            return True
        royals = self._goes_by_the_board and lone_royals(position)
        return bool(royals) and not self._may_check(royals, side)

    @cached_property
    def _goes_by_the_board(self) -> bool:
        hooks = "add_rays", "alter_moves", "cancel_attack", "excuse", "gate", "is_in_check"
        rules = with_hooks(self.variant, *hooks, but=roles.AddsNoMate)
        return all(isinstance(r, roles.ByTheBoard) and r.goes_by_the_board() for r in rules)

    def _checks_somewhere(self, royals: tuple[Piece, Piece], side: str) -> bool:
        enemy, boards = self.variant.opponent(side), arrangements(self.variant, royals)
        return any(each.in_check(enemy) and not each.in_check(side) for each in boards)

    def cannot_stalemate(self, position: Position, side: str) -> bool:
        is_alone = len(position.placement.translate(None, self.other_codes[side])) == 1
        return is_alone and self._cannot_trap(position, side, self._army(position, side))

    def _army(self, view: View, side: str) -> list[Piece]:
        """Its royal pieces come first."""
        codes = view.placement.translate(None, self.other_codes[side])
        return sorted(
            map(self._pieces.__getitem__, codes), key=lambda p: p not in self._royals(side)
        )

    @cached_property
    def _is_plain(self) -> bool:
        """Whether no piece can arrive, and the table of moves says what a royal one attacks."""
        variant = self.variant
        return not (
            with_hooks(variant, "cancel_attack", "excuse")
            or with_hooks(variant, "alter_moves", but=roles.AddsNoMate)
            or any(self._has_other_moves(p) for side in variant.sides for p in self._royals(side))
            or any(variant.may_appear(p, c) for p in variant.pieces() for c in variant.board.cells)
        )

    def _has_other_moves(self, piece: Piece) -> bool:
        """Whether some rule adds to its moves, or may switch one off."""
        variant = self.variant
        for rule in with_hooks(variant, "add_rays", "gate", but=roles.AddsNoMate):
            add_rays, gate = (variant.hooks(name).get(rule) for name in ("add_rays", "gate"))
            for cell in variant.board.cells:
                if add_rays and list(add_rays(piece, cell) or ()):
                    return True
                if gate and any(map(gate, variant.reach(piece, cell))):
                    return True
        return False

    def _is_simple(self, piece: Piece) -> bool:
        """Whether it stays as it is, and no other piece can help it to attack."""
        variant = self.variant
        legs = [leg for way in variant.kinds[piece.name].moves for leg in way.legs]
        moves = (move for cell in variant.board.cells for move in variant.reach(piece, cell))
        needs_others = any(leg.modifiers or leg.then or leg.must_jump for leg in legs)
        return not needs_others and not any(move.becomes or move.adds for move in moves)

    def _attacked(self, piece: Piece, cell: int) -> set[int | None]:
        return {move.aim for move in self.variant.reach(piece, cell) if move.captures}

    def _never_checks(self, piece: Piece) -> bool:
        """A royal piece cannot attack one that would attack it in return."""
        variant, side = self.variant, str(piece.side)
        rivals = [rival for enemy in variant.enemies(side) for rival in self._royals(enemy)]
        legs = (leg for way in variant.kinds[piece.name].moves for leg in way.legs)
        return (
            piece in self._royals(side)
            and self._is_plain
            and self._is_simple(piece)
            and not any(leg.blockable for leg in legs)
            and all(
                rival.name == piece.name
                and variant.can_capture(rival, piece)
                and all(
                    target is not None and cell in self._attacked(rival, target)
                    for cell in variant.board.cells
                    for target in self._attacked(piece, cell)
                )
                for rival in rivals
            )
        )

    def _cannot_trap(self, position: Position, side: str, army: list[Piece]) -> bool:
        """Whether the army can never leave a lone enemy without a move."""
        variant, placement = self.variant, position.placement
        if len(variant.sides) > 2 or len(placement) - placement.count(0) != len(army) + 1:
            return False
        enemy = variant.opponent(side)
        prey = [piece for piece in self._army(position, enemy) if piece in self._royals(enemy)]
        return bool(prey) and not self._can_trap(prey[0], *army)

    def _try_to_trap(self, prey: Piece, king: Piece, helper: Piece | None = None) -> bool:
        """With a `helper`, it must give check. No arrangement has to be one that play can reach."""
        variant, cells = self.variant, self.variant.board.cells
        if len(cells) > MAX_CELLS or variant.has_chance or not self._is_harmless(king):
            return True
        if with_hooks(variant, "add_rays", "gate", but=roles.AddsNoMate):
            return True
        if helper and (helper in self._royals(str(helper.side)) or not self._is_simple(helper)):
            return True
        covered = [self._attacked(king, cell) for cell in cells]
        for spots in self._arrangements(prey, helper):
            flights = {move.target for move in self._set_up(spots).permitted_moves()}
            for cell in cells:
                if cell not in spots and flights <= covered[cell]:
                    trapped = self._set_up({**spots, cell: king})
                    if not (trapped.permitted_moves() or trapped.in_check(king.side)):
                        return True
        return False

    def _arrangements(self, prey: Piece, helper: Piece | None) -> Iterator[dict[int, Piece]]:
        """The prey comes first in each, and stands in the corners first."""
        cells = self.variant.board.cells
        attacked = [self._attacked(helper, cell) if helper else set() for cell in cells]
        for cell in sorted(cells, key=lambda cell: len(self.variant.reach(prey, cell))):
            if helper is None:
                yield {cell: prey}
            else:
                yield from ({cell: prey, at: helper} for at in cells if cell in attacked[at])

    def _set_up(self, spots: dict[int, Piece]) -> Position:
        setup = self.variant.blank()
        for cell, piece in spots.items():
            setup.put(cell, piece)
        setup.give_turn(str(next(iter(spots.values())).side))
        return setup.freeze()
