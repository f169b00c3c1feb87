"""The sections of a variants.ini, as text with line numbers."""

import re
from dataclasses import dataclass, field

from variantry import quote


class Unsupported(Exception):
    """An option is invalid, or variantry has no rule that plays it as Fairy-Stockfish does."""

    def __init__(self, option: str, cause: str) -> None:
        super().__init__(f"{option}: {cause}" if option else cause)
        self.option = option


@dataclass
class Section:
    name: str
    parent: str
    line: int
    options: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    fault: str = ""


def read_sections(text: str) -> list[Section]:
    """As in the engine, text above the first section is ignored, and a later value wins."""
    sections: list[Section] = []
    for number, raw in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        line = raw.strip()
        if line.startswith("["):
            name, _, parent = line[1:].partition("]")[0].partition(":")
            sections.append(Section(name.strip(), parent.strip(), number))
            if "]" not in line:
                sections[-1].fault = "the section's name has no closing ]"
        elif sections and line and line[0] not in "#;":
            section = sections[-1]
            key, equals, value = (part.strip() for part in line.partition("="))
            if not (key and equals):
                section.fault = section.fault or f"line {number} is not key = value: {quote(line)}"
            elif value:
                section.options[key], section.lines[key.lower()] = value, number
    return sections
