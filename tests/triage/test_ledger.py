import json
from datetime import datetime

import openpyxl
import pytest

from jobspiders.store import postings
from jobspiders.triage.statuses import status_of
from tests.triage.jobs import decisions, history, job, url

STATUSES = {
    "applied": "Applied; SUBMITTED; Application sent; under_review; No response; Ghosted; Awaiting reply; Yes; ✅",
    "interviewing": "Interview; Phone Screen; phoneScreen; OA; 2nd round; Onsite; Awaiting interview; Take-home",
    "offer": "Offer; Offered 🎉; Accepted; Hired; Zusage",
    "rejected": "Rejected after interview; Not selected; No offer; Failed OA; Declined; Not moving forward; Absage",
    "withdrawn": "Withdrew; Offer declined; Declined offer; I withdrew",
    "unsent": "Not applied; To apply; Haven't applied; Wishlist; Bookmarked; failed; dry_run; No; Not interested",
    "unsure": "Pending; In progress; Closed",
    None: "Banana; ",
}


@pytest.fixture
def take(user):
    return lambda text, *options, status=0: (
        user("ledger", "import", user.write("a.csv", text), *options, status=status).output
    )


def summary(user):
    return [(each["company"], each["stage"], (each["applied_at"] or "")[:10]) for each in user.json("ledger", "list")]


@pytest.mark.parametrize(("status", "words"), STATUSES.items())
def test_status_words(status, words):
    assert {word: status_of(word) for word in words.split("; ")} == dict.fromkeys(words.split("; "), status)


@pytest.mark.parametrize(
    "text",
    [
        f"url,company,title,applied_at,status\n{url(1)},Quillmark,DE,2025-11-23,interviewing\n,Fern,Baker,2025-11-03,\n",
        "My applications\n\nFIRMA;Stelle;Link;Beworben am;Stand\n;;;;\n"
        "Quillmark;DE;quillmark.example/open?gh_jid=5120001;23.11.2025;Gespräch\nFern;Baker;N/A;03.11.2025;Beworben\n",
        "Title,Company,Date Posted,Date Applied,Job Link,External Job link,Outcome\n"
        f"DE,Quillmark,1/1/2025,11/23/2025,https://www.linkedin.com/jobs/view/41,{url(1)}?gh_src=x,Interview\n"
        "Baker,Fern,1/1/2025,11/3/2025,https://www.linkedin.com/jobs/view/42,Easy Applied,\n"
        "Cook,Moss,1/1/2025,Pending,https://www.linkedin.com/jobs/view/43,Skipped,\n",
        json.dumps({"jobUrl": url(1), "timestamp": "2025-11-23T09:00:00Z", "success": True, "stage": "phone_screen"})
        + '\n{"company": "Fern", "timestamp": 1762160400, "success": true}'
        + '\n{"company": "Moss", "timestamp": 1762160400, "success": false}',
    ],
)
def test_files_as_they_are_kept(user, read_board, take, text):
    read_board(job(1))
    assert "2 new, 0 changed, 0 already known; 1 with a stored posting" in take(text)
    assert summary(user) == [("Quillmark", "interviewing", "2025-11-23"), ("Fern", "applied", "2025-11-03")]
    assert decisions(user) == {"Data Engineer": "interviewing"}
    before = user.json("ledger", "list")
    assert "0 new, 0 changed, 2 already known" in take(text)
    assert user.json("ledger", "list") == before


def test_a_workbook_with_linked_titles(user, read_board, tmp_path):
    read_board(job(1))
    book = openpyxl.Workbook()
    book.active.append(["Company", "Position", "Applied"])
    book.active.append(["Quillmark", "DE", datetime.fromisoformat("2025-11-03")])
    book.active["B2"].hyperlink = url(1)
    book.save(tmp_path / "a.xlsx")
    user("ledger", "import", tmp_path / "a.xlsx")
    assert (summary(user), decisions(user)) == ([("Quillmark", "applied", "2025-11-03")], {"Data Engineer": "applied"})


def test_an_ambiguous_date_stops_the_import(user, take):
    text = "company,date applied\nFern,03/04/2025\n"
    message = take(text, status=1)
    assert "line 2: '03/04/2025'" in message and "--date-order" in message
    assert summary(user) == []
    take(text, "--date-order", "dmy")
    assert summary(user) == [("Fern", "applied", "2025-04-03")]


def test_doubtful_rows_are_named(user, take):
    output = take("company,status,date applied\nA,Banana,\nB,Banana,2025-11-03\nC,applied,soon\nD,saved,\n,applied,\n")
    assert 'line 2 is skipped: "Banana" does not say whether you applied' in output
    assert "line 4: 'soon' is not a date" in output
    assert "1 row not applied to, and 2 skipped" in output
    assert summary(user) == [("B", "applied", "2025-11-03"), ("C", "applied", "")]


