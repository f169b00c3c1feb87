"""The options for hands and drops."""

from .game import Game, Kind, names, unless_default
from .ini import Unsupported
from .options import COLOURS
from .promotion import promoted_form

FOOTING_NEEDS = {"top": "support", "ataxx": "friend", "snort": "no_enemy"}


def drops(game: Game) -> None:
    if not game["pieceDrops"]:
        if game["gating"]:
            captures = unless_default(game["capturesToHand"], True)
            game.add_rule("hands", zone="", captures=captures, demote_to=_demotion(game))
        elif game.hand or game["capturesToHand"]:
            raise Unsupported("pieceDrops", "it must be true when pieces can be in a hand")
        return
    if game["freeDrops"]:
        region = game.drop_region(game.kinds[0])
        if len(game.kinds) > 1 or any(cells != game.cells for cells in region.values()):
            raise Unsupported(
                "pieceDrops", "free placing needs one kind of piece, allowed on every cell"
            )
        game.add_rule("placing", piece=game.kinds[0].name, lettered=True)
    else:
        _hands(game)
    _enclosing_drops(game)


def _hands(game: Game) -> None:
    held = game.held_kinds()
    if game["dropPromoted"] and game["immobilityIllegal"]:
        raise Unsupported("dropPromoted", "it cannot be combined with immobilityIllegal")
    shared = game.zone(game.region("dropRegion"))
    zones = {kind.name: game.zone(game.drop_region(kind)) for kind in held}
    game.add_rule(
        "hands",
        captures=unless_default(game["capturesToHand"], True),
        zone=unless_default(shared, "*"),
        zones={name: zone for name, zone in zones.items() if zone != shared} or None,
        demote_to=_demotion(game),
        removed=_keeps_removed(game) or None,
        drop_promoted=game["dropPromoted"] or None,
        order=names(held),
    )
    if game["mustDrop"]:
        game.add_rule("forced_drop")
    limited_per_file = game.kinds_of(*game["dropNoDoubled"][-1:])
    if len(limited_per_file) > 1:
        raise Unsupported(
            "dropNoDoubled", "Fairy-Stockfish also counts pieces that promoted to this type"
        )
    kings = bool(game.kinds_of("king"))
    no_mate = [k.name for k in held if k.type == "shogiPawn" and game["shogiPawnDropMateIllegal"]]
    limits = {
        "per_file": {
            kind.name: game["dropNoDoubledCount"] for kind in limited_per_file if kind in held
        },
        "no_check": names(held) if kings and not game["dropChecks"] else [],
        "no_mate": no_mate if kings else [],
        "mate_loses": kings and bool(no_mate),
        "opposite_colours": _on_opposite_colours(game, held),
    }
    if any(limits.values()):
        game.add_rule("drop_limits", **{key: value or None for key, value in limits.items()})


def _keeps_removed(game: Game) -> bool:
    """The engine puts exploded and petrified pieces in a hand too."""
    removes = game["blastOnCapture"] or game.kinds_of(*game["petrifyOnCaptureTypes"])
    if not (removes and game["capturesToHand"]):
        return False
    if _demotion(game) not in (None, *names(game.kinds_of("pawn"))):
        raise Unsupported("capturesToHand", "an exploded promoted piece must turn into a pawn")
    return True


def _on_opposite_colours(game: Game, held: list[Kind]) -> str | None:
    bishops = game.kinds_of("bishop") if game["dropOppositeColoredBishop"] else []
    if not bishops:
        return None
    letters = bishops[0].letter, bishops[0].letter.lower()
    are_pairs = all(game.hand.count(x) % 2 == 0 and x not in game.board for x in letters)
    if not (are_pairs and bishops[0] in held and game["mustDrop"]) or game["capturesToHand"]:
        raise Unsupported(
            "dropOppositeColoredBishop",
            "the bishops must start in the hand in pairs, with mustDrop and without capturesToHand",
        )
    return bishops[0].name


def _demotion(game: Game) -> str | None:
    """The kind that a promoted pawn turns back into when it is captured, or None."""
    if not game["capturesToHand"]:
        return None
    with_promoted_form = [kind for kind in game.kinds if promoted_form(game, kind)]
    chosen = {
        each for kind in game.kinds for c in COLOURS for each in game.promotion_choices(kind, c)
    }
    if game["dropLoop"]:
        if with_promoted_form:
            raise Unsupported(
                "dropLoop", "in variantry, a captured piece such as +P always turns back into P"
            )
        return None
    if not chosen:
        return None
    pawns = {game[f"promotionPawnTypes{colour}"][-1:] for colour in COLOURS}
    kinds = game.kinds_of(*pawns.pop())
    if pawns or len(kinds) != 1 or any(kind.type in chosen for kind in with_promoted_form):
        raise Unsupported(
            "capturesToHand", "captured promoted pawns must all turn back into the same kind"
        )
    return kinds[0].name


def _enclosing_drops(game: Game) -> None:
    style = game["enclosingDrop"]
    if style != "none" and (game["enclosingDropStart"] & game.cells).difference(game.placed):
        raise Unsupported("enclosingDropStart", "these cells must all be occupied at the start")
    if style in FOOTING_NEEDS:
        game.add_rule("footing", needs=FOOTING_NEEDS[style])
    elif style == "reversi" == game["flipEnclosedPieces"] and not game.holes:
        game.rules["flipping"]["required"] = True
    elif style == "reversi" and game.holes:
        raise Unsupported(
            "enclosingDrop", "Fairy-Stockfish lets a drop enclose pieces across a hole"
        )
    elif style != "none":
        raise Unsupported("enclosingDrop", f"variantry has no rule for this use of {style}")
