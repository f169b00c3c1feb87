"""From the lines of a CSA file to records."""

import re
from collections.abc import Iterator

from variantry import Outcome, Record, RecordError, RecordSource, quote

from ..lines import lines
from ..results import UNKNOWN, on_board
from .board import HAND_ORDER, Diagram, Square, StartReader, owned
from .endings import FOUL, GOTE_WINS, LOSES, NOBODY, SENTE_WINS, WINS, Endings, read_result_comment
from .game import GameBuilder, GameLines
from .moves import WrittenMove, square_name

PIECES = {"OU": "K", "HI": "R", "KA": "B", "KI": "G", "GI": "S", "KE": "N", "KY": "L", "FU": "P"}
PIECES |= {"RY": "+R", "UM": "+B", "NG": "+S", "NK": "+N", "NY": "+L", "TO": "+P"}
ENDINGS: Endings = {
    "%TORYO": (LOSES, "resignation"),
    "%TSUMI": (LOSES, "checkmate"),
    "%TIME_UP": (LOSES, "timeout"),
    "%ILLEGAL_MOVE": (LOSES, FOUL),
    "%+ILLEGAL_ACTION": (GOTE_WINS, FOUL),
    "%-ILLEGAL_ACTION": (SENTE_WINS, FOUL),
    "%KACHI": (WINS, "impasse"),
    "%JISHOGI": (NOBODY, "impasse"),
    "%HIKIWAKE": (NOBODY, "impasse"),
    "%SENNICHITE": (NOBODY, "repetition"),
    "%MAX_MOVES": (NOBODY, "move_limit"),
    "%CHUDAN": (NOBODY, "aborted"),
    "%FUZUMI": None,
    "%MATTA": None,
    "%ERROR": None,
}
# shogi-server ends a file with 'summary:toryo:ann win:bob lose. These are its reasons.
_SUMMARY = re.compile(r"(?i)'\s*summary:([^:]*):([^:]*) (win|lose|draw):([^:]*) (?:win|lose|draw)")
_REASONS = {"toryo": "resignation", "abnormal": "forfeit", "time up": "timeout", "kachi": "impasse"}
_REASONS |= {"sennichite": "repetition", "oute_sennichite": "perpetual_check"}
_REASONS |= dict.fromkeys(("illegal move", "illegal kachi", "uchifuzume", "oute_kaihimore"), FOUL)
_REASONS |= {"outori": FOUL, "max_moves": "move_limit"}
# Other files keep what the server said: first why the game ended, and then who won.
_SERVER_ENDINGS = {f"#{word[1:]}": word for word in ("%ILLEGAL_MOVE", "%TIME_UP", "%CHUDAN")}
_SERVER_ENDINGS |= {"#RESIGN": "%TORYO", "#MAX_MOVES": "%MAX_MOVES"}
_SERVER_ENDINGS |= dict.fromkeys(("#SENNICHITE", "#OUTE_SENNICHITE"), "%SENNICHITE")
_SERVER_REASONS = {"#DISCONNECT": "forfeit", "#JISHOGI": "impasse", "#ILLEGAL_ACTION": FOUL}
_SERVER_WINNERS = {"#SENTE_WIN": 0, "#GOTE_WIN": 1, "#DRAW": None}
TAG = re.compile(r'\$([^\s:"\[\]]{1,40}):(.*)')
ENCODING = re.compile(r"(?im)^'CSA +encoding *= *([\w-]+)")
_VERSION = re.compile(r"V[0-9](?:\.[0-9])?", re.IGNORECASE)
_NAME = re.compile(r"(N[-+])(.*)", re.IGNORECASE)
# The other patterns are for a statement in capitals, without its spaces.
_PIECE = "|".join(PIECES)
_MOVE = re.compile(rf"([-+])(00|[1-9]{{2}})([1-9]{{2}})({_PIECE})")
_PLACED = re.compile(rf"(00|[1-9]{{2}})({_PIECE}|AL)")
_SQUARE = re.compile(rf"([-+])({_PIECE})|\*")
_TIME = re.compile(r"T([0-9]{1,9}(?:\.[0-9]{1,3})?)")
_POSITION = re.compile(r"P(?:I(?=[0-9]|$)|[-+]|[1-9](?=[-+*]))")


