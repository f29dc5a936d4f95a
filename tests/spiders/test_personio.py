import pytest

from jobspiders.parsing.text import html_to_text
from tests.spiders.driver import Driver, Reply, always, capture, routes
from tests.support import needs_shared

BOARD = "https://quillmark.jobs.personio.de"
FEED = """<?xml version="1.0" encoding="UTF-8"?>
<workzag-jobs><position>
  <id>70311</id><office>Köln</office><additionalOffices><office>Bonn</office></additionalOffices>
  <jobDescriptions><jobDescription><name>Aufgaben</name><value><![CDATA[ <p>F&E &amp; mehr</p> ]]></value></jobDescription></jobDescriptions>
  <name>Praktikum&nbsp;Einkauf &amp; Logistik&#0; (m/w/d)</name><employmentType>intern</employmentType>
  <salaryInformation><min>2900.00</min><currencyCode>EUR</currencyCode><type>monthly</type></salaryInformation>
</position></workzag-jobs>"""  # noqa: E501


def test_reads_a_feed_with_stray_entities():
    (posting,) = Driver(BOARD).read(always(FEED)).postings
    assert (posting.title, posting.location) == ("Praktikum Einkauf & Logistik (m/w/d)", "Köln; Bonn")
    assert html_to_text(posting.description_html) == "Aufgaben\nF&E & mehr"
    assert (posting.pay.min, posting.pay.max, posting.pay.period) == (2900, None, "month")


def test_a_feed_cut_after_a_whole_position_is_unparseable():
    assert Driver(BOARD).read(always(FEED.removesuffix("</workzag-jobs>"))).outcome == "unparseable"


def test_entities_are_not_expanded():
    feed = '<!DOCTYPE w [<!ENTITY x "expanded">]><workzag-jobs><position><id>1</id><name>A &x;</name></position></workzag-jobs>'  # noqa: E501
    assert Driver(BOARD).read(always(feed)).postings[0].title == "A &x;"


def test_tries_the_other_domain_and_never_the_redirect():
    assert Driver(BOARD).read(routes({".personio.com/": FEED})).outcome == "ok"
    driver = Driver(BOARD)
    listing = driver.read(always(Reply(status=307, headers={"Location": "https://personio.com"})))
    assert (listing.outcome, listing.status) == ("not_run", 404)
    assert [request.meta["dont_redirect"] for request in driver.requests] == [True, True]


@needs_shared
@pytest.mark.parametrize("name", ["rtc-rath-gmbh", "sample-account"])
def test_real_responses(name):
    body = capture("personio", f"list-{name}.xml")
    listing = Driver(BOARD).read(always(body))
    assert (listing.outcome, len(listing.postings)) == ("ok", body.count(b"<position>"))
    assert all(posting.posted_at for posting in listing.postings)
    assert any(posting.pay if name == "rtc-rath-gmbh" else posting.description_html for posting in listing.postings)
