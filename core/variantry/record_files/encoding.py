"""Choosing the encoding of a record file."""

import codecs
from typing import BinaryIO

BLOCK = 65_536
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "gb18030", "big5", "cp932", "cp949")


def sample_of(file: BinaryIO) -> bytes:
    """The first block that is not ASCII, or nothing. A long file's first accent may come late."""
    file.seek(0)
    blocks = iter(lambda: file.read(BLOCK) + file.readline(BLOCK), b"")
    return next((block for block in blocks if not block.isascii()), b"")


def guessed_encoding(sample: bytes) -> str:
    import chardet  # here, since it is slow to import

    found = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)
    return found["encoding"] or "utf-8"


def can_decode(sample: bytes, encoding: str) -> bool:
    try:
        codecs.getincrementaldecoder(encoding)().decode(sample)  # it may end inside a character
    except (LookupError, UnicodeError):
        return False
    return True