def split_games(source: RecordSource) -> Iterator[GameLines]:
    """A game ends at a line with only a /. Where files were simply joined, it ends at the next
    line that gives the encoding or the version.
    """
    game, has_position = GameLines(1), False
    for line, text in lines(source):
        is_top = bool(_VERSION.fullmatch(text) or ENCODING.match(text))
        if text == "/" or (is_top and has_position):
            if has_position or game.error:
                yield game
                game, has_position = GameLines(line + (text == "/")), False
            if text == "/":
                continue
        is_text = text[0] in "'$Nn"
        moves = 0 if is_text else len(re.findall("[-+][0-9]{4}", text))
        game.add(source, text, line, moves)
        has_position = has_position or bool(moves or _POSITION.match(_plain(text[:40])))
    if has_position or game.error or any(text[0] != "'" for _, text in game.lines):
        yield game


class CsaBuilder(GameBuilder):
    endings = ENDINGS

    def __init__(self, starts: StartReader) -> None:
        super().__init__(starts)
        self.board: Diagram | None = None
        self.ranks: set[int] = set()
        self.gote_has_the_rest: bool | None = None
        self.is_gotes_turn: bool | None = None
        self.reason = UNKNOWN  # why the server said that the game ended
        self.verdict: Outcome | None = None

    def build(self, game: GameLines) -> Record:
        record = super().build(game)
        record.outcome = self.verdict or record.outcome
        return record

    def read_lines(self, game: GameLines) -> None:
        for text in self.each_line(game):
            self._line(text)

    def _line(self, text: str) -> None:
        if text[0] == "'":
            if self.has_ended and (outcome := read_result_comment(text[1:], self.node.position)):
                self.set_outcome(outcome)
            elif not ENCODING.match(text):
                if summary := _SUMMARY.fullmatch(text):
                    self._summary(*summary.groups())
                self.comment(text[1:].removeprefix("*"))
        elif tag := TAG.fullmatch(text) or _NAME.fullmatch(text):
            name, value = tag[1], tag[2].strip()
            name = name.upper() if name.islower() else name
            if name == "NOTE":
                value = re.sub(r"\\([n\\])", lambda sign: sign[1].replace("n", "\n"), value)
            if value:
                self.tag(name, value)
        else:
            statements, has_comment, comment = text.partition("'")
            parts = [part for part in map(_plain, statements.split(",")) if part]
            if not all(map(self._is_statement, parts)):
                self.ignore(text)
            elif has_comment:
                self.comment(comment.removeprefix("*"))

    def _is_statement(self, text: str) -> bool:
        if re.match("[-+][0-9]", text):
            self._move(text)
        elif time := _TIME.fullmatch(text):
            self.time(float(time[1]))
        elif text in ENDINGS:
            self.end(text)
        elif text in _SERVER_ENDINGS:
            self.end(_SERVER_ENDINGS[text])
            self.reason = (self.started().outcome or Outcome(None, UNKNOWN)).reason
        elif text in _SERVER_REASONS:
            self.reason = _SERVER_REASONS[text]
        elif text in _SERVER_WINNERS:
            self._decide(_SERVER_WINNERS[text], self.reason)
        elif text in ("+", "-") or _POSITION.match(text):
            if self.record:
                raise RecordError("the start position must come before the moves")
            self._position(text)
        elif self.record and re.match("%[-+A-Z]", text):
            self.note(f"ignored the unknown ending {quote(text)}")
        else:
            return _VERSION.fullmatch(text) is not None
        return True

    def _summary(self, cause: str, first: str, mark: str, second: str) -> None:
        # Sente comes first, unless the names show otherwise.
        names = self.tags.get("N+"), self.tags.get("N-")
        is_reversed = first != second and names == (second, first)
        winner = None if mark.lower() == "draw" else (mark.lower() == "win") == is_reversed
        self._decide(winner, _REASONS.get(cause.strip().lower(), UNKNOWN))

    def _decide(self, winner: int | None, reason: str) -> None:
        """The server's word counts, since it also writes %TORYO for a player who was cut off, and
        %KACHI for a false claim.
        """
        if self.foul and reason in (FOUL, "perpetual_check"):
            self.end("%ILLEGAL_MOVE")
        record, end = self.started(), self.node.position
        side = None if winner is None else end.variant.sides[winner]
        known = (each for each in (record.outcome, on_board(end)) if each and each.winner == side)
        fitting = (each for each in known if reason in (each.reason, UNKNOWN))
        self.verdict = next(fitting, Outcome(side, reason))

    def _position(self, text: str) -> None:
        if text in ("+", "-"):
            self.is_gotes_turn = text == "-"
            return
        kind, rest = text[1], text[2:]
        board = self.board = Diagram.start() if kind == "I" else self.board or Diagram()
        if kind.isdigit():
            squares = [] if _SQUARE.sub("", rest) else _SQUARE.findall(rest)
            if len(squares) not in ((board.size,) if self.ranks else (9, 5)):
                raise RecordError(
                    f"P{kind} is not a rank of the board; each rank needs 9 squares "
                    "(5 in minishogi), such as * or -FU"
                )
            if not self.ranks:
                board.size, board.pieces = len(squares), {}
            if int(kind) in self.ranks:
                raise RecordError(f"P{kind} is given twice")
            self.ranks.add(int(kind))
            board.put_row(int(kind), [owned(PIECES.get(x, ""), s == "-") for s, x in squares])
            return
        if _PLACED.sub("", rest):
            raise RecordError(
                f"P{kind} should list squares and pieces, such as 82HI: {quote(rest)}"
            )
        for digits, name in _PLACED.findall(rest):
            self._place(board, kind, _square(digits), name)

    def _place(self, board: Diagram, kind: str, square: Square | None, name: str) -> None:
        letter = PIECES.get(name, "")
        if kind == "I":
            if square is None or board.pieces.pop(square, "?").upper() != letter:
                raise RecordError(f"PI takes off a {name} that the usual start does not have there")
        elif square is None and name == "AL":
            self.gote_has_the_rest = kind == "-"
        elif square is None and letter in HAND_ORDER:
            board.hands[owned(letter, kind == "-")] += 1
        elif square is None:
            raise RecordError(f"{name} is not a piece that a hand can hold")
        elif square in board.pieces or max(square) > board.size or not letter:
            raise RecordError(f"{name} cannot be put on {square_name(square)}")
        else:
            board.pieces[square] = owned(letter, kind == "-")

    def diagram(self) -> Diagram:
        if (board := self.board) is None:
            if self.is_gotes_turn is None:
                raise RecordError(
                    "no game was found; a CSA game has a start, such as PI, and moves"
                )
            self.note("the game has no start position; read as the usual one")
            board = Diagram.start()
        if self.ranks and self.ranks != set(range(1, board.size + 1)):
            raise RecordError(f"the board needs the lines P1 to P{board.size}")
        if self.gote_has_the_rest is not None:
            board.give_the_rest(self.gote_has_the_rest)
        board.is_gotes_turn = bool(self.is_gotes_turn)
        return board

    def _move(self, text: str) -> None:
        self.require_no_foul()
        found, place = _MOVE.fullmatch(text), quote(text)[1:-1]
        if found is None:
            raise RecordError("it is not a move, such as +7776FU", move=place)
        if self.is_gotes_turn is None:
            self.is_gotes_turn = found[1] == "-"
        position = self.node.position
        # A move names the piece as it arrives, so only the board shows whether it promotes.
        origin, letter = _square(found[2]), PIECES[found[4]]
        cell = origin and position.variant.board.cell(square_name(origin))
        piece = None if cell is None else position.at(cell)
        promotes = piece is not None and letter == f"+{piece.letter}"
        target = divmod(int(found[3]), 10)
        move = WrittenMove(letter[promotes:], origin, target, promotes, origin is None)
        self.play(move, text, int(found[1] == "-"))


def _square(digits: str) -> Square | None:
    return None if digits == "00" else divmod(int(digits), 10)


def _plain(text: str) -> str:
    return "".join(text.upper().split())
