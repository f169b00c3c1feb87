"""The bundled variants and record formats."""

from inspect import getmodule

import variantry

from .markdown import prose, table


def bundled():
    return next(plugin for plugin in variantry.plugins() if plugin.distribution == "variantry")


def games(family=""):
    """The game that a family is named after comes first."""
    rows = []
    for name in sorted(bundled().variants, key=lambda name: (name != family, name)):
        game = variantry.load(name)
        if game.family == family:
            about = f"**{game.title}.** {game.description}"
            if game.disabled:
                about += f" It is disabled, because {game.disabled}."
            rows.append((f"`{name}`", about, ", ".join(game.aliases), codes(game.options)))
    return table(["name", "the game", "other names", "options"], rows)


def record_formats():
    rows = []
    for name, kind in sorted(bundled().formats.items()):
        about = prose(getmodule(kind).__doc__.split("\n\n")[0])
        is_written = kind.write is not variantry.RecordFormat.write
        rows.append((f"`{name}`", codes(kind.suffixes), "yes" if is_written else "no", about))
    return table(["name", "suffixes", "written", "what it is"], rows)


def codes(words):
    return ", ".join(f"`{word}`" for word in words)


WRITERS = [games, record_formats]
