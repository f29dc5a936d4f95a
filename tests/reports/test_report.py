"""Every figure, against a corpus small enough to work out by hand. Times are days ago.

   source      place   posted  first seen  closed  yearly pay  skills       last word of its board
a  greenhouse  US      200     100                 120,000     Python, SQL  there a day ago
b  greenhouse  US, CA  100     100                 104,000     Python       missing a day ago
c  greenhouse  CA      30      30                              none
d  greenhouse  US      110     100         28      (closed)    (closed)
e  lever       DE      91      60                  160,000     no text      there 20 days ago
f  lever                       60                              SQL
g  lever       DE      70      60          50
h  import      US      400     5                               no text
i  mail        US      2       2                               no text
"""

from dataclasses import replace

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from selectolax.lexbor import LexborHTMLParser

from jobspiders.items import Pay
from jobspiders.reports import page, report
from jobspiders.web.report import router
from jobspiders.web.state import State
from tests.reports.world import NOW, ago, job

EXPECTED = {
    "age": [
        ("all", 5, 100, 0.8),
        *[("US", 3, 200, 1), ("CA", 2, 65, 0.5), ("DE", 1, 91, 1)],
        *[("greenhouse", 3, 100, 0.6667), ("lever", 1, 91, 1), ("import", 1, 400, 1)],
    ],
    "age_first_seen": [
        ("all", 6, 60, 0.3333),
        *[("US", 3, 100, 0.6667), ("CA", 2, 65, 0.5), ("DE", 1, 60, 0), ("unknown", 1, 60, 0)],
        *[("greenhouse", 3, 100, 0.6667), ("lever", 2, 60, 0), ("import", 1, 5, 0)],
    ],
    "seen_again": [
        ("all", 4, 2, 0.5),
        *[("US", 3, 2, 0.5), ("CA", 1, 1, 0), ("DE", 1, 0, None)],
        *[("greenhouse", 2, 2, 0.5), ("lever", 1, 0, None), ("import", 1, 0, None)],
    ],
    "pay_stated": [
        ("all", 6, 0.5, 4, 0.5),
        *[("US", 3, 0.6667, 2, 1), ("CA", 2, 0.5, 2, 0.5), ("DE", 1, 1, 0, None), ("unknown", 1, 0, 1, 0)],
        *[("greenhouse", 3, 0.6667, 3, 0.6667), ("lever", 2, 0.5, 1, 0), ("import", 1, 0, 0, None)],
    ],
    "age_by_pay": [
        ("all", 3, 100, 2, 215),
        *[("US", 2, 150, 1, 400), ("CA", 1, 100, 1, 30), ("DE", 1, 91, 0, None)],
        *[("greenhouse", 2, 150, 1, 30), ("lever", 1, 91, 0, None), ("import", 0, None, 1, 400)],
    ],
    "time_to_close": [
        ("all", 2, 35.5, 51, 66.5),
        *[("US", 1, 82, 82, 82), ("DE", 1, 20, 20, 20)],
        *[("greenhouse", 1, 82, 82, 82), ("lever", 1, 20, 20, 20)],
    ],
    "time_to_close_first_seen": [
        ("all", 2, 25.5, 41, 56.5),
        *[("US", 1, 72, 72, 72), ("DE", 1, 10, 10, 10)],
        *[("greenhouse", 1, 72, 72, 72), ("lever", 1, 10, 10, 10)],
    ],
    "pay_by_role": [
        ("all", "surveyor", 3, 112_000, 120_000, 140_000),
        ("US", "surveyor", 2, 108_000, 112_000, 116_000),
        ("CA", "surveyor", 1, 104_000, 104_000, 104_000),
        ("DE", "surveyor", 1, 160_000, 160_000, 160_000),
        ("greenhouse", "surveyor", 2, 108_000, 112_000, 116_000),
        ("lever", "surveyor", 1, 160_000, 160_000, 160_000),
    ],
    "skills": [
        *[("all", "Python", 2, 4, 0.5), ("all", "SQL", 2, 4, 0.5)],
        *[
            ("US", "Python", 2, 2, 1),
            ("US", "SQL", 1, 2, 0.5),
            ("CA", "Python", 1, 2, 0.5),
            ("unknown", "SQL", 1, 1, 1),
        ],
        *[("greenhouse", "Python", 2, 3, 0.6667), ("greenhouse", "SQL", 1, 3, 0.3333), ("lever", "SQL", 1, 1, 1)],
    ],
}


