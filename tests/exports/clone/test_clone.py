import json
import os

import pytest
from selectolax.lexbor import LexborHTMLParser

from jobspiders.exports.clone.groups import LocalSource
from jobspiders.home import Home
from jobspiders.search.embeddings import fetch, load_model
from standin.exchange import Answer
from tests.support import User
from tests.web.mcp.serving import fill, serving
from tests.web.sites import WORDS_ONLY, job

KEY = "a-long-access-key"
TITLES = ("Data Engineer", "Manager, Data Engineering", "Registered Nurse", "Welder", "Pastry Chef", "看護師")
OTHER = "https://jobs.example"


@pytest.fixture
def clone(web, tmp_path):
    """Clones as someone who has no home, unless one is given. Returns the output and the page's jobs."""

    def clone(*arguments, home=tmp_path / "nobody", status=0, key=KEY):
        user, page = User(home, web), tmp_path / "jobs.html"
        user.env["JOBSPIDERS_DATA_KEY"] = key
        output = user("clone", "-o", page, *arguments, status=status).output
        return output, None if status else json.loads(LexborHTMLParser(page.read_text()).css_first("#data").text())

    return clone


def list_trades(sites):
    sites.list(*(job(title, text=f"<p>Our {title}.</p>") for title in TITLES))


def titles(jobs):
    return [each["title"] for each in jobs]


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("I want a job as a data engineer", ["Data Engineer", "Manager, Data Engineering"]),
        ("RN", ["Registered Nurse"]),
        ("welding", ["Welder"]),
        ("看護師", ["看護師"]),
    ],
)
def test_by_words(sites, clone, description, expected):
    list_trades(sites)
    output, jobs = clone(description, home=sites.home.path)
    assert (sorted(titles(jobs)), "by words" in output) == (expected, True)


def test_by_meaning(sites, clone):
    list_trades(sites)
    sites.home.config_path.write_text("\n")
    if not (fetch if os.environ.get("CI") else load_model)(Home()):
        pytest.skip("the model has not been fetched")
    output, jobs = clone("baking cakes and desserts in a kitchen", home=sites.home.path)
    assert (titles(jobs)[0], "Data Engineer" in titles(jobs), "by meaning" in output) == ("Pastry Chef", False, True)


def test_a_cv_breaks_the_tie_and_siblings_are_one_job(sites, clone):
    sites.list(job("Civil Engineer"), job("Data Engineer"), job("Data Engineer", "Cork"), job("Audio Engineer"))
    (cv := sites.home.path / "cv.txt").write_text("Ada Quill\nData Engineer at Fernhollow\n")
    output, [first] = clone("engineer", "--cv", cv, "--limit", 1, home=sites.home.path)
    assert (first["title"], len(first["postings"]), "higher --limit" in output) == ("Data Engineer", 2, True)


def test_every_posting_is_in_a_group_however_many_kinds_there_are(sites, monkeypatch):
    monkeypatch.setattr("jobspiders.exports.clone.groups.MAX_NOUNS", 1)
    sites.list(*map(job, ("Data Engineer I", "Data Engineer II", "Sr Data Engineer", "Chef", "Sous Chef", "Vet", "42")))
    groups = LocalSource(sites.home, public=True).catalogue().groups
    assert {group.name: group.size for group in groups} == {"data engineer": 3, "chef": 2, "ve…": 1, "ot…": 1}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["astronaut"], "No open posting fits that"),
        (["I want a job"], "Describe the job"),
        (["x" * 4001], "4,000 characters"),
        (["welder", "-o", "config.toml"], "is not a clone"),
        (["welder", "-o", "missing/jobs.html"], "There is no folder"),
        (["welder", "--cv", "missing.pdf"], "cannot be read"),
        (["welder", "--from", "ftp://jobs.example"], "takes the address"),
        (["welder", "--from", "http://jobs.example"], "in the clear"),
    ],
)
def test_invalid_arguments_are_refused(sites, clone, monkeypatch, arguments, message):
    list_trades(sites)
    monkeypatch.chdir(sites.home.path)
    assert message in clone(*arguments, home=sites.home.path, status=1)[0]
    assert sites.home.config_path.read_text() == WORDS_ONLY


