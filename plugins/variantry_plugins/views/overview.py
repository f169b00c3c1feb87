"""What a rules page says before the pieces: the board, the order of play, and the basic terms."""

from collections.abc import Iterator

from variantry import Variant

from .. import roles
from ..diagrams.layout import has_moving_pieces, is_named_by_lines
from ..diagrams.rule_shapes import pits
from ..support.directions import has_points, is_cubic, is_hexagonal, is_step
from ..support.other_rules import has, with_hooks
from ..support.phrases import UNNAMED, cell_word, cells_in_words, series, side_words, zone_words

_FACINGS = {0: "up", 90: "to the right", 180: "down", 270: "to the left"}


def summary(variant: Variant, first: str | None) -> str:
    """`first` is the side that moves first, if that is known."""
    return " ".join([*_board(variant), *_sides(variant, first)])


def _noun(variant: Variant) -> str:
    return "pit" if len(pits(variant)) == len(variant.board.cells) else cell_word(variant)


def _board(variant: Variant) -> Iterator[str]:
    board, cell = variant.board, _noun(variant)
    size, names = f"{board.files} by {board.ranks}", series(board.layer_names, "and")
    whole = board.files * board.ranks * board.layers
    if has_points(board):
        yield f"The board has {len(board.cells)} {cell}s{', joined by lines' * bool(board.lines)}."
        return
    if is_cubic(board):
        yield f"The board is a block of {size} by {board.layers} cubes (cells)."
        yield f"Its layers are {names}, from the lowest." * (board.layers > 1)
    elif is_hexagonal(board):
        kind = "points, each with up to six neighbours" if cell == "point" else "hexagons (cells)"
        yield f"The board has {len(board.cells) // board.layers} {kind}."
    else:
        yield f"The board has {size} {cell}s."
    if board.layers > 1 and not is_cubic(board):
        yield f"There are {board.layers} such boards (layers), named {names}."
    if len(board.cells) < whole and (
        not is_hexagonal(board) or variant.definition()["board"].get("absent")
    ):
        yield (
            f"Some {cell}s are left out, so that {len(board.cells)} remain. No piece can stand "
            "where one is missing, and only a leap can cross the gap."
        )


def _sides(variant: Variant, first: str | None) -> Iterator[str]:
    sides = variant.sides
    if not sides[2:]:
        yield from [f"{_capital(side_words(first))} moves first."] if first else ()
        return
    at = sides.index(first or sides[0])
    yield f"The sides move in the order {', '.join(sides[at:] + sides[:at])}."
    if teams := [series(team, "and") for team in variant.teams if team[1:]]:
        yield " ".join(f"{team.capitalize()} are a team." for team in teams)
        yield "Allies win or lose together, and never capture each other's pieces."
    plays_on = variant.definition().get("team_plays_on")
    if teams:
        yield (
            f"A team loses when {'all of its sides have' if plays_on else 'one of its sides has'} "
            "lost."
        )
    if len(variant.teams) > 2 or plays_on:
        unit = "team" if teams else "side"
        yield (
            f"A side that loses or resigns is out, and the others play on until one {unit} is left."
        )
        if not variant.having(roles.LiveScore):
            yield f"That {unit} then wins."
        if not variant.having(roles.AfterOut):
            yield "The pieces of a side that is out stay on the board, and never move or attack."


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def zone_terms(variant: Variant, text: str) -> list[str]:
    """Sentences that define the zones which the text names."""
    return [
        f"{_capital(zone_words(name))} means {cells_in_words(variant, zone)}."
        for name, zone in variant.zones.items()
        if zone_words(name) in text
    ]


def terms(variant: Variant) -> list[str]:
    """Sentences that define the words which the other texts use."""
    found = [_names(variant), "In a turn you make one move, unless a rule says otherwise."]
    has_moving_rule = with_hooks(variant, "add_rays", "alter_moves", but=roles.Stacks)
    if has_moving_pieces(variant) or has_moving_rule:
        found += filter(None, [_forward(variant), _straight(variant), *_moving(variant)])
        if not (has(variant, roles.NoMove, roles.Passing)):
            found.append("If you have no legal move, and no rule says otherwise, it is a draw.")
    return found


