"""Games of Othello as bare lists of cells, such as f5d6c3, with one game on each line."""

import re
from collections.abc import Iterator

import variantry
from variantry import Position, Record, RecordError, RecordFormat, RecordSource

from ..lines import ignore, one_game_a_line
from ..results import on_board
from .game import outcome_for, play

_WORD = r"(?:[a-h][1-8]|pass|pa|ps|--)"
_GAP = r"[ \t,]*+"
_LINE = re.compile(rf"([a-h][1-8](?:{_GAP}{_WORD})*+)(?![a-z0-9])(.*)", re.IGNORECASE)
_SCORE = re.compile(r"[\s:,;(]*+(?:([0-9]{1,2}) ?[-:] ?([0-9]{1,2})|([-+][0-9]{1,2}))\)?")
_OPENING = r"(?:f5|e6|d3|c4)"
# With gaps between the cells, the line must be one with which no game of chess begins.
_NOT_CHESS = rf"(?:f5|e6){_GAP}(?:d6|f4|f6)|(?:d3|c4){_GAP}(?:[ce]3|c5(?:{_GAP}{_WORD}){{14}})"
_WITH_GAPS = rf"(?:{_NOT_CHESS})(?:{_GAP}{_WORD}){{2,200}}+"


class Transcript(RecordFormat):
    name = "transcript"
    signature = rf"(?im)^[ \t]*+(?:{_OPENING}(?:[a-h][1-8]){{2}}|{_WITH_GAPS}[ \t]*+$)"

    def read(self, source: RecordSource) -> Iterator[Record | RecordError]:
        reader = _Reader((source.variant or variantry.load("othello")).start())
        return one_game_a_line(source, reader.read, lambda record, text: reader.went_on, "f5d6c3")


class _Reader:
    """A line that cannot begin a game may go on with the one above it."""

    def __init__(self, start: Position) -> None:
        self.start = start
        self.last: Record | None = None
        self.went_on = False

    def read(self, text: str, line: int) -> Record | None:
        self.went_on = False
        if (found := _LINE.match(text)) is None:
            return None
        words, record = re.findall(_WORD, found[1].lower()), Record(self.start)
        if len(words) < 3 and found[2] and not _SCORE.fullmatch(found[2]):
            return None  # a title such as "F5 openings"
        last, self.last = self.last, None
        if last and len(words) < 3 and self._goes_on(last, words):
            record = last
        else:
            try:
                play(record.root, words)
            except RecordError:
                if not (last and self._goes_on(last, words)):
                    raise
                record = last
        self.last, record.outcome = record, on_board(record.end)
        if score := _SCORE.fullmatch(found[2]):
            lead = int(score[3]) if score[3] else int(score[1]) - int(score[2])
            record.outcome = outcome_for(lead, record.end)
        elif found[2]:
            ignore(record.notes, found[2].strip(), line)
        return None if self.went_on else record

    def _goes_on(self, record: Record, words: list[str]) -> bool:
        end = record.main_line[-1]
        try:
            play(end, words)
        except RecordError:
            end.children.clear()
            return False
        self.went_on = True
        return True
