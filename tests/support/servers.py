"""Real server processes, and a PostgreSQL of their own, all on loopback."""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import httpx
from websockets.sync.client import connect


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class PostgreSQL:
    """A server of its own. PostgreSQL will not run as root."""

    def __init__(self, initdb):
        self.user = "postgres" if os.geteuid() == 0 else None
        self.folder, self.port = tempfile.mkdtemp(), free_port()
        self.pg_ctl = Path(initdb).resolve().with_name("pg_ctl")
        self.url = f"postgresql://test@127.0.0.1:{self.port}/postgres"
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run(initdb, "-U", "test", "-A", "trust", "--no-sync")

    def run(self, program, *arguments):
        command = [program, "-D", self.folder, *arguments]
        subprocess.run(command, user=self.user, cwd="/", check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self.run(self.pg_ctl, "-w", "-l", f"{self.folder}/log", "-o", options, "start")

    def stop(self):
        self.run(self.pg_ctl, "-w", "-m", "fast", "stop")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        with contextlib.suppress(subprocess.CalledProcessError):
            self.stop()
        shutil.rmtree(self.folder)


def refusal(answer):
    return answer.status_code, answer.json().get("code")


def as_seat(match, seat):
    return {"Authorization": f"Bearer {match['tokens'][seat]}"} if seat else {}


@cache
def _clock_shift(database):
    """The instances that share a database must agree on the time."""
    return tempfile.NamedTemporaryFile()


class Server:
    def __init__(self, database, *arguments, key=None):
        self.url = f"http://127.0.0.1:{(port := free_port())}"
        self.shift = _clock_shift(str(database))
        self.command = [
            sys.executable,
            "-P",
            Path(__file__).with_name("shifted_clock.py"),
            self.shift.name,
        ]
        self.command += ["serve", "--port", str(port)]
        self.command += ["--database", str(database), *map(str, arguments)]
        self.command += ["--operator-key", key] if key else []
        self.database = str(database).removeprefix("sqlite:///")
        self.as_operator = {"Authorization": f"Bearer {key}"} if key else {}
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        self.log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.launch()

    def launch(self):
        self.process = subprocess.Popen(
            self.command, stdout=self.log, stderr=self.log, start_new_session=True
        )

    def skip(self, seconds):
        """Let time pass. A test that had to act before a short real deadline would sometimes fail."""
        self.shift.truncate(os.path.getsize(self.shift.name) + seconds)

    def is_up(self):
        assert self.process.poll() is None, self.logged()
        with contextlib.suppress(httpx.TransportError):
            return self.http.get("/health").is_success

    def kill(self):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def logged(self):
        self.log.seek(0)
        return self.log.read()

    def __enter__(self):
        until(self.is_up)
        return self

    def __exit__(self, *_):
        self.kill()
        self.http.close()
        self.log.close()

    def open(self, variant="chess", **terms):
        answer = self.http.post(
            "/v1/matches", json={"variant": variant, **terms}, headers=self.as_operator
        )
        assert answer.status_code == 201, answer.text
        return answer.json()

    def act(self, match, seat, path, **body):
        headers = as_seat(match, seat)
        return self.http.post(f"/v1/matches/{match['id']}/{path}", json=body, headers=headers)

    def operate(self, match, path, **body):
        url = f"/v1/matches/{match['id']}/{path}"
        return self.http.post(url, json=body, headers=self.as_operator)

    def ended(self, **query):
        query = {"status": "ended"} | query
        return self.http.get("/v1/matches", params=query, headers=self.as_operator).json()

    def get(self, match, seat=None):
        return self.http.get(f"/v1/matches/{match['id']}", headers=as_seat(match, seat)).json()

    def play(self, match, moves):
        state = self.get(match)
        for move in moves.split():
            answer = self.act(match, state["turn"], "moves", move=move, ply=state["ply"])
            assert answer.status_code == 200, answer.text
            state = answer.json()
        return state

    @contextlib.contextmanager
    def events(self, match, **headers):
        with self.http.stream(
            "GET", f"/v1/matches/{match['id']}/events", headers=headers
        ) as stream:
            yield (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))

    @contextlib.contextmanager
    def socket(self, match, first=None, **keywords):
        """A WebSocket that has sent its `first` message, unless that is None."""
        url = f"ws{self.url[4:]}/v1/matches/{match['id']}/socket"
        with connect(url, proxy=None, **keywords) as connection:
            if first is not None:
                connection.send(json.dumps(first))
            yield connection
