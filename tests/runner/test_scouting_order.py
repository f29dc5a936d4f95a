"""The order of the looks, the intervals between them, and the return of boards without a match."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from jobspiders.home import Home
from jobspiders.ingest.listings import Intake
from jobspiders.items import Board, Listing, Posting
from jobspiders.rules.scouting import City, Look, Summary, next_look_at, promise_of
from jobspiders.runner.scouting import planning
from jobspiders.runner.scouting.matching import interests_of
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, directory, identities, scouting

NOW = datetime(2026, 5, 4, tzinfo=UTC)
PLANO, RENO = City("Plano", "US-TX", 33.02, -96.7), City("Reno", "US-NV", 39.53, -119.81)


def home_wanting(user, role):
    user.write("profile.md", f"---\nprefilter:\n  roles: [{role}]\n  near: ['Dallas, TX']\n  remote: never\n---\n")
    return Home(user.home)


def list_in_directory(home, *names):
    listed = [Board("lever", name.split()[0], f"https://jobs.lever.co/{name.split()[0]}", name) for name in names]
    with home.store.write() as db:
        directory.save(db, state := directory.Directory("list.csv", checksum="1"))
        directory.add_boards(db, state.id, listed)
    asyncio.run(planning.update_order(home, NOW))
    return listed


def due(home, now=NOW):
    with home.store.read() as db:
        return [board.slug for board, _ in scouting.due(db, "lever", now, 0, 10)]


@pytest.mark.parametrize(
    ("outcome", "summary", "days"),
    [
        ("nothing", Summary(9, ("US",), (PLANO,), ("registered-nurse",)), 1),
        ("nothing", Summary(9, ("US",), (PLANO,), ("pharmacist",)), 7),
        ("nothing", Summary(9, ("US",), (RENO,), ("registered-nurse",)), 7),
        ("nothing", Summary(9, ("US",), (RENO,), ("accountant",)), 30),
        ("nothing", Summary(9, ("DE",), (), ("registered-nurse",)), 30),
        ("failed", Summary(9), 3),
        ("dead", Summary(0), 120),
    ],
)
def test_a_board_is_looked_at_again_the_sooner_the_more_it_promises(user, outcome, summary, days):
    promise = promise_of(summary, interests_of(home_wanting(user, "registered nurse")))
    assert next_look_at(Look("key", outcome=outcome, promise=promise), NOW) == NOW + timedelta(days=days)


def test_names_give_the_first_order_and_summaries_that_of_a_changed_profile(either_database, user):
    home = home_wanting(user, "registered nurse")
    list_in_directory(home, "werk GmbH", "mercy Hospital", "plain")
    assert due(home) == ["mercy", "plain", "werk"]

    later = NOW + timedelta(days=30)
    seen = {"mercy": Summary(5, ("US",), (RENO,), ("surgeon",)), "werk": Summary(5, ("US",), (PLANO,), ("accountant",))}
    with home.store.write() as db:
        scouting.save(db, [Look(f"lever:{name}", NOW, "nothing", summary=seen[name], due_at=later) for name in seen])
    asyncio.run(planning.update_order(home, NOW))
    assert due(home) == ["plain"]
    home.close()

    home = home_wanting(user, "accountant")
    asyncio.run(planning.update_order(home, NOW))
    assert due(home) == ["werk", "plain", "mercy"]
    home.close()


def test_only_a_board_that_the_user_never_touched_goes_back_after_60_days_without_a_match(either_database, user):
    home = home_wanting(user, "registered nurse")
    listed = list_in_directory(home, "idle", "hiring", "added", "starred", "decided")
    for board in listed:
        with home.store.write() as db:
            scouting.save(db, [Look(board.key, NOW, "match")])
            stored = scouting.start_watching(db, board, NOW)
        title = "Registered Nurse" if board.slug == "hiring" else "Welder"
        posting = Posting(board.slug, title, f"{board.url}/1", board.slug, "Dallas, TX", "<p>Join us.</p>")
        Intake(home, catalogue()).ingest(Listing(stored, "ok", postings=[posting]))
    user("score")
    user("boards", "add", "https://jobs.lever.co/added")
    user("boards", "star", "starred")
    user("mark", "https://jobs.lever.co/decided/1", "interested")

    def watched_after(days):
        planning.tidy(home, NOW + timedelta(days=days))
        with home.store.read() as db:
            return {board.slug for board in boards.watched(db)}

    assert len(watched_after(59)) == 5
    assert watched_after(61) == {"hiring", "added", "starred", "decided"}
    assert due(home, NOW + timedelta(days=63)) == ["idle"]

    # The returned board is not taken for one that has moved, and does not hide a namesake's match.
    with home.store.write() as db:
        assert not identities.latest_abandoned_boards(db, 10)
        namesake = boards.stored(db, Board("greenhouse", "idle", "https://job-boards.greenhouse.io/idle"))
    rows = [
        Posting(str(number), title, f"{namesake.url}/jobs/{number}", "idle", "Dallas, TX", "<p>Care for us.</p>")
        for number, title in enumerate(["Welder", "Registered Nurse"], 1)
    ]
    Intake(home, catalogue()).ingest(Listing(namesake, "ok", postings=rows))
    user("score")
    assert rows[1].url in {posting["url"] for posting in user.json("review")}
    home.close()


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://acme.wd5.myworkdayjobs.com/Careers", '"searchText": "R&D \\"nurse\\", ICU"'),
        ("https://careers-acme.icims.com/jobs", "searchKeyword=R%26D+%22nurse%22%2C+ICU"),
        ("https://acme.eightfold.ai/careers?domain=acme.example", "query=R%26D+%22nurse%22%2C+ICU"),
        (
            "https://recruiting.ultipro.com/ACM1000/JobBoard/0a1b2c3d-0000-4000-8000-000000000000",
            '"QueryString": "R&D \\"nurse\\", ICU"',
        ),
    ],
)
def test_search_words_stay_text_in_a_source_s_own_search(url, expected):
    board = catalogue().board_at(url)
    spider = catalogue().spiders[board.source]()
    request = spider.search_request(spider.list_request(board, 0), board, 'R&D "nurse", ICU')
    assert expected in request.url + request.body.decode()
