from datetime import UTC, datetime

from tests.spiders.driver import Driver, Reply, always, html_page
from tests.spiders.samples.careerplug import SAMPLE


def test_reads_both_layouts():
    card, plain = Driver(SAMPLE.board).read(SAMPLE.good).postings
    assert (card.title, card.location, card.posted_at) == ("Cook", "Wilkes-Barre, PA", datetime(2026, 2, 3, tzinfo=UTC))
    assert (plain.title, plain.location, plain.workplace) == ("Dispatcher", "Reno, NV", "hybrid")


def test_a_board_with_one_job_redirects_to_it():
    markup = '<script type="application/ld+json">{"@type": "JobPosting", "title": "Cook"}</script>'
    redirect = Reply(status=302, headers={"Location": "/jobs/7031"})
    job = Reply(html_page(markup), url=f"{SAMPLE.board}/7031/apps/new")
    listing = Driver(SAMPLE.board).read(lambda request: redirect if request.url == SAMPLE.board else job)
    assert (listing.outcome, [each.url for each in listing.postings]) == ("ok", [f"{SAMPLE.board}/7031"])


def test_a_redirect_to_the_login_page_means_that_the_board_is_gone():
    redirect = Reply(status=302, headers={"Location": "https://app.careerplug.com/user/sign_in"})
    assert Driver(SAMPLE.board).read(always(redirect)).status == 404
