import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

from jobspiders.home import Home
from jobspiders.ingest.duplicates import differences, groups, summaries
from jobspiders.store import queue
from jobspiders.store.entries import entries
from tests.reports.world import World, job

ABOUT = (
    """<p>Quillmark makes the tools that keep the freight of a continent on the move, and it has done so for years.
We are a team of the curious and the patient, and we care about the people who rely on what we make. Our customers are
the ports, the railways and the carriers that the world depends on. We believe that the best work is done by those who
are trusted, and we give our teams the time and the room to do it. We are proud of the company that we have built, and
of the many kinds of people who have built it with us over the years.</p>"""
    * 3
)
WORK = "<p>You will build the pipelines that load our warehouse each night. You will keep their tables correct.</p>"
REWORDED = "<p>Your task is building nightly pipelines to load our warehouse, and keeping their tables correct.</p>"
FORECASTS = """<p>You will train forecasting models on shipment histories. You will design experiments, measure their
effects, publish findings, and advise pricing analysts about seasonal demand.</p>"""
CABLES = """<p>You will install racks, switches and fibre inside colocation halls. You will replace failed disks, label
cables, escort vendors, and answer alarms during weekend shifts.</p>"""
TEXT = ABOUT + WORK
GAPS = "<p>You will lead our {0} customers through each launch. You will shape next year's {0} plans.</p>"
HISTORY = """<p>Quillmark began in a garage beside a harbour, when two sisters grew tired of lost crates, paper
manifests, late trains, angry captains and endless telephone calls.</p>"""
FUNDING = """<p>We raised forty million from patient investors last spring, won three industry prizes, doubled revenue,
and opened branches across twelve countries.</p>"""
US_TERMS = (
    "<p>We offer medical, dental and vision insurance, a 401(k) match, commuter passes and paid family leave.</p>"
)
UK_TERMS = "<p>We offer a pension, a cycle scheme, season ticket loans, a Christmas party and 28 days of holiday.</p>"


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ({}, {}, True),
        ({}, {"text": ABOUT + REWORDED}, True),
        ({}, {"company": "Quillmark, Inc."}, True),
        ({"text": TEXT + US_TERMS}, {"text": TEXT + UK_TERMS, "place": "Leeds, UK"}, True),
        ({"title": "Sr. Data Engineer (m/w/d)"}, {"title": "Data Engineer, Senior - Remote"}, True),
        ({}, {"title": "Data Engineer - Germany", "place": "Berlin"}, True),
        ({}, {"title": "Data Engineer EMEA", "place": "Berlin"}, True),
        ({"title": "Data Engineer - Texas", "place": "Remote"}, {"title": "Data Engineer - Ohio"}, True),
        ({"title": "Data Engineer (West Coast)"}, {"title": "Remote Data Engineer Eastern Europe"}, True),
        ({}, {"title": "Data Engineer - Orlando / Tampa (Relocation to the US)"}, True),
        ({}, {"title": "Founding Data Engineer"}, True),
        ({}, {"title": "Data Engineer, Mobile"}, False),
        ({}, {"title": "Data Engineer - Java"}, False),
        ({}, {"title": "Data Engineer, CAD"}, False),
        ({}, {"title": "Data Engineer (Business Central)"}, False),
        ({}, {"title": "Data Engineer, US Federal"}, False),
        ({"title": "US Tax Manager"}, {"title": "UK Tax Manager"}, False),
        ({"title": "Sensing Engineer"}, {"title": "Remote Sensing Engineer"}, False),
        (
            {"title": "Nurse - Texas", "place": "Remote"},
            {"title": "Nurse - Ohio", "place": "Remote", "text": None},
            False,
        ),
        ({"title": "Nurse - Texas", "place": "Remote"}, {"title": "Nurse", "place": "Remote", "text": None}, True),
        ({}, {"text": TEXT + "You speak French."}, False),
        ({}, {"text": TEXT + "You speak French.", "place": "Paris"}, True),
        ({"text": TEXT + GAPS.format("retail")}, {"text": TEXT + GAPS.format("freight")}, False),
        ({"text": TEXT + GAPS.format("Austin")}, {"text": TEXT + GAPS.format("Reno"), "place": "Reno, NV"}, True),
        ({}, {"company": "Fernhollow"}, False),
        ({"company": "Confidential"}, {"company": None, "place": "Reno, NV"}, True),
        ({"company": None, "text": ABOUT + FORECASTS}, {"company": None, "text": ABOUT + CABLES}, False),
        ({"company": None, "text": WORK}, {"company": None, "text": WORK}, False),
        ({"company": None, "text": None}, {"company": None, "text": None}, False),
        ({"title": "SEO Developer (KS)", "place": "Kansas"}, {"title": "Search Engine Optimization Engineer"}, True),
        ({}, {"title": "Data Engineer Wanted - Nordics"}, True),
        ({}, {"text": TEXT + "Fluent French is a plus."}, True),
        ({"text": TEXT + HISTORY}, {"text": TEXT + FUNDING}, True),
        (
            {"employment_type": "Full-time"},
            {"employment_type": "Contract", "place": "Lisbon", "text": ABOUT + REWORDED},
            True,
        ),
        (
            {"employment_type": "Full-time"},
            {"employment_type": "Contract", "place": "Reno, NV", "text": ABOUT + REWORDED},
            False,
        ),
        ({"text": TEXT + "Work 7am to 3pm."}, {"text": TEXT + "Work from 3pm until 11pm."}, False),
        ({"company": "青空技研"}, {"company": "Северсофт"}, False),
        ({}, {"title": "Senior Data Engineer"}, False),
        ({"title": "Data Engineer I"}, {"title": "Data Engineer II"}, False),
        ({"title": "Data Engineer, Ads"}, {"title": "Data Engineer, Payments"}, False),
        ({"title": "C++ Developer"}, {"title": "C# Developer"}, False),
        ({"title": "Intern, Summer 2027"}, {"title": "Intern, Fall 2027"}, False),
        ({"text": ABOUT + FORECASTS}, {"text": ABOUT + CABLES}, False),
        ({"text": TEXT + "Use Java and Kafka."}, {"text": TEXT + "Use Swift and iOS."}, False),
        ({"text": TEXT + "2+ years of experience"}, {"text": TEXT + "8+ years of experience"}, False),
        ({"text": WORK}, {"text": "<p>Answer the telephone and greet visitors.</p>"}, False),
        ({}, {"text": None, "place": "Austin, Texas, United States"}, True),
        ({"text": None}, {"text": None}, True),
        ({}, {"text": None, "place": "Dallas, TX"}, False),
        ({"text": None, "place": None}, {"text": None, "place": None}, False),
    ],
)
def test_what_joins(world, first, second, joined):
    world.read("greenhouse", 2, job("a", **{"text": TEXT} | first))
    world.read("feed", 1, job("b", **{"text": TEXT} | second))
    assert world.clusters() == ("a+b" if joined else "a b")


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (("Nurse - Texas", "Remote"), ("Nurse (New Mexico)", "Remote"), "Remote (Texas); Remote (New Mexico)"),
        (("Nurse", "Reno, NV"), ("Nurse, West Coast - US", None), "Reno, NV; West Coast, US"),
        (("Sr. Nurse - Reno", "Reno, NV"), ("Senior Nurse (m/w/d), Onsite", "Waco, TX"), "Reno, NV; Waco, TX"),
    ],
)
def test_an_entry_shows_the_territories_that_only_titles_name(world, first, second, expected):
    world.read("greenhouse", 1, job("a", first[0], TEXT, first[1]), job("b", second[0], TEXT, second[1]))
    groups.catch_up(world.home)
    with world.home.store.read() as db:
        assert [entry.places for entry in entries(db, [world.records()[name] for name in "ab"])] == [expected]


