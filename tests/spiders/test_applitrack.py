from datetime import UTC, datetime

from jobspiders.parsing.text import html_to_text
from tests.spiders.driver import Driver
from tests.spiders.samples.applitrack import SAMPLE, script


def test_reads_every_field_and_takes_no_school_for_a_town():
    first, _ = Driver(SAMPLE.board).read(SAMPLE.good).postings
    assert (first.title, first.posted_at) == ("Science Teacher", datetime(2026, 2, 3, tzinfo=UTC))
    assert (first.location, first.department) == (None, "Teaching/Science, Houston Middle School")
    assert html_to_text(first.description_html) == "Teach the district's pupils – all of them."


def test_jobs_in_an_unknown_layout_are_no_empty_board():
    assert Driver(SAMPLE.board).read(script("<div>Cook JobID: 7031</div>")).outcome == "unparseable"
