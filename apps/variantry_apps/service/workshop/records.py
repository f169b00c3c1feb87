"""A record file for the page: the titles of its games, and one game with its variations."""

import re
import time
from itertools import islice

from pydantic import ValidationError

import variantry
from variantry import Match, Node, Record, Refused, VariantryError, say
from variantry_plugins.formats.tags import VARIANT_TAGS, for_pgn, is_unknown
from variantry_plugins.views import outcome_in_words, position_view
from variantry_plugins.views.moves import played_move_view

from ..api.requests import RequestModel, ShortText
from ..component.game_data import played_from
from ..settings import JOB_SECONDS, MAX_REFEREE_MOVES
from ..workers.jobs import Data

Games = list[Record | VariantryError]
_LISTING_SECONDS = JOB_SECONDS / 2
_MOST_NOTES = 20
_CHOICES = re.compile(rb"#choices (\{.*\})\n")
# A PGN may begin with { too, and some formats of records are JSON.
_SAVED_MATCH = re.compile(rb'(?s)(\xef\xbb\xbf)?\s*\{(?=\s*"\w+"\s*:).*"definition"\s*:')
_SIGNS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
_LABELS = {"RE": "Result", "KM": "Komi", "HA": "Handicap", "RU": "Rules", "SZ": "Board size"}
_LABELS |= {"TM": "Time limit", "OT": "Overtime", "GC": "About the game", "US": "Entered by"}
_LABELS |= {"CP": "Copyright", "AP": "Program", "ECO": "Opening code"}
_TECHNICAL_TAGS = {*VARIANT_TAGS, "CA", "FF", "GM", "ST"}


class _Choices(RequestModel):
    """How the user wants the file to be read. `definition` is a draft, in place of a `variant`."""

    encoding: ShortText = ""
    format: ShortText = ""
    notation: ShortText = ""
    variant: ShortText = ""
    definition: str = ""


def opened(body: bytes, index: int | None) -> Data:
    """The game with that index. With None it is the first, and the file's `games` are listed.

    The body is the file. The user's choices may stand above it, in a line such as
    `#choices {"encoding": "big5"}`.
    """
    choices, content = _split(body)
    is_match = bool(_SAVED_MATCH.match(content))
    if is_match:
        games: Games = [Match.load(content).record()]
        is_whole = True
    else:
        games, is_whole = _read(content, choices, index)
    if (index or 0) >= len(games):
        raise Refused("bad_record", say("the file does not have that many games"))
    chosen = games[index or 0]
    found = _game(chosen) if isinstance(chosen, Record) else {"error": chosen.message}
    if index is None:
        found |= {"games": list(map(_title, games)), "is_whole": is_whole}
        found["installed"] = None if is_match else _installed()
    return found


def _split(body: bytes) -> tuple[_Choices, bytes]:
    if (line := _CHOICES.match(body)) is None:
        return _Choices(), body
    try:
        return _Choices.model_validate_json(line[1]), body[line.end() :]
    except ValidationError:
        raise Refused("bad_request", "the choices above the file cannot be read") from None


def _installed() -> Data:
    plugins = variantry.plugins()
    return {
        "formats": sorted({name for each in plugins for name in each.formats}),
        "notations": sorted(
            {"coordinates", *(name for each in plugins for name in each.notations)}
        ),
    }


def _read(content: bytes, choices: _Choices, index: int | None) -> tuple[Games, bool]:
    """The games up to that index, or as many as there is time for, and whether they are all."""
    games: Games = []
    stop = time.monotonic() + _LISTING_SECONDS
    try:
        draft = variantry.loads(choices.definition) if choices.definition else None
    except variantry.DefinitionError:
        return [Refused("bad_definition", say("the draft has errors; mend them first"))], True
    for game in variantry.reads(
        content,
        format=choices.format or None,
        encoding=choices.encoding or None,
        variant=draft or choices.variant or None,
        notation=choices.notation or None,
        on_error=games.append,
    ):
        if index is None and games and time.monotonic() > stop:
            return games, False
        games.append(game)
        if index is not None and len(games) > index:
            return games, False
    return games or [Refused("bad_record", say("the file has no games"))], True


