"""A rulebook as text for the terminal, or as Markdown."""

import json
import re
import textwrap
from collections.abc import Iterator
from typing import Any

import variantry
from variantry import Variant
from variantry_plugins.diagrams.markings import special_cells
from variantry_plugins.diagrams.rule_shapes import board_shapes, pits
from variantry_plugins.support.phrases import a_piece, cell_word, series
from variantry_plugins.views.rulebook import rulebook

from .board import draw
from .signs import plain_sign

Block = tuple[str, str]  # its kind (a heading's level, "text", "item" or "figure"), and its text


def as_text(variant: Variant) -> str:
    text = ""
    for kind, block in _blocks(variant):
        if kind == "item":
            text += textwrap.fill(block, 80, initial_indent="- ", subsequent_indent="  ") + "\n"
            continue
        if kind == "figure":
            block = textwrap.indent(block, "    ")
        elif kind in ("#", "##"):
            block += "\n" + ("=" if kind == "#" else "-") * len(block)
        else:
            block = textwrap.fill(block, 80)
        text = f"{text.rstrip()}\n\n{block}\n\n"
    return text.strip()


def as_markdown(variant: Variant) -> str:
    text = ""
    for kind, block in _blocks(variant):
        if kind == "figure":
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", block))])
            block = f"{fence}\n{block}\n{fence}"
        else:
            block = re.sub(r"[\\`*_\[\]<>|~&#$]|^[-+=]", r"\\\g<0>", block)
            block = re.sub(r"^(\d+)([.)])", r"\1\\\2", block)
        if kind == "item":
            text += f"- {block}\n"
        else:
            text = f"{text.rstrip()}\n\n{kind + ' ' if kind[0] == '#' else ''}{block}\n\n"
    return text.strip()


def as_toml(variant: Variant) -> str:
    """One file with no parent. Its options are gone, since their values stand in their places."""
    data = variant.definition()
    data.pop("options", None)
    if tests := [test for test in data.pop("tests", ()) if "options" not in test]:
        data["tests"] = tests
    chosen = [f"# {name} = {json.dumps(value)}\n" for name, value in variant.options.items()]
    return "".join(chosen) + variantry.restore(variant.name, data).toml().rstrip()


def _blocks(variant: Variant) -> Iterator[Block]:
    for kind, text in _outline(variant, rulebook(variant)):
        yield kind, text if kind == "figure" else " ".join(text.split())


def _start(variant: Variant) -> Iterator[Block]:
    """The first position, with a key to its signs. A plain empty board needs no picture."""
    start = variant.start(0)
    if not start.pieces() and variant.board.is_rectangle and not board_shapes(variant):
        yield "text", "At the start the board is empty."
        return
    is_random = any(variant.start(seed) != start for seed in (1, 2, 3))
    text = "This is one possible start." if is_random else "The game starts like this."
    examples = []
    for side in dict.fromkeys(piece.side for piece in start.pieces().values() if piece.side):
        piece = next(p for p in variant.pieces(side=side) if start.find([p]))
        examples.append(f"{plain_sign(variant, piece, False)} is {a_piece(piece)}")
    if examples:
        text += f" Each sign shows the side and the piece, so {series(examples, 'and')}."
    if pits(variant):
        text += " A number in brackets says how many seeds a pit has."
    if special_cells(variant) and variant.display.style != "lines":
        text += f" A + is an empty {cell_word(variant)} that has a special part in the rules."
    yield "text", text
    yield "figure", draw(start, (), colour=False, unicode=False).plain


def _outline(variant: Variant, book: dict[str, Any]) -> Iterator[Block]:
    yield "#", book["title"]
    yield "text", f"{book['description']} {book['summary']}"
    if book["disabled"]:
        yield "text", f"Disabled: {book['disabled']}."
    else:
        yield from _start(variant)
    yield "##", "Basics"
    yield from (("item", sentence) for sentence in book["terms"])
    if book["pieces"]:
        yield "##", "Pieces"
    if book["legend"]:
        yield "text", f"In the diagrams, forward is up. The signs are: {book['legend']}."
    for piece in book["pieces"]:
        yield "###", f"{piece['name'].replace('_', ' ').capitalize()} ({piece['letter']})"
        yield "text", piece["text"]
        for diagram in piece["diagrams"]:
            example = ", with another piece as an example" * ("#" in diagram["marks"].values())
            caption = [f"From {diagram['from']}{example}:"] if len(piece["diagrams"]) > 1 else []
            yield "figure", "\n".join(caption + diagram["rows"])
    yield "##", "Rules"
    yield from (("item", rule["text"]) for rule in book["rules"])
    if book["options"]:
        yield "##", "Options"
    for name, option in book["options"].items():
        value = json.dumps(option["default"]) if "default" in option else "unset"
        choices = ", ".join(map(json.dumps, option.get("choices", ())))
        about = option.get("description", "") + (f" One of {choices}." if choices else "")
        yield "item", f"{name} = {value}. {about}"
