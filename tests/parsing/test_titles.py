import pytest

from jobspiders.items import Fact
from jobspiders.parsing.text import Prose
from jobspiders.parsing.titles.job_type import employment_type, internship, seniority
from jobspiders.parsing.titles.seasons import season


def value(fact):
    return fact and fact.value


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("Software Engineering Internship (Summer 2027)", "Internship"),
        ("Intern/Co-op, Firmware", "Intern"),
        ("Product Manager Intern", "Intern"),
        ("Intern, Office of the Chief Data Officer", "Intern"),
        ("Intern - Program Manager", "Intern"),
        ("Intern Specialist, Tax", "Intern"),
        ("Data_Intern_2027", "Intern"),
        ("Praktikum Einkauf (m/w/d)", "Praktikum"),
        ("Pflichtpraktikant*in Logistik", "Pflichtpraktikant"),
        ("Werkstudentin Controlling", "Werkstudentin"),
        ("Stagiaire Marketing", "Stagiaire"),
        ("Stage Marketing Digital", "Stage"),
        ("Stage - Développeur Web", "Stage"),
        ("Chargé de mission H/F - Stage", "Stage"),
        ("Stage de fin d'études", "Stage"),
        ("Data Analyst (Stage)", "Stage"),
        ("Becario/a de Finanzas", "Becario"),
        ("Estágio em Dados", "Estágio"),
        ("Firmware Co-op", "Co-op"),
        ("2027 Summer Analyst, Markets", "Summer Analyst"),
        ("エンジニアインターン", "インターン"),
        ("Internal Tools Engineer", None),
        ("International Tax Analyst", None),
        ("Internship Program Manager", None),
        ("Manager, Internship Programs", None),
        ("Intern Recruiter", None),
        ("Recruiter - Intern & New Grad", None),
        ("Internship Program Specialist", None),
        ("Stage Manager", None),
        ("Stage Technician", None),
        ("Investor, Early Stage", None),
        ("Engineer, Stage 2", None),
        ("Internist", None),
        ("Heilpraktiker", None),
        ("Food Co-op Cashier", None),
        ("Praktikumskoordinatorin", None),
    ],
)
def test_internship(title, words):
    assert internship(title) == (words and Fact(True, words))


@pytest.mark.parametrize(
    ("stated", "expected"),
    [
        ("INTERN", True),
        ("Stage", True),
        ("working_student", True),
        ("Internship", True),
        ("Full-time", None),
        ("Internal", None),
    ],
)
def test_stated_internship(stated, expected):
    assert value(internship("Analyst", stated)) == expected


@pytest.mark.parametrize(
    ("title", "rank"),
    [
        ("Senior Product Manager Intern", "intern"),
        ("Jr. Developer", "junior"),
        ("Software Engineer I", "junior"),
        ("Engineer, New Grad", "junior"),
        ("Junior/Senior Developer", "junior"),
        ("Trainee Store Manager", "junior"),
        ("Engineer II", "mid"),
        ("Mid-Level Designer", "mid"),
        ("Mid/Senior Developer", "mid"),
        ("Sr. Analyst", "senior"),
        ("Senior Product Manager", "senior"),
        ("Senior/Staff Engineer", "senior"),
        ("Lead Designer", "senior"),
        ("Senior Engineer I", "senior"),
        ("Senior Staff Accountant", "senior"),
        ("Java Developer, Vice President", "senior"),
        ("Staff Engineer", "staff"),
        ("Senior Staff Engineer", "staff"),
        ("Principal Scientist", "staff"),
        ("Engineering Manager", "manager"),
        ("Senior Manager, Payroll", "manager"),
        ("Teamleiter Lager", "manager"),
        ("Head of Data", "director"),
        ("Senior Director, Sales", "director"),
        ("VP of Engineering", "executive"),
        ("Chief Financial Officer", "executive"),
        ("Member of Technical Staff", None),
        ("Lead Generation Associate", None),
        ("Staff Accountant", None),
        ("Staff Nurse", None),
        ("Product Manager", None),
        ("Account Executive, Mid-Market", None),
        ("Cook, Senior Living", None),
        ("Executive Assistant to the CEO", None),
        ("Chief of Staff to the CEO", None),
        ("Associate, Office of the CTO", None),
        ("(Senior) Developer", None),
        ("Art Director", None),
    ],
)
def test_seniority(title, rank):
    assert value(seniority(title)) == rank


@pytest.mark.parametrize(
    ("stated", "rank"),
    [
        ("entry_level", "junior"),
        ("Mid-Senior level", "mid"),
        ("Senior (5-10 years)", "senior"),
        ("student", "intern"),
        ("Not Applicable", None),
    ],
)
def test_stated_seniority(stated, rank):
    assert value(seniority("Analyst", stated)) == rank


def test_the_title_outranks_the_stated_level():
    assert seniority("Senior Analyst", "entry_level") == Fact("senior", "Senior")


@pytest.mark.parametrize(
    ("title", "text", "term"),
    [
        ("Software Engineering Internship (Summer 2027)", "", "Summer 2027"),
        ("2027 Autumn Co-op", "", "Fall 2027"),
        ("Intern, Summer '27", "", "Summer 2027"),
        ("Stage - Été 2027", "", "Summer 2027"),
        ("Summer Analyst (2027)", "", "Summer 2027"),
        ("Praktikum Sommersemester 2027", "", "Summer 2027"),
        ("Data Intern", "Join our Summer 2027 internship program.", "Summer 2027"),
        ("Data Intern", "Interns must graduate by Spring 2028.", None),
        ("Fall Intern", "Our Summer 2027 internship is posted apart.", None),
        ("Spring Boot Developer 2027", "", None),
        ("Engineer", "You will mentor our Summer 2027 interns.", None),
    ],
)
def test_season(title, text, term):
    assert value(season(title, Prose(text))) == term


@pytest.mark.parametrize(
    ("stated", "title", "text", "kind"),
    [
        ("FullTime", "Analyst", "", "full_time"),
        ("PART_TIME", "Analyst", "", "part_time"),
        ("fulltime_fixed_term", "Analyst", "", "temporary"),
        ("Permanent", "Analyst", "", "full_time"),
        ("Permanent", "Analyst (Part-time)", "", "part_time"),
        ("Full-time", "Data Intern", "", "internship"),
        (None, "Recruiter (6-month Contract)", "", "contract"),
        (None, "Analyst, Fixed-Term Contract", "", "temporary"),
        (None, "Contract Manager", "", None),
        (None, "Smart Contract Engineer", "", None),
        (None, "Pflegekraft (Vollzeit oder Teilzeit)", "", "full_time"),
        (None, "Comptable (CDD)", "", "temporary"),
        (None, "Analyst", "This is a full-time, on-site position.", "full_time"),
        (None, "Analyst", "Job type: Part-time", "part_time"),
        (None, "Analyst", "Contract type: Full Time", "full_time"),
        (None, "Analyst", "This is not a contract role.", None),
        (None, "Analyst", "Full-time employees get a pension.", None),
    ],
)
def test_employment_type(stated, title, text, kind):
    assert value(employment_type(stated, title, Prose(text))) == kind