def test_two_openings_on_one_board_stay_apart_and_a_bare_copy_picks_neither(world):
    world.read("greenhouse", 2, job("a"), job("b"))
    world.read("mail", 1, job("c"))
    assert world.clusters() == "a b c"


@pytest.mark.parametrize(("place", "expected"), [("Austin, TX", "a b"), ("Reno, NV", "a+b")])
def test_an_employer_does_not_list_one_job_twice_in_one_place_in_other_words(world, place, expected):
    other = FORECASTS.replace("shipment", "invoice").replace("pricing", "finance")  # one word of each sentence
    world.read("greenhouse", 1, job("a", text=ABOUT + FORECASTS), job("b", text=ABOUT + other, place=place))
    assert world.clusters() == expected


@pytest.mark.parametrize(("order", "expected"), [("abc", "a+b c"), ("bac", "a+b c"), ("cba", "a b+c")])
def test_a_chain_does_not_merge_its_ends(world, order, expected):
    # Neighbours share 92 words of 100, and the ends 84.
    starts = {"a": 0, "b": 8, "c": 16}
    for day, name in enumerate(order):
        text = "".join(f"<p>word{number}</p>" for number in range(starts[name], starts[name] + 100))
        world.read("import", 9 - day, job(name, text=text, place=name))
        found = world.clusters()
    assert found == expected


