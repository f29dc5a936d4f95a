from datetime import UTC, datetime

import pytest

from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, Reply, always, capture, routes
from tests.spiders.samples.jobvite import SAMPLE, page, row
from tests.support import needs_shared


def test_reads_a_table_and_a_page_without_markup():
    driver = Driver(SAMPLE.board)
    posting = driver.detail(driver.read(SAMPLE.good).postings[0], SAMPLE.good)
    assert (posting.title, posting.location) == ("Data Engineer", "Reno, Nevada")
    assert posting.description_html == "<div><p>Move freight data.</p></div>"


def test_reads_the_theme_whose_link_wraps_the_row():
    cells = '<div class="jv-job-list-name">Dispatcher</div><div class="jv-job-list-location">Cork</div>'
    html = f'<html><div class="jv-job-list"><a href="/quillmark/job/oQmAfwd1">{cells}</a></div></html>'
    (posting,) = Driver(SAMPLE.board).read(always(html)).postings
    assert (posting.title, posting.location) == ("Dispatcher", "Cork")


def counted(text):
    return f'<div class="jv-pagination-text">{text}</div>'


NEXT = '<a class="jv-pagination-next">Next</a>'
A, B, C = (row(code, "Dispatcher") for code in ("oAAAfwd1", "oBBBfwd1", "oCCCfwd1"))


@pytest.mark.parametrize(
    ("first", "second", "outcome", "count"),
    [
        (page(A, B, foot=counted("1-2 of 3")), page(C, foot=counted("3-3 of 3")), "ok", 3),
        (page(A, B, foot=counted("1-2 of 3")), page(B, foot=counted("3-3 of 3")), "partial", 2),
        (page(A, B, foot=NEXT), page(C), "ok", 3),
        (page(A, B, foot=NEXT), page(A, B, foot=NEXT), "partial", 2),
    ],
    ids=["total", "shifted", "no total", "repeats"],
)
def test_paging(first, second, outcome, count):
    driver = Driver(SAMPLE.board)
    listing = driver.read(routes({"p=0&": first, "p=1&": second}))
    assert (listing.outcome, len(listing.postings), len(driver.requests)) == (outcome, count, 2)


@pytest.mark.parametrize("foot", ["", '<p ng-repeat="job in jobs"></p><p ng-if="!jobs">No jobs found</p>'])
def test_a_template_for_a_browser_is_no_empty_board(foot):
    assert Driver(SAMPLE.board).read(always(page(foot=foot))).outcome == "unparseable"


def test_finds_an_embedded_board():
    html = '<div class="jv-careersite" data-careersite="quillmark"></div>'
    assert [each.slug for each in catalogue().spiders["jobvite"].boards_in("https://q.example", html)] == ["quillmark"]


def test_a_redirect_to_the_vendor_means_that_the_board_is_gone():
    listing = Driver(SAMPLE.board).read(
        always(Reply(status=302, headers={"Location": "http://search.jobvite.com?invalid=1"}))
    )
    assert (listing.outcome, listing.status) == ("not_run", 404)


@needs_shared
def test_real_responses():
    driver, job = (
        Driver("https://jobs.jobvite.com/neogenomics"),
        always(capture("jobvite", "detail-neogenomics-oiiRyfwJ.html")),
    )
    postings = driver.read(always(capture("jobvite", "list-neogenomics.html"))).postings
    assert [each.location for each in postings] == ["Ft Myers, Florida", *["Aliso Viejo, California"] * 2]
    assert all(catalogue().id_at(posting.url) == catalogue().id_of(driver.board, posting) for posting in postings)
    postings[0].location = "2 Locations"
    posting = driver.detail(postings[0], job)
    assert (posting.location, posting.pay) == ("Ft Myers, Florida, United States", None)
    assert posting.posted_at == datetime(2025, 11, 6, tzinfo=UTC) and posting.description_html
