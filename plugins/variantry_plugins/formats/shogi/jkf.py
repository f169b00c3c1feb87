"""JKF, the JSON Kifu Format, which shogi viewers on the web use."""

import json
from collections.abc import Iterator
from typing import Any

from variantry import Node, Record, RecordError, RecordFormat, RecordSource

from ..limits import within_limits
from ..omissions import note_omitted, parts_of
from ..results import stated_outcome
from ..tags import KIF, for_format
from ..times import seconds_in
from .board import HAND_ORDER, Diagram, inverse, omitted_rules
from .csa_reading import ENDINGS, PIECES
from .endings import ENDING, ENDING_SECONDS, result_comment, word_for
from .game import read_games
from .jkf_reading import PRESETS, RELATIVE, JkfBuilder, split_games
from .kif_starts import starts_named
from .moves import WrittenMove, comment_and_seconds, may_promote
from .relative import words_for

Json = dict[str, Any]
_NAMES, _LETTERS = inverse(PIECES), inverse(RELATIVE)


class Jkf(RecordFormat):
    name = "jkf"
    suffixes = (".jkf",)
    signature = r'(?m)(?:\A\s*+|^[ \t]*+)(?:\[\s*+)?\{\s*+"\w+"\s*+:'
    encodings = ("cp932", "euc_jp")
    tag_synonyms = KIF

    def read(self, source: RecordSource) -> Iterator[Record | RecordError]:
        return read_games(source, split_games(source), JkfBuilder)

    def write(self, record: Record, notation: str | None) -> str:
        omitted = omitted_rules(record, "JKF") + parts_of(record, "annotations")
        diagram = Diagram.of(record.start)
        if diagram.size != 9:
            raise RecordError("JKF is for a board of 9 by 9 squares; write this game as KIF")
        omitted += ["the number of the first move"] * bool(diagram.plies)
        if any((comment_and_seconds(node)[1] or 0) % 1 for node in record.walk()):
            omitted.append("the fractions of seconds")
        game = {"header": for_format(record.tags, KIF, "/"), "initial": _initial(diagram)}
        try:
            text = json.dumps(game | {"moves": _moves(record)}, ensure_ascii=False)
        except RecursionError:
            raise RecordError("the variations are nested too deeply for JSON") from None
        note_omitted(record, "JKF", omitted)
        return within_limits(text + "\n", record)


def _initial(diagram: Diagram) -> Json:
    for preset, name in PRESETS.items():
        if starts_named(name) == [diagram]:
            return {"preset": preset}

    def piece(token: str | None) -> Json:
        return {"color": int(token.islower()), "kind": _NAMES[token.upper()]} if token else {}

    lines = range(1, 10)
    board = [[piece(diagram.pieces.get((file, rank))) for rank in lines] for file in lines]
    hands = [
        {_NAMES[x]: diagram.hand(side).get(x, 0) for x in HAND_ORDER} for side in (False, True)
    ]
    data = {"color": int(diagram.is_gotes_turn), "board": board, "hands": hands}
    return {"preset": "OTHER", "data": data}


def _moves(record: Record) -> list[Json]:
    main = [_remarks(comment_and_seconds(record.root)[0], None, 0)]
    # Each is a node, the index of its child to go on with, the list to fill, and the times so far.
    waiting = [(record.root, 0, main, (0, 0))]
    while waiting:
        node, index, steps, totals = waiting.pop()
        while node.children:
            child = node.children[index]
            comment, seconds = comment_and_seconds(child)
            steps.append({"move": _move(child, node)} | _remarks(comment, seconds, totals[0]))
            if not index and (others := range(1, len(node.children))):
                forks = steps[-1]["forks"] = [list[Json]() for _ in others]
                waiting += ((node, other, forks[other - 1], totals) for other in others)
            node, index, totals = child, 0, (totals[1], totals[0] + int(seconds or 0))
        word = next((word for word in node.properties.get(ENDING, ()) if word in ENDINGS), None)
        comment = []
        if steps is main and (outcome := stated_outcome(record)):
            word, is_exact = word_for(outcome, ENDINGS, node.position)
            comment = [] if is_exact else [result_comment(outcome, node.position)]
        if word:
            seconds = seconds_in(node, ENDING_SECONDS)
            steps.append({"special": word[1:]} | _remarks(comment, seconds, totals[0]))
    return main


def _move(node: Node, parent: Node) -> Json:
    move, position = WrittenMove.of(node, parent), parent.position
    assert node.move and node.move.target is not None
    words = words_for(position, move.letter, node.move.origin, node.move.target)
    victim = position.at(node.move.target)
    data = {
        "color": position.variant.sides.index(position.turn),
        "from": move.origin and dict(zip("xy", move.origin, strict=True)),
        "to": dict(zip("xy", move.target, strict=True)),
        "piece": _NAMES[move.letter],
        "same": (parent.move and parent.move.target == node.move.target) or None,
        "promote": move.promotes if may_promote(position, node.move) else None,
        "capture": victim and _NAMES[victim.letter],
        "relative": "".join(_LETTERS[word] for word in words) or None,
    }
    return {key: value for key, value in data.items() if value is not None}


def _remarks(comment: list[str], seconds: float | None, earlier: int) -> Json:
    data: Json = {"comments": comment} if comment else {}
    if seconds is not None:
        used, total = int(seconds), earlier + int(seconds)
        data["time"] = {
            "now": {"m": used // 60, "s": used % 60},
            "total": {"h": total // 3600, "m": total // 60 % 60, "s": total % 60},
        }
    return data
