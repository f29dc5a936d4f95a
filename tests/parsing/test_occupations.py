import pytest

from jobspiders.errors import InputError
from jobspiders.parsing.titles.occupation_files import read_occupations
from jobspiders.parsing.titles.occupations import load_occupations


@pytest.fixture(scope="module")
def lexicon():
    return load_occupations()


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Staff Nurse", "registered-nurse"),
        ("RN - ICU, Nights", "intensive-care-nurse"),
        ("Registered Nurse Cardiology Consultant Clinic", "registered-nurse"),
        ("Nurse Recruiter", "recruiter"),
        ("Nursing Assistant", "nursing-assistant"),
        ("Corporate Counsel", "lawyer"),
        ("Director, Product Marketing", "product-marketing-manager"),
        ("Product Manager, Marketing", "product-manager"),
        ("Sr. Software Engineer II, Back-End", "backend-engineer"),
        ("Software Engineer, Sales Tools", "software-engineer"),
        ("Software Engineering Intern", "software-engineer"),
        ("ML Intern", "machine-learning-engineer"),
        ("Pharmacy Tech", "pharmacy-technician"),
        ("Physician Assistant / Nurse Practitioner", "physician-assistant nurse-practitioner"),
        ("Principal, Business Development", "business-development-manager"),
        ("Senior Director, Global Product Counsel", "lawyer"),
        ("Senior NodeJS Engineer", "backend-engineer"),
        ("Value Engineer", ""),
        ("", ""),
        ("Senior Java-Softwareentwickler*in (m/w/d)", "backend-engineer"),
        ("Gesundheits- und Krankenpflegerin", "registered-nurse"),
        ("Pflegefachkraefte (w/m/d)", "registered-nurse"),
        ("Pflegehelferin", "nursing-assistant"),
        ("Vertriebsingenieur/in", "sales-engineer"),
        ("Leiterin Buchhaltung", "accounting-manager"),
        ("Infirmière diplômée d'État H/F", "registered-nurse"),
        ("Director of Product Marketing", "product-marketing-manager"),
        ("Head of Sales Engineering", "sales-engineer"),
        ("Director of Product Management", "product-manager"),
        ("Chef de projet", "project-manager"),
        ("Desarrolladora Backend", "backend-engineer"),
        ("Auxiliar de enfermería", "nursing-assistant"),
    ],
)
def test_the_occupations_of_a_title(lexicon, title, expected):
    assert [each.id for each in lexicon.of_title(title)] == expected.split()


def test_each_occupation_is_found_by_its_name(lexicon):
    assert [each.name for each in lexicon.by_id.values() if each not in lexicon.of_title(each.name)] == []


def test_titles_in_free_text(lexicon):
    text = "nurse practitioner or Buchhalterin, near Dallas"
    found = [(text[start:end], occupations[0].id) for start, end, occupations in lexicon.in_text(text)]
    assert found == [("nurse practitioner", "nurse-practitioner"), ("Buchhalterin", "accountant")]


def test_spelling_suggestions(lexicon):
    assert lexicon.suggest("acountant")[0] == "accountant"
    assert lexicon.suggest("qqqq") == []


def test_a_users_file_adds_occupations_and_titles():
    lexicon = load_occupations('[Falconer]\nen = "falconer"\n[lawyer]\nen = ["legal eagle"]', "own.toml")
    assert [lexicon.of_title(title)[0].id for title in ("Head Falconer", "Legal Eagle", "Attorney")] == [
        "falconer",
        "lawyer",
        "lawyer",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('en = ["falconer"]', "is not an occupation"),
        ("[falconer]\nen = falconer", "line 2"),
        ('[falconer]\nnames = ["falconer"]', 'unknown key "names"'),
        ("[falconer]\nen = [1]", "must be quoted text"),
        ('[falconer]\nfamily = "animals"', "has no titles"),
        ('[lawyer]\nneighbours = ["paralegel"]', 'Did you mean "paralegal"'),
        ('[lawyer]\nkind_of = "patent-attorney"', "circle"),
    ],
)
def test_a_mistake_in_a_users_file_is_named(text, message):
    with pytest.raises(InputError, match=f"own.toml.*{message}"):
        read_occupations(text, "own.toml")
