"""What one condition costs in chess: python benchmarks/conditions.py"""

from functools import partial

from speed import microseconds, ours

import variantry

RULES = {
    "ending": "if = 'count(own & far1) > 3'",
    "counter": "if = 'origin & king and not captures', otherwise = 0",
    "compel": "if = 'captured & queen'",
    "give_moves": "pieces = 'knight', moves = 'Q', if = 'origin & neighbours(own & king)'",
    "forbid, by neighbours": "if = 'origin & ~neighbours(own)'",
    "forbid, by attacks": "if = 'captures and not origin & attacked_by(own)'",
    "forbid, by kinds": "if = 'origin & ~king & attacked_by(enemy & same_kind(origin))'",
    "forbid, by distance": "if = 'distance(target, own & king) > 6'",
    "forbid, after the move": "if = 'after(count(own & far2) > 3)'",
    "forbid, by check": "if = 'after(theirs(in_check))'",
    "effect, on a cell": "remove = 'e4 & own & ~beside(own)'",
    "effect, near the move": "if = 'piece_is(knight)', capture = 'pawn & beside(target)'",
    "again": "if = 'captures and piece_is(knight)'",
}

if __name__ == "__main__":
    chess = partial(ours, variantry.load("chess"))
    microseconds(chess)
    print("| rule | µs a ply | times plain chess |\n| --- | --- | --- |")
    for name, keys in RULES.items():
        rule = f'rules.mine = {{ use = "{name.split(",")[0]}", {keys} }}'
        variant = variantry.loads(f'extends = "chess"\n{rule}')
        own, plain = microseconds(partial(ours, variant), chess)
        print(f"| {name} | {own:.0f} | {own / plain:.1f} |")
