"""The options for castling, and for gating, which shares its field in a FEN."""

from .game import Game, Kind, names, unless_default
from .ini import Unsupported
from .options import COLOURS
from .settings import Cell

_WINGS = {"k": "short", "q": "long"}


class _Side:
    """What one side's letters in the FEN give it. `rooks` holds their cells by wing, k or q."""

    def __init__(self, game: Game, colour: str) -> None:
        self.game, self.colour = game, colour
        self.case = str.upper if colour == "White" else str.lower
        self.home = game.rank(colour, game["castlingRank"])
        self.king_kinds = game.kinds_of(*game[f"castlingKingPiece{colour}"][-1:])
        self.rook_kinds = game.kinds_of(*game[f"castlingRookPieces{colour}"])
        self.kings = self.cells_of(self.king_kinds)
        self.rooks: dict[str, Cell] = {}
        self.gates: set[Cell] = set()
        for letter in game.start.rights:
            if letter.isalpha() and self.case(letter) == letter:
                self._read(letter.lower())

    def cells_of(self, kinds: list[Kind]) -> list[Cell]:
        return sorted(self.home.intersection(self.game.start_cells(kinds, self.colour)))

    def _read(self, letter: str) -> None:
        game, rooks = self.game, self.cells_of(self.rook_kinds)
        if letter in _WINGS and game["castling"]:
            short = letter == "k"
            edge = game[f"castlingRook{'King' if short else 'Queen'}sideFile"] - 1
            found = [cell for cell in rooks if (cell[0] <= edge if short else cell[0] >= edge)]
            found = found[-1:] if short else found[:1]
            if game["gating"] and not (found and self.kings):
                raise Unsupported("gating", f"the right {self.case(letter)} has no king and rook")
            self.gates.update(found + self.kings)
        else:
            cells = self.cells_of(game.kinds) if game["gating"] else rooks * game["castling"]
            found = [cell for cell in cells if cell[0] == ord(letter) - ord("a")]
            if game["gating"]:
                self.gates.update(found)
                return
        if found and len(self.kings) > 1:
            raise Unsupported("castling", "a side that may castle must have one castling king")
        if found and self.kings:
            wing = "k" if found[0] > self.kings[0] else "q"
            if self.rooks.setdefault(wing, found[0]) != found[0] or letter == "kq"[wing == "k"]:
                raise Unsupported("castling", "the rights do not fit where the rooks start")

    def kinds_on(self, cells: list[Cell]) -> list[Kind]:
        letters = {self.game.placed[cell].upper() for cell in cells}
        return [kind for kind in self.game.kinds if kind.letter in letters]


def castling(game: Game) -> str:
    """Adds the rules about castling and gating. Returns the FEN's field of rights."""
    sides = [_Side(game, colour) for colour in COLOURS]
    is_dropped = game["castlingDroppedPiece"] and game["pieceDrops"]
    able = [s for s in sides if s.rooks or (is_dropped and s.king_kinds and s.rook_kinds)]
    if able:
        _castling_rule(game, able, is_dropped)
    if game["gating"]:
        _gating_rule(game, sides)
    rights = ""
    for side in sides:
        implied = {*side.rooks.values(), *(side.kings if side.rooks else ())}
        gates = sorted(side.gates - implied) if game["gating"] else []
        rights += side.case("".join([*sorted(side.rooks), *(chr(97 + f) for f, _ in gates)]))
    return rights


def _castling_rule(game: Game, sides: list[_Side], is_dropped: bool) -> None:
    royals = game.kinds_of(*game["extinctionPieceTypes"]) if game["extinctionPseudoRoyal"] else []
    kings, partners, steps = {}, {}, set()
    for side in sides:
        used = side.rook_kinds if is_dropped else side.kinds_on(list(side.rooks.values()))
        king = (side.kinds_on(side.kings) or side.king_kinds)[0]
        if any(kind in royals for kind in used):
            raise Unsupported(
                "extinctionPseudoRoyal", "Fairy-Stockfish mishandles castling with a royal rook"
            )
        if king.type != "king" and any(side.colour in k.owners for k in game.kinds_of("king")):
            raise Unsupported("castlingKingPiece", "a side that has a king must castle with it")
        kings[side.colour] = king.name
        partners[side.colour] = names(used) if used[1:] else used[0].name
        steps |= _steps(game, side, side.cells_of(used), is_dropped)
    files = [chr(ord("a") + game[f"castling{w}sideFile"] - 1) for w in ("Queen", "King")]
    homes = {c: game.rank(c, game["castlingRank"]) & _king_file(game) for c in COLOURS}
    game.add_rule(
        "castling",
        king=unless_default(game.by_side(kings), "king"),
        rook=unless_default(game.by_side(partners), "rook"),
        files=None if steps == {2} and not game["chess960"] else files,
        shuffled=game["chess960"] or None,
        dropped_on=game.zone(homes) if is_dropped else None,
        opposite_wings=game["oppositeCastling"] or None,
    )


