"""The sign and the colour that stand for each piece in a terminal."""

from rich.cells import cell_len

from variantry import Piece, Variant
from variantry_plugins.diagrams.colours import BLACK, ink_on, side_colours

# With colours, a solid figure suits every side.
_SOLID = str.maketrans("♔♕♖♗♘♙○⛀⛁", "♚♛♜♝♞♟●⛂⛃")


def coloured_sign(variant: Variant, piece: Piece) -> str:
    language = variant.display.glyphs or ""
    glyph = variant.glyphs(piece).get(language, piece.letter if len(variant.kinds) > 1 else "●")
    if language != "figurine":
        return glyph
    if piece.side and cell_len(glyph) > 1 and len(glyph) == 1:  # an emoji has colours of its own
        return piece.letter
    return glyph.translate(_SOLID).replace("♟", "♟\ufe0e")  # so that the pawn is no emoji


def plain_sign(variant: Variant, piece: Piece, unicode: bool) -> str:
    """Without colours, the sign must show the side too."""
    language = variant.display.glyphs or ""
    forms = [variant.glyphs(each) for each in variant.pieces([piece.name]) if not each.mark]
    has_script = unicode and language != "figurine" and piece.side is not None
    for each in (language, "plain") if has_script else ("plain",):
        if each in forms[0] and len({form[each] for form in forms}) == len(forms):
            return variant.glyphs(piece)[each]
    if variant.sides[2:] and len(variant.kinds) == 1:
        return piece.token[0].upper()
    return piece.token.removesuffix(piece.mark)


def inks(variant: Variant) -> dict[str, str]:
    """Each side's colour, made lighter or darker so that it can be read on a wooden board."""

    def stronger(colour: str) -> str:
        parts = bytes.fromhex(colour[1:])
        factor = 1.25 if ink_on(colour) == BLACK else 0.75
        return "#" + bytes(min(255, round(part * factor)) for part in parts).hex()

    return {side: stronger(colour) for side, colour in side_colours(variant).items()}
