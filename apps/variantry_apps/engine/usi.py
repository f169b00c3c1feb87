"""The Universal Shogi Interface (USI), which differs from UCI only in a few words."""

from variantry import Effort, Move, Position, Variant, VariantryError
from variantry_plugins.bots.budget import Budget
from variantry_plugins.solver.problems import Solver
from variantry_plugins.support.other_rules import fen_dialect

from .session import Words, number, on_one_line
from .spelling import Spelling
from .thinking import in_time
from .uci import Uci


class _UsiSpelling(Spelling):
    def write_part(self, position: Position, move: Move) -> str:
        return position.write(move, "usi")


class Usi(Uci):
    title = "USI"
    colours = "bw"
    no_move = "resign"

    def __init__(self, variant: Variant, level: int, seed: int | None, seconds: float) -> None:
        super().__init__(variant, level, seed, seconds)
        self.spelling = _UsiSpelling(variant)

    def why_not(self) -> str | None:
        lacks_sfen = not fen_dialect(self.variant, "sfen")
        return super().why_not() or ("its positions have no SFEN" if lacks_sfen else None)

    def own_options(self) -> list[str]:
        return []

    def distance(self, turns: int) -> int:
        """In plies."""
        return 2 * turns - (turns > 0)

    def best_move(self, position: Position, words: Words) -> str:
        may_claim = any(position.turn in each.winners for each in position.claims())
        if may_claim and not {"infinite", "ponder"}.intersection(words):
            return "win"
        return super().best_move(position, words)

    def go(self, words: Words) -> None:
        if words[:1] != ["mate"]:
            super().go(words)
            return
        answer = "timeout"  # the only one that claims nothing
        try:
            answer = self._tsume(self.current(), words[1:])
        except VariantryError as error:
            self.refuse(["go"], on_one_line(error))
        self.send(f"checkmate {answer}")

    def _tsume(self, position: Position, words: Words) -> str:
        seconds = None if words[:1] in ([], ["infinite"]) else in_time(number(words) / 1000)
        budget = Budget(Effort(seconds=seconds), must_stop=self.is_told_to_stop)
        found = Solver(position, "tsume", budget).solve(None)
        for key in found.keys:
            if position.after(*key.line).outcome():  # or the time ran out before it had the line
                return " ".join(self.spelling.write_turns(position, key.line))
        return "nomate" if found.result == "refuted" else "timeout"
