"""The main list holds only the jobs that were asked for, and its total, facets and pages agree."""

import pytest

from jobspiders.ingest.duplicates import groups
from jobspiders.items import Pay
from jobspiders.search import Query
from jobspiders.search.similar import similar_search
from jobspiders.triage.tuning.saved_search import conditions_of
from tests.search.test_finding import job


@pytest.fixture(scope="module")
def jobs(make_shelf):
    shelf = make_shelf()
    shelf.add(
        job("Data Engineer", "Remote - Worldwide", pay=Pay(150_000, 180_000, "USD", "year")),
        job(
            "Senior Data Engineer",
            "Berlin, Germany",
            text="<p>We use Python and Spark. You must hold an active TS/SCI clearance.</p>",
        ),
        job("Junior Data Engineer", "Remote - US", pay=Pay(80_000, 90_000, "USD", "year"), company="Anvil"),
        job("Data Engineering Manager", "Paris, France"),
        job("Recruiter", "Berlin, Germany", text="<p>You hire a data engineer, and do social work events.</p>"),
        job("RN, Oncology", "Plano, TX"),
        job("Registered Nurse", "Houston, TX"),
        job("Nurse Recruiter", "Dallas, TX"),
        job("Social Worker", "Fort Worth, TX"),
        *(job(title, "Rome, Italy") for title in ("Physician - Cardiology", "Neurologist")),
        job("Executive Assistant to the CFO", "Rome, Italy"),
        *(
            job(title, "Rome, Italy")
            for title in ("Bartender", "Head Sommelier", "Physical Security Hardware Specialist")
        ),
    )
    return shelf


PLAIN, SENIOR, JUNIOR = "Data Engineer", "Senior Data Engineer", "Junior Data Engineer"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("data engineer no manager", {PLAIN, SENIOR, JUNIOR}),
        ("junior data engineer", {JUNIOR}),
        ("sommelier", {"Head Sommelier"}),
        ("mixologist", {"Bartender", "Head Sommelier"}),
        ("CFO", set()),
        ("cardiologist", {"Physician - Cardiology"}),
        ("physical therapy", set()),
        ("I am looking for a remote job as a data engineer that pays at least 150k", {PLAIN}),
        ("data engineer under 150k", {JUNIOR}),
        ("data engineer in Berlin or remote", {PLAIN, SENIOR, JUNIOR}),
        ("remote data engineer in Germany", {PLAIN}),
        ("remote data engineer not at Anvil", {PLAIN}),
        ("data engineer with Spark", {SENIOR}),
        ("data engineer in Berlin, no clearance", set()),
        ("spark", {SENIOR}),
        ("anvil", {JUNIOR}),
        ("nurse within 50 miles of Dallas", {"RN, Oncology"}),
        ("nurse in DFW", {"RN, Oncology"}),
        ("nurse in Texas not in Houston", {"RN, Oncology"}),
        ("healthcare jobs in Houston", {"Registered Nurse"}),
        ("social work", {"Social Worker"}),
    ],
)
def test_only_what_fits_is_listed(jobs, text, expected):
    assert set(jobs.titles(text)) == expected


def test_a_season_and_sponsorship_are_filters(shelf):
    year = 2049
    terms = ((year, "offered"), (year - 1, "offered"), (year, "unknown"))
    shelf.add(*(job(f"Software Intern, Summer {n}", company=visa, sponsorship=visa) for n, visa in terms))
    [entry] = shelf.search(f"software internship summer {year} visa sponsorship").entries
    assert (entry.lead.posting.title, entry.lead.posting.company) == (f"Software Intern, Summer {year}", "offered")


def test_mentions_are_offered_apart(jobs):
    found = jobs.search("data engineer in Berlin", facets=True)
    assert (found.total, found.mentions, found.facets["place"]) == (1, 1, [("Germany", 1)])
    assert jobs.titles("data engineer in Berlin", mentions=True) == ["Recruiter"]


