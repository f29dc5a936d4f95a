import csv
import io
from datetime import UTC, date, datetime, timedelta

import icalendar
import pytest

from jobspiders.items import utc_now
from jobspiders.store import agenda
from jobspiders.store.ledger import Application, Step
from tests.support import User
from tests.triage.jobs import decisions, job, url

ADD = ("ledger", "add", "--company", "Quillmark", "--title", "Nurse")


def listed(user):
    return user.json("ledger", "list")


def test_an_application_made_elsewhere_is_moved_renamed_and_undone(user):
    user(*ADD, "--url", "quillmark.example/jobs/7", "--date", "2026-02-03")
    assert "Already in the ledger as 1" in user(*ADD, "--url", "https://quillmark.example/jobs/7").output
    states = [[], listed(user)]
    for command in (
        ("mark", "https://quillmark.example/jobs/7?utm_source=x", "interviewing", "--date", "2099-01-05"),
        ("ledger", "edit", "1", "--company", "Larkfield", "--pay", "$41 an hour"),
        ("mark", "1", "offer", "--note", "By phone"),
        ("mark", "1", "clear", "--yes"),
    ):
        user(*command)
        states.append(listed(user))
    [offer] = states[-2]
    assert (offer["company"], offer["pay"], offer["applied_at"][:10]) == ("Larkfield", "$41 an hour", "2026-02-03")
    assert [step["stage"] for step in offer["history"]] == ["applied", "interviewing", "offer"]
    for expected in reversed(states[:-1]):
        user("undo")
        assert listed(user) == expected


def test_a_link_finds_its_posting_now_or_later(user, read_board):
    read_board(job(1, "Nurse"))
    user("ledger", "add", "--url", url(1))
    user("ledger", "add", "--url", url(2))
    read_board(job(1, "Nurse"), job(2, "Midwife"))
    user("mark", "2", "rejected")
    assert decisions(user) == {"Nurse": "applied", "Midwife": "rejected"}


@pytest.mark.parametrize(
    ("title", "is_flagged"),
    [("Senior Nurse - ICU", True), ("ICU Nurse, Sr. (m/f/d)", True), ("Nurse - ICU", False), ("Senior Nurse", False)],
)
def test_a_job_with_the_company_and_title_of_an_application_is_flagged(user, read_board, title, is_flagged):
    user("ledger", "add", "--company", "The Quillmark Co.", "--title", "Sr Nurse, ICU")
    read_board(job(1, title, company="Quillmark"), job(2, title, company="Larkfield"))
    assert {each["company"]: each["applied_earlier"] for each in user.postings()} == {
        "Quillmark": is_flagged,
        "Larkfield": False,
    }


def test_an_export_is_safe_in_a_spreadsheet_and_imports_back_whole(user, web, tmp_path):
    rows = (
        "Company,Role,Date applied,Source,Salary,Follow up,=Mood,Notes,Comments,Interview\n"
        '=cmd(),Nurse,2026-02-03,referral,+41,2026-02-20,\'=good,"one\ntwo",too,maybe\n'
        "Müller,Welder,2026-02-04,,,,@home,,,2026-02-11\n"
    )
    user.write("mine.csv", rows)
    user("ledger", "import", user.home / "mine.csv")
    assert listed(user)[1]["extra"] == {"=Mood": "=good", "Comments": "too", "Interview": "maybe"}
    user("mark", "2", "interviewing", "--note", "-second round")
    user("ledger", "edit", "2", "--contacts", "'+49 30 1234", "--deadline", "2026-03-01", "--cv-version", "v2")
    user("ledger", "export", "-o", path := tmp_path / "out.csv")
    cells = [cell for row in csv.reader(io.StringIO(path.read_text("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    other = User(tmp_path / "other", web)
    other("init", "--empty")
    other("ledger", "import", path)
    assert [each | {"id": 0} for each in listed(other)] == [each | {"id": 0} for each in listed(user)]
    assert "0 new, 0 changed, 2 already known" in user("ledger", "import", path).output
    assert user("ledger", "funnel").output.splitlines() == [
        "not recorded: 1 applied, 1 answered (100%), 1 interview, 0 offers",
        "referral: 1 applied, 0 answered (0%), 0 interviews, 0 offers",
        "All: 2 applied, 1 answered (50%), 1 interview, 0 offers",
    ]


@pytest.mark.parametrize(
    ("stage", "days_ago", "expected"),
    [("applied", 3, ["Follow up"]), ("applied", 29, []), ("interviewing", -2, ["Interview"]), ("rejected", 3, [])],
)
def test_what_comes_next(stage, days_ago, expected):
    now = datetime(2026, 3, 2, 9, tzinfo=UTC)
    application = Application(stage=stage, history=[Step(stage, now - timedelta(days=days_ago))])
    assert [event.what for event in agenda.events_of(application, now)] == expected


def test_a_time_without_a_zone_is_the_users_own(user, zone):
    zone("America/Chicago")
    user(*ADD)
    user("mark", "1", "interviewing", "--date", "2099-01-05 14:30")
    assert "Next: Interview, 5 Jan 2099 at 14:30" in user("ledger", "list").output
    assert "DTSTART:20990105T203000Z" in user("ledger", "calendar").output


def test_the_calendar_has_next_steps_and_the_deadlines_of_starred_jobs(user, read_board):
    deadline = utc_now().replace(hour=17) + timedelta(days=9)
    read_board(job(1, "Midwife", company="Larkfield", deadline=deadline), job(2, "Porter", deadline=deadline))
    user("mark", url(1), "starred")
    user(*ADD, "--next-step", "Call Dana; ask, nicely", "--next-step-on", "2099-01-05")
    events = icalendar.Calendar.from_ical(user("ledger", "calendar").output).walk("VEVENT")
    assert [(each["summary"], each.decoded("dtstart")) for each in events] == [
        ("Last day to apply: Midwife at Larkfield", deadline),
        ("Call Dana; ask, nicely: Nurse at Quillmark", date(2099, 1, 5)),
    ]


def test_importing_again_overwrites_nothing_and_each_import_is_undone_and_redone(user, tmp_path):
    path, states = tmp_path / "mine.csv", [[]]
    for row in ("$41,Call,2026-02-20,keen,Ines,applied", "$45,Visit,2026-03-01,unsure,Ines and Dana,rejected"):
        path.write_text(f"Company,Role,Pay,Next step,Follow up,Mood,Team,Status\nQuillmark,Nurse,{row}\n", "utf-8")
        user("ledger", "import", path)
        states.append(listed(user))
    assert "0 changed, 1 already known" in user("ledger", "import", path).output
    [nurse] = states[-1]
    assert (nurse["pay"], nurse["next_step"], nurse["stage"]) == ("$41", "Visit", "rejected")
    assert nurse["extra"] == {
        "Mood": "keen",
        "Mood (2)": "unsure",
        "Team": "Ines and Dana",
        "Earlier next step": "Call",
        "Pay in the imported file": "$45",
    }
    for change, expected in (("2", 1), ("1", 0), ("4", 1), ("3", 2)):
        user("undo", change)
        assert listed(user) == states[expected]
