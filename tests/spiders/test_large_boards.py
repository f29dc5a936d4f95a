"""Boards that are too large to hold, or to fetch in one answer."""

import pytest

from benchmarks.hostile import listing
from tests.ingest.conftest import desk  # noqa: F401
from tests.spiders.driver import Driver, routes

JIBE = "https://quillmark.jibeapply.com"


def board_of(*rows):
    return lambda request: listing({"slug": id, "title": "Cook", "full_location": at} for id, at in rows).content


def test_batches_miss_and_close_nothing_but_what_the_whole_read_lacks(desk, monkeypatch):  # noqa: F811
    monkeypatch.setattr("jobspiders.spiders.base.buffer.MAX_BATCH_ROWS", 2)
    rows, driver = [(f"7{number}", "Reno") for number in range(7)] + [("70", "Cork")], Driver(JIBE)
    for listed in (rows, *[rows[:3] + rows[4:]] * 3):
        driver.read(board_of(*listed))
        for each in driver.listings:
            desk.read(
                *each.postings, outcome=each.outcome, board=each.board, has_more=each.has_more, earlier=each.earlier
            )
    assert [len(each.postings) for each in driver.listings] == [2, 2, 2, 1]
    assert len({each.read_id for each in driver.listings}) == 1
    assert (desk.closed(), desk.board(driver.board).listed) == ({"73"}, 6)
    assert desk.records()["70"].posting.location == "Reno; Cork"


@pytest.mark.parametrize(("limit", "outcome"), [(48 * 2**20, "ok"), (10_000, "partial")])
def test_a_board_stops_when_its_ids_fill_its_memory_limit(monkeypatch, limit, outcome):
    monkeypatch.setattr("jobspiders.spiders.base.buffer.MAX_RETAINED_BYTES", limit)

    def site(request):
        return listing(({"slug": f"{request.meta['page']}-{n}", "title": "Cook"} for n in range(100)), 200).content

    assert Driver(JIBE).read(site).outcome == outcome


def test_lever_is_read_in_pages_if_its_answer_is_past_a_limit():
    pages = {"skip=0&": [{"id": "a", "text": "Cook"}], "skip=1&": [{"id": "b", "text": "Baker"}], "skip=2&": []}
    read = Driver("https://jobs.lever.co/quillmark").read(routes(pages | {"mode=json": [0] * 100_001}))
    assert (read.outcome, [posting.title for posting in read.postings]) == ("ok", ["Cook", "Baker"])


def test_successfactors_is_searched_if_its_feed_is_past_a_limit():
    row = '<tr class="data-row"><td><a class="jobTitle-link" href="/job/Cook/712345678/">Cook</a></td></tr>'
    search = f'<html><span class="paginationLabel"><b>1</b></span><table>{row}</table></html>'
    site = routes({"sitemal": f"<rss>{'<a/>' * 10**6}</rss>", "/search/": search})
    read = Driver("https://quillmark.jobs2web.com").read(site)
    assert (read.outcome, [posting.title for posting in read.postings]) == ("ok", ["Cook"])


def test_pages_that_repeat_and_give_no_total_prove_nothing_absent():
    page = '<html><h3><a href="/careers/JobDetail/Cook/7">Cook</a></h3></html>'
    read = Driver("https://quillmark.avature.net/careers/SearchJobs").read(lambda request: page)
    assert (read.outcome, read.reason) == ("partial", "its pages repeat")
