"""Postings leave when their board is removed or cannot be read, and return with it."""

from datetime import timedelta

import pytest

from jobspiders.ingest.closing import delist_unwatched, remove_board
from jobspiders.ingest.listings import Intake
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, listed
from jobspiders.triage import findings
from jobspiders.triage.decisions import decide
from tests.spiders.driver import Driver

DAY = timedelta(days=1)


@pytest.fixture
def rows(desk):
    rows = desk.job(1), desk.job(2, "Cook")
    desk.read(*rows)
    desk.announce()
    return rows


def reasons(desk):
    return {key: record.delisted_reason for key, record in desk.records().items() if record.delisted_at}


def status(desk, key):
    with desk.home.store.read() as db:
        return listed.status(db, desk.records()[key], desk.now)


def remove(desk, board):
    stored = desk.board(board)
    with desk.home.store.write() as db:
        remove_board(db, stored, desk.now)


def apply_to(desk, key):
    record = desk.records()[key]
    with desk.home.store.write() as db:
        decide(db, record, "applied", "by referral", desk.now)


@pytest.mark.parametrize(
    "failure",
    [
        {"outcome": "not_run", "status": 403},
        {"outcome": "unparseable"},
        {"outcome": "not_run", "status": 429, "excused": True},
    ],
)
def test_after_14_days_without_a_good_read_postings_leave_and_then_return_unannounced(desk, rows, failure):
    last_read = desk.now
    for _ in range(13):
        desk.read(after=DAY, **failure)
    assert desk.closed() == set()
    assert desk.read(after=DAY, **failure).closed == 0
    assert (desk.closed(), status(desk, "1"), desk.board().validator) == ({"1", "2"}, ("unchecked", last_read), None)
    assert "not been checked since 2027-0" in next(findings.queue_status(desk.home, desk.records()["1"])).text

    desk.read(rows[0])
    assert (reasons(desk), desk.announce()) == ({"2": "unchecked"}, set())
    desk.read(rows[0])
    desk.read(rows[0])
    assert reasons(desk) == {"2": "closed"}


def test_a_lack_of_network_delists_nothing(desk, rows):
    desk.read(outcome="not_run", excused=True, after=20 * DAY)
    assert (reasons(desk), status(desk, "1").state) == ({}, "stale")


def test_a_removed_boards_postings_leave_and_an_application_stays(desk, rows):
    apply_to(desk, "2")
    remove(desk, desk.ATS)
    assert (reasons(desk), desk.closed()) == ({"1": "removed", "2": "removed"}, {"1"})
    assert (desk.records()["2"].decision, desk.records()["2"].note) == ("applied", "by referral")
    desk.read(*rows)
    assert (reasons(desk), desk.announce()) == ({}, set())


def test_a_removed_board_holds_no_other_boards_posting_open(desk):
    sites = [catalogue().board_at(f"https://quillmark.wd5.myworkdayjobs.com/{site}") for site in ("External", "Campus")]
    for site in sites:
        desk.read(desk.job("R100", url=f"{site.url}/job/A_R100"), board=site)
    remove(desk, sites[0])
    assert reasons(desk) == {}
    for _ in range(3):
        desk.read(desk.job("R200", "Cook", url=f"{sites[1].url}/job/A_R200"), board=sites[1])
    assert reasons(desk) == {"R100": "closed"}


def test_a_list_keeps_a_posting_whose_own_board_cannot_be_read_until_that_is_back(desk, rows):
    desk.read(rows[0], board=desk.LIST)
    desk.read(outcome="not_run", status=403, after=14 * DAY)
    desk.read(rows[0], board=desk.LIST)
    assert (reasons(desk), desk.records()["1"].board_id) == ({"2": "unchecked"}, desk.board(desk.LIST).id)
    desk.read(*rows)
    assert (reasons(desk), desk.records()["1"].board_id) == ({}, desk.board().id)


def test_boards_that_nothing_reads_are_swept(desk, rows):
    desk.read(desk.job("once", "Welder", url="https://window.example/once"), board=desk.WINDOW)
    ids = [desk.board(board).id for board in (desk.ATS, desk.WINDOW)]
    for days, expected in [(13, {}), (14, {"once": "unchecked"})]:
        with desk.home.store.write() as db:
            for board_id in ids:
                boards.change(db, board_id, watched=False)
            delist_unwatched(db, desk.now + days * DAY)
        assert reasons(desk) == {"1": "removed", "2": "removed"} | expected


def test_a_posting_that_was_applied_to_gets_its_date_but_stays_open(desk, rows):
    apply_to(desk, "2")
    for _ in range(3):
        desk.read(rows[0])
    assert (desk.records()["2"].delisted_at, desk.closed()) == (desk.now, set())


def test_a_deadline_that_has_passed_is_said(desk):
    desk.read(desk.job(1, deadline=desk.now - 13 * DAY), desk.job(2, "Cook", deadline=desk.now + DAY))
    assert [status(desk, key).state for key in "12"] == ["past_deadline", "listed"]


def read_workday(desk, count, total, counted=None):
    jobs = [{"title": f"Clerk {number}", "externalPath": f"/job/Clerk_R10{number}"} for number in range(count)]
    facets = [{"facetParameter": "timeType", "values": [{"id": "full", "count": counted or total}]}]
    driver = Driver(desk.board(catalogue().board_at("https://quillmark.wd5.myworkdayjobs.com/External")))
    listing = driver.read(
        lambda ask: {"total": total, "jobPostings": jobs[ask.meta["offset"] :][:20], "facets": facets}
    )
    Intake(desk.home, catalogue()).ingest(listing)
    return listing.outcome


def test_a_small_and_steady_shortfall_counts_as_complete(desk):
    assert [read_workday(desk, 30, 31) for _ in range(4)] == ["partial", "partial", "ok", "ok"]
    assert [read_workday(desk, 29, 30) for _ in range(3)] == ["ok"] * 3
    assert reasons(desk) == {"R1029": "closed"}


@pytest.mark.parametrize("counts", [[25] * 5, [30, 29, 30, 29, 30]])
def test_a_large_or_changing_shortfall_stays_partial(desk, counts):
    assert {read_workday(desk, count, 31) for count in counts} == {"partial"}


@pytest.mark.parametrize(("jobs", "cap"), [(50, 20), (45, 40), (60, 25), (21, 20)])
def test_a_workday_total_below_its_facets_closes_nothing(desk, jobs, cap):
    assert read_workday(desk, jobs, jobs) == "ok"
    assert {read_workday(desk, cap, cap, counted=jobs) for _ in range(6)} == {"partial"}
    assert (len(desk.records()), reasons(desk)) == (jobs, {})


@pytest.mark.parametrize("gone", [1, 2])
def test_a_renumbered_row_continues_the_twin_that_was_still_listed(desk, gone):
    titles = {1: "Clerk", 2: "Clerk", 3: "Cook", 4: "Welder"}
    desk.read(*(desk.job(number, title) for number, title in titles.items()))
    ids = {number: desk.records()[str(number)].id for number in titles}
    del titles[gone]
    for offset in (0, 100, 100, 100):
        desk.read(*(desk.job(number + offset, title) for number, title in titles.items()))
    assert [record.id for record in desk.records().values() if record.closed_at] == [ids[gone]]
