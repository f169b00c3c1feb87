"""Bughouse, and other games on two linked boards."""

import pickle
from decimal import Decimal
from random import Random

import pyffish
import pytest
from depth import sized
from games import coordinates, loaded

import variantry
from variantry import Clock, DefinitionError, Match, Policy, RecordError, Refused, Stake

BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3[] w - - 0 1"
SMOTHERED = "6rk/6pp/8/6N1/8/8/8/4K3[] w - - 0 1"
FIRST, SECOND = ("white_a", "black_b"), ("black_a", "white_b")


def bughouse(*fens, **terms):
    variant = loaded("bughouse")
    return Match(
        [variant.position(fen) if fen else variant.start() for fen in fens or [0]], **terms
    )


def play(match, text, now=0):
    """A move is written with its board, as in `a:e4`."""
    for word in text.split():
        match.move(match.boards[word[0] == "b"].turn, word[2:], now=now)
    return match


def hands(match):
    return [board.position.fen().split("[")[1].split("]")[0] for board in match.boards]


def random_match(variant, seed, plies):
    match, random = Match(variant, random=Random(seed)), Random(seed)
    for _ in range(plies):
        if not match.outcome:
            board = random.choice([each for each in match.boards if each.position.legal_moves()])
            match.move(board.turn, random.choice(board.position.legal_moves()))
            yield match


def test_a_capture_goes_to_the_partner():
    match = play(bughouse(), "a:e4 a:d5 b:e4 a:exd5")
    assert hands(match) == ["", "p"]
    play(match, "b:P@e5 a:Qxd5")
    assert hands(match) == ["", "P"]
    assert list(map(str, match.boards[1].moves)) == ["e2e4", "gets:p", "P@e5", "gets:P"]
    assert [board.ply for board in match.boards] == [4, 2]


def test_a_promoted_piece_arrives_as_a_pawn():
    assert hands(play(bughouse("4k2r/6P1/8/8/8/8/1r6/4K3[] w - - 0 1", 0), "a:g8=Q a:Rxg8")) == [
        "",
        "P",
    ]


def test_an_arrival_keeps_a_capture_en_passant():
    match = play(bughouse(), "b:e4 b:a6 b:e5 b:d5 a:e4 a:d5 a:exd5 b:exd6")
    assert hands(match) == ["p", "p"]


@pytest.mark.parametrize("word", ["gets:Q", "gets:q"])
def test_no_seat_can_send_itself_a_piece(word):
    with pytest.raises(Refused):
        bughouse().move("white_a", word)


def test_a_mate_that_could_be_blocked_is_none():
    match = play(bughouse(BACK_RANK, 0), "a:Ra8 b:e4 b:d5 b:exd5")
    assert (match.outcome, match.position.legal_moves()) == (None, ())  # a pawn cannot go there
    with pytest.raises(Refused, match="other board"):
        match.move("black_a", "P@f8")
    play(match, "b:Nc6 b:dxc6")
    assert coordinates(match.position) == [f"N@{file}8" for file in "bcdef"]


@pytest.mark.parametrize(
    ("fens", "moves", "winners"),
    [
        ((SMOTHERED, 0), "a:Nf7", FIRST),
        ((0, SMOTHERED), "b:Nf7", SECOND),
        ((BACK_RANK, "4k3/8/8/8/8/8/8/Q3K3[] w - - 0 1"), "a:Ra8", FIRST),
        ((BACK_RANK, SMOTHERED), "a:Ra8 b:Nf7", SECOND),
        ((BACK_RANK, "n5k1/5ppp/8/8/8/8/8/1R2K3[] w - - 0 1"), "a:Ra8 b:Rb8", SECOND),
    ],
)
def test_the_first_real_mate_decides(fens, moves, winners):
    match = play(bughouse(*fens, stake=Stake(10, "10%")), moves)
    for each in (match, Match.load(match.save())):
        assert (each.outcome.winners, each.outcome.reason) == (winners, "checkmate")
        gains = {seat: Decimal(9 if seat in winners else -10) for seat in FIRST + SECOND}
        assert (each.settlement.gains, each.disagreement) == (gains, None)


