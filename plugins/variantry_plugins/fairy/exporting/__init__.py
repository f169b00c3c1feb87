"""Writing a variant for Fairy-Stockfish.

`pieces` and `rules` choose the options that come closest to the variant. Those are imported again,
and `comparing` names whatever has not come back the same. So only the importer has to know exactly
what the engine does with each option.
"""
