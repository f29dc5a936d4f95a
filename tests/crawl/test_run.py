"""Whole cycles, as a user runs them, against the stand-in web."""

import csv
import json
import signal
from contextlib import closing

from jobspiders import items
from jobspiders.home import Home
from jobspiders.store import boards
from standin import Board, Job
from standin.vendors import VENDORS
from tests.support import wait_for

INTERNS = "---\nprefilter:\n  include_titles: [intern]\n---\n"


def outcomes(summary):
    return {board["company"]: board["outcome"] for board in summary["boards"]}


def titles(summary):
    return sorted(match["title"] for match in summary["matches"])


def paths(web, role):
    return [hit.path for hit in web.hits if hit.role == role]


def test_eight_sources_from_first_read_to_closing(user, web):
    user.write("profile.md", INTERNS)
    user.watch(*(Board(ats, f"{ats}-co", [Job(f"{ats} Intern"), Job(f"{ats} Cook")]) for ats in VENDORS))
    first = user.run()
    assert (first["outcomes"]["ok"], first["new"], first["passed"], first["enriched"]) == (8, 16, 8, 3)
    assert titles(first) == sorted(f"{ats} Intern" for ats in VENDORS)
    assert all("our next" in match["description_html"] for match in user.postings() if not match["filtered"])

    user("boards", "remove", "smartrecruiters-co")  # its pages are 2 s apart
    quiet = user.run()
    assert (quiet["outcomes"]["unchanged"], quiet["matches"], len(web.hits)) == (7, [], 7)
    assert [hit.status for hit in web.hits].count(304) == 3

    for board in web.boards:
        board.jobs[1:] = [Job(f"{board.ats} Night Intern")]
    assert len(user.run()["matches"]) == 7
    assert [user.run()["closed"] for _ in range(2)] == [0, 7]
    assert (len(user.postings()), len(user.postings("--all"))) == (14, 23)  # the removed board's have left


def test_each_fault_is_an_outcome_and_costs_no_other_board(user, web):
    expected = {"404": "not_run", "500": "not_run", "challenge": "unparseable", "maintenance": "unparseable"}
    expected |= {"cut-short": "unparseable", "bad-row": "ok"}
    user.watch(*(Board("greenhouse", f"x{fault}", [Job("Cook")], company=fault) for fault in expected))
    user.watch(Board("ashby", "dropped", [Job("Cook")], fault="dropped"))
    for board in web.boards[:-1]:
        board.fault = board.company
    with closing(Home(user.home)) as home, home.store.write() as db:
        boards.add(db, [items.Board("recruitee", "odd", "no-scheme/ /odd")])
    summary = user.run()
    assert {board["url"].rpartition("/")[2]: board["outcome"] for board in summary["boards"]} == {
        "dropped": "unparseable",
        "odd": "not_run",
        **{f"x{fault}": outcome for fault, outcome in expected.items()},
    }
    asked = [hit.path.split("/")[3] for hit in web.hits if hit.host.startswith("boards-api") and hit.role != "robots"]
    assert (asked.count("x404"), asked.count("x500")) == (1, 3)


def test_it_fails_only_if_no_board_was_readable(user):
    user.watch(Board("greenhouse", "gone", fault="404"))
    assert user.run(status=1)["outcomes"]["not_run"] == 1
    assert user.json("boards", "list")[0]["reason"].startswith("HTTP 404")


def test_greenhouse_text_comes_by_the_cheaper_route(user, web):
    user.write("profile.md", INTERNS)
    one, many = Board("greenhouse", "one", [Job("Intern"), Job("Cook")]), Board("greenhouse", "many")
    many.jobs = [Job(f"Intern {n}") for n in range(5)]
    user.watch(one, many, Board("greenhouse", "none", [Job("Cook")]))
    assert user.run()["enriched"] == 6
    extra = {hit.path.partition("&")[0] for hit in web.hits if "content" in hit.path or hit.role == "detail"}
    assert extra == {
        f"/v1/boards/one/jobs/{one.jobs[0].number}?pay_transparency=true",
        "/v1/boards/many/jobs?content=true",
    }


def test_the_text_budget_is_shared_equally_and_the_next_run_fetches_the_rest(user, web):
    user.write("config.toml", "[enrichment]\napi_requests = 5")
    sizes = {"large": 6, "small": 1, "broken": 2}
    user.watch(*(Board("workday", name, [Job(f"{name} {n}") for n in range(size)]) for name, size in sizes.items()))
    web.pages[web.boards[2].job_url(web.boards[2].jobs[0]).replace("/Careers", "/wday/cxs/broken/Careers")] = VENDORS[
        "workday"
    ].not_found
    counts = lambda summary: {  # noqa: E731
        board["company"]: (board["enriched"], board["enrichment_failed"], board["enrichment_truncated"])
        for board in summary["boards"]
    }
    first = user.run()
    assert counts(first) == {"Large": (2, 0, 4), "Small": (1, 0, 0), "Broken": (1, 1, 0)}
    assert "broken 0" in titles(first) and len(titles(first)) == 5
    second = user.run()
    assert counts(second) == {"Large": (4, 0, 0), "Small": (0, 0, 0), "Broken": (0, 1, 0)}
    assert set(outcomes(second).values()) == {"unchanged"} and len(titles(second)) == 4


