from datetime import UTC, datetime, timedelta
from importlib import import_module

import pytest

from jobspiders.config import Config
from jobspiders.config.remote_boards import Remote
from jobspiders.items import utc_now
from jobspiders.parsing.pay.money import format_pay
from jobspiders.parsing.text import html_to_text
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, Reply, always, capture
from tests.spiders.samples import himalayas, remotelyde
from tests.support import needs_shared

NEW_YEAR, FEBRUARY = datetime(2027, 1, 1, tzinfo=UTC), datetime(2027, 2, 1, tzinfo=UTC)


def sample(name):
    return import_module(f"tests.spiders.samples.{name}").SAMPLE


def stated(posting, names):
    shown = {"pay": posting.pay and format_pay(posting.pay), "text": html_to_text(posting.description_html or "")}
    return {name: shown[name] if name in shown else getattr(posting, name) for name in names}


def line(posting):
    return " | ".join(str(value) for value in stated(posting, ("title", "company", "location", "pay")).values())


# fmt: off
FIELDS = [
    ("remoteok", 0, {"title": "Café Data Engineer", "location": "Leeds", "text": "Pays in £.", "posted_at": NEW_YEAR}),
    ("remoteok", 0, {"pay": "$50k–70k a year", "apply_url": "https://quillmark.example/jobs/1"}),
    ("remoteok", 1, {"url": "https://remoteok.com/remote-jobs/7002", "location": None, "pay": None}),
    ("weworkremotely", 0, {"company": "Quillmark", "title": "Engineer: Data", "deadline": FEBRUARY}),
    ("weworkremotely", 0, {"location": "Trinidad and Tobago; Canada; Ireland", "text": "Move freight data."}),
    ("workingnomads", 0, {"source_id": "7001", "location": "Europe", "posted_at": NEW_YEAR, "workplace": "remote"}),
    ("remotelyde", 0, {"company": "Quillmark", "location": "Spanien +2 weitere", "workplace": "remote"}),
    ("remotelyde", 1, {"company": "Fernhollow", "location": None, "countries": ("DE",), "workplace": None}),
    ("simplyhired", 0, {"title": "Data Engineer", "location": "Remote", "pay": "$30–38 an hour"}),
    ("jobgether", 0, {"company": "Quillmark", "pay": "€50k–60k a year", "workplace": "remote", "posted_at": NEW_YEAR}),
    ("builtin", 0, {"location": "Reno, NV, USA; Cork, IRL", "workplace": "remote", "pay": "90k–120k a year"}),
    ("builtin", 0, {"url": "https://builtin.com/job/data-engineer/7001", "text": "Keep latency < 5 ms."}),
    ("nodesk", 0, {"title": "Data Engineer", "company": "Quillmark", "location": "UK", "pay": "£50k–60k a year"}),
    ("dice", 0, {"location": "Reno, Nevada", "workplace": None, "pay": None}),
    ("himalayas", 0, {"countries": ("Georgia", "Ireland"), "deadline": FEBRUARY, "posted_at": NEW_YEAR}),
    ("himalayas", 0, {"apply_url": "https://quillmark.example/jobs/1"}),
    ("arbeitnow", 0, {"location": "Köln", "workplace": "remote", "posted_at": NEW_YEAR}),
    ("arbeitnow", 1, {"title": "Clerk", "workplace": None}),
    ("jobicy", 0, {"title": "Risk & Data Engineer", "location": "UK", "pay": "£50k–60k a year"}),
    ("remotive", 0, {"description_html": "<p>Move freight data.</p>", "pay": "€60–80 an hour"}),
]
LISTS = [
    ("remoteok", "list.json", 6, "Entry Level Crypto Market Specialist | APEX TRADE | None | $50k–70k a year"),
    ("remoteok", "list-tag-golang.json", 5, "Museum Specialist | Smithsonian Institution | Suitland | None"),
    ("weworkremotely", "list-back-end.rss", 7, "AI Research Engineer | Tether | Anywhere in the World | None"),
    ("weworkremotely", "list-design.rss", 2, "Assistant | Stone & Tile | United States of America | None"),
    ("weworkremotely", "list-full-stack.rss", 2, "Flexible) | Storetasker | Anywhere in the World | None"),
    ("workingnomads", "list.json", 8, "Tutoring Position | Revolution Prep | Global | None"),
    ("remotelyde", "list-row-cards.html", 2, "Director of DTC Growth | Do Good Ventures | Weltweit | None"),
    ("remotelyde", "list-featured-card.html", 1, "German (Germany) | RWS TrainAI | None | None"),
    ("simplyhired", "list-card.html", 1, "Platform Engineer - USA | Inviso | Remote | $115k–180k a year"),
    ("jobgether", "list.json", 3, "(CSR) | Agero, Inc. | Tennessee (USA) | $31.2k a year"),
    ("builtin", "list-card.html", 1, "Staff Software Engineer, Assets | Webflow | U.S. | 187k–278k a year"),
    ("nodesk", "list-card.html", 1, "Customer Support Representative | CO2Lift | Canada; US | $40k–55k a year"),
    ("dice", "list-card.html", 1, "Engineer | FishEye Software | Maynard, Massachusetts | $80k–190k a year"),
    ("himalayas", "list.json", 3, "Retail & Merchandising Coach | Leland | United States | None"),
    ("himalayas", "search.json", 1, "(Golang) | GitLab | Canada; United States | $117.6k–252k a year"),
    ("arbeitnow", "list.json", 2, "DevOps Engineer (m/w/d) | Skaylink | Leipzig, Sachsen | None"),
    ("jobicy", "list.json", 3, "Senior Payroll Manager | The Cigna Group | USA | $131.5k–219.1k a year"),
    ("remotive", "list.json", 3, "Developer | A.Team | Americas, Europe, Israel | $90–150 an hour"),
]
DETAILS = [
    ("remotelyde", "list-row-cards.html", {"countries": ("Spain", "SE", "United Kingdom", "IE", "Germany")}),
    ("simplyhired", "list-card.html", {"pay": "$20–22 an hour", "workplace": "remote"}),
    ("jobgether", "list.json", {"deadline": datetime(2026, 11, 22, 6, 31, 26, 510000, UTC), "countries": ("US",)}),
    ("dice", "list-card.html", {"pay": "$80k–190k a year", "location": "Maynard, MA, US", "workplace": None}),
]
# fmt: on


