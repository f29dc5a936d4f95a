"""A short run of `python -m benchmarks.faults`."""

from collections import Counter

import pytest

from benchmarks.faults.breakages import BREAKAGES
from benchmarks.faults.machine import Machine
from benchmarks.faults.simulation import CHECKS, simulate
from tests.delivery.radar import job, urls
from tests.delivery.servers import Inbox

pytestmark = pytest.mark.on_sqlite  # the simulation fills and cuts off a SQLite file


def test_nothing_is_lost_closed_early_repeated_or_left_open():
    result = simulate(60, seed=1, sources=("ashby", "greenhouse", "personio", "workday"), chance=0.3)
    assert result.wrong == {check: set() for check in CHECKS}
    met = {"304", "429", "challenge", "read: partial", "renamed", "reposted", "returned", "closed", "announced"}
    assert met | {"killed while reading", "killed while delivering", "disk full while reading"} <= set(+result.events)


@pytest.mark.parametrize("check", CHECKS)
def test_each_check_fails_when_its_rule_is_broken(check):
    with BREAKAGES[check]:
        assert simulate(25, seed=1, sources=("ashby", "greenhouse", "lever"), chance=0.4).wrong[check]


def test_a_digest_is_not_sent_while_it_could_not_be_recorded(tmp_path):
    with Inbox() as inbox:
        machine = Machine(tmp_path / "home", inbox.settings(), Counter())
        jobs = machine.find([job() for _ in range(80)])
        for machine.disk_is_full in (True, True, False):
            with machine.attempt("delivering"):
                machine.deliver()
        machine.home.close()
    assert machine.events == {"disk full while delivering": 2}
    assert sorted(inbox.links) == urls(jobs)
