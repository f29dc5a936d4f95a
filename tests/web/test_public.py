import json
import random
import re
import time
from datetime import timedelta
from urllib.parse import quote_from_bytes

import pytest

from jobspiders.errors import StoreError
from jobspiders.items import Kind
from jobspiders.store import ledger
from jobspiders.triage.decisions import decide
from jobspiders.web import jobs, sitemaps
from jobspiders.web.markup import sanitised
from jobspiders.web.searching import ApiSearch
from tests.web.sites import MONDAY, attributes, job, texts

MARKUP = 'script[type="application/ld+json"]'


def locations(response):
    return re.findall(r"<loc>(.*?)</loc>", response.text)


def mark(sites, posting_id, decision):
    with sites.home.store.write() as db:
        decide(db, sites.record(posting_id), decision, None, MONDAY)


def test_nothing_private_is_in_any_response(sites):
    sites.home.profile_path.write_text("---\nprefilter:\n  exclude_titles: [hushword]\n---\nI am hushprose.")
    ids = sites.list(job("Data Engineer"), job("Data Engineer", "Cork, Ireland"), job("Nurse"))
    hidden = [
        *sites.list(job("Data hushmail", "Lima, Peru", company="hushfirm"), source="alerts", kind=Kind.MAIL),
        *sites.list(job("Data hushterms", company="hushboard"), source="remotive", kind=Kind.WINDOW),
    ]
    private = {"score": 987654, "claude_score": 987654, "criteria_score": 987654, "fit": 987654}
    private |= {name: f"hush{name}" for name in ("reasoning", "note", "role_tag", "claude_season")}
    private |= {"skills_llm": ("hushskill",)}
    mark(sites, ids[0], "interviewing")
    for posting_id in ids:
        with sites.changing(posting_id, *private) as record:
            for name, value in private.items():
                setattr(record, name, value)
    with sites.home.store.write() as db:
        ledger.save(db, ledger.Application("hushledger", "Data Engineer"))
    assert "hushreasoning" in sites.owner().get(f"/job/{ids[0]}").text

    client = sites.public()
    paths = ["/", "/?q=data", "/?q=nurse", "/developers", "/robots.txt", "/sitemap.xml", "/sitemaps/jobs.xml"]
    paths += ["/report", "/openapi.json", "/api/public/search?facets=true", *(f"/job/{each}" for each in ids)]
    absent = ["/review", "/applications", "/boards", "/decide", "/docs", *(f"/job/{each}" for each in hidden)]
    answers = {path: client.get(path) for path in paths + absent}
    assert [answer.status_code for answer in answers.values()] == [200] * len(paths) + [404] * len(absent)
    secrets = ["hush", "987654", "987,654", "interviewing", "peru", "verdict", "filtered", str(sites.home.path).lower()]
    leaks = [(path, word) for path, each in answers.items() for word in secrets + hidden if word in each.text.lower()]
    assert leaks == []
    assert texts(answers["/"], "#total") == ["2 jobs"]
    for word in ("hushnote", "hushreasoning", "hushskill", "hushmail", "hushledger", "hushterms"):
        assert client.get("/api/public/search", params={"q": word}).json()["total"] == 0
    assert client.get("/api/public/search?decision=interviewing&min_score=999999").json()["total"] == 2
    assert client.post("/decide", data={"ids": ids[0], "decision": "skipped"}).status_code == 404


@pytest.mark.parametrize(("kind", "is_told"), [(Kind.ATS, True), (Kind.MAIL, False)])
def test_a_repost_names_only_a_public_posting(sites, kind, is_told):
    [earlier] = sites.list(job("Clerk"), source="ashby", kind=kind)
    [later] = sites.list(job("Nurse"))
    with sites.changing(later, "repost_of") as record:
        record.repost_of = earlier
    client = sites.public()
    [found] = client.get("/api/public/search?q=nurse").json()["results"]
    assert found["repost_of"] == (earlier if is_told else None)
    assert ("Repost" in texts(client.get("/?q=nurse"), ".job .tag")) is is_told


def test_the_api_counts_no_mail_on_the_owners_site(sites):
    sites.list(job("Nurse"))
    sites.list(job("Night Nurse", company="Fernhollow"), source="alerts", kind=Kind.MAIL)
    found = sites.owner().get("/api/public/search?q=nurse&facets=true").json()
    assert (found["total"], found["facets"]["company"]) == (1, {"Quillmark": 1})


def test_a_deadline_does_not_tell_the_owners_time_zone(sites, monkeypatch, request):
    [posting_id] = sites.list(job("Nurse", deadline=MONDAY))
    request.addfinalizer(time.tzset)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        owners, public = (texts(site.get(f"/job/{posting_id}"), "dd") for site in (sites.owner(), sites.public()))
    assert "2026-03-02 09:00 UTC (2026-03-02 18:00 JST here)" in owners
    assert "2026-03-02 09:00 UTC" in public