@pytest.mark.parametrize(("name", "index", "expected"), FIELDS)
def test_reads_the_fields(name, index, expected):
    assert stated(Driver(sample(name).board).read(sample(name).good).postings[index], expected) == expected


@pytest.mark.parametrize("name", ["remotelyde", "dice"])
def test_an_age_becomes_a_date(name):
    posting = Driver(sample(name).board).read(sample(name).good).postings[0]
    assert abs(utc_now() - timedelta(days=3) - posting.posted_at) < timedelta(hours=1)


@pytest.mark.parametrize(
    ("name", "queries", "asked"),
    [
        ("remoteok", ("go", "sql"), ["remoteok.com/api"]),
        ("simplyhired", (), ["www.simplyhired.com/search?q=&l=remote"]),
        (
            "simplyhired",
            ("C++  dev", "c++ dev", "r&d"),
            [f"www.simplyhired.com/search?q={query}&l=remote" for query in ("c%2B%2B+dev", "r%26d")],
        ),
        ("dice", ("sql",), ["www.dice.com/jobs?q=sql&filters.isRemote=true"]),
        ("himalayas", (), ["himalayas.app/jobs/api?limit=20&offset=0"]),
        ("himalayas", ("sql",), ["himalayas.app/jobs/api/search?q=sql&sort=recent&page=1"]),
    ],
)
def test_each_query_is_a_board_that_its_url_names(name, queries, asked):
    spider = catalogue().spiders[name]
    boards = spider.own_boards(Config(remote=Remote(queries=queries)))
    assert [spider().list_request(board, 0).url.removeprefix("https://") for board in boards] == asked
    assert [catalogue().board_at(board.url) for board in boards] == boards


