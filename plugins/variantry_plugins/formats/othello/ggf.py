"""The Generic Game Format of the Othello server GGS. It has SGF's syntax, with one node a game."""

import re
from collections.abc import Iterator

import variantry
from variantry import (
    Node,
    Position,
    Record,
    RecordError,
    RecordFormat,
    RecordSource,
    Variant,
    VariantryError,
    quote,
)

from ..passes import PASS_WORDS, must_pass
from ..results import on_board
from ..sgf.scanner import ScannedTree, scan
from ..times import USED
from .game import outcome_for, play

_TAGS = {"PC": "Site", "DT": "Date", "PB": "Black", "PW": "White"}
_TAGS |= {"RB": "BlackElo", "RW": "WhiteElo"}
_DATE = re.compile(r"([0-9]{4})[-.]([0-9]{1,2})[-.]([0-9]{1,2})(?:[_ ](.*))?")
_NUMBER = r"[-+]?[0-9]{1,6}(?:\.[0-9]{1,9})?"
_RESULT = re.compile(rf"({_NUMBER})(?::(.))?")
_REASONS = {"r": "resignation", "t": "timeout", "s": "agreement"}
_SIDES = {"*": 0, "x": 0, "o": 1}
_COUNT = re.compile('ignored the text "[12]"')  # archives give the number of games in a match


class Ggf(RecordFormat):
    name = "ggf"
    suffixes = (".ggf",)
    signature = r"(?i)\(\s*+;\s*+(?:\w++\[[^\]]{0,99}+\]\s*+){0,20}?GM\[(?:othello|reversi)\]"

    def read(self, source: RecordSource) -> Iterator[Record | RecordError]:
        variant = source.variant or variantry.load("othello")
        for tree in scan(source):
            try:
                yield tree.error or _record(tree, variant, is_given=bool(source.variant))
            except RecordError as error:
                yield RecordError(error.reason, line=tree.line, move=error.move)


def _record(tree: ScannedTree, variant: Variant, is_given: bool) -> Record:
    found: dict[str, list[str]] = {}
    for scanned in tree.nodes:
        for name, values in scanned.properties.items():
            found.setdefault(name, []).extend(value.strip() for value in values)
    moves = [found.pop(name, [])[::-1] for name in "BW"]
    tags = {_TAGS.get(name, name): values[-1] for name, values in found.items() if any(values)}
    game, kind = tags.pop("GM", "Othello"), tags.get("TY", "")
    if not is_given and (game.lower() not in ("othello", "reversi") or "a" in kind.lower()):
        raise RecordError(f"{quote(f'{game} {kind}'.strip())} is not Othello; choose its variant")
    if date := _DATE.fullmatch(tags.get("Date", "")):
        tags["Date"] = ".".join(part.zfill(2) for part in date.groups()[:3])
        tags |= {"Time": date[4]} if date[4] else {}
    board, result = tags.pop("BO", ""), _RESULT.fullmatch(tags.pop("RE", "").lower())
    record = Record(_position(variant, board) if board else variant.start(), tags)
    record.line = tree.line
    record.notes = [note for note in tree.notes if not _COUNT.fullmatch(note.reason)]
    end = _play(record.root, moves).position
    record.outcome = on_board(end) if record.moves else None
    if result and abs(float(result[1])) < 127:  # Edax writes -127 for a game that goes on
        record.outcome = outcome_for(float(result[1]), end, _REASONS.get(result[2]))
    return record


def _position(variant: Variant, text: str) -> Position:
    """The text has the board's size, its rows from a1 on, and the side to move."""
    size, signs = re.findall(r"([0-9]*)(.*)", " ".join(text.lower().split()))[0]
    signs, board = signs.replace(" ", ""), variant.board
    if size != str(board.files):
        cause = f"the board of {variant.name} has the size {board.files}, not {quote(size)}"
        raise RecordError(f"BO: {cause}; to read another game, choose its variant")
    if not re.fullmatch(f"[-.*xo]{{{len(board.cells)}}}[*xo]", signs):
        raise RecordError("BO: it needs -, * or O for each cell, and * or O for the side to move")
    setup = variant.blank()
    cells = sorted(board.cells, key=lambda cell: (-board.rank(cell), board.file(cell)))
    for cell, sign in zip(cells, signs, strict=False):
        if sign in _SIDES:
            setup.put(cell, variant.pieces(side=variant.sides[_SIDES[sign]])[0])
    setup.give_turn(variant.sides[_SIDES[signs[-1]]])
    try:
        return setup.position()
    except VariantryError as error:
        raise RecordError(f"BO: {error}") from None


def _play(node: Node, moves: list[list[str]]) -> Node:
    """`moves` has each side's own, from the last. One looks like `f5/-1.5/0.2`, which gives the
    cell, the mover's guess at the final lead, and the seconds used.
    """
    while any(moves):
        position = node.position
        turn = position.variant.sides.index(position.turn)
        own, other = moves[turn], moves[1 - turn]
        if not position.legal_moves():
            own = own or other
        elif must_pass(position) and not (own and own[-1].split("/")[0].lower() in PASS_WORDS):
            own = ["pass"]
        if not own:
            raise RecordError(f"a move of {position.turn} is missing", move=f"{position.number}.")
        word, lead, seconds, *_ = *own.pop().split("/"), "", ""
        if (node := play(node, [word])).position is not position:
            node.comment = f"[%eval {lead}]" if re.fullmatch(_NUMBER, lead) else ""
            node.properties |= {USED: [seconds]} if re.fullmatch(_NUMBER, seconds) else {}
    return node
