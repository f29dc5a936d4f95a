"""Writes the data dictionary in Markdown, from the definitions of the fields."""

from collections.abc import Iterable
from typing import get_args

import msgspec

from jobspiders import items
from jobspiders.ingest.snapshot_rows import Published
from jobspiders.rules.posting_fields import FIELDS, Field, FieldType

_TYPES: dict[FieldType, str] = {
    "text": "text",
    "text_list": "list of text",
    "boolean": "boolean",
    "integer": "integer",
    "number": "number",
    "timestamp": "time",
    "pay": "object",
    "places": "list of objects",
    "evidence": "map of text",
}
_CHOICES = {
    "workplace": items.Workplace,
    "seniority": items.Seniority,
    "employment_type": items.EmploymentType,
    "sponsorship": items.Sponsorship,
    "degree": items.Degree,
    "link_class": items.LinkClass,
    "pay_period": items.Period,
    "verdict": items.Verdict,
    "decision": items.Decision,
    "skip_reason": items.SkipReason,
    "delisted_reason": items.DelistedReason,
}
_SNAPSHOT_ONLY = (
    Field("stated_countries", "text_list", "The countries in the source's own field, as it writes them.", None, True),
    Field("unplaced", "boolean", "Whether it may also be open in a country that `countries` lacks.", None, True),
)
_CONVENTIONS = """\
One row is one posting. To count jobs, count the distinct values of `cluster_id`. Times are in UTC. Levels, places, pay
and requirements are read from the posting by rules, and can be wrong. A missing value means unknown, and not no."""
_SNAPSHOT_FILES = """\
| File | Holds |
|---|---|
| `jobs-*.jsonl.gz` | the listed postings, as JSON Lines; the shard is the first byte of the id's SHA-256, modulo 8 |
| `SEEN` | an id, a tab and its first-seen time on each line, for listed and closed postings |
| `CLOSED` | likewise, with the time at which each closed |
| `report.json`, `report-NAME.csv` | the report's tables; the JSON has their definitions |
| `DICTIONARY.md` | the meaning of each file and column |
| `LICENCE` | the publisher's terms |
| `MANIFEST` | JSON: the time, the licence, the rows of each source, and each file's size and SHA-256 |"""
_SNAPSHOT_ROWS = """\
A snapshot's row leaves out a value that is unknown or empty, a false `internship`, `agency`, `degree_is_flexible` or
`unplaced`, and an `apply_url` that equals `url`. With DuckDB:

```sql
SELECT city, count(DISTINCT cluster_id) AS jobs, median(pay_yearly_usd) AS pay
FROM read_json('jobs-*.jsonl.gz', sample_size = -1) GROUP BY city ORDER BY jobs DESC;
```"""
_OUTPUTS = """\
`export` has every column, in this order. The API gives the public ones but for the description, and a snapshot
those that are marked."""


def of_snapshot() -> str:
    """Return the dictionary that a snapshot carries. It describes only what the snapshot holds."""
    known = FIELDS | {field.name: field for field in _SNAPSHOT_ONLY}
    rows = (_cells(known[each.name], each.required) for each in msgspec.structs.fields(Published))
    columns = _table(("Column", "Type", "Always set", "Meaning"), rows)
    return _page("# Data dictionary", _CONVENTIONS, "## Files", _SNAPSHOT_FILES, "## Columns", _SNAPSHOT_ROWS, columns)


def of_all_outputs() -> str:
    """Return the dictionary of every column, with the outputs that have it."""
    rows = ((*_cells(field, not field.nullable), _audience(field)) for field in FIELDS.values())
    return _page(
        *("# Data dictionary", _CONVENTIONS, "## Columns", _OUTPUTS),
        _table(("Column", "Type", "Always set", "Meaning", "Is"), rows),
        *("## Snapshots", _SNAPSHOT_FILES, _SNAPSHOT_ROWS, "Only snapshots have these columns:"),
        _table(("Column", "Type", "Always set", "Meaning"), (_cells(field, False) for field in _SNAPSHOT_ONLY)),
    )


def _audience(field: Field) -> str:
    if not field.public:
        return "private"
    return "public, in snapshots" if field.name in Published.__struct_fields__ else "public"


def _cells(field: Field, is_always_set: bool) -> tuple[str, ...]:
    choices = ", ".join(f"`{choice}`" for choice in get_args(_CHOICES.get(field.name)))
    meaning = f"{field.description} One of {choices}." if choices else field.description
    return f"`{field.name}`", _TYPES[field.type], "yes" if is_always_set else "", meaning


def _table(header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ("---",) * len(header), *rows))


def _page(*blocks: str) -> str:
    return "\n\n".join(blocks) + "\n"
