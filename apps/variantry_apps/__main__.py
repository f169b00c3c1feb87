"""The command's entry point."""

import gc


def main() -> None:
    # Imports leave no garbage, yet looking through them for it would take a fifth of a short run.
    gc.disable()
    from . import cli

    gc.freeze()
    gc.enable()
    cli.main()


if __name__ == "__main__":  # worker processes import this module again
    main()
