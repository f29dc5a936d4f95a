import csv
import io
import json
import sys
from datetime import UTC, datetime

import pytest
from pyarrow import parquet

from jobspiders.cli import main
from jobspiders.errors import InputError
from jobspiders.exports.formats import atomic_write
from jobspiders.rules.posting_fields import FIELDS
from tests.exports.indexes import take_snapshot
from tests.exports.jobs import APRIL, COOK, ENGINEER, QUILLMARK, read


def test_the_columns_are_those_of_a_posting(owner):
    assert list(owner.postings()[0]) == list(FIELDS)


def test_an_empty_store_gives_valid_files(user):
    assert user("export").stdout == ""
    assert json.loads(user("export", "--format", "json").stdout) == []
    assert user("export", "--format", "csv").stdout.splitlines() == [",".join(FIELDS)]
    assert "description_html" not in user("export", "--format", "csv", "--no-text").stdout
    table = parquet.read_table(io.BytesIO(user("export", "--format", "parquet").stdout_bytes))
    assert (table.num_rows, table.column_names) == (0, list(FIELDS))
    assert [str(table.schema.field(name).type) for name in ("remote", "score", "closed_at")] == [
        "bool",
        "int32",
        "timestamp[ms, tz=UTC]",
    ]


def test_parquet_is_typed(owner, tmp_path):
    assert owner("export", "-o", tmp_path / "jobs.PARQUET").output == ""
    rows = {row["title"]: row for row in parquet.read_table(tmp_path / "jobs.PARQUET").to_pylist()}
    assert len(rows) == 5
    assert rows["=Cook"]["pay"] == {"min": 14.5, "max": None, "currency": "GBP", "period": "hour"}
    assert rows["Clerk"]["places"][0]["country"] == "DE"
    assert rows["Data Engineer"]["posted_at"] == datetime(2026, 3, 1, tzinfo=UTC)
    assert dict(rows["Data Engineer"]["evidence"])["sponsorship"] == "We cannot sponsor visas."


def test_the_name_gives_the_format_unless_one_is_asked_for(owner, tmp_path):
    owner("export", "-o", tmp_path / "jobs.csv")
    with (tmp_path / "jobs.csv").open(encoding="utf-8", newline="") as file:
        assert {row["title"]: row["location"] for row in csv.DictReader(file)}["'=Cook"] == "Cambridge"
    assert "no format .xlsx" in owner("export", "-o", tmp_path / "jobs.xlsx", status=1).output
    owner("export", "--format", "json", "-o", tmp_path / "jobs.txt")
    assert len(json.loads((tmp_path / "jobs.txt").read_bytes())) == 5


def test_a_failed_export_leaves_the_old_file(tmp_path):
    (tmp_path / "jobs.csv").write_text("old")
    with pytest.raises(InputError), atomic_write(tmp_path / "jobs.csv") as file:
        file.write(b"half")
        raise InputError
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"jobs.csv": "old"}


def test_parquet_needs_its_extra_and_goes_to_no_terminal(user, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "jobspiders.exports.parquet", raising=False)
    assert "pip install 'pyarrow>=15'" in user("export", "-o", tmp_path / "jobs.parquet", status=1).output
    assert not (tmp_path / "jobs.parquet").exists()
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    with pytest.raises(Exception, match="Parquet is not text"):
        main(["export", "--format", "parquet"], standalone_mode=False)


@pytest.mark.parametrize("name", ["jobs.jsonl", "jobs.json", "jobs.csv", "jobs.parquet"])
def test_an_export_moves_a_home(owner, newcomer, tmp_path, name):
    read(owner, QUILLMARK, ENGINEER, COOK, at=APRIL, times=3)
    owner("mark", owner.by_title()["=Cook"]["id"], "applied", "--note", "-ask for Ana")
    owner("export", "--all", "-o", tmp_path / name)
    assert "5 rows: 5 new" in newcomer("import", tmp_path / name).stdout
    # Each home scores postings and reads boards for itself.
    its_own = dict.fromkeys(("verdict", "score", "fit", "reasoning", "to_check", "board", "board_url", "last_seen_at"))
    before, after = ({key: row | its_own for key, row in each.by_title("--all").items()} for each in (owner, newcomer))
    assert after == before
    assert after["Clerk"]["closed_at"] == "2026-04-01T00:00:00Z"
    assert "=Cook" in newcomer("ledger", "list").stdout
    for user in (owner, newcomer):
        assert "0 new, of which 0 pass; 0 changed" in user("import", tmp_path / name).stdout
    assert "Published 2 postings" in take_snapshot(newcomer, tmp_path / "www").stdout  # mail stays private


def test_damaged_parquet_is_refused(owner, tmp_path):
    path = tmp_path / "jobs.parquet"
    path.write_bytes(owner("export", "--format", "parquet").stdout_bytes[:-20])
    assert "damaged or cut off" in owner("import", path, status=1).stderr


def test_an_export_without_text_leaves_the_text(owner, newcomer, tmp_path):
    for option in ("--text", "--no-text"):
        owner("export", option, "-o", tmp_path / "jobs.jsonl")
        newcomer("import", tmp_path / "jobs.jsonl")
    assert newcomer.by_title()["Data Engineer"]["description_html"] == ENGINEER.description_html


def test_a_decision_reaches_a_posting_that_was_crawled_first(owner, newcomer, tmp_path):
    read(newcomer, QUILLMARK, ENGINEER, COOK)
    for user, title, decision in (
        (owner, "=Cook", "applied"),
        (owner, ENGINEER.title, "skipped"),
        (newcomer, ENGINEER.title, "starred"),
    ):
        user("mark", user.by_title()[title]["id"], decision)
    owner("export", "-o", tmp_path / "jobs.jsonl")
    newcomer("import", tmp_path / "jobs.jsonl")
    assert [newcomer.by_title()[title]["decision"] for title in ("=Cook", ENGINEER.title)] == ["applied", "starred"]


def test_an_edited_cell_costs_no_posting(owner, newcomer):
    row = owner.by_title()["Clerk"] | {"decision": "Starred.", "remote": "perhaps"}
    assert "Skipped the remote on line 1" in newcomer.import_(row).stderr
    assert newcomer.by_title()["Clerk"]["decision"] == "starred"


@pytest.mark.parametrize("command", [("export", "-o"), ("report", "--html")])
def test_a_file_that_cannot_be_written_is_named(user, tmp_path, command):
    path = tmp_path / "absent/jobs.csv"
    assert f"{path} cannot be written" in user(*command, path, status=1).output


def test_a_private_file_is_never_readable_while_it_is_replaced(tmp_path):
    (tmp_path / "jobs.csv").touch(0o600)
    with atomic_write(tmp_path / "jobs.csv"):
        assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600, 0o600]
