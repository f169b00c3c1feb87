"""The command's entry point."""

import gc


def main() -> None:
    # Imports leave no garbage, yet looking through them for it would take a fifth of a short run.
    gc.disable()
    from .cli import app

    gc.freeze()
    gc.enable()
    app.main()


if __name__ == "__main__":  # worker processes import this module again
    main()