def test_the_other_installation_learns_only_which_groups_and_gives_only_what_is_public(sites, clone, tmp_path):
    fill(sites)
    (cv := tmp_path / "cv.txt").write_text("Ada Quill\nData Analyst at Fernhollow\nSkills: Kubernetes, Tableau\n")
    app, log = sites.app(public=True), []

    async def logged(scope, receive, send):
        if scope["type"] == "http":
            log.append((scope["method"], scope["path"], scope["query_string"], {name for name, _ in scope["headers"]}))
        await app(scope, receive, send)

    with serving(logged) as url:
        output, jobs = clone("engineer for zebra pipelines", "--cv", cv, "--from", url)
    assert (titles(jobs), "by words" in output) == (["Data Engineer"], True)
    assert "SECRET" not in (tmp_path / "jobs.html").read_text()
    headers = {b"host", b"accept", b"accept-encoding", b"connection", b"authorization", b"user-agent"}  # so no body
    assert log == [
        ("GET", "/api/data/groups", b"", headers),
        ("GET", "/api/data/postings", b"group=engineer&offset=0", headers),
    ]


@pytest.mark.parametrize("path", ["/api/data/groups", "/api/data/postings?group=engineer"])
@pytest.mark.parametrize(
    ("configured", "given", "status"),
    [
        ("", "Bearer ", 404),
        (KEY, "", 401),
        (KEY, f"Bearer {KEY}x", 401),
        (KEY, "Bearer é", 401),
        (KEY, f"Bearer {KEY}", 200),
    ],
)
def test_the_access_key(sites, monkeypatch, path, configured, given, status):
    fill(sites)
    monkeypatch.setenv("JOBSPIDERS_DATA_KEY", configured)
    with sites.public() as client:
        answer = client.get(path, headers={"Authorization": given.encode()})
    assert (answer.status_code, "secret" in answer.text.lower()) == (status, False)


def catalogue(**fields):
    return Answer.json({"model": None, "groups": [{"name": "welder", "size": 1, "words": {"welder": 1}} | fields]})


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (Answer(401), "did not accept the key"),
        (Answer(404), "offers no data"),
        (Answer.redirect("https://elsewhere.example/"), "redirects"),
        (Answer(body="<h1>Welcome</h1>"), "malformed"),
        (Answer(body='{"x":' + "[" * 100_000), "malformed"),
        (Answer(body="{}" * 50, dropped=True), "cannot be read"),
        (Answer(body=b" " * 32_000_001), "more than 32 MB"),
        (catalogue(size=10**9), "past the limits"),
        (catalogue(name="x" * 401), "past the limits"),
    ],
)
def test_a_bad_response_gives_a_one_line_error(web, clone, answer, message):
    web.pages[f"{OTHER}/api/data/groups"] = answer
    assert message in clone("welder", "--from", OTHER, status=1)[0]
    assert [hit.host for hit in web.hits] == ["jobs.example"]


def test_what_the_other_installation_sends_stays_text(web, clone):
    title = "Welder </script><img src=x>"
    web.pages[f"{OTHER}/api/data/groups"] = catalogue(name="welder\x1b[2J", centre="AAAA")
    web.pages[f"{OTHER}/api/data/postings"] = Answer.json([{"id": "1", "title": title, "url": "javascript:alert(1)"}])
    output, [found] = clone("welder", "--from", "jobs.example/search?q=x")
    assert (found["title"], found["postings"][0]["url"], "\x1b" in output) == (title, None, False)
    assert "Set JOBSPIDERS_DATA_KEY" in clone("welder", "--from", OTHER, key="", status=1)[0]
