"""Writing JSON that every parser accepts."""

import json


def to_json(data: object) -> str:
    """It is ASCII, since a stranger's text may hold halves of surrogate pairs.

    JSON has no infinity and no NaN, so those become null.
    """
    try:
        return json.dumps(data, separators=(",", ":"), default=str, allow_nan=False)
    except ValueError:
        return to_json(json.loads(json.dumps(data, default=str), parse_constant=lambda _: None))
