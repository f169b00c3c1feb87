"""The lines of KIF and KI2, and where one game ends and the next begins."""

import re
import unicodedata
from collections.abc import Iterator

from variantry import RecordSource

from ..lines import lines
from ..tags import KIF
from . import chu
from .game import GameLines
from .kif_words import ENDINGS, NUMERALS, OTHER_ENDINGS, PIECES

HEADER = re.compile(r'(?![*#&|0-9０-９]|まで|変化|手数[=＝-])([^\s:："\[\]]{1,40})[ \t]*[:：](.*)')
HAND = re.compile("([先下後上])手の持ち?駒")
MARKS = dict.fromkeys("▲▼☗", 0) | dict.fromkeys("△▽☖", 1)  # of sente, and of gote
# The other patterns are for text in NFKC form, in which digits and signs are those of ASCII.
_MARK = f"(?P<mark>[{''.join(MARKS)}])?"
_PIECE = "|".join(sorted({*PIECES, *chu.PIECES}, key=lambda name: (-len(name), name)))
_FILE, _RANK = "1[0-2]|[1-9]", f"十[一二]?|[1-9{NUMERALS}]"
_TIME = r"(?:\(\s*+(?P<time>[0-9]{1,6}(?::[0-9]{1,2}){1,2}(?:\.[0-9]{1,3})?)[^()]*+\))?[\s+]*+"
NUMBERED = re.compile(r"([0-9]{1,9})(?:\s*+手目|\.|\s|(?=[一二]歩目))\s*+(.+)")
MOVE = re.compile(
    rf"(?:(?P<step>[一二])歩目\s*+)?{_MARK}\s*+(?:(?P<file>{_FILE})(?P<rank>{_RANK})同?|[同仝])\s*+"
    rf"(?P<piece>{_PIECE})(?P<words>[左右直上引寄行入]{{0,3}}+)\s*+(?P<how>不成|生|成|打)?\s*+"
    rf"(?:\((?:居[食喰]い|じっと)\)\s*+)?(?:\((?P<origin>[1-9]{{2}}|00)\)"
    rf"|\(←(?P<from_file>{_FILE})(?P<from_rank>{_RANK})\))?\s*+{_TIME}"
)
ENDING = re.compile(rf"{_MARK}(?P<word>[^\s(+]++)\s*+{_TIME}")
VARIATION = re.compile(r"変化\s*+:\s*+([0-9]{1,9})\s*+手?目?")
ROW = re.compile(rf"\|([^|]*+)\|\s*+(?:{_RANK})?")
# On a board, two pieces may stand side by side whose signs together are a longer name.
SQUARE = re.compile(r"\s*+([v^]?)(成?[^\s\x00-\x7f]|\.)", re.IGNORECASE)
HELD = re.compile(rf"[\s,、]*+({'|'.join(PIECES)})(十?[{NUMERALS}]|十|[0-9]{{0,2}})")
FILE_NUMBERS = re.compile(r"(?:12\s*11\s*10\s*)?(?:9\s*8\s*7\s*6\s*)?5\s*4\s*3\s*2\s*1")
MOVES_HEADING = "手数-"
# After the moves, one of these begins the next game. Any other header adds to the same game.
_FIRST_HEADERS = {*KIF, "手合割", "作品番号", "作品名", "対局ID", "棋譜ID"} - {"備考", "終了日時"}


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


def ending_in(text: str) -> str | None:
    found = ENDING.fullmatch(text)
    word = OTHER_ENDINGS.get(found["word"].lower(), found["word"]) if found else None
    return word if word in ENDINGS else None


def moves_in(text: str) -> Iterator[re.Match[str]]:
    """The moves with which a line of KI2 begins. Without ▲ and △, it may hold nothing else."""
    at = 0
    if text[:1] in MARKS or not MOVE.sub("", text):
        while found := MOVE.match(text, at):
            at = found.end()
            yield found


def split_games(source: RecordSource) -> Iterator[GameLines]:
    """A game ends where a header, a board or a move 1 follows its moves."""
    game, has_moves, has_numbers, is_variation = GameLines(1), False, False, False
    for line, text in lines(source):
        start = plain(text[:100])
        numbered = NUMBERED.match(start)
        is_move = bool(numbered and (MOVE.match(numbered[2]) or ending_in(numbered[2])))
        is_first = numbered and numbered[1] == "1" and not numbered[2].startswith("二歩目")
        is_first = is_first and is_move and has_numbers and not is_variation
        header = HEADER.match(text[:100])
        begins = header and (header[1] in _FIRST_HEADERS or HAND.fullmatch(header[1]))
        is_top = start.upper().startswith(("#KIF", "#KI2"))
        is_second_top = is_top and game.lines and game.lines[0][1] == text
        if is_second_top or (has_moves and (begins or is_first or is_top)):
            yield game
            game, has_moves, has_numbers = GameLines(line), False, False
        count = is_move or (len([*moves_in(plain(text))]) if MOVE.match(start) else 0)
        game.add(source, text, line, count)
        has_moves = has_moves or bool(count) or start.startswith((MOVES_HEADING, "まで"))
        has_numbers = has_numbers or is_move
        is_variation = not is_move and (is_variation or start.startswith("変化"))
    if game.size:
        yield game
