"""Finding the variant of a game of PGN whose tags name none, and that is not chess."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache

from variantry import Node, Record, RecordError, RecordSource, Variant, VariantryError

from ...support.phrases import series
from ..results import is_othello, on_board, stated_outcome
from ..variant_tags import VariantTags
from .movetext import MoveTextError
from .reading import GameReader, doubt
from .scanner import MOVE, ScannedGame
from .starts import start_position
from .steps import MovePlayer

# Groups of families, each family with its likeliest game first. They are fixed, so that the cost is
# bounded and a plugin cannot change how a file is read. A group is tried only if nothing fits in
# the one before, since nearly any list of cells fits a game of free placing.
_OTHELLO = ("othello",)
_OTHERS = (
    *("xiangqi jieqi minixiangqi", "janggi", "makruk sittuyin", "draughts turkish lasca"),
    "shogi minishogi chushogi kyotoshogi torishogi dobutsu",
    "capablanca grand shako alice glinski raumschach fourplayer horde racingkings spartan orda",
    *("abalone", "amazons", "backgammon", "baghchal", "breakthrough", "connect4", "dicechess"),
    *("kalah", "morris", "oware", "pentago", "quoridor", "tafl"),
)
_WITH_CHESS_MOVES = ("makruk", "capablanca grand")
_FREE_PLACING = ("go", "gomoku renju", "hex")
# Many games begin like chess, and one of them would allow almost any slip in a game of chess. So
# only a kind of move that chess lacks, such as N@f3, e4,d4 or Nf3/H, points to one of these.
_RELATIVES = ("crazyhouse", "duck", "seirawan", "placement")
_LIKE_CHESS = re.compile(r"(?:[KQRBN]?[a-h]?[1-8]?[-x]?[a-h][1-8](?:=?[QRBN])?|O-O(?:-O)?)[+#]?")
_NOT_CHESS = re.compile(r"@[a-h][1-8]|[1-8],[a-h]|[1-8O]/[HE]")
_PIECE_MOVE = re.compile(r"[KQRBN][a-h1-8]?x?[a-h][1-8]|O-O|[a-h]x")
_CHESS_BOARD = re.compile(r"(?:[1-8pnbrqk]++/){7}[1-8pnbrqk]++(?:\s|$)", re.IGNORECASE)
_CONVINCING = 6  # so many legal moves show the game, even if a later one is wrong
_WITH_DISCS = re.compile(r"(?:(?:[a-h][1-8]|pass|--) )++[0-9]{1,2}-[0-9]{1,2}", re.IGNORECASE)
_MOST_VAIN_SEARCHES = 20  # in one file; each takes about as long as reading fifty games
_OTHER_WAY = {"1-0": "0-1", "0-1": "1-0"}


class PgnReader(GameReader):
    def __init__(self, source: RecordSource) -> None:
        super().__init__(source)
        self.searches_left = _MOST_VAIN_SEARCHES
        self.families_found: set[str] = set()

    def read(self, game: ScannedGame) -> Record | RecordError:
        words = [text for kind, text, _ in game.tokens[-200:] if kind == MOVE]
        if game.result is None and words[1:] and _WITH_DISCS.fullmatch(" ".join(words)):
            game.result = words[-1]
            game.tokens = [token for token in game.tokens if token[:2] != (MOVE, game.result)]
        record = super().read(game)
        is_unnamed = "variant" not in game.plain_tags()
        if is_unnamed and isinstance(record, Record) and is_othello(record.variant):
            _count_black_first(record)
        return record

    def whole_game(self, game: ScannedGame) -> Record:
        try:
            return super().whole_game(game)
        except RecordError as error:
            # A FEN with ten ranks points to xiangqi, but janggi has as many.
            if self.variant_of(game.plain_tags() | {"fen": ""}, game)[1]:
                raise
            return self._guess(game, error)

    def _guess(self, game: ScannedGame, error: RecordError) -> Record:
        """`error` says why the game is not chess."""
        reached, fen = _moves_before(error, game), game.plain_tags().get("fen", "")
        words = [text for kind, text, _ in game.tokens if kind == MOVE]
        for group in _groups(fen, words, reached):
            if group is _FREE_PLACING and reached >= _CONVINCING:
                break
            is_slow, fits = group is _OTHERS, dict[str, Record]()
            if is_slow and not self.searches_left:
                group = tuple(family for family in group if family in self.families_found)
            for family, name in ((each, name) for each in group for name in each.split()):
                try:
                    if family not in fits and (record := self._read_as(name, game, words)):
                        fits[family] = record
                except RecordError as failure:
                    if (count := _moves_before(failure, game)) > max(reached, _CONVINCING - 1):
                        cause = f"{failure.reason} (no tag names the variant; read as {name})"
                        error = RecordError(cause, line=failure.line, move=failure.move)
                        reached = count
            self.families_found.update(fits)
            self.searches_left -= is_slow and not fits and self.searches_left > 0
            if fits:
                return _the_only(list(fits.values()))
        raise error

    def _read_as(self, name: str, game: ScannedGame, words: list[str]) -> Record | None:
        """None if the first move already shows that it is another game. Raises RecordError."""
        tags, variant = game.plain_tags(), _installed(name)
        if variant is None or not (tags.get("fen") or words):
            return None
        notations = self.notations(variant, tags)
        if not tags.get("fen"):
            notations = [each for each in notations if _may_begin(variant, words[0], each)]
        if not notations:
            return None
        attempt = replace(game, notes=[])
        start = start_position(variant, tags.get("fen", ""), attempt)
        record = self.best_reading(attempt, ((start, notation) for notation in notations))
        record.notes += attempt.notes
        return record


def _groups(fen: str, words: list[str], reached: int) -> list[tuple[str, ...]]:
    """Those that are worth trying, if chess allows only the first `reached` words. A game of chess
    with a slip in it must not pass for another game.
    """
    is_relative = "[" in fen or any(map(_NOT_CHESS.search, words[reached : reached + 1]))
    groups: list[tuple[str, ...]] = [_RELATIVES] if is_relative else []
    if fen:
        return groups if _CHESS_BOARD.match(fen) else [*groups, _OTHELLO, _OTHERS]
    is_like_chess = all(map(_LIKE_CHESS.fullmatch, words))
    if any(map(_PIECE_MOVE.match, words[:reached])):
        return groups if is_like_chess else [*groups, _WITH_CHESS_MOVES]
    if not is_like_chess:
        return [*groups, _OTHELLO, _OTHERS, _FREE_PLACING]
    if len(words) < 2:
        return []
    return [_OTHELLO, *[_OTHERS] * (len(words) >= _CONVINCING), _FREE_PLACING]


@cache
def _installed(name: str) -> Variant | None:
    """These are kept for all files, since together they take a second or two to load."""
    return VariantTags().installed(name)


@lru_cache(4096)
def _may_begin(variant: Variant, word: str, notation: str | None) -> bool:
    start, tokens = variant.start(0), [(MOVE, word, 0)]
    with suppress(VariantryError):
        return bool(MovePlayer(start, tokens, notation).play(Node(start), 0))
    return False


def _moves_before(error: RecordError, game: ScannedGame) -> int:
    progress = error.progress if isinstance(error, MoveTextError) else 0
    return sum(kind == MOVE for kind, _, _ in game.tokens[:progress])


def _the_only(fits: list[Record]) -> Record:
    fewest_lost = min(doubt(record)[0] for record in fits)
    fits = [record for record in fits if doubt(record)[0] == fewest_lost]
    if fits[1:]:
        names = series((record.variant.name for record in fits), "and")
        raise RecordError(
            f"no tag names the variant, and the game fits {names}; choose its variant"
        )
    cause = f"no tag names the variant; read as {fits[0].variant.title}"
    fits[0].notes.append(RecordError(cause))
    return fits[0]


def _count_black_first(record: Record) -> None:
    """Programs for Othello write no Variant tag, and their 1-0 is a win for Black."""
    name = next((name for name in record.tags if name.lower() == "result"), "")
    stated, shown = record.tags.get(name, ""), on_board(record.end)
    if stated in _OTHER_WAY and not (shown and shown == record.outcome):
        record.tags[name], record.outcome = _OTHER_WAY[stated], None
        record.outcome = outcome = stated_outcome(record)
        cause = f"read {stated} as a win for {outcome and outcome.winner}, as is usual in Othello"
        record.notes.append(RecordError(cause, line=record.line))
