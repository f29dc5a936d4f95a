import numpy as np
import pytest

from jobspiders.ingest.duplicates import summaries
from jobspiders.reports import demand, forecast
from jobspiders.reports.demand import Demand, Figures, canonical_title
from jobspiders.store import postings
from tests.reports.world import NOW, ago, job


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Sr. Data Engineer II, Ads (Remote)", "data engineer"),
        ("DATA ENGINEER (m/w/d) - Berlin", "data engineer"),
        ("Berlin - Senior/Staff Data Engineer", "data engineer"),
        ("Senior Back-End Engineer", "backend engineer"),
        ("Staff ML Engineer", "machine learning engineer"),
        ("Manager, Data Platform", "data platform manager"),
        ("Director of Engineering", "engineering director"),
        ("Software Engineering Internship (Summer 2027)", "software engineer intern"),
        ("Intern - Software Engineer", "software engineer intern"),
        ("Lead Generation Specialist", "lead generation specialist"),
        ("Member of Technical Staff", "member of technical staff"),
        ("C++ Developer", "c++ developer"),
        ("C# Developer", "c# developer"),
        ("Senior", "senior"),
        ("看護師", "看護師"),
    ],
)
def test_canonical_title(title, expected):
    assert canonical_title(title) == expected


def outlook(weekly):
    events = [("nurse", ago(7 * back + 3)) for back, number in enumerate(reversed(weekly)) for _ in range(number)]
    return demand.outlook(events, ago(7 * len(weekly)), NOW)


@pytest.mark.parametrize(
    ("weekly", "expected", "method"),
    [
        ([7], (7, 7, 7, 30), "exponential smoothing"),
        ([8, 4, 8], (8, 20, 7, 30), "exponential smoothing"),  # the level goes 8, 6, 7
        ([1, 2, 3, 4, 5, 6, 7, 8], (8, 26, 9, 45.71), "a linear trend"),  # 9 + 10 + 11 + 12 + 13 * 2/7
        ([17, 15, 13, 11, 9, 7, 5, 3], (3, 24, 1, 1), "a linear trend"),  # 1, and then none rather than -1
    ],
)
def test_forecasts(weekly, expected, method):
    found = outlook(weekly)
    assert (found.figures, found.weekly, found.method) == ({"nurse": expected}, {"nurse": weekly}, method)


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ([[8, 4]], None),
        ([[8, 4, 8, 4]], (2, 2.5, 4)),  # 6 for 8, and 7 for 4
        ([[8, 4, 8, 4], [0, 0, 0, 9]], (2, 2.5, 4)),  # nobody knew of the second title
        ([list(range(16))], (8, 0, 1)),
    ],
)
def test_backtest(history, expected):
    assert forecast.backtest(np.array(history, dtype=float)) == expected


def by_title(world):
    with world.home.store.read() as db:
        return demand.by_title(db, NOW)


def test_only_what_appears_on_a_watched_board_is_demand(world):
    stock = [job("stock1"), job("stock2", "Cook")]
    world.read("greenhouse", 14, *stock, outcome="partial")
    world.read("greenhouse", 13, *stock, job("missed by the first read", posted=40), job("a", "Sr. Data Engineer"))
    world.read("greenhouse", 2, job("b"), job("c", "Data Engineer, Ads", posted=3), job("d"))
    world.read("import", 3, job("file1"))
    world.read("import", 1, job("file2"))
    world.read("mail", 3, job("mail1"))
    world.read("mail", 1, job("mail2"))
    world.read("lever", 1, job("stock3", place="Reno, NV"))
    widened = world.records()["d"]
    widened.backlog = True
    with world.home.store.write() as db:
        postings.save(db, [widened], "backlog")
    assert by_title(world) == {"data engineer": Demand(postings=Figures(3, 4, 2, 8.57))}


def test_the_first_posting_of_a_board_that_was_empty_is_demand(world):
    world.read("lever", 5)
    world.read("lever", 1, job("a"))
    assert by_title(world)["data engineer"].postings.demand_obs_7d == 1


def test_a_posting_counts_under_its_new_title_before_it_is_summarised_again(world):
    world.read("lever", 5)
    world.read("lever", 2, job("a"), job("b", "Cook"))
    summaries.catch_up(world.home)
    world.read("lever", 1, job("a", "Senior Baker"), job("b", "Cook"))
    assert set(by_title(world)) == {"baker", "cook"}


def test_a_board_that_takes_over_an_imported_posting_still_has_a_first_read(world):
    url = "https://boards.greenhouse.io/quillmark/jobs/5120934"
    world.read("import", 5, job("5120934", url=url))
    world.read("greenhouse", 1, job("5120934", url=url), job("7"))
    assert len(world.records()) == 2
    assert by_title(world) == {}


def test_applications_count_apart(world):
    world.read("greenhouse", 60, *(job(name) for name in "abcd"))
    for name, day in zip("abcd", (31, 29, 8, 1), strict=True):
        world.apply(name, day)
    # The weeks are 2, 0, 0, 1 and 1, so the level goes 2, 1, 0.5, 0.75 and 0.875.
    assert by_title(world) == {"data engineer": Demand(applications=Figures(1, 3, 0.88, 3.75))}


def test_the_command_names_its_scope_and_both_errors(user, world, monkeypatch):
    monkeypatch.setattr("jobspiders.cli.commands.demand.utc_now", lambda: NOW)
    assert user("demand").stdout.count("None yet.") == 2
    for day, names in {21: "s", 20: "abcd", 10: "ef", 1: "g"}.items():
        world.read("feed", day, *map(job, names))
    shown = user("demand", "Senior", "Data").stdout
    assert "demand in this corpus" in shown
    assert "data engineer 1 7 2.0 8.6 4 2 1" in " ".join(shown.split())
    assert 'mean error 2.00, against 1.00 for "same as last week"' in shown
    assert "None with these words." in user("demand", "cook").stdout
    assert user.json("demand")["postings"]["backtest"] == {"forecasts": 1, "error": 2, "last_week_error": 1}


@pytest.mark.parametrize(
    ("words", "expected"),
    [(["ai"], ["ai engineer"]), (["engineer"], ["ai engineer", "engineering manager"]), (["it"], [])],
)
def test_a_short_word_is_not_found_inside_others(words, expected):
    titles = "AI Engineer", "Retail Associate", "Engineering Manager", "Recruiter"
    assert (
        demand.outlook([(canonical_title(title), ago(1)) for title in titles], ago(7), NOW).busiest(words) == expected
    )
