"""A position as text for the terminal, in colour or plain."""

from collections.abc import Collection

from rich.cells import cell_len
from rich.text import Text

from variantry import Piece, Position
from variantry_plugins.support.star_points import star_points

_LIGHT, _DARK, _WOOD = "#c9a97a", "#9a7048", "#d7af6e"
_MOVED, _CHECK, _LINE = "#a9b24f", "#d9534f", "#6b4a22"
_SIDE_COLOURS = {"white": "#ffffff", "black": "#000000", "red": "#c00000", "blue": "#0030b0"}
_CROSSINGS = ("┌┬┐", "├┼┤", "└┴┘")
_ASCII = str.maketrans("┌┬┐├┼┤└┴┘─│╲╱╋", "+++++++++-|\\/*")


def draw(position: Position, dead: Collection[str], *, colour: bool, unicode: bool = True) -> Text:
    """The board with its coordinates. Without `colour` the sides differ by their signs alone."""
    drawing = _Drawing(position, dead, colour and unicode, unicode)
    lines = position.variant.display.style == "lines"
    text = Text("\n").join(drawing.on_lines() if lines else drawing.on_squares())
    if not unicode:
        text.plain = text.plain.translate(_ASCII)
    return text


class _Drawing:
    def __init__(
        self, position: Position, dead: Collection[str], colour: bool, unicode: bool
    ) -> None:
        self.position = position
        self.variant = variant = position.variant
        self.board = variant.board
        self.colour = colour
        self.signs = {piece.code: self._sign(piece, unicode) for piece in variant.pieces()}
        self.width = max(map(cell_len, self.signs.values()))
        self.shown = {
            cell: self.signs[code] for cell, code in enumerate(position.placement) if code
        }
        self.shown |= dict.fromkeys(self.board.read(dead), "×" if colour else "#")
        self.margin = max(map(len, self.board.rank_names))
        self.highlights: dict[int | None, str] = {}
        if move := position.last_move:
            self.highlights = {move.origin: _MOVED, move.target: _MOVED}
        for cell in position.find(variant.royals(position.turn)):
            if position.attackers(cell):
                self.highlights[cell] = _CHECK

    def _sign(self, piece: Piece, unicode: bool) -> str:
        variant = self.variant
        language = variant.display.glyphs or ""
        glyphs = variant.glyphs(piece)
        forms = {p.side: variant.glyphs(p).get(language) for p in variant.pieces([piece.name])}
        if self.colour:
            if language == "figurine" and forms.get("black"):
                # A solid figure suits both sides. The selector keeps a pawn from being an emoji.
                return f"{forms['black']}".replace("♟", "♟\ufe0e")
            return glyphs.get(language, piece.letter)
        if unicode and language != "figurine" and len(set(forms.values())) > 1:
            return glyphs[language]
        return glyphs.get("plain", piece.token.removesuffix(piece.mark))

    def _style(self, cell: int | None, background: str) -> str:
        if not self.colour:
            return ""
        piece = None if cell is None else self.position.at(cell)
        foreground = _LINE
        if piece is not None:
            usual = "#ffffff" if self.variant.forward(piece.side) > 0 else "#000000"
            named = self.variant.sides[0] in _SIDE_COLOURS or self.variant.sides[1] != "white"
            foreground = "bold " + _SIDE_COLOURS.get(
                piece.side or "", usual if named else "#000000"
            )
        if cell is not None:
            background = self.highlights.get(cell, background)
        return f"{foreground} on {background}"

    def _label(self, rank: int | None) -> Text:
        return Text(("" if rank is None else self.board.rank_names[rank]).rjust(self.margin) + " ")

    def _footer(self, indent: int, pitch: int) -> Text:
        letters = "".join(name.ljust(pitch) for name in self.board.file_names)
        return self._label(None).append(" " * indent + letters.rstrip())

    def on_squares(self) -> list[Text]:
        rows = []
        for rank in reversed(range(self.board.ranks)):
            row = self._label(rank)
            for file in range(self.board.files):
                cell = rank * self.board.files + file
                plain = self.variant.display.style == "grid"
                sign = self.shown.get(cell, " " if self.colour and not plain else ".")
                sign += " " * (self.width - cell_len(sign))
                background = _WOOD if plain else _LIGHT if (file + rank) % 2 else _DARK
                row.append(
                    f" {sign} " if self.colour else f" {sign}", self._style(cell, background)
                )
            rows.append(row)
        return [*rows, self._footer(1, self.width + (2 if self.colour else 1))]

    def on_lines(self) -> list[Text]:
        display, board = self.variant.display, self.board
        is_wide = display.gap is not None or display.diagonals is not None
        pitch = max(4 if is_wide else 2, self.width + 1)
        dots = {cell for cells in star_points(board).values() for cell in cells if display.dots}
        has_lines = self.colour or is_wide
        rows = []
        for rank in reversed(range(board.ranks)):
            row = self._label(rank).append(" ", self._style(None, _WOOD))
            for file in range(board.files):
                cell = rank * board.files + file
                empty = (
                    ("╋" if cell in dots else self._crossing(file, rank))
                    if has_lines
                    else ".+"[cell in dots]
                )
                sign = self.shown.get(cell, empty)
                row.append(sign, self._style(cell, _WOOD))
                last = file == board.files - 1
                rest = (self.width + 1 if last else pitch) - cell_len(sign)
                row.append(
                    ("─" if has_lines and not last else " ") * rest, self._style(None, _WOOD)
                )
            if not self.colour:
                row.rstrip()
            rows.append(row)
            if is_wide and rank:
                between = f" {self._between(rank, pitch)}{' ' * self.width}"
                between = between if self.colour else between.rstrip()
                rows.append(self._label(None).append(between, self._style(None, _WOOD)))
        return [*rows, self._footer(1, pitch)]

    def _crossing(self, file: int, rank: int) -> str:
        column = 0 if file == 0 else 2 if file == self.board.files - 1 else 1
        gap = self.variant.display.gap if column == 1 else None
        top = rank == self.board.ranks - 1 or rank + 1 == gap
        return _CROSSINGS[0 if top else 2 if rank in (0, gap) else 1][column]

    def _between(self, rank: int, pitch: int) -> str:
        """The lines that run down from a rank to the one below."""
        board, display = self.board, self.variant.display
        row = [" "] * ((board.files - 1) * pitch + 1)
        for file in (0, board.files - 1) if rank == display.gap else range(board.files):
            row[file * pitch] = "│"
        for block in filter(None, (display.diagonals or {}).values()):
            left, right, bottom = (
                board.file(min(block)),
                board.file(max(block)),
                board.rank(min(block)),
            )
            climbed = rank - 1 - bottom
            if rank <= board.rank(max(block)) and 0 <= climbed < right - left:
                row[(left + climbed) * pitch + pitch // 2] = "╱"
                row[(right - 1 - climbed) * pitch + pitch // 2] = "╲"
        return "".join(row)
