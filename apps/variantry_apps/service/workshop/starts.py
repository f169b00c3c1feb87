"""Setting up the `start` of a definition by hand. See `SetUp` in static/types.d.ts."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import tomli
import tomli_w

import variantry
from variantry import DefinitionError, Fen, InvalidPosition, Refused, Setup, Variant, say

from ..component.game_data import game_data
from ..workers.jobs import Data

_RESERVE = re.compile(r"\[[^\[\]]*\]")


def opened(text: str) -> Data:
    """The board and the palette, with what the present start has. `pieces` is None if that start
    does not fit the board.
    """
    data = _parsed(text)
    if isinstance(data.get("start"), dict):
        reason = say("the start depends on an option, so it can only be written in the text")
        raise Refused("bad_request", reason)
    variant = _for_drawing(data)
    found = {
        "gameData": game_data(variant, None),
        "palette": [piece.token for piece in variant.pieces() if not piece.mark],
        "arranged": _arranged(variant),
    }
    with suppress(DefinitionError, InvalidPosition):
        if start := _loaded(data).definition().get("start"):
            return found | _read(data, variant, start)
    return found | _salvaged(_bare(data), _start_in(data))


def written(asked: Data) -> Data:
    """The text of the `start`, and the `problem` with it, if there is one."""
    data = _parsed(asked["definition"])
    start = _start(data, _for_drawing(data), asked)
    try:
        variant = _loaded(data | {"start": start})
    except DefinitionError as error:
        problem = error.problems[0]
        key = () if problem.key == ("start",) else problem.key
        return {"start": start, "problem": str(replace(problem, key=key, file="", line=None))}
    return {"start": start, "problem": "", "turn": variant.start(0).turn}


def _start(data: Data, variant: Variant, asked: Data) -> str:
    """It has as few fields as it can, so that the others still follow the rules' options."""
    cells, turn, *_ = _set_up(variant, asked).freeze().fen().split()
    board: str = _RESERVE.sub("", cells) + asked["reserve"]
    if asked["rest"]:
        return f"{board} {turn} {asked['rest']}"
    if asked["turn"] == variant.sides[0]:
        return board
    # A board alone gives all the rights that it can, such as to castle. After a turn, they are
    # only those that are written.
    with suppress(DefinitionError, InvalidPosition):
        whole = _loaded(data | {"start": f"{board} {turn}"})
        setup, fields = _set_up(whole, asked), Fen(asked["reserve"][1:-1], rights=None)
        for read_fen in whole.hooks("read_fen").values():
            read_fen(setup, fields)
        if (rights := setup.freeze().fen().split()[2]) != "-":
            return f"{board} {turn} {rights}"
    return f"{board} {turn}"


def _set_up(variant: Variant, asked: Data) -> Setup:
    setup = variant.blank()
    for cell, token in asked["pieces"].items():
        setup.put(cell, variant.piece_for(token))
    setup.give_turn(asked["turn"])
    return setup


def _read(data: Data, variant: Variant, start: str) -> Data:
    """The `rest` of the fields is kept if the position would be another one without them."""
    position = variant.position(start)
    board, _, rest = position.fen().split(" ", 2)
    pieces = {cell: piece.token for cell, piece in position.pieces().items()}
    found = {"pieces": pieces, "turn": position.turn, "reserve": _reserve_in(board), "rest": ""}
    with suppress(InvalidPosition):
        if variant.position(_start(data, variant, found)).fen() == position.fen():
            return found
    return found | {"rest": rest}


def _salvaged(variant: Variant, start: str) -> Data:
    """What can be read of a start without the rules."""
    board, *fields = re.sub(r"(?<=[/|])\s+", "", start).split() or [""]
    rest = " ".join(fields[1:])
    found = {"reserve": _reserve_in(board), "rest": rest if "=" in rest else ""}
    try:
        text = " ".join([_RESERVE.sub("", board), *fields[:1]])
        view = variant.position(text) if start else variant.blank()
    except InvalidPosition:
        return found | {"pieces": None, "turn": variant.sides[0]}
    pieces = {cell: piece.token for cell, piece in view.pieces().items()}
    return found | {"pieces": pieces, "turn": view.turn}


def _reserve_in(board: str) -> str:
    return "".join(_RESERVE.findall(board)).replace("[]", "")


def _arranged(variant: Variant) -> dict[str, list[str]]:
    """The cells that each rule fills when a game begins, whatever the start has there."""
    found = {}
    for rule, arrange in variant.hooks("arrange").items():
        setup = variant.start(0).edit()
        arrange(setup, Random(0))
        if setup.changed:
            found[rule.key] = [variant.board.names[cell] for cell in setup.changed]
    return found


def _for_drawing(data: Data) -> Variant:
    with suppress(DefinitionError):
        return _loaded(data)
    return _bare(data)


def _bare(data: Data) -> Variant:
    """The variant's board and pieces, with no rule that could object to a start."""
    parents = _parents(data)
    rules = {name: False for parent in parents for name in parent.get("rules", ())}
    own = data.get("pieces")
    own = own if isinstance(own, dict) else {}
    inherited = {name: kind for each in parents for name, kind in each.get("pieces", {}).items()}
    pieces = {name: _idle(own.get(name, {}), inherited.get(name, {})) for name in inherited | own}
    bare = {"start": "", "rules": rules, "pieces": pieces, "notations": [], "tests": []}
    try:
        return _loaded(data | bare)
    except DefinitionError:
        raise _mend_first() from None


def _idle(table: object, inherited: Data) -> object:
    """A piece's table, changed so that it needs no rule and may stand anywhere."""
    if not isinstance(table, dict):
        return table
    return table | {"moves": ""} | ({"within": "*"} if "within" in inherited | table else {})


def _start_in(data: Data) -> str:
    starts = (each["start"] for each in (data, *_parents(data)) if "start" in each)
    return str(next(starts, ""))


def _parents(data: Data) -> list[Data]:
    names = data.get("extends", [])
    try:
        each = names if isinstance(names, list) else [names]
        return [variantry.load(str(name)).definition() for name in each]
    except DefinitionError:
        raise _mend_first() from None


def _parsed(text: str) -> Data:
    try:
        return tomli.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        raise _mend_first() from None


def _loaded(data: Data) -> Variant:
    return variantry.loads(tomli_w.dumps(data | {"disabled": False}))


def _mend_first() -> Refused:
    reason = say("the board cannot be drawn until you mend the other problems in the text")
    return Refused("bad_definition", reason)
