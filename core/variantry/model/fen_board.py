"""The first field of a FEN, which shows the pieces on the board."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from ..errors import InvalidPosition, quote
from .board import UNNAMED, Board

_PIECE = r"\+?.[^\w+*]?"
_ITEM = re.compile(rf"([1-9][0-9]?)|{_PIECE}", re.ASCII | re.DOTALL)
_ITEM_WITH_A_SIDE = re.compile(
    rf"([1-9][0-9]?)|(?:[a-z](?=\+?[A-Z]))?{_PIECE}", re.ASCII | re.DOTALL
)
_RESERVE = re.compile(r"(.*)\[([^\[\]]*)\]")
_HOLE, _HOLE_SIGNS = "*", ("*", "x")


def split_fields(text: str) -> list[str]:
    """A large board is often typed on several lines, which break after a / or a |."""
    return re.sub(r"(?<=[/|])[ \t\r]*\n\s*", "", text).split()


@lru_cache(16)
def _rows(board: Board) -> list[list[tuple[int, list[int | None]]]]:
    """For each layer, its ranks from the top, each with its cells. A hole is None."""
    layers = []
    for layer in range(board.layers):
        rows = []
        for rank in reversed(range(board.ranks)):
            cells = [
                (board.at(file, rank, layer), (file, rank, layer)) for file in range(board.files)
            ]
            row = [cell for cell, address in cells if cell is not None or address in board._holes]
            rows += [(rank, row)] if row else []
        layers.append(rows)
    return layers


def write_tokens(board: Board, tokens: Sequence[str]) -> str:
    """`tokens` has the text for each cell, which is empty for an empty cell."""
    layers = (
        "/".join("".join(_HOLE if c is None else tokens[c] or " " for c in row) for _, row in rows)
        for rows in _rows(board)
    )
    return re.sub(" +", lambda run: str(len(run[0])), "|".join(layers))


def read_placement(
    board: Board, codes: Mapping[str, int], text: str, has_prefixes: bool
) -> tuple[bytes, str | None]:
    """The board field as a placement, and the reserve in brackets or as one more rank."""
    bracketed = _RESERVE.fullmatch(text)
    text, reserve = bracketed.groups() if bracketed else (text, None)
    layers = text.split("|") if board.layers > 1 else [text]
    if len(layers) > board.layers:
        raise InvalidPosition(f"the board has {board.layers} layers, not {len(layers)}")
    placement = bytearray(len(board.cells))
    # Layers that are left out at the end are empty.
    for name, layer, wanted in zip(board.layer_names or [""], layers, _rows(board), strict=False):
        rows, where = layer.split("/"), f" of layer {name}" if name else ""
        if reserve is None and len(rows) == len(wanted) + 1 and not re.search("[0-9]", rows[-1]):
            reserve = rows.pop()
        if len(rows) != len(wanted):
            whole = f"layer {name}" if name else "the board"
            raise InvalidPosition(f"{whole} needs {len(wanted)} ranks, not {len(rows)}")
        for row, (rank, cells) in zip(rows, wanted, strict=True):
            place = _rank_in_words(board, rank, cells) + where
            tokens = _tokens(row, has_prefixes)
            for token in tokens:
                if token and token not in codes and not (None in cells and token in _HOLE_SIGNS):
                    raise _not_a_piece(token, place, codes)
            for cell, token in _on_cells(board, tokens, cells, place):
                if token not in codes:
                    raise _not_a_piece(token, place, codes)
                placement[cell] = codes[token]
    return bytes(placement), reserve


def _rank_in_words(board: Board, rank: int, cells: list[int | None]) -> str:
    if board.rank_names[rank] != UNNAMED:
        return f"rank {board.rank_names[rank]}"
    named = (f"the rank of {board.names[cell]}" for cell in cells if cell is not None)
    return next(named, "a rank of holes")


def _not_a_piece(token: str, place: str, codes: Mapping[str, int]) -> InvalidPosition:
    letters = " ".join(token for token in codes if token[-1:].isupper())
    return InvalidPosition(f"{quote(token)} on {place} is not a piece; the letters are {letters}")


def _tokens(text: str, has_prefixes: bool) -> list[str]:
    """One for each cell of a rank. That of an empty cell is empty."""
    tokens: list[str] = []
    for part in text.split(",") if has_prefixes else [text]:
        for item in (_ITEM_WITH_A_SIDE if has_prefixes else _ITEM).finditer(part):
            tokens += [""] * int(item[1]) if item[1] else [item[0]]
    return tokens


def _on_cells(
    board: Board, tokens: list[str], cells: list[int | None], place: str
) -> list[tuple[int, str]]:
    """The occupied cells with their tokens. The text may show the holes, or leave them all out."""
    present = [cell for cell in cells if cell is not None]
    if len(tokens) not in (len(cells), len(present)):
        holes = f", or {len(cells)} with its holes" if len(cells) > len(present) else ""
        count = f"{len(present)} cell{'s' * (len(present) != 1)}"
        if 0 < len(present) < board.files:  # it is then not obvious which ones they are
            count += f" ({' '.join(board.names[cell] for cell in present)})"
        raise InvalidPosition(f"{place} needs {count}{holes}, not {len(tokens)}")
    pairs = list(zip(cells if len(tokens) == len(cells) else present, tokens, strict=True))
    for cell, token in pairs:
        if cell is None and token not in ("", *_HOLE_SIGNS):
            raise InvalidPosition(f"{quote(token)} on {place} stands where the board has a hole")
    return [(cell, token) for cell, token in pairs if token and cell is not None]


def cells_in_order(board: Board) -> list[int]:
    """The cells in the order in which a FEN shows them."""
    return [cell for rows in _rows(board) for _, row in rows for cell in row if cell is not None]
