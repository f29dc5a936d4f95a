from dataclasses import replace
from datetime import UTC, datetime

from tests.spiders.driver import Driver, Reply, always, capture, routes
from tests.spiders.samples.isolved import BOARD_PAGE, SAMPLE, site
from tests.support import needs_shared


def test_reads_every_field():
    first = Driver(SAMPLE.board).read(SAMPLE.good).postings[0]
    assert (first.title, first.location, first.workplace, first.deadline) == (
        "Cook & Baker",
        "Reno, NV",
        "hybrid",
        None,
    )
    assert (first.pay.min, first.pay.max, first.pay.currency, first.pay.period) == (41_000, 45_000, "USD", "year")


def test_a_later_read_takes_one_request():
    first = Driver(SAMPLE.board)
    later = Driver(replace(first.board, cursor=first.read(SAMPLE.good).cursor))
    assert (later.read(SAMPLE.good).outcome, len(first.requests), len(later.requests)) == ("ok", 2, 1)


def test_a_reported_failure_is_no_empty_board():
    assert Driver(SAMPLE.board).read(site(success=False)).outcome == "unparseable"


def test_an_unknown_tenant_is_gone():
    redirect = Reply(status=302, headers={"Location": "/notset.php?x=1"})
    assert Driver("https://quillmark.applicantpro.com").read(always(redirect)).status == 404


@needs_shared
def test_real_responses():
    served = routes({"/core/": capture("isolved", "list-davidsonoil.json"), "/jobs/": BOARD_PAGE})
    first, second = Driver("https://davidsonoil.isolvedhire.com").read(served).postings
    assert (first.location, first.posted_at) == ("Amarillo, TX", datetime(2026, 6, 5, tzinfo=UTC))
    assert (first.pay.min, first.pay.max, first.pay.period, second.pay) == (20, 23, "hour", None)
