"""On the site and in its API, each figure of a group stands with its place."""

from jobspiders.items import Pay
from tests.web.sites import job, texts


def test_pay_belongs_to_each_posting(sites):
    text = "<p>Bread.</p>"
    sites.list(
        job("Baker", "Boston, MA", text, pay=Pay(80_000, None, "USD", "year")), job("Baker", "Pune, India", text)
    )
    client = sites.public()
    assert texts(client.get("/?q=baker"), ".job .tag.good") == ["Boston, MA: from $80k a year"]
    [found] = client.get("/api/public/search?q=baker").json()["results"]
    pay = {each["location"]: each["pay"] and each["pay"]["min"] for each in (found, *found["siblings"])}
    assert pay == {"Boston, MA": 80_000, "Pune, India": None}
