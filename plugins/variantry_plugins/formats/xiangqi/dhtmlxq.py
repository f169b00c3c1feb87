"""DhtmlXQ, the bracketed fields in which Chinese sites publish xiangqi."""

import re
from collections.abc import Iterator

from variantry import Node, Record, RecordError, RecordFormat, RecordSource, quote

from ..limits import MAX_CHARACTERS, MAX_NODES, too_long
from ..results import stated_outcome
from .points import Point, add_move, start_position

_FIELD = re.compile(r"\[DhtmlXQ_(\w+)\]((?:[^\[]|\[(?!/?DhtmlXQ))*+)", re.IGNORECASE)
_GAME_START = re.compile(r"(?=\[DhtmlXQ\])", re.IGNORECASE)
_VARIATION = re.compile(r"move_([0-9]{1,6})_([0-9]{1,6})_([0-9]{1,6})")
_COMMENT = re.compile(r"comment(?:([0-9]{1,6})_)?([0-9]{1,6})")
_TAGS = {"place": "Site", "redteam": "RedTeam", "blackteam": "BlackTeam", "open": "Opening"}
_TAGS |= {"redrating": "RedElo", "blackrating": "BlackElo"}
_RESULTS = {
    "红胜|紅勝|先胜|黑负": "1-0",
    "黑胜|黑勝|先负|红负": "0-1",
    "和": "1/2-1/2",
    "未知": "*",
}


class DhtmlXq(RecordFormat):
    name = "dhtmlxq"
    suffixes = (".ubb",)
    signature = r"(?i)\[DhtmlXQ[\]_]"

    def read(self, source: RecordSource) -> Iterator[Record | RecordError]:
        for text, line in _blocks(source):
            try:
                if len(text) > MAX_CHARACTERS:
                    raise too_long(line)
                source.require_decoded(text, line)
                record = _record(source, text, line)
                record.line = line
                yield record
            except RecordError as error:
                error.line = error.line or line
                yield error


def _blocks(source: RecordSource) -> Iterator[tuple[str, int]]:
    parts: list[str] = []
    first, size, has_fields, any_block = 1, 0, False, False
    for line, text in enumerate(iter(lambda: source.text.readline(MAX_CHARACTERS), ""), 1):
        for index, part in enumerate(_GAME_START.split(text)):
            if index:
                if has_fields:
                    yield "".join(parts), first
                    any_block = True
                parts, first, size, has_fields = [], line, 0, False
            has_fields = has_fields or bool(_FIELD.search(part))
            parts += [part] * (size <= MAX_CHARACTERS)
            size += len(part)
    if has_fields:
        yield "".join(parts), first
    elif not any_block:
        raise RecordError("no DhtmlXQ field was found, such as [DhtmlXQ_movelist]")


def _points(name: str, text: str, group: int) -> list[Point]:
    digits = re.sub(r"\[/?[0-9_]+\]|\s", "", text)
    if not re.fullmatch("[0-9]*", digits) or len(digits) % group:
        raise RecordError(f"{name} should be digits in groups of {group}, not {quote(text)}")
    return [(int(digits[at]), 9 - int(digits[at + 1])) for at in range(0, len(digits), 2)]


def _record(source: RecordSource, text: str, first_line: int) -> Record:
    fields, offsets = {}, {}
    for match in _FIELD.finditer(text):
        if value := match[2].strip():
            fields[match[1].lower()], offsets[match[1].lower()] = value, match.start()
    lines = {0: ("movelist", 0, 1)}
    lines |= {
        int(m[3]): (m[0], int(m[1]), int(m[2])) for m in map(_VARIATION.fullmatch, fields) if m
    }
    if sum(len(fields.get(name, "")) for name, _, _ in lines.values()) > 4 * MAX_NODES:
        raise too_long(first_line)
    name = "binit"
    try:
        start_points = _points(name, fields.pop(name, ""), 64)
        name = "movelist"
        first = next(iter(_points(name, fields.get(name, ""), 4)), None)
        name = "binit"
        record = Record(
            start_position(source, [None if p[0] > 8 else p for p in start_points], first)
        )
        nodes: dict[tuple[int, int], Node] = {(0, 0): record.root}
        for number, (name, parent, ply) in sorted(lines.items()):
            # A line that replaces its parent's first move shares the node before that.
            if (node := nodes.get((parent, ply - 1))) is None:
                raise RecordError(f"{name} branches from a move that line {parent} does not have")
            points = _points(name, fields.pop(name, ""), 4)
            nodes[number, ply - 1] = node
            for count, pair in enumerate(zip(points[::2], points[1::2], strict=True), ply):
                node = nodes[number, count] = add_move(node, *pair)
    except RecordError as error:
        error.line = first_line + text.count("\n", 0, offsets.get(name, 0))
        raise
    for name, value in fields.items():
        value = value.replace("||", "\n").strip()
        if (place := _COMMENT.fullmatch(name)) is None:
            results = (r for pattern, r in _RESULTS.items() if re.search(pattern, value))
            value = next(results, value) if name == "result" else value.replace("\n", " ")
            record.tags[_TAGS.get(name, name.capitalize())] = value
        elif node := nodes.get((int(place[1] or 0), int(place[2]))):
            node.comment = f"{node.comment}\n{value}".strip()
        else:
            cause = f"ignored {name}, because the game has no such move: {quote(value)}"
            record.notes.append(RecordError(cause, line=first_line))
    record.outcome = stated_outcome(record)
    return record
