"""`variantry list`: the installed variants."""

import variantry

from .arguments import (
    Plugins,
)


def list_variants(plugins: Plugins = None) -> None:
    """List the installed variants."""
    width = max(map(len, variantry.names()), default=0)
    for name in variantry.names():
        try:
            variant = variantry.load(name)
            about = f"{variant.title}. {variant.description}"
            if variant.disabled:
                about = f"{variant.title}. Disabled: {variant.disabled}"
        except variantry.VariantryError as error:
            about = f"Cannot be loaded: {str(error).splitlines()[0]}"
        print(f"{name:{width}}  {about}".rstrip())
