import pytest

from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.places.near import find_near, join_addresses
from jobspiders.parsing.titles.occupations import load_occupations
from jobspiders.parsing.wishes.reader import read_sentence


def read(sentence):
    return read_sentence(sentence, load_occupations(), Lexicon.load())


def places(wishes):
    return {*(place.name for place in wishes.near), *wishes.countries}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("nurse in Kent", {"England", "Kent, WA", "Kent, OH"}),
        ("care assistant kent", {"England", "Kent, WA", "Kent, OH"}),
        ("nurse in Norfolk", {"England", "Norfolk, VA", "Norfolk, NE"}),
        ("nurse in Norfolk or Suffolk", {"England", "Norfolk, VA", "Suffolk, VA"}),
        ("nurse in Durham", {"Durham, United Kingdom", "Durham, NC"}),
        ("nurse in Birmingham", {"Birmingham, United Kingdom", "Birmingham, AL"}),
        ("nurse in Washington", {"Washington State", "Washington, DC"}),
        ("nurse in Vancouver or Portland", {"Vancouver, BC", "Vancouver, WA", "Portland, OR"}),
    ],
)
def test_every_likely_meaning_of_a_name_is_kept_and_reported(sentence, expected):
    wishes = read(sentence)
    assert places(wishes) == expected
    assert "so each is kept" in wishes.doubts[0]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("nurse in Durham or London", {"Durham, United Kingdom", "London, United Kingdom"}),
        ("nurse in London or Durham", {"Durham, United Kingdom", "London, United Kingdom"}),
        ("nurse in Durham or Raleigh", {"Durham, NC", "Raleigh, NC"}),
        ("nurse in Kent or Seattle", {"Kent, WA", "Seattle, WA"}),
        ("nurse in Halifax or Leeds", {"Halifax, United Kingdom", "Leeds, United Kingdom"}),
        ("nurse in Durham, £30k", {"Durham, United Kingdom"}),
        ("CDL driver in Durham", {"Durham, NC"}),
        ("nurse in Kent, Ohio", {"Kent, OH"}),
        ("nurse in Richmond, CA", {"Richmond, California"}),
        ("nurse in London, CA", {"London, ON"}),
        ("nurse in Paris", {"Paris, France"}),
        ("nurse in bath or bristol", {"Bath, United Kingdom", "Bristol, United Kingdom"}),
        ("nurse in Leeds or Scotland", {"Leeds, United Kingdom", "Scotland"}),
        ("accountant in chicago or suburbs", {"Chicago, IL"}),
        ("developer in Berlin or Rust", {"Berlin, Germany"}),
        ("nurse, I live in Kent, want London", {"London, United Kingdom"}),
        ("engineer at Devon", set()),
        ("nurse in Hackney", {"Hackney, United Kingdom"}),
        ("physio in Central Coast, NSW", {"Central Coast, New South Wales"}),
        ("nurse in Armagh", {"Armagh, United Kingdom"}),
        ("nurse in Tampa or Vicinity", {"Tampa, FL"}),
        ("Ich suche eine Stelle als Koch in Dresden oder Speckgürtel", {"Dresden, Germany"}),
        ("county clerk in Dallas", {"Dallas, TX"}),
    ],
)
def test_a_sentence_that_decides_leaves_no_doubt(sentence, expected):
    wishes = read(sentence)
    assert (places(wishes), wishes.doubts) == (expected, [])


@pytest.mark.parametrize(
    ("name", "expected", "wider"),
    [
        ("County Mayo", "Connaught", "Connaught"),
        ("Co. Kildare", "Leinster", "Leinster"),
        ("County Down", "Northern Ireland", "Northern Ireland"),
        ("Yorkshire", "England", "England"),
        ("Merseyside", "England", "England"),
        ("Fife", "Scotland", "Scotland"),
        ("Cook County, IL", "Illinois", "Illinois"),
        ("Tuscany", "IT", "Italy"),
    ],
)
def test_a_county_is_widened_and_the_user_is_told(name, expected, wider):
    wishes = read(f"nurse in {name}")
    assert (wishes.roles, places(wishes), wishes.not_understood) == (["nurse"], {expected}, [])
    assert wishes.doubts == [
        f'"{name}": the towns in it are not known, so all of {wider} is kept. To narrow that, name a town'
    ]


@pytest.mark.parametrize(
    ("names", "country"),
    [("Leeds or Qwzxton", "GB"), ("Qwzxton or Leeds", "GB"), ("Oakland or Marin County", "US")],
)
def test_an_unknown_place_is_not_filtered_out_by_the_one_beside_it(names, country):
    wishes = read(f"nurse in {names}")
    assert wishes.conditions() == {"roles": ["nurse"], "countries": [country]}
    assert "its position is not known" in wishes.doubts[0]


def test_a_county_keeps_the_commute_from_the_town_of_its_name():
    assert places(read("nurse in Fairfax County, VA")) == {"Virginia", "Fairfax, VA"}


def test_a_distance_from_an_unknown_place_is_reported():
    wishes = read("nurse within 20 miles of Boston or Cape Cod")
    assert wishes.not_understood == ['"20 miles": it needs places whose positions are known']


def test_a_refused_county_does_not_rule_out_its_nation():
    wishes = read("nurse in London, not Kent")
    assert (wishes.avoided_places, wishes.not_understood) == ([], ['"Kent": a county cannot be ruled out'])


def test_pay_beside_an_unsure_country_is_in_the_currency_that_rules_out_least():
    wishes = read("nurse in Durham, over 50k")
    assert (wishes.pay.min, wishes.pay.currency) == (50_000, "USD")
    assert "it is read in USD" in wishes.doubts[-1]


@pytest.mark.parametrize(
    "names",
    [
        "Surrey",
        "Richmond",
        "Saint John",
        "Kent or Fife",
        "London or Kent",
        "Oklahoma or Dorset",
        "Co. Clare",
        "Hainaut",
        "Hackney",
        "Wicklow",
        "Conwy",
        "Fairfax County, VA",
    ],
)
def test_a_profile_reads_the_written_places_as_the_same_ones(names):
    wishes = read(f"nurse in {names}")
    assert [find_near(name) for name in join_addresses(wishes.conditions()["near"])] == wishes.near
