"""What must hold for every source. Each supplies its invented responses in `samples/<name>.py`."""

import importlib
import inspect

import pytest

from jobspiders.fetch.scheduler import host_of
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, Reply, always

MAINTENANCE = "<!DOCTYPE html><html><head><title>Back soon</title></head><body><h1>Maintenance</h1></body></html>"
pytestmark = pytest.mark.parametrize("name", sorted(set(catalogue().spiders) - {"alerts"}))


@pytest.fixture
def sample(name):
    return importlib.import_module(f"tests.spiders.samples.{name}").SAMPLE


@pytest.fixture
def driver(name, sample):
    return Driver(catalogue().spiders[name]().board_from(sample.board))


def test_reads_a_board(driver, sample):
    listing = driver.read(sample.good)
    assert (listing.outcome, listing.reason) == sample.at_best
    assert len(listing.postings) >= 2
    assert all(posting.url.startswith("https://") and posting.company for posting in listing.postings)


def test_a_board_is_empty_only_if_the_source_says_so(driver, sample):
    assert driver.read(sample.empty or always("<html></html>")).outcome == ("empty" if sample.empty else "unparseable")


@pytest.mark.parametrize(
    "body", [MAINTENANCE, '{"message": "Back soon"}', "null", ""], ids=["page", "json", "null", "none"]
)
def test_a_page_without_the_envelope_is_unparseable(driver, body):
    assert driver.read(always(body)).outcome == "unparseable"


def test_a_cut_off_body_is_never_complete(driver, sample):
    def cut(request):
        body = driver._fetch(request, sample.good).body
        return body[: len(body) // 2]

    assert driver.read(cut).outcome in ("unparseable", "partial")


@pytest.mark.parametrize("status", [404, 429, 500])
def test_an_error_status_is_not_run(driver, status):
    listing = driver.read(always(Reply("Error", status)))
    assert (listing.outcome, listing.status, listing.postings) == ("not_run", status, [])


def test_a_304_is_unchanged(driver):
    assert driver.read(always(Reply(flags=["cached"]))).outcome == "unchanged"


def test_a_bad_row_loses_no_other(driver, sample):
    good = {posting.source_id for posting in driver.read(sample.good).postings}
    listing = driver.read(sample.bad_row)
    assert listing.outcome == sample.at_best[0]
    assert len(good - {posting.source_id for posting in listing.postings}) <= 1


def test_a_jobs_urls_lead_to_one_posting(driver, sample):
    first, second, *_ = driver.read(sample.good).postings
    sources, ids = catalogue(), {catalogue().id_at(url) for url in (first.url, *sample.job_urls)}
    assert len(ids) == 1
    assert sources.id_at(second.url) not in ids
    assert sources.id_of(driver.board, first) != sources.id_of(driver.board, second)


def test_waits_at_least_200_ms_between_requests(driver, sample):
    driver.read(sample.good)
    assert all(driver.spider.pace_at(host_of(request)).gap >= 0.2 for request in driver.requests)


def test_says_what_it_was_checked_against(name):
    assert "\nChecked against: " in inspect.getdoc(catalogue().spiders[name])
