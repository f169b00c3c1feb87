"""FEN4 and PGN4, in the forms that chess.com writes."""

import pytest
from records import line, one

import variantry
from variantry import InvalidPosition, Record, RecordError

TEAMS, FFA = variantry.load("fourplayer"), variantry.load("fourplayer-ffa")
START = (
    "R-0,0,0,0-1,1,1,1-1,1,1,1-0,0,0,0-0-x,x,x,yR,yN,yB,yK,yQ,yB,yN,yR,x,x,x/"
    "x,x,x,yP,yP,yP,yP,yP,yP,yP,yP,x,x,x/x,x,x,8,x,x,x/bR,bP,10,gP,gR/bN,bP,10,gP,gN/bB,bP,10,gP,gB/"
    "bQ,bP,10,gP,gK/bK,bP,10,gP,gQ/bB,bP,10,gP,gB/bN,bP,10,gP,gN/bR,bP,10,gP,gR/x,x,x,8,x,x,x/"
    "x,x,x,rP,rP,rP,rP,rP,rP,rP,rP,x,x,x/x,x,x,rR,rN,rB,rQ,rK,rB,rN,rR,x,x,x"
)
WANDERING = """\
[Variant "FFA"]
[RuleVariants "DeadKingWalking EnPassant PromoteTo=D"]
[Red "Ann"]
[Blue "Bob"]
[Yellow "Cy"]
[Green "Di"]
[Result "Ann: 0 - Bob: 1 - Di: 60 - Cy: 2"]

1. h2-h3 { date=2024-03-05T10:00:00.000Z clock=59500 } .. b7-c7 .. g13-g12 .. m8-l8
2. e2-e3 .. Ka7-b7R .. T .. l8-k8
3. Kh1-h2 .. Kb7-c6 .. Kg14-g13 .. k8-j8 ( .. m7-l7 )
4. R
"""


def fen4(fields, **cells):
    """A FEN4 with these first fields, and with the corners as empty cells, as older files have."""
    rows = (
        ",".join(cells.get(f"{file}{rank}", "1") for file in "abcdefghijklmn")
        for rank in range(14, 0, -1)
    )
    return f"{fields}-\n" + "/\n".join(rows)


def game(name, fen, moves):
    return one(f'[Variant "{name}"]\n[StartFen4 "{fen}"]\n\n{moves}')


def moves_of(record):
    return variantry.writes(record).split("\n\n")[1]


KINGS = {"h1": "rK", "a7": "bK", "g14": "yK", "n8": "gK"}
PLAIN = "R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0"


def test_the_start():
    assert TEAMS.start().info()["fen4"] == FFA.start().info()["fen4"] == START
    older = START.replace("x,x,x,8,x,x,x", "14").replace("x,x,x", "3").replace("/", "/\r\n")
    assert TEAMS.position(START) == TEAMS.position(older) == TEAMS.position("4PC") == TEAMS.start()


@pytest.mark.parametrize(
    ("name", "kings"),
    [("4PCo", "h1 a8 g14 n7"), ("4PCb", "h1 a7 h14 n7"), ("4PCn", "h1 a7 h14 n8"), ("4PCrg", "g1 a8 g14 n8")],
)  # fmt: skip
def test_the_other_set_ups(name, kings):
    position = TEAMS.position(name)
    assert {cell for cell, p in position.pieces().items() if p.name == "king"} == set(kings.split())
    assert position.info()["fen4"].startswith("R-0,0,0,0-1,1,1,1-1,1,1,1-")
    assert f'[StartFen4 "{name}"]' in variantry.writes(position)


