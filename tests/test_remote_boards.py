"""Remote boards and GitHub lists, as a user turns them on."""

import json

import pytest

from jobspiders.home import Home
from jobspiders.spiders.selection import Selection
from standin.exchange import Answer
from tests.spiders.samples import lever, remoteok, remotive
from tests.spiders.samples.github import record
from tests.support import User

REMOTE = """arbeitnow builtin dice himalayas jobgether jobicy nodesk remotelyde remoteok remotive simplyhired
weworkremotely workingnomads"""
LISTINGS = "https://raw.githubusercontent.com/fern/jobs/main/listings.json"


@pytest.fixture
def sites(web):
    web.pages |= {
        "https://remoteok.com/api": Answer.json([remoteok.TERMS, *remoteok.ROWS]),
        "https://remotive.com/api/remote-jobs": Answer.json({"jobs": remotive.ROWS}),
        "https://api.lever.co/v0/postings/quillmark": Answer.json(lever.ROWS),
    }
    web.robots["remotive.com"] = "\n  User-agent: *\n  Sitemap: /sitemap.xml\n\n  User-agent: *\n  Disallow: /api/*"
    return web


def by_source(summary):
    return {board["source"]: board for board in summary["boards"]}


@pytest.mark.parametrize(
    ("names", "options", "sources"),
    [
        ((), {}, "lever remoteok"),
        (("Jobicy",), {}, "jobicy"),
        ((), {"everything": True}, f"lever {REMOTE}"),
        ((), {"browser": True}, "lever remoteok dice nodesk"),
        ((), {"browser_only": True}, "dice nodesk"),
    ],
)
def test_options_choose_boards_for_one_run(user, names, options, sources):
    user("boards", "add", lever.SAMPLE.board, "https://remoteok.com")
    home = Home()
    assert sorted(board.source for board in Selection.of(names, **options).boards(home)) == sorted(sources.split())
    home.close()
    assert sorted(board["source"] for board in user.json("boards", "list")) == ["lever", "remoteok"]


def test_a_barred_board_waits_for_permission_and_a_retired_one_is_a_warning(user, sites):
    config = '[remote]\nboards = ["RemoteOK", "remotive", "remoteineurope"]\n'
    user.write("config.toml", config)
    summary = user.run()
    boards = by_source(summary)
    assert (boards["remoteok"]["outcome"], boards["remotive"]["outcome"]) == ("ok", "not_run")
    assert "robots.txt of remotive.com bars /api/remote-jobs" in boards["remotive"]["reason"]
    assert "remoteineurope is retired" in summary["warnings"][0]
    assert "/api/remote-jobs" not in [hit.path for hit in sites.hits]

    user.write("config.toml", config + '[crawl]\npermitted_hosts = ["remotive.com"]\n')
    assert by_source(user.run("remotive"))["remotive"]["listed"] == 2
    assert "its source's terms ask for a pause" in by_source(user.run("remotive"))["remotive"]["reason"]
    assert not sites.hits


def test_a_retired_board_is_refused_by_name(user):
    assert "retired" in user("run", "remoteineurope", status=1).output


def test_scrapy_crawls_a_remote_board_without_a_home(sites, tmp_path):
    user = User(tmp_path / "nowhere", sites)
    user.spawn("crawl", "remoteok", "-O", tmp_path / "jobs.json", program="scrapy")
    found = {posting["title"]: posting["url"] for posting in json.loads((tmp_path / "jobs.json").read_bytes())}
    assert found == {
        "Café Data Engineer": "https://remoteok.com/remote-jobs/remote-data-engineer-quillmark-7001",
        "Dispatcher": "https://remoteok.com/remote-jobs/7002",
    }
    assert not user.home.exists()


@pytest.mark.parametrize(("first", "still_active"), [("github", False), ("lever", True)])
def test_a_lists_row_joins_the_boards_posting_and_its_flag_is_kept(user, sites, first, still_active):
    link = f"{lever.ROWS[0]['hostedUrl']}/apply?utm_source=Simplify"
    shared = record("Data Eng.", link, sponsorship="Does Not Offer Sponsorship")
    own = record("Design Intern", "https://boards.greenhouse.io/fernhollow/jobs/8")
    sites.pages[LISTINGS] = Answer.json([shared, own])
    user("boards", "add", lever.SAMPLE.board, LISTINGS)
    user.run(first)
    sites.pages[LISTINGS] = Answer.json([row | {"active": still_active} for row in (shared, own)])
    user.run()

    postings = user.by_title("--all")
    assert sorted(postings) == ["Data Engineer", "Design Intern", "Dispatcher"]
    joined = postings["Data Engineer"]
    assert (joined["source"], joined["sponsorship"], joined["closed_at"]) == ("lever", "refused", None)
    assert (postings["Design Intern"]["closed_at"] is None) == still_active
    assert len(user.json("boards", "list")) == 2, "a list that is only a safety net adds no board"
