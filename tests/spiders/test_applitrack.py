from datetime import UTC, datetime

from jobspiders.parsing.text import html_to_text
from tests.spiders.driver import Driver
from tests.spiders.samples.applitrack import SAMPLE, row, script


def test_reads_every_field_and_takes_no_school_for_a_town():
    first, _ = Driver(SAMPLE.board).read(SAMPLE.good).postings
    assert (first.title, first.posted_at) == ("Science Teacher", datetime(2026, 2, 3, tzinfo=UTC))
    assert (first.location, first.department) == (None, "Teaching/Science, Houston Middle School")
    assert html_to_text(first.description_html) == "Teach the district's pupils – all of them."


def test_jobs_in_an_unknown_layout_are_no_empty_board():
    assert Driver(SAMPLE.board).read(script("<div>Cook JobID: 7031</div>")).outcome == "unparseable"


def test_fewer_rows_than_it_declares_close_nothing():
    served = script("Viewing All Types (<b>2</b> openings)", row(7031, "Cook"))
    assert Driver(SAMPLE.board).read(served).outcome == "partial"
