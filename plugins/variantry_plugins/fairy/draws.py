"""The options for stalemate, repetition and move limits, and for the results that they give."""

from . import betza
from .game import Game, Table, names, unless_default
from .ini import Unsupported
from .options import COLOURS
from .promotion import can_become

JANGGI_VALUES = {
    "rook": 13,
    "janggiCannon": 7,
    "horse": 5,
    "janggiElephant": 3,
    "wazir": 3,
    "soldier": 2,
}
_CHASE_VALUES = {"fers": 1, "elephant": 1, "horse": 2, "cannon": 2, "rook": 3}
# Against a bare king: a type, how many of it the stronger side has, and the moves that it gets.
_LIMITS = {
    "makruk": [
        *[("rook", 2, 8), ("rook", 1, 16)],
        *[("silver", 2, 22), ("knight", 2, 32), ("silver", 1, 44)],
    ],
    "asean": [("rook", 1, 16), ("silver", 1, 44), ("knight", 1, 64)],
}
_OPPOSITE = {"win": "loss", "loss": "win", "draw": "draw"}


def draws_and_tiebreaks(game: Game) -> None:
    by_count = game["stalematePieceCount"] and game["stalemateValue"] != "draw"
    game.add_rule(
        "stalemate", result=None if by_count else unless_default(game["stalemateValue"], "draw")
    )
    if game["countingRule"] == "none":
        _move_limit(game)
    else:
        _countdown(game)
    if game["nFoldRule"]:
        _repetition(game)
    elif game["chasingRule"] != "none":
        raise Unsupported("chasingRule", "it needs nFoldRule")
    _tiebreak(game, by_count)


def _repetition(game: Game) -> None:
    times, result = game["nFoldRule"], game["nFoldValue"]
    if game["nFoldValueAbsolute"] and result != "draw":
        result = {"white": result, "black": _OPPOSITE[result]}
    # The engine looks back only as far as its count for nMoveRule goes.
    forgets = not game["capturesToHand"] and _can_undo_a_reset(game)
    game.add_rule(
        "repetition",
        count=times,
        result=unless_default(result, "draw"),
        since_reset=(forgets and "move_limit" in game.rules) or None,
    )
    chase = _chase(game) if game["chasingRule"] == "axf" else None
    if game["perpetualCheckIllegal"] and game.kinds_of("king"):
        game.add_rule("perpetual", count=unless_default(times, 3), chase=chase)
    if game["moveRepetitionIllegal"]:
        _back_and_forth(game)


def _can_undo_a_reset(game: Game) -> bool:
    """Whether a position can come back after a move that has reset the engine's count."""
    if game["freeDrops"] and any(x.captures for k in game.kinds for x in betza.legs(k.moves)):
        return True
    for kind in game.kinds_listed_in("nMoveRuleTypes"):
        usual = {leg.leap for leg in betza.legs(kind.moves) if leg.moves}
        leaps = usual | {leg.leap for leg in betza.legs("".join(kind.first_moves))}
        resetting = [(x, y) for x, y in leaps if (-x, -y) not in usual]
        goes_back = resetting and any(up < 0 for _, up in leaps)
        if goes_back or any(y == up == 0 > x * right for x, y in resetting for right, up in leaps):
            return True
    return _passes_reset(game)


def _passes_reset(game: Game) -> bool:
    resets = game.kinds_listed_in("nMoveRuleTypes")
    has_kings = all(game.start_cells(game.kinds_of("king"), colour) for colour in COLOURS)
    return "passing" in game.rules and any(not has_kings or k.type == "king" for k in resets)


def _chase(game: Game) -> Table:
    is_known = all(kind.type in (*_CHASE_VALUES, "king", "soldier") for kind in game.kinds)
    has_kings = all(game.start_cells(game.kinds_of("king"), colour) for colour in COLOURS)
    if not (is_known and has_kings and game["perpetualCheckIllegal"]):
        raise Unsupported("chasingRule", "it needs perpetualCheckIllegal and xiangqi's pieces only")
    soldiers, near = names(game.kinds_of("soldier")), range(1, game["soldierPromotionRank"])
    return {
        "exempt": soldiers,
        "fair_game": dict.fromkeys(soldiers, game.zone({c: game.rank(c, *near) for c in COLOURS})),
        "values": {kind.name: _CHASE_VALUES[kind.type] for kind in game.kinds_of(*_CHASE_VALUES)},
        "by_attacks": True,
    }


