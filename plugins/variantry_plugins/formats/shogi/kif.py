"""KIF, the shogi format of most Japanese programs and sites. BOD is its board alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import ClassVar

from variantry import Node, Outcome, Record, RecordError, RecordFormat, RecordSource, quote

from ..omissions import note_omitted, parts_of
from ..results import stated_outcome
from ..tags import KIF, for_format, one_line
from ..times import seconds_in
from .board import Diagram, inverse, omitted_rules
from .endings import ENDING, ENDING_SECONDS, outcome_for, result_comment, word_for
from .game import read_games
from .kif_patterns import HAND, HEADER, MARKS, split_games
from .kif_reading import BOOKMARK, KifBuilder
from .kif_words import (
    COMMENT_ENDINGS,
    ENDINGS,
    HANDICAP_SIDES,
    HANDICAPS,
    NUMERALS,
    PIECES,
    SIDES,
    count_text,
)
from .moves import WrittenMove, comment_and_seconds

NAMES = inverse(PIECES)
_SHORT_NAMES = inverse({name: letter for name, letter in PIECES.items() if len(name) == 1})
_DIGITS = " １２３４５６７８９"
Totals = tuple[int, int]  # the seconds used by the side to move, and by the other


@dataclass
class Line:
    """A line of play. Its first node is the one before its first move, which has the `number`."""

    number: int
    nodes: list[Node]
    is_main: bool
    ending: str | None = None
    summary: list[str] = field(default_factory=list)


class Kif(RecordFormat):
    name = "kif"
    suffixes: ClassVar[tuple[str, ...]] = (".kif", ".kifu", ".bod")
    # The last two choices also fit a move whose Japanese has not been decoded rightly yet.
    signature = (
        r"(?im)^[ \t\u3000]*+(?:#KIF|(?:手合割|開始日時|[先後上下]手(?:の持駒)?)[:：]|手数--"
        r"|１２ +１１ +１０"
        r"|[0-9].{0,12}?[0-9][^\x00-\x7f]{3,10} [^\x00-\x7f]{2,4}[0-9]{1,2}[^\x00-\x7f]{2}"
        r"|[0-9]++[ \t]++[1-9]?[^\x00-\x7f][^\n(]{1,8}\([1-9]{2}\))"
    )
    encodings = ("cp932", "euc_jp")
    tag_synonyms = KIF
    heading = "手数----指手---------消費時間--"

    def declared_encoding(self, head: str) -> str | None:
        stated = re.search(r"(?im)^#KI[F2]\b.{0,40}encoding=([\w-]+)", head)
        return stated[1] if stated else None

    def read(self, source: RecordSource) -> Iterator[Record | RecordError]:
        return read_games(source, split_games(source), KifBuilder)

    def write(self, record: Record, notation: str | None) -> str:
        title = self.name.upper()
        omitted = omitted_rules(record, title) + parts_of(record, "annotations")
        omitted += self.omitted(record)
        diagram = Diagram.of(record.start)
        handicap = _handicap(diagram)
        sides = HANDICAP_SIDES if handicap in HANDICAPS else SIDES
        names = dict(zip(sides, ("White", "Black"), strict=True)) | KIF
        lines = [f"#{title} version=2.0 encoding=UTF-8"]
        for name, value in for_format(record.tags, names, "/").items():
            header = HEADER.fullmatch(line := f"{name}：{one_line(value)}")
            is_reserved = name == "手合割" or name[:1] in MARKS or HAND.fullmatch(name)
            if header and header[1] == name and not is_reserved:
                lines.append(line)
            else:
                omitted.append(f"the tag {quote(name)}")
        lines += [f"手合割：{handicap}"] if handicap else _board(diagram)
        lines += (self.heading, *remarks(record.root))
        totals = {record.root: (0, 0)}
        for play in _lines(record, diagram.plies + 1, sides):
            lines += [] if play.is_main else ["", f"変化：{play.number}手"]
            lines += self.line_of_play(play, totals)
        note_omitted(record, title, omitted)
        return "\n".join(lines) + "\n\n"

    def omitted(self, record: Record) -> list[str]:
        has_fractions = any((comment_and_seconds(node)[1] or 0) % 1 for node in record.walk())
        return ["the fractions of seconds"] * has_fractions

    def line_of_play(self, line: Line, totals: dict[Node, Totals]) -> Iterator[str]:
        """`totals` has the times after each node that was written before, and gets this line's."""
        for number, (parent, node) in enumerate(pairwise(line.nodes), line.number):
            seconds, (own, other) = comment_and_seconds(node)[1], totals[parent]
            has_sibling = node is not parent.children[-1]
            yield _line(number, _move_text(node, parent), seconds, own) + "+" * has_sibling
            yield from remarks(node)
            totals[node] = other, own + int(seconds or 0)
        if line.ending:
            number, last = line.number + len(line.nodes) - 1, line.nodes[-1]
            yield _line(number, line.ending, seconds_in(last, ENDING_SECONDS), totals[last][0])
        yield from line.summary if line.is_main else ()