def test_a_cluster_keeps_its_id_as_it_grows_and_loses_a_member_that_changes(world):
    world.read("feed", 3, job("a", text=TEXT))
    alone = world.exported()["a"]
    assert (alone["cluster_id"], alone["is_duplicate"]) == (alone["id"], False)
    assert (alone["embedding_provider"], alone["ai_model"]) == ("hashed", "bag-of-tokens-4096")
    world.read("greenhouse", 2, job("b", text=TEXT))
    assert world.exported()["b"]["cluster_id"] == alone["id"]
    for change in ({"title": "Staff Data Engineer"}, {"company": "Confidential"}, {"text": CABLES}):
        world.read("feed", 1, job("a", **{"text": TEXT} | change))
        assert world.clusters() == "a b"
        world.read("feed", 1, job("a", text=TEXT))
        assert world.clusters() == "a+b"


def test_the_canonical_member_is_the_earliest_applied_to_and_else_the_most_direct(world):
    world.read("mail", 9, job("mail", text="A teaser."))
    world.read("feed", 8, job("feed", text=ABOUT + REWORDED))
    world.read("greenhouse", 7, job("board", text=TEXT))
    assert world.originals() == {"mail": "board", "feed": "board"}
    world.apply("feed", 2)
    assert world.originals() == {"mail": "feed", "board": "feed"}
    world.apply("mail", 3)
    assert world.originals() == {"feed": "mail", "board": "mail"}
    assert world.originals(public=True) == {"feed": "board"}
    records = [world.records()[name] for name in ("feed", "board")]
    with world.home.store.read() as db:
        leads = [entries(db, records, public=public)[0].lead.posting.source_id for public in (False, True)]
    assert leads == ["feed", "board"]


def test_mail_leaves_no_trace_in_public(world):
    world.read("mail", 9, job("mail", text=TEXT, place="Austin, TX; Reno, NV"))
    world.read("greenhouse", 7, job("a"))
    assert world.clusters() == "a+mail"
    world.read("feed", 7, job("b", place="Reno, NV"))
    rows = world.exported(public=True)
    assert [(row["cluster_id"] == row["id"], row["is_duplicate"]) for row in rows.values()] == [(True, False)] * 2


def test_a_repost_is_not_the_duplicate_of_what_has_closed(world):
    world.read("greenhouse", 9, job("old", text=TEXT))
    for day in (3, 2, 1):
        world.read("greenhouse", day, job("new", text=TEXT))
    assert world.originals() == {"old": "new"}


def test_review_shows_one_entry_with_every_place_and_link(user, world):
    user.import_(
        {"url": "https://www.indeed.com/viewjob?jk=1", "location": "Reno, NV", "description_html": ABOUT + REWORDED}
        | (same := {"title": "Data Engineer", "company": "Quillmark"}),
        {"url": "https://jobs.lever.co/quillmark/1", "location": "Austin, TX", "description_html": TEXT} | same,
    )
    groups.catch_up(world.home)
    shown = user("review").stdout
    assert shown.count("Data Engineer at Quillmark") == 1
    assert "Austin, TX; Reno, NV" in shown
    assert shown.index("jobs.lever.co") < shown.index("www.indeed.com")
    first, second = world.records().values()
    with world.home.store.read() as db:
        assert [len(group) for group in queue.read(db, queue.Filters(), None).groups] == [2]
        assert [each.id for each in queue.siblings(db, first)] == [second.id]
        assert [entry.records for entry in entries(db, [second])] == [[second]]


def test_a_changed_threshold_clusters_again(user, world):
    world.read("greenhouse", 2, job("a", text=TEXT))
    world.read("feed", 1, job("b", text=ABOUT + REWORDED))
    assert world.clusters() == "a+b"
    user.write("config.toml", "[clusters]\nthreshold = 1")
    assert World(Home(user.home)).clusters() == "a b"
    user.write("config.toml", "[clusters]\nthreshold = 88")
    assert "from 0.5 to 1" in user("report", status=1).stderr


@pytest.mark.parametrize(
    ("embedder", "expected"),
    [
        (SimpleNamespace(name="tiny", embed=lambda texts: np.eye(len(texts))), ("a b", "local", "tiny")),
        (None, ("a+b", "hashed", "bag-of-tokens-4096")),
    ],
)
def test_embeddings_decide_where_they_are_chosen_and_at_hand(user, world, monkeypatch, embedder, expected):
    monkeypatch.setattr("jobspiders.search.embeddings.load_model", lambda home: embedder)
    user.write("config.toml", '[clusters]\nvectors = "embeddings"')
    world.read("greenhouse", 2, job("a", text=TEXT))
    world.read("feed", 1, job("b", text=ABOUT + REWORDED))
    row = world.exported()["a"]
    assert (world.clusters(), row["embedding_provider"], row["ai_model"]) == expected


