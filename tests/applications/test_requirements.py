from datetime import date

import pytest

from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.qualifications.cv_lines import Cv
from jobspiders.parsing.qualifications.demands import text_with_bullets
from jobspiders.rules.claims import check
from jobspiders.rules.qualifications import compare


@pytest.fixture
def cv(cv_text):
    return Cv(cv_text, Lexicon.load(), date(2026, 3, 2))


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("Current Missouri RN license", [("RN licence", "met", 15)]),
        ("Current RN license in Texas", [("RN licence", "unclear", 15)]),
        ("Basic Life Support and TNCC", [("BLS", "met", 16), ("TNCC", "missing", None)]),
        ("TNCC or ACLS", [("TNCC or ACLS", "met", 16)]),
        ("PALS", [("PALS", "unclear", 16)]),
        ("Valid driver's license", [("Driver's licence", "met", 17)]),
        ("Valid asbestos abatement certification", [("asbestos abatement certification", "met", 17)]),
        ("Valid crane operator license", [("crane operator license", "missing", None)]),
        ("Active CPA", [("CPA", "missing", None)]),
        ("3+ years of ICU experience", [("3 years of experience", "met", 6)]),
        ("8+ years of ICU experience", [("8 years of experience", "unclear", None)]),
        ("14+ years of ICU experience", [("14 years of experience", "missing", 6)]),
        ("3+ years of plumbing experience", [("3 years of experience", "missing", None)]),
        ("Bachelor's degree in nursing preferred", [("Bachelor's degree in nursing", "met", 12)]),
        ("Bachelor's degree in finance", [("Bachelor's degree in finance", "unclear", 12)]),
        ("Master's degree", [("Master's degree", "missing", None)]),
        ("Fluent Spanish and German", [("Spanish", "met", 20), ("German", "missing", None)]),
        ("Fluent French", [("French", "unclear", 20)]),
        ("Experience with Python", [("Python", "missing", None)]),
        ("Experience as a preceptor", [("Experience as a preceptor", "met", 8)]),
        ("Experience reading blueprints", [("Experience reading blueprints", "missing", None)]),
        ("Experience with AutoCAD, Revit, or similar", [("AutoCAD or Revit", "missing", None)]),
        ("Studium der Informatik", [("Bachelor's degree in Informatik", "unclear", 12)]),
        ("Able to lift 50 pounds", [("Able to lift 50 pounds", "unclear", None)]),
        ("No CDL is required", []),
    ],
)
def test_a_requirement_is_met_only_by_a_line_of_the_cv(cv, asked, expected):
    text = f"Requirements\n{asked}\nBenefits\nFree CISSP course\nA pension"
    found = compare("Team member", text + "\nYou must have a TWIC.", cv, Lexicon.load())
    assert [(each.name, each.status, each.cv_line) for each in found if each.name != "TWIC"] == expected


def test_what_is_preferred_comes_last(cv):
    text = "Nice to have\nCCRN\nQualifications:\nBLS required, ACLS preferred"
    found = compare("Nurse", text, cv, Lexicon.load())
    assert [(each.name, each.is_preferred) for each in found] == [("BLS", False), ("CCRN", True), ("ACLS", True)]


@pytest.mark.parametrize(
    ("text", "cited", "support", "lines"),
    [
        ("I trained six new nurses.", [(8, "Trained 6 new graduate")], "supported", [8]),
        ("I trained six new nurses.", [(3, "Trained 6 new graduate")], "supported", [8]),
        ("I trained 60 new nurses.", [(8, "Trained 6 new graduate")], "unsupported", [8]),
        ("I hold BLS and CCRN.", [(16, "BLS")], "unsupported", [16]),
        ("I hold PALS.", [(16, "PALS")], "unsupported", [16]),
        ("I have a master's degree in nursing.", [(12, "BSN")], "unsupported", [12]),
        ("I managed the budget.", [(8, "Managed the budget")], "unsupported", []),
        ("I managed the budget.", [(8, "preceptor")], "unsupported", [8]),
        ("I managed the budget.", [(8, "")], "unsupported", []),
        ("I managed the budget.", [], "unsupported", []),
        ("Thank you for your time.", [], "neutral", []),
    ],
)
def test_a_claim_is_checked_whatever_claude_calls_it(cv, text, cited, support, lines):
    claim = check(text, cited, False, cv, Lexicon.load(), "Nurse Quillmark")
    assert (claim.support, [each.line for each in claim.cv_lines]) == (support, lines)


def test_an_employers_closing_words_are_no_requirements(cv):
    text = """Requirements:
TNCC
Unlimited PTO
Don't meet every single requirement? That's okay.
Follow us on Twitter
Familiarity with blueprints
We look forward to your application!"""
    assert [each.name for each in compare("Nurse", text, cv, Lexicon.load())] == ["TNCC", "Familiarity with blueprints"]


def test_a_list_tells_the_requirements_from_the_prose_around_it(cv):
    markup = """<p>Take the rest you need.</p>
    <h3>What you need to thrive with us</h3><ul><li><p>Experience with ovens</p></li><li>Steady hands</li></ul>
    <p>Leading others:</p><ul><li>A track record of coaching</li></ul>
    <p>Quillmark was founded in a barn, and has grown ever since.</p>
    <p>Your first month</p><ul><li>Meet the bakers</li><li>Bake rye bread</li></ul>
    <p>Nice to have</p><ul><li>Latte art</li></ul><p>Hungry for more?</p>"""
    found = compare("Baker", text_with_bullets(markup), cv, Lexicon.load())
    required = ["Experience with ovens", "Steady hands", "A track record of coaching"]
    assert [(each.name, each.is_preferred) for each in found] == [
        *((name, False) for name in required),
        ("Latte art", True),
    ]
