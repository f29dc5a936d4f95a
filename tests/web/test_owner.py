import socket
import subprocess

import pytest

from jobspiders.store import boards, ledger
from jobspiders.web import background
from jobspiders.web.login import site_token
from standin.exchange import Answer
from tests.support import wait_for
from tests.web.sites import fields_of, job, texts


def applications(sites):
    with sites.home.store.read() as db:
        return [(each.title, each.stage) for each in ledger.applications(db)]


@pytest.mark.parametrize(
    ("method", "headers", "status"),
    [
        ("GET", {"Host": "127.0.0.1:9000"}, 200),
        ("GET", {"Host": "[::1]:8000"}, 200),
        ("GET", {"Host": "rebound.example:8000"}, 403),
        ("GET", {"Host": "localhost.rebound.example"}, 403),
        ("GET", {"Host": "rebound.example@localhost"}, 400),
        ("GET", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ("GET", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"}, 403),
        ("GET", {"Origin": "https://other.example"}, 403),
        ("POST", {"Origin": "http://localhost:8000", "Sec-Fetch-Site": "same-origin"}, 200),
        ("POST", {"Origin": "https://other.example"}, 403),
        ("POST", {"Origin": "http://localhost:3000"}, 403),
        ("POST", {"Origin": "null"}, 403),
        ("POST", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 403),
    ],
)
def test_another_site_can_neither_read_nor_act(sites, method, headers, status):
    [posting_id], path = sites.list(job("Data Engineer")), "/decide" if method == "POST" else "/review"
    headers = headers | {"Authorization": f"Bearer {site_token(sites.home)}"}
    answer = sites.owner().request(method, path, headers=headers, data={"ids": posting_id, "decision": "starred"})
    assert answer.status_code == status
    assert sites.record(posting_id).decision == ("starred" if (method, status) == ("POST", 200) else None)
    assert "frame-ancestors 'none'" in answer.headers["content-security-policy"]
    assert "access-control-allow-origin" not in answer.headers


def submit(client, page, form, decision):
    """As a browser without scripts does."""
    return client.post("/decide", data=fields_of(page, form) | {"decision": decision})


def test_deciding_and_undoing_without_scripts(sites):
    ids, client = sites.list(job("Data Engineer"), job("Data Engineer", "Cork, Ireland")), sites.owner()
    queue = client.get("/review")
    decided = submit(client, queue, ".actions > form", "starred")
    assert [sites.record(each).decision for each in ids] == ["starred", "starred"]
    assert (texts(decided, ".job"), texts(decided, "#tabs a")) == ([], ["Matches 0", "Starred 1"])
    assert submit(client, queue, ".actions > form", "skipped").status_code == 409

    applied = submit(client, client.get("/review?status=starred"), "#pane .menu.end form:first-child", "applied")
    assert sorted(sites.record(each).decision for each in ids) == ["applied", "starred"]
    client.post("/undo", data=fields_of(applied, "#last"))
    assert ([sites.record(each).decision for each in ids], applications(sites)) == (["starred", "starred"], [])

    undone = client.post("/undo", data=fields_of(decided, "#last"))
    assert texts(undone, ".job h2") == ["Data Engineer"]


def test_an_application_moves_through_its_stages_and_keeps_its_note(sites):
    [posting_id], client = sites.list(job("Data Engineer")), sites.owner()
    assert texts(client.get("/applications"), ".empty h2") == ["No applications yet"]
    form = {"ids": posting_id, "back": f"/job/{posting_id}"}
    client.post("/decide", data=form | {"decision": "applied", "note": ""})
    page = client.post("/decide", data=form | {"note": "Ask <b>Ines</b>"})
    assert (texts(page, "textarea"), texts(page, "[aria-pressed=true]")) == (["Ask <b>Ines</b>"], ["Applied"])
    assert "The salary is €80,000 to €95,000 a year." in texts(page, ".facts q")
    card = fields_of(client.get("/applications"), ".stages")
    board = client.post("/applications/1/move", data=card | {"stage": "offer"})
    assert texts(board, ".stages h2") == ["applied · 0", "interviewing · 0", "offer · 1", "rejected · 0"]
    assert sites.record(posting_id).note == "Ask <b>Ines</b>"


@pytest.mark.parametrize(
    ("form", "status"),
    [({"decision": "maybe"}, 400), ({"ids": "nothing"}, 404), ({"note": "a" * 10_001}, 422), ({"x": "a" * 10**6}, 413)],
)
def test_a_bad_decision_changes_nothing(sites, form, status):
    [posting_id] = sites.list(job("Data Engineer"))
    answer = sites.owner().post("/decide", data={"ids": posting_id, "decision": "starred"} | form)
    assert (answer.status_code, sites.record(posting_id).decision) == (status, None)


@pytest.mark.parametrize("back", ["//other.example", "/\\other.example", "https://other.example", "/\t/other.example"])
def test_a_decision_never_leads_to_another_site(sites, back):
    [posting_id] = sites.list(job("Data Engineer"))
    answer = sites.owner().post("/decide", data={"ids": posting_id, "back": back}, follow_redirects=False)
    assert answer.headers["location"] == "/review"


def test_a_changed_profile_needs_no_restart(sites):
    sites.list(job("Data Engineer"), job("Nurse"))
    client = sites.owner()
    assert len(texts(client.get("/review"), ".job")) == 2
    sites.home.profile_path.write_text("---\nprefilter:\n  exclude_title: [nurse]\n---\n")
    assert 'Did you mean "exclude_titles"?' in texts(client.get("/review"), "#failure p")[0]
    sites.home.profile_path.write_text("---\nprefilter:\n  exclude_titles: [nurse]\n---\n")
    assert texts(client.get("/review"), ".job h2") == ["Data Engineer"]


def test_the_index_and_the_tracker_follow_in_the_background(sites, monkeypatch):
    pushed = []
    monkeypatch.setattr(background, "INTERVAL", 0.02)
    monkeypatch.setattr(background, "update_tracker", lambda home: pushed.append(applications(sites)) or [])
    with sites.owner() as client:
        [posting_id] = sites.list(job("Data Engineer"))
        wait_for(lambda: client.app.state.site.search.status().results == 1)
        client.post("/decide", data={"ids": posting_id, "decision": "applied"})
    assert pushed == [[("Data Engineer", "applied")]]


def test_each_link_in_the_form_is_added(sites):
    urls = ["https://jobs.lever.co/fernhollow", "https://jobs.ashbyhq.com/moss"]
    page = sites.owner().post("/boards", data={"wanted": ", ".join(urls)})
    assert all(f"Added {url}." in page.text for url in urls)


def test_a_known_board_is_added_at_once_and_removed(sites, monkeypatch):
    monkeypatch.delattr(subprocess, "run")
    client, url = sites.owner(), "https://jobs.lever.co/fernhollow"
    page = client.post("/boards", data={"wanted": f" {url}/3fa9c1de-7b2a-4c6e-9d1f-a2b3c4d5e6f7\n"})
    assert texts(page, ".notice") == [f"Added {url}. It is read in a moment."]
    sites.list(outcome="unparseable")
    assert texts(client.get("/boards"), ".employer .tag") == ["Failing", "Not read yet"]
    assert texts(client.get("/boards?health=unread"), ".employer h2") == ["Fernhollow"]
    assert texts(client.post("/boards/remove", data={"url": url}), ".employer h2") == ["Quillmark"]


def test_anything_else_is_looked_up_by_the_command(sites, web, monkeypatch):
    for name, value in (web.env | {"JOBSPIDERS_ALLOW_PRIVATE": "1"}).items():
        monkeypatch.setenv(name, value)
    web.pages["https://fernhollow.example/careers"] = Answer(body='<a href="https://jobs.lever.co/fernhollow">Jobs</a>')
    client = sites.owner()
    assert client.post("/boards", data={"wanted": "fernhollow.example/careers"}).status_code == 200
    with sites.home.store.read() as db:
        assert [board.url for board in boards.watched(db)] == ["https://jobs.lever.co/fernhollow"]
    refused = client.post("/boards", data={"wanted": "--source=x://$(y)"})
    assert (refused.status_code, "no known board at --source=x://$(y)" in refused.text) == (400, True)


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "jobs.example"])
def test_listening_beyond_loopback_needs_public(user, host):
    assert "Add --public" in user("serve", "--host", host, status=1).output


def test_a_port_that_is_taken(user):
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert "Try another --port" in user("serve", "--port", other.getsockname()[1], status=1).output
