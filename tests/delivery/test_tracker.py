import re
import subprocess
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from jobspiders.cli import main
from jobspiders.delivery import update_tracker
from jobspiders.store import ledger
from tests.delivery.radar import job
from tests.support import NEXT_YEAR, free_port


def git(folder, *arguments):
    command = ["git", "-C", folder, "-c", "user.name=Me", "-c", "user.email=me@example.org", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


@pytest.fixture
def remote(radar, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "no-config"))
    git(tmp_path, "init", "--bare", "--initial-branch=main", "my jobs.git")
    radar.configure('[tracker]\nrepository = "../my jobs.git"')
    return tmp_path / "my jobs.git"


def push_notes(remote, branch):
    own = remote.with_name("own")
    git(remote.parent, "clone", remote, own)
    (own / "notes.md").write_text("Mine")
    git(own, "add", ".")
    git(own, "commit", "-m", "Notes")
    git(own, "push", "origin", f"HEAD:{branch}")


def commits(remote):
    return int(git(remote, "rev-list", "--all", "--count"))


def rows(remote, name):
    """The cells of a page's tables, as HTML."""
    page = MarkdownIt("commonmark").enable("table").render(git(remote, "show", f"main:{name}"))
    return [cells for row in page.split("<tr>") if (cells := re.findall(r"<td>(.*)</td>", row))]


def test_the_pages_follow_the_store(radar, remote):
    intern, starred, skipped, _ = radar.find(
        [job(f"Intern, Summer {NEXT_YEAR}"), job("Planner"), job(), job("Auditor")]
    )
    for _ in range(3):
        radar.read([intern, starred, skipped])
    radar.mark(starred, "starred")
    radar.mark(skipped, "skipped")
    with radar.home.store.write() as db:
        when = datetime(2027, 2, 3, 12, tzinfo=UTC)
        ledger.save(db, ledger.Application("Fernwick", "Buyer", applied_at=when, channel="referral", stage="offer"))
    assert radar.deliver().warnings == []
    assert re.findall("## (.*)", git(remote, "show", "main:matches.md")) == ["Any season", f"Summer {NEXT_YEAR}"]
    assert [row[1] for row in rows(remote, "matches.md")] == ["Planner · starred", f"Intern, Summer {NEXT_YEAR}"]
    assert rows(remote, "applied.md") == [["2027-02-03", "Buyer", "Fernwick", "offer", "referral"]]
    assert [(row[0], "Auditor" in row[1]) for row in rows(remote, "closed.md")] == [("2027-03-01", True)]


@pytest.mark.parametrize(
    ("stated", "column", "cell"),
    [
        ({"title": "Analyst | Risk\nNights \\"}, 1, "Analyst | Risk Nights \\"),
        ({"title": "<b>*a*</b> ![b](c) `d` &lt;"}, 1, "&lt;b&gt;*a*&lt;/b&gt; ![b](c) `d` &amp;lt;"),
        ({"url": "https://a.example/x (1)|y"}, 7, '<a href="https://a.example/x%20%281%29%7Cy">Apply</a>'),
        ({"url": "javascript:alert(1)"}, 7, "javascript:alert(1)"),
    ],
)
def test_text_from_a_posting_is_one_cell_of_one_row(radar, remote, stated, column, cell):
    radar.find([job(**stated)])
    update_tracker(radar.home)
    [row] = rows(remote, "matches.md")
    assert (row[column], row[8]) == (cell, *(record.id for record in radar.records().values()))


def test_a_mark_is_pushed_at_once(radar, remote):
    [posting] = radar.find([job("Planner")])
    assert CliRunner().invoke(main, ["mark", radar.records()[posting.url].id, "applied"]).exit_code == 0
    assert ([row[3] for row in rows(remote, "applied.md")], rows(remote, "matches.md")) == (["applied"], [])


def test_no_change_is_no_commit_and_needs_no_repository(radar, remote):
    jobs = radar.find([job()])
    update_tracker(radar.home)
    radar.wait(days=2)
    radar.read(jobs)
    moved = remote.rename(remote.with_name("moved.git"))
    assert radar.deliver().warnings == []
    radar.configure(f'[tracker]\nrepository = "{moved}"')
    assert (update_tracker(radar.home), commits(moved)) == ([], 1)


def test_a_write_that_changes_no_page_needs_no_repository(either_database, radar, remote):
    first, _ = radar.find([job(), job()])
    update_tracker(radar.home)
    remote.rename(remote.with_name("gone.git"))
    radar.set_fields(first, verdict="pending")
    radar.set_fields(first, verdict="queued")
    assert update_tracker(radar.home) == []


def test_every_change_is_a_commit(radar, remote):
    first, second = radar.find([job(), job()])
    changes = [
        lambda: radar.set_fields(first, score=70),
        lambda: radar.read([replace(first, title="Renamed"), second]),
        lambda: radar.mark(first, "starred"),
        lambda: radar.mark(first, "skipped"),
        lambda: [radar.read([first]) for _ in range(3)],
        lambda: radar.mark(second, "archived"),
    ]
    for number, change in enumerate(changes, 1):
        change()
        assert (radar.deliver().warnings, commits(remote)) == ([], number)


def test_the_users_own_commits_stay(radar, remote):
    update_tracker(radar.home)
    push_notes(remote, "main")
    radar.find([job()])
    assert update_tracker(radar.home) == []
    assert (commits(remote), git(remote, "show", "main:notes.md")) == (3, "Mine")


@pytest.mark.parametrize("setting", ["", 'branch = "trunk"'])
def test_the_branch_is_the_one_in_use(radar, remote, setting):
    push_notes(remote, "trunk")
    radar.configure(f'[tracker]\nrepository = "{remote}"\n{setting}')
    assert update_tracker(radar.home) == []
    assert (git(remote, "branch").split(), git(remote, "rev-list", "--count", "trunk")) == (["trunk"], "2\n")


def test_the_pages_do_not_go_to_a_published_branch_that_sorts_first(radar, remote):
    push_notes(remote, "master")
    git(remote, "branch", "gh-pages", "master")
    assert update_tracker(radar.home) == []
    assert [git(remote, "rev-list", "--count", name) for name in ("gh-pages", "master")] == ["1\n", "2\n"]


def test_a_rejected_push_is_reported_and_tried_again(radar, remote):
    hook = remote / "hooks/pre-receive"
    hook.write_text("#!/bin/sh\necho Not today; exit 1\n")
    hook.chmod(0o755)
    [warning] = update_tracker(radar.home)
    assert ("Not today" in warning, commits(remote)) == (True, 0)
    hook.unlink()
    assert (radar.deliver().warnings, commits(remote)) == ([], 1)


@pytest.mark.parametrize("user", ["s3cret", "me:s3cret"])
def test_a_token_in_the_url_is_not_shown(radar, remote, user):
    radar.configure(f'[tracker]\nrepository = "http://{user}@127.0.0.1:{free_port()}/jobs.git"')
    [warning] = update_tracker(radar.home)
    assert "git clone said" in warning
    assert "s3cret" not in warning


def test_the_digest_command_pushes_the_tracker_of_a_home_with_no_channel(radar, remote):
    radar.find([job("Planner")])
    radar.home.config_path.write_text('[tracker]\nrepository = "../my jobs.git"')
    assert CliRunner().invoke(main, ["digest"]).exit_code == 0
    assert "Planner" in str(rows(remote, "matches.md"))
