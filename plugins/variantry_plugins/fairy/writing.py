"""Writing a definition as TOML, either in full or as a child of chess, whichever is shorter."""

import json

import variantry

from .game import Table

_WIDTH = 100
_REMOVABLE = ("pieces", "rules")


def shortest_toml(definition: Table) -> str:
    changes = _changes(definition, variantry.load("chess").definition())
    alone = _toml(definition)
    if changes is None:
        return alone
    return min(alone, _toml({"extends": "chess"} | changes), key=len)


def _changes(definition: Table, chess: Table) -> Table | None:
    """The keys that differ from chess, or None if the game has fewer than two chess pieces."""
    if len(chess["pieces"].keys() & definition["pieces"].keys()) < 2:
        return None
    changes = {key: value for key, value in definition.items() if value != chess.get(key)}
    for group in _REMOVABLE:
        changes[group] = dict.fromkeys(
            (n for n in chess[group] if n not in definition[group]), False
        )
        for name, table in definition[group].items():
            old = chess[group].get(name)
            own = {key: value for key, value in table.items() if value != (old or {}).get(key)}
            if own or old is None:
                changes[group][name] = own
    return changes


def _toml(data: Table) -> str:
    lines = [f"{key} = {_inline(value)}" for key, value in data.items() if key not in _REMOVABLE]
    for group in _REMOVABLE:
        entries = {
            name: f"{name} = {_inline(t if t != {} else True)}" for name, t in data[group].items()
        }
        short = [entry for entry in entries.values() if len(entry) <= _WIDTH]
        lines += ["", f"[{group}]", *short] if short else []
        for name, entry in entries.items():
            if len(entry) > _WIDTH:
                lines += ["", f"[{group}.{name}]"]
                lines += (line for pair in data[group][name].items() for line in _lines(*pair))
    return "\n".join(lines) + "\n"


def _lines(key: str, value: object) -> list[str]:
    line = f"{key} = {_inline(value)}"
    if len(line) > _WIDTH and isinstance(value, dict):
        return [f"{key}.{name} = {_inline(item)}" for name, item in value.items()]
    if len(line) > _WIDTH and isinstance(value, list):
        return [f"{key} = [", *(f"    {_inline(item)}," for item in value), "]"]
    return [line]


def _inline(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{key} = {_inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value, ensure_ascii=False)