def _handicap(diagram: Diagram) -> str | None:
    if (missing := diagram.missing()) is None:
        return None
    if not diagram.is_gotes_turn:
        return None if missing else {9: "平手", 5: "5五将棋"}[diagram.size]
    squares = {10 * file + rank for file, rank in missing} if diagram.size == 9 else None
    return next((name for name, removed in HANDICAPS.items() if set(removed) == squares), None)


def _board(diagram: Diagram) -> Iterator[str]:
    def hand(is_gote: bool) -> str:
        held = (NAMES[letter] + count_text(n) for letter, n in diagram.hand(is_gote).items())
        return f"{SIDES[is_gote]}の持駒：{'　'.join(held) or 'なし'}"

    edge = f"+{'---' * diagram.size}+"
    if diagram.size == 5:
        yield "手合割：5五将棋"
    yield from (hand(True), "  " + " ".join(_DIGITS[diagram.size : 0 : -1]), edge)
    for numeral, row in zip(NUMERALS, diagram.rows(), strict=False):
        squares = (" v"[token.islower()] + _SHORT_NAMES.get(token.upper(), "・") for token in row)
        yield f"|{''.join(squares)}|{numeral}"
    yield from (edge, hand(False))
    if diagram.plies:
        yield f"手数＝{diagram.plies}"
    if diagram.is_gotes_turn:
        yield "後手番"


def _lines(record: Record, first: int, sides: tuple[str, str]) -> Iterator[Line]:
    """The main line, and then the variations. The last to branch off comes first, because a reader
    looks for the move that it replaces in the line above it.
    """
    names = dict(zip(record.variant.sides, sides, strict=True))
    # Each is a node, the index of its child to go on with, and that move's number.
    waiting = [(record.root, 0, first)]
    while waiting:
        node, index, number = waiting.pop()
        line = Line(number, [node], is_main=index == 0)
        while node.children:
            if index + 1 < len(node.children):
                waiting.append((node, index + 1, number))
            node, index, number = node.children[index], 0, number + 1
            line.nodes.append(node)
        word = next((word for word in node.properties.get(ENDING, ()) if word in ENDINGS), None)
        outcome = outcome_for(word, ENDINGS, node.position) if word else None
        is_exact = True
        if line.is_main and (stated := stated_outcome(record)):
            outcome, (word, is_exact) = stated, word_for(stated, ENDINGS, node.position)
        if word:
            line.ending = word
            line.summary = [f"まで{number - 1}手で{_summary(outcome, word, names, is_exact)}"]
        if outcome and not is_exact:
            line.summary.append(f"# {result_comment(outcome, node.position)}")
        yield line


def _summary(outcome: Outcome | None, word: str, names: dict[str, str], is_exact: bool) -> str:
    if outcome is None or outcome.winner is None:
        return word
    if not is_exact:
        return f"{names[outcome.winner]}の勝ち"
    if word == "切れ負け":
        return f"時間切れにより{names[outcome.winner]}の勝ち"
    how = {"反則勝ち": word, "反則負け": "反則勝ち", "入玉勝ち": word}.get(word, "勝ち")
    return f"{names[outcome.winner]}の{how}"


def target_text(node: Node, parent: Node) -> str:
    if parent.move and node.move and parent.move.target == node.move.target:
        return "同　"
    file, rank = WrittenMove.of(node, parent).target
    return _DIGITS[file] + NUMERALS[rank - 1]


def _move_text(node: Node, parent: Node) -> str:
    move = WrittenMove.of(node, parent)
    origin = "打" if move.origin is None else f"({move.origin[0]}{move.origin[1]})"
    return f"{target_text(node, parent)}{NAMES[move.letter]}{'成' * move.promotes}{origin}"


def _line(number: int, text: str, seconds: float | None, earlier: int) -> str:
    if seconds is None:
        return f"{number:4} {text}"
    used, total = int(seconds), earlier + int(seconds)
    width = len(text) + sum(not sign.isascii() for sign in text)
    times = (
        f"{used // 60:2}:{used % 60:02}/{total // 3600:02}:{total // 60 % 60:02}:{total % 60:02}"
    )
    return f"{number:4} {text}{' ' * (13 - width)}({times})"


def remarks(node: Node) -> Iterator[str]:
    for line in comment_and_seconds(node)[0]:  # a space keeps it from being read as an ending
        yield f"*{' ' * (line.strip() in COMMENT_ENDINGS)}{line}"
    yield from (f"&{one_line(name)}" for name in node.properties.get(BOOKMARK, ()))
