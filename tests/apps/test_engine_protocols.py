"""`variantry engine`, driven by the clients of other projects and by hand."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import contextmanager
from itertools import dropwhile
from operator import not_

import chess
import chess.engine
import chess.variant
import pytest
from chess.engine import Limit, Mate, SimpleEngine
from depth import sized
from games import PLAYABLE, loaded, random_game
from sgfmill import boards, common
from terminal import run

import variantry
from variantry_apps.engine import uci, usi, xboard
from variantry_apps.engine.gtp import Gtp
from variantry_apps.engine.spelling import Spelling
from variantry_apps.engine.thinking import Clock
from variantry_apps.engine.xboard_setup import description, name_of

CAMELS = """extends = "chess"
start = "rcqkcr/pppppp/6/6/6/PPPPPP/RCQKCR"
board = { files = 6, ranks = 7 }
pieces.camel = { letter = "C", moves = "CW" }
rules.castling = false
rules.promotion.to = ["queen", "camel"]
"""
MATE_IN_3 = "4k3/8/8/4K3/8/8/8/4R3 w - - 0 1"


def command(variant, protocol, *more):
    return [sys.executable, "-m", "variantry_apps", "engine", str(variant), "--protocol", protocol, "--seed", "1", *more]  # fmt: skip


def client(variant, protocol):
    if protocol == "uci":
        return SimpleEngine.popen_uci(command(variant, protocol), timeout=120)
    return SimpleEngine.popen_xboard(patient(variant), timeout=120)


def patient(variant):
    """On a busy machine, Python may take longer to start than a client of XBoard's waits."""
    return [
        "sh",
        "-c",
        'read -r _; echo feature done=0; exec "$@"',
        "sh",
        *command(variant, "xboard"),
    ]


