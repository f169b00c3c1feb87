"""Smart Game Format, for Go."""

import re
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_letters

from variantry import (
    Node,
    Position,
    Record,
    RecordError,
    RecordFormat,
    RecordSource,
    Variant,
    quote,
)

from ..encodings import codec_named
from ..results import from_sgf, number_text, sgf_result, stated_outcome
from ..tags import SGF, date_with, for_format, one_line
from . import rulesets
from .reading import ANNOTATIONS, OTHER_ANNOTATIONS, TreeReader, is_tag
from .scanner import GAME_START, ScannedTree, scan

Properties = dict[str, Sequence[str]]
_NAME = re.compile("[A-Z][A-Z0-9]*")
# A wrong guess may have joined the ] before CA to the byte before that, so nothing is asked of it.
_CHARSET = re.compile(r"(?<![A-Z])(?:CA|charset)\s*\[([^\]\\]{1,40})\]", re.IGNORECASE | re.ASCII)


class Sgf(RecordFormat):
    name = "sgf"
    suffixes = (".sgf",)
    signature = GAME_START
    derived_tags = ("GM", "FF", "CA", "SZ", "KM", "HA", "RU")
    tag_synonyms = SGF

    def declared_encoding(self, head: str) -> str | None:
        stated = _CHARSET.search(head)
        return codec_named(stated[1]) if stated else None

    def read(self, source: RecordSource) -> Iterator[Record | RecordError]:
        loader = rulesets.VariantLoader()
        for tree in scan(source):
            if source.encoding is None and not tree.error:
                _note_other_encoding(tree, source.text.encoding)
            try:
                yield tree.error or _record(tree, source.variant, loader)
            except RecordError as error:
                error.line = error.line or tree.line
                yield error

    def suits(self, variant: Variant) -> bool:
        return bool(variant.rule("placing") and variant.rule("surround"))

    def write(self, record: Record, notation: str | None) -> str:
        if not self.suits(record.variant):
            raise RecordError(f"SGF is for Go only; write this {record.variant.name} game as PGN")
        parts = []
        work: list[str | tuple[Node | None, Node]] = [")\n", (None, record.root), "("]
        while work:
            item = work.pop()
            if isinstance(item, str):
                parts.append(item)
                continue
            parent, node = item
            properties = _properties(record, parent, node)
            parts.append(";" + "".join(_property(*pair) for pair in properties.items()) + "\n")
            has_variations = len(node.children) > 1
            for child in reversed(node.children):
                work += (")", (node, child), "(") if has_variations else ((node, child),)
        return "".join(parts)


def _record(tree: ScannedTree, variant: Variant | None, loader: rulesets.VariantLoader) -> Record:
    root = tree.nodes[0].properties
    programs = " ".join(root.get("AP", ()))
    tags = {}
    for name, values in list(root.items()):
        if name in Sgf.derived_tags or (len(set(values)) == 1 and is_tag(name, values[0])):
            if len(set(values)) > 1:
                cause = f"{name} is given twice; read as {quote(values[0])}"
                tree.notes.append(RecordError(cause, line=tree.line))
            tags[name] = "".join(root.pop(name)[:1])
    if variant is None:
        variant, notes = loader.variant(tags, programs)
        tree.notes += (RecordError(note, line=tree.line) for note in notes)
    elif not Sgf().suits(variant) or (variant.board.files, variant.board.ranks) != rulesets.size(
        tags
    ):
        raise RecordError(
            f"this Go game cannot be read as {variant.name}, which has other rules or another board"
        )
    record = TreeReader(tree, variant).record(tags)
    record.line, record.notes, record.outcome = tree.line, tree.notes, stated_outcome(record)
    return record


def _note_other_encoding(tree: ScannedTree, used: str) -> None:
    """A file has one encoding, but each of its games may name its own."""
    stated = "".join(tree.nodes[0].properties.get("CA", ())[:1])
    if not stated.strip() or codec_named(stated) in (codec_named(used), used):
        return
    values = (v for node in tree.nodes for values in node.properties.values() for v in values)
    if not all(value.isascii() for value in values):
        cause = f"CA: the game names the encoding {quote(stated)}, but the file was read as {used}"
        tree.notes.append(RecordError(cause, line=tree.line))


