"""Board-game variants from TOML definitions and plugin rules."""

from .betza import Leg
from .board import Board
from .checking import check
from .clock import Clock
from .errors import (
    AmbiguousMove,
    DefinitionError,
    IllegalMove,
    InvalidPosition,
    PluginError,
    Problem,
    RecordError,
    Refused,
    UnreadableMove,
    VariantDisabled,
    VariantryError,
    quote,
)
from .fen import Fen
from .fields import AnyPieceName, Options, PerSide, PieceName, PieceNames, Zone
from .graph import Ray, Step
from .hooks import hookimpl
from .judging import Ending, Outcome, Rank
from .loading import load, loads, restore
from .match import Match
from .move import COMPILED, Move, Piece
from .notation import Notation
from .player import Analysis, Effort, Player
from .position import Position
from .record import Node, Record
from .record_files import read, reads, write, writes
from .record_format import RecordFormat, RecordSource
from .registry import names, plugins, register
from .rule import Rule
from .schemas import schema
from .stake import Settlement, Stake
from .variant import Variant
from .view import Draft, Removal, Setup, State, View

__all__ = [
    "COMPILED",
    "AmbiguousMove",
    "Analysis",
    "AnyPieceName",
    "Board",
    "Clock",
    "DefinitionError",
    "Draft",
    "Effort",
    "Ending",
    "Fen",
    "IllegalMove",
    "InvalidPosition",
    "Leg",
    "Match",
    "Move",
    "Node",
    "Notation",
    "Options",
    "Outcome",
    "PerSide",
    "Piece",
    "PieceName",
    "PieceNames",
    "Player",
    "PluginError",
    "Position",
    "Problem",
    "Rank",
    "Ray",
    "Record",
    "RecordError",
    "RecordFormat",
    "RecordSource",
    "Refused",
    "Removal",
    "Rule",
    "Settlement",
    "Setup",
    "Stake",
    "State",
    "Step",
    "UnreadableMove",
    "Variant",
    "VariantDisabled",
    "VariantryError",
    "View",
    "Zone",
    "check",
    "hookimpl",
    "load",
    "loads",
    "names",
    "plugins",
    "quote",
    "read",
    "reads",
    "register",
    "restore",
    "schema",
    "write",
    "writes",
]
