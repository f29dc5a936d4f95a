"""Answers that would cost too much are refused. `python -m benchmarks.hostile` has more."""

import sqlite3
from contextlib import closing, nullcontext

import pytest

from benchmarks.hostile import CAP, OPEN_STYLES, SMILE, described, endless, feed, numbered, run_against
from jobspiders.parsing.limits import OverLimit
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.text import html_to_text, parse_html
from tests.spiders.driver import Driver

TOO_LARGE = "the response is larger than the limit of 64 MB"
TOO_DEAR = "the response is past a limit: it has more than can be parsed in 200 MB of memory"
REFUSALS = {
    "zstd-bomb": TOO_LARGE,
    "json-tiny": TOO_DEAR,
    "json-rows": "the response is past a limit: it has more than 100,000 rows",
    "xml-tiny": TOO_DEAR,
    "markdown-cells": TOO_DEAR,
    "html-deep": "the page is past a limit: it has more than 1,000 levels of nesting",
    "xml-laughs": None,
    "text-styles": None,
}


def test_a_run_refuses_each_hostile_board_alone(user):
    reports, _, peak = run_against(user, REFUSALS)
    assert {name: report["reason"] for name, report in reports.items()} == REFUSALS | {"sound": None}
    assert sorted(posting["title"] for posting in user.postings()) == ["Cook", "Cook", "Cook &e9;"]
    assert peak < CAP


@pytest.mark.on_sqlite
def test_a_large_board_is_stored_in_instalments_and_its_validator_only_with_them_all(user, web):
    web.pages["https://large.jibeapply.com/api/jobs"] = described(SMILE + "soup " * 400_000, rows=5)
    user("boards", "add", "https://large.jibeapply.com")
    with closing(sqlite3.connect(user.home / "jobspiders.db", isolation_level=None)) as db:
        first_row = "BEFORE INSERT ON postings WHEN new.source_id = '70'"
        db.execute(f"CREATE TRIGGER fails {first_row} BEGIN SELECT raise(ABORT, 'no room'); END")
        user.spawn("run", status=1)
        db.execute("DROP TRIGGER fails")
    (report,) = user.run()["boards"]
    assert (report["outcome"], report["listed"], report["new"]) == ("ok", 5, 5)


@pytest.mark.parametrize(("letter", "fits"), [("a", True), (SMILE, False), ("\\ud83d\\ude42", False)])
def test_a_text_counts_as_python_will_hold_it(monkeypatch, letter, fits):
    monkeypatch.setattr("jobspiders.parsing.limits.MAX_MEMORY", 400_000)
    body = f'["{letter}{"a" * 100_000}"]'.encode()
    with nullcontext() if fits else pytest.raises(OverLimit):
        assert len(read_json(body)[0]) == 100_001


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
        parse_html(markup)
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
    assert parse_html(f"<table>{numbered(row, 3000)}").text().count("Cook") == 3000


def test_an_inline_image_costs_a_description_none_of_its_words():
    markup = f'<p>Make soup.</p><img src="data:image/png;base64,{"A" * 3_000_000}"><p>Paid weekly.</p>'
    assert html_to_text(markup) == "Make soup.\nPaid weekly."


@pytest.mark.parametrize(
    ("limit", "value", "named"), [("REQUESTS", 3, "3 requests"), ("ROWS", 300, "300 rows"), ("BYTES", 2**20, "1 MB")]
)
def test_endless_paging_stops_and_keeps_what_it_read(monkeypatch, limit, value, named):
    monkeypatch.setattr(f"jobspiders.spiders.base.pagination.MAX_{limit}", value)
    site = endless(100, padding=400_000)
    listing = Driver("https://endless.jibeapply.com").read(lambda request: site(request).content)
    assert (listing.outcome, listing.reason) == ("partial", f"stopped at the limit of {named} a board")
    assert len(listing.postings) == 300


@pytest.mark.parametrize(
    ("flaw", "rows", "outcome", "read"),
    [
        ("", 300, "ok", 300),
        ("<a>", 300, "ok", 300),
        ("<a>", 3000, "unparseable", 0),
        ("</a>", 3, "unparseable", 0),
        ("<![CDATA[", 3, "unparseable", 0),
        ("<!--", 3, "unparseable", 0),
    ],
)
def test_a_feed_that_was_read_in_part_never_passes_for_a_whole_one(flaw, rows, outcome, read):
    body = feed(numbered(f"<position><id>7{{}}</id><name>Cook</name>{flaw}</position>", rows)).content
    listing = Driver("https://quillmark.jobs.personio.de").read(lambda request: body)
    assert (listing.outcome, len(listing.postings)) == (outcome, read)


@pytest.mark.parametrize("flaw", ["", "<a>", "<a b=1/>", "]]>", "1 < 2"])
def test_a_flaw_in_a_feed_costs_later_rows_no_character(flaw):
    job = (
        "<position><id>{}</id><name>R&amp;D &quot;Cook&quot;</name><office><![CDATA[A&B <=> C]]></office>{}</position>"
    )
    body = feed(job.format(1, f"<x>{flaw}</x>") + job.format(2, "")).content
    last = Driver("https://quillmark.jobs.personio.de").read(lambda request: body).postings[-1]
    assert (last.source_id, last.title, last.location) == ("2", 'R&D "Cook"', "A&B <=> C")
