from contextlib import closing

import pytest

from jobspiders.home import Home
from jobspiders.scoring import batches, prices, rescoring, sibling_groups
from jobspiders.scoring.scorer import Scorer
from jobspiders.store import spend
from standin import claude
from tests.scoring.seeker import asked, from_store, giving, job, scores, spent


@pytest.fixture
def scored(seeker, web):
    seeker.import_(job("A"), job("B"), job("C"))
    seeker("score")
    seeker("mark", seeker.by_title()["C"]["id"], "applied")
    seeker.write("profile.md", "I now want to bake.")
    web.claude.requests.clear()
    web.claude.reply = giving(A=10, B=95)
    return seeker


@pytest.fixture
def large(monkeypatch):
    """Two postings make a large set."""
    monkeypatch.setattr(batches, "MIN_BATCH_SIZE", 2)
    monkeypatch.setattr(rescoring, "MIN_BATCH_SIZE", 2)
    monkeypatch.setattr(rescoring, "MIN_POLL_INTERVAL", 0)


def test_the_cost_is_shown_and_agreed_before_anything_is_sent(scored, web):
    scored("score")
    assert "2 postings. Estimated cost with claude-haiku-5-5: $0.000" in scored("rescore", input="n\n").stdout
    assert "--yes" in scored("rescore", status=1, input="").stderr
    scored("rescore", "--dry-run")
    assert asked(web) == []
    scored("rescore", input="y\n")
    assert (scores(scored), web.claude.batches) == ({"A": 10, "B": 95, "C": 70}, {})


def test_the_cost_of_many_calls_is_estimated_from_some_of_them(seeker, monkeypatch):
    seeker.import_(*(job(f"Cook {number}", company=f"Inn {number}") for number in range(10, 50)))
    seeker("score")
    monkeypatch.setattr(sibling_groups, "CALL_SIZES", (2, 1))
    with closing(Home(seeker.home)) as home:
        whole = rescoring.plan(Scorer(home))
        monkeypatch.setattr(rescoring, "MAX_SAMPLED_CALLS", 3)
        sampled = rescoring.plan(Scorer(home))
    assert (sampled.postings, sampled.cost) == (40, pytest.approx(whole.cost))
    assert whole.cost > 0


def test_old_scores_stand_until_new_ones_arrive(scored, web):
    web.claude.reply = claude.overloaded
    assert "2 postings still to be scored again" in scored("rescore", "--yes").stdout
    assert scores(scored) == {"A": 70, "B": 70, "C": 70}
    web.claude.reply = giving(30)
    scored("score")
    assert scores(scored) == {"A": 30, "B": 30, "C": 70}


def test_a_large_set_goes_as_one_batch_at_half_price_and_is_resumed(scored, web, large):
    (before,) = from_store(scored, spend.by_day, 1)
    web.claude.batches_end = False
    scored("rescore", "--yes", "--no-wait")
    scored("rescore", "--no-wait")
    scored("score")
    held = spent(scored)
    assert scores(scored) == {"A": 70, "B": 70, "C": 70}
    web.claude.batches_end = True
    scored("rescore")
    assert (scores(scored), asked(web), len(web.claude.batches)) == ({"A": 10, "B": 95, "C": 70}, [["A", "B"]], 1)
    (after,) = from_store(scored, spend.by_day, 1)
    tokens = after.input_tokens - before.input_tokens, after.output_tokens - before.output_tokens
    assert after.cost - before.cost == pytest.approx(prices.cost("claude-haiku-5-5", *tokens) / 2)
    assert held > after.cost


@pytest.mark.parametrize("failure", [claude.refusal, claude.overloaded, None])
def test_what_a_batch_fails_on_or_loses_is_asked_again_directly(scored, web, large, failure):
    web.claude.reply = failure or giving()
    scored("rescore", "--yes", "--no-wait")
    if failure is None:
        web.claude.batches.clear()
    web.claude.reply = giving(30)
    assert len(scored.json("score")["warnings"]) == 1
    scored("score")
    assert scores(scored) == {"A": 30, "B": 30, "C": 70}


def test_a_batch_asked_under_an_earlier_profile_gives_no_scores(scored, web, large):
    scored("rescore", "--yes", "--no-wait")
    scored.write("profile.md", "No, I want to sail.")
    web.claude.reply = giving(44)
    scored("rescore", "--yes")
    assert scores(scored) == {"A": 44, "B": 44, "C": 70}
