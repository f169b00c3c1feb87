"""From a scanned game to a record: choosing its variant, its start and its notation."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

import variantry
from variantry import (
    InvalidPosition,
    Position,
    Record,
    RecordError,
    RecordSource,
    Variant,
    VariantryError,
)

from ..limits import MAX_NODES, too_long
from ..results import stated_outcome
from .movetext import MoveTextError, play
from .scanner import MOVE, ScannedGame

FORMAT_TAG_VALUES = {"chinese": "Chinese", "wxf": "WXF", "iccs": "ICCS"}
_XIANGQI_SANS = ("xboard", "pychess")
_SHOGI_SANS = ("cutechess", "fairy")
_XIANGQI_TAGS = {"red", "redteam", "ecco"}
StartAndNotation = tuple[Position, str | None]


class GameReader:
    """Keeps, for one file, the variants that it has loaded and the notation that last worked."""

    def __init__(self, source: RecordSource | None = None) -> None:
        self.variant = source and source.variant
        self.notation = source.notation if source else None
        self.load = lru_cache(32)(_load)
        self.last: tuple[Variant, str | None] | None = None

    def read(self, game: ScannedGame) -> Record | RecordError:
        try:
            if game.error:
                raise game.error
            if len(game.tokens) > MAX_NODES and sum(t[0] == MOVE for t in game.tokens) > MAX_NODES:
                raise too_long(game.line)
            record = self._play(game)
        except RecordError as error:
            return RecordError(error.reason, line=error.line or game.line, move=error.move)
        record.tags, record.line, record.notes = game.tags, game.line, game.notes + record.notes
        name = next((name for name in game.tags if name.lower() == "result"), "Result")
        stated = game.tags.get(name, "*")
        if game.result not in (None, "*", stated):
            if stated in ("1-0", "0-1", "1/2-1/2"):
                cause = f"the moves end in {game.result}, but the tag says {stated}"
                record.notes.append(RecordError(cause, line=game.tag_lines.get(name)))
            else:
                record.tags[name] = game.result
        record.outcome = stated_outcome(record)
        return record

    def _play(self, game: ScannedGame) -> Record:
        """Tries each possible start and notation until one plays the whole game.

        One that needs no later move to decide a reading comes first. If none plays the game, raises
        the error of the attempt that got furthest.
        """
        tags = {name.lower(): value.strip() for name, value in game.tags.items()}
        failures: list[MoveTextError] = []
        played: list[Record] = []
        for start, notation in self._starts_and_notations(game, tags):
            try:
                record = play(start, game.tokens, notation)
            except MoveTextError as failure:
                failures.append(failure)
                continue
            except variantry.PluginError:
                raise
            except VariantryError as error:  # the notation cannot be used with this variant
                raise RecordError(str(error)) from None
            record.notation = notation
            played.append(record)
            if not record.notes:
                break
        if not played:
            raise max(failures, key=lambda failure: failure.progress)
        record = played[0] if played[-1].notes else played[-1]
        is_notation_given = self.notation or tags.get("format") or _is_from_pychess(tags)
        if record.notation in _XIANGQI_SANS and not is_notation_given:
            _require_unambiguous_ranks(record, game, record.notation)
        if record.root.children:
            self.last = record.variant, record.notation
        return record

    def _starts_and_notations(
        self, game: ScannedGame, tags: dict[str, str]
    ) -> Iterator[StartAndNotation]:
        variant, is_named = self.variant_of(tags, game)
        first = next((text for kind, text, _ in game.tokens if kind == MOVE), "")
        xiangqi = None if is_named or tags.get("fen") or not first else self.load("xiangqi", "")
        if xiangqi and _is_first_move(xiangqi, first) and not _is_first_move(variant, first):
            variant, xiangqi = xiangqi, None
        start = _start(variant, tags.get("fen", ""), game)
        yield from ((start, name) for name in self._notations(start.variant, tags))
        if xiangqi and _is_first_move(xiangqi, first):
            yield xiangqi.start(), self.notation or "iccs"

    def variant_of(
        self, tags: dict[str, str], game: ScannedGame | None = None
    ) -> tuple[Variant, bool]:
        """The variant for these tags, whose names are in lower case.

        The second value is False if the tags say nothing, so that chess is only a guess.
        """
        if self.variant:
            return self.variant, True
        name = tags.get("variant", "").strip("?")
        if not name and (
            re.sub(r"\W", "", tags.get("game", "")).lower() in ("chinesechess", "xiangqi")
            or tags.get("format", "").lower() in FORMAT_TAG_VALUES
            or tags.keys() & _XIANGQI_TAGS
            or tags.get("fen", "").count("/") == 9
        ):
            name = "xiangqi"
        try:
            return self.load(name or "chess", tags.get("variantoptions", "")), bool(name)
        except VariantryError as error:
            line = game.tag_lines.get("Variant") if game else None
            raise RecordError(str(error).splitlines()[0], line=line) from None

    def _notations(self, variant: Variant, tags: dict[str, str]) -> list[str | None]:
        if self.notation:
            return [self.notation]
        names: list[str | None] = [*variant.notations]
        order = -1 if _is_from_pychess(tags) else 1
        if "wxf" in variant.notations:
            names += ("iccs", *_XIANGQI_SANS[::order], "uci")
        if "hodges" in variant.notations:
            names += (name for name in _SHOGI_SANS[::order] if _supports_notation(variant, name))
        if self.last and self.last[0] is variant and self.last[1] in variant.notations:
            names.insert(0, self.last[1])
        stated = tags.get("format", "").lower()
        if stated and (stated in names or _supports_notation(variant, stated)):
            names.insert(0, stated)
        return list(dict.fromkeys([*names, None]))


def _is_from_pychess(tags: dict[str, str]) -> bool:
    return "pychess" in tags.get("site", "").lower()


def _load(name: str, options: str) -> Variant:
    try:
        chosen = json.loads(options or "{}")
    except (ValueError, RecursionError):
        chosen = None
    if not isinstance(chosen, dict):
        raise RecordError('VariantOptions should be a JSON object, such as {"size": 9}')
    return variantry.load(name, **chosen)


@lru_cache(256)
def _is_first_move(variant: Variant, text: str) -> bool:
    try:
        return text == "--" or bool(variant.start().move(text))
    except VariantryError:
        return False


@lru_cache(256)
def _supports_notation(variant: Variant, notation: str) -> bool:
    try:
        start = variant.start(0)
        return bool(start.write(start.legal_moves()[0], notation))
    except (VariantryError, IndexError):
        return False


def _require_unambiguous_ranks(record: Record, game: ScannedGame, notation: str) -> None:
    try:
        other = play(record.start, game.tokens, _XIANGQI_SANS[notation == _XIANGQI_SANS[0]])
    except MoveTextError:
        return
    if other.moves != record.moves and (record.notes or not other.notes):
        raise RecordError(
            "the moves are legal whether the ranks count from 0 or 1; "
            "choose the notation xboard (from 0) or pychess (from 1)"
        )


def _start(variant: Variant, fen: str, game: ScannedGame) -> Position:
    line = game.tag_lines.get("FEN")
    try:
        if fen:
            return _position(variant, fen, game)
        if variant.start(0) != variant.start(1) and any(k == MOVE for k, _, _ in game.tokens):
            return _unshuffled_start(variant)
        return variant.start(0)
    except VariantryError as error:
        raise RecordError(f"FEN: {error}" if fen else str(error), line=line) from None


def _unshuffled_start(variant: Variant) -> Position:
    """The definition's `start`. Without a FEN, there is no way to know how it was shuffled."""
    return variant.position(variant.definition()["start"])


