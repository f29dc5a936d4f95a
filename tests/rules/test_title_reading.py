"""Invented titles, model-labelled, against the title, level, company and talent pool filters."""

import pytest

from jobspiders.items import Posting
from jobspiders.parsing.facts.reader import read_facts
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.titles.job_type import seniority
from tests.rules.rejections import rejection_reason

RANKS = ("manager", "director", "head", "staff", "lead", "senior", "principal", "vp")


def rejection(title, text="", company="Quillmark", stated=None, **wanted):
    posting = Posting(source_id="1", url="https://a.example/1", title=title, company=company, seniority=stated)
    return rejection_reason(wanted, posting, read_facts(posting, text, Lexicon.load()))


def each(text):
    """Return the entries of a text that are set apart by semicolons or line breaks."""
    return [entry.strip() for entry in text.replace("\n", ";").split(";") if entry.strip()]


def pairs(table):
    return [(key, title) for key, titles in table.items() for title in each(titles)]


INCLUDED = {
    "backend engineer": """Software Engineer, Back-End; Back End Engineer; Engineer (Backend) II; BE Engineer
        Backend SWE; Backend Engineering Intern; Sr. Eng - Backend; Backend/Infra Engineers""",
    "back-end developer": "Backend Developer; Backend Dev; Developer - Back End",
    "software engineer": """SWE, Maps; SDE II; Software Development Engineer; Engineer, Software; SW Engineer
        Software Engineering Intern; SWEs wanted; Software Eng.""",
    "swe": "Software Engineer II",
    "ml engineer": "Machine Learning Engineer; MLE, Ranking; AI/ML Engineer; Engineer - Machine Learning",
    "site reliability engineer": "SRE; Senior SRE (Payments); Engineer, Site Reliability",
    "registered nurse": "R.N. - ICU; RNs, Nights; RN/LPN; Nurse, Registered",
    "nurse": "RN Case Manager; LPN Nights; Nurses; NP - Cardiology",
    "physician assistant": "PA-C, Urgent Care; Physician's Assistant",
    "qa engineer": "Quality Assurance Engineer; Engineer, QA",
    "hr manager": "Manager, Human Resources",
    "product manager": "Manager, Product; Sr. PM, Growth; Product Mgr; Manager of Product Management",
    "vp of sales": "Vice President, Sales; Sales VP; SVP Sales",
    "head of data": "Data Head; Head, Data & Analytics",
    "devops": "Dev Ops Engineer; Dev-Ops Lead",
    "full stack": "Fullstack Developer",
    "cybersecurity analyst": "Analyst, Cyber Security",
    "systems administrator": "System Administrator; Sysadmin; Systems Admin",
    "data science": "Data Scientist",
    "secretary": "Legal Secretaries",
    "counselor": "School Counsellor",
    "pediatric nurse": "Paediatric Nurse",
    "program manager": "Programme Manager",
    "waiter": "Waitress; Waiter/Waitress",
    "therapist": "Physiotherapist",
    "entwickler": """Softwareentwicklerin; Webentwickler*in; Java-Entwickler:in; Entwickler/-in; EntwicklerIn
        Anwendungsentwickler_in; Entwicklerinnen gesucht""",
    "softwareentwickler": "Software-Entwickler (m/w/d); Software Entwicklerin; Entwickler Software",
    "verkäufer": "Verkaeuferin; Fachverkäuferin Bäckerei",
    "kaufmann": "Industriekauffrau; Bürokaufmann/-frau",
    "pflege": "Pflegefachkraft",
    "arzt": "Fachärztin für Chirurgie",
    "développeur": "Développeuse Java; Developpeur(se) Web; Développeur.euse PHP; Développeurs H/F",
    "infirmier": "Infirmière de nuit; Infirmier(ère)",
    "ingénieur": "Ingénieure Qualité; Bauingenieurin",
    "directeur": "Directrice des ventes",
    "tecnico": "Técnica de Laboratorio; Técnico/a; TÉCNICOS DE CAMPO",
    "ingeniero de datos": "Ingeniera de Datos; Ingeniero(a) Datos",
    "desarrollador": "Desarrolladora Web; Desarrolladores Java",
    ".net developer": "Developer (.NET); Dotnet Developer; Developer, ASP.NET",
    "c++ developer": "Developer (C++)",
}
NOT_INCLUDED = {
    "engineer": "Engineering Manager; Engine Mechanic; Director of Engineering",
    "nurse": "Nursing Assistant; Nursery Teacher",
    "sales": "Salesforce Developer",
    "java": "JavaScript Developer",
    "intern": "Internal Auditor; International Buyer; Internist",
    "product manager": "Product Designer; Project Manager; Production Manager; Shift Supervisor (PM Shift)",
    "data analyst": "Data Engineer; Financial Analyst",
    "physician assistant": "Driver - Erie, PA",
    "c++ developer": "C# Developer",
    "designer": "Design Engineer",
    "developer": "Business Development Lead",
    "marketing": "Account Executive, Mid Market",
    "rn": "Licensed Practical Nurse",
}


