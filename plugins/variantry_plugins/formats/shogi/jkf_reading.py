"""From the text of a JKF file to records."""

import json
import re
from collections import deque
from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from variantry import Node, RecordError, RecordSource, quote

from ..limits import MAX_NODES, too_long
from ..lines import ignore, lines
from .board import HAND_ORDER, Diagram, Square, owned
from .csa_reading import ENDINGS, PIECES
from .endings import read_result_comment
from .game import GameBuilder, GameLines
from .kif_patterns import plain
from .kif_starts import require_known_rules, starts_named
from .moves import WrittenMove, square_name

PRESETS = {"HIRATE": "平手", "KY": "香落ち", "KY_R": "右香落ち", "KA": "角落ち", "HI": "飛車落ち"}
PRESETS |= {"HIKY": "飛香落ち", "5_L": "左五枚落ち", "7_L": "左七枚落ち", "7_R": "右七枚落ち"}
PRESETS |= {str(count): f"{count}枚落ち" for count in (2, 3, 4, 5, 6, 8, 10)}
RELATIVE = dict(zip("LRCUMDH", "左右直上寄引打", strict=True))
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[{}]')
_BEGINNING = re.compile(r'\{\s*+(?:"|$)')
Model = TypeVar("Model", bound=BaseModel)


def _letter(name: object) -> str:
    if (letter := PIECES.get(str(name).upper())) is None:
        raise ValueError(f"{quote(str(name))} is not a piece, such as FU")
    return letter


Letter = Annotated[str, BeforeValidator(_letter)]
# The first version of JKF had true for sente, who is now 0.
Colour = Annotated[Literal[0, 1], BeforeValidator(lambda x: int(not x) if type(x) is bool else x)]
Count = Annotated[int, Field(ge=0, le=81)]
Amount = Annotated[float, Field(ge=0, lt=1e6)]


class _Part(BaseModel):
    model_config = ConfigDict(defer_build=True, coerce_numbers_to_str=True)


class _Place(_Part):
    x: int = Field(ge=1, le=9)
    y: int = Field(ge=1, le=9)


class _Move(_Part):
    color: Colour | None = None
    origin: _Place | None = Field(None, alias="from")
    to: _Place | None = None
    piece: Letter
    promote: bool | None = None
    relative: str | None = Field(None, pattern="^(?i:[LRCUMDH]{0,3})$")


class _Time(_Part):
    h: Amount = 0
    m: Amount = 0
    s: Amount = 0


class _Times(_Part):
    now: _Time | None = None


class _Step(_Part, extra="allow"):
    comments: list[str] | None = None
    move: _Move | None = None
    time: _Times | None = None
    special: str | None = None
    forks: list[list[Any]] | None = None


class _Piece(_Part):
    color: Colour = 0
    kind: Letter | None = None


class _State(_Part):
    color: Colour = 0
    board: list[Annotated[list[_Piece], Field(min_length=9, max_length=9)]] = Field(
        min_length=9, max_length=9
    )
    hands: tuple[dict[Letter, Count], dict[Letter, Count]] = ({}, {})


class _Initial(_Part):
    preset: str = "OTHER"
    data: _State | None = None


class _Game(_Part):
    header: dict[str, str | None] = {}
    initial: _Initial | None = None
    moves: list[Any]


def split_games(source: RecordSource) -> Iterator[GameLines]:
    """Each game is one JSON object. They may follow each other, or stand in a list."""
    game, depth, done = GameLines(1), 0, None
    for line, text in lines(source):
        if depth and text.startswith('{"header"'):  # the game above was cut short
            yield game
            game, depth = GameLines(line), 0
        at = 0
        while at < len(text):
            if not depth:
                found = _BEGINNING.search(text, at)
                if outside := text[at : found.start() if found else None].strip("[], \t"):
                    ignore((done or game).notes, outside, line)
                if found is None:
                    break
                if done:
                    yield done
                at, game.line, done = found.start(), line, None
            end = len(text)
            for token in _TOKEN.finditer(text, at):
                if not (depth := depth + (token[0] == "{") - (token[0] == "}")):
                    end = token.end()
                    break
            game.add(source, text[at:end], line, text.count('"move"', at, end))
            at = end
            if not depth:
                done, game = game, GameLines(line)
    if game.notes and not game.size:
        game.error = RecordError('no game was found; a JKF game begins with {"header":', line=1)
    if done or game.size or game.error:
        yield done or game


