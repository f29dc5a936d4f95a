import pytest

from jobspiders.store import directory, spend
from tests.delivery.radar import job


def follow(radar, outcomes, minutes=70):
    """The subject that is sent after each read of one board."""
    subjects, jobs = [], [job()]
    radar.read(jobs)
    radar.deliver()
    for outcome in outcomes.split():
        radar.wait(minutes=minutes)
        radar.read(jobs if outcome in ("ok", "partial") else [], outcome)
        subjects.append(radar.deliver().sent.get("email"))
    return subjects


FAILED, IN_PART = "1 board failed", "1 board is read only in part"


@pytest.mark.parametrize(
    ("outcomes", "subjects"),
    [
        ("not_run ok not_run ok", [None, None, None, None]),
        ("not_run not_run unparseable not_run", [None, FAILED, None, None]),
        ("not_run not_run ok unparseable unparseable", [None, FAILED, None, None, FAILED]),
        ("partial ok partial unchanged", [None, None, None, None]),
        ("partial partial partial not_run partial partial", [None, IN_PART, None, None, None, None]),
        ("partial partial ok partial partial", [None, IN_PART, None, None, IN_PART]),
        ("empty empty empty", [None, None, None]),
    ],
)
def test_each_incident_is_reported_once(mailed, outcomes, subjects):
    assert follow(mailed, outcomes) == subjects


def test_a_board_that_stays_empty_is_reported_unless_it_always_was(mailed):
    for _ in range(3):
        mailed.wait(days=1)
        mailed.read(outcome="empty", slug="never-hired")
    assert follow(mailed, "empty empty empty", minutes=24 * 60) == [None, "1 board has gone empty", None]


def test_a_digest_that_is_asked_for_tells_of_one_failure_and_tells_it_first(mailed, inbox):
    mailed.find([job("Night Analyst")])
    mailed.read(outcome="not_run", slug="fernwick", reason="HTTP 503 <b>")
    mailed.deliver(force=True)
    [mail] = inbox.mails
    assert mail.message["Subject"] == "1 board failed · 1 new match"
    assert mail.text.startswith("⚠ 1 board failed\n• Fernwick (lever): HTTP 503 <b>\n\n60 · Night Analyst")
    assert mail.html.index("HTTP 503 &lt;b&gt;") < mail.html.index("Night Analyst")


def test_many_dead_boards_are_a_count_and_those_that_matter_most(mailed, inbox):
    mailed.read([job(company="Wrenvale")], slug="wrenvale")
    mailed.deliver()
    for slug in [*(f"dead-{number}" for number in range(60)), "wrenvale"]:
        mailed.read(outcome="not_run", slug=slug, reason="HTTP 404")
    mailed.deliver(force=True)
    lines = inbox.mails[1].text.splitlines()
    assert (len(lines), lines[:2]) == (12, ["⚠ 61 boards failed", "• Wrenvale (lever): HTTP 404"])
    assert lines[-1].startswith("• And 51 more")
    assert mailed.deliver(force=True).summary is None


@pytest.mark.parametrize(("kind", "subject"), [("cap", "Spend cap reached"), ("outage", "Scoring has stopped")])
def test_a_scoring_fault_is_reported_once_it_is_accepted(mailed, inbox, kind, subject):
    for room in (0, 1, 1):
        inbox.room = room
        with mailed.home.store.write() as db:
            spend.record_fault(db, kind, "What to do.", mailed.now)
        mailed.deliver()
        mailed.wait(hours=2)
    assert inbox.subjects == [subject]
    assert "What to do." in inbox.mails[0].text


def test_a_tracker_that_keeps_failing_is_reported_once(radar, inbox):
    radar.configure(inbox.settings() + '[tracker]\nrepository = "missing.git"')
    for _ in range(5):
        radar.deliver()
        radar.wait(hours=2)
    assert inbox.subjects == ["Sending to tracker keeps failing"]


def test_a_directory_that_cannot_be_updated_is_reported_once(mailed, inbox):
    with mailed.home.store.write() as db:
        directory.save(db, directory.Directory("https://ada:hush@lists.example/boards.csv", problem="HTTP 503"))
    for _ in range(2):
        mailed.deliver()
        mailed.wait(hours=2)
    assert inbox.subjects == ["The directory cannot be updated"]
    assert "HTTP 503" in inbox.mails[0].text and "hush" not in inbox.mails[0].text
