import json
import pickle
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matches import CHESS, SMALL_GO, ending, play, refused

import variantry
from variantry import Clock, Match, Policy, Refused, Stake
from variantry_plugins.views import catalogue, match_view, move_view, position_view


@pytest.mark.parametrize(
    ("seat", "move", "ply", "code"),
    [
        ("white", "d4", None, "not_your_turn"),
        ("red", "e5", None, "no_such_seat"),
        ("black", "e4", None, "illegal_move"),
        ("black", "hello", None, "unreadable_move"),
        ("black", "e5", 2, "stale"),
        ("white", "d4", 0, "stale"),
        ("black", "e4", 0, "stale"),
    ],
)
def test_refused_moves(seat, move, ply, code):
    match = play(Match(CHESS), "e4")
    with refused(match, code):
        match.move(seat, move, ply=ply)


def test_a_retry_does_nothing_even_after_the_end():
    match = play(Match(CHESS), "f3 e5 g4 Qh4")
    match.move("white", "f2f3", ply=0)
    match.move("black", "Qh4#", ply=3)
    assert (match.version, ending(match)) == (4, ("black", "checkmate"))
    with refused(match, "game_over"):
        match.resign("black")


def test_draws():
    match = Match(CHESS)
    match.offer_draw("white")
    with refused(match, "no_offer"):
        match.accept_draw("white")
    assert play(match, "e4").offers["draw"] == "white"
    assert play(match, "e5").offers["draw"] is None
    match.offer_draw("black")
    match.decline_draw("white")
    match.offer_draw("white")
    match.accept_draw("black")
    assert ending(match) == (None, "agreement")
    assert ending(play(Match(CHESS), "Nf3 Nf6 Ng1 Ng8 " * 2)) == (None, "repetition")


