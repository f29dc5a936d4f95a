from datetime import timedelta

from jobspiders.items import utc_now
from jobspiders.store import spend


def test_an_empty_home(user):
    assert "No boards yet" in user("stats").output
    assert user.json("stats")["freshness"]["worst_seconds"] is None


def test_stats_counts_postings_decisions_spend_and_board_health(user, home, read):
    read("fresh", {"A": "a", "B": "b", "C": "c", "Sales": "d"}, timedelta(minutes=9))
    for _ in range(3):
        read("fresh", {"A": "a", "B": "b", "Sales": "d"}, timedelta(minutes=5))
    read("middling", {"D": "d"}, timedelta(hours=3))
    read("broken", {"E": "e"}, timedelta(days=4))
    read("broken", None, timedelta())
    user("boards", "add", "https://jobs.ashbyhq.com/unread")
    user.write("profile.md", "---\nprefilter:\n  exclude_titles: [sales]\n---\n")
    user("mark", user.by_title()["A"]["id"], "applied")
    user("mark", user.by_title()["Sales"]["id"], "skipped")
    with home.store.write() as db:
        for cost, days in ((0.25, 0), (0.5, 3), (9, 40)):
            spend.reserve(db, "model", cost, utc_now() - timedelta(days=days))
        spend.record_fault(db, "outage", "No credit is left.", utc_now())

    stats = user.json("stats")
    assert stats["postings"] == {"stored": 6, "listed": 5, "closed": 1, "passing": 4}
    assert (stats["undecided"]["queued"], stats["decisions"]["applied"], stats["decisions"]["skipped"]) == (3, 1, 1)
    assert (stats["spend"]["today"], stats["spend"]["last_30_days"], len(stats["spend"]["days"])) == (0.25, 0.75, 2)
    assert [(board["company"], board["health"]) for board in stats["boards"]] == [
        ("Broken", "failing"),
        ("Unread", "unread"),
        ("Middling", "good"),
        ("Fresh", "good"),
    ]
    lines = [" ".join(line.split()) for line in user("stats").output.splitlines()]
    assert {"lever 3 1 0 3 h 4 d", "ashby 1 0 1 - -", "Broken lever failing 1 4 d ago", "No credit is left."} < {*lines}


def test_many_boards_fit_a_screen(user):
    user("boards", "add", *(f"https://jobs.lever.co/firm{n}" for n in range(200)))
    assert len(user("stats").output.splitlines()) < 30
    assert user("stats", "--boards").output.count("unread") == 200