@contextmanager
def talking(variant, protocol, *more):
    """Gives a function that sends lines, and returns the answers up to one that begins so."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command(variant, protocol, *more), **pipes) as process:

        def ask(text, last):
            process.stdin.write(f"{text}\r\n".encode("utf-8", "surrogateescape"))
            process.stdin.flush()
            lines = []
            while not (lines and lines[-1].startswith(last)):
                line = process.stdout.readline()
                assert line, process.stderr.read()
                lines.append(line.decode().strip())
            return lines

        try:
            yield ask
            process.stdin.write(b"quit\n")  # with the pipe still open, as a GUI leaves it
            process.stdin.flush()
            assert (process.wait(60), process.stderr.read()) == (0, b"")
        finally:
            process.kill()


@pytest.mark.parametrize("protocol", ["uci", "xboard"])
def test_python_chess_plays_and_analyses(protocol):
    with client("chess", protocol) as engine:
        board = chess.Board("r3k2r/1P6/8/8/3p4/8/4P3/R3K2R w KQkq - 0 1")
        for move in ("e2e4", "d4e3", "e1g1", "e8e7", "b7a8n"):
            board.push_uci(move)
        clocks = Limit(white_clock=0.5, black_clock=0.5, white_inc=0.01, black_inc=0.01)
        for limit in (clocks, Limit(time=0.02), Limit(depth=1), Limit(nodes=200)):
            board.push(engine.play(board, limit).move)  # python-chess refuses an illegal one
        mate = engine.analyse(chess.Board(MATE_IN_3), Limit(depth=5) if protocol == "uci" else Limit(mate=3))  # fmt: skip
        assert (mate["score"].white(), mate["pv"][0].uci()) == (Mate(3), "e5e6")
        with engine.analysis(chess.Board()) as endless:
            assert next(info for info in endless if info.get("depth", 0) >= 2)["pv"]
        assert engine.play(chess.Board("6k1/5ppp/8/8/8/8/8/R5K1 w"), Limit(nodes=500)).move.uci() == "a1a8"  # fmt: skip


@pytest.mark.parametrize("protocol", ["uci", "xboard"])
@pytest.mark.parametrize(
    "name",
    sized(
        ["chess960", "crazyhouse"],
        "chess960 crazyhouse threecheck atomic antichess horde kingofthehill racingkings".split(),
    ),
)
def test_python_chess_plays_variants(name, protocol):
    board = chess.Board("1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w GBgb - 0 1", chess960=True)
    if name == "chess960":
        board.push_uci("e1g1")
    else:
        board = chess.variant.find_variant("3check" if name == "threecheck" else name)()
    with client(name, protocol) as engine:
        while not board.is_game_over(claim_draw=True) and board.ply() < sized(30, 200):
            board.push(engine.play(board, Limit(nodes=100)).move)
    assert board.ply() > 2


def test_uci_lines_searchmoves_and_pondering():
    with talking("chess", "uci") as ask:
        ask("setoption name MultiPV value 3\nposition fen 6k1/5ppp/8/8/8/8/8/RR4K1 w\nisready", "readyok")  # fmt: skip
        scores = [line.split()[6:8] for line in ask("go depth 2", "bestmove")[-4:-1]]
        assert scores[:2] == [["mate", "1"]] * 2 and scores[2][0] == "cp"
        assert ask("go depth 2 searchmoves g1f2", "bestmove")[-1] == "bestmove g1f2"
        ask("setoption name MultiPV value 1\ngo infinite", "info")
        assert not any("bestmove" in line for line in ask("isready", "readyok"))  # though it has seen mate  # fmt: skip
        assert ask("stop", "bestmove")[-1] in ("bestmove a1a8", "bestmove b1b8")
        ask("position startpos moves e2e4\ngo ponder wtime 999999999 btime 100", "info depth 2")
        ask("ponderhit", "bestmove")
        ask("go depth 99\nstop", "bestmove")
        ask("go depth 99", "info")  # and `quit` ends that too


def test_uci_survives_bad_input():
    with talking("chess", "uci") as ask:
        for text in ("nonsense", "\udcff\x00", "setoption", "setoption name Level value x", "position", "position fen 9/9"):  # fmt: skip
            assert ask(f"\n{text}\nisready", "readyok")[0].startswith("info string error")
        for text in ("position startpos moves e2e5\ngo depth 1", "position startpos\ngo depth nan"):
            assert ask(text, "bestmove")[-1] == "bestmove (none)"
        assert ask("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo", "bestmove") == ["info depth 0 score mate 0", "bestmove (none)"]  # fmt: skip
        assert ask("x position startpos moves f2f3 e7e5 g2g4\ngo depth 1", "bestmove")[-1] == "bestmove d8h4"  # fmt: skip
        assert ask("go wtime -5 btime -5 movestogo 0", "bestmove")[-1] != "bestmove (none)"


def test_the_end_of_the_input_ends_a_search():
    done = run("engine", "duck", typed="\ufeffposition startpos moves e2e4,e4a3\ngo infinite\n")
    *_, last = done.stdout.splitlines()
    assert (done.returncode, last.count(","), last.split()[0]) == (0, 1, "bestmove")


@pytest.mark.parametrize("name", sized(["amazons", "draughts", "glinski", "janggi"], PLAYABLE))
def test_every_move_has_its_own_text(name):
    variant = loaded(name)
    if variant.has_chance or variant.has_secrets or len(variant.sides) > 2:
        return
    spelling, (*_, end) = Spelling(variant), random_game(variant, 1, 20)
    start, *later = end.history()
    for position in end.history()[::3]:
        moves = position.legal_moves()
        assert len({spelling.write_part(position, move) for move in moves}) == len(moves)
    position = start
    for turn in spelling.write_turns(start, [each.last_move for each in later]):
        position = spelling.after(position, turn)
    assert position == end


@pytest.mark.parametrize("left", [0.01, 0.2, 5, 3600])
def test_a_move_never_takes_the_whole_clock(left):
    for increment, moves in ((0, 0), (30, 0), (0, 1), (30, 40)):
        assert 0 < Clock(left, increment, moves).allowance() < 0.7 * left
    assert left / 3 < Clock(0, overtime=left).allowance() < left


def test_usi():
    with talking("shogi", "usi") as ask:
        assert ask("usi", "usiok")[0].startswith("id name variantry")
        assert ask("setoption name USI_Hash value 16\nusinewgame\nisready", "readyok") == [
            "readyok"
        ]
        best = ask("position startpos moves 7g7f 3c3d 8h2b+\ngo btime 999999999 wtime 0 byoyomi 100", "bestmove")  # fmt: skip
        assert loaded("shogi").start().after("7g7f", "3c3d", "8h2b+").move(best[-1].split()[1], "usi")  # fmt: skip
        ask("position sfen 3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1\nisready", "readyok")
        assert ask("go mate infinite", "checkmate")[-1].startswith("checkmate 1f5b+ ")
        assert "score mate 3 " in ask("go depth 3", "bestmove")[-2]
        assert ask("position startpos\ngo mate 60000", "checkmate") == ["checkmate nomate"]
        assert ask("position sfen 4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1\ngo", "bestmove") == ["info depth 0 score mate 0", "bestmove resign"]  # fmt: skip


def test_xboard_by_hand(tmp_path):
    (file := tmp_path / "camels.toml").write_text(CAMELS)
    with talking(file, "xboard") as ask:
        assert 'variants="camels"' in ask("xboard\nprotover 2", "feature done=1")[1]
        setup, *pieces = ask("new\nvariant camels\nforce\nping 1", "pong 1")
        assert setup.endswith(" 6x7+0_fairy rcqkcr/pppppp/6/6/6/PPPPPP/RCQKCR w - - 0 1")
        assert "piece C& WC" in pieces
        assert ask("lift b1", "highlight") == ["highlight 6/6/6/Y1Y3/6/6/6"]
        assert ask("usermove b1b3", "Illegal")[0].endswith(": b1b3")
        for text in ("undo", "level x", "st", "what", "option Level=0"):
            assert ask(text, "Error")
        assert ask("st 99999\ngo\nforce\nping 2", "pong") == ["pong 2"]
        assert ask("go\n?\nping 3", "pong")[0].startswith("move ")
        assert ask("force\nsetboard 9\nusermove a2a3", "Illegal")[0].startswith("tellusererror")
        assert ask("setboard k5/6/1K4/6/6/6/5R w - - 0 1\nsd 1\ngo", "1-0") == ["move f1f7", "1-0 {checkmate}"]  # fmt: skip


@pytest.mark.parametrize(
    ("variant", "name"),
    [
        ("camels.toml", "camels"),
        *sized(
            [], [("xiangqi", "xiangqi"), ("minishogi", "minishogi"), ("chess960", "fischerandom")]
        ),
    ],
)
def test_real_xboard_referees_a_game(variant, name, program, tmp_path):
    """It tests each move by the description that it was given, and ends the game at a wrong one."""
    (tmp_path / "camels.toml").write_text(CAMELS)
    (tmp_path / "engine.sh").write_text(shlex.join(patient(variant)))
    engine = "sh engine.sh"
    flags = f"-variant {name} -mg 1 -depth 1 -tc 60 -adjudicateDrawMoves 40 -sgf game.pgn -noGUI -xexit -xponder -saveSettingsOnExit false"  # fmt: skip
    subprocess.run(
        [program("xvfb-run"), "-a", program("xboard"), "-fcp", engine, "-scp", engine, *flags.split()],
        cwd=tmp_path, env=os.environ | {"HOME": str(tmp_path)}, capture_output=True, timeout=200, check=True,
    )  # fmt: skip
    game = (tmp_path / "game.pgn").read_text()
    assert f'[Variant "{name}"]' in game or name == "normal"
    # XBoard checks an engine's own claim too, and would call a wrong one false.
    assert re.search(r"\{(Xboard adjudication: .*|repetition|checkmate|stalemate)\} [01]", game)
    assert not any(word in game.lower() for word in ("illegal", "invalid", "false", "forfeit"))


def test_a_hand_has_room_only_for_the_pieces_in_the_game():
    """XBoard would make the board higher, and so move the zone of promotion."""
    assert " 5x5+5_shogi " in description(loaded("minishogi").start())[0]


def test_only_the_same_game_gets_a_name_that_others_know():
    names = [name_of(loaded(name))[0] for name in ("chess", "nocastling", "caparandom")]
    assert names == ["normal", "nocastling", "custom"]


class Refused(Exception):
    pass


@contextmanager
def gtp(variant, *more):
    with talking(variant, "gtp", *more) as ask:

        def answer(*words):
            """A second command shows where the answer to the first one ends."""
            *lines, blank, _ = dropwhile(not_, ask(f"1 {' '.join(words)}\n2 name", "=2 variantry"))
            text = "\n".join(lines)
            assert blank == "" and text[:2] in ("=1", "?1")
            if text[0] == "?":
                raise Refused(text)
            return text[2:].strip()

        yield answer


def test_a_game_of_go_on_the_board_of_sgfmill():
    board, passes, ko = boards.Board(5), 0, None
    with gtp("go-tromptaylor", "--level", "2") as ask:
        ask("boardsize", "5")
        ask("komi", "0.5")
        for colour in "bw" * 100:
            point = common.move_from_vertex(ask("genmove", colour), 5)
            assert point is None or point != ko
            passes, ko = (0, board.play(*point, colour)) if point else (passes + 1, None)
            if passes == 2:
                break
        lead = board.area_score() - 0.5
        assert (passes, ask("final_score")) == (2, f"{'BW'[lead < 0]}+{abs(lead)}")


def test_gtp_commands():
    with gtp("go-chinese", "--seconds", "0.02") as ask:
        ask("boardsize", "9")
        assert set(ask("fixed_handicap", "5").split()) == {"C3", "G7", "C7", "G3", "E5"}
        ask("time_settings", "0", "1", "50")
        assert ask("genmove", "w") not in ("pass", "E5")
        ask("boardsize", "5")
        for rank in "12345":  # one colour after the other, as a controller sets up a position
            ask("play", "black", f"c{rank}")
        for rank in "12345":
            ask("play", "W", f"D{rank}")
        ask("play", "w", "a3")
        ask("undo")
        ask("komi", "1.5")
        assert (ask("final_score"), ask("known_command", "genmove")) == ("B+3.5", "true")
        assert len(ask("final_status_list", "alive").split()) == 10
        for words, reason in [
            ("play b c3", "illegal move"), ("play b z99", "illegal move"), ("play x a1", "syntax error"),
            ("boardsize 99", "unacceptable size"), ("komi nan", "number"), ("what", "unknown command"),
            ("set_free_handicap a1 a2", "board not empty"), ("fixed_handicap 2", "invalid number"),
        ]:  # fmt: skip
            with pytest.raises(Refused, match=reason):
                ask(*words.split())
        assert ask("final_score") == "B+3.5"


def test_gtp_for_another_game():
    rows = "".join(f"play b {x}1\nplay w {x}9 # a comment\n" for x in "FGHJ")
    typed = f"boardsize 9\n{rows}play b E5\n7 genmove w\n8\nfinal_score\n"
    done = run("engine", "gomoku", "--protocol", "gtp", typed=typed)
    assert done.stdout.endswith("=7 E9\n\n?8 unknown command\n\n= W+\n\n= \n\n")


def test_a_game_that_the_protocol_cannot_carry_is_refused():
    for protocol, name, reason in [
        (uci.Uci, "backgammon", "chance"), (uci.Uci, "fogofwar", "secrets"), (usi.Usi, "chess", "SFEN"),
        (xboard.XBoard, "duck", "one move"), (xboard.XBoard, "glinski", "squares"),
        (xboard.XBoard, "quoridor", "only move"), (xboard.XBoard, "kyotoshogi", "promoted"),
    ]:  # fmt: skip
        with pytest.raises(variantry.VariantryError, match=reason):
            protocol(loaded(name), 5, None, 1)
    with pytest.raises(variantry.VariantryError, match="one stone"):
        Gtp(lambda options: loaded("chess"), 5, None, 1)


@pytest.mark.parametrize(
    ("fen", "score"),
    [
        ("7k/6Q1/6K1/8/8/8/8/8 b - - 0 1", Mate(0)),
        ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", chess.engine.Cp(0)),
    ],
)
def test_the_last_position_of_a_game_has_a_score(fen, score):
    with SimpleEngine.popen_uci([sys.executable, "-m", "variantry_apps", "engine", "chess"]) as own:
        assert own.analyse(chess.Board(fen), Limit(depth=2))["score"].relative == score