def _position(variant: Variant, fen: str, game: ScannedGame) -> Position:
    try:
        return variant.position(fen)
    except InvalidPosition as error:
        fields = fen.split()
        if len(fields) < 4 or variant.rule("castling") is None:
            raise
        rows = fields[0].partition("[")[0].split("/")
        is_shuffled = rows[0] == rows[-1].lower() and rows[0].isalpha()
        if is_shuffled or re.search("[A-Ha-h]", fields[2]):
            try:
                return _with_shuffled_castling(variant).position(fen)
            except InvalidPosition:
                pass
        # Programs often write castling rights or an en passant cell that the position cannot have.
        rights = "".join(x for x in fields[2][:4] if _is_valid_fen(variant, *fields[:2], x)) or "-"
        square = fields[3] if _is_valid_fen(variant, *fields[:2], "-", fields[3]) else "-"
        if [rights, square] == fields[2:4]:
            raise
        position = variant.position(" ".join([*fields[:2], rights, square, *fields[4:]]))
        cause = f'FEN: {error}; read as "{rights} {square}"'
        game.notes.append(RecordError(cause, line=game.tag_lines.get("FEN")))
        return position


def _is_valid_fen(variant: Variant, *fields: str) -> bool:
    try:
        return bool(variant.position(" ".join(fields)))
    except InvalidPosition:
        return False


@lru_cache(32)
def _with_shuffled_castling(variant: Variant) -> Variant:
    if variant == variantry.load("chess"):
        return variantry.load("chess960")
    definition = variant.definition()
    files = variant.board.file_names
    for key, table in definition["rules"].items():
        if table.get("use", key) == "castling":
            table |= {"files": table.get("files", [files[2], files[-2]]), "shuffled": True}
    return variantry.restore(variant.name, definition)
