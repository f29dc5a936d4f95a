from datetime import UTC, datetime

import pytest

from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, Reply, always, capture, routes
from tests.spiders.samples.teamtailor import SAMPLE, feed, item
from tests.support import needs_shared


def test_reads_every_field():
    posting, unsaid = Driver(SAMPLE.board).read(SAMPLE.good).postings
    assert (posting.company, posting.location, posting.department) == (
        "Quillmark AB",
        "Lund, Sweden; Cork, Ireland",
        "Data",
    )
    assert (posting.workplace, unsaid.workplace) == ("remote", None)
    assert posting.posted_at == datetime(2027, 1, 1, 8, tzinfo=UTC)
    assert posting.description_html == "<p>Move freight data.</p>"


HUNDRED = feed(*map(item, range(1, 101)))


@pytest.mark.parametrize(
    ("second", "outcome", "count"),
    [(feed(item(101)), "ok", 101), (feed(), "ok", 100), (HUNDRED, "partial", 100), (Reply(status=400), "partial", 100)],
    ids=["short", "empty", "repeats", "fails"],
)
def test_reads_past_the_first_hundred(second, outcome, count):
    listing = Driver(SAMPLE.board).read(routes({"offset=0": HUNDRED, "offset=100": second}))
    assert (listing.outcome, len(listing.postings)) == (outcome, count)


def test_keeps_the_region_of_a_host():
    assert (
        catalogue().board_at("https://quillmark.na.teamtailor.com/jobs/1-a").url
        == "https://quillmark.na.teamtailor.com"
    )


@pytest.mark.parametrize(
    ("html", "urls"),
    [
        ('<link href="https://assets-aws.teamtailor-cdn.com/assets/site.css">', ["https://careers.quillmark.example"]),
        ('<script src="https://scripts.teamtailor-cdn.com/widgets/jobs.js">', []),
    ],
)
def test_knows_a_board_on_its_employers_domain(html, urls):
    found = catalogue().spiders["teamtailor"].boards_in("https://careers.quillmark.example/jobs", html)
    assert [each.url for each in found] == urls


@needs_shared
def test_real_rss():
    postings = Driver("https://career.teamtailor.com").read(always(capture("teamtailor", "list-career.rss"))).postings
    assert [(posting.source_id, posting.location, posting.workplace) for posting in postings] == [
        ("8660969", "Stockholm, Sweden", None),
        ("8636263", "Stockholm, Sweden; Paris, France", "hybrid"),
        ("8633011", "Chicago, United States", "hybrid"),
    ]


@needs_shared
@pytest.mark.parametrize(
    ("slug", "pages", "countries", "least_pay"),
    [
        ("knaufsemea", [""], ["BE", "BE", "BE"], None),
        ("leaseweb", [""], ["DE", "CA", "SG"], 61220),
        ("chalhoubgroup", ["-page1", "-page2"], ["AE", "EG"], None),
    ],
)
def test_real_json_feeds_where_the_rss_fails(slug, pages, countries, least_pay):
    first, last = (capture("teamtailor", f"list-{slug}{pages[at]}.json") for at in (0, -1))
    driver = Driver(f"https://{slug}.teamtailor.com")
    listing = driver.read(routes({".rss": Reply(status=400), "page=2": last, "jobs.json": first}))
    assert (listing.outcome, [posting.countries[0] for posting in listing.postings]) == ("ok", countries)
    assert getattr(listing.postings[0].pay, "min", None) == least_pay
    for posting in listing.postings:
        assert posting.description_html and posting.posted_at
        assert catalogue().id_at(posting.url) == catalogue().id_of(driver.board, posting)