def _game(record: Record) -> Data:
    # The main line comes first in this order, so a limit cuts the variations before it.
    nodes = list(islice(record.walk(), MAX_REFEREE_MOVES + 2))
    notes = [str(note) for note in (*record.faults, *record.notes)]
    if notes[_MOST_NOTES:]:
        notes[_MOST_NOTES:] = [f"There are {len(notes) - _MOST_NOTES:,} more such remarks."]
    if len(nodes) > MAX_REFEREE_MOVES + 1:
        nodes.pop()
        notes.append(f"Only {MAX_REFEREE_MOVES:,} moves are shown, counting those of variations.")
    indexes = {node: index for index, node in enumerate(nodes)}
    positions = [
        _node_view(node) | {"parent": indexes[node.parent] if node.parent else -1} for node in nodes
    ]
    end = record.main_line[-1]
    outcome = _outcome(record)
    if end in indexes:
        positions[indexes[end]]["outcome"] = outcome
    data = {"positions": positions}
    if record.other_board:
        data = {
            "positions": _linked_views(record, record.order, "a", outcome),
            "other_positions": _linked_views(record.other_board, record.order, "b", outcome),
        }
    return {
        "gameData": played_from(record.start) | data,
        "outcome": outcome,
        "players": _players(record),
        "tags": [
            [_label(name), value]
            for name, value in for_pgn(record.tags).items()
            if name not in _TECHNICAL_TAGS and not is_unknown(value)
        ],
        "notes": notes,
    }


def _linked_views(record: Record, order: str, board: str, outcome: Data | None) -> list[Data]:
    """As in a match, a view has what arrived before the next move, and the last `version` of it."""
    views: list[Data] = []
    for node in record.main_line[: MAX_REFEREE_MOVES + 1]:
        if node.move and node.move.tag == "chance":
            views[-1]["info"] = node.position.info()
        else:
            views.append(_node_view(node) | {"outcome": None})
    moments = [*(at for at, each in enumerate(order) if each == board), len(order)]
    views[-1]["outcome"] = outcome
    return [view | {"version": at} for view, at in zip(views, moments, strict=False)]


def _outcome(record: Record) -> Data | None:
    outcome = record.outcome or record.end.outcome()
    if outcome is None or outcome.provisional:
        return None
    return vars(outcome) | {"text": outcome_in_words(record.variant, outcome)}


def _node_view(node: Node) -> Data:
    view = position_view(node.position)
    view.update(legal_moves=[], targets={}, move_details={})
    if node.children or (view["outcome"] and view["outcome"]["provisional"]):
        view["outcome"] = None  # the players went on, or the file has no count
    view["comment"] = "\n".join(filter(None, (node.preface, node.comment)))
    view["signs"] = "".join(_SIGNS.get(number, "") for number in node.annotations)
    if move := node.move:
        names = node.position.variant.board.names
        ends = [None if cell is None else names[cell] for cell in (move.origin, move.target)]
        last_move: Data = {"move": str(move), "notations": {}, "from": ends[0], "to": ends[1]}
        if node.position.previous is not None:  # no notation can write a null or an illegal move
            last_move = played_move_view(node.position.previous, node.position)
        view["last_move"] = {"side": node.side} | last_move
    return view


def _players(record: Record) -> dict[str, str]:
    sides, tags = record.variant.sides, for_pgn(record.tags)
    if record.other_board:
        usual_tags = ("WhiteA", "BlackA", "WhiteB", "BlackB")
        seats = zip(record.variant.seats, usual_tags, strict=True)
        return {seat: tags[tag] for seat, tag in seats if not is_unknown(tags.get(tag, ""))}
    # PGN calls the side that moves first White, unless the other one has that name.
    usual = ("Black", "White") if sides[1] == "white" else ("White", "Black")
    others = dict(zip(sides, usual, strict=True)) if len(sides) == 2 else {}
    names = {
        side: tags.get(side.capitalize()) or tags.get(others.get(side, ""), "") for side in sides
    }
    return {side: name for side, name in names.items() if not is_unknown(name)}


def _label(tag: str) -> str:
    """In words, so that WhiteElo becomes White Elo."""
    return _LABELS.get(tag) or re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", tag)


def _title(game: Record | VariantryError) -> str:
    if not isinstance(game, Record):
        return f"Unreadable: {game}"
    return " – ".join(_players(game).values()) or game.variant.title
