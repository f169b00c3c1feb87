"""Recognising the standard chess pieces, to which the tables of mating material apply."""

from variantry import Board, Position, Variant

_MOVES = {"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "fmWfcF": "pawn"}


class ChessRoles:
    """The role of each piece: "king", "queen" and so on if it moves like that piece in chess.

    Roles go by moves, not by names, because a variant can change a piece's moves and keep its name.
    Any other piece is "other", or "other royal" if it is royal.
    """

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        tables = variant.definition()["pieces"]
        self.roles: dict[int, str] = {}
        for piece in variant.pieces():
            table = tables[piece.name]
            role = "other" if "within" in table else _MOVES.get(str(table["moves"]), "other")
            if piece in variant.royals(piece.side):
                role = "king" if role == "king" else "other royal"
            elif role == "king" or (role == "bishop" and not _bishops_keep_colour(variant.board)):
                role = "other"
            self.roles[piece.code] = role
        self._other_codes = {
            side: bytes([0, *(piece.code for piece in variant.pieces() if piece.side != side)])
            for side in variant.sides
        }

    def army(self, position: Position, side: str) -> list[str]:
        """The roles of a side's pieces, sorted. A bishop is "dark" or "light"."""
        board, placement = self.variant.board, position.placement
        army = []
        cell = -1
        for code in placement.translate(None, self._other_codes[side]):
            role = self.roles[code]
            if role == "bishop":
                cell = placement.index(code, cell + 1)
                role = "light" if (board.file(cell) + board.rank(cell)) % 2 else "dark"
            army.append(role)
        return sorted(army)


def _bishops_keep_colour(board: Board) -> bool:
    """Whether diagonals stay on one of two colours. On a cylinder of odd width they do not."""
    if not board.is_rectangle:
        return False
    ends = ((cell, board.step(cell, right, 1)) for cell in board.cells for right in (1, -1))
    return all(b is None or (board.file(a) - board.file(b)) % 2 for a, b in ends)
