from tests.spiders.driver import Driver
from tests.spiders.samples.hireology import SAMPLE, site


def test_reads_every_field():
    first = Driver(SAMPLE.board).read(SAMPLE.good).postings[0]
    assert (first.company, first.location) == ("Quillmark Care", "Dallas, TX; Plano, TX")
    assert (first.pay.min, first.pay.max, first.pay.currency, first.pay.period) == (38.5, 38.5, "USD", "hour")


def test_reads_every_page():
    driver = Driver(SAMPLE.board)
    listing = driver.read(site(*({"id": number, "name": "Cook"} for number in range(1, 131))))
    assert (listing.outcome, len(listing.postings), len(driver.requests)) == ("ok", 130, 2)
