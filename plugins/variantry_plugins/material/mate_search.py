"""Whether a few pieces with no king to help could ever mate, found by trying to set a mate up."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from variantry import Piece, Position, Variant

from .chess_roles import Orthodox

Spot = tuple[Piece, int]
Unit = frozenset[Spot]  # everything that one piece can come to be, and where

MOST_ATTACKERS = 3
MOST_TRIES = 50_000


class MateBuilder:
    """It errs toward "can mate": past its limits, and by not asking how the mate is reached."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.roles = Orthodox(variant).roles
        self._unit = lru_cache(1024)(self._roam)
        self._search = lru_cache(256)(self._try_all)

    def can_mate(self, position: Position, side: str) -> bool:
        enemy = self.variant.opponent(side)
        kings = position.find(self.variant.royals(enemy))
        if len(kings) != 1:
            return bool(kings)
        attackers, defenders = Counter[Unit](), Counter[Unit]()
        for cell in position.find(self.variant.pieces()):
            if (piece := position.at(cell)) and cell != kings[0]:
                (attackers if piece.side == side else defenders)[self._unit(piece, cell)] += 1
        if len(attackers) == 1 and self._is_colour_bound(next(iter(attackers))):
            # Two bishops already cover all that their colour can around a king.
            attackers = Counter({unit: min(count, 2) for unit, count in attackers.items()})
        if attackers.total() > MOST_ATTACKERS:
            return True
        king = position.at(kings[0])
        return self._search(king, tuple(attackers.elements()), frozenset(defenders.items()))

    def _is_colour_bound(self, unit: Unit) -> bool:
        board = self.variant.board
        colours = {(board.file(cell) + board.rank(cell)) % 2 for _, cell in unit}
        return len(colours) == 1 and all(self.roles[piece.code] == "bishop" for piece, _ in unit)

    def _roam(self, piece: Piece, cell: int) -> Unit:
        spots = [(piece, cell)]
        seen = set(spots)
        for spot in spots:
            for move in self.variant.reach(*spot):
                reached = move.becomes or spot[0], spot[1] if move.target is None else move.target
                if reached not in seen:
                    seen.add(reached)
                    spots.append(reached)
        return frozenset(seen)

    def _try_all(
        self, king: Piece, attackers: tuple[Unit, ...], defenders: frozenset[tuple[Unit, int]]
    ) -> bool:
        assert king.side is not None
        attempts = self._attempts(king, attackers, Counter(dict(defenders)))
        for spots in islice(attempts, MOST_TRIES):
            setup = self.variant.blank()
            for piece, cell in spots:
                setup.put(cell, piece)
            setup.give_turn(king.side)
            checkers = [self.roles[setup.placement[at]] for at in setup.attackers(spots[0][1])]
            # No move makes two knights, or two bishops, check at once.
            possible = max(checkers.count("knight"), checkers.count("bishop")) < 2
            if checkers and possible and not setup.freeze().permitted_moves():
                return True
        return next(attempts, None) is not None

    def _attempts(
        self, king: Piece, attackers: tuple[Unit, ...], defenders: Counter[Unit]
    ) -> Iterator[list[Spot]]:
        """Set-ups in which the king is attacked and each flight is covered or blocked."""
        variant = self.variant
        hits = {
            spot: {move.target for move in variant.reach(*spot) if move.captures}
            for spot in frozenset[Spot]().union(*attackers)
        }
        flights = {
            cell: {move.target for move in variant.reach(king, cell) if move.target is not None}
            for cell in variant.board.cells
        }
        for cell in sorted(flights, key=lambda cell: len(flights[cell])):
            zone = frozenset({cell, *flights[cell]})
            choices = []
            for unit in attackers:
                by_cover: dict[frozenset[int], list[Spot | None]] = {frozenset(): [None]}
                for spot in unit:
                    if spot[1] != cell and (cover := zone & hits[spot]):
                        by_cover.setdefault(cover, []).append(spot)
                choices.append(by_cover.items())
            for chosen in product(*choices):
                open_cells = zone.difference(*(cover for cover, _ in chosen))
                if cell in open_cells or len(open_cells) > defenders.total():
                    continue
                for spots in product(*(spots for _, spots in chosen)):
                    placed = [(king, cell), *filter(None, spots)]
                    if len({at for _, at in placed} - open_cells) == len(placed):
                        yield from self._blocked(placed, sorted(open_cells), defenders)

    def _blocked(
        self, placed: list[Spot], cells: list[int], defenders: Counter[Unit]
    ) -> Iterator[list[Spot]]:
        if not cells:
            yield placed
            return
        for unit in defenders:
            rest = defenders - Counter([unit])
            for piece in self.variant.pieces(side=placed[0][0].side):
                if (piece, cells[0]) in unit:
                    yield from self._blocked([*placed, (piece, cells[0])], cells[1:], rest)