def test_claims():
    match = play(Match(variantry.load("chess", draws="fide")), "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
    with refused(match, "no_claim"):
        match.claim_draw("black")
    with refused(match, "no_claim"):
        match.move("black", "e5", claim=True)
    match.move("black", "Ng8", claim=True)
    assert ending(Match.load(match.save())) == (None, "repetition")


@pytest.mark.parametrize(
    ("name", "moves", "asker", "left"),
    [
        ("chess", "e4 e5 Nf3", "white", 2),
        ("chess", "e4 e5 Nf3", "black", 1),
        ("duck", "e4 @a6 d5 @a3 d4", "black", 2),
    ],
)
def test_takebacks(name, moves, asker, left):
    match = Match(variantry.load(name), clock=Clock(main=60, increment=5), now=0)
    with refused(match, "no_takeback"):
        match.offer_takeback("white", now=0)
    play(match, moves, now=10).offer_takeback(asker, now=11)
    match.accept_takeback(match.variant.opponent(asker), now=12)
    assert (match.ply, len(match.moves), match.position.turn) == (left, left, asker)
    assert match.clocks(12)["white"]["seconds"] == 55


@pytest.mark.parametrize(
    ("clock", "times", "deadline", "face"),
    [
        (Clock(per_move=30), [29, 58], 88, (30, 0)),
        (Clock(main=60, increment=2), [10, 11], 63, (52, 0)),
        (Clock(main=10, periods=3, period=5), [14, 14], 29, (5, 3)),
        (Clock(main=10, periods=3, period=5), [21, 21], 26, (5, 1)),
        (Clock(main=60, wait=True), [500, 501], 561, (60, 0)),
        ({"white": Clock(main=20), "black": Clock(per_move=99)}, [5, 100], 115, (15, 0)),
    ],
)
def test_clocks(clock, times, deadline, face):
    match = Match(CHESS, clock=clock, now=0)
    match.move("white", "e4", now=times[0])
    match.move("black", "e5", now=times[1])
    assert (match.deadline, tuple(match.clocks()["white"].values())) == (deadline, (*face, True))
    match.tick(deadline - 0.001)
    with refused(match, "out_of_time"):
        match.move("white", "d4", now=deadline)
    match.tick(deadline + 100)
    assert (ending(match), match.clocks()["white"]["seconds"]) == (("black", "timeout"), 0)


def test_a_turn_of_two_moves_is_timed_as_one():
    match = Match(variantry.load("duck"), clock=Clock(per_move=10), now=0)
    assert (play(match, "e4", now=6).deadline, play(match, "@e5", now=9).deadline) == (10, 19)


def test_a_flag_draws_if_the_other_side_cannot_win():
    for turn, winner in (("w", None), ("b", "white")):
        match = Match(CHESS.position(f"7k/8/8/8/8/8/R7/K7 {turn}"), clock=Clock(main=1), now=0)
        match.tick(1)
        assert ending(match) == (winner, "timeout")


@pytest.mark.parametrize(
    "make",
    [
        Clock,
        lambda: Clock(main=-1),
        lambda: Clock(main=float("nan")),
        lambda: Clock(per_move=5, increment=1),
        lambda: Clock(main=1, periods=2),
        lambda: Clock(delay=5),
        lambda: Clock(main=9, delay=5, increment=1),
        lambda: Match(CHESS, clock={"white": Clock(main=1)}, now=0),
        lambda: Match(
            CHESS, clock={"white": Clock(main=1), "black": Clock(main=1, wait=True)}, now=0
        ),
        lambda: Stake("10", unit="0"),
        lambda: Stake("10.5", unit="1"),
        lambda: Policy(takebacks=-1),
        lambda: Policy(unagreed_count="marks"),
        lambda: Stake(0.1),
        lambda: Stake("-1"),
        lambda: Stake(Decimal("1e999999")),
        lambda: Stake("1", "101%"),
        lambda: Match(CHESS, clock=Clock(main=1)),
    ],
)
def test_bad_terms(make):
    with pytest.raises(Refused) as caught:
        make()
    assert caught.value.code in ("bad_clock", "bad_stake", "bad_time", "bad_policy")


@pytest.mark.parametrize(
    ("amount", "fee", "won"),
    [("0.30", "0.10", "0.20"), (10, "2.5%", "9.75"), ("1.000000000000000001", "2.5%", "0.975000000000000000975"), ("9" * 20, "0." + "0" * 17 + "1", "9" * 19 + "8." + "9" * 18)],
)  # fmt: skip
def test_stakes(amount, fee, won):
    match = Match(CHESS, stake=Stake(amount, fee))
    assert match.settlement is None
    drawn = play(Match(CHESS, stake=match.stake), "Nf3 Nf6 Ng1 Ng8 " * 2).settlement
    assert (set(drawn.gains.values()), drawn.fee) == ({0}, 0)
    match.resign("black")
    gains = Match.load(match.save()).settlement.gains
    assert gains == {"white": Decimal(won), "black": Decimal(f"-{amount}")}


def test_a_saved_match_outlives_its_file(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('extends = "chess960"\npieces.knight.moves = "CN"')
    match = Match(variantry.load(path), clock=Clock(main=60), now=100)
    match.move("white", next(m for m in match.position.legal_moves() if m.target // 8 == 3 and m.piece.name == "knight"), now=102.5)  # fmt: skip
    saved = match.save()
    path.write_text('extends = "chess"')
    again = Match.load(saved)
    assert (again.position, again.variant.name) == (match.position, "mine")
    assert json.loads(again.save()) == json.loads(saved)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 4}, "this release reads 1 to 3"),
        ({"start": "8"}, "needs 8 ranks"),
        ({"definition": {"extends": "/etc/x.toml", "a": None}}, "only tables, lists, text"),
        (
            {"actions": [{"type": "move", "seat": "white", "time": 0, "move": "e5"}]},
            r"actions\[0\]",
        ),
        ({"actions": [{"type": "move", "time": 0, "move": "e4"}]}, "seat: this key is required"),
        ({"actions": [{"type": "timeout", "time": 0}]}, "has not run out"),
    ],
)
def test_a_damaged_save(change, cause):
    with pytest.raises(Refused, match=cause):
        Match.load(json.dumps(json.loads(Match(CHESS).save()) | change))


def test_export():
    match = play(Match(CHESS, clock=Clock(main=60, increment=1), now=0), "e4 e5", now=2.5)
    match.resign("white", now=3)
    text = variantry.writes(match.record({"White": "A"}))
    assert "1. e4 {[%clk 0:00:58.5]} 1... e5 {[%clk 0:01:01]} 0-1" in text


@pytest.mark.parametrize("format", ["pgn", "kif", "csa"])
def test_a_reason_is_never_read_back_as_a_fact(format):
    match = play(Match(variantry.load("shogi")), "7g7f")
    match.adjudicate("sente", reason="[%clk 0:00:01] [%emt 0:00:02] [%eval 3]")
    (record,) = variantry.reads(variantry.writes(match.record(), format=format))
    last = record.main_line[-1]
    assert (last.clock, last.eval(), last.properties.get("emt")) == (None, None, None)
    assert all(text in last.comment for text in ("clk 0:00:01", "emt 0:00:02", "eval 3"))


def test_one_seat_cannot_use_up_the_match():
    match = Match(CHESS)
    for _ in range(500):
        match.offer_draw("black")
    with refused(match, "too_many_actions"):
        match.offer_draw("black")
    play(match, "e4 e5").resign("black")
    assert ending(match) == ("white", "resignation")


BARE = "offer_draw accept_draw decline_draw claim_draw offer_takeback accept_takeback decline_takeback resume"


