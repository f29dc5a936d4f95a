import gzip
import json
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest

from jobspiders.cli import adding
from jobspiders.home import Home
from jobspiders.ingest.watchlist import BoardInput, careers_page
from jobspiders.items import Posting, utc_now
from jobspiders.runner.board_lookup import Search, UncertainBoard
from jobspiders.spiders.career_sites import pages_to_revisit
from jobspiders.spiders.career_sites.ownership import resembles, slugs_for
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards
from standin import Answer, Board, Job
from tests.spiders.samples import github
from tests.spiders.samples.careers import SITE, page

CAREERS, INDEX = f"{SITE}/careers", "https://index.commoncrawl.org"


def watched(user):
    return sorted(board["url"] for board in user.json("boards", "list"))


def leads_to(board):
    return Answer(body=page(f'<a href="{board.url}">Open roles</a>'))


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Quillmark", "quillmark-labs", True),
        ("Fern Hollow GmbH", "fernhollow", True),
        ("Oré", "orehq", True),
        ("Meta", "Metabase", False),
        ("青空技研", "Северсофт", False),
    ],
)
def test_names_that_resemble(one, other, alike):
    assert resembles(one, other) is alike


@pytest.mark.parametrize(
    ("name", "slugs"),
    [("Fern Hollow, Inc.", ["fernhollow", "fern-hollow"]), ("Café's", ["cafes"]), ("青空技研", [])],
)
def test_slugs(name, slugs):
    assert slugs_for(name) == slugs


def test_import_takes_urls_domains_and_known_names_with_no_request(user):
    rows = [
        "Company;Website",
        "Quillmark;https://jobs.lever.co/quillmark",
        "Fernhollow;fernhollow.example",
        "ADYEN N.V.;n/a",
        "Tarnwick;https://www.linkedin.com/company/tarnwick",
        "Osier;https://osier.wd5.myworkdayjobs.com/en-us",
        "Pellgate;https://jobs.lever.co/",
    ]
    result = user("boards", "import", user.write("boards.csv", "\n".join(rows)))
    assert "Line 5: no known board at https://www.linkedin.com/company/tarnwick" in result.stderr
    assert watched(user) == [
        "https://fernhollow.example",
        "https://job-boards.greenhouse.io/adyen",
        "https://jobs.lever.co/quillmark",
        "https://osier.wd5.myworkdayjobs.com/en-us",
    ]
    assert "jobs.lever.co/quillmark (already watched)" in user("boards", "add", "quillmark inc").stdout
    assert user.web.hits == []


def test_a_source_can_be_forced(user):
    user("boards", "add", "--source", "teamtailor", "https://careers.quillmark.example")
    assert [board["source"] for board in user.json("boards", "list")] == ["teamtailor"]


def test_add_looks_at_pages_and_names_while_a_run_holds_the_lock(user, web):
    web.boards += [
        moved := Board("ashby", "qm", [Job("Clerk")]),
        named := Board("greenhouse", "fernhollow", [Job("Clerk")], company="Fernhollow Inc."),
        Board("greenhouse", "tarnwick", [Job("Clerk")], company="Osier Dental"),
        Board("lever", "tarnwick", [Job("Clerk")]),
        titled := Board("lever", "pellgate", [Job("Clerk")]),
    ]
    web.pages[CAREERS], web.pages[titled.url] = Answer.redirect(moved.url), Answer(body=page(title="Pellgate"))
    web.pages["https://jobs.lever.co/tarnwick"] = Answer(404)
    with Home().run_lock():
        result = user.spawn("boards", "add", CAREERS, "Fernhollow", "Tarnwick", "Pellgate")
    assert f"{CAREERS}: its jobs are on {moved.url}." in result.stdout
    assert '"Tarnwick" may be https://jobs.lever.co/tarnwick (no name given). If so, add that URL.' in result.stderr
    assert watched(user) == sorted([moved.url, named.url, titled.url])


@pytest.mark.parametrize(("answer", "companies"), [(True, ["Tarnwick"]), (False, [])])
def test_a_doubt_is_put_to_someone_at_a_terminal(monkeypatch, answer, companies):
    monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr("click.confirm", lambda question: answer)
    doubt = UncertainBoard(catalogue().board_at("jobs.lever.co/tarnwick"), Posting("1", "Clerk", "https://x.example"))
    boards = adding._confirmed(Search(BoardInput("Tarnwick"), doubts=[doubt]))
    assert [board.company for board in boards] == companies


def test_an_employer_that_changes_ats_is_followed_and_only_its_new_job_is_news(user, web):
    old = Board("lever", "quillmark", [Job("Clerk"), Job("Porter")])
    new = Board("greenhouse", "quillmark", [Job("Clerk"), Job("Porter"), Job("Pilot")], company="Quillmark Freight")
    web.boards += [old, new]
    web.pages[CAREERS] = leads_to(old)
    user("boards", "import", user.write("boards.txt", CAREERS))
    assert sorted(match["title"] for match in user.run()["matches"]) == ["Clerk", "Porter"]
    assert watched(user) == [old.url]
    old.fault, web.pages[CAREERS] = "404", leads_to(new)
    assert [match["title"] for match in user.run()["matches"]] == ["Pilot"]
    assert watched(user) == [new.url, old.url]


