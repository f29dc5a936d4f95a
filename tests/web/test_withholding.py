"""What is out of an index's scope, hidden or blocked reaches no output, now or after a later crawl."""

import gzip
import json
import re
from dataclasses import replace

import pytest

from jobspiders.exports.clone.protocol import GROUPS_PATH, JOBS_PATH
from jobspiders.items import Board
from jobspiders.rules.scouting import Look
from jobspiders.runner.scouting.matching import Matcher
from jobspiders.search.index import WordIndex
from jobspiders.store import boards, directory, pending, scouting, takedowns
from tests.exports.indexes import make_index
from tests.support import User
from tests.web.sites import MONDAY, attributes, job, texts

PAGES = ("/", "/feed.xml", "/api/public/search?facets=true", "/sitemaps/jobs.xml", "/sitemaps/pages.xml", "/browse")
MCP_SEARCH = {"name": "search", "arguments": {"text": "engineer"}}


def set_scope(sites, conditions):
    sites.home.profile_path.write_text(f"---\nprefilter:\n  {conditions}\n---\n")
    make_index(sites.home.path)


def outputs(client, user, folder):
    """Return the text of everything that the index gives out, by name."""
    found = {path: client.get(path).text for path in PAGES}
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": MCP_SEARCH}
    found["mcp"] = client.post("/mcp", json=call).text
    found["chat"] = client.post("/chat", data={"question": "engineer"}).text
    groups = client.get(GROUPS_PATH).json()["groups"]
    found["data"] = "".join(client.get(JOBS_PATH, params={"group": each["name"]}).text for each in groups)
    found["export"], found["search"] = user("export", "--all").stdout, user("search", "engineer", "--json").stdout
    user("clone", "engineer", "-o", folder / "clone.html")
    user("snapshot", folder / "www")
    found["clone"] = (folder / "clone.html").read_text("utf-8")
    found["snapshot"] = b"".join(gzip.decompress(path.read_bytes()) for path in folder.glob("www/*.gz")).decode()
    return found


def test_no_output_has_a_withheld_posting(sites, web, tmp_path, monkeypatch):
    for name, value in (web.claude_env | {"JOBSPIDERS_DATA_KEY": "k" * 32}).items():
        monkeypatch.setenv(name, value)
    set_scope(sites, "countries: [Europe]")
    kept, hidden = (
        job("Data Engineer", "Germany; Spain", company="Kestrel"),
        job("Test Engineer", "Lyon, France", company="Hushworks"),
    )
    blocked, far = job("Civil Engineer", "Cork, Ireland", company="Barred"), job("Sales Engineer", "Austin, TX")
    user = User(sites.home.path, web)
    with sites.public() as client:
        client.headers["Authorization"] = f"Bearer {'k' * 32}"
        ids = sites.list(kept, hidden, blocked, far)
        sites.index()
        user("snapshot", tmp_path / "www")
        assert "Hushworks" in client.get("/feed.xml").text
        user("takedown", "hide", ids[1])
        user("takedown", "block", "barred ltd")
        assert "It has been taken down." in user("show", ids[1]).stdout
        assert "It is not published: countries" in user("show", ids[3]).stdout
        for _ in range(2):
            sites.index()
            found = outputs(client, user, tmp_path)
            assert [name for name, text in found.items() if ids[0] not in text and "Kestrel" not in text] == []
            marks = (*ids[1:], "Hushworks", "Barred", "Quillmark")
            assert [(name, mark) for name, text in found.items() for mark in marks if mark in text] == []
            assert {client.get(f"/job/{each}").status_code for each in ids[1:]} == {404}
            for report in (client.get("/report").text, user("report", "--json").stdout):
                assert set(re.findall(r'"(?:DE|FR|IE|US)"|Germany|France|Ireland|United States', report)) in (
                    {'"DE"'},
                    {"Germany"},
                )
            edited = [replace(each, description_html="<p>Edited.</p>") for each in (kept, hidden, blocked, far)]
            ids += sites.list(*edited, job("Site Engineer", company="BARRED"), job("Site Engineer", "Reno, NV"))
    assert json.loads((tmp_path / "www/MANIFEST").read_text())["closed"] == 2


