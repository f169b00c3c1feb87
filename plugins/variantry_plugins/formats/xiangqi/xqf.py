"""XQF, the binary format of XQStudio. After version 10 its bytes are scrambled."""

from collections.abc import Iterator
from itertools import cycle

from variantry import Record, RecordError, RecordFormat, RecordSource

from ..limits import MAX_CHARACTERS, MAX_NODES, too_long
from .points import Point, add_move, start_position

_HEADER = 1024
_KEY_TEXT = b"[(C) Copyright Mr. Dong Shiwei.]"
# Where each string begins, and the room that it has.
_STRINGS = {"Title": (0x50, 64), "Event": (0xD0, 64), "Date": (0x110, 16), "Site": (0x120, 16)}
_STRINGS |= {"Red": (0x130, 16), "Black": (0x140, 16)}
_RESULTS = {1: "1-0", 2: "0-1", 3: "1/2-1/2"}
Step = tuple[Point, Point, bool, bool, str]  # origin, target, goes on, has an alternative, comment


class Xqf(RecordFormat):
    name = "xqf"
    suffixes = (".xqf",)
    signature = r"\AXQ[\x00-\x1f]"

    def read(self, source: RecordSource) -> Iterator[Record | RecordError]:
        source.binary.seek(0)
        try:
            yield _record(
                source, _Contents(source.binary.read(MAX_CHARACTERS + 1), source.encoding)
            )
        except RecordError as error:
            yield error


class _Contents:
    def __init__(self, data: bytes, encoding: str | None) -> None:
        if len(data) > MAX_CHARACTERS:
            raise too_long(None)
        if data[:2] != b"XQ" or len(data) < _HEADER:
            raise RecordError("it does not begin with XQF's header")
        self.head = head = data[:_HEADER]
        self.encoding = encoding or "gb18030"
        self.is_plain = head[2] <= 10
        self.body, self.at = data[_HEADER:], 0
        self.set_up_key = self.origin_key = self.target_key = self.length_key = 0
        if not self.is_plain:
            self.set_up_key = _stir(head[13], head[13])
            self.origin_key = _stir(head[14], self.set_up_key)
            self.target_key = _stir(head[15], self.origin_key)
            self.length_key = (256 * head[12] + head[13]) % 32000 + 767
            masks = [head[12 + index] & head[3] | head[8 + index] for index in range(4)]
            keys = cycle([letter & masks[index % 4] for index, letter in enumerate(_KEY_TEXT)])
            self.body = bytes((b - key) % 256 for b, key in zip(self.body, keys, strict=False))

    def text(self, data: bytes) -> str:
        # A string is cut to fit its room, at times in the middle of a character.
        return data.decode(self.encoding, "replace").replace("\r\n", "\n").strip("\0").strip()

    def army(self) -> list[Point | None]:
        stored = [(byte - self.set_up_key) % 256 for byte in self.head[16:48]]
        shift = self.set_up_key + 1 if self.head[2] >= 12 else 0
        points = (stored[(piece - shift) % 32] for piece in range(32))
        return [None if point > 89 else divmod(point, 10) for point in points]

    def _take(self, count: int) -> bytes:
        if not 0 <= count <= len(self.body) - self.at:
            raise RecordError(f"it ends in the middle of a move, after byte {_HEADER + self.at}")
        self.at += count
        return self.body[self.at - count : self.at]

    def step(self) -> Step:
        origin, target, flags, _ = self._take(4)
        comment = b""
        if self.is_plain or flags & 0x20:
            comment = self._take(int.from_bytes(self._take(4), "little") - self.length_key)
        return (
            divmod((origin - 24 - self.origin_key) % 256, 10),
            divmod((target - 32 - self.target_key) % 256, 10),
            bool(flags & (0xF0 if self.is_plain else 0x80)),
            bool(flags & (0x0F if self.is_plain else 0x40)),
            self.text(comment),
        )


def _stir(byte: int, factor: int) -> int:
    return (54 * byte * byte + 221) * factor % 256


def _record(source: RecordSource, contents: _Contents) -> Record:
    *_, goes_on, _, comment = contents.step() if contents.body else (False, False, "")
    steps: list[Step] = []
    owed = int(goes_on)
    while owed:
        steps.append(contents.step())
        owed += steps[-1][2] + steps[-1][3] - 1
        if len(steps) > MAX_NODES:
            raise too_long(None)
    record = Record(start_position(source, contents.army(), steps[0][0] if steps else None))
    record.root.comment = comment
    parents = [record.root]
    for origin, target, goes_on, has_alternative, comment in steps:
        node = add_move(parents[-1] if has_alternative else parents.pop(), origin, target)
        node.comment = comment
        parents += [node] * goes_on
    head = contents.head
    for name, (at, room) in _STRINGS.items():
        if text := contents.text(head[at + 1 : at + 1 + min(head[at], room - 1)]):
            record.tags[name] = text.replace("\n", " ")
    record.tags["Result"] = _RESULTS.get(head[51], "*")
    return record
