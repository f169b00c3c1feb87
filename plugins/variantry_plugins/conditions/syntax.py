"""From the text of a condition to its syntax tree. Python only parses it, and never runs it."""

import ast
import re
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field, PlainValidator, ValidationInfo

MAX_LENGTH = 500
_QUOTED = re.compile(r"""'[^'\\]*'|"[^"\\]*\"""")
_ADVICE = {
    r"&&|\|\|": "write and, or, & or |",
    r"(?<![<>=!])=(?!=)": "to compare, write ==",
    r"!(?!=)": "write not, or ~ for the other cells",
    r"\b\d+[^\W\d]\w*": "put the name of such a cell in quotes",
    r"(?i)[&|~] *not\b": "for the other cells, write ~ in place of not",
    r"\bin\b": "to ask if a cell is in a set, write &",
    r":|\b[a-z]\d+ +[a-z]\d+\b": "put a zone in single quotes, as in 'd4:e5'",
    r"\d{10}": "a number may have at most 9 digits",
    r"['\"]": "this quote is not closed",
    r"[^\w ()&|~+\-*%<>=!,]": "this character has no meaning here",
}


class Mistake(ValueError):
    """Its arguments are the message and the column."""


@dataclass(frozen=True)
class Text:
    """A condition whose names have not been looked up yet."""

    text: str
    tree: ast.expr = field(compare=False, repr=False)
    context: Any = field(compare=False, repr=False)  # to read Betza text as the definition does

    def column(self, node: ast.expr) -> int:
        indent = len(self.text) - len(self.text.lstrip())
        return indent + len(self.text.lstrip().encode()[: node.col_offset].decode()) + 1


def parse(value: object, info: ValidationInfo) -> Text:
    if not isinstance(value, str | int):
        raise ValueError('should be a condition in quotes, such as "count(own) > 3"')
    if len(text := str(value)) > MAX_LENGTH:
        raise ValueError(f"a condition may have at most {MAX_LENGTH} characters")
    text = re.sub(r"\s", " ", text)
    outside = _QUOTED.sub(lambda quoted: " " * len(quoted[0]), text)
    for pattern, advice in _ADVICE.items():
        if found := re.search(pattern, outside):
            raise Mistake(advice, found.start() + 1)
    for word in re.finditer(r"\b(and|or|not)\b", outside, re.IGNORECASE | re.ASCII):
        text = text[: word.start()] + word[0].lower() + text[word.end() :]
    try:
        return Text(text, ast.parse(text.lstrip(), mode="eval").body, info.context)
    except (SyntaxError, ValueError) as error:
        column = len(text) - len(text.lstrip()) + (getattr(error, "offset", 0) or len(text.strip()))
        is_open = outside.count("(") != outside.count(")")
        cause = "the brackets do not match" if is_open else "the condition cannot be read from here"
        raise Mistake(cause, max(1, column)) from None


_Marked = Annotated[str, Field(json_schema_extra={"format": "condition"})]  # for editors
Condition = Annotated[Text, PlainValidator(parse, json_schema_input_type=_Marked | int | bool)]
ALWAYS: Any = "true"  # a default, which is read like any other text
