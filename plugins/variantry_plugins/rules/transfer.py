"""Passing to another layer after each move, as in Alice chess."""

import re
from functools import cached_property, lru_cache

from variantry import Draft, Move, Options, Piece, Rule, because, hookimpl, say

from .. import roles
from ..support.other_rules import has
from ..support.phrases import a_piece, cell_word, sentences

_IN_CHECK_FIRST = because(
    "in_check_before_transfer",
    "the move must be legal on its own board, and you would be in check there",
)


@lru_cache(4096)
def _blocked_by(piece: Piece, cell: str) -> str:
    text = because(
        "transfer_blocked",
        "there is a {piece} on {cell}, so the piece could not pass there",
        piece=piece.name,
        cell=cell,
    )
    return text.reading(text.replace(f"a {piece.name}", a_piece(piece), 1))


class Transfer(Rule[Options], roles.Transfer, roles.KeepsKinds, roles.AddsNoMate):
    """Makes each piece that has moved pass to the same cell of the next layer, as in Alice chess.

    From the last layer it passes to the first. The move must be legal on the layer where it is
    made, and the cell that the piece passes to must be empty. Both pieces pass in castling. A new
    piece stays on the layer where it is put, and needs that cell empty on every layer.

    A move is written on its own layer, as in `Ae2Ae4`. `Ae2Be4` is read as the same move. The board
    needs two or more layers of one shape, which are not cubes.

    SAN may leave out the layers, as in `e4`, `Nf3` or `e2e4`. With two layers, a FEN may show one
    board and put `|` before each piece of the second layer, as pychess does.
    """

    name = "transfer"
    max_sides = 8
    any_board = True
    by_side = True  # translate_fen is about no side
    once = True
    # A pawn that has stepped twice is on another layer, where the usual capture has no meaning.
    conflicts = (roles.EnPassant,)
    after = (roles.Promotion,)

    @hookimpl
    def prepare(self) -> None:
        board = self.variant.board
        places = (
            (board.file(c), board.rank(c), (board.layer(c) + 1) % board.layers) for c in board.cells
        )
        twins = [board.at(*place) for place in places]
        if board.layers < 2 or len(board.edges[0]) > 2 or None in twins:
            raise self.problem(None, "it needs separate layers of one shape; add board.layers = 2")
        self.twins = [twin or 0 for twin in twins]
        self.layers = list(map(board.layer, board.cells))
        self.royals = {side: self.variant.royals(side) for side in self.variant.sides}

    @hookimpl
    def translate_fen(self, text: str) -> str | None:
        board, (field, *rest) = self.variant.board, text.split() or [""]
        if board.layers > 2 or field.count("/") != board.ranks - 1 or "|" not in field:
            return None
        field, bracket, reserve = field.partition("[")

        def layer(mark: str) -> str:
            cells = re.sub(r"(\|?)(\+?[A-Za-z]~?)", lambda m: m[2] if m[1] == mark else ".", field)
            cells = re.sub("[0-9]{1,2}", lambda run: "." * int(run[0]), cells)
            return re.sub(r"\.+", lambda run: str(len(run[0])), cells)

        return " ".join([f"{layer('')}|{layer('|')}{bracket}{reserve}", *rest])

    @hookimpl
    def expand_move(self, move: Move) -> list[Move] | None:
        if move.origin is None or move.target in (None, move.origin) or move.via:
            return None
        join, target = self.variant.board.join, move.target or 0
        text = str(move).replace(join(move.origin, target), join(move.origin, self.twins[target]))
        return [move.changed(aliases=(*move.aliases, text))]

    def _landings(self, draft: Draft) -> list[int]:
        """The cells to which the move has taken the mover's pieces, before they pass."""
        move = draft.move
        if (
            move.origin is None
            or move.target is None
            or move.piece is None
            or move.piece.side is None
        ):
            return []
        if not move.tag.startswith("castle"):
            return [] if move.aim != move.target else [move.target]
        castling = self.variant.having(roles.Castling)[0]
        return [move.target, castling.rook_move(draft.before, move)[1]]

    @hookimpl
    def on_collect(self, draft: Draft) -> None:
        for cell in self._landings(draft):
            if (piece := draft.at(cell)) and not draft.at(self.twins[cell]):
                draft.put(cell, None)
                draft.put(self.twins[cell], piece)

    @hookimpl
    def forbid(self, draft: Draft) -> str | None:
        move, board, landings = draft.move, self.variant.board, self._landings(draft)
        others = [self.twins[cell] for cell in landings]
        if move.origin is None and move.target is not None:
            while (twin := self.twins[others[-1] if others else move.target]) != move.target:
                others.append(twin)
        for cell in others:
            if piece := draft.before.at(cell):
                return _blocked_by(piece, board.names[cell])
        if landings and self._is_in_check_first(draft, landings):
            return _IN_CHECK_FIRST
        return None

    def _is_in_check_first(self, draft: Draft, landings: list[int]) -> bool:
        layers = self.layers
        royals = draft.find(self.royals[draft.mover])
        arrived = {self.twins[cell]: cell for cell in landings}
        royals = [arrived.get(cell, cell) for cell in royals]
        if not (royals := [cell for cell in royals if layers[cell] == layers[landings[0]]]):
            return False
        unpassed = draft.edit()
        for cell in landings:
            unpassed.put(cell, draft.at(self.twins[cell]))
            unpassed.put(self.twins[cell], None)
        return any(map(unpassed.attackers, royals))

    @hookimpl
    def creates(self, piece: Piece, cell: int) -> bool:
        return (piece, cell) in self._arrivals and piece not in self.variant.royals(piece.side)

    @cached_property
    def _arrivals(self) -> set[tuple[Piece | None, int]]:
        variant = self.variant
        moves = (
            m for p in variant.pieces() for c in variant.board.cells for m in variant.reach(p, c)
        )
        return {(m.becomes or m.piece, self.twins[m.target]) for m in moves if m.target is not None}

    @hookimpl
    def describe(self) -> str:
        variant, cell = self.variant, cell_word(self.variant)
        return sentences(
            say(
                "After a piece has moved, it passes to the same {cell} of the other board.",
                cell=cell,
            )
            if variant.board.layers == 2
            else say(
                "After a piece has moved, it passes to the same {cell} of the next board.",
                cell=cell,
            ),
            say(
                "That {cell} must be empty. A piece moves and captures only on the board where it "
                "stands, and the move must be legal there before it passes.",
                cell=cell,
            ),
            has(variant, roles.Castling) and say("In castling, both pieces pass."),
            has(variant, roles.Reserve, roles.Placing)
            and say(
                "A new piece does not pass, and needs its {cell} empty on every board.", cell=cell
            ),
        )
