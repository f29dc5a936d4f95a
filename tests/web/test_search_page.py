from jobspiders.web import background
from tests.web.sites import attributes, job, texts


def test_a_link_finds_its_job(sites):
    sites.list(job("Nurse"), job("Baker"))
    with sites.public() as client:
        [found] = client.get("/api/public/search", params={"q": "nurse"}).json()["results"]
        again = client.get("/api/public/search", params={"q": found["url"]}).json()
    assert (again["total"], again["results"][0]["id"]) == (1, found["id"])


def test_an_empty_page_links_to_the_search_without_a_condition(sites):
    sites.list(job("Nurse"))
    with sites.public() as client:
        [link] = attributes(client.get("/?q=nurse+over+900k"), ".relaxations a", "href")
        assert texts(client.get(link), "#total") == ["1 job"]


def test_a_search_is_saved_as_the_profile(sites, monkeypatch):
    pushed = []
    monkeypatch.setattr(background, "update_tracker", lambda home: pushed.append(home) or [])
    sites.home.profile_path.write_text("I like early shifts.\n")
    sites.list(job("Nurse"))
    with sites.owner() as client:
        [link] = attributes(client.get("/?q=nurse+near+Dallas"), 'a[href^="/search/save"]', "href")
        [action] = attributes(client.get(link), "main form", "action")
        assert "Dallas" not in sites.home.profile_path.read_text()
        client.post(action)
    assert pushed
    assert "Dallas, TX" in sites.home.profile_path.read_text()
