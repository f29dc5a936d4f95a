from datetime import timedelta

import pytest

from jobspiders.home import Home
from jobspiders.ingest import mail_board as intake
from jobspiders.items import utc_now
from jobspiders.spiders.registry import catalogue
from tests.alerts import mails
from tests.alerts.mails import STEPSTONE, mail, stepstone_card

FRIEND = mail("friend@example.org", "Lunch?\n\nFrom noon on, if you like.")
DIGEST = mail(STEPSTONE, html=stepstone_card("Disponent"))
MBOX = b"".join(b"From - Sat Jan  2 08:00:00 2027\n" + each + b"\n" for each in (mails.linkedin(1, 2), FRIEND, DIGEST))


def saved(user, name, raw):
    path = user.home / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(raw)
    return path


@pytest.mark.parametrize(
    "raw",
    [
        MBOX,
        b"\xef\xbb\xbf" + MBOX.replace(b"\n", b"\r\n"),
        MBOX.replace(b"- Sat Jan  2 08:00:00", b"17@xxx Sat Jan 02 08:00:00 +0000"),
    ],
    ids=["plain", "windows", "takeout"],
)
def test_an_mbox_is_read_once(user, raw):
    path = saved(user, "Alerts", raw)
    assert user("import", path).stdout == "3 mails, 2 alerts, 3 jobs: 3 new, of which 3 pass.\n"
    assert "0 new" in user("import", path).stdout
    assert user.by_title()["Analyst 1"]["url"] == "https://www.linkedin.com/jobs/view/1/"


def test_a_folder_keeps_a_jobs_text_and_reports_what_it_cannot_read(user):
    files = {
        "a.eml": mails.stepstone_single("Disponent"),
        "cur/b": DIGEST,
        "c.EML": mail(STEPSTONE, "New"),
        "d.png": b"\x89",
    }
    for name, raw in files.items():
        saved(user, f"saved/{name}", raw)
    result = user("import", user.home / "saved")
    assert result.stdout.startswith("3 mails, 3 alerts, 1 job: 1 new")
    assert "Stepstone's alert of 2027-01-02 08:00 UTC in c.EML: no job was found" in result.stderr
    user("import", user.home / "saved/cur/b")
    assert "Du planst <Touren>." in user("show", user.postings()[0]["id"]).stdout


def test_a_personal_link_is_opened_and_never_shown(user, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda url: opened.append(url) or True)
    user("import", saved(user, "alerts.mbox", MBOX))
    job = user.by_title()["Disponent"]["id"]
    commands = [
        ("review",),
        ("show", job),
        ("why", job),
        ("open", job),
        ("mark", job, "applied"),
        ("ledger", "list"),
        ("export",),
    ]
    assert [command for command in commands if "SECRET" in user(*command).output] == []
    assert opened == ["https://click.stepstone.de/f/a/SECRET1"]


def test_a_job_joins_a_known_posting_by_its_link_alone(user):
    known = {"title": "Analyst 2", "company": "Quillmark", "location": "Leeds"}
    user.import_(known, known | {"title": "Analyst", "url": "https://uk.linkedin.com/jobs/view/analyst-1?refId=x"})
    assert "2 jobs: 1 new" in user("import", saved(user, "a.eml", mails.linkedin(1, 2))).stdout


def test_imported_jobs_close_by_age(user, monkeypatch):
    user("import", saved(user, "a.eml", mails.linkedin(1)))
    for days, listed in ((2, 1), (29, 1), (33, 0)):
        monkeypatch.setattr(intake, "utc_now", lambda days=days: utc_now() + timedelta(days=days))
        home = Home(user.home)
        intake.close_old_mail_postings(home, catalogue())
        home.close()
        assert len(user.postings()) == listed


@pytest.mark.parametrize(
    ("name", "raw", "status", "words"),
    [
        ("a.eml", b"", 1, "contains no readable mail"),
        ("a.eml", mail(STEPSTONE, "New"), 1, "No job could be read"),
        ("a.csv", b"From: my notes\ntitle,company\nClerk,Quillmark\n", 0, "1 row: 1 new"),
    ],
    ids=["empty", "new-layout", "table"],
)
def test_files_without_jobs_from_mail(user, name, raw, status, words):
    assert words in user("import", saved(user, name, raw), status=status).output


def test_running_a_source_that_is_not_set_up_says_what_it_needs(user):
    result = user.spawn("run", "alerts", "lever")
    assert "Add [alerts] to config.toml" in result.stderr
    assert "There is no lever board to read" in result.stderr
    assert "no boards" not in result.stdout
