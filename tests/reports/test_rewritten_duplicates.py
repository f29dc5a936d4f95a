import pytest

from jobspiders.items import Pay
from tests.reports.test_clusters import ABOUT, CABLES, FORECASTS, WORK
from tests.reports.world import job

CLIENT = f"<p>Our client is a maker of freight tools.</p>{WORK}{FORECASTS}{CABLES}"
OTHER_CLIENT = """<p>Our client is a regional bank. You will reconcile card payments, trace failed transfers, prepare
the figures that the regulator asks for each quarter, and teach branch managers to read them.</p>"""
PITCH = "<p>Northgate has placed engineers since 1990. Send us your CV today, and a consultant will ring you.</p>"
ENGLISH = "<p>You repair the vans of the fleet and you talk to the drivers, with care for all of them.</p>" * 12
GERMAN = "<p>Du reparierst die Wagen und sprichst mit den Fahrern, die wir für die Flotte und das Team haben.</p>"


def advert(name, agency, text=CLIENT, **fields):
    return job(name, text=text, company=f"{agency} Staffing", **fields)


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ({"text": PITCH + CLIENT}, "a+b"),
        ({"text": PITCH + CLIENT, "place": "Austin, Texas, United States", "title": "Data Engineer (m/f/d)"}, "a+b"),
        ({"place": "Reno, NV"}, "a b"),
        ({"text": PITCH + OTHER_CLIENT}, "a b"),
        ({"text": CLIENT + "You speak Spanish."}, "a b"),
        ({"pay": Pay(150_000, 170_000, "USD", "year")}, "a b"),
        ({"title": "Senior Data Engineer"}, "a b"),
        ({"text": None}, "a b"),
    ],
)
def test_one_job_at_two_agencies(world, other, expected):
    world.read("greenhouse", 2, advert("a", "Alder", pay=Pay(90_000, 110_000, "USD", "year")))
    world.read("feed", 1, advert("b", "Northgate", **other))
    assert world.clusters() == expected


@pytest.mark.parametrize(("work", "expected"), [(FORECASTS, "a+b"), (CABLES, "a b")])
def test_two_agencies_with_one_client(world, work, expected):
    closing = "<p>Apply through Alder, the recruiter that ports, railways and carriers have trusted for decades.</p>"
    world.read("greenhouse", 2, advert("a", "Alder", ABOUT + FORECASTS + closing))
    world.read("feed", 1, advert("b", "Northgate", PITCH + ABOUT + work))
    assert world.clusters() == expected


def test_a_third_agency_does_not_join_two_jobs_of_the_first(world):
    world.read("greenhouse", 3, advert("a", "Alder"), advert("b", "Alder", PITCH + OTHER_CLIENT))
    world.read("feed", 2, advert("c", "Northgate", PITCH + CLIENT))
    world.read("import", 1, advert("d", "Wren"))
    assert world.clusters() == "a+c+d b"


@pytest.mark.parametrize(("lines", "expected"), [(12, "a+b"), (30, "a b")])
def test_a_translation_has_about_as_many_lines(world, lines, expected):
    world.read("greenhouse", 1, job("a", text=ENGLISH), job("b", text=GERMAN * lines, place="Berlin"))
    assert world.clusters() == expected


def test_a_translation_joins_neither_of_two_jobs(world):
    other = "<p>You sell the tickets at the desk and you count the cash, with a smile for all of the guests.</p>" * 12
    world.read("greenhouse", 1, job("a", text=ENGLISH), job("b", text=other), job("c", text=GERMAN * 12, place="Bonn"))
    assert world.clusters() == "a b c"


def test_a_shortened_description_joins_the_whole_one(world):
    work = WORK + FORECASTS + CABLES
    world.read("greenhouse", 2, job("a", text=ABOUT[: len(ABOUT) // 3] + work * 2))
    world.read("feed", 1, job("b", text=work * 2))
    assert world.clusters() == "a+b"
