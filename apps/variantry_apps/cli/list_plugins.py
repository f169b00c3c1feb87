"""`variantry plugins`: the installed plugins."""

import textwrap

import variantry

from .arguments import Plugins


def list_plugins(plugins: Plugins = None) -> None:
    """List the installed plugins, and those that failed to load."""
    for plugin in variantry.plugins():
        print(f"{plugin.name}, from {plugin.distribution or 'this command'}")
        if plugin.error:
            print(f"  failed to load: {plugin.error}")
        for what, names in vars(plugin).items():
            if isinstance(names, dict) and names:
                line = f"  {what}: {', '.join(sorted(names))}"
                print(textwrap.fill(line, 80, subsequent_indent="    ", break_on_hyphens=False))
