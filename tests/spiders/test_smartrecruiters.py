import json

import pytest

from jobspiders.config import Config
from jobspiders.config.crawl import Crawl
from standin import Board, Job
from tests.spiders.driver import Driver, Reply, always, capture, routes, stand_in
from tests.support import needs_shared

PERMITTED = Config(crawl=Crawl(permitted_hosts=("api.smartrecruiters.com",)))


@pytest.fixture
def board():
    jobs = [Job(f"Picker {n}", "Reno, NV") for n in range(95)] + [Job("Driver", f"Depot {n}, TX") for n in range(30)]
    return Board("smartrecruiters", "Quillmark", jobs)


@pytest.mark.parametrize(("config", "host"), [(None, "careers"), (PERMITTED, "api")])
def test_both_routes_read_the_whole_board(board, config, host):
    driver = Driver(board.url, config)
    listing = driver.read(stand_in(board))
    assert (listing.outcome, len(listing.postings)) == ("ok", 125)
    assert all(request.url.startswith(f"https://{host}.smartrecruiters.com/") for request in driver.requests)
    picker = next(posting for posting in listing.postings if posting.title == "Picker 94")
    assert picker.location.startswith("Reno, NV")
    detail = driver.detail(picker, stand_in(board))
    assert "our next Picker 94" in detail.description_html and detail.posted_at


def test_a_group_that_falls_short_is_partial(board):
    site = stand_in(board)
    listing = Driver(board.url).read(lambda request: "" if request.url.endswith("page=5") else site(request))
    assert listing.outcome == "partial"


def test_a_board_that_redirects_is_read_by_its_groups(board):
    site = stand_in(board)
    listing = Driver(board.url).read(lambda request: Reply(status=302) if "/api/" not in request.url else site(request))
    assert (listing.outcome, len(listing.postings)) == ("ok", 125)


def test_no_rows_do_not_confirm_a_name():
    listing = Driver("https://jobs.smartrecruiters.com/Nobody", PERMITTED).read(
        always({"totalFound": 0, "content": []})
    )
    assert listing.outcome == "empty" and listing.reason.startswith("unverified")


@needs_shared
def test_the_real_board():
    pages = {"/api/more": "more-servicenow-amsterdam-page1.html", "/ServiceNow": "board-servicenow.html"}
    site = routes({part: capture("smartrecruiters", name) for part, name in pages.items()})
    listing = Driver("https://careers.smartrecruiters.com/ServiceNow").read(site)
    assert (listing.outcome, len(listing.postings)) == ("ok", 13)
    assert {(posting.company, posting.location) for posting in listing.postings} == {
        ("ServiceNow", "Albany, New York"),
        ("ServiceNow", "Amsterdam, Netherlands"),
    }


@needs_shared
@pytest.mark.parametrize(
    ("name", "detail"), [("equinox", "744000137225639"), ("hirevue", "744000138728139"), ("westerndigital", None)]
)
def test_the_real_api(name, detail):
    body = capture("smartrecruiters", f"list-{name}.json")
    driver = Driver(f"https://careers.smartrecruiters.com/{name}", PERMITTED)
    listing = driver.read(routes({"offset=0": body}))
    assert (listing.outcome, len(listing.postings)) == ("partial", len(json.loads(body)["content"]))  # first pages only
    assert all(posting.location and posting.posted_at and posting.countries for posting in listing.postings)
    if detail:
        page = capture("smartrecruiters", f"detail-{name}-{detail}.json")
        assert driver.detail(listing.postings[0], always(page)).description_html
