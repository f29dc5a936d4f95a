from datetime import UTC, datetime

from jobspiders.parsing.text import html_to_text
from tests.spiders.driver import Driver, always, capture
from tests.spiders.samples.jibe import SAMPLE, site
from tests.support import needs_shared

BOARD = "https://quillmark.jibeapply.com"


def test_keeps_every_place_and_each_text_once():
    posting = Driver(BOARD).read(SAMPLE.good).postings[0]
    assert (posting.location, posting.countries) == ("Leeds, United Kingdom; Cork, Ireland", ())
    assert html_to_text(posting.description_html) == "Move data.\nLoad trucks.\nQualifications\nSQL"
    assert posting.apply_url == f"{BOARD}/apply/7031"


def test_pages():
    driver = Driver(BOARD)
    listing = driver.read(site([{"slug": str(n), "title": "Clerk"} for n in range(201)]))
    assert (listing.outcome, len(listing.postings), len(driver.requests)) == ("ok", 201, 3)


@needs_shared
def test_real_responses():
    jcp, pets = (Driver(BOARD).read(always(capture("jibe", f"list-{name}.json"))) for name in ("jcp", "petsmart"))
    assert [(each.outcome, len(each.postings)) for each in (jcp, pets)] == [("partial", 2), ("partial", 3)]
    first, pay = jcp.postings[0], pets.postings[0].pay
    assert (first.company, first.location, first.countries, first.pay) == (
        "JCPenney",
        "Thornton, Colorado",
        ("US",),
        None,
    )
    assert first.posted_at == datetime(2026, 7, 27, 23, 39, tzinfo=UTC)
    assert (pay.min, pay.max, pay.period) == (13.66, 19.16, "hour")
