"""A conversation with GNU Go."""

import subprocess
from contextlib import contextmanager


@contextmanager
def gnu_go(path, *flags):
    command = [path, "--mode", "gtp", *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as go:

        def ask(line):
            print(line, file=go.stdin, flush=True)
            answer = ""
            while part := go.stdout.readline().strip():
                answer += part + " "
            assert answer.startswith("="), (line, answer)
            return answer[1:].split()

        try:
            yield ask
        finally:
            go.kill()