def test_enrichment_can_be_turned_off(user, web):
    user.write("config.toml", "[enrichment]\napi_requests = 0")
    user.watch(Board("workday", "quillmark", [Job("Cook")]))
    assert titles(user.run()) == ["Cook"]
    assert paths(web, "detail") == []


def test_a_kill_loses_and_repeats_nothing_and_a_second_run_is_refused(user, web):
    web.latency = 0.3
    user.watch(*(Board("greenhouse", f"firm{n}", [Job(f"Cook {n}")]) for n in range(6)))
    with user.start("run") as first:
        wait_for(lambda: len(paths(web, "list")) >= 3)
        first.send_signal(signal.SIGSTOP)
        try:
            assert "already running" in user.spawn("run", status=1).stderr
        finally:
            first.kill()
    assert titles(user.run()) == [f"Cook {n}" for n in range(6)]
    assert len(user.postings()) == 6


def test_an_interrupted_run_says_so_at_once(user, web):
    web.latency = 100
    web.robots["api.lever.co"] = ""
    asked = []
    web.pages["https://api.lever.co/robots.txt"] = lambda ask: asked.append(ask) or VENDORS["lever"].not_found
    user.watch(Board("lever", "slow"))
    with user.start("run") as run:
        wait_for(lambda: asked)
        run.send_signal(signal.SIGINT)
        assert "The run was stopped" in run.communicate(timeout=30)[1]
    assert user.json("boards", "list")[0]["outcome"] is None


def test_scrapy_crawl_needs_no_home_and_leaves_none(user, web, tmp_path):
    board = Board("greenhouse", "quillmark", [Job("=1+1 Analyst"), Job("Cook")])
    web.boards.append(board)
    user.env["JOBSPIDERS_HOME"] = str(tmp_path / "nowhere")
    feeds = ("-O", tmp_path / "jobs.jsonl", "-O", tmp_path / "jobs.csv")
    user.spawn("crawl", "greenhouse", "-a", f"board={board.url}", *feeds, program="scrapy")
    rows = [json.loads(line) for line in (tmp_path / "jobs.jsonl").read_text().splitlines()]
    assert {row["title"]: bool(row["description_html"]) for row in rows} == {"=1+1 Analyst": True, "Cook": True}
    assert {row["title"] for row in csv.DictReader((tmp_path / "jobs.csv").read_text().splitlines())} == {
        "'=1+1 Analyst",
        "Cook",
    }
    assert not (tmp_path / "nowhere").exists()
    assert "-a board=URL" in user.spawn("crawl", "greenhouse", program="scrapy", status=1).stderr


def test_scrapy_crawl_fills_the_home_and_a_304_still_exports(user, web, tmp_path):
    user.watch(Board("ashby", "quillmark", [Job("Cook")]), Board("lever", "other", [Job("Baker")]))
    for _ in range(2):
        user.spawn("crawl", "ashby", "-O", tmp_path / "jobs.json", program="scrapy")
        assert [row["title"] for row in json.loads((tmp_path / "jobs.json").read_text())] == ["Cook"]
    assert (web.hits[-1].status, list(user.by_title())) == (304, ["Cook"])


def test_scrapy_parse_shows_one_response(user, web):
    web.boards.append(Board("ashby", "quillmark", [Job("Night Cook")]))
    url = "https://api.ashbyhq.com/posting-api/job-board/quillmark"
    assert "Night Cook" in user.spawn("parse", "--spider", "ashby", url, program="scrapy").stdout
    assert user.json("boards", "list") == []


def test_scrapy_crawl_names_a_mistake_in_the_config(user):
    user.write("config.toml", "[crawl]\ncontcat = 'me'")
    assert 'Did you mean "contact"' in user.spawn("crawl", "ashby", program="scrapy", status=1).stderr


def test_a_mistake_in_the_occupations_stops_a_run_whose_profile_is_applied(user):
    user.import_({"title": "Night Cook", "company": "Quillmark", "url": "https://quillmark.example/jobs/1"})
    user.write("occupations.toml", "[cook")
    assert "occupations.toml" in user.spawn("run", status=1).stderr


def test_text_that_an_outage_held_back_is_fetched_afterwards(user, web):
    user.watch(Board("greenhouse", "quillmark", [Job("Cook")], fault="details-fail"))
    assert titles(user.run()) == []
    web.boards[0].fault = "maintenance"
    user.run(status=1)
    assert paths(web, "detail") == []
    web.boards[0].fault = None
    assert (user.run()["enriched"], len(paths(web, "detail"))) == (1, 1)
