"""Each condition's result and words, from a posting's text on. All sentences are invented."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from jobspiders.config.profile import Prefilter, Profile
from jobspiders.errors import InputError
from jobspiders.items import Posting
from jobspiders.parsing.facts.reader import read_facts
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.text import html_to_text
from jobspiders.rules.prefilter import ProfileFilter
from tests.rules.rejections import rejection_reason
from tests.support import SHARED, needs_shared

NOW = datetime(2030, 2, 10, tzinfo=UTC)
LEXICON = Lexicon.load()


def check(wanted, title="Analyst", text="", **fields):
    """Return the result and words of the first condition in `wanted`, or None if it says nothing."""
    posting = Posting("1", title, "https://a.example/1", description_html=text or None, **fields)
    checks = ProfileFilter(Profile(Prefilter(**wanted))).checks(posting, read_facts(posting, text, LEXICON), now=NOW)
    return next(((each.result, each.words) for each in checks if each.key == next(iter(wanted))), None)


def is_filtered(*args, **fields):
    return (check(*args, **fields) or ("",))[0] == "not_met"


@pytest.mark.parametrize(
    ("level", "title", "text", "expected"),
    [
        ("junior", "Nurse", "New grads are welcome to apply.", ("met", "open to new graduates")),
        ("junior", "Buchhalter", "Auch Berufseinsteiger sind willkommen.", ("met", "open to new graduates")),
        ("junior", "Nurse", "We are not accepting new grads.", ("unknown", "not for new graduates")),
        ("junior", "Nurse", "You will mentor new grads who apply.", ("unknown", "level not stated")),
        ("junior", "Nurse", "5+ years of experience.", ("unknown", "asks for 5 years")),
        (
            "junior",
            "Nurse II",
            "New graduates will be considered.",
            ("unknown", "mid-level, but open to new graduates"),
        ),
        ("junior", "Senior Nurse", "", ("not_met", "senior level")),
        ("senior", "Mid/Senior Designer", "", ("met", "senior level")),
        ("senior", "Designer", "6+ years of experience.", ("met", "asks for 6 years")),
        ("senior", "Account Director", "", ("unknown", "may be director level")),
        ("senior", "Senior Manager, Tax", "", ("unknown", "may be manager level")),
        ("intern", "Analyst", "", ("unknown", "not called an internship")),
    ],
)
def test_level(level, title, text, expected):
    assert check({"seniority": (level,)}, title, text) == expected


@pytest.mark.parametrize(
    ("has", "text", "expected"),
    [
        (3, "At least 5 years of experience.", ("not_met", "asks for 5 years")),
        (4, "Mindestens 5 Jahre Berufserfahrung.", ("unknown", "asks for 5 years")),
        (5, "5-7 years of experience.", ("met", "asks for 5 years")),
        (0, "5 years of experience preferred.", ("unknown", "experience not stated")),
        (0, "2 years of experience.\nNew grads are encouraged to apply.", ("met", "open to new graduates")),
    ],
)
def test_years(has, text, expected):
    assert check({"years_of_experience": has}, text=text) == expected


@pytest.mark.parametrize(
    ("wanted", "title", "stated", "text", "result"),
    [
        ("part_time", "Cook", "Full-time", "", "not_met"),
        ("part_time", "Koch (Voll- oder Teilzeit)", "Vollzeit", "", "met"),
        ("part_time", "Cook", "Full-time", "Join us full-time or part-time.", "met"),
        ("part_time", "Koch", "Vollzeit", "Teilzeit ist möglich.", "met"),
        ("part_time", "Nurse, PRN", None, "", "met"),
        ("part_time", "Cook", "Permanent", "", "unknown"),
        ("part_time", "Cook", "Contract", "", "unknown"),
        ("full_time", "Cook", "Contract", "", "not_met"),
        ("full_time", "Cook (Contract)", "Full-time", "", "unknown"),
        ("full_time", "Contract Manager", "Full-time", "", "met"),
        ("contract", "Cook (fixed-term)", None, "", "unknown"),
        ("contract", "Cook", None, "", "unknown"),
    ],
)
def test_employment_type(wanted, title, stated, text, result):
    assert check({"employment_types": (wanted,)}, title, text, employment_type=stated)[0] == result


def test_age():
    wanted = {"max_age_days": 14}
    assert check(wanted, posted_at=NOW - timedelta(days=15)) == ("not_met", "posted 15 days ago")
    assert check(wanted, posted_before=NOW - timedelta(days=30)) == ("not_met", "posted over 30 days ago")
    assert check(wanted, posted_before=NOW - timedelta(days=7))[0] == "unknown"
    assert check(wanted, posted_at=NOW - timedelta(days=14, hours=5))[0] == "met"
    assert check(wanted) == ("unknown", "posting date not stated")


@pytest.mark.parametrize(
    ("wanted", "title", "fields", "expected"),
    [
        ("summer '30", "Intern, Summer 2030", {}, ("met", "Summer 2030")),
        ("Sommer 2030", "Intern, Spring/Summer 2030", {}, ("met", "Summer 2030")),
        ("Fall 2030", "Intern", {"term": "Summer 2030, Fall 2030"}, ("met", "Fall 2030")),
        ("Fall", "Intern, Summer 2030", {}, ("not_met", "for Summer 2030")),
        ("Summer", "Intern, Summer 2029", {}, ("not_met", "Summer 2029 is over")),
        ("Summer", "Intern, Summer 2029", {"location": "Sydney, Australia"}, ("met", "Summer 2029")),
        ("Winter", "Intern, Winter 2029", {}, ("met", "Winter 2029")),
        ("Summer 2030", "2029 Intern", {}, ("not_met", "2029 is over")),
        ("Summer 2030", "Summer Intern", {}, ("unknown", "says only Summer")),
        ("Summer 2030", "Intern (Class of 2032)", {}, ("unknown", "season not stated")),
        ("Fall 2030", "Intern", {"text": "It starts in Summer 2030.\nOr start in Fall 2030."}, ("met", "Fall 2030")),
        ("Summer 2030", "Intern", {"text": "Be enrolled in a program in Fall 2029."}, ("unknown", "season not stated")),
    ],
)
def test_season(wanted, title, fields, expected):
    assert check({"seasons": (wanted,)}, title, **fields) == expected


def test_a_past_season_is_filtered_for_any_profile_with_roles():
    assert is_filtered({"seasons": (), "roles": ("accountant",)}, "Accounting Intern, Summer 2029")


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("PhD in physics.", "not_met"),
        ("You hold a Master's degree in economics.", "not_met"),
        ("Abgeschlossenes Masterstudium der Chemie", "not_met"),
        ("MS in statistics (PhD preferred)", "not_met"),
        ("Master's degree or equivalent experience", "unknown"),
        ("BS, MS or PhD in physics", "met"),
        ("Bachelor's degree required, master's preferred", "met"),
        ("Master's degree in law.\nBachelor's degree with 4 years in a firm.", "met"),
        ("A PhD is a plus.", None),
        ("Advanced degree (e.g., MSc) in biology is a plus.", None),
        ("Nice to have:\nPhD in physics", None),
        ("A PhD is not required.", None),
        ("Our team has PhDs in many fields.", None),
        ("You have a high degree of skill in MS Office, and may be in charge.", None),
        ("Certified Scrum Master or a degree of luck", None),
    ],
)
def test_degree(text, result):
    assert (check({"degree": "bachelor"}, text=text) or (None,))[0] == result


def test_degree_from_the_source_or_the_title():
    wanted = {"degree": "bachelor"}
    assert check(wanted, degrees=("Master's", "PhD")) == ("not_met", "asks for a master's degree")
    assert check(wanted, degrees=("Bachelor's", "PhD"))[0] == "met"
    assert check(wanted, "Research Intern (PhD)") == ("not_met", "asks for a PhD")
    assert check(wanted, "Master Electrician - Jackson, MS") is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Graduating between December 2030 and June 2031.", ("met", "open to the class of 2031")),
        ("You must graduate by June 2030.", ("not_met", "for those who graduate by 2030")),
        ("Graduation date of 2032 or later.", ("not_met", "for those who graduate in 2032 or later")),
        ("For the class of 2030/31.", ("met", "open to the class of 2031")),
        ("Voraussichtlicher Abschluss bis 2030.", ("not_met", "for those who graduate by 2030")),
        ("Our graduate program starts in 2030.", None),
        ("Graduation in 2030 preferred.", None),
    ],
)
def test_graduation_year(text, expected):
    assert check({"graduation_year": 2031}, text=text) == expected


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("Fluent in English and German.", "German"),
        ("Sehr gute Deutsch- und Englischkenntnisse.", "German"),
        ("Native or C1 German speaker with fluent English.", "German"),
        ("Fluency in English and Dutch or French.", "Dutch or French"),
        ("French is required, German is a plus.", "French"),
        ("Fluent in English or German.", None),
        ("Fluent English; German is a plus.", None),
        ("Fluency in Spanish would be a huge asset.", None),
        ("You do not need to speak German.", None),
        ("Deutschkenntnisse sind von Vorteil.", None),
        ("You must know German tax law.", None),
        ("Support our German-speaking customers.", None),
        ("Most of the team also speaks Spanish.", None),
        ("We pay for German language classes.", None),
        ("Fluent in Figma, with an eye for polish.", None),
    ],
)
def test_languages(text, needs):
    assert check({"languages": ("English",)}, text=text) == (needs and ("not_met", f"needs {needs}"))


def test_languages_in_the_title_and_of_the_text():
    assert check({"languages": ("en", "Deutsch")}, "Agent (German speaking)") == ("met", "uses your German")
    text = "Du planst mit uns und der Leitung für morgen und übermorgen. " * 3
    assert check({"languages": ("en",)}, text=text) == ("unknown", "written in German")


@pytest.mark.parametrize(
    ("company", "text", "is_agency"),
    [
        ("Quill Staffing", "", True),
        ("Quill", "Our client is a maker of pumps.", True),
        ("Quill", "We are hiring on behalf of a client in Leeds.", True),
        ("Quill", "Für unseren Kunden in Ulm suchen wir eine Köchin.", True),
        ("Quill", "Our clients are banks. You will solve our client's problems.", False),
        ("Quill", "We are hiring an analyst for our client services team.", False),
        ("Quill", "We do not accept CVs from a staffing agency.", False),
        ("Hays Medical Center", "", False),
    ],
)
def test_agencies(company, text, is_agency):
    assert is_filtered({"exclude_agencies": True}, text=text, company=company) == is_agency


@pytest.mark.parametrize(
    ("text", "is_excluded"),
    [
        ("You work night shifts.", True),
        ("Not only the night-shift needs you.", True),
        ("No weekends or night shifts!", False),
        ("Night shift is not required.", False),
        ("Keine Schichtarbeit.", False),
        ("A fortnight shift in plans.", False),
    ],
)
def test_excluded_words(text, is_excluded):
    assert is_filtered({"exclude_words": ("night shift", "Schichtarbeit")}, text=text) == is_excluded


def test_required_words():
    wanted = {"require_words": ("C++", "Rust")}
    assert check(wanted, text="We write C++.") == ("met", 'mentions "C++"')
    assert check(wanted, text="We trust C.") == ("not_met", 'does not mention "C++" or "Rust"')
    assert check(wanted)[0] == check(wanted, text="We trust", is_excerpt=True)[0] == "unknown"


def test_a_title_passes_if_the_roles_or_the_title_words_let_it_in():
    wanted = {"roles": ("registered nurse",), "include_titles": ("welder",)}
    assert [is_filtered(wanted, title) for title in ("Staff RN", "Welder", "Accountant")] == [False, False, True]


@pytest.mark.parametrize(("key", "value"), [("seasons", "soon"), ("languages", "Elvish")])
def test_a_value_that_cannot_be_read_is_named(key, value):
    with pytest.raises(InputError, match=f'prefilter.{key}: "{value}"'):
        check({key: (value,)})


@needs_shared
def test_reported_eligibility_cases():
    cases = map(json.loads, (SHARED / "cases" / "reported.jsonl").read_text(encoding="utf-8").splitlines())
    cases = [case for case in cases if case["kind"].startswith(("eligibility-", "sponsorship-"))]
    assert cases
    for case in cases:
        given = case["input"]
        posting = Posting("1", given["title"], given["url"], location=given.get("location"))
        facts = read_facts(posting, html_to_text(given["description_html"]), LEXICON)
        reason = rejection_reason(given.get("profile", {}), posting, facts)
        found = {"passes": reason is None, "sponsorship": facts.sponsorship}
        assert {key: found[key] for key in case["expect"]} == case["expect"], given
