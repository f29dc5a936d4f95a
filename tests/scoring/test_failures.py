from datetime import timedelta
from pathlib import Path

import pytest

from jobspiders.items import utc_now
from jobspiders.scoring import calls, scorer
from jobspiders.store import postings, spend
from standin import Answer, claude
from tests.scoring.seeker import asked, from_store, giving, job, scores, spent


@pytest.mark.parametrize(
    ("failure", "words", "is_charged"),
    [
        (claude.rate_limited, "HTTP 429", False),
        (claude.overloaded, "HTTP 529", False),
        (claude.out_of_credit, "Add credit", False),
        (lambda body: claude.error(401, "authentication_error", "Bad key stand-in-key"), "Bad key …", False),
        (lambda body: claude.error(400, "invalid_request_error", "No such effort"), "No such effort", False),
        (lambda body: Answer.json({}, 429, headers={"retry-after": "86400"}), "HTTP 429", False),
        (lambda body: Answer(200, "<h1>Sign in to the Wi-Fi</h1>"), "not Claude", False),
        (lambda body: Answer.json({"id": "msg_1"}, dropped=True), "did not answer", True),
        (claude.refusal, "refused", True),
        (claude.max_tokens, "cut off", True),
        (claude.malformed, "malformed", True),
    ],
)
def test_an_outage_leaves_postings_unscored_with_one_warning_until_it_ends(seeker, web, failure, words, is_charged):
    seeker.import_(job("A", "Python"), job("B"))
    web.claude.reply = failure
    (warning,) = seeker.json("score")["warnings"]
    assert words in warning
    assert [record.claude_failures for record in from_store(seeker, postings.where) if record.verdict == "waiting"] == [
        0,
        0,
    ]
    assert (scores(seeker), spent(seeker) > 0) == ({"A": None, "B": None}, is_charged)
    assert from_store(seeker, spend.current_fault)[:2] == ("outage", warning)
    web.claude.reply = giving(80)
    assert seeker.json("score")["warnings"] == []
    assert (scores(seeker), from_store(seeker, spend.current_fault)) == ({"A": 80, "B": 80}, None)


def test_an_outage_keeps_the_time_at_which_it_began(seeker, web, monkeypatch):
    seeker.import_(job("A"))
    web.claude.reply = claude.overloaded
    seeker("score")
    began = from_store(seeker, spend.current_fault)
    monkeypatch.setattr(scorer, "utc_now", lambda: utc_now() + timedelta(hours=9))
    seeker("score")
    assert from_store(seeker, spend.current_fault) == began


def test_a_passing_overload_is_retried_at_once(seeker, web):
    seeker.import_(job("A"))
    web.claude.reply = lambda body: (claude.overloaded if len(web.claude.requests) < 3 else giving(80))(body)
    assert (seeker.json("score")["warnings"], scores(seeker)) == ([], {"A": 80})


@pytest.mark.parametrize(
    "failure", [claude.refusal, lambda body: claude.error(400, "invalid_request_error", "Blocked by a filter")]
)
def test_a_posting_that_always_fails_holds_up_no_other_and_reaches_the_user_in_the_end(seeker, web, failure):
    seeker.import_(job("Poison", "Nothing that the criteria like"), *(job(f"A{number}") for number in range(20)))
    web.claude.reply = lambda body: (failure if "Poison" in claude.postings(body).values() else giving())(body)
    first, second, third = (seeker.json("score") for _ in range(3))
    assert (first["scored"], first["waiting"], second["waiting"], third["waiting"]) == (20, 1, 1, 0)
    assert [len(summary["warnings"]) for summary in (first, second, third)] == [1, 1, 1]
    (record,) = [each for each in from_store(seeker, postings.where) if each.posting.title == "Poison"]
    assert record.verdict == "queued"
    assert (record.score, record.claude_score) == (None, None)
    assert "could not score" in record.reasoning
    web.claude.requests.clear()
    seeker.write("profile.md", "---\nprefilter: {exclude_titles: [chef]}\n---\nData work.")
    assert (seeker.json("score")["waiting"], asked(web)) == (0, [])
    assert from_store(seeker, spend.current_fault) is None


def test_an_unexpected_error_is_left_for_the_digest_to_tell(seeker, monkeypatch):
    seeker.import_(job("A"))
    monkeypatch.setattr(calls, "read_scores", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        seeker("score")
    assert "Scoring has stopped" in Path(seeker("digest", "--preview").stdout.strip()).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("usage", "is_settled"),
    [({"input_tokens": 1000, "output_tokens": 100}, True), ({"output_tokens": 100}, False), ({}, False)],
)
def test_scores_count_whatever_usage_leaves_out(seeker, web, usage, is_settled):
    seeker.import_(job("A"))
    content = [{"type": "text", "text": '{"scores": [{"id": "p1", "score": 80}]}'}]
    web.claude.reply = lambda body: Answer.json({"content": content, "stop_reason": "end_turn", "usage": usage})
    assert (seeker.json("score")["warnings"], scores(seeker)) == ([], {"A": 80})
    assert spent(seeker) == pytest.approx(0.00015) if is_settled else spent(seeker) > 0.001


@pytest.mark.parametrize(("hours", "queued"), [(5, []), (6, ["A"])])
def test_strong_fits_are_queued_after_six_hours_without_claude_and_judged_later(
    seeker, web, monkeypatch, hours, queued
):
    seeker.import_(job("A", "Python"), job("B"))
    web.claude.reply = claude.out_of_credit
    seeker("score")
    monkeypatch.setattr(scorer, "utc_now", lambda: utc_now() + timedelta(hours=hours))
    seeker("score")
    assert [(each["title"], each["to_check"]) for each in seeker.json("review")] == [
        (title, ["not yet judged by Claude"]) for title in queued
    ]
    web.claude.reply = giving(80)
    seeker("score")
    assert [(each["score"], each["to_check"]) for each in seeker.json("review")] == [(80, [])] * 2


def test_a_fault_is_stored_in_the_words_of_the_site_too(seeker, web):
    seeker.import_(job("A"))
    web.claude.reply = lambda body: claude.error(401, "authentication_error", "Bad key")
    seeker("score")
    fault = from_store(seeker, spend.current_fault)
    assert "Check the key (ANTHROPIC_API_KEY)" in fault.message
    assert fault.on_site.startswith("Claude cannot score: Bad key (HTTP 401). Enter the key again under Settings.")
