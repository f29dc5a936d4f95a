"""The fetch layer: rate limits, backoff, robots.txt, validators and safety."""

import asyncio
import gzip
import socket
from itertools import pairwise
from unittest.mock import AsyncMock, Mock

import pytest
from scrapy import Request

from jobspiders.errors import StoreError
from jobspiders.fetch.failures import Problem
from jobspiders.fetch.hosts import Pace, Refused, Slot
from jobspiders.fetch.robots import RobotsMiddleware, Rules
from jobspiders.items import utc_now
from standin import Answer, Board, Job

ASHBY = "https://api.ashbyhq.com/posting-api/job-board"


def reasons(summary):
    return {board["company"]: board["reason"] for board in summary["boards"]}


def gaps(hits):
    return [later.start - earlier.start for earlier, later in pairwise(sorted(hits, key=lambda hit: hit.start))]


def on(web, host):
    return [hit for hit in web.hits if host in hit.host]


def test_each_host_has_its_rate_limit_and_a_slow_one_delays_no_other(user, web):
    web.latency = 0.02
    user.write("config.toml", "[crawl]\ncontact = 'me@example.org'\n[enrichment]\nconcurrency = 0")
    user.watch(*(Board(ats, f"firm{n}", [Job("Cook")]) for ats in ("lever", "ashby", "workday") for n in range(5)))
    user.run()
    assert web.overlaps(group=lambda hit: hit.host.split(".")[-2]) == []
    # A busy server notes a request late, which shortens the gap after it, but not their sum.
    for host, gap in {"lever": 1, "ashby": 0.2, "wd5": 0.2}.items():
        assert sum(gaps(on(web, host))) > gap * (len(on(web, host)) - 2)
    assert on(web, "ashby")[-1].start < on(web, "lever")[-1].start
    assert {hit.headers["User-Agent"].partition(" ")[2] for hit in web.hits} == {"(+me@example.org)"}


def test_a_burst_is_followed_by_the_steady_rate(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 1000.0)
    slot = Slot("any", Pace(0.2, per_minute=30, burst=3))
    assert [max(0, slot.reserve() - 1000) for _ in range(6)] == [0, 0, 0, 0, 2, 4]


def test_retry_after_is_waited_for_and_a_long_one_outlasts_the_run(user, web):
    brief, long = Board("ashby", "brief", [Job("Cook")], retry_after=2), Board("greenhouse", "long", retry_after=7200)
    brief.fail_next(1, "429")
    long.fault = "429"
    user.watch(brief, long, Board("greenhouse", "neighbour"))
    summary = user.run()
    assert reasons(summary)["Brief"] is None and gaps(on(web, "ashby"))[-1] >= 2
    assert [hit.status for hit in on(web, "greenhouse")] == [200, 429]
    assert "asked for a pause" in reasons(user.run())["Neighbour"]
    assert on(web, "greenhouse") == []


def test_robots_txt_is_obeyed_kept_and_overridden_only_by_permission(user, web):
    web.robots["api.ashbyhq.com"] = "User-agent: *\nDisallow: /posting-api/"
    web.pages["https://boards-api.greenhouse.io/robots.txt"] = Answer.text("Down", 503)
    user.watch(Board("ashby", "barred", [Job("Cook")]), Board("greenhouse", "unknown", [Job("Cook")]))
    first = reasons(user.run(status=1))
    assert "permitted_hosts" in first["Barred"] and "robots.txt could not be read" in first["Unknown"]
    assert {hit.role for hit in web.hits} == {"robots"}
    user.run("ashby", status=1)
    assert web.hits == []
    user.write("config.toml", "[crawl]\npermitted_hosts = ['api.ashbyhq.com']")
    assert user.run("ashby")["new"] == 1


def test_robots_txt_is_requested_again_after_a_store_error():
    middleware = RobotsMiddleware(Mock(**{"get_addon.return_value.home.config.crawl.permits.return_value": False}))
    middleware._load = AsyncMock(side_effect=[StoreError("full"), Rules(Problem("not_run", "read again"), utc_now())])

    async def ask_twice():
        for error in (StoreError, Refused):
            with pytest.raises(error):
                await middleware.process_request(Request("https://quillmark.example"))

    asyncio.run(ask_twice())


def test_last_modified_is_sent_back_and_an_error_is_never_unchanged(user, web):
    stamp, body = "Fri, 01 Jan 2027 00:00:00 GMT", {"jobs": [{"id": "a", "title": "Cook", "descriptionHtml": "Soup."}]}
    fresh = Answer.json(body, headers={"Last-Modified": stamp})
    web.pages[f"{ASHBY}/dated"] = lambda ask: Answer(304) if ask.headers["If-Modified-Since"] == stamp else fresh
    user.watch(Board("ashby", "dated"))
    user.run()
    assert (user.run()["outcomes"]["unchanged"], web.hits[-1].status) == (1, 304)
    web.pages[f"{ASHBY}/dated"] = Answer.json(body, dropped=True)
    assert user.run(status=1)["outcomes"]["unparseable"] == 1


def test_limits_refuse_one_board_alone(user, web):
    bomb = gzip.compress(b" " * 70 * 2**20, 1)
    web.pages[f"{ASHBY}/huge"] = Answer(200, bomb, "application/json", {"Content-Encoding": "gzip"})
    web.pages[f"{ASHBY}/loop"] = Answer.redirect(f"{ASHBY}/loop")
    web.pages[f"{ASHBY}/deep"] = Answer(200, "[" * 200_000, "application/json")
    user.watch(*(Board("ashby", name, [Job("Cook")]) for name in ("huge", "loop", "deep", "fine")))
    found = reasons(user.run())
    assert "64 MB" in found["Huge"] and "redirect" in found["Loop"] and "not a listing" in found["Deep"]
    assert found["Fine"] is None


def test_an_untrusted_certificate_is_refused(user, web):
    user.watch(Board("ashby", "quillmark", [Job("Cook")]))
    user.env["SSL_CERT_FILE"] = str(user.write("no-authority.pem", ""))
    result = user.spawn("run", status=1)
    assert "certificate is not trusted" in result.stdout and "No network" not in result.stderr
    assert web.hits == []


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "127.1"])
def test_a_redirect_never_reaches_a_private_address(user, web, host):
    del user.env["JOBSPIDERS_ALLOW_PRIVATE"]
    with socket.create_server(("127.0.0.1", 0)) as server:
        web.pages[f"{ASHBY}/quillmark"] = Answer.redirect(f"http://{host}:{server.getsockname()[1]}/")
        user.watch(Board("ashby", "quillmark"))
        assert "private address" in reasons(user.run(status=1))["Quillmark"]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert {hit.host for hit in web.hits} == {"api.ashbyhq.com"}


def test_no_network_is_reported_and_the_proxy_option_wins(user, web):
    user.watch(*(Board("ashby", f"firm{n}", [Job("Cook")]) for n in range(30)))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://name:secret@127.0.0.1:{closed.getsockname()[1]}"
        result = user.spawn("run", "--proxy", proxy, status=1)
    assert "No network" in result.stderr and "make demo" in result.stderr
    assert web.hits == []
    assert "secret" not in result.stdout + result.stderr + (user.home / "jobspiders.log").read_text()
