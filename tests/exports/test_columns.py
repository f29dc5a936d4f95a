import gzip
import json
import re
from dataclasses import replace

import pytest

from jobspiders.items import Board, Kind
from tests.exports.indexes import take_snapshot
from tests.exports.jobs import APRIL, CLERK, COOK, ENGINEER, QUILLMARK, job, read
from tests.exports.test_snapshot import rows


def titles(user, *arguments):
    return {json.loads(line)["title"] for line in user("export", *arguments).stdout.splitlines()}


def test_the_flat_columns(owner):
    read(owner, QUILLMARK, ENGINEER, COOK, CLERK, at=APRIL)
    found = owner.by_title()
    expected = {
        "pay_min": 14.5,
        "pay_max": None,
        "pay_currency": "GBP",
        "pay_period": "hour",
        "pay_yearly_min": 30160,
        "pay_yearly_max": None,
        "cities": ["Cambridge"],
        "country": "GB",
        "latitude": pytest.approx(52.2, abs=0.1),
        "longitude": pytest.approx(0.12, abs=0.1),
        "board": "greenhouse:quillmark",
        "board_url": QUILLMARK.url,
        "first_seen_at": "2026-03-01T00:00:00Z",
        "last_seen_at": "2026-04-01T00:00:00Z",
    }
    assert {name: found["=Cook"][name] for name in expected} == expected
    assert found["Data Engineer"]["description_text"].startswith("Our zebrafish team writes Python and SQL.\nPay:")
    assert (found["Mailed Analyst"]["board"], found["Mailed Analyst"]["last_seen_at"]) == (None, "2026-03-01T00:00:00Z")


def test_an_export_without_coordinates_gets_them(owner, newcomer):
    row = owner.by_title()["=Cook"]
    newcomer.import_(row | {"places": [{"text": "Cambridge", "country": "GB", "region": None, "city": "Cambridge"}]})
    assert round(newcomer.by_title()["=Cook"]["latitude"]) == 52


def test_an_export_takes_the_filters_of_a_search(owner):
    assert titles(owner, "data engineer") == {"Data Engineer"}
    assert titles(owner, "--place", "Germany") == {"Clerk"}
    assert titles(owner, "--company", "Quillmark", "--min-pay", "100000") == {"Data Engineer"}
    assert titles(owner, "cook", "--place", "Germany") == set()
    assert "-o jobs.csv" in owner("export", "jobs.csv", status=1).stderr
    assert "only open postings" in owner("export", "cook", "--all", status=1).stderr


def test_since_gives_what_was_first_seen_or_closed_from_then_on(owner):
    read(owner, QUILLMARK, ENGINEER, COOK, job(5120004, "Baker"), at=APRIL, times=3)
    assert titles(owner, "--since", "2026-04-01") == {"Baker"}
    assert titles(owner, "--since", "2026-04-01T02:00+02:00", "--all") == {"Baker", "Clerk"}
    assert titles(owner, "--since", "2026-04-01T00:00:01Z") == set()
    assert "like 2027-02-13" in owner("export", "--since", "01/02/2026", status=2).stderr


def test_a_snapshot_has_cities_groups_and_a_dictionary_of_its_columns(owner, tmp_path):
    twin = replace(
        job(5120005, "Data Engineer - Reno"), location="Reno, NV", description_html=ENGINEER.description_html
    )
    read(owner, QUILLMARK, ENGINEER, COOK, CLERK, twin, at=APRIL)
    take_snapshot(owner, tmp_path / "www")
    found = rows(tmp_path / "www")
    assert found[twin.title]["cluster_id"] == found["Data Engineer"]["id"] != found["Clerk"]["cluster_id"]
    assert (found[twin.title]["cities"], round(found[twin.title]["latitude"])) == (["Reno"], 40)
    described = set(re.findall(r"(?m)^\| `(\w+)` \|", (tmp_path / "www/DICTIONARY.md").read_text()))
    assert described >= set().union(*found.values())
    assert described.isdisjoint({"note", "score", "description_text"})


def test_a_snapshot_does_not_name_a_list(owner, tmp_path):
    private_list = Board("github", "owner/hidden-list", "https://github.com/owner/hidden-list", kind=Kind.LIST)
    read(owner, private_list, job(5120006, "Baker"))
    take_snapshot(owner, tmp_path / "www")
    assert (owner.by_title()["Baker"]["board_url"], rows(tmp_path / "www")["Baker"]["source"]) == (
        private_list.url,
        "github",
    )
    assert not any(b"hidden-list" in gzip.decompress(path.read_bytes()) for path in (tmp_path / "www").glob("*.gz"))
