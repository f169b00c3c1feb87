"""XQF, XQStudio's binary format for xiangqi. After version 10 its bytes are scrambled."""

from collections.abc import Iterator
from itertools import cycle

from variantry import Record, RecordError, RecordFormat, RecordSource

from ..limits import MAX_CHARACTERS, MAX_NODES, too_long
from ..results import stated_outcome
from .points import Point, add_move, start_position

_HEADER = 1024
_KEY_TEXT = b"[(C) Copyright Mr. Dong Shiwei.]"
# Where each string begins, and how many bytes are reserved for it.
_STRINGS = {"Title": (0x50, 64), "Event": (0xD0, 64), "Date": (0x110, 16), "Site": (0x120, 16)}
_STRINGS |= {"Red": (0x130, 16), "Black": (0x140, 16)}
_RESULTS = {1: "1-0", 2: "0-1", 3: "1/2-1/2"}
# The origin, the target, whether a move follows, whether an alternative follows, and the comment.
StoredMove = tuple[Point, Point, bool, bool, str]


class Xqf(RecordFormat):
    name = "xqf"
    suffixes = (".xqf",)
    signature = r"\AXQ[\x00-\x1f]"
    encodings = ("gb18030",)

    def read(self, source: RecordSource) -> Iterator[Record | RecordError]:
        try:
            yield _record(source, _XqfFile(source.binary.read(MAX_CHARACTERS + 1), source.encoding))
        except RecordError as error:
            yield error


class _XqfFile:
    def __init__(self, data: bytes, encoding: str | None) -> None:
        if len(data) > MAX_CHARACTERS:
            raise too_long(None)
        if data[:2] != b"XQ" or len(data) < _HEADER:
            raise RecordError("the file does not begin with an XQF header")
        self.head = head = data[:_HEADER]
        self.encoding = encoding or "gb18030"
        self.is_unscrambled = head[2] <= 10
        self.body, self.at = data[_HEADER:], 0
        self.set_up_key = self.origin_key = self.target_key = self.length_key = 0
        if not self.is_unscrambled:
            self.set_up_key = _derive_key(head[13], head[13])
            self.origin_key = _derive_key(head[14], self.set_up_key)
            self.target_key = _derive_key(head[15], self.origin_key)
            self.length_key = (256 * head[12] + head[13]) % 32000 + 767
            masks = [head[12 + index] & head[3] | head[8 + index] for index in range(4)]
            keys = cycle([letter & masks[index % 4] for index, letter in enumerate(_KEY_TEXT)])
            self.body = bytes((b - key) % 256 for b, key in zip(self.body, keys, strict=False))

    def text(self, data: bytes) -> str:
        # A long string is cut short in the file, sometimes in the middle of a character.
        return data.decode(self.encoding, "replace").replace("\r\n", "\n").strip("\0").strip()

    def start_points(self) -> list[Point | None]:
        stored = [(byte - self.set_up_key) % 256 for byte in self.head[16:48]]
        shift = self.set_up_key + 1 if self.head[2] >= 12 else 0
        points = (stored[(piece - shift) % 32] for piece in range(32))
        return [None if point > 89 else divmod(point, 10) for point in points]

    def _take(self, count: int) -> bytes:
        if not 0 <= count <= len(self.body) - self.at:
            raise RecordError(
                f"the file ends in the middle of a move, after byte {_HEADER + self.at}"
            )
        self.at += count
        return self.body[self.at - count : self.at]

    def read_move(self) -> StoredMove:
        origin, target, flags, _ = self._take(4)
        comment = b""
        if self.is_unscrambled or flags & 0x20:
            comment = self._take(int.from_bytes(self._take(4), "little") - self.length_key)
        return (
            divmod((origin - 24 - self.origin_key) % 256, 10),
            divmod((target - 32 - self.target_key) % 256, 10),
            bool(flags & (0xF0 if self.is_unscrambled else 0x80)),
            bool(flags & (0x0F if self.is_unscrambled else 0x40)),
            self.text(comment),
        )


def _derive_key(byte: int, factor: int) -> int:
    return (54 * byte * byte + 221) * factor % 256


def _record(source: RecordSource, file: _XqfFile) -> Record:
    *_, has_next, _, comment = file.read_move() if file.body else (False, False, "")
    moves: list[StoredMove] = []
    moves_left = int(has_next)
    while moves_left:
        moves.append(file.read_move())
        moves_left += moves[-1][2] + moves[-1][3] - 1
        if len(moves) > MAX_NODES:
            raise too_long(None)
    record = Record(start_position(source, file.start_points(), moves[0][0] if moves else None))
    record.root.comment = comment
    parents = [record.root]
    for origin, target, has_next, has_alternative, comment in moves:
        node = add_move(parents[-1] if has_alternative else parents.pop(), origin, target)
        node.comment = comment
        parents += [node] * has_next
    head = file.head
    for name, (at, size) in _STRINGS.items():
        if text := file.text(head[at + 1 : at + 1 + min(head[at], size - 1)]):
            record.tags[name] = text.replace("\n", " ")
    record.tags["Result"] = _RESULTS.get(head[51], "*")
    record.outcome = stated_outcome(record)
    return record
