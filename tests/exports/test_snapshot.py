import csv
import gzip
import hashlib
import json
import os
import sys
from collections import Counter
from contextlib import closing

import pytest

from jobspiders.exports.snapshots import folders
from jobspiders.exports.snapshots.manifest import shard_of
from jobspiders.exports.snapshots.publishing import publish
from jobspiders.home import Home
from jobspiders.items import utc_now
from tests.exports.indexes import make_index, take_snapshot
from tests.exports.jobs import APRIL, CLERK, COOK, ENGINEER, FROM_MAIL, INBOX, QUILLMARK, job, read


def rows(folder):
    lines = (line for path in folder.glob("*.jsonl.gz") for line in gzip.decompress(path.read_bytes()).splitlines())
    return {row["title"]: row for row in map(json.loads, lines)}


def dates(path):
    return dict(line.split("\t") for line in path.read_text().splitlines())


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def checked_manifest(folder):
    manifest = json.loads((folder / "MANIFEST").read_bytes())
    for name, file in manifest["files"].items():
        data = (folder / name).read_bytes()
        assert file == {"bytes": len(data), "sha256": hashlib.sha256(data).hexdigest()}
    return manifest


def test_a_snapshot_holds_the_listing_fields_of_what_is_public(owner, tmp_path):
    ids, folder = {title: row["id"] for title, row in owner.by_title().items()}, tmp_path / "www/jobs"
    owner("mark", ids["Data Engineer"], "starred", "--note", "ask Ottoline")
    owner.write("config.toml", '[snapshot]\nlicence = "CC BY 4.0"\n')
    assert "Published 3 postings from 1 source" in take_snapshot(owner, folder).output
    assert rows(folder).keys() == {"Data Engineer", "=Cook", "Clerk"}
    assert rows(folder)["Data Engineer"] == {
        "id": ids["Data Engineer"],
        "source": "greenhouse",
        "company": "Quillmark",
        "url": ENGINEER.url,
        "title": "Data Engineer",
        "location": "Remote",
        "countries": ["US"],
        "remote": True,
        "workplace": "remote",
        "sponsorship": "refused",
        "clearance": True,
        "years_of_experience": 5,
        "pay": {"min": 120000, "max": 150000, "currency": "USD", "period": "year"},
        "skills_base": ["python", "sql", "dataeng"],
        "skills_extended": ["Data Engineering", "Python", "SQL"],
        "posted_at": "2026-03-01T00:00:00Z",
        "cluster_id": ids["Data Engineer"],
        "board": "greenhouse:quillmark",
        "pay_yearly_min": 120000,
        "pay_yearly_max": 150000,
        "pay_yearly_usd": 135000,
    }
    manifest = checked_manifest(folder)
    assert (manifest["sources"], manifest["licence"]) == ({"greenhouse": 3}, "CC BY 4.0")
    assert manifest["files"].keys() | {"MANIFEST"} == contents(folder).keys()
    assert len(list(folder.glob("*.gz"))) == 8
    everything = b"".join(gzip.decompress(data) if ".gz" in name else data for name, data in contents(folder).items())
    for private in ("zebrafish", "cannot sponsor", "Ottoline", "starred", "alerts", "remotive", ids["Mailed Analyst"]):
        assert private.encode() not in everything
    assert {path.stat().st_mode & 0o777 for path in folder.iterdir()} == {0o644}
    assert {path.stat().st_mode & 0o777 for path in (folder, folder.parent)} == {0o755}


def test_the_report_comes_as_json_and_csv(folder):
    tables = {table["name"]: table for table in json.loads((folder / "report.json").read_bytes())["tables"]}
    assert tables["pay_stated"]["rows"][0][:4] == ["all", "all", 3, 0.6667]
    with (folder / "report-pay_stated.csv").open(newline="") as file:
        assert next(csv.DictReader(file))["share_stating_pay"] == "0.6667"


def test_the_shard_of_an_id_never_changes():
    assert [shard_of(text) for text in ("", "a", "abc")] == [0xE3 % 8, 0xCA % 8, 0xBA % 8]


def test_dates_are_carried_forward_even_by_a_new_store(owner, newcomer, folder):
    ids = {title: row["id"] for title, row in rows(folder).items()}
    read(owner, QUILLMARK, ENGINEER, COOK, at=APRIL, times=3)
    take_snapshot(owner, folder)
    read(newcomer, QUILLMARK, ENGINEER, at=APRIL)
    take_snapshot(newcomer, folder)
    assert dates(folder / "SEEN") == dict.fromkeys(ids.values(), "2026-03-01T00:00:00Z")
    assert dates(folder / "CLOSED") == {ids["Clerk"]: "2026-04-01T00:00:00Z"}
    read(newcomer, QUILLMARK, ENGINEER, CLERK, at=APRIL)
    take_snapshot(newcomer, folder)
    assert dates(folder / "CLOSED") == {}


