"""The bot's static evaluation and its move ordering. This module is part of the kernel."""

from typing import Final, final

from variantry import Move


@final
class Evaluator:
    """Scores placements and orders moves. Each list is indexed by a piece's code.

    `values` is the piece's value in pawns, and `bonus` is its extra value on each cell. `sign` is
    1 for the first side and -1 for the second. `is_target` marks a piece that its side must not
    lose, such as the king.
    """

    def __init__(
        self,
        files: int,
        values: list[float],
        bonus: list[list[float]],
        sign: list[int],
        is_target: list[bool],
    ) -> None:
        self.files: Final = files
        self.values: Final = values
        self.bonus: Final = bonus
        self.sign: Final = sign
        self.is_target: Final = is_target

    def evaluate(self, placement: bytes) -> float:
        """The score in pawns. Above 0 means that the first side is ahead."""
        score = 0.0
        cells: list[int] = []
        targets: list[int] = []
        for cell in range(len(placement)):
            code = placement[cell]
            if code != 0:
                score += self.sign[code] * (self.values[code] + self.bonus[code][cell])
                cells.append(cell)
                if self.is_target[code]:
                    targets.append(cell)
        lead = score
        for target in targets:
            attacker = -self.sign[placement[target]]
            score += attacker * self._king_pressure(
                placement, cells, target, attacker, attacker * lead > 3
            )
        return score

    def _king_pressure(
        self, placement: bytes, cells: list[int], target: int, attacker: int, is_ahead: bool
    ) -> float:
        """A bonus for being near the enemy king and, when well ahead, for driving it to an edge."""
        files, ranks = self.files, len(placement) // self.files
        file, rank = target % files, target // files
        pressure = 0.0
        for cell in cells:
            code = placement[cell]
            if self.sign[code] == attacker and (is_ahead or not self.is_target[code]):
                distance = abs(cell % files - file) + abs(cell // files - rank)
                pressure += (files + ranks - distance) * (0.03 if is_ahead else 0.004)
        if is_ahead:
            pressure += 0.06 * (abs(2 * file - files + 1) + abs(2 * rank - ranks + 1))
        return pressure

    def gain(self, placement: bytes, move: Move) -> float:
        """The material that a move wins at once. A capture by a cheaper piece scores higher."""
        piece, target, becomes = move.piece, move.target, move.becomes
        if piece is None or target is None:
            return 0.0
        gain = 0.0 if becomes is None else self.values[becomes.code] - self.values[piece.code]
        if move.captures:
            gain += 1.0 + self.values[placement[target]] - self.values[piece.code] / 128
        return gain

    def order_moves(
        self, placement: bytes, moves: tuple[Move, ...], only_gains: bool
    ) -> list[Move]:
        """Captures and promotions, the best first. The others follow, unless `only_gains`."""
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
