import json
from dataclasses import replace
from datetime import timedelta

import pytest

from jobspiders.items import utc_now
from jobspiders.spiders.registry import catalogue
from standin import Board, Job
from tests.spiders.driver import Driver, Reply, always, capture, routes, stand_in
from tests.support import needs_shared


def board_of(count, departments=1, **options):
    now = utc_now()
    jobs = [Job(f"Role {n}", posted=now - timedelta(days=n), department=f"D{n % departments}") for n in range(count)]
    return Board("workday", "quillmark", jobs, **options)


def read_twice(board, between=lambda driver: None):
    driver = Driver(board.url)
    driver.board.validator = driver.read(stand_in(board)).validator
    between(driver)
    return driver.read(stand_in(board)).outcome, len(driver.requests)


@pytest.mark.parametrize(("count", "requests"), [(45, 3), (40, 2), (1, 1)])
def test_pages_to_the_first_pages_total(count, requests):
    board = board_of(count)
    driver = Driver(board.url)
    listing = driver.read(stand_in(board))
    assert (listing.outcome, len(listing.postings), len(driver.requests)) == ("ok", count, requests)


def test_stubs_count_towards_the_total_and_stay_listed():
    board = board_of(25)
    board.jobs[3].hidden = True
    listing = Driver(board.url).read(stand_in(board))
    assert (listing.outcome, len(listing.postings), listing.unreadable) == ("ok", 24, [f"R{board.jobs[3].number}"])


def test_a_failing_page_keeps_the_other_rows():
    board = board_of(170)
    site = stand_in(board)
    listing = Driver(board.url).read(
        lambda request: Reply(status=503) if request.meta["offset"] == 40 else site(request)
    )
    assert (listing.outcome, len(listing.postings), listing.validator) == ("partial", 150, None)


def test_rows_that_shift_while_paging_make_it_partial():
    board = board_of(40)

    def site(request):
        answer = stand_in(board)(request)
        board.jobs.pop(0)
        return answer

    assert Driver(board.url).read(site).outcome == "partial"


def test_a_capped_board_is_split_by_facet():
    board = board_of(2300, departments=4, cap=2000)
    listing = Driver(board.url).read(stand_in(board))
    assert (listing.outcome, len(listing.postings)) == ("ok", 2300)


def test_a_capped_board_without_facets_is_partial():
    board = board_of(2050, cap=2000)
    site, driver = stand_in(board), Driver(board.url)
    listing = driver.read(lambda request: json.loads(site(request).body) | {"facets": []})
    assert (listing.outcome, len(listing.postings), len(driver.requests)) == ("partial", 2000, 100)


def test_a_quiet_board_costs_one_request():
    assert read_twice(board_of(45)) == ("unchanged", 1)


def test_any_change_brings_a_full_read():
    board = board_of(45)
    assert read_twice(board, lambda driver: board.jobs.pop()) == ("ok", 3)


def test_the_first_page_holds_for_six_hours():
    def age(driver):
        validator = driver.board.validator
        driver.board.validator = replace(validator, expires_at=validator.expires_at - timedelta(hours=6))

    assert read_twice(board_of(45), age) == ("ok", 3)


def test_a_board_that_is_not_in_date_order_is_always_read_in_full():
    board = board_of(45, newest_first=False)
    board.jobs.append(board.jobs.pop(0))
    assert read_twice(board) == ("ok", 3)


def test_thirty_days_or_more_is_a_bound_and_no_date():
    board = board_of(45)
    oldest = Driver(board.url).read(stand_in(board)).postings[-1]
    assert oldest.posted_at is None and (utc_now() - oldest.posted_before).days == 30


def test_a_tenant_with_a_dash_is_tried_with_an_underscore():
    driver = Driver("https://quill-mark.wd5.myworkdayjobs.com/en-US/External")
    site = routes({"/cxs/quill_mark/": {"total": 0, "jobPostings": []}, "/cxs/": Reply(status=422)})
    assert driver.read(site).outcome == "empty"


def test_maintenance_is_unparseable():
    assert Driver(board_of(1).url).read(always(Reply(status=303))).outcome == "unparseable"


@pytest.mark.parametrize(
    "url",
    [
        "https://quillmark.wd5.myworkdayjobs.com/External",
        "https://quillmark.wd5.myworkdayjobs.com/en-us/external/jobs?q=x",
        "quillmark.wd5.myworkdayjobs.com/es/External/job/Reno/Analyst_R1",
        "https://wd5.myworkdaysite.com/de-DE/recruiting/quillmark/External",
    ],
)
def test_spellings_of_one_board(url):
    assert catalogue().board_at(url).key == "workday:quillmark.wd5/external"


def test_a_cluster_is_paced_as_one():
    hosts = "a.wd1.myworkdayjobs.com", "b.wd1.myworkdayjobs.com", "wd1.myworkdaysite.com", "a.wd5.myworkdayjobs.com"
    slots = [catalogue().spiders["workday"].pace_at(host).slot for host in hosts]
    assert slots == ["workday-wd1", "workday-wd1", "workday-wd1", "workday-wd5"]


@needs_shared
@pytest.mark.parametrize("name", ["analogdevices-offset0", "nvidia-filtered", "trendmicro", "workday"])
def test_real_pages(name):
    body, driver = capture("workday", f"list-{name}.json"), Driver("https://any.wd1.myworkdayjobs.com/Site")
    postings = driver.read(always(body)).postings
    assert len(postings) == len(json.loads(body)["jobPostings"])
    assert all(catalogue().id_at(posting.url) == catalogue().id_of(driver.board, posting) for posting in postings)


@needs_shared
def test_the_real_cap_is_split_by_job_family():
    driver = Driver("https://nvidia.wd5.myworkdayjobs.com/Site")
    first, nothing = capture("workday", "list-nvidia-capped-limit1.json"), {"total": 0, "jobPostings": []}
    listing = driver.read(lambda request: nothing if request.meta["facets"] else first)
    assert [list(request.meta["facets"]) for request in driver.requests[1:]] == [["jobFamilyGroup"]] * 14
    assert "2,548" in listing.reason


@needs_shared
@pytest.mark.parametrize("name", ["nvidia-JR2015916", "trendmicro-R0006260-1", "workday-JR-0105486"])
def test_real_details(name):
    board = board_of(1)
    driver = Driver(board.url)
    detail = driver.detail(driver.read(stand_in(board)).postings[0], always(capture("workday", f"detail-{name}.json")))
    assert detail.description_html and detail.countries and detail.posted_at.hour == 0


@pytest.mark.parametrize(
    "facet",
    [
        None,
        {"values": [{"id": "a", "count": 1}]},
        {"facetParameter": "timeType", "values": [None, {"id": "a", "count": None}]},
    ],
)
def test_a_null_in_the_facets_loses_no_job(facet):
    body = {"total": 1, "jobPostings": [{"title": "Clerk", "externalPath": "/job/Clerk_R100"}], "facets": [facet]}
    listing = Driver("https://quillmark.wd5.myworkdayjobs.com/Careers").read(lambda request: body)
    assert (listing.outcome, len(listing.postings)) == ("ok", 1)


def test_an_unknown_tenant_counts_as_gone():
    listing = Driver("https://quillmark.wd5.myworkdayjobs.com/Careers").read(lambda request: Reply(status=422))
    assert (listing.outcome, listing.status) == ("not_run", 404)
