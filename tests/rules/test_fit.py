from datetime import UTC, datetime, timedelta

import pytest

from jobspiders.items import Facts, Pay, Posting
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.titles.occupations import load_occupations
from jobspiders.rules.checks import Check, Job
from jobspiders.rules.fit import compute_fit
from jobspiders.rules.own_words import Interest, OwnWords

NOW = datetime(2031, 5, 1, tzinfo=UTC)
ROLE, NEAR = Check("roles", "met", "Staff RN role", 0.95), Check("near", "met", "12 miles away", 0.95)
NOTHING_SHARED = Interest()


def fit(*checks, interest=NOTHING_SHARED, age=None, pay=None):
    posting = Posting("1", "Staff RN", "https://ward.example/1", posted_at=age and NOW - timedelta(days=age))
    return compute_fit(Job(posting, Facts(pay=pay), NOW), checks, interest, knows_role=True)


def test_the_reason_has_what_is_met_and_the_doubts_stand_apart():
    level, visa = Check("seniority", "met", "open to new graduates"), Check("visa", "unknown", "visa not stated", 0.7)
    found = fit(level, visa, NEAR, ROLE, interest=Interest(0.5, ("BLS", "ACLS", "Epic")))
    assert found.reason == "Staff RN role · 12 miles away · open to new graduates · mentions BLS, ACLS and Epic"
    assert found.to_check == ("visa not stated", "pay not stated")


def test_slight_doubts_leave_a_match_and_one_strong_doubt_makes_a_maybe():
    slight = [Check(key, "unknown", key, 0.7) for key in ("seniority", "min_pay", "needs_sponsorship")]
    assert fit(ROLE, NEAR, *slight).score >= 60
    assert fit(ROLE, Check("near", "unknown", "place unknown", 0.2), interest=Interest(1), age=1).score < 60


def test_what_is_attractive_orders_equal_postings():
    scores = [
        fit(ROLE, age=90).score,
        fit(ROLE, age=2).score,
        fit(ROLE, age=2, pay=Pay(30, 40, "USD", "hour")).score,
        fit(ROLE, age=2, interest=Interest(0.5)).score,
    ]
    assert scores == sorted(set(scores))
    assert fit(Check("roles", "met", ""), interest=Interest(1), age=0.1, pay=Pay(1, 2, "USD", "hour")).score == 100


@pytest.mark.parametrize(
    ("prose", "title", "avoided"),
    [
        ("I don't want billing or pure payroll work.", "Payroll Accountant", "payroll"),
        ("I like audits, not payroll.", "Audit Accountant", None),
        ("Payroll is not for me.", "Payroll Accountant", "Payroll"),
        ("No payroll, but audit is fine.", "Audit Accountant", None),
        ("I don\N{RIGHT SINGLE QUOTATION MARK}t mind payroll.", "Payroll Accountant", None),
        ("I have no experience in payroll.", "Payroll Accountant", None),
        ("I am not an accountant by training.", "Accountant", None),
        ("No mobile work.", "Senior iOS Engineer", "mobile"),
        ("Not for me:\n- sales\n- payroll\n\nAudit is good.", "Payroll Accountant", "payroll"),
        ("No sales\nAudit, payroll", "Payroll Accountant", None),
        ("Bitte keine Lohnbuchhaltung.", "Accountant Lohnbuchhaltung", "Lohnbuchhaltung"),
    ],
)
def test_what_the_user_does_not_want(prose, title, avoided):
    assert (
        OwnWords(prose, ["accountant", "engineer"], Lexicon.load(), load_occupations)
        .interest_in(title, Facts(), None)
        .avoided
        == avoided
    )


def test_shared_skills_and_words_count_and_unwanted_ones_do_not():
    words = OwnWords(
        "I build payments software in Python. I never want to see Java again.", [], Lexicon.load(), load_occupations
    )
    assert words.interest_in("Engineer", Facts(skills_extended=("Java",)), "We use Java.") == Interest()
    in_text = words.interest_in("Engineer", Facts(skills_extended=("Python", "Java")), "Our payment system.")
    assert in_text.shared == ("Python",)
    assert 0 < in_text.strength < words.interest_in("Payments Engineer", Facts(), None).strength
