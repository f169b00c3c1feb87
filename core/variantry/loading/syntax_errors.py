"""Saying what is wrong with text that is not TOML, and how to mend it."""

import re
import unicodedata

import tomli

from ..errors import quote

_AS_IN = 'as in title = "My game"'
# By the beginning of the parser's own message.
_ADVICE = {
    "Unclosed array": "a list needs a comma between its items, and a ] at its end",
    "Unclosed inline table": "a table in { } needs a comma between its keys, and a } at its end",
    "Expected ']' at the end of a table": "a heading needs a ] at its end, and no spaces in a "
    "name, as in [pieces.rook]",
    "Expected ']]'": "this heading needs ]] at its end, as in [[tests]]",
    "Expected '='": f"a key is one word, followed by = and a value, {_AS_IN}",
    "Expected newline": "there is more text after the value; put all of a text in quotation marks, "
    "a list in [ ], and each key on its own line",
    "Invalid statement": "a line should hold a key and a value, a [heading], or a # comment",
    "Invalid initial character for a key": "a name is missing here, or begins with a sign that a "
    'name cannot have; such a name needs quotation marks, as in "+P"',
    "Unescaped '\\'": "in quotation marks, write a backslash twice",
    "Invalid hex value": "in quotation marks, write a backslash twice",
    "Escaped character": "this \\u is not the number of a character",
    "Invalid date": f"this is not a date; text needs quotation marks, {_AS_IN}",
}
_SIGNS = set(" =,.#[]{}\"'")
_WRONG_VALUES = {
    r"(?i)(true|yes|on)\b": "write true, in small letters",
    r"(?i)(false|no|off)\b": "write false, in small letters",
    r"[“”„‘’«»`]": f"use straight quotation marks, {_AS_IN}",
    r"#|$": f"the value is missing, or a list has no ] at its end; write a value, {_AS_IN}",
    ",": "there is a comma too many",
    r"[-+]?\.[0-9]": "a number needs a digit before its point, as in 0.5",
    r"[\w.-]+ *=": "the list before this line has no ] at its end",
    "": f"text needs quotation marks, {_AS_IN}",
}


def explain(error: tomli.TOMLDecodeError) -> str:
    said, rest = error.msg, error.doc[error.pos :].partition("\n")[0].strip()
    line = error.doc.split("\n")[error.lineno - 1].strip()
    # A Chinese keyboard, or text pasted from a page, gives signs that only look right.
    sign = error.doc[error.pos : error.pos + 1]
    if not sign.isascii() and (plain := unicodedata.normalize("NFKC", sign)) in _SIGNS:
        return f"{quote(sign)} only looks like {quote(plain)}; type the plain sign in its place"
    if said == "Invalid value":
        return next(advice for start, advice in _WRONG_VALUES.items() if re.match(start, rest))
    if said.startswith(("Illegal character", "Found invalid character")) and rest:
        return (
            f"the file cannot hold the control character {quote(error.doc[error.pos])}; remove it"
        )
    if said.startswith(
        ("Illegal", "Found invalid", "Unterminated", 'Expected "', "Expected '\\\"'")
    ):
        return f"a text has no closing quotation mark; it needs one at each end, {_AS_IN}"
    if said.startswith(("Cannot", "Duplicate")):
        name = quote(line.partition("#")[0].partition("=")[0].strip())
        if line.startswith("["):
            return f"{name} was begun earlier in the file; move these keys up to it"
        if said.startswith(("Cannot overwrite", "Duplicate")):
            return f"a key in {name} is given twice; keep only one"
        return f"{name} belongs to a table that was finished earlier; move it up there"
    return next((advice for start, advice in _ADVICE.items() if said.startswith(start)), said)
