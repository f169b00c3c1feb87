"""The terms that every condition has. The manual's list is built from their docstrings.

Those with no body here run as the parts in `parts.py` and `sets.py`.
"""
# mypy: disable-error-code="empty-body"

from itertools import product

from variantry import Move, Position

from .. import roles
from ..support.lines import line_through
from ..support.other_rules import in_hand as pieces_in_hand
from .cells import as_cells, at_least, cells_in, holding, in_rows
from .facts import Facts
from .terms import Cells, Kind, Rays, term


def pieces(facts: Facts, kinds: tuple[str, ...] | None, sides: tuple[str, ...] | None) -> int:
    return holding(facts.placement, facts.geometry.marks(kinds, sides))


def _move(facts: Facts) -> Move:
    assert facts.move is not None
    return facts.move


@term("the start of the move", "move")
def origin(facts: Facts) -> Cells:
    """The cell that the piece leaves. It is the king's in castling. A drop, a wall or a rotation
    has none.
    """


@term("the end of the move", "move")
def target(facts: Facts) -> Cells:
    """The cell on which the piece lands. There is none for a pass, a wall or a rotation."""


@term("where the move captures", "move")
def captured(facts: Facts) -> Cells:
    """The cells on which the move itself captures. An explosion or an `effect` does not count."""


@term("the move captures", "move")
def captures(facts: Facts) -> bool:
    """Whether it captures in that way."""


@term("the piece that is played is a {}", "move")
def piece_is(facts: Facts, piece: Kind) -> bool:
    """Whether the piece that moves or is dropped is of that kind."""
    played = _move(facts).piece
    return played is not None and played.name == piece


@term("the move promotes", "move")
def promotes(facts: Facts) -> bool:
    """Whether the piece changes as it arrives."""
    return _move(facts).becomes is not None


@term("the piece becomes a {}", "move")
def becomes(facts: Facts, piece: Kind) -> bool:
    """Whether it changes into that kind."""
    new = _move(facts).becomes
    return new is not None and new.name == piece


@term("the move brings a piece onto the board", "move")
def drops(facts: Facts) -> bool:
    """Whether the piece is dropped or placed."""


@term("the move has the tag {}", "move")
def tagged(facts: Facts, tag: str) -> bool:
    """Whether the move has that [tag](python.md#words-that-a-program-can-rely-on), as in 'pass'."""
    return _move(facts).tag == tag


@term("held by you", "board")
def own(facts: Facts) -> Cells:
    """The cells of your pieces."""
    return pieces(facts, None, (facts.side,))


@term("held by an enemy", "board")
def enemy(facts: Facts) -> Cells:
    """The cells of your enemies' pieces."""
    return pieces(facts, None, facts.variant.enemies(facts.side))


@term("held by an ally", "board")
def ally(facts: Facts) -> Cells:
    """The cells of the pieces of the other sides in your team."""
    return pieces(facts, None, facts.variant.allies(facts.side))


@term("empty", "board")
def empty(facts: Facts) -> Cells:
    """The cells with no piece."""
    return int(facts.geometry.everywhere) ^ pieces(facts, None, None)


@term("held by the same kind of piece as a cell {}", "board")
def same_kind(facts: Facts, cells: Cells) -> Cells:
    """The cells of all pieces, of any side, that are of a kind which stands on these cells."""


@term("next to a cell {}", "nothing")
def neighbours(facts: Facts, cells: Cells) -> Cells:
    """The cells that touch one of these, even at a corner."""


@term("next to at least {1} cells {0}", "nothing")
def next_to_many(facts: Facts, cells: Cells, times: int) -> Cells:
    """The cells that touch at least that many of these."""
    return at_least(map(facts.geometry.touching.__getitem__, cells_in(cells)), times)


@term("on or next to a cell {}", "nothing")
def around(facts: Facts, cells: Cells) -> Cells:
    """These cells together with their `neighbours`."""


@term("edge to edge with a cell {}", "nothing")
def beside(facts: Facts, cells: Cells) -> Cells:
    """The cells that share an edge with one of these."""


@term("just below a cell {}", "nothing")
def below(facts: Facts, cells: Cells) -> Cells:
    """The cells just below these, as the first side sees the board. On cubes, a layer below."""


@term("at the edge of the board", "nothing")
def edge(facts: Facts) -> Cells:
    """The cells that lack a neighbour, at the edge of the board or a hole, or at a line's end."""
    board = facts.variant.board
    if board.lines:
        return as_cells(
            end for line in board.lines if line[0] != line[-1] for end in (line[0], line[-1])
        )
    return as_cells(at for at in board.cells if len(board.neighbours(at)) < len(board.edges))


@term("on the file of a cell {}", "nothing")
def file(facts: Facts, cells: Cells) -> Cells:
    """The whole files that these cells are on."""


