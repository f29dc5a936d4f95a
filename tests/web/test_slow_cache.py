from itertools import count
from threading import Event
from types import SimpleNamespace

import pytest

from jobspiders.home import Home
from jobspiders.web import slow_cache
from jobspiders.web.slow_cache import SlowCache
from jobspiders.web.state import State


class Maker:
    """Makes the values 1, 2, 3 and so on, each in `seconds` of its own clock, once it may go on."""

    def __init__(self, seconds):
        self.now, self.seconds, self.numbers, self.may_go_on = 0, seconds, count(1), Event()
        self.may_go_on.set()

    def __call__(self, _state):
        assert self.may_go_on.wait(10)
        self.now += self.seconds
        return next(self.numbers)


@pytest.fixture
def state(tmp_path):
    (tmp_path / "config.toml").touch()
    home = Home(tmp_path)
    yield State(home, public=True)
    home.close()


def cache_of(maker, monkeypatch):
    monkeypatch.setattr(slow_cache, "time", SimpleNamespace(monotonic=lambda: maker.now))
    return SlowCache(maker, lambda *_: 60)


def test_a_value_is_kept_for_its_whole_lifetime_and_no_longer(state, monkeypatch):
    cache = cache_of(maker := Maker(seconds=0), monkeypatch)
    found = [cache.get(state) for maker.now in (0, 40, 59, 60)]
    assert found == [1, 1, 1, 2]


def test_no_request_waits_while_a_slow_value_is_renewed(state, monkeypatch):
    cache = cache_of(maker := Maker(seconds=100), monkeypatch)
    assert cache.get(state) == 1
    maker.may_go_on.clear()
    maker.now, maker.seconds = maker.now + 40, 0
    assert [cache.get(state), cache.get(state)] == [1, 1]
    maker.now += 20
    maker.may_go_on.set()
    assert cache.get(state) == 2
