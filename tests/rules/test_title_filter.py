import pytest

from jobspiders.rules.title_filter import title_rejection


@pytest.mark.parametrize(
    ("title", "exclude", "words"),
    [
        ("Senior Data Engineer", ["senior"], "Senior"),
        ("Sr. Data Engineer", ["senior"], "Sr."),
        ("Senior Data Engineer", ["Sr"], "Senior"),
        ("Sr Data Engineer", ["senior data engineer"], "Sr Data Engineer"),
        ("VP, Finance", ["vice president"], "VP"),
        ("Product Manager", ["manager"], "Manager"),
        ("Product Manager Intern", ["manager"], None),
        ("Intern, Office of the Chief Data Officer", ["chief"], None),
        ("Sales Intern", ["sales", "manager"], "Sales"),
        ("Salesforce Developer", ["sales"], None),
        ("Member of Technical Staff", ["staff"], None),
        ("Member of Technical Staff", ["technical staff"], "Technical Staff"),
        ("Senior Member of Technical Staff", ["staff", "senior"], "Senior"),
        ("Lead Generation Associate", ["lead"], None),
        ("Lead Generation Associate", ["lead generation"], "Lead Generation"),
        ("Lead Generation Team Lead", ["lead"], "Lead"),
        ("(Senior) Data Engineer", ["senior"], None),
        ("Praktikum Einkauf", ["intern"], "Praktikum"),
        ("Internship Program Manager", ["internship"], None),
        ("Senior Data Engineer", [], None),
    ],
)
def test_exclude(title, exclude, words):
    assert title_rejection(title, [], exclude) == (words and f'exclude_titles: "{words}"')


@pytest.mark.parametrize(
    ("title", "include", "passes"),
    [
        ("Software Interns", ["intern"], True),
        ("Werkstudent Data (m/w/d)", ["Internship"], True),
        ("Stagiaire Marketing", ["intern"], True),
        ("Internal Tools Engineer", ["intern", "internship"], False),
        ("Sr. Analyst", ["senior"], True),
        ("Data Intern", ["engineer"], False),
        ("Baker", [], True),
        ("Baker", [" "], True),
    ],
)
def test_include(title, include, passes):
    assert (title_rejection(title, include, []) is None) == passes


def test_a_failed_include_names_the_words():
    assert title_rejection("Baker", ["intern", "co-op"], []) == 'include_titles: none of "intern", "co-op"'
