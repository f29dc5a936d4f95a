import pytest

from jobspiders.parsing.dates import parse_time
from tests.triage.jobs import decisions, history, job, siblings


@pytest.fixture
def queue(read_board):
    """Oslo, then Leeds and Cork as one entry, then Bern."""
    postings = [job(1, location="Oslo"), *siblings("Leeds", "Cork"), job(2, "Baker", location="Bern")]
    for day, posting in enumerate(postings):
        posting.posted_at = parse_time(f"2025-11-{20 - day}")
    read_board(*postings)


@pytest.mark.parametrize(
    ("keys", "decided"),
    [
        ("", {}),
        ("is*", {"Oslo": "interested", "Leeds": "skipped", "Cork": "skipped", "Bern": "starred"}),
        ("X\n?tqs", {"Oslo": "archived"}),
        (" a2s", {"Cork": "applied", "Bern": "skipped"}),
        (" a7q", {}),
        ("usu", {}),
        ("ssuui", {"Oslo": "interested"}),
        (" ui", {"Oslo": "interested"}),
        ("  suiq", {"Bern": "interested"}),
    ],
)
def test_keys(user, queue, keys, decided):
    user("triage", input=keys)
    assert {place: decision for place, decision in decisions(user, "location").items() if decision} == decided


def test_a_note_goes_with_the_decision(user, queue):
    user("triage", input="nvia Ada\nanNight shifts\nsq")
    notes = {posting["location"]: posting["note"] for posting in user.postings()}
    assert notes == {"Oslo": "via Ada", "Leeds": "Night shifts", "Cork": "Night shifts", "Bern": None}
    assert history(user.json("ledger", "list")[0])[0][::2] == ("applied", "via Ada")


def test_undo_takes_back_the_application_and_the_note(user, queue):
    before = user.by_title()
    user("triage", input="nvia Ada\nauuq")
    assert (user.by_title(), user.json("ledger", "list")) == (before, [])