def _checked(model: type[Model], data: object, move: str = "") -> Model:
    if not isinstance(data, dict):
        raise RecordError("this should be a JSON object, in { and }", move=move)
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
        place = quote(".".join(map(str, problem["loc"])))
        cause = problem.get("ctx", {}).get("error") or (
            "this is missing"
            if problem["type"] == "missing"
            else f"JKF does not allow {json.dumps(problem['input'], ensure_ascii=False)[:80]} here"
        )
        raise RecordError(f"{place}: {cause}", move=move) from None


class JkfBuilder(GameBuilder):
    endings = ENDINGS

    def read_lines(self, game: GameLines) -> None:
        self.line = game.line
        try:
            data = json.loads("\n".join(text for _, text in game.lines), strict=False)
        except json.JSONDecodeError as error:
            line = game.lines[error.lineno - 1][0]
            raise RecordError(f"this is not valid JSON: {error.msg}", line=line) from None
        except (ValueError, RecursionError):
            raise RecordError("this JSON has too long a number, or too many levels") from None
        self.game = _checked(_Game, data)
        self.tags = {name: text.strip() for name, text in self.game.header.items() if text}
        self.handicap = plain(self.tags.pop("手合割", "")) or "平手"
        # Each is the two nodes before a line of play, its first number, and its steps.
        self.waiting: deque[tuple[list[Node], int, list[Any]]] = deque()
        self.count = 0
        self._steps(1, self.game.moves)
        while self.waiting:
            path, number, steps = self.waiting.popleft()
            self.branch(path)
            self._steps(number, steps)

    def diagram(self) -> Diagram:
        require_known_rules(self.handicap, self.starts, self.line)
        initial = self.game.initial
        if not (initial and initial.data):
            name = PRESETS.get(initial.preset.upper(), initial.preset) if initial else self.handicap
            for diagram in starts_named(name):
                return diagram
            raise RecordError(f"{quote(name)} is no known start, and the game has no board")
        diagram = Diagram(is_gotes_turn=bool(initial.data.color))
        for file, column in enumerate(initial.data.board, 1):
            for rank, piece in enumerate(column, 1):
                if piece.kind:
                    diagram.pieces[file, rank] = owned(piece.kind, bool(piece.color))
        for is_gote, hand in zip((False, True), initial.data.hands, strict=True):
            for letter, count in hand.items():
                if count and letter not in HAND_ORDER:
                    raise RecordError("a hand cannot hold a king or a promoted piece")
                diagram.hands[owned(letter, is_gote)] += count
        return diagram

    def _steps(self, number: int, steps: list[Any]) -> None:
        self.started()
        self.count += len(steps)
        if self.count > MAX_NODES + 2:
            raise too_long(self.line)
        for data in steps:
            step = _checked(_Step, data, str(number))
            self.waiting += ((self.path[-2:], number, fork) for fork in step.forks or () if fork)
            for name in step.model_extra or ():
                self.ignore(name)
            if step.move:
                self._move(step.move, number)
                number += 1
            if step.special and (word := f"%{step.special.upper()}") in ENDINGS:
                self.end(word)
            elif step.special:
                self.note(f"ignored the unknown ending {quote(step.special)}")
            if (step.move or step.special) and step.time and (now := step.time.now):
                self.time(3600 * now.h + 60 * now.m + now.s)
            for text in step.comments or ():
                if step.special and (outcome := read_result_comment(text, self.node.position)):
                    self.set_outcome(outcome)
                else:
                    self.comment(text)

    def _move(self, move: _Move, number: int) -> None:
        target: Square = (move.to.x, move.to.y) if move.to else self.last_target(str(number))
        origin = (move.origin.x, move.origin.y) if move.origin else None
        words = "".join(RELATIVE[letter] for letter in (move.relative or "").upper())
        is_drop = origin is None and words in ("", "打")
        words = words.replace("打", "")
        written = WrittenMove(move.piece, origin, target, bool(move.promote), is_drop, words)
        start = square_name(origin) if origin else move.piece + "*" * is_drop
        self.play(written, f"{number} {start}{square_name(target)}", move.color)
