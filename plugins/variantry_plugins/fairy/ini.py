"""The sections of a variants.ini, as text with line numbers."""

import re
from dataclasses import dataclass, field

from variantry import quote


class Unsupported(Exception):
    """An option is invalid, or variantry has no rule that plays it as Fairy-Stockfish does."""

    def __init__(self, option: str, cause: str) -> None:
        super().__init__(f"{option}: {cause}" if option else cause)
        self.option, self.cause = option, cause


@dataclass
class Section:
    """`options` are the lines as a person reads them, and `raw` as the engine splits them.

    `raw` is None if the engine does not see the section at all, because its header is indented.
    """

    name: str
    parent: str
    line: int
    raw: dict[str, str] | None = None
    options: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    fault: str = ""


def read_sections(text: str) -> list[Section]:
    """As in the engine, text above the first section is ignored, and a later value wins."""
    sections: list[Section] = []
    seen: dict[str, str] = {}  # the lines of the last section that the engine sees
    for number, typed in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        line = typed.strip()
        if line.startswith("["):
            name, _, parent = line[1:].partition("]")[0].partition(":")
            sections.append(Section(name.strip(), parent.strip(), number))
            if typed.startswith("["):
                seen = sections[-1].raw = {}
            if "]" not in line:
                sections[-1].fault = "the section's name has no closing ]"
        elif sections and line and line[0] not in "#;":
            section = sections[-1]
            key, equals, value = typed.partition("=")
            if not (key.strip() and equals):
                section.fault = section.fault or f"line {number} is not key = value: {quote(line)}"
            elif value.strip():
                seen[key.rstrip(" ")] = value.lstrip()
                section.options[key.strip()] = value.strip()
                section.lines[key.strip().lower()] = number
    return sections
