import json

import pytest

from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, always, capture
from tests.support import needs_shared


def test_a_job_with_several_places_is_one_posting():
    row = {"shortcode": "3862836931", "title": "Nurse", "city": "Cork", "country": "Ireland", "telecommuting": False}
    rows = [row, row | {"city": "", "country": "Spain", "telecommuting": True}]
    driver = Driver("https://quillmark.workable.com")
    (posting,) = driver.read(always({"name": "Quillmark Care", "jobs": rows})).postings
    assert (posting.company, posting.location, posting.workplace) == (
        "Quillmark Care",
        "Cork, Ireland; Spain",
        "remote",
    )
    assert catalogue().id_at("https://apply.workable.com/j/3862836931") == catalogue().id_of(driver.board, posting)


@needs_shared
@pytest.mark.parametrize("account", ["careers", "crewai", "netguru"])
def test_real_responses(account):
    body = capture("workable", f"list-{account}.json")
    listing = Driver(f"https://apply.workable.com/{account}").read(always(body))
    assert [posting.source_id for posting in listing.postings] == [row["shortcode"] for row in json.loads(body)["jobs"]]
    assert all(posting.location or posting.workplace for posting in listing.postings)