def _header(record: Record) -> Properties:
    variant, tags = record.variant, for_format(record.tags, SGF, "-")
    for name in ("FF", "GM", "CA", "SZ"):
        tags.pop(name, None)
    for name in (name for name, value in tags.items() if not is_tag(name, value)):
        raise RecordError(f"{name} cannot be a tag in SGF, because it is a property of one node")
    # SGF has no property for these, so they go into the comment on the whole game.
    others = [name for name in tags if not _NAME.fullmatch(name)]
    if lines := [one_line(f"{name}: {tags.pop(name)}") for name in others]:
        tags["GC"] = "\n".join(filter(None, (tags.get("GC"), *lines)))
    if "DT" in tags:
        tags["DT"] = date_with(tags["DT"], "-")
    outcome, own = stated_outcome(record), from_sgf(tags.get("RE", ""), variant)
    if outcome and (own is None or own.winner != outcome.winner):
        tags["RE"] = sgf_result(outcome, variant)
    programs = " ".join([tags.get("AP", ""), *record.root.properties.get("AP", ())])
    komi, stones = variant.options.get("komi", 0), variant.options.get("handicap")
    if rulesets.komi(tags, programs) != komi:
        tags["KM"] = number_text(komi)
    if stones:
        tags["HA"] = str(stones)
    is_stated = tags.get("RU", "").strip() and rulesets.ruleset(tags) in (variant.name, None)
    if variant.name in rulesets.RULESETS and not is_stated:
        tags["RU"] = rulesets.RULESETS[variant.name][0]
    size = ":".join(map(str, dict.fromkeys((variant.board.files, variant.board.ranks))))
    header = {"FF": "4", "GM": "1", "CA": "UTF-8", "SZ": size} | tags
    return {name: [value] for name, value in header.items()}


def _properties(record: Record, parent: Node | None, node: Node) -> Mapping[str, Sequence[str]]:
    variant = record.variant
    letters = dict(zip(variant.sides, "BW", strict=True))
    properties = {} if parent else _header(record)
    if node.move is None or node.side is None:
        before = parent.position if parent else variant.blank().freeze()
        properties |= _changes(before, node.position)
        follows = {child.side for child in node.children[:1]} <= {node.position.turn}
        if (before.placement, before.turn) != (node.position.placement, node.position.turn) or not (
            parent or follows
        ):
            properties["PL"] = [letters[node.position.turn]]
    else:
        properties[letters[node.side]] = [_point(variant, node.move.target)]
        if node.clock is not None:
            properties[f"{letters[node.side]}L"] = [number_text(node.clock)]
        if node.periods is not None:
            properties[f"O{letters[node.side]}"] = [str(node.periods)]
    has_title = "TE" in properties or "TE" in node.properties
    if len(node.annotations) == 1 and node.annotations[0] in ANNOTATIONS and not has_title:
        name, value = ANNOTATIONS[node.annotations[0]]
        properties[name] = [value]
    elif node.annotations:
        properties[OTHER_ANNOTATIONS] = list(map(str, node.annotations))
    if comment := "\n".join(filter(None, (node.preface, node.comment))):
        properties["C"] = [comment]
    return {**properties, **{k: v for k, v in node.properties.items() if k not in properties}}


def _changes(before: Position, after: Position) -> Properties:
    variant = after.variant
    changes: dict[str, list[str]] = {}
    for cell in variant.board.cells if before.placement != after.placement else ():
        if (stone := after.at(cell)) != before.at(cell):
            name = "AE" if stone is None else "AB" if stone.side == variant.sides[0] else "AW"
            changes.setdefault(name, []).append(_point(variant, cell))
    return dict(changes)


def _point(variant: Variant, cell: int | None) -> str:
    board = variant.board
    if cell is None:
        return ""
    return ascii_letters[board.file(cell)] + ascii_letters[board.ranks - 1 - board.rank(cell)]


def _property(name: str, values: Sequence[str]) -> str:
    if not _NAME.fullmatch(name):
        raise RecordError(f"a property's name should be in capital letters, not {quote(name)}")
    escaped = (re.sub(r"[\]\\]", r"\\\g<0>", value) for value in values or [""])
    return name + "".join(f"[{value}]" for value in escaped)
