"""The options for how pieces move and capture."""

from . import betza
from .game import Game, Kind, Table, names, unless_default
from .ini import Unsupported
from .options import COLOURS
from .promotion import forbidden_cells
from .settings import Cell

_ON_DIAGONALS = {"wazir": "F", "soldier": "fF", "rook": "B", "janggiCannon": "pB"}


def pieces(game: Game) -> dict[str, Table]:
    tables = {kind.name: _piece(game, kind) for kind in game.kinds}
    return tables | ({"hole": {"letter": "*", "moves": "", "neutral": True}} if game.holes else {})


def _piece(game: Game, kind: Kind) -> Table:
    ways: list[str | Table] = [kind.moves]
    if kind.type == "soldier" and game["soldierPromotionRank"] > 1:
        far = range(game["soldierPromotionRank"], game.ranks + 1)
        ways = ["fW", {"betza": "sW", "from": game.zone({c: game.rank(c, *far) for c in COLOURS})}]
    moves_as = "wazir" if kind.type == "king" and game["wazirKing"] else kind.type
    if moves_as in _ON_DIAGONALS and (cells := game["diagonalLines"] & game.cells):
        lines = game.zone(dict.fromkeys(COLOURS, cells))
        ways.append({"betza": _ON_DIAGONALS[moves_as], "from": lines, "to": lines})
    first = game.region("doubleStepRegion")
    if kind.first_moves and any(first.values()) and not _has_double_step(kind):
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


def _has_double_step(kind: Kind) -> bool:
    first = set(betza.legs("".join(kind.first_moves)))
    steps = any((leg.right, leg.up, leg.moves) == (0, 1, True) for leg in betza.legs(kind.moves))
    ways = ["fmnD", "fmW2"] if steps else ["fmnD"]
    return kind.type == "pawn" or any(first == set(betza.legs(way)) for way in ways)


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
        if game["capturesToHand"]:
            raise Unsupported(
                "blastOnCapture", "Fairy-Stockfish would put exploded pieces in the hand"
            )
        game.add_rule("explosion", spares=unless_default(names(game.kinds_of("pawn")), ["pawn"]))
    if (flips := game["flipEnclosedPieces"]) != "none":
        if flips not in ("reversi", "ataxx"):
            raise Unsupported(
                "flipEnclosedPieces", f"variantry has no rule that flips as {flips} does"
            )
        game.add_rule("flipping", which="adjacent" if flips == "ataxx" else None)


