"""The kinds of draughts, by published counts and by cases worked from their rules."""

import pytest
from games import coordinates, ending, loaded, setup, tokens

import variantry


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        # Rein Halbersma's tables, and for Turkish draughts those of the engine kish.
        ("russian", [7, 49, 302, 1469, 7482]),
        ("brazilian", [7, 49, 302, 1469, 7473]),
        ("pool", [7, 49, 302, 1469, 7482]),
        ("italian", [7, 49, 302, 1469, 7361, 36473]),
        ("turkish", [8, 64, 708, 7538]),
    ],
)
def test_published_counts(name, counts):
    assert [loaded(name).start().perft(n + 1) for n in range(len(counts))] == counts


def test_a_man_that_passes_the_last_rank():
    def end(name, **cells):
        position = setup(name, b6="M", c7="m", **cells)
        (move,) = position.legal_moves()
        return tokens(position.after(move))

    assert end("russian", g5="m") == {"h4": "K"}
    for name in ("brazilian", "pool"):
        assert end(name, g5="m") == {"d8": "K", "g5": "m"}
        assert end(name, e7="m") == {"f6": "M"}


@pytest.mark.parametrize(("name", "count"), [("russian", 2), ("pool", 2), ("brazilian", 1)])
def test_a_short_capture_beside_a_long_one(name, count):
    assert len(setup(name, c3="M", b4="m", d4="m", f6="m").legal_moves()) == count


@pytest.mark.parametrize(
    ("cells", "moves"),
    [
        ("d3=M c4=k", ["d3e4"]),  # a man cannot take a king
        ("d3=M c2=m", ["d3c4", "d3e4"]),  # nor capture backward
        ("b1=M c2=m c4=m h1=K g2=k", ["b1d3b5"]),  # the most pieces
        ("b1=M c2=m h1=K g2=m", ["h1f3"]),  # then with a king
        ("d3=K c4=m e4=k", ["d3f5"]),  # then the most kings
        ("d3=K c4=m c6=k e4=k g6=m", ["d3f5h7"]),  # then a king first
    ],
)
def test_italian_captures(cells, moves):
    assert coordinates(setup("italian", **dict(x.split("=") for x in cells.split()))) == moves


def test_turkish_captures():
    assert coordinates(setup("turkish", d4="M", d3="m", h8="k")) == ["d4c4", "d4d5", "d4e4"]
    # The king may not turn straight back for the second man.
    assert coordinates(setup("turkish", c2="K", b2="m", g2="m")) == ["c2a2", "c2h2"]
    # The man on c3 leaves at once, so the last jump can pass its square.
    king = setup("turkish", c1="K", c3="m", d5="m", e4="m", b3="m")
    assert coordinates(king) == ["c1c5e5e3a3"]
    man = setup("turkish", c6="M", c7="m", d8="m", h2="m", a1="K")
    assert tokens(man.after("c6xe8"))["e8"] == "K"


def test_one_piece_each_is_a_draw_in_turkish_draughts():
    position = setup("turkish", a1="K", a4="m", h7="m")
    assert ending(position.after("a1xa6")) == (None, "one_piece_each")


def test_losing_the_last_piece_wins_antidraughts():
    assert ending(loaded("antidraughts").position("W:W28:B23").after("28x19"))[0] == "black"


def plies_until_drawn(name, fen, keeps=lambda position: True):
    """Play quiet moves that offer no capture and repeat nothing, and return the ending."""

    def search(position, seen):
        if position.outcome():
            return len(seen), position.outcome().reason
        for move in sorted(position.legal_moves(), key=lambda move: move.piece.name != "king"):
            after = position.after(move)
            key = after.placement, after.turn
            is_quiet = not move.becomes and not any(m.captures for m in after.legal_moves())
            is_new = is_quiet and key not in seen and keeps(after)
            if is_new and (found := search(after, {*seen, key})):
                return found
        return None

    return search(loaded(name).position(fen), set())


@pytest.mark.parametrize("name", ["russian", "brazilian"])
def test_the_draws_of_draughts_on_64_squares(name):
    diagonal = loaded(name).zone("a1 b2 c3 d4 e5 f6 g7 h8")

    def black_is_on_it(position):
        return diagonal.issuperset(position.find(position.variant.pieces(side="black")))

    assert plies_until_drawn(name, "W:WKc1,Ke1:BKh8") == (10, "endgame_limit")
    three = "W:WKc1,Ke1,Kg1:BK"
    assert plies_until_drawn(name, three + "h8", black_is_on_it) == (10, "streak_limit")
    assert plies_until_drawn(name, three + "b8", lambda p: not black_is_on_it(p)) == (
        30,
        "move_limit",
    )


@pytest.mark.parametrize(
    ("board", "count"),
    [("1k6/4M3/7m/8/8/M7/8/2K5", "five_pieces=59"), ("1k6/4M1m1/7m/8/8/M7/1M6/2K5", "seven_pieces=119")],
)  # fmt: skip
def test_only_a_capture_or_a_promotion_resets_the_count_of_an_endgame(board, count):
    position = loaded("russian").position(f"{board} w - - {count} 0 1")
    assert ending(position.after("a3-b4")) == (None, "streak_limit")
    assert "pieces=" not in position.after("e7-d8").fen()


def test_a_count_does_not_keep_a_position_from_repeating():
    moves = ["c1-d2", "b8-c7", "d2-c1", "c7-b8"] * 2
    position = loaded("russian").position("W:WKc1,a3:BKb8,a7").after(*moves)
    assert ending(position) == (None, "repetition")


def test_three_kings_have_thirteen_moves_in_pool_checkers():
    assert plies_until_drawn("pool", "B:WK29:BK1,K2,K3") == (26, "endgame_limit")


def test_the_names_that_sites_write():
    names = ["Russian draughts", "Shashki", "Anti-draughts", "American pool", "Dama italiana"]
    found = [variantry.load(name).name for name in names]
    assert found == ["russian", "russian", "antidraughts", "pool", "italian"]


@pytest.mark.parametrize(
    ("name", "cells", "move", "reason"),
    [
        ("draughts", {"a1": "K", "c3": "m", "g7": "m"}, "a1e5", "the king must jump on from e5"),
        ("checkers", {"a1": "M", "b2": "m", "d4": "m"}, "a1c3", "the man must jump on from c3"),
        ("russian", {"a1": "K", "c3": "m", "f4": "m"}, "a1d4", "must land where it can jump again"),
    ],
)
def test_a_chain_that_stops_too_early_is_told_so(name, cells, move, reason):
    with pytest.raises(variantry.IllegalMove, match=reason):
        setup(name, **cells).after(move)
