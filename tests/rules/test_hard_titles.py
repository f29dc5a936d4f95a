"""More invented inputs, model-labelled, for the same filters and for years, skills and CVs."""

import pytest

from jobspiders.parsing.facts.experience import required_years
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.text import Prose
from jobspiders.parsing.titles.job_type import seniority
from jobspiders.rules.title_filter import title_rejection
from tests.admin.setup.test_cv_layouts import read
from tests.rules.test_title_reading import RANKS, each, pairs, rejection

INCLUDED = {
    "frontend engineer": "Engineer, Front End (React); UI/Front-end Software Engineer; Frontend Eng",
    "site reliability engineer": "Site Reliability Engineering Lead; DevOps/SRE; Site-Reliability-Engineer",
    "machine learning engineer": "M.L. Engineer; ML Platform Engineer; Machine-Learning Engineers; MLOps Engineer",
    "software engineer": "Softwareengineer (m/w/d); S/W Engineer; Software Engineering Co-op; SDE-2; SWE3",
    "registered nurse": "Staff Nurse (RN); Reg. Nurse; RN-ICU; Travel RN, Med/Surg",
    "data analyst": "Analyst - Data & Insights; Data Analyst(s); Business/Data Analysts; Data Analyst’s Role",
    "director of engineering": "Engineering Director; Dir., Eng; Sr. Director (Platform Engineering)",
    "retail supervisor": "Supervisor, Retail Operations; Retail Shift Supervisors",
    "customer success manager": "CSM, Enterprise; Manager - Customer Success",
    "electrician": "Journeyman Electrician's Mate; Apprentice Electricians; Electrician/Fitter",
    "truck driver": "Driver - Truck (CDL-A); Truckdriver",
    "entwickler": "Frontend-Entwickler(in); Fullstackentwickler (w/m/d); SPS-Entwicklerin",
    "développeur": "DÉVELOPPEUR/DÉVELOPPEUSE; Développeur·euse; Developpeur-se Mobile; Développeuses Web",
    "ingeniero": "Ingenieros/as de Obra; Ingenier@ Civil; Ingenierx de Datos; INGENIERA JUNIOR",
    "tecnico": "Técnico(a) de Suporte; Tecnica Comercial; Elettrotecnico",
    "krankenpfleger": "Gesundheits- und Krankenpflegerin; Kinderkrankenpfleger/in",
    "projektleiter": "Bauprojektleiterin; Projektleitung (m/w/d)",
}


@pytest.mark.parametrize(("term", "title"), pairs(INCLUDED))
def test_included(term, title):
    assert rejection(title, include_titles=(term,)) is None


@pytest.mark.parametrize(
    "title",
    each("""Android Engineer, Device Manager; Engineer - Tag Manager Integrations; Scientist, Lead Discovery
        Research Scientist (Lead Optimization); Engineer, Head Tracking; Engineer – Senior Housing Portfolio
        Firmware Engineer / Battery Manager; Engineer, Chief of Staff Team; Lead Optimization Scientist
        Read/Write Head Engineer; Engineer (reports to Director); Secrets Manager Backend Engineer
        Software Engineer, Manager Experience; Engineer - Staff & Payroll; Lead-Free Solder Engineer
        Developer (Junior - Senior); Sr/Mid Data Engineer; Engineer, Junior through Staff; Mid- or Senior-Level Analyst
        Engineer II or Senior Engineer; Jr./Sr. Accountant; Consultant | Senior Consultant; (Lead) Engineer
        [Senior] Engineer
        Engineer (all levels, up to Staff); Data Engineer, Senior Data Engineer; Intermediate/Senior Developer"""),
)
def test_not_excluded(title):
    assert rejection(title, exclude_titles=RANKS) is None


@pytest.mark.parametrize(
    "title",
    each("""Sr. Engineer (Password Manager); Engineer - Team Lead; Remote: Senior Scientist; Head of Engineering
        Senior / Lead Engineer; Staff Data Scientist, Lead Scoring; Director, Data Science; Engineer, Sr.
        Principal Engineer; [Berlin] Senior Backend Engineer; Senior Engineer - Junior Banking"""),
)
def test_excluded(title):
    assert rejection(title, exclude_titles=RANKS).startswith("exclude_titles")


@pytest.mark.parametrize(
    "title",
    each("""Nurse, Level IV NICU; Senior Home Companion; Clerk to the Chief Justice; Head Lice Technician
        Assistant to the Vice President; Staffing Coordinator; Lead Paint Inspector; Driver, Senior Transport
        Engineer, VP9 Codec; Analyst, Principal Investments; Staff Auditor; Director Services Coordinator
        President's Office Intern Liaison; Senior Day Program Aide; Lead Intake Specialist; Technician III-V Materials
        Analyst, Executive Compensation; Support Staff; Software Engineer, Supervisor Tools; Activities Assistant
        Supervisor Training Coordinator; Engineer RISC-V; Nurse IV Team"""),
)
def test_open_to_junior_and_mid(title):
    assert rejection(title, seniority=("junior", "mid", "intern")) is None