def test_a_posting_that_only_an_application_keeps_open_is_closed(owner, folder):
    clerk = rows(folder)["Clerk"]["id"]
    owner("mark", clerk, "applied")
    read(owner, QUILLMARK, ENGINEER, COOK, at=APRIL, times=3)
    take_snapshot(owner, folder)
    assert ("Clerk" in owner.by_title(), "Clerk" in rows(folder)) == (True, False)
    assert dates(folder / "CLOSED") == {clerk: "2026-04-01T00:00:00Z"}  # as if nobody had applied
    tables = {table["name"]: table["rows"] for table in json.loads((folder / "report.json").read_text())["tables"]}
    assert tables["pay_stated"][0][:3] == ["all", "all", 2]
    assert tables["time_to_close_first_seen"][0] == ["all", "all", 1, 31, 31, 31]


def test_a_concurrent_crawl_does_not_change_the_snapshot(owner, folder):
    def crawl(task, _done):
        if task == "Publishing postings":
            read(owner, QUILLMARK, job(5120009, "Latecomer"), times=3)

    make_index(owner.home)
    with closing(Home(owner.home)) as home:
        publish(home, folder, utc_now(), crawl)
    assert (len(rows(folder)), len(dates(folder / "SEEN")), dates(folder / "CLOSED")) == (3, 3, {})


def test_an_empty_snapshot_does_not_replace_the_old_one(newcomer, folder):
    before = contents(folder.parent)
    read(newcomer, INBOX, FROM_MAIL)
    for target in (folder, folder.with_name("new")):
        assert "left as it was" in take_snapshot(newcomer, target, status=1).output
    assert (contents(folder.parent), list(folder.parent.iterdir())) == (before, [folder])


@pytest.mark.parametrize("name", ["thesis.txt", "SEEN", "MANIFEST"])
def test_a_folder_that_is_no_snapshot_is_left_alone(owner, tmp_path, name):
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers" / name).write_text("mine")
    assert "is not a snapshot" in take_snapshot(owner, tmp_path / "papers", status=1).output
    assert contents(tmp_path / "papers") == {name: b"mine"}


def test_the_folder_itself_and_all_else_in_it_stay(owner, tmp_path):
    folder = tmp_path / "repository"
    (folder / ".git").mkdir(parents=True)
    (folder / ".git/HEAD").write_text("main")
    (tmp_path / "link").symlink_to(folder)
    inode = folder.stat().st_ino
    take_snapshot(owner, tmp_path / "link")
    (folder / "notes.txt").write_text("mine")
    read(owner, QUILLMARK, job(5120009, "Latecomer"))
    take_snapshot(owner, tmp_path / "link")
    assert (checked_manifest(folder)["rows"], folder.stat().st_ino) == (4, inode)
    assert contents(folder).items() >= {(".git/HEAD", b"main"), ("notes.txt", b"mine")}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["home", "link", "repository"]
    assert "holds your home" in take_snapshot(owner, owner.home, status=1).output


def test_the_path_leads_to_one_whole_snapshot_at_every_moment(owner, folder):
    """What a reader or a kill would find, after each call to the system."""
    (folder / "index.html").write_text("mine")
    make_index(owner.home)
    read(owner, QUILLMARK, job(5120009, "Latecomer"))
    found = Counter()

    def look(frame, event, called):
        is_system = event == "c_return" and called.__module__ == os.name
        if is_system or (event == "return" and frame.f_code.co_filename == folders.__file__):
            found[checked_manifest(folder)["rows"], (folder / "index.html").read_text()] += 1

    with closing(Home(owner.home)) as home:
        try:
            publish(home, folder, utc_now(), lambda *_: sys.setprofile(look))
        finally:
            sys.setprofile(None)
    assert found.keys() == {(3, "mine"), (4, "mine")}
    assert min(found.values()) > 50


def test_the_draft_of_a_killed_publisher_is_removed(owner, folder):
    (folder.with_name(".jobs.jobspiders-draft") / "half").mkdir(parents=True)
    take_snapshot(owner, folder)
    assert list(folder.parent.iterdir()) == [folder]
    assert not (folder / "half").exists()