def test_no_text_is_read_unless_titles_agree_and_something_changed(world, monkeypatch):
    world.read("greenhouse", 2, job("a", text=TEXT), job("b", text=ABOUT + REWORDED, place="Reno, NV"))
    assert world.clusters() == "a+b"
    monkeypatch.setattr(differences, "html_to_text", pytest.fail)
    world.read("lever", 1, job("c", "Nurse", TEXT), job("d", "Nurse", TEXT, "Reno, NV"), job("e", "Cook", CABLES))
    assert world.clusters() == "a+b c+d e"


def test_catching_up_with_nothing_imports_nothing_heavy(world):
    world.read("greenhouse", 1, job("a", text=TEXT))
    groups.catch_up(world.home)
    code = """import sys; from jobspiders.home import Home; from jobspiders.ingest.duplicates.groups import catch_up
catch_up(Home()); print({"numpy", "filelock", "pycountry", "scrapy"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


HOURS = "<p>You will load and unload trucks, sort parcels, label crates and sweep the yard from {}.</p>"
SHIFT = "<p>You will load and unload trucks, sort parcels and sweep the yard on the {} shift.</p>"


@pytest.mark.parametrize(
    ("one", "other", "expected", "is_read"),
    [
        (f"{TEXT}<p>Reference 417.</p>", f"{TEXT}<p>Reference 5208.</p>", "a+b", False),
        (f"<p>In Austin.</p>{TEXT}", f"<p>In Texas.</p>{TEXT}", "a+b", True),
        (f"{ABOUT}$90,000{WORK}", TEXT, "a+b", True),
        (TEXT + HOURS.format("7am to 7pm"), TEXT + HOURS.format("7pm to 7am"), "a b", True),
        (TEXT + HOURS.format("6 to 14"), TEXT + HOURS.format("14 to 22"), "a b", True),
        (TEXT + "Use Java and Kafka.", TEXT + "Use Swift and iOS.", "a b", False),
        (f"<p>Job 1.</p>{TEXT}Reference 41", f"<p>Job 2.</p>{TEXT}Reference 52", "a+b", True),
        (TEXT + SHIFT.format("day"), TEXT + SHIFT.format("night"), "a b", True),
        (TEXT + SHIFT.format("2nd"), TEXT + SHIFT.format("3rd"), "a b", True),
        ("<p>Room 1.</p>", "<p>Room 2.</p>", "a b", True),
        (f"<p {'a=b ' * 300}>1</p>", f"<p {'a=b ' * 300}>2</p>", "a b", True),
    ],
    ids=range(11),
)
def test_no_text_is_read_where_a_phrase_or_the_facts_decide(world, monkeypatch, one, other, expected, is_read):
    reading = Mock(wraps=differences.html_to_text)
    monkeypatch.setattr(differences, "html_to_text", reading)
    world.read("greenhouse", 2, job("a", text=one), job("b", text=other))
    assert (world.clusters(), reading.called) == (expected, is_read)


def test_a_copy_for_another_town_is_not_read(world, monkeypatch):
    monkeypatch.setattr(differences, "html_to_text", pytest.fail)
    jobs = job("a", text=f"{TEXT}In Austin, 40 hours."), job("b", text=f"{TEXT}In Reno, 38 hours.", place="Reno, NV")
    world.read("greenhouse", 2, *jobs)
    assert world.clusters() == "a+b"


def test_steps_are_bounded_and_end_where_catching_up_does(world, monkeypatch):
    monkeypatch.setattr("jobspiders.store.summaries.BATCH_SIZE", 1)
    monkeypatch.setattr(groups, "BLOCKS_PER_BATCH", 1)
    world.read("greenhouse", 2, job("a", "Cook", TEXT), job("b", "Nurse", TEXT), job("c", "Pilot", TEXT))
    world.read("feed", 1, job("d", "Cook", TEXT), job("e", "Nurse", TEXT))
    assert [groups.step(world.home) for _ in range(5)] == [True, True, True, False, False]
    monkeypatch.setattr(groups, "catch_up", lambda home: None)
    assert world.clusters() == "a+d b+e c"


def test_a_step_does_not_wait_for_another_process(world):
    world.read("greenhouse", 2, job("a", text=TEXT), job("b", text=TEXT))
    with summaries.write_lock(world.home, wait=0):
        assert groups.step(world.home) is False
    assert groups.step(world.home) is True