@term("on the rank of a cell {}", "nothing")
def rank(facts: Facts, cells: Cells) -> Cells:
    """The whole ranks that these cells are on."""


@term("between a cell {} and a cell {}", "nothing")
def between(facts: Facts, cells: Cells, others: Cells) -> Cells:
    """The cells on a straight or diagonal line between one of the first and one of the second."""
    inner, ends = facts.variant.board.between, cells_in(others)
    return as_cells(at for one in cells_in(cells) for other in ends for at in inner(one, other))


@term("one step beyond, on the line from a cell {} through a cell {}", "nothing")
def beyond(facts: Facts, cells: Cells, others: Cells) -> Cells:
    """The next cells on the straight or diagonal lines from the first ones through the second."""
    pairs = product(cells_in(cells), cells_in(others))
    return as_cells(at for pair in pairs for at in line_through(facts.variant, *pair)[0][:1])


@term("reached from a cell {} by the move {}", "board")
def reach(facts: Facts, cells: Cells, betza: Rays) -> Cells:
    """Where a piece of yours with that move could land from these cells, whatever stands there."""


@term("attacked from a cell {}", "board")
def attacked_by(facts: Facts, cells: Cells) -> Cells:
    """Where the pieces on these cells could land to capture, whatever stands there. So this
    includes the friends that they guard. Pins and other conditions do not count.
    """


@term("attacked from at least {1} cells {0}", "board")
def attacked_by_many(facts: Facts, cells: Cells, times: int) -> Cells:
    """The cells that at least that many of those pieces attack."""
    landings, placement = facts.geometry.attacks.landings, facts.placement
    return at_least((as_cells(landings(placement, [at])) for at in cells_in(cells)), times)


@term("joined to a cell {} through cells {}", "nothing")
def connected(facts: Facts, cells: Cells, through: Cells) -> Cells:
    """The first cells, and those of the second that a chain of shared edges joins to them."""


@term("in a row of cells {} that is at least {} long", "nothing")
def in_row(facts: Facts, cells: Cells, length: int) -> Cells:
    """Those of the cells that lie in an unbroken straight or diagonal row of at least that many."""
    return in_rows(cells, facts.geometry.lines, length) if length <= cells.bit_count() else 0


@term("the number of cells {}", "nothing")
def count(facts: Facts, cells: Cells) -> int:
    """How many cells there are."""


@term("the distance from a cell {} to a cell {}", "nothing")
def distance(facts: Facts, cells: Cells, others: Cells) -> int:
    """The fewest steps of a king from one set to the other, or 9999 if one is empty."""


@term("the number of pieces in your hand")
def hand(facts: Facts) -> int:
    """How many pieces you have in hand."""
    return len(pieces_in_hand(facts.view, facts.side))


@term("the number of pieces of the kind {} in your hand")
def in_hand(facts: Facts, piece: Kind) -> int:
    """How many of that kind you have in hand."""
    return sum(each.name == piece for each in pieces_in_hand(facts.view, facts.side))


@term("the number of your prisoners")
def prisoners_taken(facts: Facts) -> int:
    """How many pieces you have taken, if the rule `prisoners` counts them."""
    rules = facts.variant.having(roles.Prisoners)[:1]
    return sum(rule.taken(facts.view, facts.side) for rule in rules)


@term("you are in check", "history")
def in_check(facts: Facts) -> bool:
    """Whether you are in check."""


@term("a part of the turn is still due")
def mid_turn(facts: Facts) -> bool:
    """Whether the side to move has yet to play a special part of its turn, such as a rotation."""
    return facts.view.due is not None


@term("the move number", "history")
def move_number(facts: Facts) -> int:
    """The move number, as in a FEN. During a move, it is that of the position before."""
    return int(getattr(facts.view, "before", facts.view).number)


@term("the number of times that the position has occurred", "history")
def repeated(facts: Facts) -> int:
    """How often the position has occurred, counting this time."""
    view = facts.view
    if isinstance(view, Position):
        return len(list(view.recall(Position.repetition_key, view.repetition_key())))
    return 1 + len(
        list(view.before.recall(Position.repetition_key, view.freeze().repetition_key()))
    )


@term("{1}, provided that {0}", "nothing")
def only_if(facts: Facts, test: bool, cells: Cells) -> Cells:
    """The cells if the test holds, and otherwise none."""


@term("always", "nothing")
def true(facts: Facts) -> bool:
    """It always holds."""
    return True


@term("nowhere", "nothing")
def nowhere(facts: Facts) -> Cells:
    """The set with no cell."""
    return 0


# For these terms, the table of `Geometry` that gives the answer for each cell.
TABLES: dict[object, str] = {
    neighbours: "touching",
    around: "around",
    beside: "beside",
    below: "below",
    file: "files",
    rank: "ranks",
}