def test_a_store_failure_names_no_file(sites, monkeypatch):
    def fail(*_):
        raise StoreError("The store /home/someone/jobspiders.db cannot be used.")

    monkeypatch.setattr(jobs, "stored", fail)
    answer = sites.public().get("/job/abcd")
    assert (answer.status_code, "someone" in answer.text) == (503, False)


def test_the_api(sites):
    ids = sites.list(job("Data Engineer"), job("Data Engineer", "Cork, Ireland"), job("Nurse", "Leeds, UK", None))
    answer = sites.public().get("/api/public/search", params={"q": "data engineer over 70k euros", "facets": True})
    found, [result] = answer.json(), answer.json()["results"]
    assert (found["total"], found["facets"]["company"]) == (1, {"Quillmark": 1})
    assert result["pay"] == {"min": 80000, "max": 95000, "currency": "EUR", "period": "year"}
    assert result["page"] == f"https://jobs.example/job/{result['id']}"
    assert {result["id"], result["siblings"][0]["id"]} == set(ids[:2])
    assert answer.headers["access-control-allow-origin"] == "*"


def test_facets_and_pages_are_links(sites):
    sites.list(*(job(f"Data Engineer {n}") for n in range(21)), job("Data Analyst", "Cork, Ireland"))
    client = sites.public()
    first = client.get("/?q=data&place=&days=")
    assert (texts(first, "#total"), len(texts(first, ".job"))) == (["22 jobs"], 20)
    assert len(texts(client.get(*attributes(first, "[rel=next]", "href")), ".job")) == 2
    assert texts(first, "#facets a")[:2] == ["Germany 21", "Ireland 1"]
    ireland = client.get(attributes(first, "#facets a", "href")[1])
    assert texts(ireland, ".job h2") == ["Data Analyst"]
    assert attributes(ireland, "#facets [aria-current]", "href") == ["/?q=data"]
    sites.list(job("Data Scientist"), outcome="partial")
    assert texts(client.get("/?q=data"), "#total") == ["23 jobs"]


def test_a_postings_markup(sites):
    title = 'Data </script><script>alert(1)</script> "Engineer" <!--'
    sites.configure('[site]\nurl = "https://index.example/"')
    [posting_id] = sites.list(job(title, url="https://quillmark.example/7", posted_at=MONDAY))
    page = sites.public().get(f"/job/{posting_id}")
    [markup] = map(json.loads, texts(page, "script"))
    assert texts(page, "h1") == [title]
    assert attributes(page, ".headline .button", "href") == ["https://quillmark.example/7"]
    assert (
        markup.pop("jobLocation")[0]["address"].items() >= {"addressLocality": "Berlin", "addressCountry": "DE"}.items()
    )
    assert markup == {
        "@context": "https://schema.org",
        "@type": "JobPosting",
        "title": title,
        "description": "<p>Pipelines in Python.</p><p>The salary is €80,000 to €95,000 a year.</p>",
        "url": f"https://index.example/job/{posting_id}",
        "datePosted": "2026-03-02",
        "hiringOrganization": {"@type": "Organization", "name": "Quillmark"},
        "baseSalary": {
            "@type": "MonetaryAmount",
            "currency": "EUR",
            "value": {"@type": "QuantitativeValue", "unitText": "YEAR", "minValue": 80000, "maxValue": 95000},
        },
        "directApply": False,
    }


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ('<p id="main" style="x" onclick="x()">Hi<script>x()</script><img src="//t.example/i"></p>', "<p>Hi</p>"),
        ('<a href="javascript:x()">a</a>', '<a rel="nofollow noopener noreferrer">a</a>'),
        ('<a href="/review">a</a>', '<a rel="nofollow noopener noreferrer">a</a>'),
        ('</article><form action="/decide"><button>Go</button></form><h1>Role', "Go<h3>Role</h3>"),
        ("Plain text\nLatency < 5 ms", "Plain text<br>Latency &lt; 5 ms"),
    ],
)
def test_text_is_sanitised(stored, shown):
    assert sanitised(stored) == shown


def test_a_link_that_is_not_http_is_not_clickable_and_a_remote_board_is_credited(sites):
    [odd] = sites.list(job("Clerk", url="javascript:alert(1)"))
    [remote] = sites.list(job("Writer", url="https://remoteok.com/remote-jobs/7"), source="remoteok", kind=Kind.WINDOW)
    client = sites.public()
    assert "javascript:" not in client.get(f"/job/{odd}").text
    for path in (f"/job/{remote}", "/?q=writer"):
        assert attributes(client.get(path), ".where a", "href") == ["https://remoteok.com/remote-jobs/7"]


