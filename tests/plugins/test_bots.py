import json

import pytest
from terminal import run

import variantry
import variantry.testing
from variantry import Analysis, Player, Rule, hookimpl
from variantry_apps.playtest.report import interval
from variantry_plugins import bots

PLAYABLE = [name for name in variantry.names() if not variantry.load(name).disabled]


def forces_win(position, side, turns):
    """By brute force, which owes nothing to the search."""
    if outcome := position.outcome():
        return outcome.winner == side
    results = (forces_win(position.after(m), side, turns - (position.turn == side)) for m in position.legal_moves())  # fmt: skip
    return turns > 0 and any(results) if position.turn == side else all(results)


@pytest.mark.parametrize(
    ("name", "fen", "turns"),
    [
        ("atomic", "4k3/3p4/8/8/8/8/8/3RK3 w", 1),
        ("atomic", "rnbqkbnr/1ppppppp/p7/4N3/8/8/PPPPPPPP/RNBQKB1R w KQkq", 1),
        ("atomic", "7k/7p/8/8/8/8/8/K2Q4 w", 2),
        ("threecheck", "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1", 1),
        ("threecheck", "4k3/8/8/8/8/8/8/R3K3 w - - 2+3 0 1", 2),
        ("kingofthehill", "7k/8/8/8/8/4K3/8/8 w", 1),
        ("kingofthehill", "7k/7p/8/8/8/8/4K3/8 w", 2),
        ("antichess", "8/8/8/8/8/8/1r6/7R w", 1),
        ("antichess", "8/8/8/8/8/2r5/7P/6R1 w", 2),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/R3K4 w", 1),
        ("xiangqi", "4k4/9/9/9/9/9/9/9/R8/1R3K3 w", 2),
    ],
)
def test_forced_wins(name, fen, turns):
    position = variantry.load(name).position(fen)
    found = bots.analyse(position, player="builtin", nodes=20_000, depth=4, seed=0)
    assert forces_win(position.after(found.line[0]), position.turn, turns - 1)
    assert (found.ends_in, forces_win(position, position.turn, turns - 1)) == (turns, False)


def test_a_win_in_two_moves_of_one_turn():
    position = variantry.load("marseillais").position("7k/6pp/8/8/8/8/P7/R6K w")
    for _ in range(2):
        position = position.after(bots.choose(position, nodes=5000, seed=0))
    assert position.outcome().winner == "white"


def test_a_finished_game_has_no_shortlist():
    moves = "a1 h8 a2 h10 a3 h12 a4 k3 a5".split()
    assert variantry.load("gomoku").start().after(*moves).shortlist() == []


def test_stones():
    gomoku = variantry.load("gomoku").start().after(*"h8 a1 i8 g8 j8 a5 k8".split())
    assert str(bots.choose(gomoku, nodes=500, seed=0)) == "l8"
    assert str(bots.choose(gomoku.after("a9"), nodes=500, seed=0)) == "l8"
    go = variantry.load("go-chinese", size=5, komi=0.5).start()
    ahead = go.after(*"C1 D1 C2 D2 C3 D3 C4 D4 C5 D5 A3 pass".split())
    assert str(bots.choose(ahead, nodes=500, seed=0)) == "pass"


@pytest.mark.parametrize("name", PLAYABLE)
def test_it_plays_every_variant_and_repeats_itself(name):
    position = variantry.load(name).start(1)
    for level in (1, 3, 5):
        first, again = (bots.choose(position, nodes=120, level=level, seed=7) for _ in range(2))
        assert first == again
        position = position.after(first)


def test_a_seed_holds_across_processes():
    runs = [run("analyse", "atomic", "--player", "builtin", "--nodes", 900, "--seed", 1, PYTHONHASHSEED=n) for n in "12"]  # fmt: skip
    assert runs[0].stdout == runs[1].stdout and "By: variantry's own" in runs[0].stdout


def test_it_stops_when_its_time_is_up(monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr("variantry_plugins.bots.budget.perf_counter", lambda: next(ticks) / 100)
    for name in ("chess", "go"):
        assert bots.analyse(variantry.load(name).start(), player="builtin", seconds=1).nodes <= 102


def test_a_rule_tells_it_what_is_good(install):
    class Rim(Rule):
        name = "rim"

        @hookimpl
        def evaluate(self, position, score):
            return score + 9 * ("h3" in position.pieces()) * self.variant.forward(position.turn)

    install(Rim)
    start = variantry.loads('extends = "chess"\n[rules.rim]').start()
    assert str(bots.choose(start, depth=1, seed=0)).endswith("h3")


def test_a_third_partys_player(install):
    class Last(Player):
        name = "last"

        def analyse(self, position, effort):
            return Analysis(line=position.legal_moves()[-1:], by="me")

    install(Last)
    start = variantry.load("chess").start()
    assert bots.choose(start, player="last") == start.legal_moves()[-1]


def test_playing_the_bot():
    done = run("play", "chess", "--bot", "--side", "black", "--level", 1, typed="e5\nundo\n")
    assert (
        done.stdout.count("White plays") == 2 and len(done.stdout.split("Moves:")[1].split()) == 1
    )


def test_wilsons_interval():
    assert (interval(50, 100), interval(0, 10)) == ([0.4038, 0.5962], [0.0, 0.2775])


def test_playtest(tmp_path):
    (tmp_path / "x.toml").write_text(
        'extends = "kingofthehill"\ntitle = "<b>"\nstart = "k7/8/8/8/8/8/8/K6S"\n'
        'pieces.statue = { letter = "S", moves = "" }\nrules.goal.zone = { white = "*4", black = "" }'
    )
    files = ["--json", "--html", "a.html", "--save", "a.pgn"]
    done = run("playtest", "x.toml", "--games", 6, "--nodes", 200, *files, cwd=tmp_path)
    found = json.loads(done.stdout)
    assert (found["results"]["white wins"]["games"], found["endings"]) == (6, {"goal": 6})
    assert "statue" in found["never_moved"] and "king" not in found["never_moved"]
    assert "White wins more often than chance" in (tmp_path / "a.html").read_text()
    assert "<b>" not in (tmp_path / "a.html").read_text()
    games = variantry.read(tmp_path / "a.pgn", variant=variantry.load(tmp_path / "x.toml"))
    assert [len(record.moves) for record in games] == found["lengths"]
