"""Cutting PGN into games, and each into tags and tokens. No move is played here."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from variantry import RecordError, RecordSource, quote

from ..limits import MAX_CHARACTERS, MAX_NODES, too_long

MOVE, COMMENT, ANNOTATION, OPEN, CLOSE, RESULT = range(6)
Token = tuple[int, str, int]  # its kind, text and line

RESULTS = {"1-0": "1-0", "0-1": "0-1", "*": "*"} | dict.fromkeys(("1/2-1/2", "1/2"), "1/2-1/2")
_SIGNS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13}
_SIGNS |= {"+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15, "+/-": 16, "±": 16}
_SIGNS |= {"-/+": 17, "∓": 17, "+-": 18, "-+": 19, "N": 146}
_NULLS = ("--", "Z0", "0000", "@@@@")
_TAG = re.compile(r'\s*\[\s*([^\s"\[\]]+)\s*"((?:[^"\\]|\\.)*+)"\s*\]')
_LOOSE_TAG = re.compile(r'\s*\[\s*([^\s"\[\]]+)\s*"(.*)"\s*\]')
_PIECE = re.compile(r"[^\s{};()$]+|\{[^}]*\}?|;.*|\$[0-9]{1,4}|\S")
# "15.4" is a move in WXF, and not a number and a move.
_WORD = re.compile(r"([!?]*+)(?![1-9]{2}\.[1-9][!?]*$)(?:[0-9]++(?:\.++|$)|\.++)?(.*?)([!?]{0,4})")
_OPENING = re.compile(r"\s*(?:[0-9]{1,4}\s*[.．]|\{)")


@dataclass
class Game:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    tag_lines: dict[str, int] = field(default_factory=dict)
    tokens: list[Token] = field(default_factory=list)
    result: str | None = None
    notes: list[RecordError] = field(default_factory=list)
    error: RecordError | None = None
    size: int = 0
    passed_over: int | None = None  # the latest such line

    def fail(self, cause: str, line: int) -> None:
        self.error = self.error or RecordError(cause, line=line)

    def pass_over(self, text: str, line: int) -> None:
        if self.passed_over not in (line, line - 1):
            self.notes.append(RecordError(f"passed over the text {quote(text.strip())}", line=line))
        elif self.notes and self.notes[-1].line == line - 1:
            self.notes[-1].reason += " and what follows it"
        self.passed_over = line

    def is_empty(self) -> bool:
        moved = any(kind != COMMENT for kind, _, _ in self.tokens)
        return not (self.tags or moved or self.result or self.error)


@lru_cache(8192)
def _split(word: str) -> tuple[tuple[int, str], ...]:
    """The tokens in a word such as `12.Nf3!?`."""
    if word in ("(", ")"):
        return ((OPEN if word == "(" else CLOSE, word),)
    if word[0] == "$" and word[1:]:
        return ((ANNOTATION, word[1:]),)
    word = unicodedata.normalize("NFKC", word).replace("\u2044", "/").replace("–", "-")
    if word in RESULTS:
        return ((RESULT, RESULTS[word]),)
    if word in _SIGNS:
        return ((ANNOTATION, str(_SIGNS[word])),)
    match = _WORD.fullmatch(word)
    before, move, after = match.groups() if match and word not in _NULLS else ("", word, "")
    moves = [(MOVE, "--" if move in _NULLS else move)] * (move not in ("", "e.p.", "ep"))
    first, last = ([(ANNOTATION, str(_SIGNS[x]))] if x in _SIGNS else [] for x in (before, after))
    return (*first, *moves, *last)


class MoveScanner:
    """Turns lines of moves into a game's tokens."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.comment: list[str] | None = None
        self.comment_line = 0
        self.depth = 0

    def feed(self, text: str, line: int) -> None:
        game, tokens = self.game, self.game.tokens
        if self.comment is not None:
            part, closed, text = text.partition("}")
            self.comment.append(part)
            if not closed:
                return
            tokens.append((COMMENT, "".join(self.comment), self.comment_line))
            self.comment = None
        pieces = _PIECE.findall(text)
        for index, piece in enumerate(pieces):
            if piece[0] == ";" or (piece[0] == "{" and piece[-1] == "}"):
                tokens.append((COMMENT, piece[1:-1] if piece[0] == "{" else piece[1:], line))
            elif piece[0] == "{":
                self.comment, self.comment_line = [piece[1:]], line
            elif game.result is not None:
                game.pass_over(" ".join(pieces[index:]), line)
                return
            else:
                for kind, part in _split(piece[:200]):
                    if kind <= ANNOTATION:
                        tokens.append((kind, part, line))
                    else:
                        self._mark(kind, part, line)

    def _mark(self, kind: int, text: str, line: int) -> None:
        if kind == RESULT and self.depth <= 0:
            self.game.result = text
        else:
            self.depth += (kind == OPEN) - (kind == CLOSE)
            self.game.tokens.append((COMMENT if kind == RESULT else kind, text, line))

    def finish(self) -> Game:
        if self.comment is not None:
            self.game.fail("the comment that begins here has no }", self.comment_line)
        return self.game


