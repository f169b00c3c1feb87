"""Talking to an engine by lines. One that hangs or dies is an error, and is cleared away."""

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

PATIENCE = 10.0  # seconds, beyond the time that it was given
UNTIMED = 600.0


def find(program: str) -> str | None:
    """Debian keeps its engines off the usual path."""
    return shutil.which(program) or shutil.which(program, path="/usr/games")


class Process:
    def __init__(self, program: str, *arguments: str) -> None:
        self.program = program
        try:
            self._process = subprocess.Popen(
                [find(program) or program, *arguments],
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
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as output:
            while line := output.readline(100_000):
                self._lines.put(line.strip())
        self._lines.put(None)

    def send(self, *lines: str) -> None:
        # In a thread, since an engine that does not read would block a long game's moves.
        def write() -> None:
            assert self._process.stdin is not None
            with suppress(OSError, ValueError):
                print(*lines, sep="\n", file=self._process.stdin, flush=True)

        writer = threading.Thread(target=write, daemon=True)
        writer.start()
        writer.join(PATIENCE)

    def until(self, *endings: str, seconds: float = 0) -> Iterator[str]:
        """Its lines, up to and with the first that begins with one of `endings`."""
        allowed = seconds + PATIENCE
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
            if line.startswith(endings):
                return

    def __enter__(self) -> "Process":
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError, AttributeError):  # a wrapper script may have children
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            assert self._process.stdin is not None
            self._process.stdin.close()