@pytest.mark.parametrize(("term", "title"), pairs(INCLUDED))
def test_a_term_finds_its_other_orders_and_forms(term, title):
    assert rejection(title, include_titles=(term,)) is None


@pytest.mark.parametrize(("term", "title"), pairs(NOT_INCLUDED))
def test_a_term_finds_no_other_job(term, title):
    assert rejection(title, include_titles=(term,)).startswith("include_titles")


@pytest.mark.parametrize(
    "title",
    each("""Backend Engineer - Package Manager; Engineer (Fleet Manager App); Password Manager Engineer
        Data Scientist | Lead Quality; Engineer, Head-Up Displays; Cylinder Head Design Engineer
        Engineer for Ads Manager; Analyst, Office of the Director; Software Engineer, Senior Care
        Developer: Staff Portal; Engineer, Director Tools; EA to VP Sales; Recruiter, Senior Leadership
        Mid/Senior Designer; Mid-Senior Designer; Designer (Mid to Senior Level); Engineer II/Senior
        Engineer / Lead Engineer; Senior Analyst / Analyst; (Sr.) Consultant; Junior or Senior Accountant
        Associate/Senior Scientist; Software Engineer (Senior) Backend; Lead Abatement Technician
        Senior Center Cook; Staff Pharmacist; Head Start Teacher; Engineer (Junior, Mid, Senior)"""),
)
def test_a_rank_that_is_not_certainly_the_jobs_excludes_nothing(title):
    assert rejection(title, exclude_titles=RANKS) is None


@pytest.mark.parametrize(
    "title",
    each("""Senior Engineer, Ads Manager; Engineering Manager, Ads; Manager, Software Engineering; Engineer, Senior
        Engineer (Staff); Senior/Staff Engineer; Software Engineer, Tech Lead; Payments - Senior Engineer
        Developer Platform - Staff Engineer; Senior Designer/Developer; Head Chef; Head of Data; Data Lead
        Lead Data Scientist, Scoring; Senior Data, AI & Platform Engineer; Développeur Java Senior; School Principal
        Order to Cash Manager; Go To Market Lead; VP Engineering; Manager / Senior Manager; Senior High Voltage Engineer
        Senior Services Engineer; Lead Software Development Engineer; Staff Software Development Engineer"""),
)
def test_the_jobs_own_rank_excludes_it(title):
    assert rejection(title, exclude_titles=RANKS).startswith("exclude_titles")


@pytest.mark.parametrize(
    ("title", "term", "is_excluded"),
    [
        ("Software Engineer, Sales Tools", "sales", False),
        ("Software Engineer, Recruiter Platform", "recruiter", False),
        ("Engineer, Sales", "sales", True),
        ("Sales Systems Engineer", "sales", True),
        ("Engineer, PHP Platform", "php", True),
        ("Technical Recruiters", "recruiter", True),
        ("Developpeuse Java", "développeur", True),
    ],
)
def test_other_excluded_words(title, term, is_excluded):
    assert bool(rejection(title, exclude_titles=(term,))) == is_excluded


LEVELS = {
    "junior": """Engineer 1; Analyst Level I; Accountant (Level 1); Graduate Engineer; Engineer - Graduate Programme
        Detailer I; Junior Art Director; Early Career Engineer; Engineer I/II; Management Trainee""",
    "mid": "SDE 2; Nurse, Level II; Engineer II Backend; Developer (Level 2); Middle Java Developer; Engineer II/III",
    "senior": "Engineer 3; Scientist III; Analyst IV; Senior Graduate Recruiter; Senior Trainee Coordinator",
    "staff": "Engineer V; Staff Technical Writer",
    "director": "Graduate Program Director; Director, Early Career; Associate Director; Head of Apprenticeships",
    "executive": "VP, Graduate Talent; Assistant Chief Financial Officer",
    None: """Level III NICU Nurse; RN - Level III NICU; RN Level II Nursery; IV Infusion Nurse; Nurse, IV Therapy
        Level 2 Support Engineer; Support Specialist, Tier II; Scientist, Phase I; Engineer, I&C; Title I Teacher
        Technician - $1,500 bonus; Driver Class 2; Middle School Teacher; Mid-Atlantic Sales Representative
        Graduate Admissions Counselor; Recruiter, New Grad; Dean of Graduate Education; Data Entry Clerk
        Early Childhood Teacher; Junior High Teacher; PA to the Managing Director; CEO Office Associate
        Analyst, CFO Office; Analyst / Senior Analyst; Chief of Staff; Trainee Coordinator; Director's Assistant""",
}


