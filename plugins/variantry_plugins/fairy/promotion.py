"""The options for promotion."""

from .game import Game, Kind, Region, Table, names, unless
from .ini import Unsupported
from .options import COLOURS
from .settings import Cell


def promotion(game: Game) -> None:
    region = game.region("promotionRegion")
    tables = {colour: _by_choice(game, colour) for colour in COLOURS}
    sides = [COLOURS] if len(set(map(repr, tables.values()))) == 1 else [(c,) for c in COLOURS]
    for colours in sides:
        kinds, to = tables[colours[0]]
        if not kinds:
            continue
        optional = not game["mandatoryPawnPromotion"]
        dead = {repr(game.zone(_only(game.dead_ends(kind), colours))) for kind in kinds}
        if optional and len(dead) > 1:
            raise Unsupported("immobilityIllegal", "the pawns' last ranks differ")
        forced = game.zone(_only(game.dead_ends(kinds[0]), colours))
        game.add(
            "promotion",
            to=to,
            pieces=unless(names(kinds), ["pawn"]),
            zone=unless(game.zone(_only(region, colours)), "far1"),
            optional=optional or None,
            forced=(optional and forced) or None,
        )
    _by_turning(game, region)
    _limits(game)
    for kind in game.kinds:
        for colour in kind.owners:
            promotes = game.choices(kind, colour) or promoted_form(game, kind)
            excused = region[colour] if promotes and not game["piecePromotionOnCapture"] else ()
            if kind.moves and game.dead_ends(kind)[colour].difference(excused):
                raise Unsupported("immobilityIllegal", f"it bars moves of the {kind.name}")


def _only(region: Region, colours: tuple[str, ...]) -> Region:
    return {colour: cells if colour in colours else frozenset() for colour, cells in region.items()}


def _by_choice(game: Game, colour: str) -> tuple[list[Kind], list[str]]:
    kinds: list[Kind] = []
    types: tuple[str, ...] = ()
    for kind in game.kinds:
        if colour not in kind.owners or not game.is_pawnlike(kind, colour):
            continue
        choices, turns = game.choices(kind, colour), promoted_form(game, kind)
        if choices and turns:
            raise Unsupported("promotedPieceType", f"the {kind.name} would promote in two ways")
        if choices:
            kinds, types = [*kinds, kind], choices
    chosen = [game.kind(game.settings.letters[each]) for each in types]
    return kinds, names(filter(None, chosen))


def closed_to(game: Game, kind: Kind, colour: str) -> frozenset[Cell]:
    """Where a pawn cannot go, because it would have to promote and has nothing to become."""
    must = game["mandatoryPawnPromotion"] and game.is_pawnlike(kind, colour)
    if not must or game.choices(kind, colour) or colour not in kind.owners:
        return frozenset()
    region = game.region("promotionRegion")
    if promoted_form(game, kind) and kind.type == "pawn":
        return frozenset()
    # In the engine it would still give check there.
    checks = game.of("king") or game["extinctionPseudoRoyal"] or game["flagPieceSafe"]
    stands_there = game["promotionZonePawnDrops"] or _can_be_left(game, region)
    if checks or stands_there or promoted_form(game, kind):
        raise Unsupported("promotionPieceTypes", f"the {kind.name} has nothing to become")
    return region[colour]


def promoted_form(game: Game, kind: Kind) -> Kind | None:
    promotes = game["promotedPieceType"].get(kind.type)
    return game.kind("+" + game.settings.letters[kind.type]) if promotes else None


def _by_turning(game: Game, region: Region) -> None:
    groups: dict[bool, Table] = {}
    for kind in game.kinds:
        if (form := promoted_form(game, kind)) is None:
            continue
        if form.type == "king" or kind.type == "king":
            raise Unsupported("promotedPieceType", "the engine keeps exactly one king")
        if game["pieceDemotion"] and (kind.letter[0] == "+" or "pawn" in (kind.type, form.type)):
            raise Unsupported("pieceDemotion", f"the engine treats the {kind.name} apart")
        optional = not game["mandatoryPiecePromotion"]
        if kind.type == "pawn":
            optional = not game["mandatoryPawnPromotion"]
            if game["piecePromotionOnCapture"] or _can_be_left(game, region):
                raise Unsupported("promotedPieceType", "the engine promotes a pawn only on arrival")
        table = groups.setdefault(optional, {"to": {}, "forced": {}})
        table["to"][kind.name] = form.name
        if optional and any(game.dead_ends(kind).values()):
            table["forced"][kind.name] = game.zone(game.dead_ends(kind))
    for optional, table in groups.items():
        game.add(
            "zone_promotion",
            zone=game.zone(region),
            optional=unless(optional, True),
            on_capture=game["piecePromotionOnCapture"] or None,
            reversible=game["pieceDemotion"] or None,
            forced=table["forced"] or None,
            to=table["to"],
        )


def _can_be_left(game: Game, region: Region) -> bool:
    return any(
        (file + right, rank + way) in game.cells - region[colour]
        for colour, way in zip(COLOURS, (1, -1), strict=True)
        for file, rank in region[colour]
        for right in (-1, 0, 1)
    )


def _limits(game: Game) -> None:
    most: dict[str, int] = {}
    for each, count in game["promotionLimit"].items():
        kinds = game.of(each) if count else []
        sources = [kind for kind in game.kinds if promoted_form(game, kind) in kinds]
        unheeded = any(k.type == "pawn" or game["mandatoryPiecePromotion"] for k in sources)
        if len(kinds) > 1 or unheeded:
            raise Unsupported("promotionLimit", f"the engine counts the {each} in its own way")
        most |= dict.fromkeys(names(kinds), count)
    if most:
        game.add("piece_limit", most=most)
