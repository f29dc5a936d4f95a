import json
from datetime import UTC, datetime

import pytest

from jobspiders.parsing.text import html_to_text
from tests.spiders.driver import Driver, Reply, always, capture, routes
from tests.spiders.samples.dayforce import SAMPLE, site
from tests.support import needs_shared


def searching(answer):
    return routes(
        {"/csrf": {"csrfToken": "visitor"}, "/search": answer, "/en-US/": capture("dayforce", "board-pca.html")}
    )


def test_pages_in_the_culture_of_the_url():
    driver = Driver("https://jobs.dayforcehcm.com/fr-ca/quillmark/Campus/jobs/7")
    listing = driver.read(site([{"jobPostingId": n, "jobTitle": "Clerk"} for n in range(1, 52)]))
    assert (listing.outcome, len(listing.postings)) == ("ok", 51)
    assert json.loads(driver.requests[-1].body) == {
        "clientNamespace": "quillmark",
        "jobBoardCode": "Campus",
        "cultureCode": "fr-CA",
        "paginationStart": 50,
    }


@needs_shared
def test_real_listings():
    pca, milacron = (
        Driver(SAMPLE.board).read(searching(capture("dayforce", f"list-{name}.json")))
        for name in ("pca-start0", "mymilacron-start25")
    )
    first = pca.postings[0]
    assert (pca.outcome, len(pca.postings), milacron.unreadable) == ("partial", 25, [])
    assert (first.company, first.location, first.countries) == ("PCA", "Wallula, WA, US", ("US",))
    assert first.deadline == datetime(2026, 8, 15, 6, 59, tzinfo=UTC)
    assert "\nMedical, dental, vision\n" in html_to_text(first.description_html)
    assert (milacron.postings[0].location, milacron.postings[0].workplace) == ("Ohio, USA", "remote")
    assert milacron.postings[-1].location is None


@needs_shared
def test_an_unknown_namespace_is_gone():
    listing = Driver(SAMPLE.board).read(searching(Reply(capture("dayforce", "error-404-unknown-namespace.json"), 404)))
    assert (listing.outcome, listing.status) == ("not_run", 404)


def test_a_board_is_read_without_its_page():
    listing = Driver(SAMPLE.board).read(lambda ask: SAMPLE.good(ask) if "/api/" in ask.url else Reply(status=404))
    assert (listing.outcome, len(listing.postings)) == ("ok", 2)


@needs_shared
@pytest.mark.parametrize(
    ("name", "number", "pay", "words"),
    [("pca", 62374, (25, 30, "USD", "hour"), "Packaging"), ("jdemea", 35762, None, "Established in 1981")],
)
def test_real_details(name, number, pay, words):
    driver = Driver(f"https://jobs.dayforcehcm.com/{name}")
    row = {"jobPostingId": number, "jobTitle": "Clerk", "jobBoardId": 3, "jobDescription": "The body."}
    (listed,) = driver.read(site([row])).postings
    job = driver.detail(listed, always(capture("dayforce", f"detail-{name}-{number}.json")))
    assert listed.is_excerpt
    assert driver.requests[-1].url.endswith(f"/api/geo/{name}/jobposting/{name}/en-US/3/{number}")
    assert (job.pay and (job.pay.min, job.pay.max, job.pay.currency, job.pay.period)) == pay
    assert words in html_to_text(job.description_html)
