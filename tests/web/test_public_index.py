from contextlib import closing
from xml.etree import ElementTree

import pytest

from jobspiders.admin.setup.answers import Answers
from jobspiders.admin.setup.niche import with_niche
from jobspiders.home import Home
from jobspiders.ingest.refresh import refresh
from jobspiders.store import takedowns
from tests.web.sites import MONDAY, job, texts

LISTS = ["/", "/feed.xml", "/api/public/search?facets=true", "/sitemaps/jobs.xml", "/sitemaps/pages.xml", "/browse"]


def everything(client):
    responses = [client.get(path) for path in LISTS]
    assert {response.status_code for response in responses} == {200}
    return "".join(response.text for response in responses)


def apply_profile(sites):
    with closing(Home(sites.home.path)) as home:
        refresh(home)


def test_a_scope_applies_to_stored_postings(sites):
    inside, outside = sites.list(job("Data Engineer"), job("Nurse", "Austin, TX"))
    client = sites.public()
    assert outside in everything(client)
    sites.home.profile_path.write_text("---\nprefilter:\n  countries: [Europe]\n---\n")
    apply_profile(sites)
    assert inside in everything(client)
    assert outside not in everything(client)
    assert texts(client.get("/"), "#total") == ["1 job"]
    assert client.get(f"/job/{outside}").status_code == 404


def test_a_hidden_posting_stays_hidden_on_other_sources_until_restored(sites):
    hidden, _ = sites.list(job("Welder"), job("Nurse"))
    client = sites.public()
    assert "Welder" in everything(client)
    with sites.home.store.write() as db:
        takedowns.hide(db, sites.record(hidden), "", MONDAY)
    assert "Welder" not in everything(client)
    sites.list(job("Welder", text="Changed."), source="greenhouse")
    assert "Welder" not in everything(client)
    with sites.home.store.write() as db:
        assert takedowns.restore(db, hidden)
    refresh(sites.home)
    assert "Welder" in everything(client)


def test_a_blocked_employer_loses_its_text_and_its_later_postings(sites):
    [first] = sites.list(job("Welder"))
    client = sites.public()
    assert client.get("/employer/Quillmark").status_code == 200
    with sites.home.store.write() as db:
        assert takedowns.block(db, "quillmark Inc.", "", MONDAY) == 1
    ids = sites.list(job("Welder", text="Changed."), job("Nurse"))
    assert [sites.record(each).text_id for each in (first, *ids)] == [None] * 2
    assert "Quillmark" not in everything(client)
    assert client.get("/employer/Quillmark").status_code == 404


def test_pages_compare_pay_and_link_to_each_other(sites):
    pay = "Salary: €{},000 a year."
    ids = sites.list(
        *(job(f"Data Engineer (Team {n})", company=f"A&B/{n}", text=pay.format(50 + n)) for n in range(12))
    )
    client = sites.public()
    page = client.get(f"/job/{ids[9]}")
    assert "higher than that of 9 of the 12 data engineer jobs in Germany" in page.text
    assert len(texts(page, ".similar .job")) == 5
    sitemap = ElementTree.fromstring(client.get("/sitemaps/pages.xml").text)
    assert [client.get(location.text).status_code for location, _lastmod in sitemap] == [200] * 15
    assert len(ElementTree.fromstring(client.get("/feed.xml?q=data+engineer").content).findall("{*}entry")) == 12


def test_the_owners_pages_and_metrics(sites, monkeypatch):
    (sites.home.path / "site").mkdir()
    (sites.home.path / "site/About.md").write_text("We *list* <script>jobs</script>")
    client = sites.public()
    assert "<em>list</em> &lt;script&gt;" in client.get("/about").text
    assert [client.get(path).status_code for path in ("/privacy", "/metrics", "/healthz")] == [404, 404, 200]
    monkeypatch.setenv("JOBSPIDERS_METRICS_TOKEN", "secret")
    assert client.get("/metrics").status_code == 404
    assert '{status="404"} 3' in client.get("/metrics", headers={"Authorization": "Bearer secret"}).text


@pytest.mark.parametrize(("topic", "word"), [("climate", "heat pump"), ("aquaculture", "aquaculture")])
def test_a_topic_is_a_condition(sites, topic, word):
    conditions = with_niche(sites.home, Answers(), f"{topic} jobs in Europe").conditions
    assert word in conditions["require_words"]
    assert conditions["countries"]
    assert not conditions.get("roles")
