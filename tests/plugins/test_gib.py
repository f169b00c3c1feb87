"""GIB, the format of janggi."""

import pytest
from records import as_people_save, line, one

import variantry

GAME = """\
[대회명 "연습"]
[초대국자 "가"]
[초차림 "마상상마"]
[한차림 "상마상마"]
[총수 "6"]
[대국결과 "한 시간승"]

{시작}
1. 79졸78 2. 18마37 {좋은 수} 3. 02楚馬83 <0> 4. 한수쉼
5.09차49병 6. 19차49차
"""


def test_a_game():
    record = one(GAME)
    assert record.start.fen().startswith(
        "rbna1abnr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RNBA1ABNR w"
    )
    assert line(record) == "i4h4 h10g8 b1c3 e9e9 i1i7 i10i7"
    assert (record.outcome.winner, record.outcome.reason) == ("red", "timeout")
    assert (record.root.comment, record.main_line[2].comment) == ("시작", "좋은 수")
    assert not record.notes
    again = one(text := variantry.writes(record))
    assert '[White "가"]' in text and (again.end, again.outcome) == (record.end, record.outcome)


def test_as_people_save_it():
    joined = GAME.encode("cp949") + b"\xff\x1a\r\n"
    for data in (*as_people_save(GAME, "cp949"), joined):
        assert one(data) == one(GAME)
    assert list(variantry.reads(joined * 2)) == [one(GAME)] * 2


def test_a_handicap_board():
    board = (
        "차마상사1사상1차/4장/1포5포/졸1졸1졸1졸1졸///兵1兵1兵1兵1兵/1包5包/4將/車馬象士1士象馬車"
    )
    record = one(f'[판 "{board} 한 접장기"]\n1. 41병42')
    assert record.start.fen().split()[0].endswith("/4K4/RNBA1AB1R")
    assert (record.start.turn, line(record)) == ("red", "a7b7")


def test_generals_that_go_on_facing_each_other_show_the_rules():
    record = one('[판 "4장//////졸//4將/ 초"]\n1. 41졸31 2. 25장15 3. 31졸32')
    assert record.variant.name == "janggimodern" and "read as" in record.notes[0].reason


@pytest.mark.parametrize("han", ['[한차림 "마상마상"]', ""], ids=["mirrored", "missing"])
def test_the_moves_show_hans_set_up(han):
    record = one(f'[초차림 "마상상마"]\n{han}\n1. 79졸78 2. 18마37 3. 71졸72 4. 13마34')
    assert record.start.fen().startswith("rbna1abnr") and "상마상마" in record.notes[0].reason


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("79졸78", "79졸59", "move 1. 79졸59"),
        ("79졸78", "79차78", "the piece on i4 is"),
        ("79졸78", "79X78", "it is not a move"),
        ("상마상마", "마마마마", "not a set-up"),
        ("19차49차", "19차49차 {", "no closing }"),
        ('[총수 "6"]', '[판 "차/차"]', "start position"),
        ("한수쉼", "한수쉼 " * 100_000, "100,000 moves"),
    ],
    ids=range(7),
)
def test_one_bad_game_costs_no_other(old, new, cause):
    errors = []
    records = list(variantry.reads(GAME + GAME.replace(old, new) + GAME, on_error=errors.append))
    assert [record.number for record in records] == [1, 3]
    assert cause in str(errors[0]) and errors[0].line > 10
