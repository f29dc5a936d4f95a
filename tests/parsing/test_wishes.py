import pytest

from benchmarks.sentences import differences
from jobspiders.errors import InputError
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.titles.occupations import load_occupations
from jobspiders.parsing.wishes.reader import read_sentence


def read(sentence):
    return read_sentence(sentence, load_occupations(), Lexicon.load())


def test_the_labelled_sentences_give_their_conditions():
    assert {sentence: wrong for sentence, wrong in differences() if wrong} == {}


def test_other_words_are_kept_apart_from_the_conditions():
    wishes = read("data engineer at a startup, with Python and Spark, no crypto or gambling")
    assert wishes.conditions() == {"roles": ["data engineer"]}
    assert {"Python", "Spark"} <= set(wishes.skills)
    assert (wishes.own_words, wishes.avoided_words) == (["startup"], ["crypto", "gambling"])


def test_a_negation_ends_where_the_next_wish_begins():
    wishes = read("nurse, no nights, weekends or holidays, ideally pediatrics")
    assert (wishes.avoided_words, wishes.own_words) == (["nights", "weekends", "holidays"], ["pediatrics"])
    assert wishes.text == "nurse, no nights, weekends or holidays; ideally pediatrics"


def test_a_refused_skill_is_not_a_wanted_one():
    wishes = read("developer, Python, no Java")
    assert (wishes.skills, wishes.avoided_words) == (["Python"], ["Java"])


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("nurse near Qwzxton", "Qwzxton"),
        ("nurse near me", "near me"),
        ("nurse within 20 miles", "20 miles"),
        ("nurse, no nights, weekends", "with weekends"),
        ("nurse starting in March", "starting in March"),
        ("nurse, from September 2031", "a month"),
        ("nurse 75201", "75201"),
        ("nurse, anywhere but California", "not in California"),
        ("nurse, not in Texas", "not in Texas"),
        ("nurse under $90k", "only a minimum"),
        ("nurse over 90k", "currency"),
    ],
)
def test_what_cannot_be_used_is_reported_and_sets_nothing(sentence, words):
    wishes = read(sentence)
    assert wishes.conditions() == {"roles": ["nurse"]}
    assert words in " ".join(wishes.not_understood + wishes.left_out())


@pytest.mark.parametrize(
    "sentence", ["", "\x00", "or", "no", "in", "- -", "'\"", "İ ß 看護師", "no or " * 160, "9" * 999]
)
def test_odd_input_sets_no_place_or_pay(sentence):
    assert read(sentence).conditions().keys() <= {"roles"}


def test_a_long_text_is_refused():
    with pytest.raises(InputError, match="1,000 characters"):
        read("nurse " * 2000)


@pytest.mark.parametrize(
    ("sentence", "places"),
    [
        ("Koch im Sommer", []),
        ("Verkäufer im Handel", []),
        ("Entwickler im Team", []),
        ("Koch ab 4.000 € im Monat", []),
        ("Koch im Saarland", ["Saarland"]),
        ("Koch in der Schweiz", ["CH"]),
        ("Koch im Raum Köln", ["Köln, Germany"]),
        ("nurse near March", ["March, United Kingdom"]),
    ],
)
def test_an_everyday_word_is_not_read_as_a_town(sentence, places):
    wishes = read(sentence)
    assert ([place.name for place in wishes.near] + wishes.countries, wishes.not_understood) == (places, [])


@pytest.mark.parametrize("industry", ["Law", "Gaming", "Education", "Tech"])
def test_an_industry_with_a_capital_is_the_work(industry):
    assert read(f"job in {industry} in Bristol").conditions() == {
        "roles": [industry],
        "near": ["Bristol, United Kingdom"],
    }


@pytest.mark.parametrize(
    ("words", "yearly"),
    [
        ("$80k and no nights", 80_000),
        ("$80,000 and day shifts", 80_000),
        ("$400 a day", 104_000),
        ("200 € am Tag", 52_000),
    ],
)
def test_the_word_after_an_amount_is_its_period_only_if_it_names_one(words, yearly):
    assert read(f"nurse, {words}").conditions()["min_pay"] == yearly