@pytest.mark.parametrize(
    ("king", "short", "long"), [("a7", "a7a5", "a7a9"), ("a8", "a8a10", "a8a6")]
)
def test_the_short_wing_is_the_one_nearer_the_king(king, short, long):
    cells = {"h1": "rK", king: "bK", "g14": "yK", "n8": "gK", "a4": "bR", "a11": "bR"}
    both = TEAMS.position(fen4("B-0,0,0,0-1,1,1,1-1,1,1,1-0,0,0,0-0", **cells))
    assert (str(both.move("O-O")), str(both.move("O-O-O"))) == (short, long)
    assert both.info()["fen4"].startswith("B-0,0,0,0-0,1,0,0-0,1,0,0-")
    only = TEAMS.position(fen4("B-0,0,0,0-0,1,0,0-0,0,0,0-0,0,0,0-0", **cells))
    assert [str(move) for move in only.legal_moves() if "castle" in move.tag] == [short]


def test_en_passant():
    before = FFA.position(fen4(PLAIN, **KINGS, d2="rP", c4="bP"))
    after = before.after("d2-d4")
    assert "-0-{'enPassant':('d3:d4','','','')}-x," in after.info()["fen4"]
    taken = FFA.position(after.info()["fen4"]).after("c4xd3")
    assert "d4" not in taken.pieces() and taken.info()["points"]["blue"] == 1


@pytest.mark.parametrize("dead", ["dyP", "dP"])
def test_dead_pieces_and_points(dead):
    fields = "G-0,0,1,0-0,0,0,0-0,0,0,0-3,0,7,21-12-{'flagged':(null,null,true,null)}"
    position = FFA.position(fen4(fields, **KINGS | {"g14": "dyK"}, h8=dead, f5="rD"))
    assert (position.out, position.at("h8").side, position.at("f5").name) == (
        ("yellow",),
        "yellow",
        "promoted queen",
    )
    assert position.info()["points"] == {"red": 3, "blue": 0, "yellow": 7, "green": 21}
    assert position.info()["fen4"].startswith(f"{fields}-x,x,x,3,dyK,4,x,x,x/")


def test_a_dead_pawn_goes_to_a_side_that_could_have_left_it_there():
    fields = "B-1,0,1,0-0,0,0,0-0,0,0,0-0,0,0,0-0"
    position = FFA.position(fen4(fields, a7="bK", n8="gK", h8="dP", h7="dP"))
    assert (position.at("h8").side, position.at("h7").side) == ("yellow", "red")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (START[:-2], "rank 1 needs 14 cells"),
        (START.replace("-0,0,0,0-0-", "-0-"), "a FEN4 has the side to move"),
        (fen4(PLAIN, **KINGS, h7="X"), "is a wall"),
        (fen4(PLAIN, **KINGS, h7="rδ"), "rank 7 is not a piece"),
        (fen4(PLAIN, **KINGS, h7="dP"), "is dead, but"),
        (fen4(PLAIN, **KINGS, a1="rP"), "has a hole"),
        (fen4(PLAIN + "-{'lives':(3,3,3,3)}", **KINGS), 'no rule for "lives"'),
        (fen4(PLAIN + "-{'resigned':(null,true,null,null)}", **KINGS), "still wanders"),
    ],
    ids=range(8),
)
def test_a_fen4_that_cannot_be_used(text, cause):
    with pytest.raises(InvalidPosition, match=cause):
        FFA.position(text)


def test_a_team_game_is_written_as_it_was_read():
    moves = (
        "1. h2-h3 ( 1.. Nj1-i3 .. Na5-c6 ) .. b4-c4 { Solid. } .. g13-g12 ( .. h13-h12 .. m8-l8+\n"
        "2. Qg1xm7+ ) .. m8-l8\n2. Bi1-h2 .. c4-d4 .. R"
    )
    tags = '[Variant "Teams"]\n[Result "0-1"]\n[Termination "Yellow resigned. 0-1"]\n'
    record = one(tags + moves)
    assert (record.outcome.winners, record.outcome.reason) == (("blue", "green"), "resignation")
    assert moves_of(record) == moves
    record.tags.clear()
    assert tags.partition("\n")[2] in variantry.writes(record)


def test_termination_says_who_left_a_team_game():
    record = one('[Variant "Teams"]\n[Termination "Green forfeit on time. 1-0"]\n1. h2-h3 .. T')
    assert (record.main_line[-1].side, record.end.outcome().winner) == ("green", "red")


