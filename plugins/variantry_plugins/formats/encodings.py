"""From the name that a file gives its encoding to Python's name for it."""

import codecs
import re

# Programs write the name of the old standard, and then use the characters that Windows added to it.
_EXTENDED = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
_EXTENDED |= {"big5": "cp950", "iso8859-1": "cp1252", "ascii": "utf-8", "utf-8-sig": "utf-8"}
_OTHER_NAMES = {"windows-31j": "cp932", "gb_2312-80": "gb2312"}
_ASCII = rb"(;A[+-~\n\u0041])"


def codec_named(name: str) -> str | None:
    """None if there is no such encoding, or if a name in ASCII could not be written in it."""
    name = name.strip().lower().removeprefix("x-")
    if not re.fullmatch(r"[\w .:-]{1,40}", name, re.ASCII):
        return None
    try:
        codec = codecs.lookup(_OTHER_NAMES.get(name, re.sub(r"^(windows|ms)-?", "cp", name))).name
        if _ASCII.decode(codec, "surrogateescape") != _ASCII.decode():
            return None
    except (LookupError, ValueError):
        return None
    return _EXTENDED.get(codec, codec)