def _back_and_forth(game: Game) -> None:
    def region(engine_type: str, colour: str) -> frozenset[tuple[int, int]]:
        return game.settings.mobility.get((engine_type, colour), game.cells) & game.cells

    # It does not apply to a piece that can never come where the enemy king may stand.
    white, black = (
        [kind.name for kind in game.kinds if not region(kind.type, own) & region("king", other)]
        for own, other in (COLOURS, COLOURS[::-1])
    )
    is_plain = not (game["capturesToHand"] or game.wall or "castling" in game.rules)
    if white != black or game.kinds_listed_in("nMoveRuleTypes") or not is_plain:
        raise Unsupported(
            "moveRepetitionIllegal",
            "it cannot be combined with nMoveRuleTypes, capturesToHand, castling or walls",
        )
    game.add_rule("back_and_forth", exempt=white or None)


def _countdown(game: Game) -> None:
    style, pawns = game["countingRule"], game.kinds_of("pawn")
    if style not in _LIMITS or not pawns or (style == "makruk" and game["nMoveRule"]):
        raise Unsupported(
            "countingRule", "it needs pawns, and the value asean, or makruk with nMoveRule = 0"
        )
    if game["nMoveRule"] and game.kinds_listed_in("nMoveRuleTypes") != pawns:
        raise Unsupported("nMoveRuleTypes", "with countingRule, it must be just the pawn")
    limits = [
        {"piece": kind.name, "count": count, "moves": moves}
        for each, count, moves in _LIMITS[style]
        for kind in game.kinds_of(each)
    ]
    asean = {"moves": 0, "from_zero": True, "otherwise": game["nMoveRule"] or None}
    game.add_rule("countdown", against_bare=limits, **(asean if style == "asean" else {}))


def _move_limit(game: Game) -> None:
    resets = game.kinds_listed_in("nMoveRuleTypes")
    quiet = [{(x.right, x.up) for x in betza.legs(kind.moves) if x.moves} for kind in resets]
    one_way = any((-right, -up) in leaps for leaps in quiet for right, up in leaps)
    promotes = any(can_become(game, k) and (one_way or k not in resets) for k in game.kinds)
    progress = ["drop"] * game["pieceDrops"] + ["promotion"] * (
        promotes and not game["pieceDemotion"]
    )
    has_perpetual = game["perpetualCheckIllegal"] and game.kinds_of("king")
    comes_first = game["nFoldRule"] and (has_perpetual or game["moveRepetitionIllegal"])
    game.add_rule(
        "move_limit",
        moves=game["nMoveRule"],
        resets=names(resets),
        progress=progress or None,
        one_way=one_way or None,
        passes=_passes_reset(game) or None,
        most_checks=10 if game["chasingRule"] == "axf" and game["nMoveRule"] else None,
        priority=5 + game["moveRepetitionIllegal"] if comes_first and game["nMoveRule"] else None,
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
            kind.name: JANGGI_VALUES[kind.type] for kind in game.kinds_of(*JANGGI_VALUES)
        }
        bonus = {"janggi": (0, 1.5), "whitedrawodds": (1, 0), "blackdrawodds": (0, 1)}.get(counting)
        others = game.rules.keys() & {"goal", "extinction", "row", "connection", "countdown"}
        counted = ["stalemate", "move_limit", "repetition", "passes", "standoff", "full_board"]
        game.add_rule(
            "tiebreak",
            values={"janggi": piece_values, "unweighted": None}.get(counting, {}),
            bonus=bonus and dict(zip(("white", "black"), bonus, strict=True)),
            only=counted if others else None,
        )
