"""The employers page, and the problems that every page shows."""

import os
from contextlib import closing, nullcontext
from functools import partial

import pytest
from fastapi.testclient import TestClient

from jobspiders.admin.crawling import Crawl
from jobspiders.errors import Message
from jobspiders.items import utc_now
from jobspiders.spiders.registry import catalogue
from jobspiders.spiders.selection import Selection
from jobspiders.store import boards, digests, directory, spend
from jobspiders.web.app import create_app
from jobspiders.web.login import site_token
from standin import Board, town
from standin import directory as stand_in_directory
from tests.support import NO_DOWNLOADS, wait_for
from tests.web.sites import attributes, job, texts

wait = partial(wait_for, interval=0.5)  # each try renders a page


def states(client):
    page = client.get("/boards")
    return dict(zip(texts(page, ".employer h2"), texts(page, ".employer .tag"), strict=True))


def problems(client, path="/history"):
    return texts(client.get(path), ".problem span")


def test_a_board_is_followed_read_scored_and_moved_when_it_fails(sites, web, monkeypatch):
    nurse = town.job(town.TRADES["health"], "Registered Nurse, ICU", "Dallas, TX")
    old = Board("lever", "fernwick", [nurse], company="Fernwick Hospital")
    web.boards.append(old)
    web.pages |= stand_in_directory.pages([old])
    for name, value in (web.env | web.claude_env | NO_DOWNLOADS).items():
        monkeypatch.setenv(name, value)
    home = sites.home
    home.profile_path.write_text("---\nprefilter:\n  include_titles: [nurse]\n---\nRegistered nurse in an ICU.\n")
    with Crawl(home, continuous=True) as crawl:
        app = create_app(home, public=False, crawl=crawl)
        client = TestClient(app, base_url="http://localhost", headers={"Authorization": f"Bearer {site_token(home)}"})
        with closing(app.state.site):
            client.post("/boards/scouting", data={"enabled": "true"})
            wait(lambda: texts(client.get("/boards?find=hospital"), ".found b") == ["Fernwick Hospital"])
            followed = client.post("/boards/follow", data={"find": "hospital", "url": old.url})
            board = followed.url.params["board"]
            wait(lambda: states(client) == {"Fernwick Hospital": "Good"})
            wait(lambda: "Registered Nurse, ICU" in client.get("/welcome/matches").text)
            assert len(web.claude.requests) == 1
            assert (
                "Scoring 1 posting again costs less than $0.01" in texts(client.get("/profile/rescore"), "#rescore")[0]
            )

            web.boards[:] = [new := Board("greenhouse", "fernwick-health", [nurse])]
            client.post("/boards/read", data={"board": board})
            wait(lambda: states(client) == {"Fernwick Hospital": "Failing"})
            assert problems(client) == ["Fernwick Hospital cannot be read, so new jobs there are missed."]

            client.post("/boards/address", data={"board": board, "address": new.url})
            wait(lambda: states(client) == {"Fernwick Hospital": "Good"})
            assert problems(client) == []
            assert attributes(client.get("/boards"), ".employer h2 a", "href") == [new.url]
    assert not home.is_fetching()


def test_a_paused_board_is_not_read_and_keeps_its_postings(sites):
    [posting] = sites.list(job("Data Engineer"))
    sites.list(outcome="unparseable")
    client = sites.owner()
    assert any("cannot be read" in problem for problem in problems(client))
    client.post("/boards/pause", data={"board": 1})
    assert (states(client), Selection().boards(sites.home)) == ({"Quillmark": "Paused"}, [])
    assert not any("cannot be read" in problem for problem in problems(client))
    assert sites.record(posting).delisted_at is None
    client.post("/boards/resume", data={"board": 1})
    assert len(Selection().boards(sites.home)) == 1
    client.post("/boards/pause", data={"board": 1})
    client.post("/boards", data={"wanted": "https://jobs.lever.co/quillmark"})
    assert len(Selection().boards(sites.home)) == 1


def test_a_removal_is_undone(sites):
    [posting] = sites.list(job("Data Engineer"), at=utc_now())
    client = sites.owner()
    removed = client.post("/boards/remove", data={"url": "https://jobs.lever.co/quillmark"})
    assert attributes(removed, "#done form", "action") == ["/boards/restore"]
    assert sites.record(posting).delisted_at
    assert "It is being read" in client.post("/boards/restore", data={"board": 1}).text
    assert sites.record(posting).delisted_at is None
    assert sites.list(job("Data Engineer"), at=utc_now()) == []


def test_a_change_of_address_is_refused_or_undone(sites):
    sites.list(job("Data Engineer"))
    client = sites.owner()
    assert client.post("/boards/address", data={"board": 1, "address": "somewhere else"}).status_code == 400
    client.post("/boards/address", data={"board": 1, "address": "https://jobs.ashbyhq.com/quill"})
    client.post("/boards/address/undo", data={"board": 2, "earlier": 1})
    with sites.home.store.read() as db:
        assert [board.source for board in boards.watched(db)] == ["lever"]


@pytest.mark.parametrize("path", ["/review", "/settings", "/nowhere"])
def test_every_page_says_what_stops_matches(sites, monkeypatch, path):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "key")
    sites.configure(
        '[email]\nhost = "smtp.example.org"\nto = "me@example.org"\n[directory]\nextra = ["https://d.example/b"]\n'
    )
    client, now = sites.owner(), utc_now()
    client.post("/boards", data={"wanted": "https://jobs.lever.co/fernhollow"})
    with sites.home.store.write() as db:
        spend.record_fault(db, "cap", Message("`daily_cap` is reached.", "The cap is reached."), now)
        directory.save(db, directory.Directory("https://d.example/b", problem="HTTP 503"))
        digests.failed(db, "email", now)
        digests.failed(db, "email", now)
    assert problems(client, path) == [
        "1 employer has not been read yet, so some jobs are still missing.",
        "The list of employers could not be updated (HTTP 503), so none can be found for you yet.",
        "The cap is reached.",
        "Your matches cannot be sent by mail. They are kept, and sent once it works.",
    ]
    client.cookies.clear()
    assert texts(client.get(path, headers={"Accept": "text/html"}), ".problem") == []


@pytest.mark.parametrize(
    ("other", "started"), [(None, [("watch",)]), ("watch", []), ("schedule", [("run", "--minutes", "0")])]
)
def test_start_leaves_the_crawl_to_a_watch_or_a_schedule(sites, monkeypatch, other, started):
    commands = []
    monkeypatch.setattr("jobspiders.admin.crawling.Command", lambda _, arguments: commands.append(arguments))
    sites.list(job("Data Engineer"))
    (log := sites.home.path / "last-run.log").touch()
    if other != "schedule":
        os.utime(log, (0, 0))
    crawl = Crawl(sites.home, continuous=True)
    with sites.home.run_lock() if other == "watch" else nullcontext():
        if other:
            crawl._start_if_needed()
            assert commands == []
        crawl.read_due_boards()
        crawl._start_if_needed()
    assert commands == started


def test_a_search_that_the_profile_has_dropped_is_not_a_removed_employer(sites):
    search = catalogue().spiders["nhsjobs"].board_for({"keyword": "nurse"})
    employer = catalogue().board_at("https://jobs.lever.co/fernhollow")
    with sites.home.store.write() as db:
        for board in (search, employer):
            boards.change(db, boards.stored(db, board).id, read_at=utc_now(), watched=False)
    assert texts(sites.owner().get("/boards?health=removed"), ".employer h2") == ["Fernhollow"]
