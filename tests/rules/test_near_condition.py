import json

import pytest

from jobspiders.config.profile import Prefilter, Profile
from jobspiders.errors import InputError
from jobspiders.items import Posting
from jobspiders.parsing.facts.reader import read_facts
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.rules.prefilter import ProfileFilter

LEXICON = Lexicon.load()


def check(location, text="", title="Analyst", key="near", **wanted):
    posting = Posting("1", title, "", location=location)
    checks = ProfileFilter(Profile(Prefilter(**wanted))).checks(posting, read_facts(posting, text, LEXICON))
    return next(each for each in checks if each.key == key)


@pytest.mark.parametrize(
    ("near", "location", "result", "words"),
    [
        ("Dallas", "Dallas, Texas, United States", "met", "in Dallas"),
        ("Dallas", "Boston, MA; Plano, TX", "met", "18 miles away"),
        ("Dallas", "DFW", "met", "in Dallas-Fort Worth"),
        ("Dallas", "Houston, TX", "not_met", "225 miles away"),
        ("Dallas", "Dallas, GA", "not_met", "695 miles away"),
        ("Dallas", "Ohio", "not_met", "in Ohio"),
        ("Dallas", "Texas", "unknown", "somewhere in Texas"),
        ("Dallas", "Quillby General Hospital", "unknown", "town not clear"),
        ("Dallas", "Lincoln Medical Center", "unknown", "town not clear"),
        ("Dallas", "Fort Worth, TX", "met", "30 miles away"),
        ("Dallas", "Gainesville, TX", "not_met", "61 miles away"),
        ("Dallas", "Sanger, TX", "unknown", "45 miles away, a long commute"),
        ("Kansas City", "Independence West Creek", "unknown", "may be in Independence, 9 miles away"),
        ("Oklahoma City", "Oklahoma", "unknown", "somewhere in Oklahoma"),
        ("Cleveland", "Euclid Hospital", "unknown", "may be in Euclid, 11 miles away"),
        ("Dallas", "NYC Hybrid Available", "not_met", "1,371 miles away"),
        ("Dallas", "", "unknown", "place not stated"),
        ("Dallas", "Paris", "not_met", "in another country"),
        ("Kansas City", "Independence", "met", "9 miles away"),
        ("Kansas City", "Kansas", "unknown", "somewhere in Kansas"),
        ("Portland, ME", "Portland", "unknown", "may be in Portland, Maine"),
        ("Portland, ME", "Portland, OR", "not_met", "2,536 miles away"),
        ("Rochester, NY", "Pittsford, New York", "met", "7 miles away"),
        ("Buffalo", "New York", "unknown", '"New York" may mean the state'),
        ("Bay Area", "San Jose, CA", "met", "in San Jose"),
        ("Ontario", "Ottawa", "met", "in Ottawa, Ontario"),
        ("Texas", "Tulsa, OK", "not_met", "not in Texas"),
        ("München", "Dachau", "met", "17 km away"),
        ("Detroit", "Windsor, ON", "met", "3 miles away"),
    ],
)
def test_a_local_job_is_measured_from_the_users_place(near, location, result, words):
    assert check(location, near=(near,), remote="never")[1:3] == (result, words)


def test_the_radius_decides_and_has_a_margin():
    results = [check("Fort Worth, TX", near=("Dallas",), radius=radius).result for radius in ("40mi", "28mi", "30km")]
    assert results == ["met", "unknown", "not_met"]


def test_the_nearest_of_several_places_is_named():
    assert check("Round Rock, TX", near=("Dallas", "TX", "Austin")).words == "17 miles from Austin, TX"


def test_the_title_and_text_place_a_job_or_put_its_label_in_doubt():
    assert check("Main Campus", title="Nurse - Plano, TX", near=("Dallas",)).result == "met"
    assert check("Main Campus", title="Nurse (Sunnyvale, TX)", near=("Dallas",)).result == "met"
    assert check("Houston, TX", "This role is based in our Dallas office.", near=("Dallas",)).result == "unknown"
    assert check("Houston, TX", title="Account Executive (Enterprise)", near=("Las Vegas",)).result == "not_met"


@pytest.mark.parametrize(
    ("location", "text", "result"),
    [
        ("Remote - US", "", "met"),
        ("Remote - Worldwide", "", "met"),
        ("Remote - Germany", "", "not_met"),
        ("Remote - Ohio", "", "unknown"),
        ("United States", "", "unknown"),
        ("Remote (US, excluding Colorado)", "", "not_met"),
        ("Remote - US", "We cannot hire in the following states: CO, NY.", "not_met"),
        ("Remote - US", "This role is not open to Colorado residents.", "not_met"),
        ("Remote - US", "You can work from anywhere in the US except Colorado and Hawaii.", "not_met"),
        ("Remote - US", "You must live in one of these states: Ohio, Utah.", "not_met"),
        ("Remote - US", "You must live in one of these states: Colorado, Utah.", "met"),
        ("Remote - US", "We cannot hire outside of Colorado.", "met"),
        ("Remote - US", "The salary range is not for Colorado residents.", "met"),
        ("Remote - US", "For sales roles, we cannot hire in Colorado.", "met"),
        ("Remote - US", "You must work Central European time zone hours.", "unknown"),
        ("Chicago, IL; Remote - Canada", "", "unknown"),
    ],
)
def test_a_remote_job_must_be_open_to_the_users_place(location, text, result):
    assert check(location, text, near=("Denver",)).result == result


