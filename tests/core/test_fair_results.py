"""What a player who is losing would try, and that none of it pays."""

import json
from copy import copy
from decimal import Decimal
from itertools import count
from random import Random

import pytest
from depth import sized
from games import PLAYABLE, loaded, setup
from matches import SMALL_GO, WALLS, ending, play

import variantry
from variantry import Clock, Match, PluginError, Policy, Refused, Stake, hookimpl

FFA = loaded("fourplayer-ffa")
MATE_IN_ONE = (
    "7yK6/14/14/14/14/14/13gK/14/14/12rR1/10rR3/14/14/7rK6 r - - out=b:resignation points={} 0 30"
)
KNIGHT_KINGS = variantry.loads('extends = "chess"\npieces.king.moves = "N"')


def gains(match):
    assert Match.load(match.save()).disagreement is None
    return [float(gain) for gain in match.settlement.gains.values()]


@pytest.mark.parametrize("waits", [True, False])
def test_leaving_does_not_deny_the_points_for_a_mate(waits):
    match = play(Match(FFA.position(MATE_IN_ONE.format("15,0,0,40")), stake=Stake(1)), "k4n4")
    play(match, "h14h13") if waits else match.resign("green")
    assert match.position.info()["points"]["red"] == 15 + 20
    match.resign("yellow")
    assert gains(match) == [3, -1, -1, -1]


def test_a_side_that_leaves_in_a_mere_check_gives_no_points():
    position = FFA.position(MATE_IN_ONE.format("0,0,0,0")).after("m5n5")
    assert position.put_out("green").info()["points"]["red"] == 0


@pytest.mark.parametrize(
    ("points", "ranking"),
    [
        ("35,40,0,0", "blue, red yellow green"),
        ("50,40,0,0", "red, blue, yellow green"),
        ("50,40,45,0", "red yellow, blue, green"),
        ("40,40,0,0", "red blue, yellow green"),
        ("50,10,20,20", "red yellow green, blue"),
        ("9,0,0,0", "red yellow green, blue"),
    ],
)
def test_an_agreement_lifts_nobody_past_a_side_that_was_not_asked(points, ranking):
    match = Match(FFA.position(MATE_IN_ONE.format(points)), stake=Stake(6))
    for seat in ("red", "yellow", "green"):
        match.offer_draw(seat)
    assert ", ".join(map(" ".join, match.outcome.ranking)) == ranking
    paid = [side for side, gain in zip(FFA.sides, gains(match), strict=True) if gain > 0]
    assert paid == ranking.split(",")[0].split()


def counting(variant=SMALL_GO, moves=WALLS, **terms):
    terms = {"clock": Clock(main=60), "stake": Stake(10)} | terms
    return play(Match(variant, now=0, **terms), moves, now=0)


@pytest.mark.parametrize("changes_the_marks", [False, True])
@pytest.mark.parametrize("moves", ["", "pass"])
def test_a_seat_that_had_accepted_does_not_lose_on_time(changes_the_marks, moves):
    match = counting(moves=WALLS if not moves else WALLS.replace("pass A3", "pass A3 A1"))
    dead, turn = match.dead, match.position.turn
    assert turn == ("white" if moves else "black")
    match.accept_count("black", dead, now=1)
    if changes_the_marks:
        match.mark_dead("white", [*dead, "D1"], now=2)
    match.resume("white", now=299)
    play(match, moves, now=300).tick(1000)
    assert (ending(match), match.dead, gains(match)) == (("black", "score"), dead, [10, -10])


def test_a_seat_that_has_come_back_can_lose_on_time():
    match = counting()
    match.accept_count("black", match.dead, now=1)
    match.resume("white", now=2)
    play(match, "B1 E1", now=3).tick(1000)
    assert ending(match) == ("white", "timeout")


def test_a_friend_who_leaves_the_count_cannot_make_the_winner_lose_on_time():
    three = variantry.loads(
        'extends = "go-chinese"\nsides = ["black", "white", "red"]', size=5, komi=0
    )
    match = counting(three, "C3 pass pass pass")
    match.accept_count("black", [], now=1)
    match.resign("red", now=2)
    play(match, "pass", now=3).tick(1000)
    assert (ending(match), gains(match)) == (("black", "score"), [20, -10, -10])


