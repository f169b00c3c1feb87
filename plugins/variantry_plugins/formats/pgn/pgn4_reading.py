"""What is special in reading PGN4: its tags for the rules and the start, and its comments."""

import re
from collections.abc import Iterator

from variantry import Position, Record, RecordError, Variant, quote

from ..results import on_board
from ..times import with_time
from .dialects import PGN4_VARIANTS
from .movetext import MoveTextError, play
from .pgn4_steps import LEAVING, Pgn4Player
from .reading import GameReader, StartAndNotation
from .scanner import ANNOTATION, COMMENT, MOVE, ScannedGame, Token
from .starts import possible_starts

# What PGN4 cannot say is written into comments, which other programs skip.
COMMAND = re.compile(r"\[%(?:out ([a-z]:\w{1,50})|nag ([0-9]{1,4})|(earlier))\]")
CLOCK = re.compile(r"(?<!\S)clock=([0-9]{1,12})\s*$")  # in milliseconds
_DATE = re.compile(r"^\s*date=\S+")
_SHOWN_BY_THE_BOARD = ("#", "S", "D")  # checkmate, stalemate and a draw
_SETTINGS = {"Anonymous", "SemiAnonymous", "Ghostboard", "SpectatorChat", "Diplomacy", "Blindfold"}
_SETTINGS |= {"EnPassant", "DeadKingWalking", "Play4Mate", "Play-4-Mate"}
_USUAL_RULES = {
    "fourplayer": {"Prom=11", "PromoteTo=BNQR", "Teammate=2"},
    "fourplayer-ffa": {"Prom=8", "PromoteTo=D", "PointsForMate=20", "OppX=1"},
}
_WHO_LEFT = re.compile(r"(red|blue|yellow|green) (?:resigned|forfeit)", re.IGNORECASE)
_YEAR_OF_THE_OLD_SET_UP = re.compile(r"\b20(?:1[0-9]|2[01])\b")


class Pgn4Reader(GameReader):
    def read(self, game: ScannedGame) -> Record | RecordError:
        game.tokens = _plain_tokens(game.tokens)
        _name_who_left(game)
        record = super().read(game)
        if isinstance(record, Record) and record.outcome and record.outcome.scores:
            shown = on_board(record.end)
            if shown and shown.scores and shown.scores != record.outcome.scores:
                points = ", ".join(f"{side} {score:g}" for side, score in shown.scores.items())
                cause = f"the Result tag's points are kept, but variantry's rules give {points}"
                record.notes.append(RecordError(cause, line=game.tag_lines.get("Result")))
        return record

    def play(self, start: Position, game: ScannedGame, notation: str | None) -> Record:
        player = Pgn4Player(start, game.tokens, notation)
        try:
            record = play(start, player)
        except MoveTextError as error:
            if player.wanderers:
                error.reason += (
                    "; this game has a king that wanders after its side has left, and variantry "
                    "can follow such a king only in single steps"
                )
            raise
        for moved, last in player.mates:  # the remarks after the word are about the move
            moved.comment, moved.clock, moved.annotations = (
                last.comment,
                last.clock,
                last.annotations,
            )
            last.comment, last.clock, last.annotations = "", None, ()
        game.notes += player.remarks()
        return record

    def starts_and_notations(
        self, game: ScannedGame, tags: dict[str, str]
    ) -> Iterator[StartAndNotation]:
        # A game in the set-up of its day has no StartFen4, and that set-up changed in 2022.
        set_ups = [tags["startfen4"]] if tags.get("startfen4") else ["4PC", "4PCo"]
        if _YEAR_OF_THE_OLD_SET_UP.search(tags.get("date", "")):
            set_ups.reverse()
        for notation in [self.notation] if self.notation else ["lan", None]:
            for fen in set_ups:
                starts = possible_starts(self._variants(game, tags), fen, game, "StartFen4")
                yield from ((start, notation) for start in starts)

    def _variants(self, game: ScannedGame, tags: dict[str, str]) -> list[Variant]:
        if self.variant:
            return [self.variant]
        stated = PGN4_VARIANTS.get(tags.get("variant", "").lower())
        names = [stated] if stated else list(_USUAL_RULES)
        for rule in tags.get("rulevariants", "").split():
            key, _, letters = rule.partition("PromoteTo=")
            plain = rule if key else f"PromoteTo={''.join(sorted(letters))}"
            fitting = [name for name in names if plain in _SETTINGS | _USUAL_RULES[name]]
            if not fitting:
                raise RecordError(
                    f"RuleVariants: {names[0]} does not have the rule {quote(rule)}; "
                    "to read the game, choose a variant that has it",
                    line=game.tag_lines.get("RuleVariants"),
                )
            names = fitting
        return list(map(self.variants.load, names))


def _plain_tokens(tokens: list[Token]) -> list[Token]:
    """The tokens as PGN would have them."""
    plain: list[Token] = []
    follows_a_sign = False
    for kind, text, line in tokens:
        if kind == COMMENT:
            if follows_a_sign:  # nobody moved, so the times belong to no node
                text = CLOCK.sub("", _DATE.sub("", text))
            _add_comment(plain, text, line)
        elif not (follows_a_sign := kind == MOVE and text in _SHOWN_BY_THE_BOARD):
            plain.append((kind, text, line))
    return plain


def _add_comment(tokens: list[Token], text: str, line: int) -> None:
    at = 0
    for command in (*COMMAND.finditer(text), None):
        words = text[at : command.start() if command else None]
        if clock := CLOCK.search(words):
            words = with_time(words[: clock.start()].strip(), "clk", int(clock[1]) / 1000)
        if words.strip():
            tokens.append((COMMENT, words, line))
        if command is None:
            return
        at, (out, number, _) = command.end(), command.groups()
        if out or number:
            tokens.append((MOVE, f"out:{out}", line) if out else (ANNOTATION, number, line))
        elif tokens and tokens[-1][1] in LEAVING:  # that side has been put out already
            tokens.pop()


def _name_who_left(game: ScannedGame) -> None:
    """A team game ends with R or T whoever has the turn, and only `Termination` says who left."""
    tags = game.plain_tags()
    who = _WHO_LEFT.match(tags.get("termination", ""))
    steps = [at for at, (kind, _, _) in enumerate(game.tokens) if kind not in (COMMENT, ANNOTATION)]
    if who and steps and tags.get("variant", "").lower() == "teams":
        _, text, line = game.tokens[steps[-1]]
        if text in LEAVING:
            game.tokens[steps[-1]] = MOVE, f"out:{who[1][0].lower()}:{LEAVING[text]}", line
