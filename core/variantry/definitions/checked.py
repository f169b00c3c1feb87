"""A definition that has passed validation."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import tomli_w

from ..model.board import Board
from ..model.sides import Sides
from .tables import Display, Header, Kind


@dataclass(frozen=True)
class CheckedDefinition:
    """`data` is the TOML as plain values, with the parents merged in and the options applied."""

    name: str
    data: dict[str, Any]
    header: Header
    sides: Sides
    board: Board
    display: Display
    kinds: dict[str, Kind]
    modifier_hints: Mapping[str, str]  # by the Betza letters that the rules supply
    zones: Mapping[str, Mapping[str | None, frozenset[int]]]
    is_stored: bool

    @cached_property
    def fingerprint(self) -> str:
        rules = {key: self.data.get(key) for key in ("sides", "start", "board", "zones", "rules")}
        rules |= {k: self.data[k] for k in ("facing", "teams", "team_plays_on") if k in self.data}
        rules["pieces"] = [
            (name, {key: value for key, value in table.items() if key not in ("names", "glyphs")})
            for name, table in self.data.get("pieces", {}).items()
        ]
        same = json.loads(json.dumps(rules, default=str), parse_int=float)  # 7 and 7.0 are one rule
        return hashlib.sha256(json.dumps(same, sort_keys=True).encode()).hexdigest()[:32]


def as_toml(data: Mapping[str, Any]) -> str:
    """A definition whose parents are already merged in, as the text of one file."""
    return tomli_w.dumps({key: value for key, value in data.items() if key != "extends"})
