"""What is special in reading PDN: the tag GameType, and telling the game when it is missing."""

import re
from collections.abc import Iterator
from functools import lru_cache

import variantry
from variantry import Record, RecordError, Variant, quote

from ..results import DRAUGHTS_RESULTS, on_board
from ..tags import is_unknown
from .reading import GameReader, StartAndNotation
from .scanner import MOVE, SET_UP, ScannedGame
from .starts import possible_starts

# PDN's number for each game. It has none for antidraughts, so that one is lidraughts' own.
GAME_TYPES = {"draughts": "20", "checkers": "21", "italian": "22", "pool": "23", "russian": "25"}
GAME_TYPES |= {"brazilian": "26", "turkish": "30", "frisian": "40", "antidraughts": "98"}
_NAMES = {number: name for name, number in GAME_TYPES.items()}
_NAMES["99"] = "draughts"  # lidraughts' type for a game that begins from a FEN
# Words in a Variant tag that add nothing to the GameType.
_PLAIN_VARIANT = re.compile(
    r"(?:\W|standard|normal|international|english|american|draughts|checkers|from|position)*+",
    re.IGNORECASE,
)
_CHECKERS_OPENING = re.compile(r"0?(?:9|1[012])[-x]")
_WHITE_OPENING_ON_8_BY_8 = re.compile(r"2[1-4]-")
_CHECKERS_SQUARES = 32
# The games to try when no tag names one, with the likeliest first.
_LARGE = ("draughts", "frisian")
_AMERICAN = ("checkers", "pool")
_SMALL = ("italian", "russian", "brazilian")
_SMALL_WITH_LETTERS = ("russian", "brazilian", "pool", "checkers", "italian", "turkish")


class PdnReader(GameReader):
    def read(self, game: ScannedGame) -> Record | RecordError:
        moves = [token for token in game.tokens if token[0] == MOVE]
        if moves and moves[-1][1] == "0-0" and game.result is None:  # both sides have lost
            game.tokens.remove(moves[-1])
            game.result = "0-0"
        set_up = SET_UP.fullmatch(moves[0][1]) if moves else None
        if set_up and not set_up[1].endswith("::") and "fen" not in game.plain_tags():
            game.tokens.remove(moves[0])
            game.tags["FEN"], game.tag_lines["FEN"] = set_up[1], moves[0][2]
        record = super().read(game)
        if isinstance(record, Record):
            self._note_doubts(record, game)
        return record

    def starts_and_notations(
        self, game: ScannedGame, tags: dict[str, str]
    ) -> Iterator[StartAndNotation]:
        stated = self._stated(game)
        variants = [stated] if stated else map(self.variants.load, _guesses(game))
        for start in possible_starts(variants, tags.get("fen", ""), game):
            yield from ((start, name) for name in self.notations(start.variant, tags))

    def _stated(self, game: ScannedGame) -> Variant | None:
        tags = game.plain_tags()
        stated, name = tags.get("gametype", "").strip("?"), tags.get("variant", "")
        if self.variant or "variantdefinition" in tags or not _PLAIN_VARIANT.fullmatch(name):
            return self.variant_of(tags, game)[0]
        number, *details = (part.strip().upper() for part in stated.split(","))
        # py-draughts gives English draughts the number of pool checkers.
        if not stated or (number == "23" and name.lower() == "american checkers"):
            named = self.variants.installed(name) if name else None
            return named if named and named.name in GAME_TYPES else None
        if number in _NAMES:
            variant = self.variants.load(_NAMES[number])
            if number == "23" and details[:1] == ["W"]:  # as it is played outside America
                variant = _with_white_first(variant)
            if len(details) < 3 or details[:3] == type_details(variant):
                return variant
        known = ", ".join(f"{name} ({number})" for name, number in GAME_TYPES.items())
        raise RecordError(
            f"GameType: variantry has {known}, but not {quote(stated)}; "
            "to read another game, choose its variant",
            line=game.tag_lines.get("GameType"),
        )

    def _note_doubts(self, record: Record, game: ScannedGame) -> None:
        variant, causes = record.variant, []
        if not self._stated(game):
            # The first move, or a high square, is what tells PDN's two oldest games apart.
            guesses = _guesses(game)
            if guesses not in (_LARGE, _AMERICAN) or variant.name != guesses[0]:
                causes.append(f"there is no GameType tag; read as {variant.title}")
        result = game.plain_tags().get("result", "*")
        if record.outcome is None and not is_unknown(result):
            causes.append(f"the result {quote(result)} does not say who won")
        stated = record.outcome and record.outcome.winner
        if stated and (shown := on_board(record.end)) and shown.winner not in (None, stated):
            causes.append(
                f"the result is a win for {stated}, since its first number is for "
                f"{variant.sides[0]}; but {shown.winner} has won on the board"
            )
        record.notes += (RecordError(cause, line=game.line) for cause in causes)


def type_details(variant: Variant) -> list[str]:
    """What follows the number in a long GameType: who moves first, and the size of the board."""
    return [variant.sides[0][0].upper(), str(variant.board.files), str(variant.board.ranks)]


@lru_cache(4)
def _with_white_first(variant: Variant) -> Variant:
    return variantry.restore(variant.name, variant.definition() | {"sides": ["white", "black"]})


def _guesses(game: ScannedGame) -> tuple[str, ...]:
    """The games that the squares leave possible, with the likeliest first. The other games of the
    file have no say, so that an odd one cannot change how the rest are read.
    """
    moves = " ".join(text for kind, text, _ in game.tokens if kind == MOVE).lower()
    tags = game.plain_tags()
    fen = re.sub(r":\s*[hf][0-9]+", "", tags.get("fen", "").lower())
    squares = re.sub(r"(?<![a-z,])[wb](?=[a-z0-9])|[kx]", " ", fen) + " " + moves.replace("x", " ")
    cells = re.findall("[a-j][0-9]+", squares)
    numbers = [int(number) for number in re.findall(r"(?<![0-9a-j])[0-9]{1,3}", squares)]
    if any(cell[0] > "h" or int(cell[1:10]) > 8 for cell in cells):
        return _LARGE
    if cells:
        return _LARGE if not fen and re.match("[a-h]4", moves) else _SMALL_WITH_LETTERS
    if not fen and _CHECKERS_OPENING.match(moves):
        return _AMERICAN
    if not fen:
        return _SMALL if _WHITE_OPENING_ON_8_BY_8.match(moves) else _LARGE
    if max(numbers, default=0) > _CHECKERS_SQUARES:
        return _LARGE
    is_in_two_points = (game.result or tags.get("result")) in DRAUGHTS_RESULTS
    return *("checkers", "draughts")[:: -1 if is_in_two_points else 1], *_SMALL, "pool", "frisian"
