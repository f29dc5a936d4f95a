"""A posting that is rejected by its title is stored without facts, and no command can tell."""

import asyncio
import json
from datetime import timedelta

import pytest
from click.testing import CliRunner

from jobspiders.cli import main
from jobspiders.crawl import fact_workers
from jobspiders.exports.snapshots.publishing import publish
from jobspiders.formatting import no_progress
from jobspiders.ingest.duplicates import groups
from jobspiders.ingest.listings import Intake
from jobspiders.ingest.refresh import refresh
from jobspiders.items import Kind, Record, utc_now
from jobspiders.rules.posting_facts import extract_from, extract_into, lexicon_at
from jobspiders.store import pending_facts
from tests.ingest.conftest import Desk

TEXT = "<p>You will {} for our clinics, with Python and Zorblang.</p><p>The salary is $80,000 - $95,000 a year.</p>"
JOBS = [
    ("Finance Intern", "Tulsa, OK", "close the books"),
    ("Data Analyst", "Tulsa, OK", "build reports"),
    ("Data Analyst", "Lyon, France", "build reports"),
    ("Data Analyst - Boise", "Boise, ID", "build reports"),
    ("Payroll Clerk", "Remote - Canada", "run the payroll"),
    ("Night Porter", "Tulsa, OK", "mind the doors"),
]
INTERNS = "prefilter: {include_titles: [intern]}"
STARTED_AT = utc_now() - timedelta(days=40)


def rows(first_number=1, **more):
    return [
        Desk.job(number, title, place, description_html=TEXT.format(work), **more)
        for number, (title, place, work) in enumerate(JOBS, first_number)
    ]


def extract_every_row(intake, records):
    extract_into(records, intake.prefilter.lexicon)
    intake.prefilter.filter_all(records)


class Twins:
    """Two homes that are given the same listings. The second extracts the facts of every row at once."""

    def __init__(self, folder, monkeypatch):
        self.deferring, self.eager = self.desks = Desk(folder / "a"), Desk(folder / "b")
        self.monkeypatch = monkeypatch
        for desk in self.desks:
            desk.home.config_path.write_text("[search]\nembeddings = false\n[enrichment]\nconcurrency = 0\n")
            desk.home.skills_path.write_text('other = ["Zorblang"]\n')
            desk.now = STARTED_AT
            desk.set_profile(INTERNS)

    def read(self, *listed, **more):
        self.deferring.read(*listed, **more)
        with self.monkeypatch.context() as patch:
            patch.setattr(Intake, "apply_prefilter", extract_every_row)
            self.eager.read(*listed, **more)
        for desk in self.desks:
            refresh(desk.home)
            groups.catch_up(desk.home)

    def pending(self):
        with self.deferring.home.store.read() as db:
            return pending_facts.count(db)

    def output(self, *args):
        """Run a command in both homes, check that it prints the same, and return that."""
        homes = [str(desk.home.path) for desk in self.desks]
        results = [CliRunner().invoke(main, args, env={"JOBSPIDERS_HOME": home}) for home in homes]
        assert [result.exit_code for result in results] == [0, 0], results[0].output
        one, other = (result.stdout.replace(home, "") for result, home in zip(results, homes, strict=True))
        assert one == other
        return one

    def id_of(self, source_id):
        return self.eager.records()[source_id].id


@pytest.fixture
def twins(tmp_path, monkeypatch):
    twins = Twins(tmp_path, monkeypatch)
    twins.read(*rows())
    assert twins.pending() == 5
    yield twins
    for desk in twins.desks:
        desk.home.close()


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (["export"], "Zorblang"),
        (["search", "--json", "analyst in France"], "Lyon"),
        (["review", "--status", "filtered", "--country", "CA"], "Payroll Clerk"),
        (["report"], "Python"),
    ],
)
def test_a_command_across_all_postings_saves_their_facts_first(twins, command, expected):
    assert expected in twins.output(*command)
    assert twins.pending() == 0


def test_one_posting_is_shown_whole_without_reading_the_others(twins):
    assert "95" in twins.output("show", twins.id_of("2"))
    assert "include_titles" in twins.output("why", twins.id_of("5"))
    assert "Finance Intern" in twins.output("review")
    assert twins.pending() == 5
    copies = [json.loads(twins.output("show", "--json", twins.id_of(number))) for number in "23"]
    assert copies[0]["cluster_id"] == copies[1]["cluster_id"]


def test_a_decision_saves_the_facts(twins):
    twins.output("mark", twins.id_of("5"), "interested")
    assert "Payroll Clerk" in twins.output("review", "--status", "interested", "--country", "CA")
    assert twins.pending() == 4


def test_a_changed_profile_reads_only_the_titles_that_it_lets_in(twins):
    for desk in twins.desks:
        desk.set_profile("prefilter: {include_titles: [analyst], countries: [FR]}")
    assert [each["location"] for each in json.loads(twins.output("review", "--json"))] == ["Lyon, France"]
    assert twins.pending() == 2
    twins.output("export")


def test_a_renumbered_board_keeps_its_postings(twins):
    respelled = rows(101)
    respelled[1].location = "Tulsa, Oklahoma, United States"
    twins.read(*respelled)
    assert len(twins.output("export", "--all").splitlines()) == len(JOBS)


def test_a_repost_is_linked_and_a_trimmed_posting_keeps_its_facts(twins):
    for _ in range(4):
        twins.read(*rows()[:-1], after=timedelta(days=1))
    twins.read(*rows()[:-1], rows(201)[-1])
    for desk in twins.desks:
        result = CliRunner().invoke(main, ["gc", "--days", "1"], env={"JOBSPIDERS_HOME": str(desk.home.path)})
        assert result.exit_code == 0, result.output
    assert twins.deferring.records()["6"].text_id is None
    found = {each["source_id"]: each for each in map(json.loads, twins.output("export", "--all").splitlines())}
    assert (found["206"]["repost_of"], found["6"]["pay_max"]) == (found["6"]["id"], 95_000)


def test_a_snapshot_has_the_same_files(twins):
    now = utc_now()
    for desk in twins.desks:
        desk.home.config_path.write_text("public_index = true\n")
        desk.set_profile("")
        refresh(desk.home)
    one, other = (publish(desk.home, desk.home.path / "published", now, no_progress) for desk in twins.desks)
    assert (one.rows, one.files) == (len(JOBS), other.files)


def test_facts_that_a_crawl_has_just_revised_are_not_overwritten(twins, monkeypatch):
    def revise_meanwhile(*arguments):
        monkeypatch.setattr(pending_facts, "extract_from", extract_from)
        twins.deferring.read(*rows(workplace="hybrid"))
        return extract_from(*arguments)

    monkeypatch.setattr(pending_facts, "extract_from", revise_meanwhile)
    pending_facts.save_next(twins.deferring.home.store)
    assert twins.deferring.records()["2"].facts.workplace == "hybrid"


def test_worker_processes_extract_the_same_facts(tmp_path, monkeypatch):
    monkeypatch.setattr(fact_workers, "MIN_DESCRIPTIONS", 1)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0, 1}, raising=False)
    theirs, ours = ([Record("", row, 1, "", Kind.ATS, STARTED_AT, facts_pending=True) for row in rows()] for _ in "ab")
    workers = fact_workers.FactWorkers(tmp_path / "skills.toml")
    asyncio.run(workers.extract_into(theirs))
    workers.close()
    extract_into(ours, lexicon_at(None))
    assert theirs == ours
