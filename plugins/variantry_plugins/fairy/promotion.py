"""The options for promotion."""

from .game import Game, Kind, Region, Table, names, unless_default
from .ini import Unsupported
from .options import COLOURS
from .settings import Cell


def promotion(game: Game) -> None:
    region = game.region("promotionRegion")
    tables = {colour: _pawn_promotions(game, colour) for colour in COLOURS}
    sides = [COLOURS] if len(set(map(repr, tables.values()))) == 1 else [(c,) for c in COLOURS]
    for colours in sides:
        kinds, to = tables[colours[0]]
        if not kinds:
            continue
        optional = not game["mandatoryPawnPromotion"]
        forced_zones = {
            repr(game.zone(_only_for(game.immobile_cells(kind), colours))) for kind in kinds
        }
        if optional and len(forced_zones) > 1:
            raise Unsupported(
                "immobilityIllegal", "all pawn types must be forced to promote on the same cells"
            )
        forced = game.zone(_only_for(game.immobile_cells(kinds[0]), colours))
        game.add_rule(
            "promotion",
            to=to,
            pieces=unless_default(names(kinds), ["pawn"]),
            zone=unless_default(game.zone(_only_for(region, colours)), "far1"),
            optional=optional or None,
            forced=(optional and forced) or None,
        )
    _zone_promotions(game, region)
    _promotion_limits(game)
    for kind in game.kinds:
        for colour in kind.owners:
            promotes = game.promotion_choices(kind, colour) or promoted_form(game, kind)
            promotion_cells = (
                region[colour] if promotes and not game["piecePromotionOnCapture"] else ()
            )
            if kind.moves and game.immobile_cells(kind)[colour].difference(promotion_cells):
                raise Unsupported(
                    "immobilityIllegal",
                    f"it forbids moves of the {kind.name} on which it cannot promote",
                )


def _only_for(region: Region, colours: tuple[str, ...]) -> Region:
    return {colour: cells if colour in colours else frozenset() for colour, cells in region.items()}


def _pawn_promotions(game: Game, colour: str) -> tuple[list[Kind], list[str]]:
    kinds: list[Kind] = []
    types: tuple[str, ...] = ()
    for kind in game.kinds:
        if colour not in kind.owners or not game.is_pawnlike(kind, colour):
            continue
        promotion_choices, form_after_promotion = (
            game.promotion_choices(kind, colour),
            promoted_form(game, kind),
        )
        if promotion_choices and form_after_promotion:
            raise Unsupported("promotedPieceType", f"the {kind.name} would promote in two ways")
        if promotion_choices:
            kinds, types = [*kinds, kind], promotion_choices
    chosen = [game.kind(game.settings.letters[each]) for each in types]
    return kinds, names(filter(None, chosen))


def forbidden_cells(game: Game, kind: Kind, colour: str) -> frozenset[Cell]:
    """Where a pawn cannot go, because it would have to promote and has nothing to become."""
    must = game["mandatoryPawnPromotion"] and game.is_pawnlike(kind, colour)
    if not must or game.promotion_choices(kind, colour) or colour not in kind.owners:
        return frozenset()
    region = game.region("promotionRegion")
    if promoted_form(game, kind) and kind.type == "pawn":
        return frozenset()
    # In the engine it would still give check there.
    checks = game.kinds_of("king") or game["extinctionPseudoRoyal"] or game["flagPieceSafe"]
    stands_there = game["promotionZonePawnDrops"] or _pawn_can_leave(game, region)
    if checks or stands_there or promoted_form(game, kind):
        raise Unsupported(
            "promotionPieceTypes", f"the {kind.name} must promote, but has nothing to promote to"
        )
    return region[colour]


def promoted_form(game: Game, kind: Kind) -> Kind | None:
    promotes = game["promotedPieceType"].get(kind.type)
    return game.kind("+" + game.settings.letters[kind.type]) if promotes else None


def _zone_promotions(game: Game, region: Region) -> None:
    groups: dict[bool, Table] = {}
    for kind in game.kinds:
        if (form := promoted_form(game, kind)) is None:
            continue
        if form.type == "king" or kind.type == "king":
            raise Unsupported(
                "promotedPieceType", "Fairy-Stockfish cannot promote from or to a king"
            )
        if game["pieceDemotion"] and (kind.letter[0] == "+" or "pawn" in (kind.type, form.type)):
            raise Unsupported(
                "pieceDemotion", f"Fairy-Stockfish demotes the {kind.name} in a special way"
            )
        optional = not game["mandatoryPiecePromotion"]
        if kind.type == "pawn":
            optional = not game["mandatoryPawnPromotion"]
            if game["piecePromotionOnCapture"] or _pawn_can_leave(game, region):
                raise Unsupported(
                    "promotedPieceType",
                    "Fairy-Stockfish promotes a pawn just when its move ends in the region",
                )
        table = groups.setdefault(optional, {"to": {}, "forced": {}})
        table["to"][kind.name] = form.name
        if optional and any(game.immobile_cells(kind).values()):
            table["forced"][kind.name] = game.zone(game.immobile_cells(kind))
    for optional, table in groups.items():
        game.add_rule(
            "zone_promotion",
            zone=game.zone(region),
            optional=unless_default(optional, True),
            on_capture=game["piecePromotionOnCapture"] or None,
            reversible=game["pieceDemotion"] or None,
            forced=table["forced"] or None,
            to=table["to"],
        )


def _pawn_can_leave(game: Game, region: Region) -> bool:
    return any(
        (file + right, rank + forward) in game.cells - region[colour]
        for colour, forward in zip(COLOURS, (1, -1), strict=True)
        for file, rank in region[colour]
        for right in (-1, 0, 1)
    )


def _promotion_limits(game: Game) -> None:
    most: dict[str, int] = {}
    for each, count in game["promotionLimit"].items():
        kinds = game.kinds_of(each) if count else []
        sources = [kind for kind in game.kinds if promoted_form(game, kind) in kinds]
        is_limit_ignored = any(k.type == "pawn" or game["mandatoryPiecePromotion"] for k in sources)
        if len(kinds) > 1 or is_limit_ignored:
            raise Unsupported(
                "promotionLimit", f"Fairy-Stockfish applies the limit on the {each} differently"
            )
        most |= dict.fromkeys(names(kinds), count)
    if most:
        game.add_rule("piece_limit", most=most)
