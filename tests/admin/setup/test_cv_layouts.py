"""Invented CVs in many layouts. The draft must let the current job through, and keep no old side job."""

import pytest

from jobspiders.admin.setup.cv import read_cv
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.titles.occupations import load_occupations
from jobspiders.rules.roles import RoleMatcher

LAYOUTS = [
    ("Experience\nBarista, Fenn, 2012\nData Analyst, Quillmark, 2019-2026", "Data Analyst"),
    ("Experience\n2021 - present\nProduct Owner\nQuillmark\n2014 - 2016\nBarista\nFenn", "Product Owner"),
    ("Experience\nBarista\nFenn\n2014 - 2016\nUX Designer\nQuillmark\n2021 - now", "UX Designer"),
    ("Experience\nQuillmark | Leeds | 2020 – Present\nHead of Data\nFenn | 2010 – 2012\nBarista", "Head of Data"),
    ("E X P E R I E N C E\nQ A   T E S T E R\nQuillmark 2 0 2 2 - 2 0 2 6\nBarista, Fenn 2018", "QA Tester"),
    ("EXPERIENCE\nS E N I O R D A T A S C I E N T I S T\nQuillmark 2022-2026\nBarista 2018", "Data Scientist"),
    ("## Experience\n### **Tech Lead** @ Quillmark (2022–)\n### Barista @ Fenn (2011)", "Tech Lead"),
    ("Work History\nData Analyst Quillmark Jan 2020 - Present\nBarista Fenn 2015", "Data Analyst"),
    ("Experience\nDirector of Engineering, Quillmark, 2020-2026\nBarista, Fenn, 2004", "Director of Engineering"),
    ("Experience\nVP Sales, Quillmark, 2020-2026\nBarista, Fenn, 2004", "VP Sales"),
    ("Experience\nDental Hygienist, Quillmark, 2020-2026\nBarista, Fenn, 2014", "Dental Hygienist"),
    ("Experience\nSommelier, Quillmark, 2020-2026\nBarista, Fenn, 2014", "Sommelier"),
    ("Experience\nSommelier, Quillmark, 2020-2026\nAccountant, Fenn, 2017-2020", "Sommelier"),
    ("Education\nMSc Physics, 2026\nExperience\nRegistered Nurse, 2019-2024\nBarista, 2015", "RN - Nights"),
    ("Volunteering\nBarista, 2020 - present\nExperience\nPayroll Specialist, 2019-2025", "Payroll Specialist"),
    ("Berufserfahrung\nseit 03/2021 Webentwicklerin, Quillmark\n2015 Barista, Fenn", "Webentwickler (m/w/d)"),
    ("Berufserfahrung\n2021 - heute: Industriekauffrau bei Quillmark\n2015 Barista", "Industriekaufmann"),
    ("Expérience professionnelle\nChef de projet, Quillmark, 2021-2026\nBarista, 2016", "Chef de projet"),
    ("Experiencia laboral\nIngeniera de Datos, Quillmark, 2021 - actualidad\nBarista, 2016", "Ingeniero de Datos"),
    ("Experience\nPlatform Engineer, Quillmark\nBarista, Fenn", "Platform Engineer"),
    ("I work as a data engineer at Quillmark since 2021.\nBarista, Fenn, 2014", "Data Engineer"),
]


def read(tmp_path, text):
    (tmp_path / "cv").write_text(f"Sam Quill\nsam@example.org\n\n{text}\nSkills: SQL, Excel\n", "utf-8")
    return read_cv(tmp_path / "cv", Lexicon.load())


@pytest.mark.parametrize(("text", "current"), LAYOUTS)
def test_the_current_job_passes_and_the_side_job_is_dropped(tmp_path, text, current):
    cv = read(tmp_path, text)
    assert cv.roles
    assert RoleMatcher(cv.roles, (), load_occupations).match(current).relation == "same"
    assert "barista" not in cv.titles + cv.roles


def test_the_latest_job_comes_first_and_gives_the_level(tmp_path):
    cv = read(tmp_path, "Experience\nJunior Developer, Fenn, 2008-2012\nStaff Data Engineer, Quillmark, 2012-2026")
    assert (cv.titles, cv.rank) == (("data engineer", "developer"), "staff")


def test_a_side_job_that_is_the_current_one_stays(tmp_path):
    assert read(tmp_path, "Experience\nBarista, Fenn, 2023 - present\nCashier, Fenn, 2019").titles == ("barista",)


def test_an_unknown_current_job_leaves_a_draft_that_loses_nothing(newcomer, tmp_path):
    (tmp_path / "cv").write_text("Sam Quill\nExperience\nCheesemonger, Quillmark, 2020-2026\nAccountant, Fenn, 2019")
    newcomer("init", "--cv", tmp_path / "cv")
    newcomer.import_({"url": "https://a.example/1", "title": "Cheesemonger"})
    assert newcomer.by_title()["Cheesemonger"]["filtered"] is None
