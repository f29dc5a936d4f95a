"""What the commands and pages say of postings that are not listed."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from jobspiders.items import utc_now
from jobspiders.rules.closure import ACTIVE_DECISIONS
from standin import Board, Job
from tests.store.test_formats import restore
from tests.web.conftest import sites  # noqa: F401
from tests.web.sites import job, texts
from tools.keep_format import FORMATS


@pytest.mark.on_sqlite
def test_a_removed_boards_jobs_leave_at_once_and_stay_out_in_a_copy(user, web, tmp_path):
    board = Board("greenhouse", "quillmark", [Job("Cook"), Job("Baker")])
    user.watch(board)
    user.run()
    cook = next(row["id"] for row in user.postings() if row["title"] == "Cook")
    user("mark", cook, "applied")
    user("boards", "remove", board.url)
    assert [row["id"] for row in user.postings()] == [cook]
    assert "Baker" not in user("review").stdout + user("search", "baker").stdout
    assert "you removed its board" in user("why", board.job_url(board.jobs[1])).stdout

    exported = tmp_path / "all.jsonl"
    user("export", "--all", "-o", exported)
    for file in user.home.glob("jobspiders.db*"):
        file.unlink()
    user("init", "--empty")
    user("import", exported)
    rows = map(json.loads, user("export", "--all").stdout.splitlines())
    assert [(row["closed_at"], row["delisted_reason"]) for row in rows] == [(None, "removed")] * 2
    assert [row["id"] for row in user.postings()] == [cook]


@pytest.mark.on_sqlite
@pytest.mark.parametrize("lost", [False, True])
def test_the_migration_finds_a_posting_that_only_its_application_held_open(user, lost):
    restore(user, (FORMATS / "0001.sql").read_text(encoding="utf-8"))
    with closing(sqlite3.connect(user.home / "jobspiders.db")) as store, store:
        store.execute("UPDATE sightings SET lost = ?", [lost])
    applied = [row for row in user.postings() if row["decision"] in ACTIVE_DECISIONS]
    assert {(row["closed_at"], bool(row["delisted_at"])) for row in applied} == {(None, lost)}


@pytest.mark.parametrize(("deadline", "tag"), [(-13, "Deadline passed on"), (13, "Still listed")])
def test_a_page_says_that_its_deadline_has_passed(sites, deadline, tag):  # noqa: F811
    [posting_id] = sites.list(job("Nurse", deadline=utc_now() + timedelta(days=deadline)), at=utc_now())
    assert texts(sites.public().get(f"/job/{posting_id}"), ".headline .tag")[0].startswith(tag)


def test_a_page_says_since_when_its_board_was_not_read(sites):  # noqa: F811
    [posting_id] = sites.list(job("Nurse"))
    sites.list(outcome="not_run", at=utc_now())
    page = sites.public().get(f"/job/{posting_id}")
    assert texts(page, ".headline .tag")[0] == "Not checked since 2 Mar 2026" and "ld+json" not in page.text