@pytest.mark.parametrize(
    ("kind", "later", "said"),
    [
        (Kind.ATS, "unchanged", "Still listed · last seen 3 Mar 2026"),
        (Kind.ATS, "not_run", "Still listed · last seen 2 Mar 2026"),
        (Kind.ATS, "empty", "Still listed · last seen 2 Mar 2026"),
        (Kind.ATS, "ok", "Still listed · last seen 2 Mar 2026"),
        (Kind.FILE, "partial", "Imported on 2 Mar 2026 · never checked"),
    ],
)
def test_last_seen(sites, monkeypatch, kind, later, said):
    monkeypatch.setattr(jobs, "utc_now", lambda: MONDAY + timedelta(days=2))
    [posting_id] = sites.list(job("Data Engineer"), kind=kind)
    sites.list(*[job("Nurse")] * (later in ("ok", "partial")), kind=kind, outcome=later, at=MONDAY + timedelta(days=1))
    assert texts(sites.public().get(f"/job/{posting_id}"), ".headline .tag")[0] == said


@pytest.mark.parametrize("decision", [None, "applied"])
def test_a_posting_that_is_gone_says_so_whatever_the_owner_did(sites, decision):
    gone, kept = sites.list(job("Data Engineer"), job("Nurse"))
    mark(sites, gone, decision)
    for _ in range(3):
        sites.list(job("Nurse"))
    client = sites.public()
    page = client.get(f"/job/{gone}")
    assert texts(page, ".notice b") == ["This posting has closed:"]
    assert (texts(page, MARKUP), "Still listed" in page.text) == ([], False)
    assert locations(client.get("/sitemaps/jobs.xml")) == [f"https://jobs.example/job/{kept}"]
    assert texts(client.get("/"), ".job h2") == ["Nurse"]


def test_a_large_sitemap_is_split(sites, monkeypatch):
    monkeypatch.setattr(sitemaps, "SPLIT_ABOVE", 30)
    ids, client = sites.list(*(job(f"Clerk {n}", text=None) for n in range(90))), sites.public()
    *files, pages = locations(client.get("/sitemap.xml"))
    assert pages == "https://jobs.example/sitemaps/pages.xml"
    assert (len(files), files[0]) == (32, "https://jobs.example/sitemaps/jobs-2.xml")
    assert [url[-12:] for file in files for url in locations(client.get(file))] == sorted(ids)
    assert client.get("/sitemaps/jobs.xml").status_code == 404


@pytest.mark.parametrize(("agent", "shown"), [("Firefox", "Fetched."), ("ClaudeBot", "We do not have")])
def test_text_is_fetched_for_a_person_only(sites, monkeypatch, agent, shown):
    def fetch(_home, record):
        record.posting.description_html = "<p>Fetched.</p>"

    monkeypatch.setattr(jobs, "fetch_text", fetch)
    [posting_id] = sites.list(job("Clerk", text=None))
    assert texts(sites.public().get(f"/job/{posting_id}", headers={"User-Agent": agent}), ".prose p")[0].startswith(
        shown
    )


@pytest.mark.parametrize(
    ("query", "status", "said"),
    [
        ("q=" + "a" * 501, 422, "q: String should have at most 500 characters."),
        ("limit=101", 422, "limit: Input should be less than or equal to 100."),
        ("offset=10001", 422, "offset: Input should be less than or equal to 10000."),
        ("currency=doubloons", 400, "The search's currency must be a code such as USD, EUR or GBP."),
    ],
    ids=["length", "limit", "depth", "currency"],
)
def test_a_refusal_states_the_limit(sites, query, status, said):
    answer = sites.public().get(f"/api/public/search?{query}")
    assert (answer.status_code, answer.json()) == (status, {"detail": said})


PIECES = [
    *(word.encode() for word in ("data", " OR ", " -", '"', " in ", " over ", "$", "9" * 40, "1e999", "nan", "k", " ")),
    *(
        word.encode()
        for word in ("(", "*", ":", "\\", "<b>", "{{7}}", "%", "İß", "²", "٣", "青空", "🙂", "\u202e", "-1")
    ),
    *(b"\x00", b"\xff", b"\xed\xa0\x80", b"\r\n", b" last ", b" days", b"0", b"true"),
]
NAMES = ["q"] * 12 + [*ApiSearch.model_fields, "page"]


def test_no_request_is_a_server_error(sites):
    sites.configure("[site]\napi_per_minute = 1000\nsearches_per_minute = 1000")
    sites.list(job("Data Engineer"))
    client, chance, statuses = sites.public(), random.Random(1), set()
    for _ in range(70):
        value = quote_from_bytes(b"".join(chance.choices(PIECES, k=chance.randint(1, 7))))
        query = f"{chance.choice(NAMES)}={value}"
        for url in (f"/?{query}", f"/api/public/search?{query}", f"/job/{value}", f"/sitemaps/jobs-{value}.xml"):
            statuses.add(client.get(url).status_code)
    assert {200, 404, 422} <= statuses <= {200, 400, 404, 422}


def test_skill_groups_are_shown_by_name(sites):
    [posting_id] = sites.list(job("Analyst", text="<p>You have experience with Airflow and PyTorch.</p>"))
    facts = texts(sites.public().get(f"/job/{posting_id}"), ".facts dd")
    assert "Machine learning, Data engineering, Airflow, PyTorch" in facts
