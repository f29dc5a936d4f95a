import json
import shutil
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pytest

from standin import Answer, Board, Job, claude
from tests import postgres as server
from tests.delivery.servers import Hook
from tests.nodes import daemons
from tests.nodes.daemons import Scrapyd
from tests.support import ROOT, wait_for

PROFILE = "---\nprefilter:\n  exclude_titles: [chef]\n---\nI want to build data pipelines for Zebulon.\n"
LEVER = "https://api.lever.co/v0/postings"


def jobs_of(name):
    return [Job(f"Data Engineer {name}", html=f"<p>Pipelines at {name}, with Quuxlang.</p>"), Job(f"Chef {name}")]


@pytest.fixture
def shared(user, postgres):
    """A user whose home has moved to PostgreSQL."""
    url = postgres.new_database()
    user("move", url)
    user.env |= {"JOBSPIDERS_DATABASE_URL": url, "JOBSPIDERS_SCRAPYD_PASSWORD": daemons.PASSWORD}
    return user


def test_a_node_is_killed_and_every_posting_is_stored_scored_and_announced_once(shared, web, tmp_path):
    levers = [Board("lever", f"lev{n}", jobs_of(f"L{n}")) for n in range(5)]
    others = [Board("greenhouse", f"green{n}", jobs_of(f"G{n}")) for n in range(3)]
    others += [Board("workday", f"work{n}", jobs_of(f"W{n}")) for n in range(2)]
    shared.watch(*levers, *others)
    shared.write("profile.md", PROFILE)
    shared.write("skills.toml", 'other = ["Quuxlang"]\n')
    shared.write("config.toml", '[crawl]\ncontact = "ana@example.org"\n')
    # Lever is the first node's. The second is led there too, and has to wait for its turn.
    web.pages["https://boards-api.greenhouse.io/robots.txt"] = Answer(
        302, headers={"Location": "https://api.lever.co/robots.txt"}
    )
    web.latency, node_env = 0.15, dict(shared.env)
    with Scrapyd(tmp_path / "a", node_env) as first, Scrapyd(tmp_path / "b", node_env) as second, Hook() as hook:
        killed = threading.Event()

        def kill_the_first(ask):
            web.pages.pop(f"{LEVER}/lev2")
            first.kill()
            killed.set()
            return Answer(503)

        web.pages[f"{LEVER}/lev2"] = kill_the_first
        shared.env |= web.claude_env | {"JOBSPIDERS_APPRISE_URLS": f"json://{hook.address}/"}
        cycle = shared.json("cluster", first.url, second.url)
        again = shared.json("cluster", first.url, second.url)

    assert killed.is_set()
    assert cycle["warnings"] == [
        f"{first.url} is left out: its job died, or lost the database. It left 3 of its boards to others."
    ], first.logs() + second.logs()
    assert (cycle["outcomes"]["ok"], cycle["new"], cycle["passed"], cycle["enriched"]) == (10, 20, 10, 5)
    assert (again["boards"], again["matches"]) == ([], [])

    wanted = sorted(board.jobs[0].title for board in levers + others)
    stored = shared.by_title()
    assert len(stored) == 20
    assert sorted(title for title, posting in stored.items() if "Quuxlang" in posting["skills"]) == wanted
    assert sorted(title for body in web.claude.requests for title in claude.postings(body).values()) == wanted
    announced = " ".join(post["message"] for post in hook.posts)
    assert [announced.count(board.job_url(board.jobs[0])) for board in levers + others] == [1] * 10

    assert web.overlaps(lambda hit: hit.host.removeprefix("work0").removeprefix("work1")) == []
    assert {hit.headers["User-Agent"].split()[-1] for hit in web.hits} == {"(+ana@example.org)"}
    assert [hit.target.split("?")[0][-4:] for hit in web.hits if "/v0/" in hit.target] == [
        *("lev0", "lev1", "lev2", "lev2", "lev3", "lev4")
    ]
    logs, [egg] = first.logs() + second.logs(), (tmp_path / "b").rglob("*.egg")
    with zipfile.ZipFile(egg) as packed:
        shipped = b"".join(map(packed.read, packed.namelist())).decode("latin-1")
    for private in (server.PASSWORD, daemons.PASSWORD, "stand-in-key", "Zebulon"):
        assert private not in logs + shipped
    assert "Traceback" not in logs


def test_scrapyd_deploy_ships_the_data_and_a_spider_runs_from_schedule_json(shared, web, tmp_path):
    board = Board("lever", "quillmark", [Job("Data Engineer", "Leeds, UK", "<p>We use Kubernetes.</p>")])
    shared.watch(board)
    checkout = tmp_path / "checkout"
    shutil.copytree(ROOT / "jobspiders", checkout / "jobspiders", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "scrapy.cfg"):
        shutil.copy(ROOT / name, checkout)
    lexicon = checkout / "jobspiders/data/skills.toml"  # so that the answer shows whose data was read
    lexicon.write_text(lexicon.read_text("utf-8").replace('"Kubernetes |', '"From the egg | Kubernetes |'), "utf-8")
    feed = tmp_path / "jobs.jsonl"
    with Scrapyd(tmp_path / "node", web.env | {"JOBSPIDERS_ALLOW_PRIVATE": "1"}) as node:
        with (checkout / "scrapy.cfg").open("a") as config:
            config.write(f"[deploy:one]\nurl = {node.url}\nusername = jobspiders\npassword = {daemons.PASSWORD}\n")
        subprocess.run([Path(sys.executable).with_name("scrapyd-deploy"), "one"], cwd=checkout, check=True)
        feeds = json.dumps({str(feed): {"format": "jsonlines"}})
        [version] = node.ask("listversions.json?project=jobspiders").json()["versions"]
        job = {"project": "jobspiders", "_version": version, "spider": "lever", "setting": f"FEEDS={feeds}"}
        assert node.ask("schedule.json", **job, board=board.url).json()["status"] == "ok"
        wait_for(lambda: node.ask("daemonstatus.json").json()["finished"])
        [posting] = map(json.loads, feed.read_text().splitlines())
        assert (posting["title"], posting["skills"], posting["countries"]) == (
            "Data Engineer",
            ["From the egg"],
            ["GB"],
        )

        shared.env["JOBSPIDERS_SCRAPYD_PASSWORD"] = "wrong"
        assert f"{node.url} is left out: it refuses the login" in shared("cluster", node.url, status=1).output


def test_without_a_node_the_boards_stay_due(shared, web):
    shared.watch(Board("lever", "quillmark"))
    down = f"127.0.0.1:{server.free_port()}"
    shared.write("config.toml", f'[cluster]\nnodes = "{down}, HTTP://{down}/"\n')
    output = shared("cluster", status=1).output
    assert output.count(f"http://{down} is left out: it does not answer") == 1
    assert "They stay due" in output
    assert server.sql(shared.env["JOBSPIDERS_DATABASE_URL"], "SELECT due_at, outcome FROM boards") == [(None, None)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((), "Name the nodes' Scrapyd URLs"), (("http://ana:s3cret@127.0.0.1:1",), "A password goes in JOBSPIDERS_")],
)
def test_nodes_must_be_named_and_without_a_password(shared, arguments, message):
    output = shared("cluster", *arguments, status=1).output
    assert message in output
    assert "s3cret" not in output


def test_a_sqlite_home_is_told_to_move(user):
    assert "Run `jobspiders move URL`" in user("cluster", "127.0.0.1:1", status=1).output
