import json

import pytest

from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, Reply, always, capture, routes
from tests.support import needs_shared

ROW = {
    "id": "3fa9c1de-7b2a-4c6e-9d1f-a2b3c4d5e6f7",
    "title": "Data Engineer",
    "location": "Mexico",
    "secondaryLocations": [{"location": "Portugal", "address": None}],
    "isRemote": True,
    "workplaceType": "Hybrid",
    "compensation": {
        "summaryComponents": [
            {"compensationType": "EquityPercentage", "interval": "NONE", "minValue": 0.1, "maxValue": 0.4},
            {
                "compensationType": "Salary",
                "interval": "1 YEAR",
                "currencyCode": "USD",
                "minValue": 150000,
                "maxValue": 175000,
            },
        ]
    },
}


def test_reads_listed_rows():
    driver = Driver("https://jobs.ashbyhq.com/Quill%20Mark")
    (posting,) = driver.read(always({"jobs": [ROW, ROW | {"id": "other", "isListed": False}]})).postings
    assert driver.requests[0].url.endswith("/job-board/Quill%20Mark?includeCompensation=true")
    assert (posting.company, posting.location, posting.workplace) == ("Quill Mark", "Mexico; Portugal", "hybrid")
    assert (posting.pay.min, posting.pay.max, posting.pay.currency, posting.pay.period) == (
        150000,
        175000,
        "USD",
        "year",
    )


def hosted(board):
    return f"<html><script>window.__appData = {json.dumps({'jobBoard': board})};</script></html>"


def test_with_the_api_off_the_hosted_board_is_read():
    row = {"id": ROW["id"], "title": "Cook", "locationName": "Reno", "secondaryLocations": [{"locationName": "Cork"}]}
    page = hosted({"jobPostings": [row | {"compensationTierSummary": "€50K – €60K • Offers Equity"}]})
    driver = Driver("https://jobs.ashbyhq.com/quillmark")
    listing = driver.read(routes({"//jobs.ashbyhq.com/quillmark": page}))
    (posting,) = listing.postings
    assert (listing.outcome, posting.location, posting.pay.max) == ("ok", "Reno; Cork", 60_000)
    assert driver.spider.detail_request(posting, driver.board).url == f"https://jobs.ashbyhq.com/quillmark/{ROW['id']}"


@pytest.mark.parametrize(
    ("page", "status"),
    [(hosted(None), 404), (Reply(status=404), 404), (Reply(status=403), 403), (Reply(status=503), 503)],
)
def test_a_board_is_gone_only_if_its_hosted_page_says_so(page, status):
    listing = Driver("https://jobs.ashbyhq.com/quillmark").read(routes({"//jobs.ashbyhq.com/": page}))
    assert (listing.outcome, listing.status) == ("not_run", status)


def test_a_hosted_page_without_its_data_does_not_prove_the_board_gone():
    site = routes({"//jobs.ashbyhq.com/": "<html><p>Back soon.</p></html>"})
    listing = Driver("https://jobs.ashbyhq.com/quillmark").read(site)
    assert (listing.outcome, listing.status) == ("unparseable", None)


@needs_shared
@pytest.mark.parametrize(
    "name", ["browserbase", "coder", "forward-financing", "netboxlabs", "sully-ai", "synergy-pet-group", "weaviate"]
)
def test_real_responses(name):
    body, driver = capture("ashby", f"list-{name}.json"), Driver(f"https://jobs.ashbyhq.com/{name}")
    for row, posting in zip(json.loads(body)["jobs"], driver.read(always(body)).postings, strict=True):
        assert posting.location and posting.posted_at and posting.description_html
        salaries = [part for part in row["compensation"]["summaryComponents"] if part["compensationType"] == "Salary"]
        assert bool(posting.pay) == bool(salaries)
        assert catalogue().id_at(posting.url) == catalogue().id_of(driver.board, posting)


@needs_shared
def test_a_real_empty_board():
    assert (
        Driver("https://jobs.ashbyhq.com/anara").read(always(capture("ashby", "empty-anara.json"))).outcome == "empty"
    )
