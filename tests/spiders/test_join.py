import pytest

from jobspiders.parsing.text import html_to_text
from tests.spiders.driver import Driver, Reply, always, capture, routes
from tests.spiders.samples.join import ROWS, SAMPLE, page
from tests.support import needs_shared


def test_reads_every_field():
    driver = Driver(SAMPLE.board)
    posting = driver.detail(driver.read(SAMPLE.good).postings[0], SAMPLE.good)
    assert (posting.company, posting.location, posting.workplace) == (
        "Quillmark GmbH",
        "Bonn, Germany; Anywhere",
        "remote",
    )
    assert (posting.source_id, posting.employment_type, posting.countries) == ("501", "Internship", ("DE",))
    assert (posting.pay.min, posting.pay.max, posting.pay.currency, posting.pay.period) == (20.35, 24, "EUR", "hour")
    assert html_to_text(posting.description_html) == "Move freight data."


@pytest.mark.parametrize(("served", "outcome"), [(130, "ok"), (100, "partial")])
def test_a_larger_board_is_paged_by_graphql(served, outcome):
    rows = [{"id": number, "title": "Dispatcher"} for number in range(1, served + 1)]

    def site(request):
        if request.method == "GET":
            return page(rows[:5], 130)
        number = 1 if b"companyId: 77, paginationPage: {page: 1," in request.body else 2
        items = rows[:100] if number == 1 else rows[100:]
        return {"data": {"publicJobs": {"items": items, "pageInfo": {"page": number, "pageCount": 2}}}}

    driver = Driver(SAMPLE.board)
    listing = driver.read(site)
    assert (listing.outcome, len(listing.postings), len(driver.requests)) == (outcome, served, 3)


def test_a_placeholder_companys_jobs_are_not_taken():
    listing = Driver(SAMPLE.board).read(always(page(ROWS, domain="placeholder")))
    assert (listing.outcome, listing.postings) == ("unparseable", [])


@needs_shared
def test_real_responses():
    driver, board = Driver("https://join.com/companies/routinelabs"), capture("join", "board-routinelabs.html")
    listing = driver.read(always(board))
    assert (listing.outcome, [each.source_id for each in listing.postings]) == (
        "ok",
        ["15846120", "15845909", "15393396"],
    )
    posting = driver.detail(listing.postings[2], always(capture("join", "detail-routinelabs-16397229.html")))
    assert (posting.company, posting.location, posting.pay) == ("Routine Labs", "Berlin, Germany", None)
    assert "Python/FastAPI" in posting.description_html and "contact@example.com" not in repr(posting)
    assert driver.read(always(Reply(capture("join", "error-404-unknown-job.html"), 404))).status == 404


@needs_shared
@pytest.mark.parametrize(
    ("name", "outcome", "count"), [("list-routinelabs", "ok", 3), ("empty-bsventure", "unparseable", 0)]
)
def test_real_graphql_responses(name, outcome, count):
    listing = Driver(SAMPLE.board).read(routes({"graphql": capture("join", f"{name}.json"), "": page([], 3)}))
    assert (listing.outcome, len(listing.postings)) == (outcome, count)
