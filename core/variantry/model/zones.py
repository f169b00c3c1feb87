"""Reading the text of a zone into cells."""

import re
from collections.abc import Mapping
from functools import lru_cache

from ..errors import quote, unknown
from .board import UNNAMED, Board
from .lattice import Place

_ROW = re.compile(r"(own|far)([1-9][0-9]?)", re.IGNORECASE)
_JOINED = re.compile(r"!?[^!&]+(&[^!&]+)*")
_depths = lru_cache(32)(Board._depths)


def parse_zone(
    text: str, board: Board, facing: int, named: Mapping[str, frozenset[int]]
) -> frozenset[int]:
    """The cells in `text`, for a side that faces that many degrees from up the board.

    Raises ValueError for a part that is neither on the board nor in `named`.
    """
    found: dict[bool, set[int]] = {}  # by whether the cells are left out
    for written in dict.fromkeys(text.replace(",", " ").split()):
        is_left_out = written[0] == "!" and written not in named
        if written not in named and not _JOINED.fullmatch(written):
            raise ValueError(
                f'{quote(written)} is not a part of a zone; write & with no spaces, as in "a*&own1"'
                ', and ! at the start of a part, as in "own1 !a*"'
            )
        first, *others = (
            _part(part, board, facing, named)
            for part in ([written] if written in named else written[is_left_out:].split("&"))
        )
        found.setdefault(is_left_out, set()).update(first.intersection(*others))
    return frozenset(found.get(False, board.cells if found else ())).difference(found.get(True, ()))


def parse_track(text: str, board: Board) -> tuple[int, ...]:
    """The cells in the order of `text`, in which "a1:f1" stands for a straight run of them. Raises
    ValueError.
    """
    cells: list[int] = []
    for word in text.replace(",", " ").split():
        for name in (name for name in word.split(":", 1) if board.cell(name) is None):
            raise ValueError(board._why_not_on_board(name))
        ends = [board.cell(name) or 0 for name in word.split(":", 1)]
        run = _run(ends[0], ends[-1], board)
        cells += run[cells[-1:] == run[:1] :]  # two runs may share their corner
        if len(cells) > len(board.cells) + 1:
            break
    for cell in cells[:-1] if cells[:1] == cells[-1:] else cells:
        if cells.count(cell) > 1 + (cell == cells[0] == cells[-1]):
            raise ValueError(f"this passes {board.names[cell]} twice")
    if len(set(cells)) < 2:
        raise ValueError('this needs at least two cells in their order, as in "a1 b1" or "a1:f1"')
    return tuple(cells)


def _run(first: int, last: int, board: Board) -> list[int]:
    start, end = board._addresses[first], board._addresses[last]
    gaps = [b - a for a, b in zip(start, end, strict=True)]
    length = max(map(abs, gaps))
    if any(abs(gap) not in (0, length) for gap in gaps):
        ends = f"{board.names[first]} and {board.names[last]}"
        raise ValueError(f"{ends} share no file, rank or diagonal; list the cells between them")
    places = (
        [at + n * gap // (length or 1) for at, gap in zip(start, gaps, strict=True)]
        for n in range(length + 1)
    )
    return [cell for place in places if (cell := board.at(*place)) is not None]


def needs_facing(text: str) -> bool:
    return any(map(_ROW.fullmatch, re.split(r"[\s,:&!]", text)))


def _part(
    part: str, board: Board, facing: int, named: Mapping[str, frozenset[int]]
) -> frozenset[int]:
    if part in named:
        return named[part]
    ends = part.split(":", 1)
    if all(rows := [_ROW.fullmatch(end) for end in ends]):
        return _rows([(row[1].lower(), int(row[2])) for row in rows if row], board, facing)
    corners = [corner for end in ends for corner in _span(end, board, facing, named)]
    spans = [range(min(axis), max(axis) + 1) for axis in zip(*corners, strict=True)]
    return frozenset(
        cell
        for cell, address in enumerate(board._addresses)
        if address[0] in spans[0] and address[1] in spans[1] and address[2] in spans[2]
    )


def _rows(ends: list[tuple[str, int]], board: Board, facing: int) -> frozenset[int]:
    depths, cells = _depths(board, facing), set()
    for word, count in ends:
        if count > 1 + max(map(sum, depths)):
            raise ValueError(board._why_not_on_board(f"{word}{count}"))
    for cell, (behind, ahead) in enumerate(depths):
        rows = [count - 1 if word == "own" else behind + ahead + 1 - count for word, count in ends]
        if min(rows) <= behind <= max(rows):
            cells.add(cell)
    return frozenset(cells)


def _span(word: str, board: Board, facing: int, named: Mapping[str, object]) -> list[Place]:
    """The addresses at two opposite corners of the cell, file, rank or layer that a word names."""
    if (cell := board.cell(word)) is not None:
        return [board._addresses[cell]]
    if row := _ROW.fullmatch(word):
        return [
            board._addresses[at] for at in _rows([(row[1].lower(), int(row[2]))], board, facing)
        ]
    layers, rest = [0, board.layers - 1], word.lower()
    if _is_layer(word[:1], board) and _flat_span(rest[1:] or "*", board):
        layers, rest = [board.layer_names.index(word[0])], rest[1:] or "*"
    if corners := _flat_span(rest, board):
        return [(file, rank, layer) for file, rank in corners for layer in layers]
    if all(board.cell(end) is not None for end in word.split("-")):
        raise ValueError("write a block of cells with a colon, as in " + word.replace("-", ":"))
    if "*" in word and UNNAMED in board.file_names + board.rank_names:
        raise ValueError(
            f"{quote(word)} is no file or rank of this board. With cell_names, one has a name "
            "only if its cells share one letter or one number, as a1, a2 and a3 do; list the "
            "cells instead"
        )
    if word[-1:].isdigit() or word[:1].isdigit() or "*" in word:
        raise ValueError(board._why_not_on_board(word))
    raise ValueError(unknown("zone", word, named))


def _is_layer(letter: str, board: Board) -> bool:
    """With `cell_names`, a layer's letter may have another meaning in the names."""
    if letter not in board.layer_names:
        return False
    cells = [cell for cell in board.cells if board.names[cell][0] == letter]
    layer = board.layer_names.index(letter)
    return cells in ([], [cell for cell in board.cells if board.layer(cell) == layer])


def _flat_span(word: str, board: Board) -> list[tuple[int, int]]:
    """A block may have its corner on a hole, so this goes by the names of the files and ranks."""
    file, rank = ("*", "*") if word == "*" else (word[:1], word[1:])
    files, ranks = (
        [0, len(names) - 1]
        if part == "*"
        else [n for n, x in enumerate(names) if x.lower() == part != UNNAMED]
        for part, names in ((file, board.file_names), (rank, board.rank_names))
    )
    return [(file, rank) for file in files for rank in ranks]
