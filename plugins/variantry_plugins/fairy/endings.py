"""The options for check and for how a game ends."""

import re

from . import betza
from .game import Game, Kind, Table, names, unless
from .ini import Unsupported
from .options import COLOURS
from .promotion import promoted_form

_JANGGI = {"rook": 13, "janggiCannon": 7, "horse": 5, "janggiElephant": 3, "wazir": 3, "soldier": 2}
_MAKRUK = [("rook", 2, 8), ("rook", 1, 16), ("silver", 2, 22), ("knight", 2, 32), ("silver", 1, 44)]
_OPPOSITE = {"win": "loss", "loss": "win", "draw": "draw"}


def _becomes(game: Game, kind: Kind) -> set[Kind]:
    chosen = (each for colour in kind.owners for each in game.choices(kind, colour))
    forms = [game.kind(game.settings.letters[each]) for each in chosen]
    forms.append(promoted_form(game, kind))
    forms.append(game.kind(kind.letter[-1]) if game["pieceDemotion"] else None)
    return {form for form in forms if form and form is not kind}


def royalty(game: Game) -> str:
    """Returns the start's check counters, if they are not the usual ones."""
    kings = royals = game.of("king")
    for kind in kings:
        if any(leg.modifiers or leg.blockable for leg in betza.legs(kind.moves)):
            raise Unsupported("king", "the engine misjudges a king that hops or can be blocked")
        if game["blastOnCapture"] or any(len(game.starters(kings, c)) > 1 for c in COLOURS):
            raise Unsupported("king", "the engine keeps one king a side, and cannot explode it")
        if any(kind in _becomes(game, other) for other in game.kinds):
            raise Unsupported("promotionPieceTypes", "the engine keeps exactly one king")
    if game["extinctionPseudoRoyal"]:
        royals = kings + _pseudo_royals(game)
    if not royals:
        return ""
    by_side = {c.lower(): names(royals) if game.starters(royals, c) else [] for c in COLOURS}
    game.add(
        "check",
        royal=unless(names(royals), ["king"]) if all(by_side.values()) else by_side,
        result=unless(game["checkmateValue"], "loss"),
    )
    if not kings:
        return ""
    if not game["checking"]:
        game.add("no_checks")
    if game["flyingGeneral"]:
        game.add("facing", piece="king", ranks=True)
    if game["bikjangRule"]:
        game.add("standoff")
    if not game["checkCounting"]:
        return ""
    if game["checkmateValue"] != "loss":
        raise Unsupported("checkCounting", "the engine puts the last check before mate")
    given = next((f for f in game.fields if re.fullmatch(r"[1-9]\+[1-9]", f)), "1+1")
    game.add("check_count", checks=unless(int(max(given[::2])), 3))
    return "" if given[0] == given[2] else given


def _pseudo_royals(game: Game) -> list[Kind]:
    """Those that are royal all game long. The others get a rule of their own."""
    groups = [kinds for each in game["extinctionPieceTypes"] if (kinds := game.of(each))]
    everyone = list(dict.fromkeys(kind for kinds in groups for kind in kinds))
    most = game["extinctionPieceCount"] + 1
    gained = any(_becomes(game, k) & set(everyone) for k in game.kinds if k not in everyone)
    counted = [everyone] if any(_becomes(game, kind) for kind in everyone) else groups
    few = all(len(game.starters(kinds, colour)) <= most for kinds in counted for colour in COLOURS)
    fixed = few and not gained and not any(kind.letter in game.hand.upper() for kind in everyone)
    for_kings = not game["checking"] or not game["dropChecks"] or game["checkCounting"]
    for_kings = for_kings or game["perpetualCheckIllegal"] or game["bikjangRule"]
    if game["blastOnCapture"]:
        if not fixed or most > 1 or len(everyone) > 1 or game["extinctionValue"] != "loss":
            raise Unsupported("extinctionPseudoRoyal", "with blasts we take one king, who loses")
        return everyone
    if fixed and not (for_kings and game.of("king")):
        return [kind for kind in everyone if kind.type != "king"]
    chosen = {each for k in game.kinds for colour in k.owners for each in game.choices(k, colour)}
    unguarded = gained and not all(game.starters(g, c) for g in groups for c in COLOURS)
    unguarded = (
        unguarded or game["capturesToHand"] or any(k.letter in game.hand.upper() for k in everyone)
    )
    if (
        game["checkmateValue"] != "loss"
        or unguarded
        or (most < 64 and chosen & {k.type for k in everyone})
    ):
        raise Unsupported("extinctionPseudoRoyal", "the engine guards a new royal piece unevenly")
    for kinds in groups:
        game.add("pseudo_royal", pieces=names(kinds), count=unless(most, 1))
    return []


def wins(game: Game) -> None:
    """The endings that stop play, ranked as the engine does where the order can matter."""
    tables = [*_extinction(game), *_goals(game), *_rows(game)]
    rivals = len(tables) + ("check" in game.rules or "pseudo_royal" in game.rules)
    for_the_waiter = game["checkmateValue"] != "loss" or any(
        table.keys() & {"result", "both", "when", "opponent_has"} for table in tables
    )
    if for_the_waiter and rivals > 1:
        for priority, table in enumerate(reversed(tables), 1):
            table["priority"] = priority
    if game["adjudicateFullBoard"]:
        game.add("full_board")


