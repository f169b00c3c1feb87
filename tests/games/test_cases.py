"""Named positions. Each line of cases/ says which programs confirmed it."""

import json
from pathlib import Path

import pytest
from games import coordinates, loaded

from variantry_plugins import go

PERFT_BUDGET = 100_000
CASES = [
    json.loads(line)
    for path in sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


def margin(scores):
    return scores["black"] - scores["white"]


def observed(position, case):
    """What the position says to each kind of question that a case can ask."""
    legal = coordinates(position)
    outcome = position.outcome()
    return {
        "legal": legal,
        "legal_count": len(legal),
        "includes": [move for move in case.get("includes", ()) if move in legal],
        "excludes": [move for move in case.get("excludes", ()) if move not in legal],
        "perft": [position.perft(depth) for depth, _ in enumerate(case["perft"], 1)],
        "fen_after": position.fen(),
        "turn": position.turn,
        "outcome": outcome and {"winner": outcome.winner, "reason": outcome.reason},
        "reads": {text: str(position.move(text)) for text in case.get("reads", ())},
        "writes": {
            notation: {move: position.write(move, notation) for move in texts}
            for notation, texts in case.get("writes", {}).items()
        },
        "stones": {
            side: sorted(name for name, piece in position.pieces().items() if piece.side == side)
            for side in case.get("stones", ())
        },
        "prisoners": position.info().get("prisoners"),
        "margin": "margin" in case and margin(go.score(position, dead=case.get("dead", ()))),
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    variant = loaded(case["variant"], **case.get("options", {}))
    position = variant.position(case["fen"]) if "fen" in case else variant.start()
    position = position.after(*case.get("moves", ()))
    given = ("id", "about", "checked_with", "variant", "options", "fen", "moves", "dead")
    wanted = {key: value for key, value in case.items() if key not in given}
    wanted["perft"] = [count for count in case.get("perft", ()) if count <= PERFT_BUDGET]
    if "legal" in wanted:
        wanted["legal"] = sorted(wanted["legal"])
    got = observed(position, case | wanted)
    assert {key: got[key] for key in wanted} == wanted
