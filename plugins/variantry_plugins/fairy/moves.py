"""The options for how pieces move and capture."""

from dataclasses import replace
from itertools import product

from . import betza
from .game import Game, Kind, Table, names, unless_default
from .ini import Unsupported
from .options import COLOURS
from .promotion import forbidden_cells
from .settings import Cell

ON_DIAGONALS = {"wazir": "F", "soldier": "fF", "rook": "B", "janggiCannon": "pB"}


def pieces(game: Game) -> dict[str, Table]:
    tables = {kind.name: _piece(game, kind) for kind in game.kinds}
    return tables | (
        {game.wall: {"letter": "*", "moves": "", "neutral": True}} if game.wall else {}
    )


def _piece(game: Game, kind: Kind) -> Table:
    ways: list[str | Table] = [kind.moves]
    if kind.type == "soldier" and game["soldierPromotionRank"] > 1:
        far = range(game["soldierPromotionRank"], game.ranks + 1)
        ways = ["fW", {"betza": "sW", "from": game.zone({c: game.rank(c, *far) for c in COLOURS})}]
    moves_as = "wazir" if kind.type == "king" and game["wazirKing"] else kind.type
    if moves_as in ON_DIAGONALS and (cells := game["diagonalLines"] & game.cells):
        lines = game.zone(dict.fromkeys(COLOURS, cells))
        ways.append({"betza": ON_DIAGONALS[moves_as], "from": lines, "to": lines})
    first = game.region("doubleStepRegion")
    if kind.first_moves and any(first.values()) and not _double_step(kind):
        ways.append({"betza": "".join(kind.first_moves), "from": game.zone(first)})
    table: Table = {"letter": kind.letter, "moves": ways if len(ways) > 1 else ways[0]}
    limits = {c: game.settings.mobility.get((kind.type, c)) or game.cells for c in COLOURS}
    if kind.type == "pawn" and game["doubleStep"] and any(game.cells - x for x in limits.values()):
        raise Unsupported(
            "mobilityRegion", "a pawn cannot have both a mobility region and a double step"
        )
    limits = {
        colour: cells - forbidden_cells(game, kind, colour) for colour, cells in limits.items()
    }
    if any(game.cells - cells for cells in limits.values()):
        table["within"] = game.zone({c: cells & game.cells for c, cells in limits.items()})
    return table


