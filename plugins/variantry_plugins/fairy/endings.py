"""The options for check and for how a game ends."""

import re

from . import betza
from .game import Game, Kind, Table, names, unless_default
from .ini import Unsupported
from .options import COLOURS
from .promotion import promoted_form

_JANGGI_VALUES = {
    "rook": 13,
    "janggiCannon": 7,
    "horse": 5,
    "janggiElephant": 3,
    "wazir": 3,
    "soldier": 2,
}
_MAKRUK_LIMITS = [
    ("rook", 2, 8),
    ("rook", 1, 16),
    ("silver", 2, 22),
    ("knight", 2, 32),
    ("silver", 1, 44),
]
_OPPOSITE = {"win": "loss", "loss": "win", "draw": "draw"}


def _can_become(game: Game, kind: Kind) -> set[Kind]:
    """The kinds that a piece can turn into by promotion or demotion."""
    chosen = (each for colour in kind.owners for each in game.promotion_choices(kind, colour))
    forms = [game.kind(game.settings.letters[each]) for each in chosen]
    forms.append(promoted_form(game, kind))
    forms.append(game.kind(kind.letter[-1]) if game["pieceDemotion"] else None)
    return {form for form in forms if form and form is not kind}


def check_rules(game: Game) -> str:
    """Adds the rules about check. Returns the FEN's check counters if the sides' differ."""
    kings = royals = game.kinds_of("king")
    for kind in kings:
        if any(leg.modifiers or leg.blockable for leg in betza.legs(kind.moves)):
            raise Unsupported(
                "king", "Fairy-Stockfish mishandles a king that hops or can be blocked"
            )
        if game["blastOnCapture"] or any(len(game.start_cells(kings, c)) > 1 for c in COLOURS):
            raise Unsupported(
                "king", "Fairy-Stockfish allows one king per side, and it cannot explode"
            )
        if any(kind in _can_become(game, other) for other in game.kinds):
            raise Unsupported("promotionPieceTypes", "Fairy-Stockfish cannot promote to a king")
    if game["extinctionPseudoRoyal"]:
        royals = kings + _pseudo_royals(game)
    if not royals:
        return ""
    by_side = {c.lower(): names(royals) if game.start_cells(royals, c) else [] for c in COLOURS}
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
        game.add_rule("facing", piece="king", ranks=True)
    if game["bikjangRule"]:
        game.add_rule("standoff")
    if not game["checkCounting"]:
        return ""
    if game["checkmateValue"] != "loss":
        raise Unsupported("checkCounting", "it can only be combined with checkmateValue = loss")
    given = next((f for f in game.fields if re.fullmatch(r"[1-9]\+[1-9]", f)), "1+1")
    game.add_rule("check_count", checks=unless_default(int(max(given[::2])), 3))
    return "" if given[0] == given[2] else given


def _pseudo_royals(game: Game) -> list[Kind]:
    """The kinds that are royal for the whole game. Otherwise, adds the rule `pseudo_royal`."""
    groups = [kinds for each in game["extinctionPieceTypes"] if (kinds := game.kinds_of(each))]
    all_kinds = list(dict.fromkeys(kind for kinds in groups for kind in kinds))
    most = game["extinctionPieceCount"] + 1
    gained = any(_can_become(game, k) & set(all_kinds) for k in game.kinds if k not in all_kinds)
    counted = [all_kinds] if any(_can_become(game, kind) for kind in all_kinds) else groups
    few = all(
        len(game.start_cells(kinds, colour)) <= most for kinds in counted for colour in COLOURS
    )
    fixed = few and not gained and not any(kind.letter in game.hand.upper() for kind in all_kinds)
    has_king_only_rules = not game["checking"] or not game["dropChecks"] or game["checkCounting"]
    has_king_only_rules = (
        has_king_only_rules or game["perpetualCheckIllegal"] or game["bikjangRule"]
    )
    if game["blastOnCapture"]:
        if not fixed or most > 1 or len(all_kinds) > 1 or game["extinctionValue"] != "loss":
            raise Unsupported(
                "extinctionPseudoRoyal",
                "with blastOnCapture, a side can have only one royal piece, "
                "and losing it must lose the game",
            )
        return all_kinds
    if fixed and not (has_king_only_rules and game.kinds_of("king")):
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
    if (
        game["checkmateValue"] != "loss"
        or unguarded
        or (most < 64 and chosen & {k.type for k in all_kinds})
    ):
        raise Unsupported(
            "extinctionPseudoRoyal",
            "it needs checkmateValue = loss, and Fairy-Stockfish is inconsistent "
            "about check when a piece becomes royal during the game",
        )
    for kinds in groups:
        game.add_rule("pseudo_royal", pieces=names(kinds), count=unless_default(most, 1))
    return []


