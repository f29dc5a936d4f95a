from tests.spiders.driver import Driver, Reply, always, capture, routes
from tests.spiders.samples.adpmyjobs import SAMPLE, site
from tests.support import needs_shared


def test_asks_for_fewer_rows_when_a_page_is_too_large():
    rows = [{"reqId": str(number), "jobTitle": "Cook"} for number in range(1, 61)]
    listing = Driver(SAMPLE.board).read(site(*rows, max_page_size=30))
    assert (listing.outcome, len(listing.postings)) == ("ok", 60)


def test_a_search_has_no_plus_for_a_space():
    driver = Driver(SAMPLE.board)
    driver.read(SAMPLE.good)
    token, search = (driver.spider.search_request(each, driver.board, "line cook") for each in driver.requests)
    assert token is None
    assert search.url.endswith("&$skip=0&$search=line%20cook")


@needs_shared
def test_real_responses():
    driver = Driver("https://myjobs.adp.com/guitarcenterexternal/cx")
    record, rows = (capture("adpmyjobs", f"{name}-guitarcenterexternal.json") for name in ("site", "list"))
    listing = driver.read(routes({"/career-site/": record, "$skip=0": rows}))
    first = listing.postings[0]
    assert (listing.outcome, first.company, first.location) == ("partial", "Guitar Center", "Langhorne, Pennsylvania")
    assert "<h3>Qualifications</h3>" in first.description_html
    assert driver.read(always(Reply(capture("adpmyjobs", "error-400-unknown-site.json"), 400))).status == 404
