"""The options for hands and drops."""

from .game import Game, Kind, Region, names, unless
from .ini import Unsupported
from .options import COLOURS
from .promotion import promoted_form

_FOOTINGS = {"top": "support", "ataxx": "friend", "snort": "no_enemy"}


def drops(game: Game) -> None:
    if not game["pieceDrops"]:
        if game.hand or game["capturesToHand"]:
            raise Unsupported("pieceDrops", "there are hands, but no drops")
        return
    if game["freeDrops"]:
        region = _zone(game, game.kinds[0])
        if len(game.kinds) > 1 or any(cells != game.cells for cells in region.values()):
            raise Unsupported("pieceDrops", "we place one kind of piece, anywhere")
        game.add("placing", piece=game.kinds[0].name, lettered=True)
    else:
        _hands(game)
    _surroundings(game)


def _hands(game: Game) -> None:
    held = [
        kind
        for kind in game.kinds
        if kind.letter in game.hand.upper()
        or (game["capturesToHand"] and kind.letter[0] != "+" and kind.type != "king")
    ]
    if game["dropPromoted"] and game["immobilityIllegal"]:
        raise Unsupported("dropPromoted", "immobilityIllegal gives each form its own zone")
    shared = game.zone(game.region("dropRegion"))
    zones = {kind.name: game.zone(_zone(game, kind)) for kind in held}
    game.add(
        "hands",
        captures=unless(game["capturesToHand"], True),
        zone=unless(shared, "*"),
        zones={name: zone for name, zone in zones.items() if zone != shared} or None,
        demote_to=_demotion(game),
        drop_promoted=game["dropPromoted"] or None,
        order=names(held),
    )
    if game["mustDrop"]:
        game.add("forced_drop")
    single = game.of(*game["dropNoDoubled"][-1:])
    if len(single) > 1:
        raise Unsupported("dropNoDoubled", "the engine counts promoted pieces with it")
    kings = bool(game.of("king"))
    no_mate = [k.name for k in held if k.type == "shogiPawn" and game["shogiPawnDropMateIllegal"]]
    limits = {
        "per_file": {kind.name: game["dropNoDoubledCount"] for kind in single if kind in held},
        "no_check": names(held) if kings and not game["dropChecks"] else [],
        "no_mate": no_mate if kings else [],
        "mate_loses": kings and bool(no_mate),
    }
    if any(limits.values()):
        game.add("drop_limits", **{key: value or None for key, value in limits.items()})


def _zone(game: Game, kind: Kind) -> Region:
    region = {}
    for colour, cells in game.region("dropRegion").items():
        if kind.type == "pawn" and not game["promotionZonePawnDrops"]:
            cells -= game.region("promotionRegion")[colour]
        if kind.type == "pawn" and not game["firstRankPawnDrops"]:
            cells -= game.rank(colour, 1)
        if kind.type == "rook" and game["sittuyinRookDrop"]:
            cells &= game.rank(colour, 1)
        region[colour] = cells - game.dead_ends(kind)[colour]
    return region


def _demotion(game: Game) -> str | None:
    """What a piece that a pawn chose to become is in the hand."""
    if not game["capturesToHand"]:
        return None
    turned = [kind for kind in game.kinds if promoted_form(game, kind)]
    chosen = {each for kind in game.kinds for c in COLOURS for each in game.choices(kind, c)}
    if game["dropLoop"]:
        if turned:
            raise Unsupported("dropLoop", "a piece such as +P goes to the hand as P")
        return None
    if not chosen:
        return None
    pawns = {game[f"promotionPawnTypes{colour}"][-1:] for colour in COLOURS}
    kinds = game.of(*pawns.pop())
    if pawns or len(kinds) != 1 or any(kind.type in chosen for kind in turned):
        raise Unsupported("capturesToHand", "promoted pieces would not all go back to one pawn")
    return kinds[0].name


def _surroundings(game: Game) -> None:
    way = game["enclosingDrop"]
    if way != "none" and (game["enclosingDropStart"] & game.cells).difference(game.placed):
        raise Unsupported("enclosingDropStart", "no rule here has a free opening")
    if way in _FOOTINGS:
        game.add("footing", needs=_FOOTINGS[way])
    elif way == "reversi" == game["flipEnclosedPieces"] and not game.walls:
        game.rules["flipping"]["required"] = True
    elif way == "reversi" and game.walls:
        raise Unsupported("enclosingDrop", "the engine lets a drop enclose across a wall")
    elif way != "none":
        raise Unsupported("enclosingDrop", f"no rule here drops as {way} does")
