import threading
import time
from types import SimpleNamespace
from typing import get_args

import pytest
from anthropic.types import Model

from jobspiders.config.claude import Claude
from jobspiders.scoring import prices
from jobspiders.scoring.client import Client
from jobspiders.scoring.failures import CallFailed
from standin import claude

REQUEST = {"model": "claude-haiku-5-5", "max_tokens": 10, "messages": [{"role": "user", "content": "Hello"}]}


@pytest.fixture
def api(web, monkeypatch):
    for name, value in web.claude_env.items():
        monkeypatch.setenv(name, value)
    return web.claude


def test_a_call_that_hangs_is_given_up_and_may_have_been_charged(api):
    released = threading.Event()
    api.reply = lambda _body: released.wait(60) and "late"
    with pytest.raises(CallFailed, match="did not answer within") as failure:
        Client(Claude(), timeout=0.3).ask(REQUEST)
    released.set()
    assert failure.value.maybe_charged


def test_the_timeout_covers_all_calls_together(api, monkeypatch):
    client, released = Client(Claude(), timeout=40), threading.Event()
    api.reply = lambda _body: released.wait(20) and "late"
    monkeypatch.setattr("jobspiders.scoring.client.time", SimpleNamespace(monotonic=lambda: time.monotonic() + 40))
    with pytest.raises(CallFailed, match="within 40 s"):
        client.ask(REQUEST)
    released.set()


def test_a_model_without_structured_output_is_explained(api):
    message = "output_config.format: Extra inputs are not permitted"
    api.reply = lambda _body: claude.error(400, "invalid_request_error", message)
    with pytest.raises(CallFailed, match=r"takes no structured output.*Choose another `model`"):
        Client(Claude()).ask(REQUEST)


@pytest.mark.parametrize(
    ("model", "price"),
    [
        ("claude-fable-5", (10, 50)),
        ("claude-mythos-5-1", (10, 50)),
        ("claude-opus-5", (5, 25)),
        ("claude-opus-4-5-20251101", (5, 25)),
        ("us.anthropic.claude-opus-4-20250514-v1:0", (15, 75)),
        ("claude-haiku-4-5@20251001", (1, 5)),
        ("claude-unheard-of", (10, 50)),
    ],
)
def test_prices(model, price):
    assert prices.price_of(model)[:2] == price


def test_each_model_of_the_sdk_has_a_price():
    unpriced = {model for model in get_args(get_args(Model)[0]) if prices.price_of(model) is prices.MAX_PRICE}
    assert unpriced <= {"claude-mythos-5-2"}  # no list price was found for it