def test_a_county_finds_its_towns_and_the_doubt_is_named(shelf):
    places = {"Ward Nurse": "Maidstone, Kent", "School Nurse": "Kent, WA", "Staff Nurse": "Dallas, TX"}
    shelf.add(*(job(title, location=place) for title, place in places.items()))
    assert sorted(shelf.titles("nurse in Kent")) == ["School Nurse", "Ward Nurse"]
    assert "all of England is kept" in shelf.search("nurse in Kent").not_understood[-1]


def test_words_that_are_not_understood_are_named_and_not_required(jobs):
    found = jobs.search("nurse with friendly colleagues near me")
    assert found.total == 2
    assert [note.partition(":")[0] for note in found.not_understood] == ['"near me"', '"friendly colleagues"']


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("data enginer", "data engineer"),
        ("nurse in Berlni", "nurse in Berlin, Germany"),
        ("nurse", None),
        ("data enginer in Londn", "data engineer in London"),
        ("data enginer near dalas", "data engineer near Dallas"),
        ("data enginer in Berlni", "data engineer in Berlin, Germany"),
        ("data enginer in München", "data engineer in München"),
        ("data enginer in berlni", "data engineer in Berlin, Germany"),
        ("data engineer in Londn", None),
    ],
)
def test_suggestions(jobs, text, meant):
    assert jobs.search(text).suggestion == meant


def test_an_empty_result_says_what_to_drop(jobs):
    first = jobs.search("nurse in Texas over 90k").relaxations[0]
    assert (first.words, first.total) == ("paying at least $90k a year", 2)
    assert jobs.search("nurse in Texas over 90k", drop=(first.key,)).total == 2


@pytest.mark.parametrize(
    ("fields", "total"), [({"place": "Berlin or Paris"}, 3), ({"place": "berl"}, 2), ({"company": "anv"}, 1)]
)
def test_the_boxes_take_lists_and_the_start_of_a_name(jobs, fields, total):
    assert jobs.search(**fields).total == total


def test_a_facet_counts_only_the_postings_that_fit_and_only_narrows(shelf):
    shelf.add(*(job("Baker", place, text="<p>Bread.</p>") for place in ("Berlin, Germany", "Lyon, France")))
    shelf.add(job("Head Baker", "Munich, Germany"), job("Night Baker", "Berlin, Germany; Paris, France"))
    assert shelf.search("baker in Berlin", facets=True).facets["place"] == [("Germany", 2), ("France", 1)]
    assert [shelf.search("baker in Berlin", place=name).total for name in ("Germany", "France")] == [2, 1]
    assert shelf.search("baker over 100k", place="United Kingdom").currency == "USD"


def test_the_total_follows_duplicates_that_are_found_later(shelf):
    text = "<p>Mix, shape and bake sourdough loaves from four in the morning, and keep the ovens clean.</p><p>{}</p>"
    shelf.add(*(job("Baker", f"Shop {n}", text=text.format(f"Our office is no. {n}.")) for n in range(3)))
    shelf.add(*(f"Baker of {n} cakes" for n in range(60)))
    assert shelf.search("baker", limit=1).total == 63
    groups.catch_up(shelf.home)
    assert [shelf.search("baker", limit=1, offset=offset).total for offset in (0, 60)] == [61, 61]


def test_similar_jobs_are_the_same_role_nearby(jobs):
    [entry] = jobs.search("RN in Plano").entries
    assert similar_search(entry.lead, jobs.home.occupations) == {"q": "registered nurse", "place": "Plano, TX"}


def test_a_search_gives_a_profiles_conditions(jobs):
    conditions, notes = conditions_of(jobs.home, Query("senior nurse near Dallas -travel", min_pay=90_000, source="x"))
    assert {key: value for key, value in conditions.items() if value} == {
        "roles": ["nurse"],
        "near": ["Dallas, TX"],
        "seniority": ["senior"],
        "min_pay": 90_000,
        "currency": "USD",
        "exclude_words": ["travel"],
    }
    assert notes == ['"x": a profile has no such condition']


def test_the_index_follows_the_users_own_occupations(shelf):
    shelf.add("Zymurgist")
    assert shelf.titles("kombucha maker") == []
    shelf.home.occupations_path.write_text('[fermenter]\nfamily = "trades"\nen = ["kombucha maker", "zymurgist"]\n')
    assert shelf.titles("kombucha maker") == ["Zymurgist"]
