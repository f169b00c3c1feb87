"""Fairy-Stockfish's piece types and options, and what each becomes in a definition."""

from typing import NamedTuple

COLOURS = ("White", "Black")
CUSTOM = [f"customPiece{number}" for number in range(1, 26)]
# Each type's moves, in the engine's order. A hand lists its pieces in the reverse order.
MOVES = {
    "pawn": "fmWfcF",
    "knight": "N",
    "bishop": "B",
    "rook": "R",
    "queen": "Q",
    "fers": "F",
    "alfil": "A",
    "fersAlfil": "FA",
    "silver": "FfW",
    "aiwok": "RNF",
    "bers": "RF",
    "archbishop": "BN",
    "chancellor": "RN",
    "amazon": "QN",
    "knibis": "mNcB",
    "biskni": "mBcN",
    "kniroo": "mNcR",
    "rookni": "mRcN",
    "shogiPawn": "fW",
    "lance": "fR",
    "shogiKnight": "fN",
    "gold": "WfF",
    "dragonHorse": "BW",
    "clobber": "cW",
    "breakthrough": "fmWfF",
    "immobile": "",
    "cannon": "mRcpR",
    "janggiCannon": "pR",
    "soldier": "fsW",
    "horse": "nN",
    "elephant": "nA",
    "janggiElephant": "nZ",
    "banner": "RcpRnN",
    "wazir": "W",
    "commoner": "K",
    "centaur": "KN",
    **dict.fromkeys(CUSTOM, ""),
    "king": "K",
}


class Option(NamedTuple):
    """One of the engine's options.

    `form` is the type of its value, such as "number", or the allowed words with | between them.
    `becomes` is its text in the manual's table. If that is empty, only the default is supported.
    `sided` means that the option also has forms that end in White and Black.
    """

    form: str
    default: str
    becomes: str = ""
    sided: bool = False


def _sided(form: str, default: str, becomes: str = "") -> Option:
    return Option(form, default, becomes, sided=True)


