"""Whatever a rule or a designer adds, a move's text reads back as that move and as no other."""

import pytest

import variantry
from variantry import IllegalMove, Move, Rule, hookimpl


class Teleport(Rule):
    """The piece in the first corner but one may go to any empty cell of the third rank."""

    name = "teleport"
    spelling = "{}~{}"

    def teleports(self, position, origin, rank):
        names, piece = self.variant.board.names, position.at(origin)
        for cell in self.variant.zone(rank) if piece and piece.side == position.turn else ():
            if position.at(cell) is None:
                text = self.spelling.format(names[origin], names[cell])
                yield Move(text, piece, origin, cell, tag="teleport")

    @hookimpl
    def add_moves(self, position):
        return [*self.teleports(position, 1, "own3"), *self.teleports(position, 1, "own5")]

    @hookimpl
    def why_withheld(self, position):
        return [(move, "a rook cannot teleport") for move in self.teleports(position, 0, "own3")]


class Suffixed(Teleport):
    name = "suffixed"
    spelling = "{}{}t"


def reads_back(position, move):
    for notation in position.variant.notations:
        assert position.move(position.write(move, notation), notation) == move
    (record,) = variantry.reads(variantry.writes(position.after(move)))
    assert record.moves == [move]


@pytest.mark.parametrize("rule", [Teleport, Suffixed])
@pytest.mark.parametrize("game", ["chess", "xiangqi"])
def test_an_added_move_between_the_same_cells(game, rule, install):
    install(rule)
    start = variantry.loads(f'extends = "{game}"\nrules.{rule.name} = true').start()
    for move in (move for move in start.legal_moves() if move.origin == 1):
        reads_back(start, move)


def test_a_move_with_its_own_spelling_is_meant_only_by_that(install):
    install(Teleport)
    start = variantry.loads('extends = "chess"\nrules.teleport = true').start()
    assert (str(start.move("Nc3")), start.write("b1~d3")) == ("b1c3", "b1~d3")
    for text, reason in [
        ("Nd3", "no such move"),
        ("a1a3", "blocked"),
        ("a1~a3", "cannot teleport"),
    ]:
        with pytest.raises(IllegalMove, match=reason):
            start.move(text)


def test_two_elephants_that_go_the_same_way():
    position = variantry.load("xiangqi").position("4k4/9/9/9/9/9/9/6B2/9/3K2B1R w")
    for move in ("g2e4", "g0e2"):
        reads_back(position, position.move(move))