def test_a_blocked_employers_boards_are_neither_read_nor_scouted(sites):
    sites.list(job("Welder", company="Barred"))  # on a board of another name
    listed = [Board("ashby", slug, f"https://jobs.ashbyhq.com/{slug}") for slug in ("barred", "kestrel")]
    later = Board("greenhouse", "b2", "https://boards.greenhouse.io/b2", company="Barred Inc.")

    def wanted():
        due = [board for board, _ in scouting.due(db, "any", MONDAY, 0, 9)]
        return sorted(board.key for board in (*boards.watched(db, ["lever", "greenhouse"]), *due))

    with sites.home.store.write() as db:
        directory.save(db, source := directory.Directory("boards.csv"))
        directory.add_boards(db, source.id, listed)
        takedowns.block(db, "Barred", "", MONDAY)
        directory.add_boards(db, source.id, [later])
        scouting.add(db, [("any", Look(board.key, promise=1, due_at=MONDAY)) for board in (*listed, later)])
        boards.add(db, [replace(later, slug="b3")])
        assert wanted() == ["ashby:kestrel"]
        takedowns.restore(db, "Barred")
        assert wanted() == ["ashby:barred", "ashby:kestrel", "greenhouse:b2", "greenhouse:b3", "lever:quillmark"]


@pytest.mark.parametrize(
    ("scope", "inside", "outside"),
    [
        ("roles: [nurse]", job("ICU Nurse", text=None), [job("Medical Assistant"), job("Team Member")]),
        ("countries: [Europe]", job("Cook", "Remote - Worldwide"), [job("Welder", "Denver; Remote", text="Weld.")]),
        ("seniority: [intern]", job("Design Intern"), [job("Designer")]),
        ("require_words: [solar]", job("Buyer", text="Solar panels."), [job("Cook"), job("Welder", text=None)]),
    ],
)
def test_only_what_is_shown_to_be_of_the_niche_is_published(sites, scope, inside, outside):
    set_scope(sites, scope)
    client = sites.public()
    sites.list(inside, *outside)
    assert texts(client.get("/"), ".job h2") == [inside.title]


def test_a_description_that_decides_the_topic_is_fetched(sites):
    set_scope(sites, "require_words: [solar]")
    client, bare = sites.public(), job("Welder", text=None)
    [posting_id] = sites.list(bare, source="workday")
    assert client.get(f"/job/{posting_id}").status_code == 404
    with sites.home.store.read() as db:
        [board_id] = pending.count_missing_descriptions(db)
        assert [record.id for record in pending.missing_descriptions(db, board_id)] == [posting_id]
    assert Matcher(sites.home).candidates([bare], Board("workday", "quillmark", "")) == [bare]


def test_nothing_looks_empty_while_it_is_being_indexed(sites, monkeypatch):
    client = sites.public()
    sites.list(job("Welder"))
    with monkeypatch.context() as patch:
        patch.setattr(WordIndex, "catch_up", lambda *_, **__: None)
        assert {client.get(path).status_code for path in ("/feed.xml", "/browse", "/role/welder")} == {503}
        assert texts(client.get("/?q=welder"), ".empty h2") == ["The jobs are still being indexed"]
    assert "Welder" in client.get("/feed.xml").text


def test_cities_have_pages_and_the_examples_find_jobs(sites):
    sites.list(*(job(f"Welder {n}", "Dallas, Texas") for n in range(3)), job("Nurse", "München"))
    client = sites.public()
    assert texts(client.get("/"), ".summary a.tag") == ["welder", "registered nurse in Munich, Germany"]
    [city] = [path for path in attributes(client.get("/browse"), "main a", "href") if "Dallas" in path]
    assert len(texts(client.get(city), ".job")) == 3
    assert client.get("/place/Nowhereville").status_code == 404
