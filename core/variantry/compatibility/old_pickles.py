"""The names that pickles from before version 0.2.0 look for. Later ones hold only public names.

A pickle holds the module and the name of each class and function that it needs. This one module
stands in for all the modules that have moved since, so it imports each such name.
"""

import json
import sys
from typing import Any

from ..definitions.fields import Options
from ..definitions.tables import Display, Kind, Way
from ..extension.player import Analysis, Effort
from ..game.position import Position
from ..game.variant import Variant
from ..game.view import Removal
from ..loading.sources import restore as build_variant
from ..matches import match
from ..matches.clock import Clock
from ..matches.clock import TimeLeft as Reserve
from ..matches.stake import Settlement, Stake
from ..model.betza import Leg
from ..model.board import Board
from ..model.fen import Fen
from ..model.move import Move
from ..model.outcome import Ending, Outcome, Rank
from ..model.piece import Piece
from ..model.steps import Ray, Step
from ..records.record import Node, Record

_replay = Variant.replay


def _restore_move(first: tuple[Any, ...], rest: dict[str, Any]) -> Move:
    return Move(*first, **rest)


GONE = {
    ("game.variant", "restore_position"): _replay,
    ("loading.builder", "build_variant"): build_variant,
    ("model.move", "restore_move"): _restore_move,
}
MOVED: dict[str, tuple[object, ...]] = {
    "betza": (Leg,),
    "board": (Board,),
    "clock": (Clock, Reserve),
    "definition": (Display, Kind, Way),
    "fen": (Fen,),
    "fields": (Options,),
    "graph": (Ray, Step),
    "judging": (Ending, Outcome, Rank),
    "match": (),  # Match, below
    "move": (Move, Piece, _restore_move),
    "player": (Analysis, Effort),
    "position": (Position, _replay),
    "record": (Node, Record),
    "sitting": (),  # Sitting, below
    "stake": (Settlement, Stake),
    "variant": (Variant, build_variant),
    "view": (Removal,),
}


def forward_moved_modules() -> None:
    for name in MOVED:
        sys.modules[f"variantry.{name}"] = sys.modules[__name__]
    for (module, name), function in GONE.items():
        setattr(sys.modules[f"variantry.{module}"], name, function)


class Sitting:
    """Receives the attributes that a match had after each action."""

    position: Position
    time: int
    action: dict[str, Any]
    previous: "Sitting | None"


class Match(match.Match):
    """Turns itself into today's `Match`, by way of a saved match of format 1."""

    def __setstate__(self, old: dict[str, Any]) -> None:
        clock, stake, state, actions = old["clock"], old["stake"], old["_now"], []
        while state.previous is not None:
            actions.append(state.action)
            state = state.previous
        variant = state.position.variant
        saved = {
            "format": 1,
            "variant": variant.name,
            "definition": variant.definition(),
            "start": state.position.fen(),
            "time": state.time,
            "clock": clock and vars(clock),
            "stake": stake and {name: f"{value:f}" for name, value in vars(stake).items()},
            "actions": actions[::-1],
        }
        vars(self).update(vars(match.Match.load(json.dumps(saved))))
        self.__class__ = match.Match  # type: ignore[assignment]