def test_the_old_set_up_is_recognised_by_its_moves():
    record = one("1. h2-h3 .. b8-c8 .. g13-g12 .. m7-l7\n2. Qg1xQn8+ .. Qa7xQh14+")
    assert record.start == TEAMS.position("4PCo")


def test_promotions():
    start = fen4(PLAIN, **KINGS, e7="rP", e10="rP")
    assert line(game("Teams", start, "1. e10-e11=R")) == "e10e11r"
    for letter in "DQ":
        record = game("FFA", fen4(PLAIN, **KINGS, e7="rP"), f"1. e7-e8={letter}")
        assert moves_of(record) == "1. e7-e8=D+"


def test_mate():
    start = fen4(PLAIN, **KINGS, d13="rR", k5="rR")
    assert (
        game(
            "Teams",
            fen4(PLAIN, **KINGS, m4="rR", k11="rR"),
            "1. Rk11-n11+ .. Ka7-a8 .. Kg14-g13 .. #",
        )
        .end.outcome()
        .winner
        == "red"
    )
    # On chess.com, yellow is out before blue moves. By our rules it is out when its turn comes.
    at_once = game("FFA", start, "1. Rk5-k14+# { clock=1000 } .. Ka7-a8")
    assert (line(at_once), at_once.main_line[1].clock) == ("k5k14 out:y:checkmate a7a8", 1)
    assert at_once.end.info()["points"]["red"] == 20
    assert moves_of(at_once) == "1. Rk5-k14+# { clock=1000 } .. Ka7-a8"
    ours = Record(FFA.position(start).after("k5k14", "a7a8"))
    assert moves_of(ours) == "1. Rk5-k14+ .. Ka7-a8 .. #"
    assert one(variantry.writes(ours)) == ours


def test_a_side_that_leaves_between_turns_gets_its_letter_in_its_turn():
    position = FFA.start().after("h2h3").put_out("green").after("b7c7", "g13g12", "e2e3")
    assert moves_of(position) == (
        "1. h2-h3 { [%out g:resignation] } .. b7-c7 .. g13-g12 .. R { [%earlier] }\n2. e2-e3"
    )


def test_a_comment_that_looks_like_a_command_stays_text():
    record = Record(FFA.start().after("h2h3"))
    record.main_line[1].comment = "a [%out b:resignation] [%nag 3] clock=5"
    assert one(variantry.writes(record)) == record


def test_wandering_kings_and_the_points_of_the_site():
    record = one(WANDERING)
    assert record.main_line[1].clock == 59.5
    assert {c for c, p in record.end.pieces().items() if p.name == "king"} == {
        "h2",
        "c6",
        "g13",
        "n8",
    }
    assert record.outcome.scores == {"red": 0, "blue": 1, "yellow": 2, "green": 60}
    assert record.outcome.ranking == (("green",), ("yellow",), ("blue",), ("red",))
    assert [note.reason[:12] for note in record.notes] == [
        "blue's king ",
        "yellow's kin",
        "the Result t",
    ]
    assert moves_of(record) == WANDERING.split("\n\n")[1].strip()
    with pytest.raises(RecordError, match="PGN cannot hold a move out of turn"):
        variantry.writes(record, format="pgn")
    with pytest.raises(RecordError, match=r"only in single steps"):
        one(WANDERING.replace("Kb7-c6", "O-O"))


@pytest.mark.parametrize(
    ("tag", "cause"),
    [('[RuleVariants "EnPassant KotH"]', 'does not have the rule "KotH"'), ('[RuleVariants "PromoteTo=R"]', "PromoteTo=R"), ('[StartFen4 "2PC"]', "StartFen4: ")],
)  # fmt: skip
def test_other_games_of_the_site_are_refused(tag, cause):
    with pytest.raises(RecordError, match=cause) as refusal:
        one(f'[Variant "FFA"]\n{tag}\n1. h2-h3')
    assert refusal.value.line == 2
