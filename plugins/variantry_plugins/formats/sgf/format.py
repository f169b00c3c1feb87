"""Smart Game Format, for Go, Hex, gomoku, Amazons and backgammon."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from variantry import (
    Node,
    Position,
    Record,
    RecordError,
    RecordFormat,
    RecordSource,
    Variant,
    VariantryError,
    quote,
)

from ..limits import within_limits
from ..omissions import note_omitted
from ..results import from_sgf, sgf_result, stated_outcome
from ..standings import number_text
from ..tags import SGF, SGF_VARIANT, date_with, for_format, one_line
from ..variant_tags import VariantTags
from . import rulesets
from .amazons import AmazonsReader, amazons_variant
from .backgammon import BackgammonReader, backgammon_variant
from .games import (
    AMAZONS,
    BACKGAMMON,
    GO,
    GOMOKU,
    HEX,
    NAMES,
    game_of,
    has_only_plain_moves,
    move_text,
    point_text,
)
from .gomoku import GomokuReader, gomoku_variant, names_gomoku, rules_name
from .hex import HexReader, game_shown, has_swap, hex_variant, straighten
from .reading import ANNOTATIONS, OTHER_ANNOTATIONS, TreeReader, is_tag
from .scanner import GAME_START, ScannedTree, scan

Properties = dict[str, Sequence[str]]
_NAME = re.compile("[A-Z][A-Z0-9]*")
# A wrong guess may have joined the ] before CA to the byte before that, so nothing is asked of it.
_CHARSET = re.compile(r"(?<![A-Z])(?:CA|charset)\s*\[([^\]\\]{1,40})\]", re.IGNORECASE | re.ASCII)
_READERS = {GO: TreeReader, GOMOKU: GomokuReader, BACKGAMMON: BackgammonReader}
_READERS |= {HEX: HexReader, AMAZONS: AmazonsReader}


class Sgf(RecordFormat):
    name = "sgf"
    suffixes = (".sgf", ".hsgf")
    signature = GAME_START
    derived_tags = ("GM", "FF", "CA", "SZ", "KM", "HA", "RU", *SGF_VARIANT)
    tag_synonyms = SGF

    def __init__(self) -> None:
        self._go, self._hex = rulesets.VariantLoader(), lru_cache(32)(hex_variant)
        self._amazons = lru_cache(8)(amazons_variant)
        self._variants = VariantTags()
        self._charset: str | None = None

    def declared_encoding(self, head: str) -> str | None:
        stated = _CHARSET.search(head)
        self._charset = stated[1] if stated else None
        return self._charset

    def read(self, source: RecordSource) -> Iterator[Record | RecordError]:
        for tree in scan(source):
            if self._charset and not (tree.error or source.text.encoding.startswith("utf")):
                _note_other_encoding(tree, self._charset, source.text.encoding)
            try:
                yield tree.error or self._record(tree, source.variant)
            except RecordError as error:
                error.line = error.line or tree.line
                yield error

    def suits(self, variant: Variant) -> bool:
        return has_only_plain_moves(variant)

    def write(self, record: Record, notation: str | None) -> str:
        if game_of(record.variant) not in (GO, HEX, GOMOKU):
            raise RecordError(
                "SGF is for writing Go, Hex and gomoku only, with two sides on their usual kinds "
                f"of board; write this {record.variant.name} game as PGN"
            )
        header, parts = _header(record), []
        if _has_more_than_stones(record.start):
            note_omitted(record, "SGF", ["the prisoners, the ko or the passes at the start"])
        header |= self._variant_properties(record, header)
        work: list[str | tuple[Node | None, Node]] = [")\n", (None, record.root), "("]
        while work:
            item = work.pop()
            if isinstance(item, str):
                parts.append(item)
                continue
            parent, node = item
            first = {} if parent else {name: [value] for name, value in header.items()}
            properties = _properties(first, parent, node)
            parts.append(";" + "".join(_property(*pair) for pair in properties.items()) + "\n")
            has_variations = len(node.children) > 1
            for child in reversed(node.children):
                work += (")", (node, child), "(") if has_variations else ((node, child),)
        return within_limits("".join(parts), record)

    def _record(self, tree: ScannedTree, variant: Variant | None) -> Record:
        root = tree.nodes[0].properties
        programs = " ".join(root.get("AP", ()))
        tags = {}
        for name, values in list(root.items()):
            if name in Sgf.derived_tags or (len(set(values)) == 1 and is_tag(name, values[0])):
                if len(set(values)) > 1:
                    cause = f"{name} is given twice; read as {quote(values[0])}"
                    tree.notes.append(RecordError(cause, line=tree.line))
                tags[name] = "".join(root.pop(name)[:1])
        game = tags.get("GM", "").strip()
        game = game or ((game_of(variant) or GO) if variant else game_shown(tree, tags))
        if game == GO and not variant and "VARIANT" not in tags and names_gomoku(tags):
            game = GOMOKU
        if game not in NAMES:
            known = ", ".join(f"{name} ({number})" for number, name in NAMES.items())
            raise RecordError(f"GM: the game {quote(game)} cannot be read; these can: {known}")
        if game != GO:
            tags["GM"] = game
        if game == HEX:
            straighten(tree)
        if variant is None:
            variant, notes = self._variant(tags, programs, has_swap(tree))
            tree.notes += (RecordError(note, line=tree.line) for note in notes)
        size = variant.board.files, variant.board.ranks
        if game_of(variant) != game or (game != BACKGAMMON and size != rulesets.size(tags)):
            raise RecordError(
                f"this {NAMES[game]} game cannot be read as {variant.name}, "
                "which has other rules or another board"
            )
        tags.pop("VRULES", None)
        record = _READERS[game](tree, variant).record(tags)
        record.line, record.notes = tree.line, tree.notes
        return record

    def _variant(
        self, tags: Mapping[str, str], programs: str, swaps: bool
    ) -> tuple[Variant, list[str]]:
        """The variant, and a note on each thing that had to be assumed. Raises RecordError."""
        try:
            if "VARIANT" in tags:
                return self._variants.load(*(tags.get(name, "") for name in SGF_VARIANT)), []
            if tags.get("GM") == HEX:
                return self._hex(*rulesets.size(tags), swaps), []
            if tags.get("GM") == GOMOKU:
                return gomoku_variant(tags, *rulesets.size(tags))
            if tags.get("GM") == AMAZONS:
                return self._amazons(*rulesets.size(tags)), []
            if tags.get("GM") == BACKGAMMON:
                return backgammon_variant(tags), []
        except VariantryError as error:
            raise RecordError(str(error).splitlines()[0]) from None
        return self._go.variant(tags, programs)

    def _variant_properties(self, record: Record, header: Mapping[str, str]) -> dict[str, str]:
        """Our own properties, if SGF's would lead a reader to other rules."""
        rulesets.size(header)  # a reader would refuse a board that is too large
        programs = " ".join([header.get("AP", ""), *record.root.properties.get("AP", ())])
        swaps = any(node.move and node.move.tag == "swap" for node in record.walk())
        with suppress(RecordError):
            if self._variant(header, programs, swaps)[0] == record.variant:
                return {}
        tags = self._variants.of(record.variant)
        return {name: tags[tag] for name, tag in SGF_VARIANT.items() if tag in tags}