@pytest.mark.parametrize(
    "title",
    each("""Associate Dean, Graduate Affairs; Associate Vice President; Associate Partner; Graduate School Director
        Manager, Graduate Programmes; Senior Associate; Apprenticeship Programme Manager; Head of Junior School
        Director, New Grad Recruiting; Professor, Graduate Program; Senior Manager, Entry Level Hiring
        Graduate Program Lead; Senior Lecturer, Early Years; Junior School Principal; Trainee Program Director
        (Junior) Engineer; Junior Partner"""),
)
def test_open_to_senior_and_above(title):
    assert rejection(title, seniority=("senior", "staff", "manager", "director", "executive")) is None


@pytest.mark.parametrize(
    ("level", "title"),
    pairs(
        {
            "junior": "SDE-1; Data Analyst 1 (Remote); Technician, Lvl 1; Nurse I - ICU",
            "mid": "Engineer-II; Analyst (II); SWE2; Accountant Level 2",
            "senior": "Engineer Level III; Developer, Level 3",
            None: "Web 3 Developer; Formula 1 Mechanic; Type II Diabetes Educator; Nurse, Ward 2; I.T. Technician",
        }
    ),
)
def test_level(level, title):
    found = seniority(title)
    assert (found and found.value) == level


@pytest.mark.parametrize(
    ("title", "is_pool"),
    [
        *(("Engineer - Talent Pipeline", True), ("Talent Bank: Nurses", True), ("Open Sollicitatie", True)),
        *(("Join Our Engineering Network", True), ("Can't find your role?", True), ("Engineer (Pipeline Req)", True)),
        *(("Talent Pool Coordinator", False), ("Engineer, Open Application Model", False), ("Bank Nurse", False)),
        *(("Evergreen: Software Engineer", True), ("Prospective Engineering Roles", True)),
        *(("Future Leaders Graduate Engineer", False), ("Engineer, Candidate Pipeline", False)),
    ],
)
def test_talent_pool(title, is_pool):
    assert bool(rejection(title)) == is_pool


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("We've spent 12 years perfecting the customer experience.", None),
        ("Your mentor has 15 years of experience.", None),
        ("The team you join has over 10 years of experience in robotics.", None),
        ("Serving Ohio for 17 years with experience you can trust.", None),
        ("Employees with 5+ years of tenure get extra leave.", None),
        ("Our clients typically require 10 years of data retention.", None),
        ("Backed by 20 years of experience, we build bridges.", None),
        ("You'll sit next to people with 10+ years of experience.", None),
        ("Work with leaders who bring 10+ years of experience.", None),
        ("A minimum of six (6) months of related experience.", 0),
        ("Zero to two years of experience.", 0),
        ("Experience: 3-6 months", 0),
        ("24+ months in a support role.", 2),
        ("Deux ans d'expérience minimum.", 2),
        ("18 Monate Berufserfahrung.", 1),
        ("One and a half years of experience.", 1),
        ("2,5 Jahre Erfahrung im Vertrieb.", 2),
    ],
)
def test_years(text, years):
    found = required_years(Prose(text))
    assert (found and found.value) == years


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Driver", "Join Swift Transport this Spring."),
        ("Host", "Ruby and Julia will show you the ropes."),
        ("Carpenter", "Fit Rails and Parquet in new homes."),
        ("Pastry Chef", "Use a Blender and a Flask."),
    ],
)
def test_no_skill(title, text):
    assert Lexicon.load().find(title, Prose(text)).extended == ()


@pytest.mark.parametrize(
    ("text", "current"),
    [
        (
            "PROFESSIONAL EXPERIENCE\nQuillmark Inc. — Solutions Architect (2020–present)\nFenn — Barista (2009)",
            "Solutions Architect",
        ),
        ("Experience\nSite Reliability\nEngineer\nQuillmark 2021-2026\nBarista 2013", "Site Reliability Engineer"),
        ("Experience\nCTO & Co-founder, Quillmark, 2019-2026\nBarista, Fenn, 2008", "Chief Technology Officer"),
        ("Experience\n03/21 - present\tPhlebotomy Lead\tQuillmark\n06/15 - 08/16\tBarista\tFenn", "Phlebotomy Lead"),
        ("Experience\nMember of Technical Staff, Quillmark, 2022-2026\nBarista, 2016", "Member of Technical Staff"),
        ("Experience\nSoftware Engineer in Test, Quillmark, 2022-26\nBarista, 2016", "Software Engineer in Test"),
        ("Experience\nGrowth Hacker, Quillmark\nQA Tester, Fenn", "Growth Hacker"),
        (
            "Experience\nPosition: Account Executive\nEmployer: Quillmark\nFrom 2021 to date\nBarista 2012",
            "Account Executive",
        ),
        ("Esperienza\nSviluppatrice Java, Quillmark, 2021-2026\nBarista, 2015", "Sviluppatore Java"),
        ("Experience\nBarista, Fenn, 2019-2021\nActuarial Trainee, Quillmark, 2021-2026", "Actuarial Trainee"),
    ],
)
def test_cv(tmp_path, text, current):
    cv = read(tmp_path, text)
    assert title_rejection(current, cv.roles, ()) is None
    assert "barista" not in cv.roles