def _extinction(game: Game) -> list[Table]:
    types = game["extinctionPieceTypes"]
    if game["extinctionValue"] == "none" or game["extinctionPseudoRoyal"] or not types:
        return []
    groups = [game.of(each) for each in dict.fromkeys(types)]
    if not all(groups) or (len(groups) > 1 and max(map(len, groups)) > 1):
        raise Unsupported("extinctionPieceTypes", "each should be one piece that is in the game")
    kinds = [kind for group in groups for kind in group]
    own_loss = game["blastOnCapture"] or any(_becomes(game, k) - set(g) for g in groups for k in g)
    table = game.add(
        "extinction",
        pieces=None if "*" in types else names(kinds),
        each=len(groups) > 1 or None,
        count=game["extinctionPieceCount"] or None,
        opponent_has=game["extinctionOpponentPieceCount"] or None,
        reply=game["extinctionClaim"] or None,
        result=unless(game["extinctionValue"], "loss"),
        both="mover" if own_loss else None,
    )
    return [table]


def _goals(game: Game) -> list[Table]:
    region, safe, late = game.region("flagRegion"), game["flagPieceSafe"], game["flagMove"]
    types = {colour: game[f"flagPiece{colour}"][-1:] or ("*",) for colour in COLOURS}
    race = late and ("king",) in types.values()
    if race and (safe or game["checking"] or len(set(types.values())) > 1):
        raise Unsupported("flagMove", "we take a race of kings only without checks")
    whens = ["held"] * (late and not race) + ["safe"] * safe or ["arrived"]
    tables = []
    for when in whens:
        for each in dict.fromkeys(types.values()):
            own = {c: cells if types[c] == each else frozenset() for c, cells in region.items()}
            if any(own.values()) and game.of(*each):
                table = game.add(
                    "goal",
                    piece=unless(names(game.of(*each)), ["king"]),
                    zone=game.zone(own),
                    count=unless(max(1, game["flagPieceCount"]), 1),
                    or_full=game["flagPieceBlockedWin"] or None,
                    when=unless(when, "arrived"),
                    reply=race or None,
                )
                tables.append(table)
    if safe and tables and (game["flagPieceBlockedWin"] or game["blastOnCapture"]):
        raise Unsupported("flagPieceSafe", "the engine's test of safety ignores other options")
    return tables


def _rows(game: Game) -> list[Table]:
    lines = {"rank": "Horizontal", "file": "Vertical", "diagonal": "Diagonal"}
    along = [ours for ours, theirs in lines.items() if game[f"connect{theirs}"]]
    kinds = game.of(*game["connectPieceTypes"])
    if not (game["connectN"] and along and kinds):
        return []
    table = game.add(
        "row",
        length=game["connectN"],
        along=unless(along, list(lines)),
        pieces=unless(names(kinds), names(game.kinds)),
        result=unless(game["connectValue"], "win"),
    )
    return [table]


def adjudication(game: Game) -> None:
    by_count = game["stalematePieceCount"] and game["stalemateValue"] != "draw"
    game.add("stalemate", result=None if by_count else unless(game["stalemateValue"], "draw"))
    if times := game["nFoldRule"]:
        result = game["nFoldValue"]
        if game["nFoldValueAbsolute"] and result != "draw":
            result = {"white": result, "black": _OPPOSITE[result]}
        game.add("repetition", count=times, result=unless(result, "draw"))
        if game["perpetualCheckIllegal"] and game.of("king"):
            game.add("perpetual", count=unless(times, 3))
    if game["countingRule"] == "none":
        _move_limit(game)
    elif game["countingRule"] == "makruk" and not game["nMoveRule"] and game.of("pawn"):
        limits = [
            {"piece": kind.name, "count": count, "moves": moves}
            for each, count, moves in _MAKRUK
            for kind in game.of(each)
        ]
        game.add("countdown", against_bare=limits)
    else:
        raise Unsupported("countingRule", "we count as makruk does, with pawns and no nMoveRule")
    _tiebreak(game, by_count)


def _move_limit(game: Game) -> None:
    resets = game.of_each_side("nMoveRuleTypes")
    quiet = [{(x.right, x.up) for x in betza.legs(kind.moves) if x.moves} for kind in resets]
    one_way = any((-right, -up) in leaps for leaps in quiet for right, up in leaps)
    promotes = any(_becomes(game, k) and (one_way or k not in resets) for k in game.kinds)
    progress = ["drop"] * game["pieceDrops"] + ["promotion"] * (
        promotes and not game["pieceDemotion"]
    )
    game.add(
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
            raise Unsupported("stalematePieceCount", "it counts otherwise than materialCounting")
        values = None if more_wins else dict.fromkeys(names(game.kinds), -1)
        game.add("tiebreak", values=values, only=["stalemate"])
    elif counting != "none":
        worth = {kind.name: _JANGGI[kind.type] for kind in game.of(*_JANGGI)}
        bonus = {"janggi": (0, 1.5), "whitedrawodds": (1, 0), "blackdrawodds": (0, 1)}.get(counting)
        others = game.rules.keys() & {"goal", "extinction", "row", "countdown"}
        counted = ["stalemate", "move_limit", "repetition", "passes", "standoff", "full_board"]
        game.add(
            "tiebreak",
            values={"janggi": worth, "unweighted": None}.get(counting, {}),
            bonus=bonus and dict(zip(("white", "black"), bonus, strict=True)),
            only=counted if others else None,
        )
