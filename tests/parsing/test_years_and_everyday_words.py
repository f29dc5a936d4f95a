"""Invented sentences, model-labelled: whose years they give, and whether a word in them is a skill."""

import pytest

from jobspiders.parsing.facts.experience import required_years
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.text import Prose

YEARS = {
    0: """6 months of customer service experience.
        6 months to 2 years of experience in retail.
        Six months' experience in a kitchen.
        0-1 years of experience.
        No experience required.
        No prior experience is necessary, as we train you.
        Half a year of experience with SQL.
        Keine Berufserfahrung erforderlich.""",
    1: """Eighteen months of relevant experience.
        12-18 months of experience in sales.
        Experience: 12 months
        1.5+ years of experience.
        At least a year of experience in support.
        Au moins 1 an d'expérience.
        Al menos un año de experiencia.
        Mindestens ein Jahr Berufserfahrung.
        1 yr experience""",
    3: """36 months of experience as a nurse.
        Tres años de experiencia en ventas.
        Almeno 3 anni di esperienza.
        Minimaal 3 jaar ervaring.
        Experiência mínima de 3 anos.
        Mindestens 3-jährige Berufserfahrung.
        3+ YOE in backend work
        We are a company looking for engineers with 3+ years of experience.
        Join our team as an analyst with 3+ years of experience.
        You will report to a director with 15 years of experience. You have 3 years of experience.
        No prior experience required in freight. 3 years of experience in sales.""",
    None: """This is a 12 month contract offering great experience.
        In your first 6 months you will own the customer experience.
        A 6 months internship with hands-on experience.
        Gain 12 months of experience in our rotation.
        You will report to a manager with 12 years of experience.
        You'll be coached by people who have 10+ years of experience.
        You will work with designers with over 8 years of experience.
        Join a company with 15 years of experience in freight.
        Quillmark is a family firm with 18 years of experience.
        Celebrating 10 years of experience in care.
        15 years of experience have made us the market leader.
        Our nurses average 11 years of experience.
        Somos una empresa con 15 años de experiencia.
        Ein Familienunternehmen mit über 15 Jahren Erfahrung.
        No experience with Rust is required.""",
}


@pytest.mark.parametrize(
    ("text", "years"), [(line.strip(), years) for years, lines in YEARS.items() for line in lines.splitlines()]
)
def test_years(text, years):
    found = required_years(Prose(text))
    assert (found and found.value) == years


@pytest.mark.parametrize(
    ("title", "text", "names"),
    [
        ("Barista", "Pour our famous Java for the morning crowd.", ""),
        ("Keeper", "Feed the python and the red pandas every morning.", ""),
        ("Mechanic", "Check each of the engines for rust, spark, and leaks.", ""),
        ("Yoga Teacher", "Guide each class through every asana with care.", ""),
        ("Bookseller", "Recommend anything from Austen to Kafka to our readers.", ""),
        ("Clerk", "Experience with Java is welcome.", "Java"),
        ("Backend Engineer", "Our backend is mostly Java these days.", "Java"),
        ("Generalist", "Our backend is mostly Java these days, on PostgreSQL.", "Java PostgreSQL"),
        ("Generalist", "Python, Java", "Python Java"),
    ],
)
def test_a_word_with_another_meaning_is_a_skill_only_among_skills(title, text, names):
    assert list(Lexicon.load().find(title, Prose(text)).extended) == names.split()
