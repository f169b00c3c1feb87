"""Where each key stands in TOML text, which the parser does not report."""

import re
from collections import Counter

import tomli

from ..errors import Key

_TOKEN = re.compile(
    r"""\#[^\n]* | "{3}(?:\\.|[^\\])*?"{3,5} | '{3}.*?'{3,5} | "(?:\\.|[^"\\])*" | '[^']*'
    | [\[\]{},=] | [^\s\[\]{},="'\#][^\n\[\]{},="'\#]*""",
    re.DOTALL | re.VERBOSE,
)


def locate(text: str) -> dict[Key, int]:
    """The offset of each value, and of each table's first mention. The text must be valid."""
    offsets: dict[Key, int] = {}
    lengths: Counter[Key] = Counter()  # of the arrays of tables
    tokens = (token for token in _TOKEN.finditer(text) if token[0][0] != "#")

    def read_key(path: Key, first: re.Match[str]) -> Key:
        end = next(token for token in tokens if token[0] in "=]")
        table = tomli.loads(text[first.start() : end.start()] + "= 0")
        while table:
            if path in lengths:
                path += (lengths[path] - 1,)
            ((name, table),) = table.items()
            offsets.setdefault(path := (*path, name), first.start())
        return path

    def read_value(path: Key, first: re.Match[str]) -> None:
        offsets[path] = first.start()
        index = 0
        for token in tokens if first[0] in "[{" else ():
            if token[0] in "]}":
                break
            if token[0] == ",":
                index += 1
            elif first[0] == "[":
                read_value((*path, index), token)
            else:
                read_value(read_key(path, token), next(tokens))

    table: Key = ()
    for token in tokens:
        if token[0] != "[":
            read_value(read_key(table, token), next(tokens))
        elif (first := next(tokens))[0] != "[":
            table = read_key((), first)
        else:
            array = read_key((), next(tokens))
            next(tokens)
            offsets[table := (*array, lengths[array])] = token.start()
            lengths[array] += 1
    return offsets
