import json
from datetime import UTC, datetime

import pytest

from jobspiders.store import spend
from jobspiders.web.mcp.owner import _Tools
from standin import claude
from tests.triage.jobs import job, url


@pytest.fixture
def scaffold(user, web, read_board, cv_text, monkeypatch):
    read_board(job(1, "Nurse", description_html="<h3>Requirements</h3><ul><li>BLS and TNCC</li></ul>"))
    user.write("cv.txt", cv_text)
    for name, value in web.claude_env.items():
        monkeypatch.setenv(name, value)

    def scaffold(name, *options, status=0):
        result = user("scaffold", url(1), "--name", name, *options, status=status)
        return result.output if status else (user.home / "opportunities" / name / "status.md").read_text("utf-8")

    return scaffold


def test_claude_is_asked_only_on_request_and_only_once(scaffold, web):
    page = scaffold("free")
    assert "### Met\n\n- BLS (CV line 16" in page.replace("\\", "")
    assert "### Missing from your CV\n\n- TNCC" in page
    assert web.claude.requests == []
    page = scaffold("drafted", "--draft")
    assert "I have led a team of 40. **Not backed by your CV.**" in page
    assert page.count("Not backed") == 1
    assert "  - CV line 7: " in page
    assert scaffold("again", "--draft") == page
    [sent] = map(json.dumps, web.claude.requests)
    assert [word for word in ("maria@", "555-0142", "Dana Reyes", "2010 - 2016") if word in sent] == ["2010 - 2016"]


def test_the_cap_holds(scaffold, user, web):
    user.write("config.toml", "[claude]\ndaily_cap = 0.0001\n")
    assert "could pass today's cap" in scaffold("capped", "--draft", status=1)
    assert web.claude.requests == []


@pytest.mark.parametrize("reply", [claude.refusal, claude.malformed])
def test_a_useless_reply_is_reported_and_its_cost_counts(scaffold, web, home, reply):
    web.claude.reply = reply
    assert "Ask again" in scaffold("failed", "--draft", status=1)
    assert "Cover Letter" not in scaffold("failed")
    with home.store.read() as db:
        assert spend.spent_since(db, datetime(2020, 1, 1, tzinfo=UTC)) > 0


def test_an_assistant_gets_the_same_draft(scaffold, user, web):
    scaffold("drafted", "--draft")
    answer = _Tools(user.home).draft_application(url(1))
    assert [(each["name"], each["status"]) for each in answer["requirements"]] == [("BLS", "met"), ("TNCC", "missing")]
    letter = json.loads(json.dumps(answer))["draft"]["cover_letter"]
    assert [each["text"] for each in letter if each["support"] == "unsupported"] == ["I have led a team of 40."]
    assert (letter[1]["cv_lines"][0]["line"], len(web.claude.requests)) == (7, 1)