def test_two_sides_that_wait_for_each_other_draw():
    fen = "n5k1/5ppp/8/8/8/8/8/1R2K3[] w - - 0 1"
    assert play(bughouse(fen), "a:Rb8 b:Rb8").outcome.winners == ()


def test_two_clocks_run_at_once():
    match = bughouse(clock=Clock(main=60, increment=2), now=0)
    match.move("white_a", "e4", now=10)
    faces = match.clocks(25)
    assert {seat: face["seconds"] for seat, face in faces.items()} == {
        "white_a": 52,
        "black_a": 45,
        "white_b": 35,
        "black_b": 60,
    }
    match.pause(now=30)
    match.unpause(now=130)
    assert (match.deadline, match.late_seat) == (160, "white_b")
    with pytest.raises(Refused, match="time has run out"):
        match.move("black_a", "e5", now=161)
    match.tick(161)
    assert (match.outcome.winners, match.outcome.reason) == (FIRST, "timeout")


def test_a_side_that_waits_loses_on_time():
    match = play(bughouse(BACK_RANK, 0, clock=Clock(main=60), now=0), "a:Ra8", now=1)
    play(match, "b:e4", now=30).tick(61)
    assert (match.outcome.winners, match.outcome.reason) == (FIRST, "timeout")


def test_two_enemy_flags_at_once_are_a_draw():
    match = bughouse(clock=Clock(main=60), now=0)
    match.tick(60)
    assert (match.outcome.winners, match.outcome.reason) == ((), "timeout")
    assert Match.load(match.save()).disagreement is None


@pytest.mark.parametrize(
    "terms", [{"clock": Clock(main=60, wait=True)}, {"policy": Policy(wait_for_seats=True)}]
)
def test_all_clocks_start_together(terms):
    match = bughouse(**{"clock": Clock(main=60)} | terms, now=0)
    for seat in FIRST + SECOND:
        match.arrive(seat, now=500)
    assert play(match, "a:e4", now=500).clocks(510)["white_b"]["seconds"] == 50


@pytest.mark.parametrize(("moves", "reason"), [("a:e4", "aborted"), ("a:e4 a:f6 a:d4", "timeout")])
def test_silence_does_not_save_a_partner(moves, reason):
    match = play(bughouse(clock=Clock(main=600, first_move=30), now=0), moves, now=1)
    match.tick(30)
    assert match.outcome.reason == reason


def test_a_move_on_the_other_board_makes_none_stale():
    match = play(bughouse(), "a:e4 a:d5 a:exd5")
    for _ in range(2):
        match.move("white_b", "d4", ply=0)
    assert (match.version, match.turn) == (4, "black_a")


def test_all_four_agree_to_a_draw_and_one_resigns_for_two():
    match = play(bughouse(), "a:e4")
    with pytest.raises(Refused, match="no takebacks"):
        match.offer_takeback("white_a")
    for seat in FIRST + SECOND:
        assert match.outcome is None
        match.offer_draw(seat)
    assert match.outcome.reason == "agreement"
    match = bughouse()
    match.resign("black_b")
    assert match.outcome.winners == SECOND


def test_each_board_has_the_moves_that_pyffish_gives():
    for seed in range(sized(2, 40)):
        for match in random_match(loaded("bughouse"), seed, 120):
            fens = [board.position.fen() for board in match.boards]
            assert sum(map(str.isalpha, "".join(fen.split()[0] for fen in fens))) == 64
            for board, fen in (
                zip(match.boards, fens, strict=True) if match.version % 8 == 0 else ()
            ):
                assert coordinates(board.position) == sorted(
                    pyffish.legal_moves("bughouse", fen, [])
                )


