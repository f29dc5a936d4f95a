from datetime import timedelta

import pytest

from jobspiders.rules.health import is_paused
from jobspiders.spiders.registry import catalogue
from jobspiders.triage.decisions import decide

DAY = timedelta(days=1)


@pytest.fixture
def stays(desk):
    """A board that has listed 1 and 2, and the row of 1."""
    desk.read(desk.job(1), desk.job(2, "Cook"))
    desk.announce()
    return desk.job(1)


def test_three_complete_listings_close_and_each_is_asked_without_the_validator(desk, stays):
    for _ in range(2):
        desk.read(stays)
        assert (desk.closed(), desk.board().validator) == (set(), None)
    assert desk.read(stays).closed == 1
    assert desk.closed() == {"2"} and desk.board().validator


def test_misses_must_come_in_a_row(desk, stays):
    for rows in ([], [], [desk.job(2, "Cook")], [], []):
        desk.read(stays, *rows)
    assert (desk.closed(), desk.announce()) == (set(), set())


@pytest.mark.parametrize("outcome", ["partial", "unchanged", "unparseable", "not_run", "empty"])
def test_other_outcomes_freeze_the_countdown(desk, stays, outcome):
    desk.read(stays)
    for _ in range(5):
        desk.read(*[stays] * (outcome == "partial"), outcome=outcome)
    desk.read(stays)
    assert desk.closed() == set()
    desk.read(stays)
    assert desk.closed() == {"2"}


def test_an_unreadable_row_is_still_listed(desk, stays):
    for _ in range(4):
        desk.read(stays, unreadable=["2"])
    assert desk.closed() == set()


@pytest.mark.parametrize(
    ("problem", "closes"),
    [
        ({"outcome": "empty"}, True),
        ({"outcome": "not_run", "status": 404}, True),
        ({"outcome": "not_run", "status": 410}, True),
        ({"outcome": "not_run", "status": 500}, False),
        ({"outcome": "unparseable"}, False),
    ],
)
def test_a_board_that_stays_vacant_for_three_days_loses_its_postings(desk, stays, problem, closes):
    for _ in range(3):
        desk.read(after=DAY, **problem)
    assert desk.closed() == set()
    desk.read(after=DAY, **problem)
    assert desk.closed() == ({"1", "2"} if closes else set())
    assert (desk.board().validator is None) == closes  # or a 304 would keep them closed when the board is back


def test_time_asleep_or_offline_counts_against_nothing(desk, stays):
    desk.read(outcome="empty")
    desk.read(outcome="empty", after=30 * DAY)
    for _ in range(5):
        desk.read(outcome="not_run", excused=True, after=DAY)
    desk.read(outcome="empty")
    assert desk.closed() == set()


def test_an_id_that_returns_reopens_with_its_history(desk, stays):
    with desk.home.store.write() as db:
        decide(db, desk.records()["2"], "interested", "nice kitchen", desk.now)
    before = desk.records()["2"]
    for _ in range(3):
        desk.read(stays)
    desk.read(stays, desk.job(2, "Cook"))
    after = desk.records()["2"]
    assert (after.closed_at, after.first_seen_at, after.note) == (None, before.first_seen_at, "nice kitchen")
    assert desk.announce() == set()


def test_an_applied_posting_never_closes_by_itself(desk, stays):
    with desk.home.store.write() as db:
        decide(db, desk.records()["2"], "applied", None, desk.now)
    for _ in range(4):
        desk.read(stays)
    assert desk.closed() == set()


def test_a_posting_closes_when_every_employers_board_has_lost_it(desk):
    sites = [catalogue().board_at(f"https://quillmark.wd5.myworkdayjobs.com/{site}") for site in ("External", "Campus")]
    shared, other = (
        [desk.job(number, url=f"{site.url}/job/A_{number}") for site in sites] for number in ("R100", "R200")
    )
    for place, site in enumerate(sites):
        desk.read(shared[place], other[place], board=site)
    for _ in range(3):
        desk.read(other[0], board=sites[0])
    desk.read(shared[1], other[1], board=sites[1])
    assert desk.closed() == set()
    assert desk.records()["R100"].posting.url == shared[1].url
    for _ in range(3):
        desk.read(other[1], board=sites[1])
    assert desk.closed() == {"R100"}


def test_a_window_never_closes_or_reopens_a_boards_posting(desk, stays):
    desk.read(stays, board=desk.WINDOW)
    for _ in range(3):
        desk.read(stays)
    desk.read(desk.job(2, "Cook"), board=desk.WINDOW)
    desk.read(desk.job(2, "Cook"), board=desk.WINDOW, after=40 * DAY)
    assert desk.closed() == {"2"}


def test_a_window_closes_its_own_by_expiry_or_age(desk):
    fresh, old, expiring = (desk.job(name, url=f"https://window.example/{name}") for name in ("fresh", "old", "due"))
    expiring.deadline = desk.now + 2 * DAY
    desk.read(old, expiring, board=desk.WINDOW)
    for day, closed in [(1, set()), (5, {"due"}), (30, {"due", "old"})]:
        desk.read(fresh, board=desk.WINDOW, after=day * DAY)
        assert desk.closed() == closed


def test_a_failing_board_is_asked_less_often_and_never_dropped(desk):
    desk.read(outcome="not_run", status=404)
    assert not is_paused(desk.board(), desk.now, 0)
    for _ in range(9):
        desk.read(outcome="not_run", status=404, after=DAY)
    assert is_paused(desk.board(), desk.now, 0) and not is_paused(desk.board(), desk.now + DAY, 0)
    desk.read(desk.job(1), after=DAY)
    assert desk.board().due_at - desk.now == timedelta(minutes=2)


def test_a_field_that_dries_up_is_reported(desk):
    desk.read(*(desk.job(number) for number in range(5)))
    desk.read(*(desk.job(number, location=None) for number in range(5)))
    assert desk.board().reason.startswith("no row gives location any more")


def test_an_error_pauses_the_three_days_and_does_not_start_them_over(desk, stays):
    for _ in range(3):
        desk.read(outcome="empty", after=DAY)
    desk.read(outcome="not_run", status=500)
    assert not is_paused(desk.board(), desk.now, 0)
    desk.read(outcome="empty", after=DAY)
    assert desk.closed() == {"1", "2"}
