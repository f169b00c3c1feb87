"""Recognising the chess pieces by how they move, for tables of material that hold only for them."""

from variantry import Board, Position, Variant

_MOVES = {"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "fmWfcF": "pawn"}


class Orthodox:
    """A piece keeps its name when a variant changes its moves, so names prove nothing."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        tables = variant.definition()["pieces"]
        self.roles: dict[int, str] = {}
        for piece in variant.pieces():
            table = tables[piece.name]
            role = "other" if "within" in table else _MOVES.get(str(table["moves"]), "other")
            if piece in variant.royals(piece.side):
                role = "king" if role == "king" else "odd king"
            elif role == "king" or (role == "bishop" and not _chequered(variant.board)):
                role = "other"
            self.roles[piece.code] = role
        self._others = {
            side: bytes([0, *(piece.code for piece in variant.pieces() if piece.side != side)])
            for side in variant.sides
        }

    def army(self, position: Position, side: str) -> list[str]:
        """The roles of a side's pieces, sorted. A bishop is "dark" or "light"."""
        board, placement = self.variant.board, position.placement
        army = []
        cell = -1
        for code in placement.translate(None, self._others[side]):
            role = self.roles[code]
            if role == "bishop":
                cell = placement.index(code, cell + 1)
                role = "light" if (board.file(cell) + board.rank(cell)) % 2 else "dark"
            army.append(role)
        return sorted(army)


def _chequered(board: Board) -> bool:
    """Whether diagonals keep to one colour, as they do not round a cylinder of odd width."""
    ends = ((cell, board.step(cell, right, 1)) for cell in board.cells for right in (1, -1))
    return all(b is None or (board.file(a) - board.file(b)) % 2 for a, b in ends)
