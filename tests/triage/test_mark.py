import webbrowser
from datetime import UTC, datetime, timedelta

import pytest

from jobspiders.items import Pay
from tests.support import NEXT_YEAR
from tests.triage.jobs import decisions, history, job, siblings, url


def today():
    return datetime.now(UTC).date().isoformat()


def test_stages_build_one_application(user, read_board):
    read_board(job(1))
    user("mark", url(1), "applied", "--date", "3 Nov 2025", "--channel", "referral", "--note", "via Ada")
    user("decide", url(1), "Interviewing", "--date", "2025-11-10")
    user("mark", url(1), "interviewing")
    user("mark", url(1), "interviewing", "--date", "2025-11-17", "--notes", "second round")
    user("mark", url(1), "rejected", "--date", "2025-11-30")
    [application] = user.json("ledger", "list")
    assert [application[name] for name in ("company", "url", "channel", "stage")] == [
        "Quillmark",
        url(1),
        "referral",
        "rejected",
    ]
    assert history(application) == [
        ("applied", "2025-11-03", "via Ada"),
        ("interviewing", "2025-11-10", None),
        ("interviewing", "2025-11-17", "second round"),
        ("rejected", "2025-11-30", None),
    ]
    assert decisions(user) == {"Data Engineer": "rejected"}


def test_applied_again_corrects_the_date(user, read_board):
    read_board(job(1))
    began = today()
    user("mark", url(1), "applied")
    assert history(user.json("ledger", "list")[0]) in [[("applied", day, None)] for day in (began, today())]
    user("mark", url(1), "applied", "--date", "2025-11-03")
    assert history(user.json("ledger", "list")[0]) == [("applied", "2025-11-03", None)]


def test_only_clear_removes_an_application(user, read_board):
    read_board(job(1))
    user("mark", url(1), "applied")
    assert "stays in the ledger" in user("mark", url(1), "archived").output
    assert len(user.json("ledger", "list")) == 1
    user("mark", url(1), "clear", "--yes")
    assert user.json("ledger", "list") == []
    assert [posting["title"] for posting in user.json("review")] == ["Data Engineer"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["aplied"], 'Did you mean "applied"?'),
        (["applied", "--date", "03/04/2025"], "day first or month first"),
        (["applied", "--date", "2098-01-01"], "is in the future"),
        (["skipped", "--channel", "mail"], "Use it with `applied`"),
        (["zzzzzz", "skipped"], 'No posting has the id "zzzzzz"'),
    ],
)
def test_a_refused_mark_changes_nothing(user, read_board, arguments, message):
    read_board(job(1))
    assert message in user("mark", url(1), *arguments, status=1).output
    assert decisions(user) == {"Data Engineer": None}


def test_several_ids_and_siblings(user, read_board):
    read_board(job(1, location="Oslo"), *siblings("Leeds", "Cork", "Bern"))
    user("mark", url(90), "applied")
    assert "1 more posting" in user("mark", user.by_title()["Data Engineer"]["id"][:6], url(91), "dismissed").output
    assert decisions(user, "location") == {"Oslo": "skipped", "Leeds": "applied", "Cork": "skipped", "Bern": None}
    user("mark", url(91), "archived", "--siblings")
    assert decisions(user, "location") == {
        "Oslo": "skipped",
        "Leeds": "applied",
        "Cork": "archived",
        "Bern": "archived",
    }


def test_review_filters(user, read_board):
    scoring = "scoring: {queue_threshold: 0, groups: [{name: a, weight: 9, keywords: [intern]}]}"
    user.write("profile.md", f"---\nprefilter: {{exclude_titles: [chef]}}\n{scoring}\n---\n")
    old = job(1, location="Berlin, Germany", company="Ärzte AG")
    read_board(old, read_at=datetime.now(UTC) - timedelta(days=9))
    read_board(old, job(2, f"Intern (Summer {NEXT_YEAR})", location="Remote - US"), job(3, "Chef"))
    cases = {
        "": [f"Intern (Summer {NEXT_YEAR})", "Data Engineer"],
        "--limit 1": [f"Intern (Summer {NEXT_YEAR})"],
        "--company ärzte": ["Data Engineer"],
        "--title ENGINEER": ["Data Engineer"],
        "--title %": [],
        "--country EU": ["Data Engineer"],
        "--remote": [f"Intern (Summer {NEXT_YEAR})"],
        "--season summer": [f"Intern (Summer {NEXT_YEAR})"],
        "--min-score 9": [f"Intern (Summer {NEXT_YEAR})"],
        "--days 7": [f"Intern (Summer {NEXT_YEAR})"],
        "--status filtered": ["Chef"],
        "--status applied": [],
    }
    assert {case: [posting["title"] for posting in user.json("review", *case.split())] for case in cases} == cases
    assert "is not a country" in user("review", "--country", "Atlantiss", status=1).output


def test_a_limit_never_splits_siblings(user, read_board):
    read_board(*siblings("Leeds", "Cork"))
    assert len(user.json("review", "--limit", 1)) == 2


def test_show(user, read_board, zone):
    zone("America/New_York")
    deadline, text = (
        datetime.fromisoformat("2025-02-10T23:59:00-08:00"),
        "<p>We cannot sponsor visas.</p><p>Use SQL.</p>",
    )
    read_board(job(1, deadline=deadline, description_html=text, pay=Pay(30, 30, "USD", "hour")))
    user("mark", url(1), "applied", "--date", "2025-11-03", "--channel", "mail", "--note", "via Ada")
    lines = user("show", url(1)).output.splitlines()
    assert "Deadline     2025-02-10 23:59 UTC-08:00 (2025-02-11 02:59 EST here)" in lines
    assert 'Sponsorship  refused  "We cannot sponsor visas."' in lines
    assert '2025-11-03   applied through mail  "via Ada"' in lines
    assert "You marked it applied on 2025-11-03. Your note: via Ada" in lines
    assert lines[-1] == "Use SQL."


@pytest.mark.parametrize(
    ("link", "opened"),
    [
        (url(1), [url(1)]),
        ("javascript:alert(1)", []),
        ("file:///tmp/job.html", []),
        ("mailto:a@b.example", []),
        ("", []),
    ],
)
def test_open_takes_web_links_only(user, read_board, monkeypatch, link, opened):
    calls = []
    monkeypatch.setattr(webbrowser, "open", calls.append)
    read_board(job(1, url=link))
    user("open", user.postings()[0]["id"], status=0 if opened else 1)
    assert calls == opened