def wins(game: Game) -> None:
    """Adds the other ways to win. Where their order matters, they get the engine's order."""
    tables = [*_extinction_rules(game), *_goal_rules(game), *_row_rules(game)]
    ways_to_end = len(tables) + ("check" in game.rules or "pseudo_royal" in game.rules)
    order_matters = game["checkmateValue"] != "loss" or any(
        table.keys() & {"result", "both", "when", "opponent_has"} for table in tables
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
        _can_become(game, k) - set(g) for g in groups for k in g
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
    lines = {"rank": "Horizontal", "file": "Vertical", "diagonal": "Diagonal"}
    along = [ours for ours, theirs in lines.items() if game[f"connect{theirs}"]]
    kinds = game.kinds_of(*game["connectPieceTypes"])
    if not (game["connectN"] and along and kinds):
        return []
    table = game.add_rule(
        "row",
        length=game["connectN"],
        along=unless_default(along, list(lines)),
        pieces=unless_default(names(kinds), names(game.kinds)),
        result=unless_default(game["connectValue"], "win"),
    )
    return [table]


def draws_and_tiebreaks(game: Game) -> None:
    by_count = game["stalematePieceCount"] and game["stalemateValue"] != "draw"
    game.add_rule(
        "stalemate", result=None if by_count else unless_default(game["stalemateValue"], "draw")
    )
    if times := game["nFoldRule"]:
        result = game["nFoldValue"]
        if game["nFoldValueAbsolute"] and result != "draw":
            result = {"white": result, "black": _OPPOSITE[result]}
        game.add_rule("repetition", count=times, result=unless_default(result, "draw"))
        if game["perpetualCheckIllegal"] and game.kinds_of("king"):
            game.add_rule("perpetual", count=unless_default(times, 3))
    if game["countingRule"] == "none":
        _move_limit(game)
    elif game["countingRule"] == "makruk" and not game["nMoveRule"] and game.kinds_of("pawn"):
        limits = [
            {"piece": kind.name, "count": count, "moves": moves}
            for each, count, moves in _MAKRUK_LIMITS
            for kind in game.kinds_of(each)
        ]
        game.add_rule("countdown", against_bare=limits)
    else:
        raise Unsupported("countingRule", "only makruk is supported, with pawns and nMoveRule = 0")
    _tiebreak(game, by_count)


def _move_limit(game: Game) -> None:
    resets = game.kinds_listed_in("nMoveRuleTypes")
    quiet = [{(x.right, x.up) for x in betza.legs(kind.moves) if x.moves} for kind in resets]
    one_way = any((-right, -up) in leaps for leaps in quiet for right, up in leaps)
    promotes = any(_can_become(game, k) and (one_way or k not in resets) for k in game.kinds)
    progress = ["drop"] * game["pieceDrops"] + ["promotion"] * (
        promotes and not game["pieceDemotion"]
    )
    game.add_rule(
        "move_limit",
        moves=game["nMoveRule"],
        resets=names(resets),
        progress=progress or None,
        one_way=one_way or None,
        priority=5 if "perpetual" in game.rules and game["nMoveRule"] else None,
    )


def _tiebreak(game: Game, by_count: bool) -> None:
    counting, more_wins = game["materialCounting"], game["stalemateValue"] == "loss"
    if by_count and not (counting == "unweighted" and more_wins):
        if counting != "none":
            raise Unsupported(
                "stalematePieceCount", "it and materialCounting would score the pieces differently"
            )
        values = None if more_wins else dict.fromkeys(names(game.kinds), -1)
        game.add_rule("tiebreak", values=values, only=["stalemate"])
    elif counting != "none":
        piece_values = {
            kind.name: _JANGGI_VALUES[kind.type] for kind in game.kinds_of(*_JANGGI_VALUES)
        }
        bonus = {"janggi": (0, 1.5), "whitedrawodds": (1, 0), "blackdrawodds": (0, 1)}.get(counting)
        others = game.rules.keys() & {"goal", "extinction", "row", "countdown"}
        counted = ["stalemate", "move_limit", "repetition", "passes", "standoff", "full_board"]
        game.add_rule(
            "tiebreak",
            values={"janggi": piece_values, "unweighted": None}.get(counting, {}),
            bonus=bonus and dict(zip(("white", "black"), bonus, strict=True)),
            only=counted if others else None,
        )
