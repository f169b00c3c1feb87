"""The options that put walls on the board."""

from . import betza
from .game import Game, names, unless_default
from .ini import Unsupported
from .options import COLOURS
from .promotion import can_become

# The engine chooses a wall's cell before these have had their effect, or forgets the wall in them.
_NOT_WITH_WALLS = (
    *("check", "pseudo_royal", "hands", "placing", "explosion", "petrifying", "flipping"),
    *("passing", "zone_promotion", "standing_promotion", "full_board"),
)
# These depend on whose turn it is, and in variantry a wall is the second move of a turn.
_BY_THE_TURN = {"when", "reply", "or_full", "both"}


def walls(game: Game) -> None:
    """It must come after all the other rules have been added."""
    style, region = game["wallingRule"], game.region("wallingRegion")
    if style == "none":
        return
    if style == "edge":
        raise Unsupported("wallingRule", "variantry has no rule for the value edge")
    others = ("castling", "en_passant") if style in ("arrow", "past") else ()
    for key, table in game.rules.items():
        is_by_turn = style != "past" and _BY_THE_TURN & table.keys()
        if key in (*_NOT_WITH_WALLS, *others) or is_by_turn:
            raise Unsupported("wallingRule", f"it cannot be combined with this use of {key}")
    is_limited = any(game.cells - cells for cells in region.values())
    if style == "past":
        if is_limited:
            raise Unsupported("wallingRegion", "with past, walls must be allowed on every cell")
        game.add_rule("trail", piece=game.wall)
        return
    if style == "duck" and len(game.holes) > 1:
        raise Unsupported("wallingRule", "with duck, the start position can have only one *")
    reach = {colour: _arrows(game, colour) for colour in COLOURS} if style == "arrow" else {}
    leaps = [{(leg.right, leg.up) for leg in betza.legs(text)} for text in reach.values()]
    cannot_go_back = any((-x, -y) not in each for each in leaps for x, y in each)
    game.add_rule(
        "neutral_move",
        piece=game.wall,
        multiplies=style != "duck" or None,
        zone=unless_default(game.zone(region), "*"),
        reach=game.by_side(reach) if reach else None,
        required=is_limited or cannot_go_back or None,
    )


def _arrows(game: Game, colour: str) -> str:
    """An arrow flies as the piece that shoots it moves."""
    kinds = [kind for kind in game.kinds if colour in kind.owners]
    ways = {frozenset(x for x in betza.paths(betza.legs(k.moves)) if x.mode == "m") for k in kinds}
    paths = ways.pop() if len(ways) == 1 else frozenset()
    if not paths or any(path.style for path in paths):
        raise Unsupported(
            "wallingRule", "with arrow, a side's pieces must all leap or ride in the same way"
        )
    return betza.write(paths).replace("m", "")


def petrifying(game: Game) -> None:
    stiff = game.kinds_of(*game["petrifyOnCaptureTypes"])
    if not stiff:
        return
    # The engine looks at the piece before its promotion in one place, and after it in another.
    for kind in game.kinds:
        for form in can_become(game, kind):
            if (form in stiff) != (kind in stiff) and (kind in stiff or game["blastOnCapture"]):
                raise Unsupported(
                    "petrifyOnCaptureTypes",
                    f"it must list both the {kind.name} and the {form.name} that it can become",
                )
    royals = game.kinds_of(*game["extinctionPieceTypes"]) if game["extinctionPseudoRoyal"] else []
    if stiff_royals := [kind for kind in stiff if kind in royals or kind.type == "king"]:
        if game.kinds_of("king") or "pseudo_royal" in game.rules or game["blastOnCapture"]:
            raise Unsupported("petrifyOnCaptureTypes", f"it cannot list the {stiff_royals[0].name}")
        game.add_rule("immunity", pieces=names(royals), **{"from": names(stiff_royals)})
    game.add_rule(
        "petrifying",
        into=game.wall,
        pieces=unless_default(names(stiff), names(game.kinds)),
        shields=False if game["blastOnCapture"] and royals else None,
    )