@pytest.fixture
def corpus(world):
    a = job("a", "Senior Surveyor", "Write Python and SQL.", posted=200, pay=Pay(100_000, 140_000, "USD", "year"))
    b = job("b", "Surveyor II", "Write Python.", "Austin, TX; Toronto, ON", posted=100)
    b.pay = Pay(50, None, "USD", "hour")
    c = job("c", "Nurse", "Look after people.", "Toronto, ON", posted=30)
    d = job("d", "Accountant", "Write SQL.", posted=110, pay=Pay(70_000, 70_000, "USD", "year"))
    e = job("e", "Surveyor", place="Berlin, Germany", posted=91, pay=Pay(160_000, 160_000, "USD", "year"))
    f = job("f", "Designer", "Read SQL.", None, posted_before=ago(90))
    g = job("g", "Cook", place="Berlin, Germany", posted=70)
    for day, jobs in {100: (a, b, d), 30: (a, b, c), 29: (a, b, c), 28: (a, b, c), 1: (a, c)}.items():
        world.read("greenhouse", day, *jobs)
    report.tables(world.home, NOW, public=True)  # so that what follows is caught up with
    for day, jobs in {60: (e, f, g), 52: (e, f), 51: (e, f), 50: (e, f), 20: (e, f)}.items():
        world.read("lever", day, *jobs)
    world.read("import", 5, job("h", "Nurse", posted=400))
    world.read("mail", 2, job("i", "Nurse", posted=2))
    return world


def figures(world, public=True):
    return {table.name: [row[1:] for row in table.rows] for table in report.tables(world.home, NOW, public=public)}


def test_every_figure(corpus):
    assert figures(corpus) == EXPECTED


def test_mail_counts_for_the_owner_only(corpus):
    age = figures(corpus, public=False)["age"]
    assert (age[0], age[-1]) == (("all", 6, 95.5, 0.6667), ("mail", 1, 2, 0))


@pytest.mark.parametrize(
    ("place", "groups"),
    [
        ("Europe", [("region", "Europe")]),
        ("Remote - EMEA", [("region", "EMEA")]),
        ("Remote, North America", [("region", "North America")]),
        ("Berlin, Germany; Remote, DACH", [("country", "DE"), ("region", "DACH")]),
        ("Tokyo, Japan; Europe; LATAM", [("country", "JP"), ("region", "Europe"), ("region", "LATAM")]),
        ("United States; Canada", [("country", "CA"), ("country", "US")]),
    ],
)
def test_a_region_is_a_row_of_its_own(world, place, groups):
    world.read("lever", 1, job("a", place=place, posted=5))
    rows = report.tables(world.home, NOW, public=True)[0].rows
    assert [row[:2] for row in rows] == [("all", "all"), *groups, ("source", "lever")]


@pytest.mark.parametrize(
    ("place", "pay", "is_counted"),
    [
        ("Tarnwick Mall", "$20.00", False),
        ("Remote", "$20.00", False),
        ("Tarnwick Mall", "US$20.00", True),
        ("Tarnwick Mall", "$20.00 USD", True),
        ("Austin, TX", "$20.00", True),
    ],
)
def test_a_dollar_of_no_known_country_is_in_no_pay_figure(world, place, pay, is_counted):
    world.read("lever", 1, job("a", "Cashier", f"The pay is {pay} an hour.", place))
    found = figures(world)
    assert found["pay_by_role"][:1] == [("all", "cashier", 1, 41_600, 41_600, 41_600)] * is_counted
    assert found["pay_stated"][0][:3] == ("all", 1, 1)


