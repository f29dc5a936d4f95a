"""Jobs that name no town are placed by their employer's name, as school districts' jobs must be."""

import pytest

from jobspiders.items import Board, Posting
from jobspiders.runner.scouting.matching import Matcher

BOARD = Board("applitrack", "district", "https://www.applitrack.com/district/onlineapp")


@pytest.fixture
def matcher(user, home):
    user.write("profile.md", "---\nprefilter:\n  roles: [teacher]\n  near: ['Dallas, TX']\n---\n")
    return Matcher(home)


def judged(matcher, company, title="Teacher", location=None):
    """Return whether scouting watches the board, and the posting's verdict and first doubt."""
    posting = Posting("1", title, "https://jobs.example/1", company, location=location, description_html="Teach.")
    record = matcher._filtered(posting, BOARD, description_pending=False)
    if not record.filtered:
        matcher.scorer.score(record)
    is_watched = any(matcher.is_match(each, BOARD) for each in matcher.candidates([posting], BOARD))
    return is_watched, "filtered" if record.filtered else record.verdict, next(iter(record.to_check), None)


def test_a_job_without_a_town_is_placed_by_the_name_of_its_institution(matcher):
    doubt = "may be in Plano, 18 miles away, going by the employer's name"
    assert judged(matcher, "Plano Independent School District") == (True, "queued", doubt)
    for company in ("Grand Prairie ISD", "The University of Texas at Arlington", "Lancaster Schools (TX)"):
        assert judged(matcher, company)[:2] == (True, "queued"), company
    assert judged(matcher, "Lancaster ISD")[:2] == (True, "pending")  # most towns of that name are elsewhere


def test_a_name_alone_neither_filters_nor_outweighs_a_stated_place(matcher):
    for company in ("Goliad ISD", "Lancaster Schools, PA", "Garland Software", "Texas Central School District"):
        assert judged(matcher, company) == (False, "pending", "place not stated"), company
    assert judged(matcher, "Plano ISD", location="Houston, TX")[:2] == (False, "filtered")
    assert not judged(matcher, "Lancaster ISD", title="Bus Driver")[0]
