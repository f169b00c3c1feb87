"""The options for promotion."""

from . import betza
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
    _standing_promotion(game, region)
    _promotion_limits(game, _bars(game, region))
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
        is_pawnlike = game.is_pawnlike(kind, colour) and not _promotes_standing(game, kind)
        if colour not in kind.owners or not is_pawnlike:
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


def _is_barred(game: Game, kind: Kind, colour: str) -> bool:
    """Whether it cannot enter the promotion region, because it has nothing to become there."""
    must = game["mandatoryPawnPromotion"] and game.is_pawnlike(kind, colour)
    if not must or game.promotion_choices(kind, colour) or colour not in kind.owners:
        return False
    if not game.region("promotionRegion")[colour] or _promotes_standing(game, kind):
        return False
    if promoted_form(game, kind) and kind.type != "pawn":
        raise Unsupported(
            "promotionPieceTypes", f"the {kind.name} must promote, but has nothing to promote to"
        )
    return not promoted_form(game, kind)


def forbidden_cells(game: Game, kind: Kind, colour: str) -> frozenset[Cell]:
    """Where a barred pawn cannot go. It is empty if the pawn may still attack or stand there."""
    region = game.region("promotionRegion")
    checks = game.kinds_of("king") or game["extinctionPseudoRoyal"] or game["flagPieceSafe"]
    if not _is_barred(game, kind, colour) or checks or game["promotionZonePawnDrops"]:
        return frozenset()
    return frozenset() if _pawn_can_leave(game, region) else region[colour]


def _bars(game: Game, region: Region) -> dict[str, int]:
    """Keeps the other barred pawns out, by a promotion that a limit of 0 never allows."""
    most = {}
    for kind in game.kinds:
        colours = tuple(
            c for c in COLOURS if _is_barred(game, kind, c) and not forbidden_cells(game, kind, c)
        )
        if colours and any(kind in can_become(game, other) for other in game.kinds):
            raise Unsupported("promotionPieceTypes", f"the {kind.name} has nothing to promote to")
        if colours:
            zone = game.zone(_only_for(region, colours))
            game.add_rule("promotion", to=[kind.name], pieces=[kind.name], zone=zone)
            most[kind.name] = 0
    return most


def _promotes_standing(game: Game, kind: Kind) -> bool:
    return bool(kind.type == "pawn" and game["sittuyinPromotion"])


def _standing_promotion(game: Game, region: Region) -> None:
    if game["sittuyinPromotion"] and "promotion" in game.rules:
        raise Unsupported("sittuyinPromotion", "only the type pawn may then choose a promotion")
    for kind in (kind for kind in game.kinds if _promotes_standing(game, kind)):
        choices = {game.promotion_choices(kind, colour) for colour in kind.owners}
        is_plain = not (game["capturesToHand"] or game["immobilityIllegal"] or game.wall)
        if len(choices) > 1 or not all(choices) or promoted_form(game, kind) or not is_plain:
            raise Unsupported(
                "sittuyinPromotion",
                "both sides need a promotion region and the same promotionPieceTypes, without "
                "capturesToHand, immobilityIllegal, promotedPieceType or walls",
            )
        forms = can_become(game, kind)
        if any(leg.moves != leg.captures for form in forms for leg in betza.legs(form.moves)):
            raise Unsupported("sittuyinPromotion", "the new piece must capture as it moves")
        game.add_rule(
            "standing_promotion",
            to=[each.name for each in game.kinds if each in forms],
            zone=game.zone(region),
            **dict.fromkeys(("last_anywhere", "steps", "quiet"), True),
        )


def can_become(game: Game, kind: Kind) -> set[Kind]:
    """The kinds that a piece can turn into by promotion or demotion."""
    chosen = (each for colour in kind.owners for each in game.promotion_choices(kind, colour))
    forms = [game.kind(game.settings.letters[each]) for each in chosen]
    forms.append(promoted_form(game, kind))
    forms.append(game.kind(kind.letter[-1]) if game["pieceDemotion"] else None)
    return {form for form in forms if form and form is not kind}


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
                "promotedPieceType", "a promotion from or to the king cannot be imported"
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


def _promotion_limits(game: Game, most: dict[str, int]) -> None:
    for each, count in game["promotionLimit"].items():
        kinds = game.kinds_of(each) if count else []
        sources = [kind for kind in game.kinds if promoted_form(game, kind) in kinds]
        is_limit_ignored = any(k.type == "pawn" or game["mandatoryPiecePromotion"] for k in sources)
        if len(kinds) > 1 or is_limit_ignored:
            raise Unsupported(
                "promotionLimit", f"Fairy-Stockfish applies the limit on the {each} differently"
            )
        most = dict.fromkeys(names(kinds), count) | most
    if most:
        game.add_rule("piece_limit", most=most)