@pytest.mark.parametrize(
    ("marks", "terms", "status"),
    [
        (["C1"], {}, "awaiting_ruling"),
        (["A3", "D1"], {}, "ended"),  # Black wins by those too
        (["C1"], {"stake": None}, "ended"),
        (["C1"], {"policy": Policy(unagreed_count="estimate")}, "ended"),
    ],
)
def test_no_money_moves_while_the_winner_is_disputed(marks, terms, status):
    match = counting(**terms)
    match.mark_dead("white", marks, now=1)
    match.mark_dead("black", ["A3"], now=2)  # which does not wipe out what White has said
    match.tick(300)
    for each in (match, Match.load(match.save())):
        assert (each.status, each.outcome and each.outcome.winner) == (
            status,
            "black" if status == "ended" else None,
        )


def test_marks_against_a_proof_are_no_dispute():
    alive = SMALL_GO.position("1SSs1/SSSs1/1SSs1/SSSs1/1SSs1 b")
    match = counting(alive, "pass pass")
    match.mark_dead("white", ["B1"], now=1)
    match.tick(300)
    assert gains(match) == [10, -10]


@pytest.mark.parametrize(
    ("variant", "turn", "pieces", "is_paid"),
    [
        ("spartan", "white", {"e1": "K", "a1": "Q", "e8": "k"}, False),
        ("spartan", "black", {"e1": "K", "e8": "k", "c8": "k", "a8": "w"}, False),
        ("spartan", "white", {"e1": "K", "e8": "k", "c8": "k"}, True),
        ("monster", "white", {"e1": "K", "e2": "P", "e8": "k"}, False),
        ("monster", "black", {"e1": "K", "e8": "k"}, True),  # a king with two moves can mate
        ("makruk", "black", {"e1": "K", "e2": "M", "e8": "k", "a8": "m"}, True),
        (
            "fourplayer",
            "blue",
            {"h1": "rK", "a7": "bK", "a5": "bQ", "g14": "yK", "n8": "gK"},
            False,
        ),
        (
            "fourplayer",
            "blue",
            {"h1": "rK", "a7": "bK", "e14": "yQ", "g14": "yK", "n8": "gK"},
            True,
        ),
        (KNIGHT_KINGS, "white", {"e1": "K", "a1": "Q", "e8": "k"}, False),
        ("chess", "black", {"h8": "k", "g7": "Q", "a1": "K", "a7": "p"}, False),  # Kxg7 is forced
    ],
)
def test_a_flag_pays_only_a_side_that_could_win(variant, turn, pieces, is_paid):
    match = Match(setup(variant, turn, **pieces), clock=Clock(main=1), stake=Stake(1), now=0)
    match.tick(1)
    assert (match.outcome.reason, any(gains(match))) == ("timeout", is_paid)


@pytest.mark.parametrize(
    ("variant", "pieces", "is_drawn"),
    [
        (KNIGHT_KINGS, {"e1": "K", "e8": "k"}, True),
        ("glinski", {"f1": "K", "f11": "k"}, False),  # a king on f9 stalemates it
        ("makruk", {"e1": "K", "e2": "M", "e8": "k"}, True),
        ("makruk", {"e1": "K", "e2": "N", "e8": "k"}, True),
        ("makruk", {"e1": "K", "e2": "S", "e8": "k"}, False),  # Kb6 and Sb7 mate a king on a8
        ("cylinder", {"e1": "K", "d2": "Q", "e8": "k"}, False),
    ],
)
def test_armies_that_can_never_mate_draw(variant, pieces, is_drawn):
    outcome = setup(variant, **pieces).outcome()
    assert (outcome and outcome.reason) == ("insufficient_material" if is_drawn else None)


@pytest.mark.parametrize(
    ("fen", "winner"),
    [
        ("1DddDDd/ddDDddD/DDddDDd/ddDDddD/DDddDDd/ddDDddD b", None),
        ("1DddDD1/ddDDddD/DDddDDd/ddDDddD/DDddDDd/ddDDddD b", None),
        ("7/7/7/7/7/3D3 b", "red"),
    ],
)
def test_a_flag_on_a_board_that_is_nearly_full(fen, winner):
    match = Match(loaded("connect4").position(fen), clock=Clock(main=1), now=0)
    match.tick(1)
    assert ending(match) == (winner, "timeout")