@pytest.mark.parametrize(
    ("state", "hours_since_page", "revisited"),
    [
        ({"problem": "vacant", "outcome": "not_run"}, 1, True),
        ({"problem": "vacant", "outcome": "not_run", "problem_seconds": 30 * 86400}, 23, False),
        ({"problem": "vacant", "outcome": "not_run", "problem_seconds": 30 * 86400}, 25, True),
        ({"problem": "vacant", "outcome": "empty"}, 1, False),
        ({"problem": "vacant", "outcome": "empty", "had_postings": True}, 1, True),
        ({"problem": "failing", "outcome": "not_run"}, 1, False),
        ({"problem": "failing", "outcome": "not_run", "problem_seconds": 7200}, 1, True),
        ({"outcome": "ok"}, 100, False),
    ],
)
def test_when_a_careers_page_is_read_again(user, state, hours_since_page, revisited):
    home, now = Home(), utc_now()
    board = replace(catalogue().board_at("jobs.lever.co/quillmark"), careers_url=CAREERS, read_at=now, **state)
    careers = replace(careers_page(CAREERS), watched=False, read_at=now - timedelta(hours=hours_since_page))
    with home.store.write() as db:
        boards.add(db, [board, careers])
        board = boards.stored(db, board)
    assert [each.url for each in pages_to_revisit(home, now, [board])] == [CAREERS] * revisited
    home.close()


def test_a_feed_export_holds_the_postings_behind_a_handover(user, web, tmp_path):
    web.boards.append(board := Board("lever", "quillmark", [Job("Clerk")]))
    web.pages[CAREERS] = leads_to(board)
    user.spawn("crawl", "careers", "-a", f"board={CAREERS}", "-O", tmp_path / "jobs.json", program="scrapy")
    (posting,) = json.loads((tmp_path / "jobs.json").read_text())
    assert (posting["source"], posting["title"], posting["company"]) == ("lever", "Clerk", "Quillmark")


def test_the_lists_links_become_boards_that_are_not_read_yet(user, web):
    for board in catalogue().spiders["github"].own_boards(Home().config):
        if board.slug.endswith(".json"):
            web.pages[f"https://raw.githubusercontent.com/{board.slug}"] = Answer.json(github.ROWS[:2])
    assert "Added 1 board." in user.spawn("boards", "discover", "feeds").stdout
    assert "https://job-boards.greenhouse.io/quillmark" in watched(user)
    assert {hit.host for hit in web.hits} == {"raw.githubusercontent.com"}


def test_common_crawl_is_not_asked_without_permission(user):
    assert "robots.txt" in user("boards", "discover", "commoncrawl", input="n\n", status=1).stdout
    assert user.web.hits == []


def test_a_search_of_common_crawl_resumes_where_it_stopped(user, web):
    pages = {"0": '{"url": "https://jobs.lever.co/Quillmark/1"}\n', "1": '{"url": "https://jobs.lever.co/fern'}
    web.robots["index.commoncrawl.org"] = "User-agent: *\nDisallow: /"
    web.pages[f"{INDEX}/collinfo.json"] = Answer.json([{"id": "CC-MAIN-2026-51"}])
    web.pages[f"{INDEX}/CC-MAIN-2026-51-index"] = lambda ask: (
        Answer.text(pages[ask.query["page"]]) if "page" in ask.query else Answer.json({"pages": 2})
    )
    user.write("config.toml", '[crawl]\npermitted_hosts = ["index.commoncrawl.org"]')
    command = "boards", "discover", "commoncrawl", "--source", "lever"
    assert "its response is cut off" in user.spawn(*command, status=1).stderr
    pages["1"] += 'hollow"}\n'
    web.hits.clear()
    user.spawn(*command)
    assert [hit.path[-6:] for hit in web.hits] == ["o.json", "page=1"]
    assert watched(user) == ["https://jobs.lever.co/Quillmark", "https://jobs.lever.co/fernhollow"]


def test_index_files_are_read_with_no_request(user, tmp_path):
    lines = [
        'co,lever,jobs)/quillmark/1 20261201 {"url": "https://jobs.lever.co/Quillmark/1", "status": "200"}',
        'co,lever,jobs)/robots.txt 20261201 {"url": "https://jobs.lever.co/robots.txt"}',
        'example,quillmark)/ 20261201 {"url": "https://quillmark.example/"}',
        'io,greenhouse,boards)/embed 20261201 {"url": "https://boards.greenhouse.io/embed/job_board?for=fern"}',
    ]
    (tmp_path / "cdx-00001.gz").write_bytes(b"".join(gzip.compress(f"{line}\n".encode()) for line in lines))
    user("boards", "discover", "commoncrawl", tmp_path / "cdx-00001.gz")
    assert watched(user) == ["https://job-boards.greenhouse.io/fern", "https://jobs.lever.co/Quillmark"]
    assert "holds no index lines" in user("boards", "discover", "commoncrawl", user.write("x", "a"), status=1).stderr