def _note_other_encoding(tree: ScannedTree, first: str, used: str) -> None:
    """A file has one encoding, but each of its games may name its own."""
    stated = "".join(tree.nodes[0].properties.get("CA", ())[:1])
    if stated.strip().lower() in ("", first.strip().lower()):
        return
    values = (v for node in tree.nodes for values in node.properties.values() for v in values)
    if not all(value.isascii() for value in values):
        cause = f"CA: the game names the encoding {quote(stated)}, but the file was read as {used}"
        tree.notes.append(RecordError(cause, line=tree.line))


def _has_more_than_stones(start: Position) -> bool:
    setup = start.variant.blank()
    for cell in start.variant.board.cells:
        setup.put(cell, start.at(cell))
    setup.give_turn(start.turn)
    return start not in (setup.freeze(start.number), start.variant.start(0))


def _header(record: Record) -> dict[str, str]:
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
    if isinstance(komi, int | float) and rulesets.komi(tags, programs) != komi:
        tags["KM"] = number_text(komi)
    if stones:
        tags["HA"] = str(stones)
    is_stated = tags.get("RU", "").strip() and rulesets.ruleset(tags) in (variant.name, None)
    if variant.name in rulesets.RULESETS and not is_stated:
        tags["RU"] = rulesets.RULESETS[variant.name][0]
    if game_of(variant) == GOMOKU:
        tags.setdefault("RU", rules_name(variant))
    size = ":".join(map(str, dict.fromkeys((variant.board.files, variant.board.ranks))))
    return {"FF": "4", "GM": game_of(variant) or GO, "CA": "UTF-8", "SZ": size} | tags


def _properties(header: Mapping[str, Sequence[str]], parent: Node | None, node: Node) -> Properties:
    variant = node.position.variant
    letters = dict(zip(variant.sides, "BW", strict=True))
    properties = dict(header)
    if node.move is None or node.side is None:
        before = parent.position if parent else variant.blank().freeze()
        properties |= _changes(before, node.position)
        follows = {child.side for child in node.children[:1]} <= {node.position.turn}
        if (before.placement, before.turn) != (node.position.placement, node.position.turn) or not (
            parent or follows
        ):
            properties["PL"] = [letters[node.position.turn]]
    else:
        properties[letters[node.side]] = [move_text(variant, node.move)]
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
            changes.setdefault(name, []).append(point_text(variant, cell))
    return dict(changes)


def _property(name: str, values: Sequence[str]) -> str:
    if not _NAME.fullmatch(name):
        raise RecordError(f"a property's name should be in capital letters, not {quote(name)}")
    escaped = (re.sub(r"[\]\\]", r"\\\g<0>", value) for value in values or [""])
    return name + "".join(f"[{value}]" for value in escaped)
