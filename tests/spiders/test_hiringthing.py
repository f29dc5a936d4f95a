from tests.spiders.driver import Driver, always, capture
from tests.spiders.samples.hiringthing import SAMPLE
from tests.support import needs_shared


def test_the_teaser_is_used_only_without_the_whole_text():
    postings = Driver(SAMPLE.board).read(SAMPLE.good).postings
    assert [(each.company, each.description_html, each.is_excerpt) for each in postings] == [
        ("Quillmark", "Feed the crew.", False),
        ("Quillmark", "Route…", True),
    ]


@needs_shared
def test_real_responses():
    driver = Driver("https://pinnacle.hiringthing.com")
    postings = driver.read(always(capture("hiringthing", "feed-pinnacle.xml"))).postings
    assert [each.location for each in postings] == ["Durham, NC", "Cheshire, CT", "Raleigh, NC"]
    assert (postings[0].source_id, postings[0].company) == ("972978", "PINNACLE")
    assert driver.read(always(capture("hiringthing", "empty-greatersatx.xml"))).outcome == "empty"