@pytest.mark.parametrize(
    "text",
    [
        'extends = "bughouse"',
        'extends = "minishogi"\nrules.partners = true',
        'extends = "bughouse960"',
        'extends = "xiangqi"\nrules = { hands.zone = "half", partners = true }',
    ],
)
def test_a_match_is_stored_and_written_whole(text):
    *_, match = random_match(variantry.loads(text), 1, 80)
    fens = [board.position.fen() for board in match.boards]
    assert "gets:" in str(list(map(str, match.moves)))
    assert [board.position.fen() for board in Match.load(match.save()).boards] == fens
    (read,) = variantry.reads(variantry.writes(match.record()))
    for record in (read, pickle.loads(pickle.dumps(read))):
        assert [record.end.fen(), record.other_board.end.fen()] == fens
        assert record.order == match.record().order
    with pytest.raises(RecordError, match="cannot hold two boards"):
        variantry.writes(read, format="pgn")


def test_both_boards_are_shuffled_alike():
    first, second = Match(variantry.load("Bughouse960")).boards
    assert first.position == second.position


def test_secrets_are_refused():
    with pytest.raises(DefinitionError, match="cannot be combined"):
        variantry.loads('extends = ["fogofwar", "bughouse"]')


BPGN = """[Event "Club"]
[WhiteA "1"][WhiteAElo "1500"]
[BlackA "2"]
[WhiteB "3"]
[BlackB "4"]
[Result "0-1"]

{C:A short game}
1A. e4{179.5} 1B.e4{179.000} 1a. d5{178} 2A. exd5{170.25} 1b. P@e5{160} {C:A gift} (1b. c5)
{1 resigns} 0-1
"""


@pytest.mark.parametrize(
    "text", [BPGN, "\ufeff" + BPGN.replace("\n", "\r\n"), f"Our games\n\n{BPGN}\n\n"]
)
def test_bpgn_as_a_server_writes_it(text):
    (record,) = variantry.reads(text.encode())
    for each in (record, *variantry.reads(variantry.writes(record))):
        assert (each.order, each.outcome.winners) == ("abaab", SECOND)
        assert [node.clock for node in each.main_line] == [None, 179.5, 178, 170.25]
        assert each.other_board.main_line[-1].comment == "A gift 1 resigns"


def test_bpgn_names_the_board_of_a_wrong_move():
    with pytest.raises(RecordError, match=r"1b\. N@e5.*no knight in hand"):
        list(variantry.reads("1A. e4 1B. e4 1b. N@e5"))


def test_a_team_that_stays_away_wins_nothing():
    match = bughouse(
        clock=Clock(main=300, first_move=30), policy=Policy(wait_for_seats=True), now=0
    )
    match.arrive("white_b", now=0)
    play(match, "a:e4 a:e5 a:d4").tick(31)
    assert match.outcome.reason == "aborted"


def test_lag_counts_against_the_other_boards_flag_too():
    clocks = {seat: Clock(main=60.1 if seat == "white_b" else 60) for seat in FIRST + SECOND}
    match = bughouse(clock=clocks, now=0)
    match.move("white_a", "e4", now=60.2, lag=0.5)
    match.tick(60.2)
    assert Match.load(match.save()).outcome.winners == FIRST


@pytest.mark.parametrize(
    ("parent", "fen", "move"),
    [
        ('["antichess", "bughouse"]', "8/8/8/8/8/8/r7/R7[] b - - 0 1", "a:Rxa1"),
        (
            '"bughouse"\nrules = { check = false, mating_material = false, '
            'insufficient_material = false, extinction.pieces = "king" }',
            "4k2r/8/8/8/8/8/4Q3/4K3[] w - - 0 1",
            "a:Qxe8",
        ),
    ],
)
def test_a_win_by_another_goal_waits_for_nothing(parent, fen, move):
    variant = variantry.loads(f"extends = {parent}")
    assert play(Match([variant.position(fen), variant.start()]), move).outcome.winners == FIRST


def test_bpgn_without_the_file_of_a_pawn():
    (record,) = variantry.reads("1A. e4 1a. d5 2A. xd5 {[%clk 0:00:01.3]}")
    assert (str(record.moves[-1]), record.main_line[-1].clock) == ("e4d5", 1.3)


def test_bpgn_with_a_title_and_no_tags():
    (record,) = variantry.reads("My games\n\n1A. e4 1B. d4 *\n")
    assert record.order == "ab"
