"""Smart Game Format, for Go."""

import re
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_letters

from variantry import (
    Node,
    Outcome,
    Position,
    Record,
    RecordError,
    RecordFormat,
    RecordSource,
    Variant,
    quote,
)

from . import rulesets
from .reading import ANNOTATIONS, OTHER_ANNOTATIONS, TreeReader, is_tag
from .scanner import GAME_START, ScannedTree, scan

Properties = dict[str, Sequence[str]]
_FROM_PGN = {"Black": "PB", "White": "PW", "Event": "EV", "Site": "PC", "Date": "DT", "Round": "RO"}
_FROM_PGN |= {"Result": "RE"}
_RESULTS = {"1-0": "B+", "0-1": "W+", "1/2-1/2": "0", "*": "?"}


class Sgf(RecordFormat):
    name = "sgf"
    suffixes = (".sgf",)
    signature = GAME_START
    derived_tags = ("GM", "FF", "CA", "SZ", "KM", "HA", "RU")

    def read(self, source: RecordSource) -> Iterator[Record | RecordError]:
        loader = rulesets.VariantLoader()
        for tree in scan(source):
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
        if name in Sgf.derived_tags or (is_tag(name) and len(set(values)) == 1):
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
    record.line, record.notes = tree.line, tree.notes
    return record


def _header(record: Record) -> Properties:
    variant, tags = record.variant, {}
    for name, value in record.tags.items():
        tags[_FROM_PGN.get(name, name)] = _RESULTS.get(value, value) if name == "Result" else value
    for name in ("FF", "GM", "CA", "SZ", "Variant", "VariantOptions", "FEN", "SetUp", "Format"):
        tags.pop(name, None)
    for name in filter(lambda name: not is_tag(name), tags):
        raise RecordError(f"{name} cannot be a tag in SGF, because it is a property of one node")
    if record.outcome and "RE" not in tags:
        tags["RE"] = _result(record.outcome, variant)
    programs = " ".join([tags.get("AP", ""), *record.root.properties.get("AP", ())])
    komi, stones = variant.options.get("komi", 0), variant.options.get("handicap")
    if rulesets.komi(tags, programs) != komi:
        tags["KM"] = _number(komi)
    if stones:
        tags["HA"] = str(stones)
    if variant.name in rulesets.RULESETS and rulesets.ruleset(tags) not in (variant.name, None):
        tags["RU"] = rulesets.RULESETS[variant.name][0]
    size = ":".join(map(str, dict.fromkeys((variant.board.files, variant.board.ranks))))
    header = {"FF": "4", "GM": "1", "CA": "UTF-8", "SZ": size} | tags
    return {name: [value] for name, value in header.items()}


def _result(outcome: Outcome, variant: Variant) -> str:
    if outcome.reason == "aborted":
        return "Void"
    if outcome.winner is None:
        return "0"
    how = {"resignation": "R", "timeout": "T"}.get(outcome.reason, "")
    if outcome.scores:
        how = _number(max(outcome.scores.values()) - min(outcome.scores.values()))
    return f"{'BW'[variant.sides.index(outcome.winner)]}+{how}"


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
            properties[f"{letters[node.side]}L"] = [_number(node.clock)]
    if len(node.annotations) == 1 and node.annotations[0] in ANNOTATIONS:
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


def _number(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def _property(name: str, values: Sequence[str]) -> str:
    if not re.fullmatch("[A-Z0-9]+", name) or name[0].isdigit():
        raise RecordError(f"a property's name should be in capital letters, not {quote(name)}")
    escaped = (re.sub(r"[\]\\]", r"\\\g<0>", value) for value in values or [""])
    return name + "".join(f"[{value}]" for value in escaped)
