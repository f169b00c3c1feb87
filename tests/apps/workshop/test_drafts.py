"""What the service does for a draft: writing its start, and giving it a heading of its own."""

import pytest

import variantry
from variantry import Refused
from variantry_apps.service.workshop import headings, starts


def written(text, **changes):
    found = starts.opened(text)
    return starts.written(found | {"definition": text} | changes)


@pytest.mark.parametrize(
    "name", ["glinski", "morris", "alice", "fourplayer", "backgammon", "seirawan", "jieqi", "go"]
)
def test_a_start_that_is_left_alone_stays_the_same(name):
    start = written(f'extends = "{name}"')["start"]
    assert variantry.loads(f'extends = "{name}"\nstart = "{start}"').start().fen() == (
        variantry.load(name).start().fen()
    )


@pytest.mark.parametrize(
    ("name", "start", "wanted"),
    [
        ("threecheck", "r3k3/8/8/8/8/8/8/4K3", "r3k3/8/8/8/8/8/8/4K2R b Kq"),
        ("chess", "r3k3/8/8/8/8/8/8/4K3 w q - 0 1", "r3k3/8/8/8/8/8/8/4K2R b Kq"),
        ("chess", "r3k3/8/8/8/8/8/8/4K3 w", "r3k3/8/8/8/8/8/8/4K2R b - - 0 1"),
        ("crazyhouse", "r3k3/8/8/8/8/8/8/8[Nn]", "r3k3/8/8/8/8/8/8/4K2R[Nn] b Kq"),
    ],
)
def test_rights_follow_the_pieces_unless_the_designer_has_limited_them(name, start, wanted):
    pieces = {"a8": "r", "e8": "k", "e1": "K", "h1": "R"}
    found = written(f'extends = "{name}"\nstart = "{start}"', pieces=pieces, turn="black")
    assert found == {"start": wanted, "problem": "", "turn": "black"}


def test_a_side_that_begins_in_check_keeps_its_rights():
    pieces = {"a8": "r", "e8": "k", "e1": "K", "e4": "R"}
    found = written('extends = "chess"', pieces=pieces, turn="black")
    assert found["start"] == "r3k3/8/8/8/4R3/8/8/4K3 b q"


@pytest.mark.parametrize("name", ["xiangqi", "duck", "shogi", "hex"])
def test_a_start_that_does_not_fit_can_be_replaced(name):
    text = f'extends = "{name}"\nstart = "1/1"'
    assert starts.opened(text)["pieces"] is None
    pieces = {cell: piece.token for cell, piece in variantry.load(name).start().pieces().items()}
    assert written(text, pieces=pieces)["problem"] == ""


def test_a_start_that_is_not_yet_legal_is_read():
    found = starts.opened('extends = "xiangqi"\nstart = "9/9/9/9/A8/9/9/9/9/9 b"')
    assert (found["pieces"], found["turn"]) == ({"a5": "A"}, "black")


def test_what_cannot_be_set_by_hand():
    cells = {file + rank for file in "abcdefgh" for rank in "18"}
    assert set(starts.opened('extends = "chess960"')["arranged"]["shuffle"]) == cells
    assert starts.opened('extends = "kalah"')["palette"] == []
    for text in ("extends = ", 'extends = "chss"', 'extends = "chess"\nboard.files = 0'):
        with pytest.raises(Refused, match="mend the other problems"):
            starts.opened(text)
    with pytest.raises(Refused, match="depends on an option"):
        starts.opened('extends = "go"\noptions.s.default = ""\nstart = { option = "s" }')


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        ('title = "Chess"\ndescription = "The standard game."', {}),
        ('title = "chess"\nrules.castling = false', {"title": "chess (edited)"}),
        ('title = "Atomic960"', {"title": "Atomic960 (edited)"}),
        ('description = "The standard game."\nrules.castling = false', {"description": ""}),
        ('title = "Mine"\ndescription = "No castling."\nrules.castling = false', {}),
    ],
)
def test_only_the_installed_game_has_its_heading(lines, wanted):
    assert headings.own_heading(variantry.loads(f'extends = "chess"\n{lines}')) == wanted