@pytest.mark.parametrize(("pawn", "winner"), [("8", None), ("7p", "black")])
def test_a_flag_in_a_position_that_is_locked_for_ever(pawn, winner):
    start = loaded("chess").position(f"4k3/8/8/p1p1p1p1/P1P1P1P1/{pawn}/8/4K3 w")
    match = Match(start, clock=Clock(main=1), now=0)
    match.tick(1)
    assert ending(match) == (winner, "timeout")


def test_moves_that_were_played_in_a_dead_position_still_load():
    match = play(Match(setup(KNIGHT_KINGS, e1="K", d3="p", h8="k")), "e1d3")
    saved = json.loads(match.save()) | {"format": 2, "outcome": None}
    saved["actions"].append({"type": "move", "seat": "black", "move": "h8g6", "time": 0})
    assert list(map(str, Match.load(json.dumps(saved)).moves)) == ["e1d3", "h8g6"]


@pytest.mark.parametrize(
    ("stake", "paid", "fee"),
    [
        (Stake(10), ["5", "-5"], "0"),
        (Stake(10, "10%"), ["4.5", "-5"], "0.5"),
        (Stake(7, 3, 1), ["2", "-3"], "1"),
    ],
)
def test_a_stalemate_in_glinski_pays_by_its_shares(stake, paid, fee):
    start = setup("glinski", f9="K", b1="P", f11="k")
    match = play(Match(start, stake=stake), "b1b2")
    assert (ending(match), match.outcome.shares) == (
        ("white", "stalemate"),
        {"white": 0.75, "black": 0.25},
    )
    settlement = Match.load(match.save()).settlement
    assert (list(settlement.gains.values()), settlement.fee) == (
        list(map(Decimal, paid)),
        Decimal(fee),
    )


@pytest.mark.parametrize(
    ("name", "options", "moves", "result"),
    [
        ("chess", {}, "e4", (None, "aborted")),
        ("jieqi", {}, "", (None, "aborted")),
        ("jieqi", {}, "a3a4", ("red", "timeout")),
        ("dicechess", {}, "", ("black", "timeout")),
        ("balancedarmy", {}, "", ("black", "timeout")),
        ("chess960", {}, "e4", ("white", "timeout")),
        ("go", {"size": 9, "handicap": 2}, "", (None, "aborted")),
    ],
)
def test_no_stake_comes_back_after_luck_has_been_seen(name, options, moves, result):
    match = Match(
        variantry.load(name, **options), clock=Clock(main=600, first_move=30), stake=Stake(1), now=0
    )
    play(match, moves, now=0).tick(30)
    assert (ending(match), any(gains(match))) == (result, result[0] is not None)


def test_a_seat_that_waits_for_an_absent_one_does_not_lose():
    terms = {"clock": Clock(main=600, first_move=30), "policy": Policy(wait_for_seats=True)}
    match = Match(loaded("dicechess"), now=0, **terms)
    match.arrive("white", now=0)
    match.tick(30)
    assert ending(match) == (None, "aborted")


def test_a_failing_rule_does_not_show_the_secrets():
    @variantry.register
    class FailsOnPawns(variantry.Rule):
        name = "fails_on_pawns"

        @hookimpl
        def on_record(self, draft):
            assert str(draft.move) != "a7a6", draft.before.fen()

    match = play(Match(variantry.loads('extends = "fogofwar"\nrules.fails_on_pawns = true')), "e4")
    with pytest.raises(PluginError) as caught:
        play(match, "a6")
    assert "4P3" not in str(caught.value) and "4P3" in str(caught.value.__cause__)


@pytest.mark.parametrize("name", ["janggicasual", "janggitraditional"])
def test_a_lone_general_is_paid_for_a_flag_since_perpetual_check_loses(name):
    start = loaded(name).position("9/5k3/9/9/9/9/9/R8/3K5/9 w")
    checks = start.after("a3a9", *["f9f8", "a9a8", "f8f9", "a8a9"] * 2)
    assert (checks.outcome().winner, checks.outcome().reason) == ("red", "perpetual_check")
    match = Match(start, clock=Clock(main=60), now=0)
    match.tick(100)
    assert ending(match) == ("red", "timeout")


