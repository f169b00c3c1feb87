"""Weighing a placement, and putting moves in order; compiled where possible."""

from typing import Final, final

from variantry import Move


@final
class Scales:
    """By piece code: its `worth`, its `bonus` on each cell, and `sign`: 1 for the first side."""

    def __init__(
        self,
        files: int,
        worth: list[float],
        bonus: list[list[float]],
        sign: list[int],
        is_target: list[bool],
    ) -> None:
        self.files: Final = files
        self.worth: Final = worth
        self.bonus: Final = bonus
        self.sign: Final = sign
        self.is_target: Final = is_target

    def weigh(self, placement: bytes) -> float:
        """For the first side."""
        score = 0.0
        cells: list[int] = []
        targets: list[int] = []
        for cell in range(len(placement)):
            code = placement[cell]
            if code != 0:
                score += self.sign[code] * (self.worth[code] + self.bonus[code][cell])
                cells.append(cell)
                if self.is_target[code]:
                    targets.append(cell)
        lead = score
        for target in targets:
            hunter = -self.sign[placement[target]]
            score += hunter * self._pressure(placement, cells, target, hunter, hunter * lead > 3)
        return score

    def _pressure(
        self, placement: bytes, cells: list[int], target: int, hunter: int, is_ahead: bool
    ) -> float:
        """Pieces gather round the enemy's king. A side that is well ahead drives it to an edge."""
        files, ranks = self.files, len(placement) // self.files
        file, rank = target % files, target // files
        pressure = 0.0
        for cell in cells:
            code = placement[cell]
            if self.sign[code] == hunter and (is_ahead or not self.is_target[code]):
                away = abs(cell % files - file) + abs(cell // files - rank)
                pressure += (files + ranks - away) * (0.03 if is_ahead else 0.004)
        if is_ahead:
            pressure += 0.06 * (abs(2 * file - files + 1) + abs(2 * rank - ranks + 1))
        return pressure

    def gain(self, placement: bytes, move: Move) -> float:
        """What it wins at once, with the cheapest captor first."""
        piece, target, becomes = move.piece, move.target, move.becomes
        if piece is None or target is None:
            return 0.0
        gain = 0.0 if becomes is None else self.worth[becomes.code] - self.worth[piece.code]
        if move.captures:
            gain += 1.0 + self.worth[placement[target]] - self.worth[piece.code] / 128
        return gain

    def ordered(self, placement: bytes, moves: tuple[Move, ...], only_gains: bool) -> list[Move]:
        gains: list[tuple[float, int]] = []
        quiet: list[Move] = []
        for index in range(len(moves)):
            move = moves[index]
            if move.captures or move.becomes is not None:
                gains.append((-self.gain(placement, move), index))
            elif not only_gains:
                quiet.append(move)
        gains.sort()
        return [moves[index] for _, index in gains] + quiet