def test_a_country_in_the_title_ranks_a_remote_job():
    titles = ("DACH Recruiter", "Recruiter", "UK Recruiter")
    strengths = [check("Remote", title=title, key="countries", countries=("DE",)).strength for title in titles]
    assert strengths[0] > strengths[1] > strengths[2] > 0
    assert check("Remote, EU", title="Analyst (relocation to Cyprus)", near=("Leipzig",)).result == "unknown"


def test_a_remote_job_is_no_local_job():
    assert check("Boston, MA; Remote - US", near=("Denver",), remote="never").result == "not_met"


def test_an_excluded_state_is_a_doubt_where_the_radius_crosses_the_state_line():
    assert check("Remote - US", "We cannot hire in Missouri.", near=("Kansas City, MO",)).result == "unknown"


@pytest.mark.parametrize(
    ("likely", "unlikely"),
    [
        ("Work within the CET time zone.", "Work within the Pacific time zone."),
        ("Wir bieten betriebliche Altersvorsorge.", "We offer a 401(k)."),
        ("The salary is €70,000 - €90,000 a year.", "The salary is £70,000 - £90,000 a year."),
    ],
)
def test_clues_rank_a_remote_job_and_never_filter_it(likely, unlikely):
    checks = [check("Remote", text, key="countries", countries=("DE",)) for text in (likely, "", unlikely)]
    assert {each.result for each in checks} == {"unknown"}
    assert checks[0].strength > checks[1].strength > checks[2].strength


@pytest.mark.parametrize(
    ("wanted", "advice"),
    [
        ({"near": ("Pittsbourgh",)}, 'Did you mean "Pittsburgh, PA"'),
        ({"near": ("Germany",)}, "under `countries`"),
        ({"near": ("Dallas",), "radius": "an hour"}, "50mi or 30km"),
        ({"near": ("Dallas",) * 500}, "at most 50"),
    ],
)
def test_a_place_or_radius_that_is_not_understood_is_refused(wanted, advice):
    with pytest.raises(InputError, match=advice):
        ProfileFilter(Profile(Prefilter(**wanted)))


def test_the_employers_other_jobs_place_a_hospital_and_import_takes_other_locations(user, tmp_path):
    jobs = [("Quillby Health", place, []) for place in ("Quillby General Hospital", "Plano, TX", "Irving, TX")]
    jobs += [("Marrow Care", place, []) for place in ("Marrow General Hospital", "Boise, ID", "Nampa, ID")]
    jobs += [("Tern", "Boise, ID", ["Garland, TX"]), ("Wren", "Boise, ID", "['Reno, NV', 'Allen, TX']")]
    rows = (
        {"title": f"Cook {n}", "company": company, "location": place, "other_locations": others}
        for n, (company, place, others) in enumerate(jobs)
    )
    (tmp_path / "jobs.jsonl").write_text("\n".join(map(json.dumps, rows)))
    user("init", "--force", "--no-questions", "--near", "Dallas")
    user("import", tmp_path / "jobs.jsonl")
    found = user.by_title("--all")
    assert [title for title, job in sorted(found.items()) if job["filtered"]] == ["Cook 4", "Cook 5"]
    assert found["Cook 0"]["fit"] > found["Cook 3"]["fit"]
    assert found["Cook 7"]["location"] == "Boise, ID; Reno, NV; Allen, TX"
    assert round(found["Cook 6"]["places"][1]["latitude"]) == 33


@pytest.mark.parametrize(
    ("location", "country", "result"),
    [
        ("Exeter", "US", "unknown"),
        ("Ravenna", "US", "unknown"),
        ("Exeter", "GB", "met"),
        ("Exeter", "DE", "not_met"),
        ("Exeter, UK", "US", "not_met"),
        ("Utrecht", "US", "not_met"),
        ("Berlin", "US", "not_met"),
    ],
)
def test_a_bare_city_is_kept_where_a_town_has_the_same_name(location, country, result):
    assert check(location, key="countries", countries=(country,)).result == result


@pytest.mark.parametrize(
    ("wanted", "location", "text", "reason"),
    [
        ({"countries": ("DE",)}, "Lyon", "This role is based in Lyon, France.", 'countries: "Lyon"'),
        ({"near": ("Leipzig",)}, "Ohio, USA", "You must live in the United States.", 'near: "Ohio, USA"'),
        (
            {"countries": ("DE",)},
            "Remote",
            "You must live in Spain.",
            'countries: not open in Germany, as it says "You must live in Spain."',
        ),
        (
            {"countries": ("DE",)},
            "Europe",
            "You must live in Spain.",
            'countries: not open in Germany, as it says "You must live in Spain."',
        ),
        (
            {"near": ("Dallas",), "remote": "only"},
            "Remote, US",
            "You must live in Ohio.",
            'near: not open in Texas, as it says "You must live in Ohio."',
        ),
    ],
)
def test_a_sentence_is_never_quoted_as_the_place(wanted, location, text, reason):
    assert check(location, text, key=next(iter(wanted)), **wanted).reason == reason


@pytest.mark.parametrize(
    ("location", "doubts"),
    [("Remote, US", ["remote only"]), ("Chicago (Remote)", ["may be remote only", "no office near you"])],
)
def test_a_remote_maybe_states_each_doubt_once(location, doubts):
    found = [check(location, key=key, near=("Dallas",), remote="maybe").words for key in ("remote", "near")]
    assert list(filter(None, found)) == doubts
