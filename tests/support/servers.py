"""Real server processes, and a PostgreSQL of their own, all on loopback."""

import contextlib
import json
import os
import secrets
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
import threading
import time
from functools import cache
from pathlib import Path

import httpx
import psycopg
from websockets.sync.client import connect

EXAMPLE_SITE = Path(__file__).parents[2] / "examples" / "site"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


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

    def new_database(self, **settings):
        """The URL of an empty database."""
        name = f"test_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
            for key, value in settings.items():
                connection.execute(f"ALTER DATABASE {name} SET {key} = '{value}'")
        return self.url.removesuffix("postgres") + name

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        with contextlib.suppress(subprocess.CalledProcessError):
            self.stop()
        shutil.rmtree(self.folder)


class Nginx:
    """Runs the configuration that we give to operators, with other ports and a new certificate."""

    def __init__(self, program, port, service, site_port=None):
        self.folder = Path(tempfile.mkdtemp())
        self.folder.chmod(0o755)  # the workers do not run as root
        self.url, self.certificate = f"https://localhost:{port}", self.folder / "games.example.pem"
        command = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        files = "-keyout", self.certificate.with_suffix(".key"), "-out", self.certificate
        subprocess.run(
            [program("openssl"), *command.split(), *files], check=True, capture_output=True
        )
        text = (EXAMPLE_SITE / "nginx.conf").read_text("utf-8")
        text = text.replace("listen 443", f"listen 127.0.0.1:{port}")
        text = text.replace("127.0.0.1:8000", service.url.removeprefix("http://"))
        text = text.replace(":8001", f":{site_port or free_port()}")
        text = text.replace("/etc/ssl", str(self.folder))
        kinds = "client_body proxy fastcgi uwsgi scgi".split()
        own = "access_log off;" + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        whole = f"daemon off; pid pid; events {{}} http {{ {own}\n{text} }}"
        (self.folder / "nginx.conf").write_text(whole, "utf-8")
        command = [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        self.process, self.port = subprocess.Popen(command), port

    def client(self, address="127.0.0.1"):
        """A visitor who comes from that address."""
        transport = httpx.HTTPTransport(verify=self.trust(), local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, timeout=60, trust_env=False)

    def trust(self):
        return ssl.create_default_context(cafile=self.certificate)

    def __enter__(self):
        until(lambda: self.process.poll() is not None or is_listening(self.port))
        assert self.process.poll() is None
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()
        shutil.rmtree(self.folder)


class Link:
    """The network between a service and PostgreSQL. It can fail when the service sends a text.

    That message still arrives, but its answer is lost. With `for_good`, no later message with that
    text arrives. With `is_silent`, nothing at all does and nothing is closed, as if a cable were cut.
    """

    def __init__(self, postgresql, url):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.target, self.sockets = ("127.0.0.1", postgresql.port), [self.listener]
        self.url = url.replace(f":{postgresql.port}/", f":{self.listener.getsockname()[1]}/")
        self.trigger, self.is_down, self.barred, self.failures = None, False, [], 0
        threading.Thread(target=self._accept, daemon=True).start()

    def fail_at(self, text, *, for_good=False, is_silent=False):
        self.for_good, self.is_silent, self.trigger = for_good, is_silent, text.encode()

    def mend(self):
        self.is_down, self.barred = False, []

    def reset(self):
        """Close every connection, so that the service need not wait until it gives up on them."""
        self._close(*self.sockets[1:])

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                self.sockets.append(service := self.listener.accept()[0])
                self.sockets.append(database := socket.create_connection(self.target))
                cut = threading.Event()
                for ends in ((service, database, True), (database, service, False)):
                    threading.Thread(target=self._carry, args=(*ends, cut), daemon=True).start()

    def _carry(self, source, target, is_request, cut):
        with contextlib.suppress(OSError):
            while (data := source.recv(65536)) and not (self.is_down or cut.is_set()):
                if is_request and any(text in data for text in self.barred):
                    break
                if is_request and self.trigger and self.trigger in data:
                    cut.set()
                    self.barred += [self.trigger] * self.for_good
                    self.trigger, self.is_down = None, self.is_silent
                    self.failures += 1
                target.sendall(data)
        if not self.is_down:
            self._close(source, target)

    def _close(self, *sockets):
        for each in sockets:
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._close(*self.sockets)


class Site:
    """The example site, which asks `referee`. Several may share a folder, and so a database."""

    def __init__(self, folder, referee, port=None, **environment):
        self.port = port or free_port()
        self.url, self.database = f"http://127.0.0.1:{self.port}", folder / "site.db"
        command = [sys.executable, "-B", "-m", "uvicorn", "app:app", "--port", str(self.port)]
        environment |= {"SITE_DATABASE": str(self.database), "VARIANTRY_URL": referee.url}
        environment["VARIANTRY_OPERATOR_KEY"] = referee.as_operator["Authorization"].split()[1]
        self.process = subprocess.Popen(command, cwd=EXAMPLE_SITE, env=os.environ | environment)

    def __enter__(self):
        until(lambda: self.process.poll() is not None or is_listening(self.port))
        assert self.process.poll() is None
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()


def refusal(answer):
    return answer.status_code, answer.json().get("code")


def as_seat(match, seat):
    return {"Authorization": f"Bearer {match['tokens'][seat]}"} if seat else {}


@cache
def _clock_shift(database):
    """The instances that share a database must agree on the time."""
    return tempfile.NamedTemporaryFile()


class Server:
    """To the service, `skip` looks like an outage. So those count only with `has_outages`."""

    def __init__(self, database, *arguments, key=None, has_outages=False, clock_of=None, cwd=None):
        self.url = f"http://127.0.0.1:{(port := free_port())}"
        self.shift = _clock_shift(str(clock_of or database))
        self.command = [
            sys.executable,
            "-P",
            Path(__file__).with_name("shifted_clock.py"),
            self.shift.name,
        ]
        self.command += ["serve", "--port", str(port)]
        self.command += ["--database", str(database)] if database else []
        self.command += map(str, arguments)
        self.command += ["--operator-key", key] if key else []
        self.command += [] if has_outages else ["--no-refund-downtime"]
        self.database = str(database).removeprefix("sqlite:///")
        self.as_operator = {"Authorization": f"Bearer {key}"} if key else {}
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        self.log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.cwd = cwd
        self.launch()

    def launch(self):
        self.process = subprocess.Popen(
            self.command, stdout=self.log, stderr=self.log, cwd=self.cwd, start_new_session=True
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

    def restart(self, seconds):
        """Crash, and stay down for that long."""
        self.kill()
        self.skip(seconds)
        self.launch()
        until(self.is_up)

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
