"""GIB, the format of Korean janggi programs and sites: tags, then moves such as `1. 79졸78`."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

import variantry
from variantry import (
    IllegalMove,
    Node,
    Outcome,
    Position,
    Record,
    RecordError,
    RecordFormat,
    RecordSource,
    Variant,
    VariantryError,
    quote,
)

from .limits import MAX_CHARACTERS, MAX_NODES, too_long
from .lines import ignore, lines
from .results import UNKNOWN, on_board
from .tags import GIB

# A file does not say which rules it was played by. They differ about generals that face each other.
_VARIANTS = ("janggi", "janggimodern", "janggicasual")
_NAMES = {
    "K": "장궁왕將帥宮楚漢",
    "A": "사士",
    "B": "상象",
    "N": "마馬",
    "R": "차車",
    "C": "포包砲",
}
_LETTERS = {name: x for x, names in (_NAMES | {"P": "졸병卒兵"}).items() for name in names}
_SIDES = {"초": 0, "楚": 0, "한": 1, "漢": 1}
_SET_UPS = ("마상상마", "마상마상", "상마상마", "상마마상")
_SET_UP_TAGS = {"초차림": "초포진", "한차림": "한포진"}  # with their other names
_REASONS = {"시간": "timeout", "기권": "resignation", "불계": "resignation", "외통": "checkmate"}
_REASONS |= {"반칙": "illegal_move", "접속": "forfeit", "부전": "forfeit", "점": "score"}
_TAG = re.compile(r'\[([^\s"\[\]]{1,40})\s*+"(.*?)"\s*+\]\s*+(?=\[|$)')
# Some programs put marks such as <0> between the moves.
_WORD = re.compile(r"\s*+(?:(?P<number>[0-9]{1,6})\.|<[0-9]{1,9}>|(?P<word>\{|[^\s{][^\s{<]*+))")
_MOVE = re.compile(rf"([0-9][1-9])[초한楚漢]?([{''.join(_LETTERS)}])([0-9][1-9])[^0-9]{{0,8}}")
_PASSES = ("한수쉼", "한수쉬기", "쉼")


@dataclass
class _Game:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[tuple[int, str]] = field(default_factory=list)  # each with its line
    comments: dict[int, list[str]] = field(default_factory=dict)  # by the count of moves before
    notes: list[RecordError] = field(default_factory=list)
    size: int = 0
    number: int | None = None  # the number that waits for its move
    open_comment: int | None = None  # the line on which it began
    error: RecordError | None = None

    def add(self, text: str, line: int) -> None:
        at = 0
        while not self.open_comment and (tag := _TAG.match(text, at)):
            self.tags[tag[1]], at = tag[2].strip(), tag.end()
        while at < len(text):
            if self.open_comment:
                end = text.find("}", at)
                part = text[at:end] if end >= 0 else text[at:]
                self.comments.setdefault(len(self.moves), []).append(part.strip())
                if end < 0:
                    return
                at, self.open_comment = end + 1, None
                continue
            if (found := _WORD.match(text, at)) is None:
                return
            word, at = unicodedata.normalize("NFKC", found["word"] or ""), found.end()
            if found["number"]:
                self.number = int(found["number"])
            elif word == "{":
                self.open_comment = line
            elif word in _PASSES or _MOVE.match(word) or (word and self._wants_a_move()):
                self.moves.append((line, word))
                self.number = None
            elif word:
                ignore(self.notes, found["word"], line)
                self.number = None

    def _wants_a_move(self) -> bool:
        """Otherwise the number belongs to a title."""
        return self.number == len(self.moves) + 1 and bool(self.tags or self.moves)


class Gib(RecordFormat):
    name = "gib"
    suffixes = (".gib",)
    # The second choice also fits a file whose Korean has not been decoded rightly yet.
    signature = (
        r'(?m)^[ \t]*+\[(?:대회|회전|대국|[초한](?:대국자|차림|포진)|판 )[^\s"]*+ *"'
        r"|\A(?=(?s:.*?)^[ \t]*+1\. *[0-9]{2}[^\x00-\x7f]{1,4}[0-9]{2}\s)"
    )
    encodings = ("cp949",)
    derived_tags = ("대국결과", "총수")
    tag_synonyms = GIB

    def read(self, source: RecordSource) -> Iterator[Record | RecordError]:
        load = lru_cache(len(_VARIANTS))(variantry.load)
        for game in _scan(source):
            try:
                if game.error:
                    raise game.error
                yield _record(
                    game, iter([source.variant]) if source.variant else map(load, _VARIANTS)
                )
            except RecordError as error:
                error.line = error.line or game.line
                yield error


def _scan(source: RecordSource) -> Iterator[_Game]:
    game = _Game(1)
    for line, raw in lines(source):
        text = raw.replace("\udcff", "").replace("\x1a", "").strip()  # left where files were joined
        tag = _TAG.match(text)
        if tag and (game.moves or tag[1] in game.tags):
            yield _finished(game)
            game = _Game(line)
        game.size += len(raw) + 1
        try:
            source.require_decoded(text, line)
            if game.size > MAX_CHARACTERS or len(game.moves) > MAX_NODES:
                raise too_long(game.line)
            if text.startswith("\\HS"):
                raise RecordError("this is a Go game from Tygem; save it as SGF", line=line)
        except RecordError as error:
            game.error = game.error or error
        if game.size <= MAX_CHARACTERS:
            game.add(text, line)
        elif not (tag or game.moves):
            game.moves.append((line, ""))  # so that the next tag begins a new game
    if game.size:
        yield _finished(game)


def _finished(game: _Game) -> _Game:
    if len(game.moves) > MAX_NODES:
        game.error = too_long(game.line)
    elif game.open_comment and not game.error:
        cause = "the comment that begins here has no closing }"
        game.error = RecordError(cause, line=game.open_comment)
    elif not (game.tags or game.moves or game.error):
        game.error = RecordError("no game was found; a GIB game has moves such as 1. 79졸78")
    return game


def _record(game: _Game, variants: Iterator[Variant]) -> Record:
    """The first reading in which all the moves are legal, or else the error that comes latest."""
    failures: list[tuple[int, RecordError]] = []
    for index, variant in enumerate(variants):
        for board, assumed in _boards(game.tags):
            record = Record(_start(variant, board, game))
            try:
                _play(record.root, game)
            except RecordError as error:
                failures.append((len(record.main_line), error))
                continue
            if index:
                assumed = [*assumed, f"the moves do not fit janggi; read as {variant.name}"]
            record.notes = game.notes + [RecordError(cause, line=game.line) for cause in assumed]
            return _with_tags(record, game)
    raise max(failures, key=lambda failure: failure[0])[1]


def _boards(tags: dict[str, str]) -> Iterator[tuple[str, list[str]]]:
    """Each board that the tags can mean, as in a FEN, with notes on what it assumes."""
    if stated := tags.get("FEN"):  # some programs add this tag
        yield stated.split()[0], []
        return
    if stated := tags.get("판"):
        # The first row is Cho's, and the empty points at the end of a row are left out.
        rows = [
            "".join(_points(sign) for sign in row).ljust(9, ".")
            for row in unicodedata.normalize("NFKC", stated[:400]).split()[0].split("/")[::-1]
        ]
        yield re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows)), []
        return
    choices = []
    for tag, other in _SET_UP_TAGS.items():
        value = tags.get(tag) or tags.get(other) or "미상"  # "unknown"
        name = "".join(value.replace("馬", "마").replace("象", "상").split())
        if name not in (*_SET_UPS, "미상"):
            raise RecordError(f"{tag}: {quote(value)} is not a set-up, such as 마상상마")
        # Most programs list Han's pieces from Cho's left, but some from Han's own.
        meanings = dict.fromkeys((name, name[::-1])[: 1 + (tag == "한차림")])
        choices.append(
            [
                (each, [f"{tag}: read as {each}, which fits the moves"] * (each != name))
                for each in (_SET_UPS if name == "미상" else meanings)
            ]
        )
    for (cho, notes), (han, more) in product(*choices):
        first, last = ("R{}{}A1A{}{}R".format(*map(_LETTERS.get, name)) for name in (cho, han))
        yield f"{last.lower()}/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/{first}", notes + more


def _points(sign: str) -> str:
    """Cho's pieces are in Korean letters, and Han's in Chinese characters."""
    if sign in "123456789":
        return "." * int(sign)
    if sign not in _LETTERS:
        raise RecordError(f"판: {quote(sign)} is not a piece")
    return _LETTERS[sign] if sign >= "가" or sign in "楚卒" else _LETTERS[sign].lower()


def _start(variant: Variant, board: str, game: _Game) -> Position:
    """Han begins a handicap game. The first move shows that, or else the word after the board."""
    side = _SIDES.get("".join(game.tags.get("판", "").split()[1:])[:1], 0)
    if first := game.moves and _MOVE.match(game.moves[0][1]):
        rows = re.sub("[1-9]", lambda count: "." * int(count[0]), board).split("/")
        row = "".join(rows[int(first[1][0]) - 1 :][:1])
        side = row[int(first[1][1]) - 1 :][:1].islower()
    try:
        return variant.position(f"{board} {'wb'[side]} - - 0 1")
    except VariantryError as error:
        raise RecordError(f"the start position cannot be used: {error}") from None


def _name(point: str) -> str:
    """A point is its row from Han's side, where 0 is the tenth, and its column from Cho's left."""
    return f"{' abcdefghi'[int(point[1])]}{11 - (int(point[0]) or 10)}"


def _play(node: Node, game: _Game) -> None:
    node.comment = "\n".join(game.comments.get(0, ())).strip()
    for number, (line, word) in enumerate(game.moves, 1):
        try:
            text = "pass"
            if word not in _PASSES:
                if (move := _MOVE.fullmatch(word)) is None:
                    raise IllegalMove(word, "it is not a move, such as 79졸78")
                origin = _name(move[1])
                if (piece := node.position.at(origin)) and piece.letter != _LETTERS[move[2]]:
                    raise IllegalMove(word, f"the piece on {origin} is a {piece}")
                text = origin + _name(move[3])
            node = node.add(text)
        except IllegalMove as error:
            place = f"{number}. {quote(word)[1:-1]}"
            raise RecordError(error.reason, line=line, move=place) from None
        node.comment = "\n".join(game.comments.get(number, ())).strip()


def _with_tags(record: Record, game: _Game) -> Record:
    start_tags = ("FEN", "판", *_SET_UP_TAGS, *_SET_UP_TAGS.values())
    record.tags = {name: text for name, text in game.tags.items() if name not in start_tags}
    record.line, record.outcome = game.line, _outcome(game.tags.get("대국결과", ""), record.end)
    count = game.tags.get("총수", "")
    if re.fullmatch("[0-9]{1,9}", count) and int(count) != len(game.moves):
        cause = f"총수: the game should have {count} moves, but it has {len(game.moves)}"
        record.notes.append(RecordError(cause, line=game.line))
    return record


def _outcome(stated: str, end: Position) -> Outcome | None:
    """완승, "a full win", is written both for a mate and for a resignation."""
    text, shown = unicodedata.normalize("NFKC", stated[:200]), on_board(end)
    if text[:1] in _SIDES:
        winner = end.variant.sides[_SIDES[text[0]] != text.endswith("패")]
    elif text.startswith(("무", "빅")):
        winner = None
    else:
        return shown
    reason = next((reason for word, reason in _REASONS.items() if word in text), UNKNOWN)
    is_shown = shown and shown.winner == winner and reason in (shown.reason, UNKNOWN)
    return shown if is_shown else Outcome(winner, reason)
