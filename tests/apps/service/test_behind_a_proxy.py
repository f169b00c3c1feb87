"""The service under a prefix, behind the configuration of nginx that we give to operators."""

import json
import re

import pytest
from servers import Nginx, Server, as_seat, free_port, refusal, until
from terminal import run
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

FLAGS = "--prefix /referee/ --allow-host Games.Example --allow-host *.cờ.example --trust-proxy 127.0.0.1"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("proxy") / "a.db", *FLAGS.split(), key="secret") as server:
        yield server


@pytest.fixture(scope="module")
def nginx(program, service):
    with Nginx(program, free_port(), service) as nginx:
        yield nginx


def test_the_docs_and_the_workshop_stay_under_the_prefix(nginx):
    with nginx.client() as visitor:
        docs = visitor.get("/referee/docs")
        assert "POST /v1/matches/{id}/moves" in docs.text and "<script" not in docs.text
        links = set(re.findall('(?:href|src)="(.*?)"', docs.text))
        places = {f"#{name}" for name in re.findall('id="(.*?)"', docs.text)}
        assert "#MoveRequest" in links and links - places == {"openapi.json", "data:,"}
        assert visitor.get(docs.url.join("openapi.json")).json()["servers"] == [{"url": "/referee"}]
        page = visitor.get("/referee", follow_redirects=True)
        files = re.findall(r'(?:href|src)="([^#"]+\.(?:css|js))"', page.text)
        assert files and all(visitor.get(page.url.join(file)).is_success for file in files)
        moved = visitor.get("/referee/v1/variants/").headers["Location"]
        assert moved == f"{nginx.url}/referee/v1/variants"


def test_a_proxy_may_strip_the_prefix_or_leave_it(service):
    for path in ("/v1/variants/", "/referee/v1/variants/"):
        assert service.http.get(path).headers["Location"] == f"{service.url}/referee/v1/variants"
    assert service.http.get("/referee").headers["Location"] == f"{service.url}/referee/"
    assert refusal(service.http.get("/refereehealth")) == (404, "not_found")


def test_a_match_is_played_and_followed_through_nginx(nginx, service):
    match = service.open("go")
    path = f"/referee/v1/matches/{match['id']}"
    url = f"wss://localhost:{nginx.port}{path}/socket"
    with (
        nginx.client() as visitor,
        connect(url, origin=nginx.url, ssl=nginx.trust(), proxy=None) as socket,
        visitor.stream("GET", f"{path}/events") as stream,
    ):
        socket.send("{}")
        moved = visitor.post(f"{path}/moves", json={"move": "D4"}, headers=as_seat(match, "black"))
        assert moved.headers["Cache-Control"] == "no-store"
        assert moved.num_bytes_downloaded < len(moved.content) / 3
        assert json.loads(socket.recv(30))["ply"] == 1
        assert "id: 1" in stream.iter_lines()  # which no buffer holds back
        assert visitor.get("/referee/metrics", headers=service.as_operator).status_code == 404


def test_only_a_client_that_asks_for_it_gets_compression(service):
    answer = service.http.get("/openapi.json", headers={"Accept-Encoding": "identity"})
    assert answer.num_bytes_downloaded == len(answer.content)


def test_each_visitor_has_a_rate_limit_and_cannot_pose_as_another(program, tmp_path):
    with (
        Server(tmp_path / "a.db", *FLAGS.split(), "--rate", 1) as server,
        Nginx(program, free_port(), server) as nginx,
        nginx.client("127.0.0.2") as greedy,
        nginx.client("127.0.0.3") as other,
    ):
        posed = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in range(100))
        assert any(greedy.get("/referee/health", headers=h).status_code == 429 for h in posed)
        assert other.get("/referee/health").is_success
        assert "127.0.0.2 GET /health 429 too_fast" in server.logged()
        assert "192.0.2" not in server.logged()


def test_no_proxy_is_believed_unless_it_is_named(lone):
    lone.http.get("/who", headers={"X-Forwarded-For": "192.0.2.7"})
    assert "127.0.0.1 GET /who 404" in lone.logged() and "192.0.2.7" not in lone.logged()
    assert "name it with --trust-proxy" in lone.logged()


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((host, 200) for host in ("games.example", "GAMES.example.:8443", "a.xn--c-hym.example")),
        *((host, 200) for host in ("localhost:80", "a.localhost", "variantry:8000", "[::1]:80")),
        *((host, 421) for host in ("other.example", "games.example.other.example", "[games")),
        *((host, 421) for host in ("a.games.example", "127.0.0.1.other.example")),
    ],
)
def test_the_host_is_checked(service, host, status):
    assert service.http.get("/health", headers={"Host": host}).status_code == status


def test_a_public_name_is_refused_by_default(lone):
    answer = lone.http.get("/workshop/file", headers={"Host": "games.example"})
    assert refusal(answer) == (421, "bad_host") and "--allow-host" in answer.text


def test_the_log_says_why_a_socket_was_refused(service):
    match = service.open()

    def reason_is(pattern):
        line = f"WARNING match {match['id']}: 127.0.0.1 was refused a socket: {pattern}"
        until(lambda: re.search(line, service.logged()))

    with pytest.raises(InvalidStatus), service.socket(match, origin="https://games.example"):
        pass
    reason_is('not_allowed: a page of "https://games.example" .* must pass on Host')
    service.http.get(f"/v1/matches/{match['id']}/socket")  # as nginx sends it by default
    assert "must pass on Upgrade" in service.logged()
    with service.socket(match, {"since": "never"}):
        reason_is("bad_request")


@pytest.mark.parametrize(
    "flags",
    [
        "--prefix https://games.example/referee",
        "--prefix /a/../b",
        "--allow-host https://games.example",
        "--allow-host games.example:443",
        "--trust-proxy *",
        "--trust-proxy 0.0.0.0/0",
        "--trust-proxy localhost",
    ],
)
def test_a_mistaken_flag_is_named(flags, tmp_path):
    done = run("serve", "--database", str(tmp_path / "a.db"), *flags.split())
    assert done.returncode == 1 and all(word in done.stderr for word in flags.split())