def _names(variant: Variant) -> str:
    board, cell = variant.board, _noun(variant)
    example = board.names[board.at(board.files // 2, board.ranks // 2) or 0]
    if not is_named_by_lines(board):
        text = f"Each {cell} has a name of its own, such as {example}."
        if has_points(board):
            return " ".join([text, *_lines_of_points(variant)])
        if set(board.file_names) != {UNNAMED}:
            text += f" A file is a line of {cell}s whose names all have the same letter."
        if set(board.rank_names) != {UNNAMED}:
            text += f" A rank is a line of {cell}s whose names all have the same number."
        return text
    files, ranks = map(_span, (board.file_names, board.rank_names))
    lines = f"The files {files} are the columns of the board, and the ranks {ranks} are its rows."
    if is_hexagonal(board):
        lines = (
            f"The files {files} and the ranks {ranks} are lines of {cell}s that cross each other."
        )
    if variant.definition()["board"].get("ranks_by_file"):
        lines = (
            f"The files {files} are lines of {cell}s. In each, the ranks count from its lowest "
            f"{cell}."
        )
    parts = "layer, file and rank" if board.layers > 1 else "file and rank"
    return f"{lines} A {cell} is named by its {parts}, as in {example}."


def _lines_of_points(variant: Variant) -> Iterator[str]:
    """Other texts may name a file or a rank, if all its points have that in their names."""
    board = variant.board
    for word, way, names, line_of in (
        ("file", "column", board.file_names, board.file),
        ("rank", "row", board.rank_names, board.rank),
    ):
        for index, name in enumerate(names):
            own = [board.names[cell] for cell in board.cells if line_of(cell) == index]
            if name != UNNAMED and own[1:]:
                yield f"A {word} is a {way}, so {word} {name} is {series(own, 'and')}."
                break


def _span(names: tuple[str, ...]) -> str:
    """Such as "a to h", or "A to T (without I)"."""
    names = tuple(name for name in names if name != UNNAMED)
    ends = [ord(name[0]) for name in (names[0], names[-1])] if names[0].isalpha() else [0, 0]
    missing = [chr(code) for code in range(*ends) if chr(code) not in names]
    return f"{names[0]} to {names[-1]}" + f" (without {series(missing, 'and')})" * bool(missing)


def _forward(variant: Variant) -> str:
    ways = (
        f"{_FACINGS.get(degrees, f'{degrees} degrees clockwise from up')} for {side}"
        for side in variant.sides
        for degrees in [variant.facing(side)]
    )
    text = f"In the picture of the board, forward is {series(ways, 'and')}."
    if is_cubic(variant.board):
        turned = [side for side in variant.sides if variant.facing(side) == 180]
        text += " In a move, up means to a higher layer"
        text += f", but for {series(turned, 'and')} to a lower one." if turned else "."
    return text


def _straight(variant: Variant) -> str:
    if is_cubic(variant.board):
        return (
            "A straight step goes through a face of the cube, so it changes only one of the file, "
            "the rank and the layer. A diagonal step changes two of them by one, and a step "
            "through a corner changes all three."
        )
    if is_hexagonal(variant.board):
        return (
            "A straight step goes through one of the six edges of a hexagon. A diagonal step goes "
            "through one of its six corners, and passes between two neighbours to the hexagon "
            "behind them. Pieces on those two do not block it."
        )
    return ""


def _moving(variant: Variant) -> Iterator[str]:
    board, cell = variant.board, cell_word(variant)
    legs = [leg for kind in variant.kinds.values() for way in kind.moves for leg in way.legs]
    moves = [f"moves to an empty {cell}"] * any(leg.moves for leg in legs)
    captures = ["captures an enemy piece by landing on it. The captured piece leaves the board"]
    if ways := moves + captures * any(leg.captures for leg in legs):
        yield f"A piece {', or '.join(ways)}."
    if any(leg.limit != 1 and is_step(board, leg.leap) for leg in legs):
        yield (
            f"A piece that goes several {cell}s along a line cannot pass another piece, unless "
            "its description says so."
        )
    if leaps := [leg for leg in legs if not (is_step(board, leg.leap) or board.lines)]:
        across = "after a turn of 60 degrees" if is_hexagonal(board) else "at a right angle to that"
        yield (
            f"A leap of 2 by 1 ends 2 {cell}s away in a straight line and 1 more {across}. "
            "Other leaps are measured in the same way."
            + (
                " A leap passes over any pieces, unless its description says that they are in "
                "its way."
            )
            * any(not leg.blockable for leg in leaps)
        )
