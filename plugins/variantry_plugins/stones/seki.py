"""Telling the eyes of a seki from territory."""

from collections.abc import Collection

from .regions import EMPTY, Stones


def in_seki(stones: Stones, owner: int, dead: Collection[int]) -> set[int]:
    """The stones and eyes of a side that were left alive with fewer than two eyes.

    `stones` has had the `dead` taken off. Neutral points are seldom filled, so whatever could
    join a living group across one is alive too.
    """
    eyes = stones.territory(owner)
    own = [cell for block in (*stones.blocks(owner), *eyes) for cell in block]
    wholes = {whole: stones.around(whole, EMPTY) for whole in stones.parts(own)}
    # Two shared liberties, as in a diagonal or a bamboo joint, cannot be cut.
    joined: dict[frozenset[int], set[int]] = {}
    for whole, liberties in wholes.items():
        while partners := [part for part, theirs in joined.items() if len(theirs & liberties) > 1]:
            whole = whole.union(*partners)
            liberties = liberties.union(*(joined.pop(part) for part in partners))
        joined[whole] = liberties
    proven, _ = stones.pass_alive(owner)
    worth = {eye: _worth(stones, eye, owner, dead) for eye in eyes}
    living = [
        whole
        for whole in joined
        if whole & proven or sum(count for eye, count in worth.items() if eye <= whole) >= 2
    ]
    for whole in living:
        living += [part for part in joined if part not in living and joined[part] & joined[whole]]
    return {cell for whole in joined if whole not in living for cell in whole}


def _worth(stones: Stones, region: frozenset[int], owner: int, dead: Collection[int]) -> int:
    """How many eyes a region gives, up to two."""
    if len(region) <= 2:
        if stones.is_true_eye(region, owner):
            return 1
        return int(any(not stones.is_cut(cell, owner) for cell in region))
    free = [cell for cell in region if cell not in dead]
    roomy = len(region) > 6 or (len(region) == 6 and len(free) > 4)
    return 2 if roomy or any(len(stones.parts(region - {cell})) > 1 for cell in free) else 1
