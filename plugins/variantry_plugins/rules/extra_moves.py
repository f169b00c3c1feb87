"""Several moves in one turn."""

from pydantic import Field

from variantry import Draft, Fen, InvalidPosition, Options, Position, Rule, Setup, hookimpl

from ..support.phrases import amount


class ExtraMovesOptions(Options):
    moves: int = Field(2, ge=1, le=99, description="How many moves a turn has.")
    opening: int | None = Field(
        None,
        ge=1,
        le=99,
        description=(
            "How many moves the first turn of the game has. By default it is like any other turn."
        ),
    )


class ExtraMoves(Rule[ExtraMovesOptions]):
    """Gives each side several moves in a turn, as in Marseillais chess.

    Each move must be legal by itself. A move that gives check ends the turn. The FEN shows the
    moves left in the turn, as in `moves=1`, unless a whole turn is left.
    """

    name = "extra_moves"
    conflicts = ("extra_moves", "neutral_move")

    @hookimpl
    def prepare(self) -> None:
        self.left = self.state(self.options.moves)

    @hookimpl
    def arrange(self, setup: Setup) -> None:
        self.left.set(setup, self.options.opening or self.options.moves)

    @hookimpl
    def on_turn(self, draft: Draft) -> None:
        left = self.left.get(draft) - 1
        if left and not draft.in_check(self.variant.opponent(draft.mover)):
            draft.give_turn(draft.mover)
            self.left.set(draft, left)
        else:
            self.left.set(draft, self.options.moves)

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        if field := fen.take("moves=([0-9]{1,2})"):
            most = max(self.options.moves, self.options.opening or 0)
            if not 0 < int(field[1]) <= most:
                raise InvalidPosition(f"a turn has 1 to {most} moves left, not {field[1]}")
            self.left.set(setup, int(field[1]))

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        if self.left.get(position) != self.options.moves:
            fen.extras.append(f"moves={self.left.get(position)}")

    @hookimpl
    def info(self, position: Position) -> dict[str, int]:
        return {"moves_left": self.left.get(position)}

    @hookimpl
    def creates(self) -> bool:
        return False

    @hookimpl
    def describe(self) -> str:
        options = self.options
        text = f"You make {amount(options.moves, 'move')} in each turn."
        if options.opening and options.opening != options.moves:
            text += f" The first turn of the game has {amount(options.opening, 'move')}."
        return text + " A move that gives check ends your turn."
