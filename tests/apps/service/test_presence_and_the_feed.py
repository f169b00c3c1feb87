"""Who is connected, abandoned games, the operator's rulings and feed, and deleting matches."""

import json
import secrets
import time
from contextlib import contextmanager

import pytest
from servers import Server, as_seat, refusal, until

import variantry
from variantry import Clock, Match, Policy, Stake

pytestmark = pytest.mark.xdist_group("service")
PATIENT = {"clock": {"main": 3600}, "policy": {"abandon_after": 10}}


def seated(server, match, seat):
    return server.socket(match, {"token": match["tokens"][seat]}, max_queue=None)


def until_present(server, match, *seats):
    until(lambda: server.get(match)["present"] == list(seats))


def pass_time_until(server, condition):
    """A second at a time, since a longer jump looks like an outage or a lost connection."""
    return until(lambda: server.skip(1) or time.sleep(0.15) or condition())


@contextmanager
def feed(server, **query):
    with server.http.stream("GET", "/v1/feed", params=query, headers=server.as_operator) as stream:
        lines = (line.partition(" ")[2] for line in stream.iter_lines() if line[:3] in ("id:", "dat"))  # fmt: skip
        yield ((id, json.loads(next(lines))) for id in lines)


def test_presence_is_about_every_instance(pair):
    first, second = pair
    policy = {"presence": True, "wait_for_seats": True}
    match = first.open(policy=policy, clock={"main": 3600}, stake={"amount": "5"})
    with seated(first, match, "white"), first.socket(match, {}):
        until_present(second, match, "white")
        version = first.get(match)["version"]
        with second.events(match, **as_seat(match, "black")):
            with seated(first, match, "black"):
                until_present(first, match, "white", "black")
            first.skip(
                10
            )  # the socket's entry runs out, and so may that of the stream for a moment
            time.sleep(0.5)
            until_present(first, match, "white", "black")
        pass_time_until(first, lambda: second.get(match)["present"] == ["white"])
        assert first.get(match)["clocks"]["white"]["running"]
        # Black's arrival has changed the match, but its coming and going has not.
        assert refusal(first.act(match, "white", "moves", move="e4", version=version))[1] == "stale"
        assert first.act(match, "white", "moves", move="e4", version=version + 1).is_success


def test_an_abandoned_game_is_paid_like_any_other(lone):
    match = lone.open(**PATIENT, stake={"amount": "5"})
    with seated(lone, match, "black"):
        with seated(lone, match, "white"):
            until_present(lone, match, "white", "black")
        outcome = pass_time_until(lone, lambda: lone.get(match)["outcome"])
    assert (outcome["reason"], outcome["details"]) == ("forfeit", {"abandoned_by": "white"})
    assert lone.get(match)["settlement"]["gains"]["black"] == "5"


def test_a_bot_is_always_there(lone):
    match = lone.open(**PATIENT, bots={"black": {}})
    with seated(lone, match, "white"):
        until_present(lone, match, "white", "black")
    assert pass_time_until(lone, lambda: lone.get(match)["outcome"])["winner"] == "black"


@pytest.mark.parametrize("has_outages", [True, False])
def test_a_crash_is_not_an_abandonment(tmp_path, has_outages):
    """White has been away for a moment when the service goes down, and Black is back first."""
    with Server(tmp_path / "a.db", has_outages=has_outages) as server:
        match = server.open(clock={"main": 3600}, policy={"abandon_after": 300})
        with seated(server, match, "black"):
            with seated(server, match, "white"):
                until_present(server, match, "white", "black")
            pass_time_until(server, lambda: server.get(match)["present"] == ["black"])
            server.restart(1000)
        until_present(server, match)
        with seated(server, match, "black"):
            until_present(server, match, "black")
            clock = server.get(match)["clocks"]["white"]
        assert clock["limit"] == "abandonment" and clock["seconds"] > 200
        assert (clock["main"] > 3000) == has_outages


def test_lag_is_credited_within_its_bounds(lone):
    match = lone.open(clock={"main": 600}, policy={"lag_credit": 1})
    for move, answer in (("e4", "e5"), ("d4", "d5")):
        lone.skip(3)
        with lone.socket(match, {"token": match["tokens"]["white"]}) as socket:
            socket.send(json.dumps({"move": move, "thought": 0}))
            assert next(m for m in map(json.loads, socket) if "reply_to" in m)["refusal"] is None
        lone.play(match, answer)
    actions = lone.http.get(f"/v1/matches/{match['id']}/export?format=json").json()["actions"]
    assert [action.get("credit") for action in actions] == [1000, None, 0, None]


def test_the_new_clocks_are_taken(lone):
    stages = {"main": 5400, "moves": 40, "then": {"main": 1800}}
    state = lone.get(lone.open(clock={"white": stages, "black": {"days": 3}}))
    assert (state["clocks"]["white"]["moves"], state["clocks"]["black"]["seconds"]) == (40, 259_200)
    assert lone.get(lone.open(clock=stages))["clock"]["then"]["main"] == 1800
    match = lone.open("xiangqi", clock={"main": 600, "per_move": 60})
    lone.skip(61)
    assert until(lambda: lone.get(match)["outcome"])["winner"] == "black"
    for depth in range(400):
        stages = {"main": 5, "moves": 1, "then": stages}
        if depth % 50 == 10:
            answer = lone.http.post("/v1/matches", json={"variant": "go", "clock": stages})
            assert answer.status_code == 422


