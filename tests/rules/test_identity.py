import pytest

from jobspiders.items import Posting
from jobspiders.rules.identity import content_key
from jobspiders.spiders.registry import catalogue

LEVER = "https://jobs.lever.co/quillmark/3fa9c1de-7b2a-4c6e-9d1f-a2b3c4d5e6f7"
WORKDAY = "https://quillmark.wd5.myworkdayjobs.com"
SAME = [
    ("https://boards.greenhouse.io/quillmark/jobs/5120934", "https://quillmark.example/careers/open?gh_jid=5120934"),
    (
        "https://job-boards.greenhouse.io/quillmark/jobs/5120934?gh_src=a1b2",
        "https://boards.greenhouse.io/embed/job_app?for=quillmark&token=5120934",
    ),
    (LEVER, f"{LEVER}/apply?lever-source=list"),
    (f"{WORKDAY}/en-US/External/job/Reno-NV/Analyst_R-20417", f"{WORKDAY}/External/job/Reno-NV/Analyst_R-20417"),
    (f"{WORKDAY}/External/job/Reno-NV/Analyst_R-20417", f"{WORKDAY}/Campus/job/Reno-NV/Analyst_R-20417-1"),
    (f"{WORKDAY}/External/job/Reno/Old-Title_R26_0007", f"{WORKDAY}/External/job/New-Title_R26_0007/apply/autofill"),
    (
        "https://jobs.smartrecruiters.com/Quillmark/744000051230001-2027-data-intern",
        "https://jobs.smartrecruiters.com/Quillmark/744000051230001",
    ),
    ("https://quillmark.example/job?id=88&utm_source=mail", "https://QUILLMARK.example/job?utm_medium=x&id=88"),
    ("http://www.quillmark.example/job/88/#apply", "quillmark.example/job/88"),
]
DIFFERENT = [
    ("https://quillmark.example/job?id=88", "https://quillmark.example/job?id=89"),
    ("https://quillmark.example/job?ref=88", "https://quillmark.example/job?ref=89"),
    ("https://quillmark.example/open?gh_jid=5120934", "https://quillmark.example/open?gh_jid=5120977"),
    (LEVER, "https://jobs.lever.co/quillmark/b8e2d4fa-1c3b-4a5d-8e6f-c1d2e3f4a5b6"),
    (f"{WORKDAY}/External/job/A_R-20417", "https://fernhollow.wd5.myworkdayjobs.com/External/job/A_R-20417"),
    (f"{WORKDAY}/External/job/A_R-12", f"{WORKDAY}/External/job/A_R-13"),
    (f"{WORKDAY}/External/job/A_2027-12", f"{WORKDAY}/External/job/A_2027-13"),
    ("https://quillmark.example/careers#/jobs/41", "https://quillmark.example/careers#/jobs/42"),
    ("https://quillmark.example/careers#cook", "https://quillmark.example/careers#baker"),
]


@pytest.mark.parametrize(("first", "second"), SAME)
def test_one_job(first, second):
    assert catalogue().id_at(first) == catalogue().id_at(second) is not None


@pytest.mark.parametrize(("first", "second"), DIFFERENT)
def test_two_jobs(first, second):
    assert catalogue().id_at(first) != catalogue().id_at(second)


@pytest.mark.parametrize(
    "url", ["", "N/A", "n.a.", "see website", "javascript:alert(1)", "https://[", "mailto:a@b.example"]
)
def test_no_key_is_not_a_key(url):
    assert catalogue().id_at(url) is None


def key(company="Quillmark", title="QA Engineer", location="Reno, NV"):
    return content_key(Posting("1", title, "", company, location))


def test_content_keys():
    assert key("Quillmark Corp.") == key("quill-mark") == key(location="reno nv")
    assert key("青空技研") != key("Северсофт")
    assert len({key(title=title) for title in ("C++ Developer", "C# Developer", "C Developer")}) == 3
    assert key("???") is None


@pytest.mark.parametrize(
    ("url", "apply_url", "expected"),
    [
        (LEVER, None, (LEVER, "lever", "ats_direct", 95)),
        (f"{WORKDAY}/External/job/A_R1", None, (f"{WORKDAY}/External/job/A_R1", "workday", "ats_login", 70)),
        ("https://www.linkedin.com/jobs/view/1", LEVER, (LEVER, "lever", "ats_direct", 95)),
        ("https://quillmark.example/1", None, ("https://quillmark.example/1", None, "career_hub", 78)),
        ("https://de.indeed.com/viewjob?jk=1", "mailto:a@b.example", ("mailto:a@b.example", None, "mailto", 35)),
        ("https://www.stepstone.de/1", None, ("https://www.stepstone.de/1", None, "aggregator", 20)),
        ("https://linkedin.com/jobs/view/1", None, ("https://linkedin.com/jobs/view/1", None, "linkedin", 5)),
    ],
)
def test_the_most_direct_link(url, apply_url, expected):
    assert catalogue().link(Posting("1", "Cook", url, apply_url=apply_url), "import") == expected
