"""Drawings of boards, and what Betza texts mean on them."""

from itertools import zip_longest

import variantry
from variantry.model import betza
from variantry_plugins.views import piece_text

from .markdown import table


def picture(board, labels):
    """The lines of a drawing, with each cell's label where the board draws that cell."""
    centres = [board.centre(cell) for cell in board.cells]
    left = min(x for x, _ in centres)
    scale = 4 / board.lattice.vector((1, 0))[0]
    lines = dict.fromkeys(sorted({y for _, y in centres}, reverse=True), "")
    for (x, y), label in sorted(zip(centres, labels, strict=True)):
        lines[y] = lines[y].ljust(round((x - left) * scale)) + label
    return list(lines.values())


def drawing(definition):
    """The cells' names, and beside them the start if it has any piece."""
    variant = variantry.loads(definition)
    board, pieces = variant.board, variant.start().pieces()
    names = picture(board, board.names)
    start = picture(board, [pieces[n].token if n in pieces else "." for n in board.names])
    width = max(map(len, names)) + 8
    lines = [a.ljust(width) + b for a, b in zip(names, start, strict=True)] if pieces else names
    return "```text\n" + "".join(f"{line}\n" for line in lines) + "```\n"


def hexagons(*terms):
    """The two boards of hexagons, and where each term leads from their centres."""
    rows, pictures = [[f"`{term}`"] for term in terms], []
    for lattice in ("hex", "hex_rows"):
        for row, term in zip(rows, terms, strict=True):
            variant = variantry.loads(f"""
                board = {{ lattice = "{lattice}", shape = "hexagon", files = 7, ranks = 7 }}
                pieces.piece = {{ letter = "X", moves = "{term}" }}
            """)
            board = variant.board
            moves = variant.reach(variant.piece("piece", "white"), board.cell("d4"))
            row.append(" ".join(sorted({board.names[move.target] for move in moves})))
        pictures.append([lattice, "", *picture(board, board.names)])
    lines = "".join(f"{a:36}{b}".rstrip() + "\n" for a, b in zip_longest(*pictures, fillvalue=""))
    return f"```text\n{lines}```\n\n" + table(["from d4", "on `hex`", "on `hex_rows`"], rows)


def atoms():
    rows = []
    for atom in betza._ATOMS:
        variant = variantry.loads(f'extends = "chess"\npieces.queen.moves = "{atom}"')
        rows.append(
            (
                f"`{atom}`",
                piece_text.in_words(variant, "queen").removeprefix("It moves or captures "),
            )
        )
    return table(["atom", "the piece moves or captures"], rows)


def examples(*texts):
    rows = []
    for text in texts:
        rules = "rules = { screens = true, bent = true }"
        variant = variantry.loads(f'extends = "chess"\npieces.queen.moves = "{text}"\n{rules}')
        rows.append((f"`{text}`", piece_text.in_words(variant, "queen")))
    return table(["moves", "meaning"], rows)


WRITERS = [atoms, drawing, examples, hexagons]