def double_steps(game: Game) -> None:
    double_steppers = [kind for kind in game.kinds if _has_double_step(kind)]
    skipped: dict[str, set[tuple[int, int]]] = {colour: set() for colour in COLOURS}
    for option, length, kinds in (
        ("doubleStepRegion", 2, double_steppers),
        ("tripleStepRegion", 3, game.kinds_of("pawn")),
    ):
        region = game.region(option)
        if kinds and any(region.values()):
            game.add_rule(
                "double_step",
                pieces=unless_default(names(kinds), ["pawn"]),
                zone=unless_default(game.zone(region), "own2"),
                length=unless_default(length, 2),
            )
            for colour, forward in zip(COLOURS, (1, -1), strict=True):
                ahead = {(f, r + forward * n) for f, r in region[colour] for n in range(1, length)}
                skipped[colour] |= (
                    ahead if _can_reach(game, kinds, region[colour], colour) else set()
                )
    capturers = list(dict.fromkeys(game.kinds_of("pawn") + game.kinds_listed_in("enPassantTypes")))
    # The engine lists the region under the side that captures, variantry under the other side.
    zone = dict(zip(COLOURS, reversed(game.region("enPassantRegion").values()), strict=True))
    if not capturers or not any(zone.values()):
        return
    for kind in game.kinds:
        if kind.first_moves and kind not in double_steppers and game["doubleStep"]:
            raise Unsupported(
                kind.type, "variantry allows en passant only after a straight double step"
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
    for option in ("flyingGeneral", "bikjangRule"):
        if game[option] and game.kinds_of("king"):
            raise Unsupported(
                option, "Fairy-Stockfish ignores this option in an en passant capture"
            )
    for kind in steppers:
        if kind.type in game["mutuallyImmuneTypes"]:
            raise Unsupported(
                "mutuallyImmuneTypes",
                "Fairy-Stockfish ignores this option in an en passant capture",
            )
        for leg in betza.legs(kind.moves):
            far = leg.up == 2 or (leg.up == 1 and (leg.limit != 1 or leg.modifiers))
            if leg.moves and not leg.right and far:
                raise Unsupported(kind.type, "its double step is also one of its usual moves")


def castling(game: Game) -> str:
    """Adds the rule `castling`. Returns the FEN's rights that have a king and a rook in place."""
    asked = game.fields[1] if game["castling"] and len(game.fields) > 1 else ""
    rights, pairs = "", set()
    for colour, case in zip(COLOURS, (str.upper, str.lower), strict=True):
        home = game.rank(colour, game["castlingRank"])
        kings = game.start_cells(game.kinds_of(*game[f"castlingKingPiece{colour}"][-1:]), colour)
        kings = [cell for cell in kings if cell in home]
        rooks = sorted(
            home.intersection(
                game.start_cells(game.kinds_of(*game[f"castlingRookPieces{colour}"]), colour)
            )
        )
        for letter in (each for each in asked if each.isalpha() and case(each) == each):
            short = letter.lower() == "k"
            if len(kings) > 1 or letter.lower() not in "kq":
                raise Unsupported(
                    "castling", "a side must have one castling king, and rights written as K and Q"
                )
            wing = "King" if short else "Queen"
            edge = game[f"castlingRook{wing}sideFile"] - 1
            found = [cell for cell in rooks if (cell[0] <= edge if short else cell[0] >= edge)]
            if not kings or not found:
                continue
            rook, target = found[-short], game[f"castling{wing}sideFile"] - 1
            step = target - kings[0][0]
            if (
                rook != rooks[-short]
                or (rook > kings[0]) != short
                or not 0 < target < game.files - (not short)
            ):
                raise Unsupported(
                    "castling", "the king and the rook do not start where they can castle"
                )
            if (step <= 0 if short else step >= 0) and not game["chess960"]:
                raise Unsupported("castling", "the king would not go toward the rook")
            rights += letter
            pairs.add((game.placed[kings[0]].upper(), game.placed[rook].upper(), abs(step) == 2))
    royals = game.kinds_of(*game["extinctionPieceTypes"]) if game["extinctionPseudoRoyal"] else []
    if any(game.kind(pair[1]) in royals for pair in pairs):
        raise Unsupported(
            "extinctionPseudoRoyal", "Fairy-Stockfish mishandles castling with a royal rook"
        )
    if len({pair[:2] for pair in pairs}) > 1:
        raise Unsupported(
            "castlingRookPieces", "all castling must use the same kind of king and of rook"
        )
    if pairs:
        king, partner = (next(k.name for k in game.kinds if k.letter == x) for x in min(pairs)[:2])
        files = [chr(ord("a") + game[f"castling{w}sideFile"] - 1) for w in ("Queen", "King")]
        usual = all(pair[2] for pair in pairs) and not game["chess960"]
        game.add_rule(
            "castling",
            king=unless_default(king, "king"),
            rook=unless_default(partner, "rook"),
            files=None if usual else files,
            shuffled=game["chess960"] or None,
        )
    return rights


def passes(game: Game) -> None:
    ways = {(game[f"pass{colour}"], game[f"passOnStalemate{colour}"]) for colour in COLOURS}
    if len(ways) > 1:
        raise Unsupported("pass", "both sides must have the same options for passing")
    free, stuck = ways.pop()
    if not (free or stuck):
        return
    kingless = not all(game.start_cells(game.kinds_of("king"), colour) for colour in COLOURS)
    if kingless and game["nMoveRule"] and game.kinds_listed_in("nMoveRuleTypes"):
        option = "passOnStalemate" if stuck else "pass"
        raise Unsupported(option, "Fairy-Stockfish may count a pass as a pawn move for nMoveRule")
    if game["extinctionPseudoRoyal"]:
        raise Unsupported(
            "pass", "with pseudo-royal pieces, Fairy-Stockfish writes a pass differently"
        )
    game.add_rule("passing", when="stuck" if stuck else None, by_piece=True)
