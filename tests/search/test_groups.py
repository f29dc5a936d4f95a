"""A group is only a display: one posting must meet every filter, and each figure stands with its place."""

import pytest

from jobspiders.cli.output import entry_lines
from jobspiders.items import Pay
from jobspiders.triage.chat.tool import summary
from tests.search.test_finding import job

SF, BERLIN, WARSAW, ATLANTIS = "San Francisco, CA", "Berlin, Germany", "Warsaw, Poland", "Atlantis Depot"
TEXT = "<p>Bread.</p>"


@pytest.fixture(scope="module")
def bakers(make_shelf):
    shelf = make_shelf()
    shelf.add(
        job("Baker", SF, 20, TEXT, pay=Pay(200_000, None, "USD", "year")),
        job("Baker", BERLIN, 30, TEXT, pay=Pay(50_000, None, "EUR", "year")),
        job("Baker", WARSAW, 1, TEXT),
        job("Baker", ATLANTIS, 40, TEXT),
        job("Cook", "Munich, Germany", 25),
    )
    return shelf


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize(
    ("text", "options", "places"),
    [
        ("baker", {}, [WARSAW, SF, BERLIN, ATLANTIS]),
        ("baker in Germany over 150k", {}, []),
        ("baker in Germany this week", {}, []),
        ("baker over $150k this week", {}, []),
        ("baker Berlin over 150k", {}, []),
        ("baker not in Poland this week", {}, []),
        ("baker", {"place": "Atlantis", "days": 7}, []),
        ("baker", {"place": "Atlantis"}, [ATLANTIS]),
        ("baker in Germany over 40k", {}, [BERLIN]),
        ("baker in Germany over 50k", {}, [BERLIN]),
        ("baker over $150k", {}, [SF]),
        ("baker in Poland this week", {}, [WARSAW]),
        ("baker Berlin over 40k", {}, [BERLIN]),
        ("baker not in Germany", {}, [WARSAW, SF, ATLANTIS]),
        ("not in Germany", {}, [WARSAW, SF, ATLANTIS]),
        ("baker -Berlin", {}, [WARSAW, SF, ATLANTIS]),
        ("baker -atlantis", {}, [WARSAW, SF, BERLIN]),
        ("baker -bread", {}, []),
    ],
)
def test_one_posting_meets_every_filter_and_leads(bakers, text, options, places, public):
    found = bakers.search(text, public=public, facets=True, **options)
    assert [record.posting.location for entry in found.entries for record in entry.records] == places
    assert found.total == sum(count for _, count in found.facets["company"]) == bool(places)


def test_a_group_is_as_new_as_the_posting_that_leads_it(shelf):
    for n in range(70):
        shelf.add(job(f"Baker {n}", WARSAW, 0, TEXT), job(f"Baker {n}", BERLIN, 100 - n, TEXT))
    shelf.add(job("Cook", BERLIN, 5))
    pages = [shelf.titles("in Germany", limit=2, offset=offset) for offset in (0, 2)]
    assert pages == [["Cook", "Baker 69"], ["Baker 68", "Baker 67"]]


def test_each_figure_stands_with_its_place(bakers):
    [entry] = bakers.search("baker").entries
    dollars, euros = (each.pay for each in entry.openings[1:3])
    assert "200" in dollars and "50" in euros
    assert (entry.common_pay, entry.pay) == (None, f"{SF}: {dollars} · {BERLIN}: {euros}")
    told = summary(entry)
    assert "pay" not in told
    assert [(each["place"], each["pay"]) for each in told["pay_by_place"][:2]] == [
        (WARSAW, "not stated"),
        (SF, dollars),
    ]
    [line] = [line for line in entry_lines(entry) if dollars in line]
    assert line.endswith(f"{SF} · {dollars}")
