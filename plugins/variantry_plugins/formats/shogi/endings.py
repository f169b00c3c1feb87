"""The words with which the shogi formats end a game, such as 投了 and %TORYO."""

import re
from collections.abc import Mapping

from variantry import Outcome, Position

from ..results import UNKNOWN, on_board

# Who wins, as seen by the side to move.
WINS, LOSES, SENTE_WINS, GOTE_WINS, NOBODY = range(5)
# Each word's winner and reason. Of two with one meaning, the first is written. None is no result.
Endings = Mapping[str, tuple[int, str] | None]
FOUL = "illegal_move"
# The keys in `Node.properties` for an ending that is not the game's result, and for its time.
ENDING, ENDING_SECONDS = "ending", "ending_emt"
_RESULT_COMMENT = re.compile(r"\s*result:\s*(sente|gote|none)\s+(\w{1,40})", re.IGNORECASE)


def outcome_for(word: str, endings: Endings, end: Position) -> Outcome | None:
    if (meaning := endings[word]) is None:
        return None
    who, reason = meaning
    winner = (end.turn, end.variant.opponent(end.turn), *end.variant.sides, None)[who]
    # A repetition is not always a draw, and the board says which foul perpetual check was.
    if reason in ("repetition", FOUL) and (shown := on_board(end)):
        is_repetition = shown.reason in ("repetition", "perpetual_check")
        if is_repetition and (reason == "repetition" or shown.winner == winner):
            return shown
    return Outcome(winner, reason)


def word_for(outcome: Outcome, endings: Endings, end: Position) -> tuple[str, bool]:
    """The word to write, and whether it gives the right reason as well as the right winner."""
    options: list[tuple[bool, bool, int, str]] = []
    for word, meaning in endings.items():
        read = outcome_for(word, endings, end)
        if meaning and read and read.winner == outcome.winner:
            # Other programs take every repetition for a draw, and every 中断 for no result.
            misleads = (meaning[0] == NOBODY) != (read.winner is None) or read.reason == "aborted"
            options.append((read.reason != outcome.reason, misleads, len(options), word))
    is_inexact, *_, word = min(options)
    return word, not is_inexact


def result_comment(outcome: Outcome, end: Position) -> str:
    """The text of a comment for a result that the format has no word for."""
    names = dict(zip((*end.variant.sides, None), ("sente", "gote", "none"), strict=True))
    reason = outcome.reason if re.fullmatch(r"\w{1,40}", outcome.reason) else UNKNOWN
    return f"result: {names[outcome.winner]} {reason}"


def read_result_comment(text: str, end: Position) -> Outcome | None:
    if (found := _RESULT_COMMENT.fullmatch(text)) is None:
        return None
    sides = dict(zip(("sente", "gote"), end.variant.sides, strict=True))
    return Outcome(sides.get(found[1].lower()), found[2].lower())
