"""Answers that would cost too much are refused. `python -m benchmarks.hostile` has more."""

import pytest

from benchmarks.hostile import OPEN_STYLES, endless, feed, numbered, run_against
from jobspiders.parsing.bodies import read_html
from jobspiders.parsing.limits import OverLimit
from jobspiders.parsing.text import html_to_text
from tests.spiders.driver import Driver

REFUSALS = {
    "zstd-bomb": "the answer is larger than the limit of 128 MB",
    "json-tiny": "the answer is past a limit: it has more than 2,000,000 parts",
    "json-rows": "the answer is past a limit: it has more than 100,000 rows",
    "xml-tiny": "the answer is past a limit: it has more than 2,000,000 parts",
    "html-deep": "the page is past a limit: it has more than 1,000 levels of nesting",
    "xml-laughs": None,
    "text-styles": None,
}


def test_a_run_refuses_each_hostile_board_alone_and_in_bounded_memory(user):
    reports, _, peak = run_against(user, REFUSALS)
    assert {name: report["reason"] for name, report in reports.items()} == REFUSALS | {"sound": None}
    assert sorted(posting["title"] for posting in user.postings()) == ["Cook", "Cook", "Cook &e9;"]
    assert peak < 600


TANGLES = {
    "levels of nesting": "<div>" * 1001,
    "never closed": OPEN_STYLES,
    "attributes in a tag": f"<a {numbered('a{}=1 ', 5000)}>",
    "300,000 tags": "<br>" * 300_001,
}


@pytest.mark.parametrize("limit", TANGLES)
def test_a_tangled_page_is_refused_and_a_tangled_description_keeps_its_words(limit):
    markup = f"<p>Make <b>soup</b> &amp; bread.</p>{TANGLES[limit]}<p>Paid weekly.</p>"
    with pytest.raises(OverLimit, match=limit):
        read_html(markup.encode())
    lines = html_to_text(markup).splitlines()
    assert (lines[0], lines[-1]) == ("Make soup & bread.", "Paid weekly.")


@pytest.mark.parametrize(
    "row",
    [
        "<tr><td><font size=2><span>Cook<td><a href=/{}>Apply</tr>",
        "<p><span>Cook {}</p>",
        "<li><p>Cook {}<br><img src=a.png>",
        "<svg><path d='M{} 0'/></svg><b>Cook</b><script>'<div>'</script><!-- <div> -->",
    ],
)
def test_a_long_and_sloppy_page_is_read(row):
    assert read_html(f"<table>{numbered(row, 3000)}".encode()).text().count("Cook") == 3000


def test_an_inline_image_costs_a_description_none_of_its_words():
    markup = f'<p>Make soup.</p><img src="data:image/png;base64,{"A" * 3_000_000}"><p>Paid weekly.</p>'
    assert html_to_text(markup) == "Make soup.\nPaid weekly."


@pytest.mark.parametrize(
    ("limit", "value", "named"), [("REQUESTS", 3, "3 requests"), ("ROWS", 300, "300 rows"), ("BYTES", 2**20, "1 MB")]
)
def test_endless_paging_stops_and_keeps_what_it_read(monkeypatch, limit, value, named):
    monkeypatch.setattr(f"jobspiders.basespiders.reading.MOST_{limit}", value)
    site = endless(100, padding=400_000)
    listing = Driver("https://endless.wd5.myworkdayjobs.com/Careers").read(lambda request: site(request).content)
    assert (listing.outcome, listing.reason) == ("partial", f"stopped at the limit of {named} a board")
    assert len(listing.postings) == 300


@pytest.mark.parametrize(
    ("flaw", "rows", "outcome", "read"),
    [("", 300, "ok", 300), ("<a>", 300, "ok", 300), ("<a>", 3000, "unparseable", 0), ("</a>", 3, "unparseable", 0)],
)
def test_a_feed_that_was_read_in_part_never_passes_for_a_whole_one(flaw, rows, outcome, read):
    body = feed(numbered(f"<position><id>7{{}}</id><name>Cook</name>{flaw}</position>", rows)).content
    listing = Driver("https://quillmark.jobs.personio.de").read(lambda request: body)
    assert (listing.outcome, len(listing.postings)) == (outcome, read)
