"""Random games, move for move beside GNU Go."""

import pytest
from depth import sized
from games import coordinates, loaded, random_game
from gtp import gnu_go

import variantry
from variantry_plugins import bots, go


@pytest.mark.parametrize(
    ("name", "flags", "size", "seed"),
    [
        *[("go", [], size, seed) for seed, size in enumerate([9, 9, 9, 9, 13, 19])],
        *[("go-chinese", ["--positional-superko"], 4, seed) for seed in range(6)],
        *[("go-aga", ["--situational-superko"], 4, seed) for seed in range(6)],
    ],
)
def test_play(program, name, flags, size, seed):
    with gnu_go(program("gnugo"), *flags) as ask:
        ask(f"boardsize {size}")
        for position in random_game(loaded(name, size=size), seed, 500):
            if position.last_move:
                ask(f"play {position.previous.turn} {position.last_move}")
            for side in ("black", "white"):
                stones = {at for at, piece in position.pieces().items() if piece.side == side}
                assert stones == set(ask(f"list_stones {side}"))
                assert [str(position.info()["prisoners"][side])] == ask(f"captures {side}")
            if position.info()["passes"] < 2:
                assert coordinates(position) == sorted([*ask(f"all_legal {position.turn}"), "pass"])


@pytest.mark.parametrize("seed", range(1, sized(2, 5)))
@pytest.mark.parametrize(
    ("name", "flag"),
    [
        ("go", "--japanese-rules"),
        ("go-japanese", "--japanese-rules"),
        ("go-chinese", "--chinese-rules"),
    ],
)
def test_a_counted_game(program, name, flag, seed):
    variant = loaded(name, size=9)
    flags = [flag, "--level", "1", "--seed", str(seed), "--never-resign"]
    with gnu_go(program("gnugo"), *flags) as ask:
        ask("boardsize 9")
        ask(f"komi {variant.options['komi']}")
        _, *opening = random_game(variant, seed, 8)
        for position in opening:
            ask(f"play {position.previous.turn} {position.last_move}")
        while position.legal_moves():
            position = position.after(ask(f"genmove {position.turn}")[0])
        scores = go.score(position, dead=ask("final_status_list dead"))
        lead = scores["black"] - scores["white"]
        assert ask("final_score") == [f"{'B' if lead > 0 else 'W'}+{abs(lead):.1f}"]


@pytest.mark.parametrize("size", [7, 8, 9, 10, 13, 19])
def test_fixed_handicap(program, size):
    with gnu_go(program("gnugo")) as ask:
        for stones in range(2, 10 if size in (9, 13, 19) else 5):
            ask(f"boardsize {size}")
            start = variantry.load("go-japanese", size=size, handicap=stones).start()
            assert set(start.pieces()) == set(ask(f"fixed_handicap {stones}"))


def test_gnugo_is_told_of_a_ko(program):
    program("gnugo")
    go, fen = (
        variantry.load("go-japanese", size=7),
        "sSS1SSs/1SSSss1/2sSS2/sSs1SsS/S2ss1s/SSssssS/1SssS2 b - {}",
    )
    ko = "F3"
    assert str(bots.choose(go.position(fen.format("-")), player="gnugo")) == ko
    assert str(bots.choose(go.position(fen.format(ko)), player="gnugo")) != ko