def could_have_won(position, side, tries=None):
    """Whether a side that was paid for a flag has any hope. Random games are the witness, and where
    they find none, it must at least have more than its king, or an enemy to take pieces from.
    """
    variant, tries = position.variant, tries or count()
    if next(tries) > 300:  # as near the end of pentago, where the referee gives up too
        return True
    for seed in range(3):
        *_, last = variantry.testing.random_game(position, seed, 12)
        if (outcome := last.outcome()) is None:
            own = [p for p in position.pieces().values() if p.side in (side, *variant.allies(side))]
            has_only_kings = own and all(p in variant.royals(p.side) for p in own)
            return not has_only_kings or variant.name in WHERE_A_KING_CAN_WIN
        if side in outcome.winners or outcome.provisional:
            return True
    return any(
        could_have_won(after, side, tries)
        if (end := after.outcome()) is None
        else side in end.winners
        for after in map(position.after, position.legal_moves())
    )


# By reaching a goal, by capturing for its hand, by points, by stalemate, or by two moves.
WHERE_A_KING_CAN_WIN = "kingofthehill racingkings orda crazyhouse shogi minishogi janggi fourplayer-ffa glinski horde monster".split()
WHERE_A_KING_CAN_WIN += (
    "capahouse capahouse960 shouse kyotoshogi dobutsu torishogi janggimodern horde960".split()
)
WHERE_A_KING_CAN_WIN += ["janggicasual", "janggitraditional"]  # by the enemy's perpetual check
ACTIONS = "offer_draw accept_draw decline_draw offer_takeback accept_takeback claim_draw claim_win resume arrive".split()


def thinned(variant, random):
    """A start from which most pieces have been taken, so that weak armies come up."""
    for _ in range(20):
        board = variant.start(random.randrange(99)).edit()
        keeps = {side: random.choice([0, 0, 0.1, 0.5]) for side in variant.sides}
        for cell, piece in board.pieces().items():
            if (
                piece.side
                and piece.name not in ("king", "general")
                and random.random() >= keeps[piece.side]
            ):
                board.put(cell, None)
        try:
            if not board.position().outcome():
                return board.position()
        except variantry.InvalidPosition:
            continue
    return variant.start(0)


@pytest.mark.parametrize("name", PLAYABLE)
def test_whatever_the_seats_do_only_a_side_that_could_win_is_paid(name):
    variant = variantry.load(name, size=9) if name.startswith("go") else loaded(name)
    for seed in range(sized(3, 30)):
        random, now = Random(seed), 0
        clock = Clock(main=100, first_move=random.choice([0, 50]))
        match = Match(
            thinned(variant, random), clock=clock, stake=Stake(12, 1), now=0, random=random
        )
        for _ in range(50 if name == "connect4" else 12):
            board = random.choice(match.boards) if variant.is_linked else match
            seat, legal = random.choice(variant.seats), board.position.legal_moves()
            try:
                if match.dead is not None:
                    stones = sorted(match.position.pieces())
                    act = random.choice([match.mark_dead, match.accept_count])
                    act(seat, random.choice([match.dead, stones[:1]]), now=now)
                if random.random() < 0.3:
                    getattr(match, random.choice(ACTIONS))(seat, now=now)
                elif random.random() < 0.05 and len(variant.sides) > 2:
                    match.resign(seat, now=now)
                elif legal:
                    move = legal[-1] if random.random() < 0.4 else random.choice(legal)
                    match.move(board.turn, move, now=(now := now + 1))
            except Refused:
                pass
        before = copy(match)
        match.tick(10_000)
        if match.outcome is None:
            assert (match.status, match.settlement) == ("awaiting_ruling", None)
            continue
        settlement, outcome = match.settlement, match.outcome
        assert sum(settlement.gains.values()) + settlement.fee == 0
        assert Match.load(match.save()).settlement == settlement
        paid = [side for side, gain in settlement.gains.items() if gain > 0]
        assert set(paid) <= set(outcome.ranking[0] if outcome.ranking else ())
        if outcome.scores and paid:
            assert max(outcome.scores[side] for side in paid) == max(outcome.scores.values())
        is_flag = outcome.reason == "timeout" and not variant.is_linked
        if is_flag and paid and len(match.moves) <= len(before.moves) + 1:
            assert could_have_won(before.position, paid[0]), before.position
