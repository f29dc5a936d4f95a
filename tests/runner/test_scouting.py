"""Whole scouting runs against the stand-in."""

from datetime import timedelta

from jobspiders.items import utc_now
from jobspiders.store import scouting
from standin import Board, Job, directory

PROFILE = "---\nprefilter:\n  roles: [{role}]\n  near: ['Dallas, TX']\n  remote: never\n---\n"


def other_jobs(number):
    return [Job("Forklift Operator", "Reno, NV") for _ in range(number)]


def publish(user, *boards):
    user.web.boards.extend(boards)
    user.web.pages |= directory.pages(boards)
    user.write("profile.md", PROFILE.format(role="registered nurse"))


def scout(user, *options):
    user.web.hits.clear()
    return user.spawn("boards", "scout", *options).stdout


def watched(user):
    return {board["slug"].partition(".")[0] for board in user.json("boards", "list")}


def test_boards_with_a_match_become_watched_and_the_others_leave_only_a_summary(user, web, home):
    buried = Job("Registered Nurse, ICU", "Plano, TX", posted=utc_now() - timedelta(days=20))
    publish(
        user,
        Board("greenhouse", "clinic", [Job("Registered Nurse", "Dallas, TX"), *other_jobs(2)]),
        Board("workday", "hospital", [*other_jobs(45), buried]),
        Board("workday", "depot", other_jobs(100)),
        Board("ashby", "faraway", [Job("Registered Nurse", "Seattle, WA")]),
        Board("ashby", "ledgers", [Job("Accountant", "Dallas, TX")]),
        Board("greenhouse", "gone", fault="404"),
    )

    output = scout(user)

    assert "Looked at 6 of 6 boards; 2 hire for this." in output
    assert "Registered Nurse, ICU" in output
    assert watched(user) == {"clinic", "hospital"}
    assert {posting["title"] for posting in user.json("review")} == {"Registered Nurse", "Registered Nurse, ICU"}
    assert "Accountant" not in user.by_title()
    assert len([hit for hit in web.hits if hit.host.startswith("depot.") and "robots" not in hit.path]) == 2
    assert not web.overlaps()
    assert user.json("stats")["scouting"]["dead"] == 1
    with home.store.read() as db:
        summary = scouting.look_at(db, "ashby:ledgers").summary
    assert (summary.size, summary.countries, summary.occupations) == (1, ("US",), ("accountant",))
    assert [city.name for city in summary.cities] == ["Dallas"]

    user("boards", "remove", "clinic")
    user.write("profile.md", PROFILE.format(role="accountant, registered nurse"))
    user.write("config.toml", "[scouting]\nenabled = true\n")

    assert [match["title"] for match in user.run()["matches"]] == ["Accountant"]
    assert watched(user) == {"hospital", "ledgers"}
    assert not [hit for hit in web.hits if "/gone/" in hit.path or "/clinic/" in hit.path]


def test_throttling_pauses_the_whole_backend_and_the_budget_ends_the_day(user, web):
    throttled = [Board("personio", f"busy{number}", other_jobs(1), "Busy Inc", fault="429") for number in range(5)]
    publish(user, *throttled, *(Board("greenhouse", f"firm{number}", other_jobs(1)) for number in range(12)))
    user.write("config.toml", "[scouting]\ndaily_requests = 9\n")

    output = scout(user)

    status = user.json("stats")["scouting"]
    requests = [hit for hit in web.hits if "personio" in hit.host or "greenhouse" in hit.host]
    assert len({hit.host for hit in requests if "personio" in hit.host}) <= 1
    assert list(status["paused"]) == ["personio"]
    assert len(requests) == status["requests_today"] == 9
    assert (status["looked_at"], status["failed"]) == (6, 0)
    assert "Today's 9 requests are spent" in output