def scan(source: RecordSource) -> Iterator[Game]:
    """Each game. Text above the first that is neither tags nor numbered moves is a title."""
    moves = MoveScanner(Game(1))
    loose: list[tuple[str, int]] = []
    begun = after_blank = False
    for line, text in enumerate(_lines(source), 1):
        game = moves.game
        bare = text.lstrip("\ufeff \t").rstrip("\x1a\0 \t\n")
        # An unclosed comment must not swallow the games after it.
        in_comment = moves.comment is not None and not (after_blank and _TAG.fullmatch(bare))
        if not in_comment and (not bare or text[0] == "%"):
            after_blank = after_blank or not bare
            continue
        tags, rest = _tags(bare) if bare[:1] == "[" and not in_comment else ([], text)
        broken_tag = not tags and not in_comment and bool(re.match(r'\[\w+\s+"', bare))
        if tags or broken_tag:
            repeated = after_blank and bool(tags) and tags[0][0] in game.tags
            fresh = repeated or (begun and bool(game.tokens or game.result or moves.comment))
        else:
            fresh = game.result is not None and not in_comment and _begins_a_game(bare)
        if fresh and not game.is_empty():
            yield moves.finish()
            moves = MoveScanner(game := Game(line))
            begun = False
        if not (begun or tags or broken_tag or game.tags or _OPENING.match(bare)):
            loose += [(bare, line)] * (len(loose) <= MAX_NODES)
        else:
            if not game.tags and not begun:
                game.line = line
            for title, number in loose:
                game.pass_over(title, number)
            loose = []
            if broken_tag:
                game.fail(f"the tag {quote(bare)} does not end in a quote and ]", line)
                game.tags[""] = rest = ""
            begun = _take(moves, tags, rest, line) or (begun and not tags)
        try:
            source.require_decoded(text, line)
        except RecordError as error:
            game.error = game.error or error
        after_blank = not bare
    for text, line in loose:  # with nothing else in the file, they are moves without numbers
        _take(moves, [], text, line)
    if not moves.game.is_empty() or moves.comment is not None or moves.game.tokens:
        yield moves.finish()


def _lines(source: RecordSource) -> Iterator[str]:
    while text := source.text.readline(MAX_CHARACTERS + 1):
        rest = text
        while rest and not rest.endswith("\n"):  # it is past the limit, and will be refused
            rest = source.text.readline(MAX_CHARACTERS)
        yield text


def _begins_a_game(text: str) -> bool:
    return bool(re.match(r"1\s*\.+\s*[^\s.0-9]", text))


def _tags(text: str) -> tuple[list[tuple[str, str]], str]:
    """The tags that a line begins with, and the rest of it."""
    found, at = [], 0
    while match := _TAG.match(text, at):
        found.append(match)
        at = match.end()
    if (not found or text.endswith('"]', at)) and (whole := _LOOSE_TAG.fullmatch(text)):
        found, at = [whole], len(text)  # stray quotes, or a backslash before the last one
    pairs = [(m[1], re.sub(r'\\(["\\])', r"\1", m[2]) if "\\" in m[2] else m[2]) for m in found]
    return pairs, text[at:] + "\n"


def _take(moves: MoveScanner, tags: list[tuple[str, str]], rest: str, line: int) -> bool:
    """Add a line to the game, and say whether it held anything but tags."""
    game = moves.game
    game.size += len(rest) + sum(len(name) + len(value) for name, value in tags)
    if game.size > MAX_CHARACTERS or len(game.tokens) > 10 * MAX_NODES:
        game.error = game.error or too_long(game.line)
        game.tokens, game.notes, moves.comment = [(MOVE, "", line)], [], None
        return True
    for name, value in tags:
        if game.tags.get(name, value) != value:
            game.pass_over(f"{name} {game.tags[name]}", game.tag_lines[name])
        game.tags[name], game.tag_lines[name] = value, line
    moves.feed(rest, line)
    return bool(rest.strip())
