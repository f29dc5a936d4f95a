import pytest

from tests.spiders.driver import Driver, Reply, always, capture
from tests.spiders.samples.ukg import SAMPLE, job_page, site
from tests.support import needs_shared

RANGE = {"PayRange": {"PayRangeMinimum": 50000, "PayRangeMaximum": 60000}, "PayRangeCurrencyCode": "USD"}


@pytest.mark.parametrize(
    ("fields", "pay"),
    [
        ({**RANGE, "PayRangeVisible": True}, (50000, 60000, "year")),
        ({**RANGE, "PayRangeVisible": False}, None),
        ({"CompensationHourlyMinimum": 20, "CompensationHourlyMaximum": 24}, (20, 24, "hour")),
    ],
)
def test_reads_only_the_pay_that_is_shown(fields, pay):
    driver = Driver(SAMPLE.board)
    posting = driver.detail(driver.read(SAMPLE.good).postings[0], always(job_page(**fields)))
    assert (posting.pay and (posting.pay.min, posting.pay.max, posting.pay.period), posting.workplace) == (
        pay,
        "hybrid",
    )


def test_pages():
    listing = Driver(SAMPLE.board).read(site([{"Id": str(n), "Title": "Clerk"} for n in range(101)]))
    assert (listing.outcome, len(listing.postings)) == ("ok", 101)


@needs_shared
def test_real_responses():
    driver = Driver(SAMPLE.board)
    listing = driver.read(always(capture("ukg", "list-tec1006teser-skip0.json")))
    first = listing.postings[0]
    assert (listing.outcome, len(listing.postings)) == ("partial", 20)
    assert (first.location, first.workplace, first.department) == ("Aleta Wondo, Ethiopia", "onsite", "Finance")
    posting = driver.detail(first, always(capture("ukg", "detail-tec1006teser-0b81b2f5.html")))
    assert (len(posting.description_html) > 1000, posting.pay) == (True, None)
    with pytest.raises(TypeError):
        driver.detail(first, always(capture("ukg", "empty-unknown-job.html")))
    assert driver.read(always(Reply(capture("ukg", "error-404-unknown-company.html"), 404))).status == 404


def test_a_place_without_an_address_has_its_label():
    rows = [{"Id": "1", "Title": "Clerk", "Locations": [None, {"LocalizedName": "Remote - US", "Address": None}]}]
    assert Driver(SAMPLE.board).read(site(rows)).postings[0].location == "Remote - US"
