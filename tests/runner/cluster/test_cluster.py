import json
import re
import shutil
import subprocess
import sys
import threading
import zipfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest

from jobspiders.home import Home
from jobspiders.runner.cluster.egg import Egg
from jobspiders.runner.cluster.node_config import NodeConfig
from jobspiders.store import Store, boards, duplicates, node_jobs
from jobspiders.store.locks import Locks
from standin import Answer, Board, Job, claude
from tests import postgres as server
from tests.delivery.servers import Hook
from tests.runner.cluster import daemons
from tests.runner.cluster.daemons import Scrapyd
from tests.scoring.seeker import giving
from tests.support import ROOT, free_port, wait_for

pytestmark = pytest.mark.on_sqlite  # each home starts there, and moves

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
    web.claude.reply = giving(90)
    web.latency, node_env = 0.15, dict(shared.env)
    with Scrapyd(tmp_path / "a", node_env) as first, Scrapyd(tmp_path / "b", node_env) as second, Hook() as hook:
        killed = threading.Event()

        def kill_the_first(ask):
            web.pages.pop(f"{LEVER}/lev2")
            read = "SELECT count(*) FROM boards WHERE source = 'lever' AND outcome = 'ok'"
            wait_for(lambda: server.sql(node_env["JOBSPIDERS_DATABASE_URL"], read) == [(2,)])
            first.kill()
            killed.set()
            return Answer(503)

        web.pages[f"{LEVER}/lev2"] = kill_the_first
        shared.env |= web.claude_env | {"JOBSPIDERS_APPRISE_URLS": f"json://{hook.address}/"}
        result = shared.json("cluster", first.url, second.url)
        # However long that round took, the boards that it gave a next time are not due yet.
        server.sql(node_env["JOBSPIDERS_DATABASE_URL"], "UPDATE boards SET due_at = due_at + 3600")
        again = shared.json("cluster", first.url, second.url)

    assert killed.is_set()
    assert result["warnings"] == [
        f"{first.url} is left out: its job died, or lost the database. It left 3 of its boards to others."
    ], first.logs() + second.logs()
    assert (result["outcomes"]["ok"], result["new"], result["passed"], result["enriched"]) == (10, 20, 10, 5)
    assert (len(result["matches"]), again["boards"], again["matches"]) == (10, [], [])

    wanted = sorted(board.jobs[0].title for board in levers + others)
    stored = shared.by_title()
    assert len(stored) == 20
    assert sorted(title for title, posting in stored.items() if "Quuxlang" in posting["skills_extended"]) == wanted
    assert sorted(title for body in web.claude.requests for title in claude.postings(body).values()) == wanted
    announced = " ".join(post["message"] for post in hook.posts)
    assert [announced.count(board.job_url(board.jobs[0])) for board in levers + others] == [1] * 10

    assert web.overlaps(lambda hit: hit.host.removeprefix("work0").removeprefix("work1")) == []
    assert {hit.headers["User-Agent"].split()[-1] for hit in web.hits} == {"(+ana@example.org)"}
    assert [hit.path.split("?")[0][-4:] for hit in web.hits if "/v0/" in hit.path] == [
        *("lev0", "lev1", "lev2", "lev2", "lev3", "lev4")
    ]
    logs, [egg] = first.logs() + second.logs(), (tmp_path / "b").rglob("*.egg")
    with zipfile.ZipFile(egg) as packed:
        shipped = b"".join(map(packed.read, packed.namelist())).decode("latin-1")
    for private in (server.PASSWORD, daemons.PASSWORD, "stand-in-key", "Zebulon"):
        assert private not in logs + shipped
    assert not re.search("Traceback|scrapy.settings. WARNING", logs)