@pytest.mark.parametrize(
    ("sentence", "role", "words"),
    [
        ("project manager 3 days a week", "project manager", "3 days"),
        ("Koch 20 Stunden pro Woche", "Koch", "20 Stunden"),
        ("Koch 20 Stunden", "Koch", "20 Stunden"),
        ("Koch bis 37,5 Std./Woche", "Koch", "37,5 Std"),
        ("Koch 20-30 Wochenstunden", "Koch", "20-30 Wochenstunden"),
        ("cashier up to 16 hours weekly", "cashier", "16 hours"),
        ("nurse 12 hour shifts", "nurse", "12 hour shifts"),
        ("nurse 0.8 FTE", "nurse", "0.8 FTE"),
        ("developer 4-day week", "developer", "4-day"),
        ("vendeur 35h", "vendeur", "35h"),
    ],
)
def test_working_hours_are_no_part_of_the_role(sentence, role, words):
    wishes = read(sentence)
    assert (wishes.conditions(), wishes.own_words) == ({"roles": [role]}, [words])


@pytest.mark.parametrize(
    ("sentence", "roles"),
    [
        ("I'm a midwife looking for bank shifts around Leeds", ["midwife"]),
        ("cashier looking for bank jobs", ["cashier", "bank"]),
        ("teacher looking for instructional design roles, not teacher", ["instructional design"]),
        ("nurse looking for sales jobs, not nursing", ["sales"]),
        ("electrician looking for solar work", ["electrician", "solar"]),
        ("lawyer looking for in-house roles", ["lawyer", "in-house"]),
        ("software engineer looking for a role in healthcare", ["software engineer"]),
        ("former teacher looking for marketing jobs", ["marketing"]),
        ("teacher looking for instructional designer jobs", ["instructional designer"]),
    ],
)
def test_the_writers_own_trade_is_kept_unless_they_clearly_leave_it(sentence, roles):
    assert read(sentence).roles == roles


@pytest.mark.parametrize("employer", ["Mayo Clinic", "Kerry Group"])
def test_an_employer_that_is_named_after_a_small_place_sets_no_place(employer):
    wishes = read(f"nurse in {employer}")
    assert (wishes.near, wishes.not_understood) == ([], [f'"{employer}": no such place is known'])


def test_an_hourly_rate_is_not_years_of_experience():
    assert read("cook in Leeds, 20 an hour").years_of_experience is None


@pytest.mark.parametrize(
    "sentence",
    [
        "developer in Rust",
        "Entwickler in Rust",
        "programmer in Ada",
        "developer in Java",
        "Entwickler in Java",
        "developer in Android",
        "developer in Julia",
        "3D artist in Unity",
        "QA tester in Cypress",
        "analyst in Excel",
        "engineer in Power",
        "nurse in Trauma",
    ],
)
def test_a_skill_or_field_after_in_ranks_and_is_no_town(sentence):
    wishes, (role, words) = read(sentence), sentence.split(" in ")
    assert (wishes.conditions(), wishes.not_understood) == ({"roles": [role]}, [])
    assert wishes.skill_words + wishes.own_words == [words]


@pytest.mark.parametrize(
    ("sentence", "near", "countries"),
    [
        ("Kellner in Rust", ["Rust, Germany"], []),
        ("developer near Rust", ["Rust, Germany"], []),
        ("developer in Rust, Germany", [], ["DE"]),
        ("developer in Spring, TX", ["Spring, TX"], []),
        ("nurse in Cypress", ["Cypress, TX"], []),
        ("camarero en Granada", ["Granada, Spain"], []),
        ("chef in Tuscany, Italy", [], ["IT"]),
        ("nurse in Reno, Canada", [], ["CA", "US"]),
        ("nurse in Ely, Spain or France", [], ["ES", "FR", "GB"]),
        ("nurse in Kent, WA or London", ["Kent, WA", "London, United Kingdom"], []),
    ],
)
def test_the_rest_of_the_sentence_decides_which_place_a_name_means(sentence, near, countries):
    conditions = read(sentence).conditions()
    assert (conditions.get("near", []), conditions.get("countries", [])) == (near, countries)


@pytest.mark.parametrize(
    ("sentence", "role", "words"),
    [
        ("developer in Java or Kotlin", "developer", ["Java", "Kotlin"]),
        ("developer with Java", "developer", ["Java"]),
        ("développeur en Java", "développeur", ["Java"]),
        ("Java developer", "Java developer", ["Java"]),
        ("administrator in Salesforce", "administrator in Salesforce", ["Salesforce"]),
        ("editor in chief", "editor in chief", []),
    ],
)
def test_a_tool_is_taken_off_a_role_that_still_names_the_work(sentence, role, words):
    wishes = read(sentence)
    assert (wishes.roles, sorted(wishes.skill_words + wishes.own_words)) == ([role], words)
