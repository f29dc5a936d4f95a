from datetime import UTC, date, datetime

import pytest

from tests.spiders.driver import Driver, Reply, always, capture, html_page, routes
from tests.spiders.samples.peopleadmin import HOST, SAMPLE
from tests.support import needs_shared

FIELDS = {"Location": "Reno, NV", "Salary Range": "$41,000 - $45,000", "Close Date": "02/03/2031", "Duties": "Cook."}
ROWS = "".join(f"<tr><th>{label}</th><td>{value}</td></tr>" for label, value in FIELDS.items())


def test_a_jobs_page_gives_its_place_pay_and_deadline():
    driver = Driver(SAMPLE.board)
    page = html_page(f'<div id="form_view"><table>{ROWS}</table></div>')
    job = driver.detail(driver.read(SAMPLE.good).postings[0], always(page))
    assert (job.location, job.pay.max, job.deadline.date()) == ("Reno, NV", 45_000, date(2031, 2, 3))
    assert job.description_html.endswith("<h3>Duties</h3><div>Cook.</div>")


def test_the_list_to_which_a_closed_job_redirects_is_no_description():
    driver = Driver(SAMPLE.board)
    redirected = Reply(html_page('<div id="content_inner">Search Postings</div>'), url=f"{HOST}/postings")
    with pytest.raises(ValueError, match="no posting"):
        driver.detail(driver.read(SAMPLE.good).postings[0], always(redirected))


@needs_shared
def test_real_responses():
    listing = Driver("https://unc.peopleadmin.com").read(routes({"all_jobs": capture("peopleadmin", "feed-unc.atom")}))
    first = listing.postings[0]
    assert (listing.outcome, len(listing.postings)) == ("ok", 7)
    assert (first.company, first.location) == ("University of North Carolina- Chapel Hill", None)
    assert first.department == "Surgery - Surgical Oncology"
    assert first.posted_at == datetime(2026, 7, 28, 15, 52, 19, tzinfo=UTC)