def test_scrapyd_deploy_ships_the_data_and_a_spider_runs_from_schedule_json(shared, web, tmp_path):
    board = Board("lever", "quillmark", [Job("Data Engineer", "Leeds, UK", "<p>We use Kubernetes.</p>")])
    shared.watch(board)
    checkout = tmp_path / "checkout"
    for name in ("jobspiders", "tools"):
        shutil.copytree(ROOT / name, checkout / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "scrapy.cfg"):
        shutil.copy(ROOT / name, checkout)
    lexicon = checkout / "jobspiders/data/skills.toml"  # so that the result shows whose data was read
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
        assert (posting["title"], posting["skills_extended"], posting["countries"]) == (
            "Data Engineer",
            ["Data Engineering", "From the egg"],
            ["GB"],
        )

        shared.env["JOBSPIDERS_SCRAPYD_PASSWORD"] = "wrong"
        assert f"{node.url} is left out: it refuses the login" in shared("cluster", node.url, status=1).output


def test_without_a_node_the_boards_stay_due(shared, web):
    shared.watch(Board("lever", "quillmark"))
    down = f"127.0.0.1:{free_port()}"
    shared.write("config.toml", f'[cluster]\nnodes = "{down}, HTTP://{down}/"\n')
    output = shared("cluster", status=1).output
    assert output.count(f"http://{down} is left out: it does not respond") == 1
    assert "Fix the nodes" in output
    assert server.sql(shared.env["JOBSPIDERS_DATABASE_URL"], "SELECT due_at, outcome FROM boards") == [(None, None)]


def test_watching_takes_up_changes_and_outlasts_mistakes_and_dead_nodes(shared, monkeypatch):
    down = f"127.0.0.1:{free_port()}"

    def stop():
        raise KeyboardInterrupt

    between_rounds = [
        lambda: shared.write("config.toml", "[remote]\nboard = 1\n"),
        lambda: shared.write("config.toml", '[remote]\nboards = ["remoteok"]\n'),
        stop,
    ]
    clock = SimpleNamespace(monotonic=lambda: 0, sleep=lambda _: between_rounds.pop(0)())
    monkeypatch.setattr("jobspiders.cli.commands.cluster.time", clock)
    output = shared("cluster", "--watch", down).output
    assert output.count("Until then, the earlier settings hold.") == 1
    assert output.count("1 board: 1 not_run.") == 1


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


def test_a_node_waits_for_the_host_lock_and_stores_nothing_once_its_job_is_withdrawn(shared, web):
    shared.watch(Board("lever", "quillmark", [Job("Too Late")]), Board("greenhouse", "inkwell", [Job("In Time")]))
    home = Home(shared.home, store=Store(shared.home / "unused.db", shared.env["JOBSPIDERS_DATABASE_URL"]))
    with closing(home), closing(Locks(home.store)) as other_node:
        assert other_node.take("slot api.lever.co")
        with home.store.write() as db:
            config = NodeConfig.of(home, [board.id for board in boards.watched(db)], Egg().code_hash)
            node_jobs.add(db, "one", msgspec.to_builtins(config))
        with shared.start("crawl", "node", "-a", "job_id=one", program="scrapy") as job:
            try:
                wait_for(lambda: shared.postings() or job.poll() is not None)
                assert {hit.host for hit in web.hits} == {"boards-api.greenhouse.io"}
                with home.store.write() as db:
                    assert len(node_jobs.withdraw(db, "one")) == 1
                other_node.release("slot api.lever.co")
                job.communicate(timeout=90)
            finally:
                job.kill()
    assert web.hits[-1].path.startswith("/v0/postings/quillmark")
    assert list(shared.by_title()) == ["In Time"]


def test_a_node_leaves_grouping_to_the_coordinator_whose_settings_it_lacks(shared, web):
    shared.watch(Board("workday", "quillmark", [Job("Welder")]))
    web.latency = 0.2
    home = Home(shared.home, store=Store(shared.home / "unused.db", shared.env["JOBSPIDERS_DATABASE_URL"]))
    with closing(home):
        with home.store.write() as db:
            config = NodeConfig.of(home, [board.id for board in boards.watched(db)], Egg().code_hash)
            node_jobs.add(db, "one", msgspec.to_builtins(config))
        shared.spawn("crawl", "node", "-a", "job_id=one", "-s", "JOBSPIDERS_GROUPING_INTERVAL=0.01", program="scrapy")
        with home.store.read() as db:
            assert duplicates.is_empty(db)
    assert list(shared.by_title()) == ["Welder"]
