from ipaddress import ip_network

import anyio
import pytest
from starlette.datastructures import Headers
from starlette.requests import HTTPConnection

from jobspiders.config import load_config
from jobspiders.errors import InputError
from jobspiders.web import limits
from jobspiders.web.crawlers import PAGES_PER_SECOND, CrawlerLimitMiddleware, TokenBucket, bulk_crawler
from jobspiders.web.limits import RateLimiter, client_address
from tests.web.sites import job


@pytest.mark.parametrize(
    ("peer", "forwarded", "key"),
    [
        ("198.51.100.7", ["203.0.113.9"], "198.51.100.7"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["203.0.113.9"], "203.0.113.9"),
        ("10.0.0.1", ["192.0.2.1, 203.0.113.9, 10.0.0.2"], "203.0.113.9"),
        ("10.0.0.1", ["192.0.2.1", "203.0.113.9:4711"], "203.0.113.9"),
        ("10.0.0.1", ["192.0.2.1, nonsense"], "10.0.0.1"),
        ("::ffff:10.0.0.1", ["[2001:db8:0:1:a:b:c:d]:4711"], "2001:db8:0:1::/64"),
        ("2001:db8:0:1::9", [], "2001:db8:0:1::/64"),
    ],
)
def test_client_address(peer, forwarded, key):
    headers = [(b"x-forwarded-for", line.encode()) for line in forwarded]
    request = HTTPConnection({"type": "http", "client": (peer, 1), "headers": headers})
    assert client_address(request, [ip_network("10.0.0.0/8")]) == key


def test_no_minute_holds_more_than_the_limit():
    limiter, waits = RateLimiter(2, clock=lambda: now), []
    for now in (0, 30, 31, 59.5, 60, 61, 90):  # noqa: B007
        waits.append(limiter.wait("a"))
    assert waits == [0, 0, 29, 1, 0, 29, 0]


def test_the_idlest_address_is_forgotten(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ADDRESSES", 2)
    limiter = RateLimiter(1, clock=lambda: 0)
    assert [limiter.wait(key) for key in "abacab"] == [0, 0, 60, 0, 60, 0]


def test_a_bucket_fills_up_to_its_burst():
    now, waits = 0, []
    bucket = TokenBucket(0.2, 2, clock=lambda: now)
    for now in (0, 0, 0, 4, 5.5, 100, 100, 100):  # noqa: B007
        waits.append(bucket.wait())
    assert waits == [0, 0, 5, 1, 0, 0, 0, 5]


@pytest.mark.parametrize(
    ("agent", "name"),
    [
        ("Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; ClaudeBot/1.0)", "claudebot"),
        ("CCBot/2.0 (https://commoncrawl.org/faq/)", "ccbot"),
        ("Mozilla/5.0 (compatible; Amazonbot/0.1)", "amazonbot"),
        ("meta-externalagent/1.1", "meta"),
        ("Mozilla/5.0 (compatible; FacebookBot/1.0)", "meta"),
        ("Mozilla/5.0 (Linux; Android 5.0) Mobile Safari/537.36 (compatible; Bytespider)", "bytespider"),
        ("Mozilla/5.0 (compatible; Claude-SearchBot/1.0; +claudebot@anthropic.com)", None),
        ("Mozilla/5.0 (compatible; Googlebot/2.1)", None),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/140 MetaSr 1.0", None),
        ("", None),
    ],
)
def test_bulk_crawlers(agent, name):
    assert bulk_crawler(Headers({"user-agent": agent})) == name


def test_a_crawler_is_paced_on_postings_only(sites, monkeypatch):
    monkeypatch.setitem(PAGES_PER_SECOND, "bytespider", 0.001)  # no token comes back during the test
    [posting_id], client = sites.list(job("Data Engineer")), sites.public()

    def get(agent, path=f"/job/{posting_id}"):
        return client.get(path, headers={"User-Agent": agent})

    answers = [get("Bytespider") for _ in range(12)]
    assert [answer.status_code for answer in answers] == [200] * 10 + [429] * 2
    assert 1 <= int(answers[-1].headers["retry-after"]) <= 1000
    assert {get(agent).status_code for agent in ["CCBot", *["Googlebot"] * 12]} == {200}
    assert {get("Bytespider", path).status_code for path in ("/", "/sitemap.xml")} == {200}
    assert "User-agent: ClaudeBot\nCrawl-delay: 3\n" in get("Bytespider", "/robots.txt").text


@pytest.mark.parametrize(("renders", "agent", "status"), [(6, "CCBot", 200), (7, "CCBot", 503), (7, "Bingbot", 200)])
def test_crawlers_give_way_when_many_pages_are_being_rendered(renders, agent, status):
    statuses = []

    async def page(scope, receive, send):
        if scope["path"] == "/job/slow":
            await anyio.sleep_forever()
        await send({"type": "http.response.start", "status": 200})

    async def note(message):
        statuses.append(message.get("status"))

    async def visit():
        gate = CrawlerLimitMiddleware(page)
        async with anyio.create_task_group() as others:
            for _ in range(renders):
                others.start_soon(gate, {"type": "http", "path": "/job/slow", "headers": []}, None, note)
            await anyio.wait_all_tasks_blocked()
            await gate({"type": "http", "path": "/job/a", "headers": [(b"user-agent", agent.encode())]}, None, note)
            others.cancel_scope.cancel()
        assert gate.renders == 0

    anyio.run(visit)
    assert statuses[0] == status


@pytest.mark.parametrize(("proxies", "last"), [("[]", 429), ('["198.51.100.7"]', 200)])
def test_the_api_allows_30_a_minute_for_each_address(sites, proxies, last):
    sites.configure(f"[site]\ntrusted_proxies = {proxies}")
    client = sites.public()
    answers = [client.get("/api/public/search", headers={"X-Forwarded-For": "192.0.2.1"}) for _ in range(31)]
    assert [answer.status_code for answer in answers] == [200] * 30 + [429]
    assert 1 <= int(answers[-1].headers["retry-after"]) <= 60
    assert answers[-1].json()["detail"].startswith("The limit is 30 requests a minute.")
    assert client.get("/api/public/search", headers={"X-Forwarded-For": "192.0.2.2"}).status_code == last


def test_cache_hits_do_not_count_against_the_search_limit(sites):
    sites.configure("[site]\nsearches_per_minute = 3")
    client = sites.public()
    statuses = [client.get("/", params={"q": text}).status_code for text in "aaaabcda"]
    assert statuses == [200, 200, 200, 200, 200, 200, 429, 200]


@pytest.mark.parametrize("line", ['url = "jobs.example"', 'trusted_proxies = ["nginx"]', "api_per_minute = 0"])
def test_a_bad_key_is_named(sites, line):
    sites.configure(f"[site]\n{line}")
    with pytest.raises(InputError, match=f"site.{line.split()[0]}: "):
        load_config(sites.home.config_path)
