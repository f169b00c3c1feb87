"""Running the command as a user would."""

import os
import subprocess
import sys


def run(*arguments, typed="", cwd=None, **environment):
    inherited = {k: v for k, v in os.environ.items() if k not in ("FORCE_COLOR", "NO_COLOR")}
    return subprocess.run(
        [sys.executable, "-m", "variantry_apps", *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=inherited | {"PYTHONIOENCODING": "utf-8"} | environment,
    )
