from itertools import permutations

import pytest

from jobspiders.errors import InputError
from jobspiders.search import Query

READINGS = {
    "remote data engineer in Germany over 80k this week": (
        "data engineer · remote · in Germany · paying at least €80k a year · in the last 7 days"
    ),
    "I'm looking for a nurse job in the UK": "nurse · in United Kingdom",
    "nice mobile developer": "nice mobile developer",
    "chef in Nice": "chef · within 50 km of Nice, France",
    "welder near Mobile": "welder · within 35 miles of Mobile, AL",
    "data engineer berlin": "data engineer · within 50 km of Berlin, Germany",
    "analyst in new york remote": "analyst · remote · within 35 miles of New York City, NY",
    "nurse in Portland, ME": "nurse · within 35 miles of Portland, ME",
    "nurse in Portland, OR": "nurse · within 35 miles of Portland, OR",
    "nurse in austin tx": "nurse · within 35 miles of Austin, TX",
    "nurse in CA": "nurse · in California",
    "sales in Berlin, Munich or the Netherlands": (
        "sales · within 50 km of Berlin, Germany or Munich, Germany or in Netherlands"
    ),
    "in Germany python developer": "python developer · in Germany",
    "developer in München": "developer · within 50 km of Munich, Germany",
    "sales in Europe over 50k": "sales · in Europe · paying at least €50k a year",
    "engineer not in India": "engineer · not in India",
    "work in Washington state": "in Washington State",
    "cook between 80k and 100k": "cook · paying at least $80k a year",
    "jobs in IT": "IT",
    "manager in HR": "manager in HR",
    "developer in Java": "developer · with Java",
    "career in marketing": "marketing",
    "developer in SAP": "developer · with SAP",
    "engineer in CAD": "engineer · with CAD",
    "engineer in test": "engineer in test",
    "driver $25 an hour": "driver · paying at least $25 an hour",
    "driver over $25/hr": "driver · paying at least $25 an hour",
    "developer £60,000+": "developer · paying at least £60k a year",
    "developer ab 70.000 €": "developer · paying at least €70k a year",
    "developer $120k in Canada": "developer · in Canada · paying at least CAD 120k a year",
    "developer 100k-150k": "developer · paying at least $100k a year",
    "developer over 4000 euros a month": "developer · paying at least €4,000 a month",
    "401k administrator": "401k administrator",
    "4k video editor": "4k video editor",
    "intern from 2027": "intern level · for 2027",
    "level 3 php developer": "level 3 php developer",
    "I am looking for a remote job as a data scientist that pays at least 150k": (
        "data scientist · remote · paying at least $150k a year"
    ),
    "I'd like a remote product designer role": "product designer · remote",
    "data scientist salary 150000": "data scientist · paying at least $150k a year",
    "engineer 3 days ago": "engineer · in the last 3 days",
    "engineer under 150k": "engineer · paying up to $150k a year",
    "engineer in Berlin or remote": "engineer · within 50 km of Berlin, Germany or remote",
    "engineer not at Anduril": "engineer · not at Anduril",
    "cook at boston gears": "cook · at boston gears",
    "cook not at Boston Gears": "cook · not at Boston Gears",
    "internship summer 2027 visa sponsorship, no clearance": (
        "intern level · for Summer 2027 · sponsors visas · no clearance"
    ),
    "posted in the last 3 days": "in the last 3 days",
    "nurse today": "nurse · in the last 24 hours",
    "nurse past 48 hours": "nurse · in the last 2 days",
    "remote sensing analyst": "remote sensing analyst",
    "hybrid cloud architect": "hybrid cloud architect",
    "designer hybrid": "designer · hybrid",
    "designer remote or hybrid": "designer · remote or hybrid",
    "designer -remote": "designer · not remote",
    "entry level analyst": "analyst · junior level",
    '"remote in Germany" writer': "writer · “remote in Germany”",
    "“data engineer": "“data engineer”",
    'engineer -"machine learning" -sales': "engineer · without machine learning · without sales",
    "python OR java developer": "python developer or java developer",
    "data engineer OR data scientist": "data engineer or data scientist",
    "OR nurse": "nurse",
    "": "",
}


@pytest.fixture(scope="module")
def jobs(make_shelf):
    shelf = make_shelf()
    shelf.add({"title": "Baker", "company": "Anduril"}, {"title": "Cook", "company": "Boston Gears"})
    return shelf


@pytest.mark.parametrize(("text", "expected"), READINGS.items())
def test_plain_language(jobs, text, expected):
    assert " · ".join(jobs.search(text).reading) == expected


def test_the_order_of_the_words_does_not_change_the_reading(jobs):
    expected = {"welder", "remote", "in Germany", "in the last 3 days"}
    texts = map(" ".join, permutations(["welder", "remote", "in Germany", "last 3 days"]))
    assert {text: reading for text in texts if set(reading := jobs.search(text).reading) != expected} == {}


def test_a_stated_filter_overrides_the_text(jobs):
    found = jobs.search("remote nurse in Germany today", place="Zürich", remote=False, days=9, min_pay=90_000)
    assert found.reading == [
        "nurse",
        "paying at least CHF 90k a year",
        "in the last 9 days",
        "not remote",
        "within 50 km of Zürich, Switzerland",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"text": "a" * 501}, "at most 500 characters"),
        ({"place": "a" * 201}, "at most 200 characters"),
        ({"limit": 0}, "from 1 to 1,000"),
        ({"limit": 1001}, "from 1 to 1,000"),
        ({"offset": 10_001}, "from 0 to 10,000"),
        ({"days": 10**30}, "from 1 to 36,500"),
        ({"min_pay": float("nan")}, "min_pay must be"),
        ({"currency": "shells"}, "such as USD"),
        ({"seniority": "boss"}, "one of intern"),
        ({"sort": "worst"}, "best or newest"),
    ],
)
def test_limits(options, message):
    with pytest.raises(InputError, match=message):
        Query(**options)
