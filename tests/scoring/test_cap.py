import threading
from datetime import timedelta

import pytest

from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.scoring import budget, prices
from jobspiders.scoring.scorer import Scorer
from jobspiders.store import spend
from tests.scoring.seeker import asked, from_store, giving, job, scores, spent


@pytest.mark.parametrize(
    ("model", "tokens", "dollars"),
    [
        ("claude-haiku-5-5", {"sent": 100_000, "received": 2000}, 0.011),
        ("claude-haiku-5-5", {"sent": 200_000, "received": 2000}, 0.105),
        ("claude-sonnet-5-6", {"sent": 1000, "received": 100, "written": 2000, "read": 5000}, 0.009),
        ("claude-sonnet-5-6", {"sent": 1000, "received": 100, "in_batch": True}, 0.0015),
        ("global.anthropic.claude-opus-5-6", {"sent": 1000, "received": 100}, 0.006),
        ("claude-haiku-4-5@20251001", {"sent": 1000, "received": 100}, 0.0015),
        ("claude-haiku-5-50", {"sent": 1000, "received": 100}, 0.015),
        ("something-new", {"sent": 1000, "received": 100}, 0.015),
    ],
)
def test_prices(model, tokens, dollars):
    assert prices.cost(model, **tokens) == pytest.approx(dollars)


def test_spend_is_settled_from_usage(seeker):
    seeker.import_(job("A"))
    seeker("score")
    (day,) = from_store(seeker, spend.by_day, 7)
    assert (day.day, day.calls, day.output_tokens) == (utc_now().date(), 1, 25)
    assert day.cost == spent(seeker) == pytest.approx((day.input_tokens * 0.10 + 25 * 0.50) / 1e6)


def test_the_cap_holds_for_an_unknown_model_and_the_most_promising_go_first(seeker, monkeypatch):
    seeker.write("config.toml", '[claude]\nmodel = "claude-next"\ndaily_cap = 0.3\n')
    text = lambda number: f"Task {number} is to keep things in order. " * 150 + "Python" * (number % 10 == 9)  # noqa: E731
    seeker.import_(*(job(f"A{number}", text(number), company=f"Firm {number % 4}") for number in range(40)))
    (warning,) = seeker.json("score")["warnings"]
    scored = {title for title, score in scores(seeker).items() if score}
    assert "cap of $0.3" in warning
    assert 0.1 < spent(seeker) <= 0.3
    assert {"A9", "A19", "A29", "A39"} < scored and len(scored) < 20
    assert from_store(seeker, spend.current_fault).kind == "cap"
    monkeypatch.setattr(budget, "utc_now", lambda: utc_now() + timedelta(days=1))
    assert seeker.json("score")["scored"] > 4


def test_a_posting_too_long_for_the_cap_holds_up_no_other(seeker):
    seeker.write("config.toml", '[claude]\nmodel = "claude-next"\ndaily_cap = 0.5\n')
    seeker.import_(job("Long", "Python and more. " * 60_000), job("Short"))
    seeker("score")
    assert scores(seeker) == {"Long": None, "Short": 70}


def test_a_kill_during_a_call_leaves_the_cap_held_and_the_posting_pending(seeker, web):
    seeker.import_(job("A"))
    calling, killed = threading.Event(), threading.Event()
    web.claude.reply = lambda body: (calling.set(), killed.wait(60), giving()(body))[-1]
    with seeker.start("score") as process:
        assert calling.wait(60)
        process.kill()
    killed.set()
    assert spent(seeker) > 2200 * 0.50 / 1e6  # a reply that uses all of its room
    seeker("score")
    assert scores(seeker) == {"A": 70}


def test_two_scorers_at_once_pay_once(seeker, web, monkeypatch):
    for name, value in web.claude_env.items():
        monkeypatch.setenv(name, value)
    seeker.import_(job("A"))
    home = Home(seeker.home)
    other = threading.Thread(target=Scorer(home).score_all, kwargs={"last": True, "progress": lambda *_: None})

    def reply(body):
        web.claude.reply = giving()
        other.start()
        other.join(0.3)
        return giving()(body)

    web.claude.reply = reply
    seeker("score")
    other.join()
    home.close()
    assert asked(web) == [["A"]]