@pytest.mark.parametrize(("level", "title"), pairs(LEVELS))
def test_the_level_that_is_shown(level, title):
    found = seniority(title)
    assert (found and found.value) == level


@pytest.mark.parametrize(
    ("title", "stated", "passing"),
    [
        ("Engineer (Mid/Senior)", None, "mid senior"),
        ("Junior to Senior Developer", None, "junior mid senior"),
        ("Developer, Mid-level to Staff", None, "mid senior staff"),
        ("Senior or Staff Engineer", None, "senior staff"),
        ("Senior Engineer (or Staff)", None, "senior staff"),
        ("Senior Analyst, Ads / Staff Analyst, Ads", None, "senior staff"),
        ("Engineer I-III", None, "junior mid senior"),
        ("Manager/Director, Finance", None, "manager director"),
        ("Senior Engineer", None, "senior"),
        ("Senior Staff Engineer", None, "staff"),
        ("Engineer", "Mid-Senior level", "mid senior staff manager"),
        ("(Senior) Engineer", "Senior", "junior mid senior staff manager director"),
    ],
)
def test_a_job_passes_at_each_level_that_it_is_open_to(title, stated, passing):
    levels = ("junior", "mid", "senior", "staff", "manager", "director")
    assert [level for level in levels if not rejection(title, stated=stated, seniority=(level,))] == passing.split()


@pytest.mark.parametrize(
    "title",
    each("""Join our Talent Network; Talent Pool - Nurses; Data Engineer (Talent Pool); General Application
        Open Application: Engineering; Expression of Interest - Designer; Don’t see the right role?
        Future Engineering Opportunities; Candidature spontanée; Initiativbewerbung Entwickler; Banco de Talentos
        Engineer (Evergreen); Speculative Applications; Talent Community for Engineers; Talentpool Pflege
        General Application Engineering; Register your interest: Graduate Scheme"""),
)
def test_a_talent_pool_is_filtered_by_default(title):
    assert rejection(title) == f'talent pool: "{title}"'
    assert rejection(f"{title}, Quillmark talent pool", include_titles=("talent pool",)) is None


@pytest.mark.parametrize(
    "title",
    each("""Talent Community Manager; Talent Pipeline Specialist; Head of Talent Community; Float Pool Nurse
        Pool Technician; Engineer, Talent Network Platform; Futures Trader; Pipeline Engineer; Talent Partner
        General Application Support Analyst; Researcher, Future of Work; Driver - Evergreen, CO; General Manager"""),
)
def test_a_job_about_talent_is_no_pool(title):
    assert rejection(title) is None


@pytest.mark.parametrize(
    ("text", "is_pool"),
    [
        ("Please note: this is not an active opening.", True),
        ("We are not currently hiring for this role, but would like to hear from you.", True),
        ("This posting is for our talent pool.", True),
        ("We are not hiring for this role in Colorado.", False),
        ("This is not an entry-level position.", False),
        ("If this role is not for you, join our talent community.", False),
    ],
)
def test_a_text_can_say_that_there_is_no_opening(text, is_pool):
    assert rejection("Engineer", text) == (f'talent pool: "{text}"' if is_pool else None)


@pytest.mark.parametrize(
    ("name", "company", "is_excluded"),
    [
        ("Bäcker Lindow", "Baecker Lindow GmbH & Co. KG", True),
        ("Baecker Lindow", "BÄCKER LINDOW", True),
        ("Fenn & Daughters", "Fenn and Daughters Ltd", True),
        ("The Quillmark Company", "Quillmark", True),
        ("O'Dell", "O’Dell Freight", True),
        ("Quillmark S.A.", "Quillmark", True),
        ("Quillmark", "Quillmark.com", True),
        ("Quill", "Quillmark", False),
        ("Fenn & Daughters", "Fenn Health", False),
        ("Blue", "Blu", False),
    ],
)
def test_an_excluded_company_in_any_spelling(name, company, is_excluded):
    assert bool(rejection("Analyst", company=company, exclude_companies=(name,))) == is_excluded
