"""Times in a comment: `[%clk 0:03:00]` is the time left, and `[%emt 0:00:16]` the time used."""

import re
from functools import lru_cache

from variantry import Node

USED = "emt"  # the key in `Node.properties` for the seconds that a move took
_TIME = r"\s+([0-9]{1,6}):([0-9]{1,2})(?::([0-9]{1,2}))?(\.[0-9]{1,9})?\s*\]"
_COMMANDS = {name: re.compile(rf"\[%{name}{_TIME}") for name in ("clk", USED)}
# PDN's form, which may have both clocks: [%clock w0:03:00 B0:02:58].
_CLOCKS = re.compile(r"\[%(?:clock|clk)((?:\s*+[wWbB]?[0-9][0-9:.]{2,20}+){1,2})\s*\]")
# Text that only looks like a clock is written with one more %, as in [%%clk 0:03:00].
_LIKE_A_CLOCK = re.compile(r"\[%(?=%*+(?:clock|clk))")
_ESCAPED = re.compile(r"\[%(?=%++(?:clock|clk))")


def take_clock(comment: str, side: str | None) -> tuple[str, float | None]:
    """The comment without its clock command, and the seconds that this side has left."""
    return (_known_clock if len(comment) < 30 else _take_clock)(comment, side)


def _take_clock(comment: str, side: str | None) -> tuple[str, float | None]:
    rest, seconds = take_time(comment, "clk")
    found = _CLOCKS.search(comment) if seconds is None else None
    times = re.findall("([wb]?)([0-9:.]+)", found[1].lower()) if found else []
    own = [time for letter, time in times if letter == (side or "?")[0] or times == [("", time)]]
    if found and own:
        rest, seconds = take_time(comment.replace(found[0], f"[%clk {own[0]}]", 1), "clk")
    return _ESCAPED.sub("[", comment if seconds is None else rest), seconds


_known_clock = lru_cache(8192)(_take_clock)  # a site's file has the same few over and over


def as_text(comment: str, side: str | None) -> str:
    """The comment in a form from which `take_clock` gives back all of it, and no clock."""
    has_clock = take_clock(comment, side)[1] is not None
    return (_LIKE_A_CLOCK if has_clock else _ESCAPED).sub("[%%", comment)


def take_time(comment: str, name: str) -> tuple[str, float | None]:
    """The comment without that command, and the command's time in seconds."""
    if (found := _COMMANDS[name].search(comment)) is None:
        return comment, None
    first, second, third, fraction = found.groups()
    seconds = 60 * int(first) + int(second)
    seconds = 60 * seconds + int(third) if third else seconds
    rest = f"{comment[: found.start()].rstrip()} {comment[found.end() :].lstrip()}".strip()
    return rest, float(f"{seconds}{fraction or ''}")


def with_time(comment: str, name: str, seconds: float | None) -> str:
    if seconds is None:
        return comment
    whole, _, fraction = f"{max(seconds, 0):.6f}".rstrip("0").partition(".")
    minutes, rest = divmod(int(whole), 60)
    time = f"{minutes // 60}:{minutes % 60:02}:{rest:02}.{fraction}".rstrip(".")
    return f"[%{name} {time}] {comment}".rstrip()


def seconds_in(node: Node, key: str) -> float | None:
    text = "".join(node.properties.get(key, ()))
    return float(text) if re.fullmatch(r"[0-9]{1,10}(\.[0-9]{1,9})?", text) else None
