"""Which of a file's own keys has most likely broken a key that it inherits from a sound parent."""

import re
from collections.abc import Collection, Iterator

from ..errors import Key, Problem

_NAMED_ENTRIES = ("pieces", "rules", "zones", "options")
# The keys of the board that say which cells there are, and what they are called.
_CELLS = ["files", "ranks", "layers", "lattice", "shape", "absent", "points", "lines"]
_CELLS += ["cell_names", "first_rank", "file_letters", "rank_letters", "ranks_by_file", "mirrored"]


def cause_of(problem: Problem, own: Collection[Key], inherited: Collection[Key]) -> Key:
    """`own` has the keys that the file gives, and `inherited` those that its parents give."""
    return next((key for key in _suspects(problem, own, inherited) if key in own), ("extends",))


def _suspects(problem: Problem, own: Collection[Key], inherited: Collection[Key]) -> Iterator[Key]:
    """The likeliest comes first."""
    words = set(re.findall(r"[\w-]+", problem.message))
    entries = [key for key in own if len(key) == 2 and key[0] in _NAMED_ENTRIES]
    changed = [key for key in entries if key in inherited]
    if words & {"side", "sides", "faces"}:
        yield ("sides",)
    yield from (key for key in entries if key[1] in words)
    yield problem.key[:2]
    if "start" in words:
        yield ("start",)
    if problem.key == ("start",) and "letters" in words:
        yield from ((*key, "letter") for key in changed)
        yield from (key for key in changed if key[0] == "pieces" and (*key, "moves") not in own)
    if problem.key == ("start",) and "field" in words:  # it belonged to a rule
        yield from (key for key in changed if key[0] == "rules")
    if "hole" in words:
        yield "board", "absent"
    yield from (("board", name) for name in sorted(_CELLS, key=lambda name: name not in words))
    yield from (key for key in changed if key[0] in ("options", "zones"))
    yield from (("start",), ("sides",), ("facing",), *changed, *entries)
