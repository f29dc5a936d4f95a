from tests.spiders.driver import Driver, always, capture, routes
from tests.spiders.samples.manatal import SAMPLE
from tests.support import needs_shared


def test_reads_the_boards_own_route_if_the_open_api_lacks_it():
    driver = Driver(SAMPLE.board)
    listing = driver.read(lambda request: (SAMPLE.good if "careers-page.com" in request.url else routes({}))(request))
    assert (listing.outcome, len(listing.postings)) == ("ok", 2)
    assert driver.requests[-1].url == "https://www.careers-page.com/api/v1.0/c/quillmark/jobs/?page=2"


@needs_shared
def test_real_responses():
    driver = Driver("https://www.careers-page.com/ghostwerks")
    listing = driver.read(always(capture("manatal", "list-ghostwerks.json")))
    third = listing.postings[2]
    assert (listing.outcome, third.url) == ("ok", "https://www.careers-page.com/ghostwerks/job/5WW46353")
    assert (third.location, third.pay.min, third.pay.max) == ("Wharton, New Jersey, United States", 60_000, 85_000)
    listing = driver.read(routes({f"page={n}": capture("manatal", f"list-castelion-page{n}.json") for n in (1, 2)}))
    assert (listing.outcome, len(listing.postings)) == ("partial", 20)