def test_a_changed_status_adds_history_and_never_goes_back(user, read_board, take):
    read_board(job(1))
    row = f"url,date applied,status,updated,notes\n{url(1)},2025-11-03,"
    take(row + "applied,,")
    assert "0 new, 1 changed" in take(row + "offer,2025-11-20,good pay")
    take(row + "interview,2025-11-10,")
    take(row + "applied,,")
    assert history(user.json("ledger", "list")[0]) == [
        ("applied", "2025-11-03", None),
        ("interviewing", "2025-11-10", None),
        ("offer", "2025-11-20", "good pay"),
    ]
    assert decisions(user) == {"Data Engineer": "offer"}
    user("mark", url(1), "archived")
    take(row + "offer,2025-11-20,good pay")
    assert decisions(user) == {"Data Engineer": "archived"}


def test_a_column_named_state_may_hold_a_place_or_a_status(user, take):
    take("company,state\nA,CA\nB,failed\nC,rejected\n")
    assert summary(user) == [("A", "applied", ""), ("C", "rejected", "")]


@pytest.mark.parametrize(
    ("first", "second", "applications"),
    [
        ("Fern,Baker,,2025-11-03", "FERN Ltd.,baker,,2025-11-03", 1),
        ("Fern,Baker,,2025-11-03", "Fern,Baker,,2025-12-09", 2),
        ("Fern,Baker,,", "Fern,Baker,,2025-12-09", 1),
        ("Fern,,,2025-11-03\nFern,,,2025-11-03", "Fern,,,2025-11-03\nFern,,,2025-11-03", 2),
        ("Fern,Baker,,2025-11-03", "Fern,Baker,https://fern.example/7,2025-11-03", 1),
        ("Fern,Baker,https://fern.example/7,", "Fern,Baker,https://fern.example/8,", 2),
        ("Fern,Baker,https://fern.example/careers,", "Fern,Cook,https://fern.example/careers,", 2),
        (f"Quillmark,DE,{url(1)},", f"Quillmark,Data Engineer,{url(1)}?gh_src=a,", 1),
    ],
)
def test_which_rows_are_one_application(user, take, first, second, applications):
    for rows in (first, second, first, second):
        take(f"company,title,url,date\n{rows}\n")
    assert len(summary(user)) == applications


@pytest.mark.parametrize("link", [url(1), "https://quillmark.example/jobs/data"])
@pytest.mark.parametrize("posting_first", [True, False])
def test_joins_by_url_with_its_own_date(user, home, read_board, take, link, posting_first):
    steps = [lambda: take(f"url,date\n{link},2025-11-03\n"), lambda: read_board(job(1, url=link))]
    for step in reversed(steps) if posting_first else steps:
        step()
    [application] = user.json("ledger", "list")
    with home.store.read() as db:
        [record] = postings.by_ids(db, [application["posting_id"]])
    assert (application["title"], record.decision) == ("Data Engineer", "applied")
    assert f"{record.decided_at:%Y-%m-%d}" == "2025-11-03"
    assert "0 new, 0 changed" in take(f"url,date\n{link},2025-11-03\n")


def test_a_row_without_a_url_moves_on_what_was_marked(user, read_board, take):
    read_board(job(1))
    user("mark", url(1), "applied", "--date", "2025-11-03")
    take("company,title,date,status\nQuillmark,Data Engineer,2025-11-03,Rejected\n")
    assert (summary(user), decisions(user)) == (
        [("Quillmark", "rejected", "2025-11-03")],
        {"Data Engineer": "rejected"},
    )


def test_an_application_stays_with_its_posting_when_the_url_is_used_again(user, read_board, take):
    link = "https://quillmark.example/jobs/data"
    read_board(job(1, url=link), read_at=datetime.fromisoformat("2025-11-01T00:00Z"))
    take(f"url,status\n{link},applied\n")
    read_board(job(2, "Data Lead", url=link))
    take(f"url,status\n{link},rejected\n")
    assert decisions(user) == {"Data Engineer": "rejected", "Data Lead": None}


def test_remove_gives_the_posting_back(user, read_board, take):
    read_board(job(1))
    take(f"url,company\n{url(1)},\n,Fern\n")
    assert "No application has the number 9" in user("ledger", "remove", 1, 9, status=1).output
    user("ledger", "remove", 1)
    assert (summary(user), decisions(user)) == ([("Fern", "applied", "")], {"Data Engineer": None})
