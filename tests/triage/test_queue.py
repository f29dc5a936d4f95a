"""A queue that is longer than what is read of it."""

import pytest

from jobspiders.items import utc_now
from jobspiders.store import counts, pending, queue
from tests.triage.jobs import job


@pytest.fixture(autouse=True)
def _short_sight(monkeypatch):
    monkeypatch.setattr(queue, "AHEAD", 2)


def rows(*titles):
    """Newest first. Those with one title are siblings."""
    return [
        {"url": f"https://jobs.example.com/{n}", "title": title, "company": "Quillmark", "location": f"Site {n}"}
        | {"description_html": "<p>Work.</p>", "posted_at": f"{2025 - n}-05-01"}
        for n, title in enumerate(titles)
    ]


def test_an_entry_has_its_siblings_from_further_down(either_database, user):
    user.import_(*rows("Nurse", "Cook", "Clerk", "Welder", "Baker", "Nurse", "Nurse", "Pilot"))
    user("mark", "https://jobs.example.com/5", "archived")
    assert [posting["location"] for posting in user.json("review", "--limit", 1)] == ["Site 0", "Site 6"]
    assert "\n7 postings queued. `--limit 0` lists them all." in user("review", "--limit", 1).stdout
    assert "Over 4 postings queued." in user("review", "--limit", 1, "--company", "quill").stdout
    assert "not in the range" in user("review", "--min-score", 2**64, status=2).stderr
    assert user("review", "--limit", 0).stdout.endswith("\n7 postings queued.\n")


def test_triage_reads_on_to_the_end(user):
    user.import_(*rows("Nurse", "Cook", "Clerk", "Welder", "Baker", "Nurse", "Pilot"))
    shown = user("triage", input=" s s ssq").stdout
    titles = [line.split()[1] for line in shown.splitlines() if "at Quillmark" in line]
    assert titles == ["Nurse", "Cook", "Clerk", "Welder", "Baker", "Pilot"]
    assert "1 of 2+" in shown
    assert "6 of 6 " in shown


READS = {
    "queued": lambda db: queue.read(db, queue.Filters(), 1),
    "filtered": lambda db: queue.read(db, queue.Filters("filtered"), 1),
    "decided": counts.by_decision,
    "unshown": lambda db: pending.unshown(db, 10),
}


@pytest.mark.on_sqlite  # PostgreSQL does not count its steps
@pytest.mark.parametrize("name", READS)
def test_the_work_does_not_grow_with_the_store(user, home, read_board, name):
    """Counted in the steps of SQLite's virtual machine."""

    def steps(postings_stored):
        read_board(*(job(n, "Nurse" if n % 2 else "Cook") for n in range(postings_stored)))
        user("review")
        with home.store.write() as db:
            pending.mark_all_shown(db, utc_now())
            taken = []
            db.connection.set_progress_handler(lambda: taken.append(1), 1)
            READS[name](db)
            db.connection.set_progress_handler(None, 1)
        return len(taken)

    user.write("profile.md", "---\nprefilter:\n  exclude_titles: [cook]\n---\n")
    assert steps(20) * 1.5 > steps(200)


@pytest.mark.parametrize("option", ["--remote", "--country=DE", "--season=summer", "--title=intern"])
def test_a_filter_that_few_fit_finds_the_same_in_the_same_order(either_database, user, monkeypatch, option):
    postings = rows("Nurse", "Cook", "Clerk", "Data Intern, Summer 2049", "Baker", "Tax Intern, Summer 2049")
    for posting in postings[3::2]:
        posting["location"] = "Remote, Germany"
    user.import_(*postings)
    in_order = user.json("review", option)
    assert [posting["title"][:3] for posting in in_order] == ["Dat", "Tax"]
    monkeypatch.setattr(queue, "_SAMPLE_SIZE", 2)
    assert user.json("review", option) == in_order
