import pytest

from jobspiders.parsing.text import html_to_text
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, Reply, always, capture
from tests.spiders.samples.pinpoint import ROWS, SAMPLE
from tests.support import needs_shared


def test_reads_every_field_but_hidden_pay():
    posting, hidden = Driver(SAMPLE.board).read(SAMPLE.good).postings
    assert (posting.location, posting.workplace) == ("Head Office, Leeds, West Yorkshire", "hybrid")
    assert (posting.posted_at, posting.deadline.isoformat()) == (None, "2027-02-10T23:59:59-08:00")
    assert (posting.pay.min, posting.pay.max, posting.pay.currency, posting.pay.period) == (50000, 60000, "GBP", "year")
    assert html_to_text(posting.description_html) == "Move freight data.\nYou get\nA bicycle."
    assert hidden.pay is None


@pytest.mark.parametrize(("count", "outcome"), [(999, "ok"), (1000, "partial"), (1001, "ok")])
def test_exactly_a_thousand_rows_may_be_a_cap(count, outcome):
    rows = [ROWS[1] | {"path": f"/en/postings/{number}"} for number in range(count)]
    assert Driver(SAMPLE.board).read(always({"data": rows})).outcome == outcome


def test_a_redirect_to_the_vendor_means_that_the_board_is_gone():
    listing = Driver(SAMPLE.board).read(always(Reply(status=302, headers={"Location": "https://www.pinpointhq.com/"})))
    assert (listing.outcome, listing.status) == ("not_run", 404)


@pytest.mark.parametrize(
    ("html", "urls"),
    [
        (
            '<a href="/en/postings/1a2b3c4d-5e6f-4a7b-8c9d-0e1f2a3b4c5d">Job</a><a href="https://www.pinpointhq.com">',
            ["https://careers.quillmark.example"],
        ),
        ('<a href="/en/postings/1a2b3c4d-5e6f-4a7b-8c9d-0e1f2a3b4c5d">Job</a>', []),
    ],
)
def test_knows_a_board_on_its_employers_domain(html, urls):
    found = catalogue().spiders["pinpoint"].boards_in("https://careers.quillmark.example/jobs", html)
    assert [each.url for each in found] == urls


@needs_shared
@pytest.mark.parametrize(
    ("slug", "count", "location", "least"),
    [("jed", 4, "Remote, New York City, New York", 105000), ("trilongroup", 1, "Remote- USA", 150000)],
)
def test_real_responses(slug, count, location, least):
    driver = Driver(f"https://{slug}.pinpointhq.com")
    postings = driver.read(always(capture("pinpoint", f"list-{slug}.json"))).postings
    assert (len(postings), postings[0].location, postings[0].pay.min) == (count, location, least)
    assert all(catalogue().id_at(posting.url) == catalogue().id_of(driver.board, posting) for posting in postings)
