"""Whether a side with no king and few pieces can still mate, as White may need to in horde."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from variantry import Piece, Position, Variant

from .chess_roles import ChessRoles

PieceOnCell = tuple[Piece, int]
Reachable = frozenset[PieceOnCell]  # where one piece can get to, and as what, if it promotes

MAX_ATTACKERS = 3
MAX_TRIES = 50_000


class MateSearch:
    """Tries to arrange the remaining pieces into a checkmate.

    When in doubt it answers "can mate". It does so when the search would be too large, and it never
    checks that the mate can be reached by legal moves.
    """

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.roles = ChessRoles(variant).roles
        self._reachable = lru_cache(1024)(self._find_reachable)
        self._search = lru_cache(256)(self._try_all)

    def can_mate(self, position: Position, side: str) -> bool:
        enemy = self.variant.opponent(side)
        kings = position.find(self.variant.royals(enemy))
        if len(kings) != 1:
            return bool(kings)
        attackers, defenders = Counter[Reachable](), Counter[Reachable]()
        for cell in position.find(self.variant.pieces()):
            if (piece := position.at(cell)) and cell != kings[0]:
                (attackers if piece.side == side else defenders)[self._reachable(piece, cell)] += 1
        if len(attackers) == 1 and self._is_colour_bound(next(iter(attackers))):
            # Around a king, a third bishop of one colour covers nothing that two cannot.
            attackers = Counter(
                {reachable: min(count, 2) for reachable, count in attackers.items()}
            )
        if attackers.total() > MAX_ATTACKERS:
            return True
        king = position.at(kings[0])
        return self._search(king, tuple(attackers.elements()), frozenset(defenders.items()))

    def _is_colour_bound(self, reachable: Reachable) -> bool:
        board = self.variant.board
        colours = {(board.file(cell) + board.rank(cell)) % 2 for _, cell in reachable}
        return len(colours) == 1 and all(
            self.roles[piece.code] == "bishop" for piece, _ in reachable
        )

    def _find_reachable(self, piece: Piece, cell: int) -> Reachable:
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
        self,
        king: Piece,
        attackers: tuple[Reachable, ...],
        defenders: frozenset[tuple[Reachable, int]],
    ) -> bool:
        assert king.side is not None
        candidates = self._candidates(king, attackers, Counter(dict(defenders)))
        for spots in islice(candidates, MAX_TRIES):
            setup = self.variant.blank()
            for piece, cell in spots:
                setup.put(cell, piece)
            setup.give_turn(king.side)
            checkers = [self.roles[setup.placement[at]] for at in setup.attackers(spots[0][1])]
            # No move makes two knights, or two bishops, check at once.
            possible = max(checkers.count("knight"), checkers.count("bishop")) < 2
            if checkers and possible and not setup.freeze().permitted_moves():
                return True
        return next(candidates, None) is not None

    def _candidates(
        self, king: Piece, attackers: tuple[Reachable, ...], defenders: Counter[Reachable]
    ) -> Iterator[list[PieceOnCell]]:
        """Arrangements in which the king is attacked and each escape cell is covered or blocked."""
        variant = self.variant
        attacked = {
            spot: {move.target for move in variant.reach(*spot) if move.captures}
            for spot in frozenset[PieceOnCell]().union(*attackers)
        }
        flights = {
            cell: {move.target for move in variant.reach(king, cell) if move.target is not None}
            for cell in variant.board.cells
        }
        for cell in sorted(flights, key=lambda cell: len(flights[cell])):
            zone = frozenset({cell, *flights[cell]})
            choices = []
            for reachable in attackers:
                by_cover: dict[frozenset[int], list[PieceOnCell | None]] = {frozenset(): [None]}
                for spot in reachable:
                    if spot[1] != cell and (cover := zone & attacked[spot]):
                        by_cover.setdefault(cover, []).append(spot)
                choices.append(by_cover.items())
            for chosen in product(*choices):
                open_cells = zone.difference(*(cover for cover, _ in chosen))
                if cell in open_cells or len(open_cells) > defenders.total():
                    continue
                for spots in product(*(spots for _, spots in chosen)):
                    placed = [(king, cell), *filter(None, spots)]
                    if len({at for _, at in placed} - open_cells) == len(placed):
                        yield from self._with_blockers(placed, sorted(open_cells), defenders)

    def _with_blockers(
        self, placed: list[PieceOnCell], cells: list[int], defenders: Counter[Reachable]
    ) -> Iterator[list[PieceOnCell]]:
        if not cells:
            yield placed
            return
        for reachable in defenders:
            rest = defenders - Counter([reachable])
            for piece in self.variant.pieces(side=placed[0][0].side):
                if (piece, cells[0]) in reachable:
                    yield from self._with_blockers([*placed, (piece, cells[0])], cells[1:], rest)