@settings(max_examples=60)
@given(
    st.sampled_from([CHESS, SMALL_GO, variantry.load("marseillais")]),
    st.lists(st.tuples(st.sampled_from([*BARE.split(), "tick", *range(-9, 1)]), st.booleans(), st.integers(0, 3)), max_size=40),
)  # fmt: skip
def test_any_actions_replay_and_refusals_change_nothing(variant, steps):
    match, now = Match(variant, clock=Clock(main=9, periods=2, period=3), now=0), 0
    for action, second, wait in steps:
        before, seat, now = match.save(), variant.sides[second], now + wait
        try:
            if action == "tick":
                match.tick(now)
            elif isinstance(action, str):
                getattr(match, action)(seat, now=now)
            elif legal := match.position.legal_moves():
                match.move(
                    match.position.turn, legal[max(action // 5, -len(legal))], dead=(), now=now
                )
        except Refused:
            assert match.save() == before
    assert match_view(Match.load(match.save()), now) == match_view(match, now)


@pytest.mark.parametrize(
    ("name", "fen", "move", "facts"),
    [
        ("chess", "4k3/8/8/8/8/8/8/4K2R w K", "O-O", {"changes": {"e1": None, "f1": "R", "g1": "K", "h1": None}}),
        ("chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", {"changes": {"d5": None, "e5": None, "d6": "P"}}),
        ("chess", "4k3/P7/8/8/8/8/8/4K3 w", "a7a8q", {"check": True, "notations": {"san": "a8=Q+"}}),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[N] w", "N@a1", {"dropped": True, "from": None, "to": "a1"}),
        ("go", "/".join(["sS17"] + ["19"] * 18) + " b", "A18", {"changes": {"A18": "S", "A19": None}}),
    ],
)  # fmt: skip
def test_what_a_move_does(name, fen, move, facts):
    assert facts.items() <= move_view(variantry.load(name).position(fen), move).items()


def test_blasts_and_targets():
    position = variantry.load("atomic").position("1n2k3/r1P5/8/8/8/8/8/R3K3 w Q")
    removed = [
        (r["cell"], r["piece"]["token"], r["cause"]) for r in move_view(position, "Rxa7")["removed"]
    ]
    assert removed == [("a7", "r", "capture"), ("a7", "R", "explosion"), ("b8", "n", "explosion")]
    targets = position_view(position)["targets"]
    assert (targets["e1"]["c1"], targets["e1"]["a1"], len(targets["c7"]["c8"])) == (
        ["e1c1"],
        ["e1c1"],
        4,
    )


def test_the_catalogue():
    entries = {entry["name"]: entry for entry in json.loads(json.dumps(catalogue()))}
    assert list(entries) == variantry.names()
    assert [name for name, entry in entries.items() if entry["disabled"]] == ["randomarmy"]
    assert entries["go"]["options"]["size"]["choices"] == [9, 11, 13, 15, 17, 19]


def test_the_first_marks_can_be_given():
    match = Match(SMALL_GO)
    for seat, move in (("black", "E5"), ("white", "pass"), ("black", "pass")):
        match.move(seat, move, dead=["e5"])
    assert match.dead == Match.load(match.save()).dead == ["E5"]
    assert ["dead" in action for action in match.actions()] == [False, False, True]


@pytest.mark.parametrize(
    "slip",
    [
        lambda: Match("chess"),
        lambda: Match(CHESS, stake="10"),
        lambda: Match(CHESS, clock={"main": 60}, now=0),
        lambda: Match(CHESS).move("white", "e4", ply="0"),
    ],
)
def test_a_wrong_type_is_refused_before_the_game(slip):
    with pytest.raises(TypeError, match=", not "):
        slip()


@pytest.mark.parametrize(
    ("amount", "fee", "unit", "kept"),
    [("1001", "5%", "1", "50"), ("0.99", "2.5%", "0.01", "0.02"), ("10", "0.29", "0.05", "0.25")],
)
def test_the_fee_is_rounded_down_to_the_unit(amount, fee, unit, kept):
    match = Match(CHESS, stake=Stake(amount, fee=fee, unit=unit))
    match.resign("black")
    settlement = Match.load(match.save()).settlement
    assert (settlement.fee, sum(settlement.gains.values())) == (Decimal(kept), -Decimal(kept))


def test_a_delay_is_free_and_is_not_saved_up():
    match = Match(CHESS, clock=Clock(main=60, delay=5), now=0)
    assert match.clocks(2)["white"] == {"seconds": 60, "periods": 0, "running": True, "delay": 3}
    play(play(match, "e4", now=3), "e5", now=11)
    assert ([face["seconds"] for face in match.clocks().values()], match.deadline) == ([60, 57], 76)


@pytest.mark.parametrize(
    "times", [{}, {"main": 600}, {"main": 600, "wait": True}, {"per_move": 99}]
)
@pytest.mark.parametrize(("moves", "deadline"), [("", 30), ("e4", 30), ("e4 @a6", 40)])
def test_a_seat_that_never_begins_aborts_the_match(times, moves, deadline):
    clock = Clock(first_move=30, **times)
    match = play(Match(variantry.load("duck"), clock=clock, stake=Stake(9, 1), now=0), moves, 10)
    assert match.deadline == deadline
    match.tick(deadline)
    assert (ending(match), match.settlement.fee) == ((None, "aborted"), 0)
    assert match.settlement.gains == {"white": 0, "black": 0}
    assert '[Result "*"]' in variantry.writes(match.record())


def test_a_seat_that_has_begun_cannot_abort_by_waiting():
    match = play(Match(CHESS, clock=Clock(main=60, first_move=30), now=0), "f3 e5", now=1)
    match.tick(99)
    assert ending(match) == ("black", "timeout")
    assert play(Match(CHESS, clock=Clock(first_move=30), now=0), "f3 e5", now=1).deadline is None


def test_a_policy_limits_offers_for_each_seat():
    match = play(Match(CHESS, policy=Policy(takebacks=1, draw_offers=0)), "e4 e5")
    with refused(match, "not_allowed"):
        match.offer_draw("white")
    match.offer_takeback("black")
    match.accept_takeback("white")
    match = play(Match.load(match.save()), "c5")
    with refused(match, "not_allowed"):
        match.offer_takeback("black")
    match.offer_takeback("white")
    assert match.offers["takeback"] == "white"


def test_a_pause_stops_the_clock():
    match = play(Match(CHESS, clock=Clock(main=60), now=0), "e4", now=0)
    match.pause(now=10)
    match.tick(900)
    assert (match.status, match.clocks(900)["black"]["seconds"]) == ("paused", 50)
    with refused(match, "paused"):
        match.move("black", "e5", now=900)
    match.unpause(now=1000)
    assert Match.load(match.save()).deadline == 1050
    with refused(match, "not_paused"):
        match.unpause(now=1000)


@pytest.mark.parametrize("clock", [Clock(main=60), Clock(per_move=60), Clock(first_move=60)])
def test_added_time_outlasts_a_takeback(clock):
    match = play(Match(CHESS, clock=clock, now=0), "e4", now=0)
    match.add_time("white", 15, now=0)
    match.offer_takeback("white", now=0)
    match.accept_takeback("black", now=0)
    assert Match.load(match.save()).deadline == 75
    with refused(match, "bad_clock"):
        match.add_time("white", 0, now=0)


def test_lag_is_not_charged_and_gains_no_time():
    match = Match(CHESS, clock=Clock(main=10), now=0)
    match.move("white", "e4", now=30, lag=26)
    match.move("black", "e5", now=31, lag=99)
    assert [face["seconds"] for face in Match.load(match.save()).clocks().values()] == [6, 10]


def test_a_ruling_is_final():
    match = Match(CHESS, stake=Stake(5))
    with refused(match, "no_such_seat"):
        match.adjudicate("red")
    match.adjudicate("black")
    assert (ending(match), match.settlement.gains["black"]) == (("black", "adjudication"), 5)
    with refused(match, "game_over"):
        match.abort()


def test_a_match_of_any_length_can_be_pickled():
    match = Match(CHESS)
    for _ in range(500):
        match.offer_draw("white")
        match.decline_draw("black")
    assert pickle.loads(pickle.dumps(match)).save() == match.save()


FIDE = Policy(
    resigning_can_draw=True, turns_before_draw=1, claims_on_turn=True, wrong_claim_seconds=120
)


@pytest.mark.parametrize(("policy", "seat", "winner"), [(FIDE, "white", None), (FIDE, "black", "white"), (None, "white", "black")])  # fmt: skip
def test_resigning_to_a_side_that_cannot_win(policy, seat, winner):
    match = Match(CHESS.position("7k/8/8/8/8/8/R7/K7 w"), policy=policy)
    match.resign(seat)
    assert ending(match) == (winner, "resignation")


def test_no_agreed_draw_before_both_have_moved():
    match = play(Match(CHESS, policy=FIDE), "e4")
    with refused(match, "not_allowed"):
        match.offer_draw("black")
    play(match, "e5").offer_draw("black")
    assert match.offers["draw"] == "black"


def test_claims_at_a_tournament():
    match = Match(variantry.load("chess", draws="fide"), clock=Clock(main=60), policy=FIDE, now=0)
    play(match, "Nf3 Nf6 Ng1", now=0).move("black", "Ng8", claim=True, now=0)
    match = Match.load(match.save())
    assert (match.ply, match.offers["draw"], match.deadline) == (4, "black", 180)
    play(match, "Nf3 Nf6 Ng1 Ng8", now=0)
    with refused(match, "not_your_turn"):
        match.claim_draw("black", now=0)
    match.claim_draw("white", now=0)
    assert ending(match) == (None, "repetition")