_RESULT = "win|loss|draw"
_PLACINGS = "none|reversi|ataxx|quadwrangle|snort|anyside|top"
_WALLS = "`neutral_move`, `trail`; the value `edge` is not supported"
OPTIONS = {
    "maxRank": Option("number", "8", "`board`"),
    "maxFile": Option("file", "8", "`board`"),
    "startFen": Option("text", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", "`start`"),
    "soldierPromotionRank": Option("number", "1", "`from` in a piece's moves"),
    "diagonalLines": Option("cells", "-", "`from` and `to` in a piece's moves"),
    "mutuallyImmuneTypes": Option("types", "-", "`immunity`"),
    "doubleStep": Option("flag", "true", "`double_step`"),
    "doubleStepRegion": _sided("cells", "*2/*7", "`double_step`"),
    "tripleStepRegion": _sided("cells", "-", "`double_step`"),
    "enPassantRegion": _sided("cells", "*", "`en_passant`"),
    "enPassantTypes": _sided("types", "p", "`en_passant`"),
    "castling": Option("flag", "true", "`castling`"),
    "chess960": Option("flag", "false", "`castling`"),
    "castlingKingsideFile": Option("file", "g", "`castling`"),
    "castlingQueensideFile": Option("file", "c", "`castling`"),
    "castlingRank": Option("number", "1", "`castling`"),
    "castlingKingFile": Option("file", "e", "`castling`"),
    "castlingRookKingsideFile": Option("file", "l", "`castling`"),
    "castlingRookQueensideFile": Option("file", "a", "`castling`"),
    "castlingKingPiece": _sided("types", "k", "`castling`"),
    "castlingRookPieces": _sided("types", "r", "`castling`"),
    "pass": _sided("flag", "false", "`passing`"),
    "passOnStalemate": _sided("flag", "false", "`passing`"),
    "promotionRegion": _sided("cells", "*8/*1", "`promotion`, `zone_promotion`"),
    "promotionPawnTypes": _sided("types", "p", "`promotion`"),
    "promotionPieceTypes": _sided("types", "nbrq", "`promotion`"),
    "mandatoryPawnPromotion": Option("flag", "true", "`promotion`"),
    "promotionLimit": Option("counts", "-", "`piece_limit`"),
    "promotedPieceType": Option("pairs", "-", "`zone_promotion`"),
    "piecePromotionOnCapture": Option("flag", "false", "`zone_promotion`"),
    "mandatoryPiecePromotion": Option("flag", "false", "`zone_promotion`"),
    "pieceDemotion": Option("flag", "false", "`zone_promotion`"),
    "immobilityIllegal": Option("flag", "false", "the zones for drops and for forced promotion"),
    "pieceDrops": Option("flag", "false", "`hands`"),
    "capturesToHand": Option("flag", "false", "`hands`"),
    "dropLoop": Option("flag", "false", "`hands`"),
    "dropPromoted": Option("flag", "false", "`hands`"),
    "dropRegion": _sided("cells", "*", "`hands`"),
    "firstRankPawnDrops": Option("flag", "false", "`hands`"),
    "promotionZonePawnDrops": Option("flag", "false", "`hands`"),
    "sittuyinRookDrop": Option("flag", "false", "`hands`"),
    "dropChecks": Option("flag", "true", "`drop_limits`"),
    "dropNoDoubled": Option("types", "-", "`drop_limits`"),
    "dropNoDoubledCount": Option("number", "1", "`drop_limits`"),
    "shogiPawnDropMateIllegal": Option("flag", "false", "`drop_limits`"),
    "mustDrop": Option("flag", "false", "`forced_drop`"),
    "enclosingDrop": Option(
        _PLACINGS,
        "none",
        "`footing`, `flipping`; the values `anyside` and `quadwrangle` are not supported",
    ),
    "enclosingDropStart": Option(
        "cells", "-", "nothing; these cells must be occupied at the start"
    ),
    "flipEnclosedPieces": Option(
        _PLACINGS, "none", "`flipping`; the values `snort`, `anyside` and `top` are not supported"
    ),
    "mustCapture": Option("flag", "false", "`forced_capture`"),
    "blastOnCapture": Option("flag", "false", "`explosion`"),
    "checking": Option("flag", "true", "`no_checks`"),
    "checkCounting": Option("flag", "false", "`check_count`"),
    "checkmateValue": Option(_RESULT, "loss", "`check`"),
    "flyingGeneral": Option("flag", "false", "`facing`"),
    "bikjangRule": Option("flag", "false", "`standoff`"),
    "stalemateValue": Option(_RESULT, "draw", "`stalemate`"),
    "stalematePieceCount": Option("flag", "false", "`tiebreak`"),
    "materialCounting": Option(
        "none|janggi|unweighted|whitedrawodds|blackdrawodds", "none", "`tiebreak`"
    ),
    "adjudicateFullBoard": Option("flag", "false", "`full_board`"),
    "nMoveRule": Option("number", "50", "`move_limit`"),
    "nMoveRuleTypes": _sided("types", "p", "`move_limit`"),
    "countingRule": Option(
        "none|makruk|cambodian|asean", "none", "`countdown`; the value `cambodian` is not supported"
    ),
    "nFoldRule": Option("number", "3", "`repetition`"),
    "nFoldValue": Option(_RESULT, "draw", "`repetition`"),
    "nFoldValueAbsolute": Option("flag", "false", "`repetition`"),
    "perpetualCheckIllegal": Option("flag", "false", "`perpetual`"),
    "extinctionValue": Option(_RESULT + "|none", "none", "`extinction`"),
    "extinctionPieceTypes": Option("types", "-", "`extinction`"),
    "extinctionPieceCount": Option("number", "0", "`extinction`"),
    "extinctionOpponentPieceCount": Option("number", "0", "`extinction`"),
    "extinctionClaim": Option("flag", "false", "`extinction`"),
    "extinctionPseudoRoyal": Option("flag", "false", "`check`, `pseudo_royal`"),
    "flagPiece": _sided("types", "*", "`goal`"),
    "flagRegion": _sided("cells", "-", "`goal`"),
    "flagPieceCount": Option("number", "1", "`goal`"),
    "flagPieceBlockedWin": Option("flag", "false", "`goal`"),
    "flagMove": Option("flag", "false", "`goal`"),
    "flagPieceSafe": Option("flag", "false", "`goal`"),
    "connectN": Option("number", "0", "`row`"),
    "connectPieceTypes": Option("types", "*", "`row`"),
    "connectHorizontal": Option("flag", "true", "`row`"),
    "connectVertical": Option("flag", "true", "`row`"),
    "connectDiagonal": Option("flag", "true", "`row`"),
    "connectValue": Option(_RESULT, "win", "`row`"),
    "connectNxN": Option("number", "0", "`row`"),
    "collinearN": Option("number", "0", "`row`"),
    "connectRegion1": _sided("cells", "-", "`connection`"),
    "connectRegion2": _sided("cells", "-", "`connection`"),
    "castlingDroppedPiece": Option("flag", "false", "`castling`"),
    "oppositeCastling": Option("flag", "false", "`castling`"),
    "castlingWins": Option("rights", "-", "`castling_goal`"),
    "gating": Option("flag", "false", "`gating`"),
    "seirawanGating": Option("flag", "false", "`gating`"),
    "sittuyinPromotion": Option("flag", "false", "`standing_promotion`"),
    "dropOppositeColoredBishop": Option("flag", "false", "`drop_limits`"),
    "dupleCheck": Option("flag", "false", "`pseudo_royal`"),
    "chasingRule": Option("none|axf", "none", "`perpetual`"),
    "moveRepetitionIllegal": Option("flag", "false", "`back_and_forth`"),
    "petrifyOnCaptureTypes": Option("types", "-", "`petrifying`"),
    "wallingRule": Option("none|arrow|duck|edge|past|static", "none", _WALLS),
    "wallingRegion": _sided("cells", "*", _WALLS),
    "blastImmuneTypes": Option("types", "-"),
    "cambodianMoves": Option("flag", "false"),
    "makpongRule": Option("flag", "false"),
    "mustDropType": Option("types", "*"),
    "petrifyBlastPieces": Option("flag", "false"),
    "shatarMateRule": Option("flag", "false"),
    "twoBoards": Option("flag", "false"),
    "wallOrMove": Option("flag", "false"),
}
# The engine's own variants set these, and a file cannot.
BUILT_IN = {
    "freeDrops": Option("flag", "false", "-"),
    "wazirKing": Option("flag", "false", "-"),
    "otherLetters": Option("letters", "-", "-"),
}
ALIASES = {
    "pawnTypes": ("promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"),
    "whiteFlag": ("flagRegionWhite",),
    "blackFlag": ("flagRegionBlack",),
    "whiteDropRegion": ("dropRegionWhite",),
    "blackDropRegion": ("dropRegionBlack",),
    "castlingRookPiece": ("castlingRookPieces",),
    "promotionRank": ("promotionRegion",),
    "doubleStepRankMin": ("doubleStepRegion",),
    "doubleStepRank": ("doubleStepRegion",),
    "dropOnTop": ("enclosingDrop",),
}
# Those whose values have another form than the options that they set.
OLDER_FORMS = {
    "promotionRank": "rank",
    "doubleStepRankMin": "rank",
    "doubleStepRank": "rank",
    "dropOnTop": "flag",
}
# Only in these does the engine read * as "any piece".
ANY_PIECE = ("extinctionPieceTypes", "flagPiece", "mustDropType")
# These only guide a display or the engine's search.
IGNORED = ("pieceToCharTable", "pieceValueEg", "pieceValueMg", "pocketSize", "variantTemplate")
# The engine reads these only with White or Black at the end of the name.
ONLY_SIDED = (
    *("doubleStepRegion", "tripleStepRegion", "promotionRegion", "dropRegion"),
    *("connectRegion1", "connectRegion2"),
)
