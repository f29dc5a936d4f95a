import json
from datetime import UTC, datetime

import pytest

from jobspiders.parsing.text import html_to_text
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, Reply, always, capture, routes
from tests.support import needs_shared

BOARD = "https://quillmark.recruitee.com"
FEED = """<offers><offer><id>41</id><slug>buyer</slug><title>Buyer</title>
<description>&lt;p&gt;Buy well.&lt;/p&gt;</description><requirements><![CDATA[<p>Dutch</p>]]></requirements>
<remote>false</remote><hybrid>true</hybrid><on_site>true</on_site><published_at>2026-07-13 13:42:26 UTC</published_at>
<locations><location><city>Utrecht</city><country>Nederland</country><country_code>NL</country_code></location></locations>
</offer></offers>"""


def test_reads_the_feed():
    (posting,) = Driver(BOARD).read(always(FEED)).postings
    assert (posting.url, posting.location, posting.countries) == (f"{BOARD}/o/buyer", "Utrecht, Nederland", ("NL",))
    assert (posting.workplace, posting.posted_at) == ("hybrid", datetime(2026, 7, 13, 13, 42, 26, tzinfo=UTC))
    assert html_to_text(posting.description_html) == "Buy well.\nDutch"


def test_a_401_is_neither_gone_nor_empty():
    listing = Driver(BOARD).read(routes({"/api/offers/": Reply(status=401)}))
    assert (listing.outcome, listing.status) == ("not_run", None)
    assert "token" in listing.reason


@needs_shared
@pytest.mark.parametrize("slug", ["bunq", "espeo", "germanzeroev"])
def test_real_responses_on_the_second_route(slug):
    body = capture("recruitee", f"list-{slug}.json")
    listing = Driver(f"https://{slug}.recruitee.com").read(routes({"/api/offers/": body}))
    assert (listing.outcome, len(listing.postings)) == ("ok", len(json.loads(body)["offers"]))
    assert all(posting.location for posting in listing.postings)
    assert slug != "germanzeroev" or any(posting.pay for posting in listing.postings)


@pytest.mark.parametrize(("tag", "text"), [("<br>", "Buy\nwell."), ("<br/>", "Buy\nwell."), ("<p>", "")])
def test_a_stray_tag_loses_no_offer(tag, text):
    offer = "<offer><id>{0}</id><slug>j{0}</slug><title>Buyer</title><description>Buy{1}well.</description></offer>"
    listing = Driver(BOARD).read(always(f"<offers>{offer.format(1, tag)}{offer.format(2, ' ')}</offers>"))
    assert [posting.source_id for posting in listing.postings] == ["1", "2"]
    assert html_to_text(listing.postings[0].description_html or "") == text


@pytest.mark.parametrize(("link", "found"), [("/o/buyer", ["https://careers.quillmark.example"]), ("/about", [])])
def test_a_board_on_its_employers_domain(link, found):
    page = f'<img src="https://careers.recruiteecdn.com/logo.png"><a href="{link}">Buyer</a>'
    boards = catalogue().spiders["recruitee"].boards_in("https://careers.quillmark.example/", page)
    assert [board.url for board in boards] == found
