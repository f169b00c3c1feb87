"""An outside engine's process. If it hangs or exits, an error is raised and it is killed."""

import os
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, Queue

from variantry import VariantryError

GRACE_SECONDS = 10.0  # how long to wait for an answer, beyond the engine's thinking time
UNTIMED_SECONDS = 600.0  # the thinking time to allow when the search has no time limit


def find_program(program: str) -> str | None:
    """The program's path, or None. Debian puts engines in /usr/games, which PATH often lacks."""
    return shutil.which(program) or shutil.which(program, path="/usr/games")


class EngineProcess:
    def __init__(self, program: str, *arguments: str) -> None:
        self.program = program
        try:
            self._process = subprocess.Popen(
                [find_program(program) or program, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,
            )
        except OSError as error:
            raise VariantryError(f"{program} cannot be started: {error.strerror}") from None
        self._lines: Queue[str | None] = Queue()
        threading.Thread(target=self._read_output, daemon=True).start()

    def _read_output(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as output:
            while line := output.readline(100_000):
                self._lines.put(line.strip())
        self._lines.put(None)

    def send(self, *lines: str) -> None:
        # In a thread, because a long write blocks for ever if the engine does not read it.
        def write() -> None:
            assert self._process.stdin is not None
            with suppress(OSError, ValueError):
                print(*lines, sep="\n", file=self._process.stdin, flush=True)

        writer = threading.Thread(target=write, daemon=True)
        writer.start()
        writer.join(GRACE_SECONDS)

    def read_until(self, *prefixes: str, seconds: float = 0) -> Iterator[str]:
        """The engine's output, up to and including the first line with one of the `prefixes`."""
        allowed = seconds + GRACE_SECONDS
        deadline = time.monotonic() + allowed
        while True:
            try:
                if (left := deadline - time.monotonic()) <= 0:
                    raise Empty
                line = self._lines.get(timeout=left)
            except Empty:
                raise VariantryError(
                    f"{self.program} gave no answer in {allowed:g} seconds"
                ) from None
            if line is None:
                raise VariantryError(f"{self.program} stopped without an answer")
            yield line
            if line.startswith(prefixes):
                return

    def __enter__(self) -> "EngineProcess":
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError, AttributeError):  # a wrapper script may have children
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            assert self._process.stdin is not None
            self._process.stdin.close()