def test_a_window_ends_at_its_last_page_and_is_not_paged_again_until_the_first_changes():
    def site(request):
        return "".join(remotelyde.ROW.replace("quillmark-", f"p{request.url[-1]}-{n}-") for n in range(10))

    driver = Driver(remotelyde.SAMPLE.board)
    listing = driver.read(site)
    assert (listing.outcome, len(listing.postings)) == ("ok", 50)
    assert driver.requests[-1].url == "https://www.remotely.de/remote-jobs/seite/5"
    driver.board.validator = listing.validator
    assert (driver.read(site).outcome, len(driver.requests)) == ("unchanged", 1)


def test_himalayas_follows_a_cursor():
    first, last = {"jobs": himalayas.ROWS[:1], "nextCursor": "a/b"}, {"jobs": himalayas.ROWS[1:]}
    listing = Driver(himalayas.SAMPLE.board).read(lambda request: last if "cursor=a%2Fb" in request.url else first)
    assert [posting.company for posting in listing.postings] == ["Quillmark", "Fern"]


@needs_shared
@pytest.mark.parametrize(("name", "file", "count", "ending"), LISTS)
def test_real_lists(name, file, count, ending):
    listing = Driver(sample(name).board).read(always(capture(name, file)))
    assert (listing.outcome, listing.reason, len(listing.postings)) == ("ok", None, count)
    assert any(line(posting).endswith(ending) for posting in listing.postings)
    for posting in listing.postings:
        assert catalogue().job_at(posting.url)[0].name == name
        assert posting.company and not posting.apply_url
        assert not any(mark in (posting.description_html or "") for mark in ("RMTkyLjAuMi4x", "â", "Â", "/track/"))


@needs_shared
@pytest.mark.parametrize(("name", "file", "expected"), DETAILS)
def test_real_job_pages(name, file, expected):
    driver = Driver(sample(name).board)
    card = driver.read(always(capture(name, file))).postings[0]
    posting = driver.detail(card, always(capture(name, "detail-jsonld.html")))
    assert stated(posting, expected) == expected
    assert posting.description_html and posting.posted_at.year == 2026 and posting.source_id == card.source_id


@needs_shared
def test_a_real_nodesk_page_gives_the_employers_link_and_leaves_the_cards_regions():
    driver = Driver(sample("nodesk").board)
    card = driver.read(always(capture("nodesk", "list-card.html"))).postings[0]
    posting = driver.detail(card, always(capture("nodesk", "detail-sticker-mule-software-engineer.html")))
    assert (posting.location, format_pay(posting.pay)) == ("Canada; US", "$150k–250k a year")
    assert posting.apply_url.startswith("https://jobs.ashbyhq.com/stickermule/6db27241")


@needs_shared
def test_a_real_builtin_card_gets_its_summary():
    page = capture("builtin", "list-jsonld.html") + capture("builtin", "list-card.html")
    (posting,) = Driver(sample("builtin").board).read(always(page)).postings
    assert posting.description_html.startswith("Architect and operate scalable backend systems")


@needs_shared
@pytest.mark.parametrize(
    ("name", "file", "status", "outcome"),
    [
        ("remoteok", "empty-unknown-tag.json", 200, "empty"),
        ("jobicy", "empty-404.json", 404, "empty"),
        ("jobicy", "error-400-invalid-industry.json", 400, "not_run"),
        ("himalayas", "error-400-invalid-country.json", 400, "not_run"),
    ],
)
def test_real_answers_without_jobs(name, file, status, outcome):
    assert Driver(sample(name).board).read(always(Reply(capture(name, file), status))).outcome == outcome
