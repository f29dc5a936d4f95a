"""Stores hold these hashes. If one changes, every stored posting looks new or changed after an upgrade."""

from datetime import UTC, datetime

import pytest

from jobspiders.config.profile import Group, Prefilter, Profile, Scoring
from jobspiders.items import Pay, Posting
from jobspiders.rules.identity import content_key, fingerprint, sibling_key
from jobspiders.rules.profile_hash import profile_hash

POSTING = Posting(
    "5120934",
    "Data Engineer",
    "https://boards.greenhouse.io/quillmark/jobs/5120934",
    "Quillmark GmbH",
    "Köln; Leeds, UK",
    "<p>Move freight.</p>",
    pay=Pay(41000, 52000.5, "GBP", "year", "stated"),
    countries=("DE", "GB"),
    deadline=datetime(2027, 1, 31, tzinfo=UTC),
)
IDS = {
    "https://boards.greenhouse.io/quillmark/jobs/5120934": "hg7g7pi2f43b",
    "https://jobs.lever.co/orrin/3c0e1b52-9a41-4f0e-8a55-0d2b7c6e91aa": "gwjbxn3hx6qc",
    "https://jobs.ashbyhq.com/orrin/c3ea99f8-6b2f-4a74-af41-45bb245155ff": "7bhnmy7tgnit",
    "https://velmora.wd5.myworkdayjobs.com/Careers/job/Austin-TX/Cook_R401": "ti2mmpzq2svn",
    "https://jobs.smartrecruiters.com/Tarnwick/744000012345678-cook": "7qghe65cfdpv",
    "https://careers-kestrow.icims.com/jobs/4711/cook/job": "cdrdqyw7fssm",
    "https://tessaly.jobs.personio.de/job/998877": "6qh5s4f3al6i",
    "https://www.linkedin.com/jobs/view/4100200300": "gosonw63dvuz",
    "https://careers.example/jobs/8812?ref_id=7": "iof7vmubllst",
}


def test_fingerprints_and_keys():
    assert fingerprint(POSTING) == "4enztjntcxu4"
    assert fingerprint(Posting("1", "Cook", "https://a.example/1")) == "uacpsdsnp5rq"
    assert content_key(POSTING) == "7fcdg6mgyles"
    assert sibling_key(POSTING, "Move freight.") == "7a7fkug5otok"


def test_posting_ids(user):
    user.import_(*({"url": url, "title": "Cook"} for url in IDS))
    assert {posting["url"]: posting["id"] for posting in user.postings()} == IDS


@pytest.mark.parametrize(
    ("profile", "expected"),
    [
        (Profile(), "4y7f.6dkoxo"),
        (
            Profile(Prefilter(include_titles=("cook",)), Scoring((Group("food", 10, keywords=("soup",)),))),
            "4y7f.uldtxj",
        ),
    ],
)
def test_profile_hash(profile, expected):
    assert profile_hash(profile, "") == expected