def _double_step(kind: Kind) -> frozenset[Cell]:
    """The directions of the kind's first moves, if they all go over one empty cell."""
    if kind.type == "pawn":
        return frozenset([(0, 1)])
    usual, steps = betza.paths(betza.legs(kind.moves)), set()
    for path in betza.paths(betza.legs("".join(kind.first_moves))):
        right, up = path.right, path.up
        if (path.style, path.limit) == ("n", 1) and not (right % 2 or up % 2):
            steps.add((right // 2, up // 2))
        elif path.limit == 2 and max(abs(right), abs(up)) == 1 and replace(path, limit=1) in usual:
            steps.add((right, up))
        else:
            return frozenset()
    return frozenset(steps)


def captures(game: Game) -> None:
    cannons = names(game.kinds_of("janggiCannon"))
    if any(leg.modifiers for kind in game.kinds for leg in betza.legs(kind.moves)):
        game.add_rule("screens", not_over=dict.fromkeys(cannons, cannons) or None)
    for each in dict.fromkeys(("janggiCannon", *game["mutuallyImmuneTypes"])):
        if peers := names(game.kinds_of(each)):
            game.add_rule("immunity", pieces=peers, **{"from": peers})
    if game["mustCapture"]:
        game.add_rule("forced_capture")
    if game["blastOnCapture"]:
        game.add_rule("explosion", spares=unless_default(names(game.kinds_of("pawn")), ["pawn"]))
    if (flips := game["flipEnclosedPieces"]) != "none":
        if flips not in ("reversi", "ataxx", "quadwrangle"):
            raise Unsupported(
                "flipEnclosedPieces", f"variantry has no rule that flips as {flips} does"
            )
        game.add_rule(
            "flipping",
            which=None if flips == "reversi" else "adjacent",
            needs_friend=flips == "quadwrangle" or None,
        )


def double_steps(game: Game) -> None:
    double_steppers = [kind for kind in game.kinds if _double_step(kind)]
    skipped: dict[str, set[Cell]] = {colour: set() for colour in COLOURS}
    groups = [
        ("doubleStepRegion", 2, [kind for kind in double_steppers if _double_step(kind) == steps])
        for steps in dict.fromkeys(map(_double_step, double_steppers))
    ]
    for option, length, kinds in (*groups, ("tripleStepRegion", 3, game.kinds_of("pawn"))):
        region = game.region(option)
        if kinds and any(region.values()):
            steps = _double_step(kinds[0])
            along = betza.write({betza.Path("m", "", 1, *step) for step in steps})
            game.add_rule(
                "double_step",
                pieces=unless_default(names(kinds), ["pawn"]),
                zone=unless_default(game.zone(region), "own2"),
                length=unless_default(length, 2),
                along=unless_default(along.replace("m", ""), "fW"),
            )
            for colour, forward in zip(COLOURS, (1, -1), strict=True):
                if _can_reach(game, kinds, region[colour], colour):
                    skipped[colour] |= {
                        (file + forward * n * right, rank + forward * n * up)
                        for (file, rank), (right, up) in product(region[colour], steps)
                        for n in range(1, length)
                    }
    capturers = list(dict.fromkeys(game.kinds_of("pawn") + game.kinds_listed_in("enPassantTypes")))
    # The engine lists the region under the side that captures, variantry under the other side.
    zone = dict(zip(COLOURS, reversed(game.region("enPassantRegion").values()), strict=True))
    if not capturers or not any(zone.values()):
        return
    for kind in game.kinds:
        first = betza.legs("".join(kind.first_moves))
        in_line = any(x.right * x.up == 0 or abs(x.right) == abs(x.up) for x in first)
        if in_line and kind not in double_steppers and game["doubleStep"]:
            raise Unsupported(
                kind.type, "variantry allows en passant only after a step over an empty cell"
            )
    for colour, enemy in zip(COLOURS, reversed(COLOURS), strict=True):
        if skipped[colour] & zone[colour] and any(enemy in kind.owners for kind in capturers):
            _refuse_unsupported_en_passant(game, double_steppers, capturers)
    far = reversed(game.region("promotionRegion").values())
    lands_far = any(skipped[c] & zone[c] & cells for c, cells in zip(COLOURS, far, strict=True))
    if any(skipped.values()):
        game.add_rule(
            "en_passant",
            pieces=unless_default(names(capturers), ["pawn"]),
            zone=unless_default(game.zone(zone), "*"),
            promotes=False if lands_far else None,
        )


def _can_reach(game: Game, kinds: list[Kind], cells: frozenset[Cell], colour: str) -> bool:
    """False only if these pieces all start beyond the cells, and never come back."""
    forward = 1 if colour == "White" else -1
    comes_back = game["pieceDrops"] or game["flipEnclosedPieces"] != "none"
    comes_back = comes_back or any(leg.up < 0 for kind in kinds for leg in betza.legs(kind.moves))
    behind = (
        forward * a[1] <= forward * b[1] for a in game.start_cells(kinds, colour) for b in cells
    )
    return bool(comes_back or any(behind) or any(kind.type != "pawn" for kind in kinds))


def _refuse_unsupported_en_passant(game: Game, steppers: list[Kind], capturers: list[Kind]) -> None:
    for kind in capturers:
        if any(
            leg.captures and (leg.limit != 1 or leg.modifiers) for leg in betza.legs(kind.moves)
        ):
            raise Unsupported(
                kind.type,
                "Fairy-Stockfish gives a piece that rides or hops more en passant captures",
            )
    if game["bikjangRule"] and game.kinds_of("king"):
        raise Unsupported(
            "bikjangRule", "Fairy-Stockfish ignores this option in an en passant capture"
        )
    for kind in steppers:
        if kind.type in game["mutuallyImmuneTypes"]:
            raise Unsupported(
                "mutuallyImmuneTypes",
                "Fairy-Stockfish ignores this option in an en passant capture",
            )
        for leg, (right, up) in product(betza.legs(kind.moves), _double_step(kind)):
            rides = leg.leap == (right, up) and (leg.limit != 1 or leg.modifiers)
            if leg.moves and (rides or leg.leap == (2 * right, 2 * up)):
                raise Unsupported(kind.type, "its double step is also one of its usual moves")
        regions = game.region("enPassantRegion").values()
        if _double_step(kind) != {(0, 1)} and any(
            cells and game.cells - cells for cells in regions
        ):
            raise Unsupported("enPassantRegion", "it needs double steps that go straight forward")


def passes(game: Game) -> None:
    ways = {(game[f"pass{colour}"], game[f"passOnStalemate{colour}"]) for colour in COLOURS}
    if len(ways) > 1:
        raise Unsupported("pass", "both sides must have the same options for passing")
    free, stuck = ways.pop()
    if not (free or stuck):
        return
    if game["extinctionPseudoRoyal"]:
        raise Unsupported(
            "pass", "with pseudo-royal pieces, Fairy-Stockfish writes a pass differently"
        )
    game.add_rule("passing", when="stuck" if stuck else None, by_piece=True)