def _king_file(game: Game) -> frozenset[Cell]:
    return frozenset(cell for cell in game.cells if cell[0] == game["castlingKingFile"] - 1)


def _steps(game: Game, side: _Side, rooks: list[Cell], is_dropped: bool) -> set[int]:
    """How far the king goes toward the rook, on each wing."""
    if is_dropped:
        kings = game.start_cells(side.king_kinds, side.colour)
        is_usual = set(kings) <= side.home & _king_file(game) and not game["chess960"]
        if not is_usual or any(0 < file < game.files - 1 for file, _ in rooks):
            raise Unsupported(
                "castlingDroppedPiece",
                "the king must start in the hand or on castlingKingFile, and a rook in the hand or "
                "in a corner, without chess960",
            )
    steps = set()
    for wing in _WINGS if is_dropped else side.rooks:
        short = wing == "k"
        target = game[f"castling{'King' if short else 'Queen'}sideFile"] - 1
        origin = game["castlingKingFile"] - 1 if is_dropped else side.kings[0][0]
        is_outermost = wing not in side.rooks or side.rooks[wing] == rooks[-short]
        if not is_outermost or not short <= target < game.files - (not short):
            raise Unsupported(
                "castling", "the king and the rook do not start where they can castle"
            )
        steps.add(target - origin if short else origin - target)
    if min(steps) <= 0 and not game["chess960"]:
        raise Unsupported("castling", "the king would not go toward the rook")
    return steps


def _gating_rule(game: Game, sides: list[_Side]) -> None:
    if not game["seirawanGating"]:
        raise Unsupported("gating", "it is supported only with seirawanGating")
    has_passes = any(game[f"pass{when}{c}"] for when in ("", "OnStalemate") for c in COLOURS)
    others = ("blastOnCapture", "extinctionPseudoRoyal", "sittuyinPromotion")
    changes = game["flipEnclosedPieces"] != "none" or any(k.letter[0] == "+" for k in game.kinds)
    if has_passes or changes or game["petrifyOnCaptureTypes"] or any(game[x] for x in others):
        raise Unsupported(
            "gating",
            "it cannot be combined with passes, pseudo-royal pieces, or pieces that explode, flip, "
            "petrify or promote other than as in chess",
        )
    for side in sides:
        # In these cases the engine takes the letter of a gate for a right to castle.
        has_hand = game["capturesToHand"] or any(side.case(x) == x for x in game.hand)
        is_king_a_gate = not side.rooks and side.gates.intersection(side.kings)
        gated_rooks = side.gates.intersection(side.cells_of(side.rook_kinds))
        is_unclear = is_king_a_gate or not has_hand
        if game["castling"] and is_unclear and gated_rooks.difference(side.rooks.values()):
            raise Unsupported("gating", "write the rights to castle as K and Q")
    gates = {side.colour: frozenset(side.gates) for side in sides}
    held, entering = game.held_kinds(), []
    for kind in held:
        region = game.drop_region(kind, for_gates=True)
        allowed = {cell in region[colour] for colour in COLOURS for cell in gates[colour]}
        is_limited = kind.type in game["dropNoDoubled"] or game["enclosingDrop"] != "none"
        if len(allowed) > 1 or is_limited:
            raise Unsupported("gating", f"the {kind.name} must be allowed on every gate or on none")
        entering += [kind] * (allowed == {True})
    if not entering:
        raise Unsupported("gating", "no piece could ever enter by a gate")
    game.add_rule(
        "gating",
        zone=unless_default(game.zone(gates), "own1"),
        pieces=unless_default(names(entering), names(held)),
        counted=False,
    )


def castling_goal(game: Game) -> list[dict[str, object]]:
    wings = {
        colour: [wing for letter, wing in _WINGS.items() if case(letter) in game["castlingWins"]]
        for colour, case in zip(COLOURS, (str.upper, str.lower), strict=True)
    }
    if not (wings := {colour: listed for colour, listed in wings.items() if listed}):
        return []
    if "castling" not in game.rules:
        raise Unsupported("castlingWins", "no side starts with a right to castle")
    table = game.add_rule(
        "castling_goal",
        side=None if len(wings) > 1 else min(wings).lower(),
        wings=unless_default(game.by_side(wings), ["short", "long"]),
    )
    return [table]
