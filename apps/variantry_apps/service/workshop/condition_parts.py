"""The part of a condition that is under the cursor. See `PartValue` in static/types.d.ts."""

from variantry import VariantryError
from variantry_plugins.conditions.inspecting import part_at

from ..workers.jobs import Data, variant_for


def value(asked: Data) -> Data:
    """The position comes from the page, so this can tell no secret of a match."""
    variant = variant_for(asked)
    try:
        fen = asked["fen"]
        position = variant.start(asked["seed"]) if fen is None else variant.position(fen)
    except VariantryError:
        return {"mistake": "the position on the board does not fit the rules in the editor"}
    # A designer also wants to try the moves that the condition forbids.
    tried = (*position.moves_of(position.turn), *position.legal_moves())
    moves = {str(move): move for move in tried}
    found = part_at(position, asked["condition"], asked["cursor"], moves.get(asked["move"]))
    return found | {
        "side": position.turn,
        "moves": sorted(moves) if found.get("needs_move") else [],
    }
