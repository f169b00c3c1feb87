"""How a piece moves, as small text diagrams."""

from variantry import Piece, Setup, Variant

LEGEND = "* moves or captures, o only moves, x only captures, # another piece"
_MAX_RADIUS = 4  # a diagram shows at most this many cells in each direction


def diagrams(variant: Variant, name: str) -> list[dict[str, object]]:
    """The first side's piece near the centre, once for each zone that changes its moves."""
    board, kind = variant.board, variant.kinds[name]
    piece = variant.pieces([name])[0]
    cells = board.cells if kind.within is None else kind.within[piece.side]
    middle = (
        sum(map(board.file, cells)) / max(1, len(cells)),
        sum(map(board.rank, cells)) / max(1, len(cells)),
    )

    def off_centre(cell: int) -> float:
        return abs(board.file(cell) - middle[0]) + abs(board.rank(cell) - middle[1])

    origins: dict[tuple[bool, ...], int] = {}
    for cell in sorted(sorted(cells), key=off_centre):
        ways = tuple(way.origins is None or cell in way.origins[piece.side] for way in kind.moves)
        if variant.reach(piece, cell):
            origins.setdefault(ways, cell)
    return [
        {"from": board.names[cell], "rows": _rows(variant, piece, cell)}
        for cell in list(origins.values())[:4]
    ]


def _rows(variant: Variant, piece: Piece, origin: int) -> list[str]:
    board = variant.board
    enemies = variant.pieces(side=variant.sides[1])
    enemy = min(enemies, key=variant.royals(variant.sides[1]).count)
    setup = variant.blank()
    setup.put(origin, piece)
    marks = {origin: piece.letter[-1]}
    # A piece that needs a screen has no such move on an empty board, so put one screen in its way.
    hops = (leg for way in variant.kinds[piece.name].moves for leg in way.legs if leg.modifiers)
    lines = (board.line(origin, leg.right, leg.up) for leg in hops)
    if line := next((line for line in lines if len(line) > 1), None):
        screened = setup.edit()
        screened.put(screen := line[len(line) > 2], enemy)
        screened.put(line[line.index(screen) + 1], enemy)
        if _reaches(screened, origin, line[line.index(screen) + 1]):
            setup.put(screen, enemy)
            marks[screen] = "#"
    for cell in {move.target for move in variant.reach(piece, origin)} - marks.keys():
        if cell is not None:
            with_enemy = setup.edit()
            with_enemy.put(cell, enemy)
            marks[cell] = ".ox*"[
                _reaches(setup, origin, cell) + 2 * _reaches(with_enemy, origin, cell)
            ]
    file, rank = board.file(origin), board.rank(origin)
    farthest = max(max(abs(board.file(c) - file), abs(board.rank(c) - rank)) for c in marks)
    radius = min(_MAX_RADIUS, farthest + 1)
    files = range(max(0, file - radius), min(board.files, file + radius + 1))
    ranks = range(min(board.ranks - 1, rank + radius), max(-1, rank - radius - 1), -1)
    return [" ".join(marks.get(r * board.files + f, ".") for f in files) for r in ranks]


def _reaches(setup: Setup, origin: int, target: int) -> bool:
    return any(move.target == target for move in setup.moves_from(origin))
