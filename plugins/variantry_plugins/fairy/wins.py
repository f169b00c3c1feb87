"""The options for the ways to win other than checkmate."""

from . import betza
from .castling import castling_goal
from .game import Game, Table, names, unless_default
from .ini import Unsupported
from .options import COLOURS
from .promotion import can_become

LINES = {
    "rank": ("connectHorizontal", [(1, 0)]),
    "file": ("connectVertical", [(0, 1)]),
    "diagonal": ("connectDiagonal", [(1, 1), (1, -1)]),
}
SHAPES = {"unbroken": "connectN", "square": "connectNxN", "scattered": "collinearN"}


def wins(game: Game) -> None:
    """Adds the other ways to win. Where their order matters, they get the engine's order."""
    tables = [*_extinction_rules(game), *_goal_rules(game), *castling_goal(game), *_row_rules(game)]
    ways_to_end = len(tables) + ("check" in game.rules or "pseudo_royal" in game.rules)
    order_matters = (
        game["checkmateValue"] != "loss"
        or "castling_goal" in game.rules
        or any(table.keys() & {"result", "both", "when", "opponent_has"} for table in tables)
    )
    if order_matters and ways_to_end > 1:
        for priority, table in enumerate(reversed(tables), 1):
            table["priority"] = priority
    if game["adjudicateFullBoard"]:
        game.add_rule("full_board")


def _extinction_rules(game: Game) -> list[Table]:
    types = game["extinctionPieceTypes"]
    if game["extinctionValue"] == "none" or game["extinctionPseudoRoyal"] or not types:
        return []
    groups = [game.kinds_of(each) for each in dict.fromkeys(types)]
    if not all(groups) or (len(groups) > 1 and max(map(len, groups)) > 1):
        raise Unsupported(
            "extinctionPieceTypes", "each type should be exactly one kind of piece in this game"
        )
    kinds = [kind for group in groups for kind in group]
    own_loss = game["blastOnCapture"] or any(
        can_become(game, k) - set(g) for g in groups for k in g
    )
    table = game.add_rule(
        "extinction",
        pieces=None if "*" in types else names(kinds),
        each=len(groups) > 1 or None,
        count=game["extinctionPieceCount"] or None,
        opponent_has=game["extinctionOpponentPieceCount"] or None,
        reply=game["extinctionClaim"] or None,
        result=unless_default(game["extinctionValue"], "loss"),
        both="mover" if own_loss else None,
    )
    return [table]


def _goal_rules(game: Game) -> list[Table]:
    region, safe, after_reply = game.region("flagRegion"), game["flagPieceSafe"], game["flagMove"]
    types = {colour: game[f"flagPiece{colour}"][-1:] or ("*",) for colour in COLOURS}
    race = after_reply and ("king",) in types.values()
    if race and (safe or game["checking"] or len(set(types.values())) > 1):
        raise Unsupported(
            "flagMove",
            "a race to the flag must be between both kings, with checking and flagPieceSafe off",
        )
    timings = ["held"] * (after_reply and not race) + ["safe"] * safe or ["arrived"]
    tables = []
    for when in timings:
        for each in dict.fromkeys(types.values()):
            own = {c: cells if types[c] == each else frozenset() for c, cells in region.items()}
            if any(own.values()) and game.kinds_of(*each):
                table = game.add_rule(
                    "goal",
                    piece=unless_default(names(game.kinds_of(*each)), ["king"]),
                    zone=game.zone(own),
                    count=unless_default(max(1, game["flagPieceCount"]), 1),
                    or_full=game["flagPieceBlockedWin"] or None,
                    when=unless_default(when, "arrived"),
                    reply=race or None,
                )
                tables.append(table)
    if safe and tables and (game["flagPieceBlockedWin"] or game["blastOnCapture"]):
        raise Unsupported(
            "flagPieceSafe", "it cannot be combined with flagPieceBlockedWin or blastOnCapture"
        )
    return tables


def _row_rules(game: Game) -> list[Table]:
    along = [ours for ours, (theirs, _) in LINES.items() if game[theirs]]
    kinds = game.kinds_of(*game["connectPieceTypes"])
    shared = {
        "pieces": unless_default(names(kinds), names(game.kinds)),
        "result": unless_default(game["connectValue"], "win"),
    }
    tables = [
        game.add_rule(
            "row",
            length=game[option],
            shape=unless_default(shape, "unbroken"),
            along=None if shape == "square" else unless_default(along, list(LINES)),
            **shared,
        )
        for shape, option in SHAPES.items()
        if game[option] and kinds and (along or shape == "square")
    ]
    starts, ends = game.region("connectRegion1"), game.region("connectRegion2")
    if any(starts[colour] & ends[colour] for colour in COLOURS):
        raise Unsupported("connectRegion1", "it must not overlap connectRegion2")
    if kinds and along and any(starts[colour] and ends[colour] for colour in COLOURS):
        # The engine follows a chain only to the right and up the board, as White sees it.
        steps = [step for line in along for step in LINES[line][1]]
        ways = {
            colour: betza.write({betza.Path("m", "", 1, sign * x, sign * y) for x, y in steps})
            for colour, sign in zip(COLOURS, (1, -1), strict=True)
        }
        table = game.add_rule(
            "connection",
            zones=[game.zone(starts), game.zone(ends)],
            along=game.by_side({colour: text.replace("m", "") for colour, text in ways.items()}),
            **shared,
        )
        tables.append(table)
    return tables
