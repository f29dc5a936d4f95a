import pytest

from jobspiders.errors import InputError
from jobspiders.search import Query
from jobspiders.search.query_parser import read

READINGS = {
    "remote data engineer in Germany over 80k this week": (
        "data engineer · remote · in Germany · paying at least €80k a year · in the last 7 days"
    ),
    "I'm looking for a nurse job in the UK": "nurse · in United Kingdom",
    "nice mobile developer": "nice mobile developer",
    "chef in Nice": "chef · in Nice, France",
    "welder near Mobile": "welder · in Mobile, United States",
    "data engineer berlin": "data engineer in Berlin, Germany",
    "analyst in new york remote": "analyst · remote · in New York City, United States",
    "nurse in Portland, ME": "nurse · in Portland, Maine, United States",
    "nurse in Portland, OR": "nurse · in Portland, Oregon, United States",
    "nurse in austin tx": "nurse · in Austin, Texas, United States",
    "nurse in CA": "nurse · in Canada or California",
    "sales in Berlin, Munich or the Netherlands": "sales · in Berlin, Germany or Munich, Germany or Netherlands",
    "in Germany python developer": "python developer · in Germany",
    "developer in München": "developer · in Munich, Germany",
    "sales in Europe over 50k": "sales · in Europe · paying at least €50k a year",
    "engineer not in India": "engineer · not in India",
    "work in Washington state": "in Washington state",
    "cook between 80k and 100k": "cook · paying at least $80k a year",
    "jobs in IT": "IT",
    "manager in HR": "manager HR",
    "developer in Java": "developer Java",
    "career in marketing": "career marketing",
    "developer in SAP": "developer SAP",
    "engineer in CAD": "engineer CAD",
    "engineer in test": "engineer test",
    "driver $25 an hour": "driver · paying at least $25 an hour",
    "driver over $25/hr": "driver · paying at least $25 an hour",
    "developer £60,000+": "developer · paying at least £60k a year",
    "developer ab 70.000 €": "developer · paying at least €70k a year",
    "developer $120k in Canada": "developer · in Canada · paying at least CAD 120k a year",
    "developer 100k-150k": "developer · paying at least $100k a year",
    "developer over 4000 euros a month": "developer · paying at least €4,000 a month",
    "401k administrator": "401k administrator",
    "4k video editor": "4k video editor",
    "intern from 2027": "intern 2027",
    "level 3 php developer": "level 3 php developer",
    "posted in the last 3 days": "in the last 3 days",
    "nurse today": "nurse · in the last 24 hours",
    "nurse past 48 hours": "nurse · in the last 2 days",
    "remote sensing analyst": "remote sensing analyst",
    "hybrid cloud architect": "hybrid cloud architect",
    "designer hybrid": "designer · hybrid",
    "designer remote or hybrid": "designer",
    "designer -remote": "designer · not remote",
    "entry level analyst": "analyst · junior level",
    '"remote in Germany" writer': "“remote in Germany” writer",
    "“data engineer": "“data engineer”",
    'engineer -"machine learning" -sales': "engineer · without machine learning · without sales",
    "python OR java developer": "(python or java) developer",
    "data engineer OR data scientist": "data engineer or data scientist",
    "OR nurse": "nurse",
    "": "",
}


@pytest.mark.parametrize(("text", "expected"), READINGS.items())
def test_plain_language(text, expected):
    assert " · ".join(read(Query(text)).phrases()) == expected


def test_a_stated_filter_overrides_the_text():
    query = Query("remote nurse in Germany today", place="Zürich", remote=False, days=9, min_pay=90_000)
    assert read(query).phrases() == [
        "nurse",
        "not remote",
        "in Zürich, Switzerland",
        "paying at least CHF 90k a year",
        "in the last 9 days",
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
