from datetime import UTC, datetime

import pytest

from jobspiders.store import digests, pending, postings
from tests.triage.jobs import job, siblings, url

BOARD = "https://boards.greenhouse.io/quillmark"
NOON = datetime(2025, 11, 3, 12, tzinfo=UTC)


@pytest.fixture
def why(user):
    def ask(reference):
        findings = user.json("why", reference)["findings"]
        assert all(finding["advice"] for finding in findings)
        return {finding["code"]: finding["text"] for finding in findings}

    return ask


@pytest.mark.parametrize(
    ("link", "answer"),
    [
        (url(1), "not_watched"),
        ("https://quillmark.example/open?gh_jid=5120001", "not_watched"),
        ("https://www.linkedin.com/jobs/view/4100200300", "linkedin_only"),
        ("https://www.indeed.com/viewjob?jk=ab12", "aggregator"),
    ],
)
def test_unknown_urls(user, link, answer):
    assert user.json("why", link)["answer"] == answer


def test_the_board_explains_a_missing_posting(user, read_board, why):
    assert "jobspiders boards add https://" in user("why", url(2)).output
    user("boards", "add", BOARD)
    assert list(why(url(2))) == ["not_read"]
    read_board(outcome="not_run", reason="HTTP 503", read_at=NOON)
    assert why(url(2))["board_failing"].endswith("failing since 2025-11-03 12:00 UTC: HTTP 503.")
    read_board(job(1), outcome="partial", reason="page 2 failed")
    assert why(url(2))["board_partial"].endswith("page 2 failed.")
    read_board(job(1))
    assert (list(why(url(2))), list(why(BOARD))) == (["not_listed"], ["not_a_job"])
    user("boards", "remove", BOARD)
    assert list(why(url(2))) == ["not_watched"]


def test_filters_and_scores(user, read_board, why):
    scoring = "scoring: {groups: [{name: data, weight: 50, keywords: [data]}]}"
    user.write("profile.md", f"---\nprefilter: {{exclude_titles: [senior]}}\n{scoring}\n---\n")
    read_board(job(1, "Senior Analyst"), job(2, "Baker"), job(3))
    user.import_({"title": "Data Analyst", "url": "https://www.linkedin.com/jobs/view/41"})
    assert why(url(1)) == {"filtered": 'It was filtered by exclude_titles: "Senior".'}
    low = "Your criteria scored it 0 of 50, and the queue starts at 30, so it is dismissed. Reason: no criterion is met"
    assert why(url(2)) == {"scored_low": low}
    assert list(why(url(3))) == ["queued", "unsent"]
    assert list(why("https://www.linkedin.com/jobs/view/41")) == ["linkedin_only", "unsent"]


def test_waiting(user, read_board, why):
    user.env["ANTHROPIC_API_KEY"] = "test"
    user.write("profile.md", "Data work.")
    link = "https://jobs.smartrecruiters.com/Quillmark/5120002"
    read_board(job(1))
    read_board(job(2, "Porter", url=link, description_html=None), url="https://jobs.smartrecruiters.com/Quillmark")
    ids = {posting["source"]: posting["id"] for posting in user.postings()}
    assert list(why(ids["greenhouse"])) == ["waiting_for_claude"]
    assert list(why(ids["smartrecruiters"])) == ["waiting_for_text"]


def test_claudes_low_score(user, home, read_board, why):
    read_board(job(1))
    with home.store.write() as db:
        [[record]] = postings.everything(db)
        record.claude_score, record.reasoning = 50, "Needs Scala."
        postings.save(db, [record], "claude_score", "reasoning")
    low = "Claude scored it 50 of 100, and the queue starts at 60, so it is pending. Reason: Needs Scala."
    assert why(record.id) == {"scored_low": low}


def test_closed_and_reposted(user, read_board, why):
    read_board(job(1))
    user("mark", url(1), "skipped")
    for _ in range(3):
        read_board(job(2))
    assert list(why(url(1))) == ["decided", "closed", "reposted"]
    assert why(url(2))["repost"].endswith("which you marked skipped.")


def test_delivered_as_a_sibling_under_another_url(user, home, read_board, why):
    read_board(*siblings("Leeds", "Cork"))
    ids = [posting["id"] for posting in user.postings()]
    with home.store.write() as db:
        digests.accepted(db, "email", ids, [], NOON)
        pending.mark_shown(db, ids, NOON)
    found = why("https://quillmark.example/open?gh_jid=5120090")
    assert list(found) == ["queued", "sent", "shown", "sibling", "other_url"]
    assert found["sent"].startswith("It was sent in the digest of 2025-11-03 12:00 UTC by email.")
    assert found["sibling"].endswith("(Cork).")


@pytest.mark.parametrize("command", ["why", "show"])
def test_a_reason_is_printed_once(user, read_board, command):
    scoring = "scoring: {groups: [{name: data, weight: 50, keywords: [data]}]}"
    user.write("profile.md", f"---\nprefilter: {{exclude_titles: [senior]}}\n{scoring}\n---\n")
    read_board(job(1, "Senior Analyst"), job(2, "Baker"))
    assert user(command, url(1)).output.count('exclude_titles: "Senior"') == 1
    assert user(command, url(2)).output.count("no criterion is met") == 1
