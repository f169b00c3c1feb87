"""From the lines of a KIF or KI2 file to records."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from variantry import IllegalMove, Outcome, Record, RecordError, quote

from ..results import UNKNOWN, on_board
from . import chu, kyoto
from .board import HAND_ORDER, Diagram, StartReader, owned
from .endings import FOUL, read_result_comment, word_for
from .game import GameBuilder, GameLines
from .kif_patterns import (
    ENDING,
    FILE_NUMBERS,
    HAND,
    HEADER,
    HELD,
    MARKS,
    MOVE,
    MOVES_HEADING,
    NUMBERED,
    ROW,
    SQUARE,
    VARIATION,
    ending_in,
    moves_in,
    plain,
)
from .kif_starts import require_known_rules, starts_named
from .kif_words import COMMENT_ENDINGS, ENDINGS, NUMERALS, OTHER_ENDINGS, PIECES, count_in
from .moves import WrittenMove, cell_at

BOOKMARK = "bookmark"  # a key in `Node.properties`
_PLIES = re.compile(r"手数\s*=\s*([0-9]{1,8})")
_TURN = re.compile("([先下後上])手番")
_WINNER = re.compile("([先下後上])手の?(反則|入玉|時間切れ|切れ|不戦)?(勝ち|負け)")
_SUMMARY_REASONS = {"切れ": "timeout", "反則": FOUL, "入玉": "impasse", "不戦": "forfeit"}
_SUMMARY_REASONS |= {"トライ": "try"}
_EMPTY = "・·."


class KifBuilder(GameBuilder):
    endings = ENDINGS

    def __init__(self, starts: StartReader, meaning: int = 0) -> None:
        super().__init__(starts)
        self.meaning = meaning  # which to take, if the handicap's name has two
        self.has_two_meanings = False
        self.is_kif = self.has_heading = False
        self.handicap, self.handicap_line = "平手", 0
        self.rows: list[list[str]] = []
        self.hands: Counter[str] = Counter()
        self.gote_has_the_rest: bool | None = None
        self.is_gotes_turn: bool | None = None
        self.plies = 0
        self.first_number: int | None = None
        self.is_ki2 = self.is_chu = self.is_kyoto = False
        self.first_step: WrittenMove | None = None  # of a lion, whose second is on the next line

    def build(self, game: GameLines) -> Record:
        """If the name of the handicap has two meanings, the moves decide between them."""
        readings = [self.attempt(game)]
        if self.has_two_meanings:
            readings.append(KifBuilder(self.starts, 1).attempt(game))
        # lishogi's three-piece handicap is without the other lance.
        is_lishogi = self.handicap[0] in "三3" and "lishogi" in self.tags.get("場所", "").lower()
        if is_lishogi:
            readings.reverse()
        records = [each for each in readings if isinstance(each, Record)]
        if not records:
            errors = (each for each in readings if isinstance(each, RecordError))
            raise max(errors, key=lambda error: error.line or 0)
        # In the wrong one, the last move may look like a foul, which has a note.
        best, *others = sorted(records, key=lambda record: len(record.notes))
        if others and len(others[0].notes) == len(best.notes) and not is_lishogi:
            cause = (
                f"手合割: programs take off different pieces for {quote(self.handicap)}, and the "
                f"moves fit both; read as {Diagram.of(best.start).sfen()}"
            )
            best.notes.append(RecordError(cause, line=self.handicap_line))
        return best

    def attempt(self, game: GameLines) -> Record | RecordError:
        try:
            return super().build(game)
        except RecordError as error:
            return error

    def read_lines(self, game: GameLines) -> None:
        for text in self.each_line(game):
            self._line(text)
        if self.first_step:
            raise RecordError("the first step of a move (一歩目) has no second step (二歩目)")

    def _line(self, text: str) -> None:
        if text[0] in "*＊":
            word = self.tags.get("場所") == "81Dojo" and COMMENT_ENDINGS.get(text[1:])
            if word and self.record and not self.has_ended:
                self.end(word)
            else:
                self.comment(text[1:])
        elif text[0] == "#":
            if self.record and (outcome := read_result_comment(text[1:], self.node.position)):
                self.set_outcome(outcome)
        elif text[0] == "&":
            self.node.properties.setdefault(BOOKMARK, []).append(text[1:])
        elif self._is_a_row_of_moves(plain(text)):
            self.is_kif = True
        elif header := HEADER.fullmatch(text):
            self._header(header[1], header[2].strip())
        elif self._is_about_the_moves(plain(text)) or self._is_about_the_board(plain(text)):
            self.is_kif = True
        else:
            self.ignore(text)

    def _header(self, name: str, value: str) -> None:
        self.is_kif = self.is_kif or not name.isascii()
        if name == "手合割":
            self._require_no_moves()
            self.handicap, self.handicap_line = plain(value) or "平手", self.line
        elif hand := HAND.fullmatch(name):
            self._require_no_moves()
            self._hand(plain(value), hand[1] in "後上")
        elif value:
            self.tag(name, value)

    def _hand(self, text: str, is_gote: bool) -> None:
        if text.startswith("残り"):
            self.gote_has_the_rest = is_gote
            return
        at = len(text) if text in ("なし", "無し") else 0
        while at < len(text):
            held = HELD.match(text, at)
            is_kyoto = kyoto.is_meant(self.handicap, self.starts.chosen)  # whose hands hold と
            if held is None or PIECES[held[1]] not in (*HAND_ORDER, *["+P"] * is_kyoto):
                raise RecordError(f"{quote(text[at:].strip())} is not a piece that a hand can hold")
            self.hands[owned(PIECES[held[1]], is_gote)] += count_in(held[2])
            at = held.end()

    def _is_about_the_board(self, text: str) -> bool:
        if row := ROW.fullmatch(text):
            self._require_no_moves()
            squares = [] if SQUARE.sub("", row[1]).strip() else SQUARE.findall(row[1])
            names = (
                {x: chu.PIECES[x][0] for x in chu.PIECES} if len(squares) == chu.SIZE else PIECES
            )
            is_known = all(name in names or name in _EMPTY for _, name in squares)
            sizes = (len(self.rows[0]),) if self.rows else (9, 5, chu.SIZE)
            if len(squares) not in sizes or not is_known:
                raise RecordError(
                    f"{quote(text)} is not a rank of the board; each rank needs 9 squares "
                    "(5 in minishogi, and 12 in chu shogi), such as ・ or v歩"
                )
            self.rows.append([owned(names.get(x, ""), v.lower() == "v") for v, x in squares])
        elif turn := _TURN.fullmatch(text):
            self._require_no_moves()
            self.is_gotes_turn = turn[1] in "後上"
        elif plies := _PLIES.match(text):
            self.plies = int(plies[1])
        else:
            return FILE_NUMBERS.fullmatch(text) is not None
        return True

    def _require_no_moves(self) -> None:
        if self.record:
            raise RecordError("the start position must come before the moves")

    def diagram(self) -> Diagram:
        if not self.is_kif:
            raise RecordError("no game was found; a KIF game has lines such as 1 ７六歩(77)")
        chosen = self.starts.chosen
        self.is_chu |= chu.is_named(self.handicap) or bool(
            chosen and chosen.board.files == chu.SIZE
        )
        self.is_kyoto = kyoto.is_meant(self.handicap, chosen)
        if not (self.is_chu or self.is_kyoto):
            require_known_rules(self.handicap, self.starts, self.handicap_line)
        if self.rows:
            diagram = Diagram(len(self.rows[0]))
            if len(self.rows) != diagram.size:
                raise RecordError(f"the board needs {diagram.size} ranks, not {len(self.rows)}")
            for rank, row in enumerate(self.rows, 1):
                diagram.put_row(rank, row)
            if self.is_kyoto:
                diagram, self.hands = kyoto.from_shogi(diagram), kyoto.held(self.hands)
        elif self.is_kyoto:
            diagram = kyoto.start()
        elif self.is_chu and (start := chu.start_named(self.handicap)):
            diagram = start
        elif not self.is_chu and (named := starts_named(self.handicap)):
            diagram, self.has_two_meanings = named[self.meaning], len(named) > 1
        else:
            cause = f"手合割: {quote(self.handicap)} is no known start, and the file has no board"
            raise RecordError(cause, line=self.handicap_line)
        self.is_chu = diagram.size == chu.SIZE
        diagram.hands, diagram.plies = self.hands or diagram.hands, self.plies
        if self.gote_has_the_rest is not None:
            diagram.give_the_rest(self.gote_has_the_rest)
        if self.is_gotes_turn is not None:
            diagram.is_gotes_turn = self.is_gotes_turn
        return diagram

    def _is_about_the_moves(self, text: str) -> bool:
        if text.startswith(MOVES_HEADING):
            self.has_heading = True
        elif variation := VARIATION.fullmatch(text):
            self._begin_variation(int(variation[1]))
        elif text.startswith("まで"):
            self._summary(text)
        else:
            numbered = NUMBERED.fullmatch(text)
            return numbered is not None and self._is_a_move(int(numbered[1]), numbered[2])
        return True

    def _is_a_move(self, number: int, text: str) -> bool:
        found, word = MOVE.fullmatch(text), ending_in(text)
        if not (found or word):
            if self.has_heading or self.record or re.match(f"[1-9][{NUMERALS}]", text):
                self.require_no_foul()
                cause = "it is neither a move, such as ７六歩(77), nor an ending, such as 投了"
                raise RecordError(cause, move=f"{number} {quote(text)[1:-1]}")
            return False  # a title that begins with a number
        self.is_kif = True
        self.is_chu |= bool(found and found["from_file"] and not self.record)
        self.started()
        if self.first_number is None:
            self.first_number = number
        expected = self.first_number + len(self.path) - 1
        if found:
            self.require_no_foul()
            place = f"{number} {re.sub(r'[(][^()]*:.*', '', text).strip(' +')}"
            if number != expected:
                raise RecordError(f"move {expected} should come here", move=quote(place)[1:-1])
            self._play(found, place)
        elif word:
            if number != expected and not (self.foul or self.has_ended):
                self.note(f"{word} has the number {number}, but it comes after move {expected - 1}")
            self.end(word)
        self._time(found or ENDING.fullmatch(text))
        return True

    def _is_a_row_of_moves(self, text: str) -> bool:
        """A line of KI2, such as ▲７六歩 △３四歩."""
        at = 0
        for found in moves_in(text):
            if not self.record and self.rows and self.is_gotes_turn is None:
                self.is_gotes_turn = MARKS.get(found["mark"]) == 1
            self.is_kif = self.is_ki2 = True
            self.started()
            self.first_number = self.first_number or self.plies + 1
            self._play(found, f"{self.first_number + len(self.path) - 1} {found[0].strip()}")
            self._time(found)
            at = found.end()
        # Before the moves, a line such as ▲山田 △鈴木 is a title.
        if not (at or (text[:1] in MARKS and (self.is_ki2 or re.match(".[0-9同]", text)))):
            return False
        if (rest := text[at:]).startswith("まで"):
            self._summary(rest)
        elif word := ending_in(rest):
            self.end(word)
        elif rest:
            self.require_no_foul()
            cause = "it is neither a move, such as ▲７六歩, nor an ending, such as 投了"
            raise RecordError(cause, move=quote(rest.split()[0])[1:-1])
        return True

    def _play(self, found: re.Match[str], place: str) -> None:
        self.require_no_foul()
        name, words, shown = found["piece"], found["words"], quote(place)[1:-1]
        if name == "角行" and not self.is_chu:  # not the bishop's full name, but its way
            name, words = "角", f"行{words}"
        if not (letters := chu.PIECES.get(name) if self.is_chu else PIECES.get(name, "").split()):
            raise RecordError(f"this game has no piece {quote(name)}", move=shown)
        file, rank = found["file"], found["rank"]
        target = (int(file), count_in(rank)) if file else self.last_target(place)
        origin = divmod(int(found["origin"]), 10) if int(found["origin"] or 0) else None
        if found["from_file"]:
            origin = int(found["from_file"]), count_in(found["from_rank"])
        is_drop = origin is None and (found["how"] == "打" or found["origin"] == "00")
        words = re.sub("[行入]", "上", words)
        move = WrittenMove(letters[0], origin, target, found["how"] == "成", is_drop, words)
        move = kyoto.move_from_shogi(move) if self.is_kyoto else move
        first, self.first_step = self.first_step, move if found["step"] == "一" else None
        if bool(first) != (found["step"] == "二") or (found["step"] and not origin):
            cause = "a move in two steps needs a line with 一歩目 and then one with 二歩目"
            raise RecordError(cause, move=shown)
        if self.first_step:
            return
        if first:
            move = replace(move, origin=first.origin, via=origin)
        if move.origin and len(letters) > 1:
            position = self.node.position
            with suppress(IllegalMove):  # playing it gives the error
                piece = position.at(cell_at(position.variant, move.origin))
                move = (
                    replace(move, letter=piece.letter)
                    if piece and piece.letter in letters
                    else move
                )
        self.play(move, place, MARKS.get(found["mark"]) if self.is_ki2 else None)

    def _time(self, timed: re.Match[str] | None) -> None:
        if timed and timed["time"] and not self.first_step:
            parts = reversed(timed["time"].split(":"))
            self.time(sum(float(part) * 60**power for power, part in enumerate(parts)))

    def _begin_variation(self, number: int) -> None:
        """It replaces the move with that number in the line of play that was read last."""
        self.require_no_foul()
        self.started()
        depth = number - (self.first_number or 1) + 1
        if not 1 <= depth <= len(self.path):
            raise RecordError(f"this variation replaces move {number}, which is not above it")
        self.branch(self.path[:depth])

    def _summary(self, text: str) -> None:
        """A line such as まで64手で後手の勝ち, which only repeats the ending if there was one."""
        self.is_kif = True
        if self.foul and "反則" in text:
            self.end("反則負け")
        record, end = self.started(), self.node.position
        if not (self.is_main_line or self.is_ki2):
            return
        stated = re.match("まで ?([0-9]{1,9}) ?手", text)
        counts = len(self.path) - 1, len(self.path) - 1 + self.plies
        if self.is_ki2 and stated and not self.has_ended and int(stated[1]) not in counts:
            self.note(f"this line counts {stated[1]} moves, but there are {counts[1]}")
        if (winner := _WINNER.search(text)) is None:
            words = [word for word in (*ENDINGS, *OTHER_ENDINGS) if word in text]
            if words and not self.has_ended:
                self.end(OTHER_ENDINGS.get(words[0], words[0]))
            elif not self.has_ended:
                self.ignore(text)
            return
        side = end.variant.sides[(winner[1] in "後上") != (winner[3] == "負け")]
        reason = next((r for word, r in _SUMMARY_REASONS.items() if word in text), UNKNOWN)
        if self.is_ki2 and not self.has_ended:  # KI2 has only this line, even for a resignation
            meant = Outcome(side, "resignation" if reason == UNKNOWN else reason)
            word, is_exact = word_for(meant, ENDINGS, end)
            if is_exact:
                self.end(word)
        if self.is_main_line and (record.outcome is None or record.outcome.winner != side):
            shown = on_board(end)
            is_shown = shown and shown.winner == side and reason == UNKNOWN
            self.set_outcome(shown if shown and is_shown else Outcome(side, reason))
