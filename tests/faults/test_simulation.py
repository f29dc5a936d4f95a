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
    met = {
        "304",
        "read: not_run",
        "read: unparseable",
        "read: partial",
        "renamed",
        "reposted",
        "returned",
        "closed",
        "announced",
    }
    met |= {"mail: 451", "reported as refused", "clock moved back", "board renumbered", "board removed"}
    assert met | {"killed while reading", "killed while delivering", "disk full while reading"} <= set(+result.events)


@pytest.mark.parametrize("rule", BREAKAGES)
def test_each_check_fails_when_its_rule_is_broken(rule):
    check, breakage = BREAKAGES[rule]
    cycles, chance = (45, 0.4) if rule in ("validator first", "believe one 404") else (20, 0)  # these need faults
    with breakage:
        assert simulate(cycles, seed=1, sources=("ashby", "greenhouse", "lever"), chance=chance).wrong[check]


def test_no_check_fails_where_nothing_is_broken():
    assert not any(simulate(20, seed=1, sources=("ashby", "greenhouse", "lever"), chance=0).wrong.values())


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
