"""Only an index is published, without its imported rows' secrets, and only the owner can use their own site."""

import gzip
import json

import pytest
from fastapi.testclient import TestClient

from jobspiders.exports.clone.groups import LocalSource
from jobspiders.items import Kind
from jobspiders.rules.public_links import public_link
from jobspiders.web.login import TOKEN_FILE, site_token
from tests.exports.indexes import take_snapshot
from tests.support import User
from tests.web.sites import attributes, job, texts

JOBS = "https://quillmark.example/jobs"


@pytest.mark.parametrize(
    "command",
    [("serve", "--public", "--port", 0), ("snapshot", "www"), ("schedule", "cron", "--snapshot", "www", "--print")],
)
def test_a_personal_home_is_not_published(user, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    user.import_({"title": "Cook", "url": f"{JOBS}/7"})
    assert "init --index" in user(*command, status=1).output
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


@pytest.mark.parametrize(
    ("link", "published"),
    [
        (f"{JOBS}/7?token=abc&utm_source=me&e=ada%40example.org", f"{JOBS}/7"),
        (f"{JOBS}?jobId=7&sig=abc&X-Amz-Credential=abc", f"{JOBS}?jobId=7"),
        (f"{JOBS}?gh_jid=7&otpToken=123456#access_token=abc", f"{JOBS}?gh_jid=7"),
        (f"{JOBS}/7;jsessionid=ABC", f"{JOBS}/7"),
        (f"{JOBS}#/job/7?key=abc", f"{JOBS}#/job/7"),
        (f"{JOBS}/security-engineer-auth", f"{JOBS}/security-engineer-auth"),
        ("https://ada:hunter2@quillmark.example/jobs/7", f"{JOBS}/7"),
        ("https://quillmark.example/magic-link/9f8e7d6c5b4a", "https://quillmark.example/"),
        ("https://boards.greenhouse.io/embed/job_app?for=q&token=71",) * 2,
        ("", ""),
    ],
)
def test_a_published_link_keeps_only_what_names_the_job(link, published):
    assert public_link(link) == published


def test_an_imported_rows_secrets_are_published_nowhere(sites, web, tmp_path):
    text = f'<p>No visa sponsorship, see {JOBS}?auth=SECRET <a href="{JOBS}?a=1&amp;key=SECRET">here</a></p>'
    row = job("Cook", text=text, url=f"{JOBS}/7?token=SECRET", apply_url=f"{JOBS}/7/apply?s=SECRET")
    row.source_id = row.url
    [posting_id] = sites.list(row, source="import", kind=Kind.FILE, outcome="partial")
    assert "token=SECRET" in sites.owner().get(f"/job/{posting_id}").text
    client, library = sites.public(), LocalSource(sites.home, public=True)
    take_snapshot(User(sites.home.path, web), tmp_path / "www")
    outputs = [
        *(client.get(path).text for path in (f"/job/{posting_id}", "/api/public/search?q=cook")),
        repr(library.jobs(library.catalogue().groups[0].name, 0)),
        b"".join(gzip.decompress(path.read_bytes()) for path in (tmp_path / "www").glob("*.gz")).decode(),
    ]
    assert [(f"{JOBS}/7" in each, "SECRET" in each) for each in outputs] == [(True, False)] * 4


def test_the_owners_site_needs_its_link_and_then_its_cookie(sites):
    [posting_id] = sites.list(job("Data Engineer"))
    client, token = TestClient(sites.app(public=False), base_url="http://localhost:8000"), site_token(sites.home)
    pages = ("/", "/review", "/applications", "/history", f"/job/{posting_id}", "/api/public/search", "/report")
    for path in (*pages, "/?token=", "/?token=wrong", "/?token=é"):
        refused = client.get(path)
        assert (refused.status_code, "Data Engineer" in refused.text, token in refused.text) == (403, False, False)
    assert texts(client.get("/", headers={"Accept": "text/html"}), "h1") == ["This site is private"]
    assert client.post("/decide", data={"ids": posting_id, "decision": "skipped"}).status_code == 403
    assert client.get("/review", headers={"Authorization": f"Bearer {token}"}).status_code == 200

    page = client.get(f"/review?status=queued&token={token}")
    assert (str(page.url), texts(page, ".job h2")) == ("http://localhost:8000/review?status=queued", ["Data Engineer"])
    assert "HttpOnly" in page.history[0].headers["set-cookie"]
    assert {client.get(path).status_code for path in pages} == {200}
    assert (sites.home.path / TOKEN_FILE).stat().st_mode & 0o777 == 0o600


def test_the_cookie_outlasts_a_restart_until_the_token_is_deleted(sites):
    sites.list(job("Data Engineer"))
    cookies = sites.owner().cookies

    def status_after_restart():
        return (
            TestClient(sites.app(public=False), base_url="http://localhost:8000", cookies=cookies).get("/").status_code
        )

    assert status_after_restart() == 200
    (sites.home.path / TOKEN_FILE).unlink()
    assert status_after_restart() == 403


@pytest.mark.parametrize(
    ("location", "text", "has_markup"),
    [
        ("Berlin, Germany", "<p>Cook lunch.</p>", True),
        ("Remote, Germany", "<p>Cook lunch.</p>", True),
        ("Berlin, Germany", None, False),
        ("Berlin, Germany", "<h1> cook </h1>", False),
        ("Remote", "<p>Cook lunch.</p>", False),
        (None, "<p>Cook lunch.</p>", False),
    ],
)
def test_markup_needs_a_description_and_a_place(sites, location, text, has_markup):
    posting = job("Cook", text=text)
    posting.location = location
    page = sites.public().get(f"/job/{sites.list(posting)[0]}", headers={"User-Agent": "CCBot"})
    assert [json.loads(each)["title"] for each in texts(page, "script")] == ["Cook"] * has_markup
    assert attributes(page, "meta[name=robots]", "content") == []
