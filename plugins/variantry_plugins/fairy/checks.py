"""The options for royal pieces and check."""

from . import betza
from .game import Game, Kind, names, unless_default
from .ini import Unsupported
from .options import COLOURS
from .promotion import can_become, promoted_form


def check_rules(game: Game) -> str:
    """Adds the rules about check. Returns the FEN's check counters if the sides' differ."""
    kings = royals = game.kinds_of("king")
    for kind in kings:
        if any(leg.modifiers or leg.blockable for leg in betza.legs(kind.moves)):
            raise Unsupported(
                "king", "Fairy-Stockfish mishandles a king that hops or can be blocked"
            )
        if game["blastOnCapture"] or any(game.start_count(kings, c) > 1 for c in COLOURS):
            raise Unsupported(
                "king", "Fairy-Stockfish allows one king per side, and it cannot explode"
            )
        if any(kind in can_become(game, other) for other in game.kinds):
            raise Unsupported("promotionPieceTypes", "a promotion to the king cannot be imported")
    if game["extinctionPseudoRoyal"]:
        royals = kings + _pseudo_royals(game)
    if not royals:
        return ""
    by_side = {c.lower(): names(royals) if game.start_count(royals, c) else [] for c in COLOURS}
    game.add_rule(
        "check",
        royal=unless_default(names(royals), ["king"]) if all(by_side.values()) else by_side,
        result=unless_default(game["checkmateValue"], "loss"),
    )
    if not kings:
        return ""
    if not game["checking"]:
        game.add_rule("no_checks")
    if game["flyingGeneral"]:
        regions = (game.settings.mobility.get(("king", c), game.cells) for c in COLOURS)
        near, far = ({rank for _, rank in cells} for cells in regions)
        game.add_rule("facing", piece="king", ranks=bool(near & far) or None)
    if game["bikjangRule"]:
        game.add_rule("standoff")
    if not game["checkCounting"]:
        return ""
    if game["checkmateValue"] != "loss":
        raise Unsupported("checkCounting", "it can only be combined with checkmateValue = loss")
    white, black = game.start.checks
    if not (white and black):
        raise Unsupported("startFen", "the game is over at the start")
    game.add_rule("check_count", checks=unless_default(max(white, black), 3))
    return "" if white == black else f"{white}+{black}"


def _pseudo_royals(game: Game) -> list[Kind]:
    """The kinds that are royal for the whole game. Otherwise, adds the rule `pseudo_royal`."""
    groups = [kinds for each in game["extinctionPieceTypes"] if (kinds := game.kinds_of(each))]
    all_kinds = list(dict.fromkeys(kind for kinds in groups for kind in kinds))
    most = game["extinctionPieceCount"] + 1
    gained = any(can_become(game, k) & set(all_kinds) for k in game.kinds if k not in all_kinds)
    counted = [all_kinds] if any(can_become(game, kind) for kind in all_kinds) else groups
    few = all(
        len(game.start_cells(kinds, colour)) <= most for kinds in counted for colour in COLOURS
    )
    fixed = few and not gained and not any(kind.letter in game.hand.upper() for kind in all_kinds)
    has_king_only_rules = not game["checking"] or (game["pieceDrops"] and not game["dropChecks"])
    has_king_only_rules = has_king_only_rules or any(
        game[option] for option in ("checkCounting", "perpetualCheckIllegal", "bikjangRule")
    )
    if game["blastOnCapture"]:
        if not fixed or most > 1 or len(all_kinds) > 1 or game["extinctionValue"] != "loss":
            raise Unsupported(
                "extinctionPseudoRoyal",
                "with blastOnCapture, a side can have only one royal piece, "
                "and losing it must lose the game",
            )
        return all_kinds
    if has_king_only_rules and game.kinds_of("king") and any(k.type != "king" for k in all_kinds):
        raise Unsupported(
            "extinctionPseudoRoyal",
            "Fairy-Stockfish applies its other options about check to the king alone",
        )
    if fixed:
        return [kind for kind in all_kinds if kind.type != "king"]
    chosen = {
        each
        for k in game.kinds
        for colour in k.owners
        for each in game.promotion_choices(k, colour)
    }
    unguarded = gained and not all(game.start_cells(g, c) for g in groups for c in COLOURS)
    unguarded = (
        unguarded or game["capturesToHand"] or any(k.letter in game.hand.upper() for k in all_kinds)
    )
    duple = game["dupleCheck"] and most < 64
    if duple and (len(groups) > 1 or any(promoted_form(game, k) in all_kinds for k in game.kinds)):
        raise Unsupported(
            "dupleCheck", "it needs one type in extinctionPieceTypes, and not in promotedPieceType"
        )
    if (
        game["checkmateValue"] != "loss"
        or unguarded
        or (most < 64 and not duple and chosen & {k.type for k in all_kinds})
    ):
        raise Unsupported(
            "extinctionPseudoRoyal",
            "it needs checkmateValue = loss, and Fairy-Stockfish is inconsistent "
            "about check when a piece becomes royal during the game",
        )
    for kinds in groups:
        game.add_rule(
            "pseudo_royal", pieces=names(kinds), count=unless_default(most, 1), duple=duple or None
        )
    return []