def test_rulings_with_reasons(server):
    match = server.open("fourplayer-ffa", clock={"main": 600})
    state = server.operate(match, "add-time", seat="blue", seconds=-100, reason="late").json()
    assert state["clocks"]["blue"]["seconds"] == 500
    too_much = server.operate(match, "add-time", seat="blue", seconds=-500)
    assert refusal(too_much) == (409, "not_enough_time")
    assert server.operate(match, "put-out", seat="red", reason="作弊").json()["out"] == ["red"]
    headers = server.as_operator | {"Content-Type": "application/json"}
    url = f"/v1/matches/{match['id']}/abort"
    assert server.http.post(url, content=r'{"reason": "\ud800"}', headers=headers).is_client_error
    assert server.operate(match, "abort", reason="x").json()["outcome"]["details"]["ruling"] == "x"
    with server.events(match) as events:
        assert [event["action"]["reason"] for event in events] == ["late", "作弊", "x"]


def test_a_list_is_filtered_by_whole_tags(server):
    name = f"bàn {secrets.token_hex(4)}"
    near = [{name: "A:1"}, {name: "a:10"}, {f'"{name}': "a:1"}, {"x": f', "{name}": "a:1"'}]
    wanted = [server.open(tags=tags) for tags in ({name: "a:1"}, {"x": "%", name: "a:1"})]
    for tags in near:
        server.open(tags=tags)

    def found(*tags, status="playing"):
        return sorted(each["id"] for each in server.ended(status=status, tag=tags)["matches"])

    assert found(f"{name}:a:1") == sorted(match["id"] for match in wanted)
    server.act(wanted[1], "white", "resign")
    assert found(f"{name}:a:1", "x:%", status="ended") == [wanted[1]["id"]]
    assert server.ended(tag=name)["code"] == "bad_request"


def test_one_feed_has_every_action_of_every_instance(pair):
    first, second = pair
    tags = {"cup": secrets.token_hex(4)}
    tag, old = f"cup:{tags['cup']}", first.open("fogofwar", tags=tags)
    first.play(old, "e4")
    assert refusal(first.http.get("/v1/feed", headers=as_seat(old, "white"))) == (401, "bad_token")
    with feed(second, tag=tag) as events:
        start, event = next(events)
        assert (event["id"], event["actions"][0]["move"]) == (old["id"], "e2e4")
        first.act(first.open(), "white", "resign")
        first.play(new := first.open(tags=tags), "f3 e5 g4 Qh4")
        moves = []
        while event["status"] != "ended":
            cursor, event = next(events)
            moves += ((event["id"], action["move"]) for action in event["actions"])
        assert moves == [(new["id"], move) for move in "f2f3 e7e5 g2g4 d8h4".split()]
    first.act(old, "black", "resign")  # while nobody listens
    for after, match in ((start, new), (cursor, old)):
        with feed(first, tag=tag, after=after) as events:
            assert next(events)[1]["id"] == match["id"]


def test_deleting_a_match(pair):
    first, second = pair
    match = first.open(stake={"amount": "5"}, tags={"user": (user := secrets.token_hex(4))})
    path = f"/v1/matches/{match['id']}"

    def delete(headers=first.as_operator, **query):
        return first.http.delete(path, params=query, headers=headers)

    assert refusal(delete()) == (409, "not_ended")
    first.play(match, "f3 e5 g4 Qh4")
    paid = int(second.ended(tag=f"user:{user}")["next"])
    assert refusal(delete(as_seat(match, "white"), paid=paid)) == (401, "bad_token")
    assert refusal(delete()) == refusal(delete(paid=paid - 1)) == (409, "not_paid")
    assert second.get(match)["status"] == "ended"  # so it is in that instance's memory
    assert delete(paid=paid).status_code == 204
    for end in ("", "/export", "/variant", "/events"):
        assert {refusal(each.http.get(path + end)) for each in pair} == {(404, "no_such_match")}
    assert first.ended(tag=f"user:{user}")["matches"] == []
    first.act(later := first.open(), "white", "resign")
    assert later["id"] in [each["id"] for each in first.ended(after=paid)["matches"]]


def friends(variant="chess", first_move=0, stake=None, **policy):
    policy = Policy(wait_for_seats=True, presence=True, **policy)
    clock = Clock(main=600, first_move=first_move)
    return Match(variantry.load(variant), clock=clock, policy=policy, stake=stake, now=0)


def test_no_clock_runs_for_a_friend_who_only_had_a_look():
    match = friends()
    match.connect("black", now=1)
    match.disconnect("black", now=2)
    match.connect("white", now=3)
    assert match.deadline is None
    match.connect("black", now=10)
    match.move("white", "e4", now=20)
    match.disconnect("black", now=22)  # the service learns of it some seconds late
    assert Match.load(match.save()).deadline is None
    match.connect("black", now=5000)
    assert match.deadline == 5600
    match.move("black", "e5", now=5001)
    match.disconnect("white", now=5002)
    assert match.deadline == 5001 + 590


@pytest.mark.parametrize(
    "terms",
    [{"stake": Stake("5")}, {"first_move": 30}, {"abandon_after": 30}, {"variant": "bughouse"}],
)
def test_leaving_is_no_way_out_once_all_have_come(terms):
    match = friends(**terms)
    for seat in match.variant.seats:
        match.connect(seat, now=0)
    match.move(match.turn, "e4", now=1)
    match.disconnect(match.turn, now=2)
    match.connect(match.turn, now=20)
    assert match.clocks(21)[match.turn]["seconds"] == (10 if "first_move" in terms else 580)
