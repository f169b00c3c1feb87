"""`variantry schema`: the JSON Schema of a definition."""

import json

import variantry

from .arguments import Plugins


def schema(plugins: Plugins = None) -> None:
    """Print the JSON Schema of a definition, for editors."""
    print(json.dumps(variantry.schema(), indent=2))