def test_dates_at_the_edges(world):
    world.read("lever", 1, job("a", posted=90), job("b", posted=-0.5), job("c", posted=-30))
    assert figures(world)["age"][0] == ("all", 2, 45, 0)


@pytest.mark.parametrize(
    ("reads", "expected"),
    [
        ({1: "ok"}, (0, None)),
        ({9: "ok", 7: "unchanged"}, (1, 1)),
        ({9: "ok", 2: "ok", 1: "not_run"}, (1, 1)),
        ({9: "ok", 1: "not_run"}, (0, None)),
        ({9: "ok", 1: "empty"}, (1, 0)),
        ({9: "ok", 1: "partial"}, (0, None)),
    ],
)
def test_what_counts_as_seen_again(world, reads, expected):
    for day, outcome in reads.items():
        world.read("lever", day, *[job("a", posted=100)] * (outcome == "ok"), outcome=outcome)
    assert figures(world)["seen_again"][0] == ("all", 1, *expected)


def test_the_page_draws_what_the_tables_say_and_text_stays_text(corpus):
    tables = report.tables(corpus.home, NOW, public=True)
    tables[-1] = replace(tables[-1], rows=[("all", "all", "<b>Go</b>", 1, 4, 0.25)])
    tree = LexborHTMLParser(page.document(tables))
    assert [cell.text().strip() for cell in tree.css("#pay_stated tbody tr:first-child > *")[:4]] == [
        *("All", "", "50.0%", "6")
    ]
    assert tree.css("#pay_stated .bar rect")[1].attributes["width"] == "50.0%"
    middle = tree.css_first("#pay_by_role .bar .range").attributes
    assert (middle["x"], middle["width"]) == ("80.0%", "20.0%")
    assert [node.text() for node in tree.css("section time")] == ["2027-03-01"] * 9
    assert tree.css_first("#skills tbody th").text() == "<b>Go</b>"
    assert tree.css("#skills .bar rect")[1].attributes["width"] == "25.0%"
    assert "Not yet checkable" in [node.text() for node in tree.css("#seen_again .value")]
    assert not tree.css("b, script, link, [src], [style]")


def test_the_command(user, corpus, monkeypatch, tmp_path):
    monkeypatch.setattr("jobspiders.cli.commands.report.utc_now", lambda: NOW)
    shown = " ".join(user("report", "--public").stdout.split())
    assert "All 5 100.0 80.0% country United States 3 200.0 100.0%" in shown
    assert "All surveyor 3 $112,000 $120,000 $140,000" in shown
    assert "Canada Python 1 2 50.0%" in " ".join(user("report", "--all").stdout.split())
    table = user.json("report")[0]
    assert table["columns"] == ["by", "group", "postings", "median_days", "share_over_90_days"]
    assert table["rows"][-1] == ["source", "mail", 1, 2, 0]
    user("report", "--html", tmp_path / "report.html")
    assert "<svg" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "cannot be written" in user("report", "--html", tmp_path / "no/report.html", status=1).stderr


def test_an_empty_store(user, tmp_path):
    assert "no postings to report on yet" in user("report").stdout
    user("report", "--html", tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text(encoding="utf-8").count("No posting counts here yet.") == 9


@pytest.mark.parametrize("public", [True, False])
def test_the_site_keeps_its_report_for_a_while(corpus, public):
    app = FastAPI()
    app.state.site = State(corpus.home, public=public)
    app.include_router(router)
    first = TestClient(app).get("/report").text
    assert ("<td>mail</td>" in first) is not public
    corpus.read("feed", 1, job("late"))
    assert TestClient(app).get("/report").text == first
