"""Lines that a person reads in one way and the engine, without a word, in another."""

import re
from contextlib import suppress

from variantry import quote

from .ini import Section, Unsupported
from .options import ANY_PIECE
from .settings import Settings, form_of, spelling_of


def refuse_if_misread(section: Section, base: Settings, meant: Settings) -> None:
    """Raises Unsupported if the engine would play another game than the section seems to say."""
    if section.raw is None:
        return
    read, doubts = {}, []
    for key, text in section.raw.items():
        proper = spelling_of(key.strip())
        if key != proper:
            cause = "has spaces or tabs around its name"
            cause = cause if key != key.strip() else f"is not written exactly as {proper}"
            doubts.append((key.strip(), f"Fairy-Stockfish ignores this line, which {cause}"))
            continue
        read[key], advice = _as_read(key, text)
        if advice:
            doubts.append((key, f"Fairy-Stockfish misreads {quote(text)}; {advice}"))
    if read == section.options:
        return
    with suppress(Unsupported):
        if base.child(read) == meant:
            return
    for key, cause in doubts:
        if key in section.options:
            raise Unsupported(key, cause)
    raise Unsupported("", "the next header is indented, so Fairy-Stockfish joins the two sections")


def _as_read(key: str, text: str) -> tuple[str, str]:
    """The value that the engine takes, and advice if that is not the one in the text."""
    form, value = form_of(key), text.strip()
    exactly = "write it in small letters, with no space after it"
    if form == "flag" or "|" in form:
        if text != value.lower():
            return "false" if form == "flag" else "none", exactly
    elif (form == "file" and value.isupper()) or (key == "king" and text[1:].isspace()):
        return "?", exactly
    elif form == "cells" and value != "-" and (stop := re.search(r"(?<!\S)[*-](?!\S)", value)):
        advice = "it stops at a * or - that stands alone; for whole ranks write *1 *2 and so on"
        return value[: stop.start()] or "-", advice
    elif form == "types" and "*" in value and not key.startswith(ANY_PIECE):
        return value.replace("*", "").strip() or "-", "write the pieces' letters and not *"
    return value, ""
