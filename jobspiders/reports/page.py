"""Renders the report as HTML. Its charts are inline SVG, so the page needs no script and nothing from another host."""

from importlib.resources import files
from typing import NamedTuple

from markupsafe import Markup

from jobspiders.formatting import template_environment
from jobspiders.reports import labels
from jobspiders.reports.report import SCOPE, Row, Table

MAX_GROUPS_CHARTED = 8
_templates = template_environment("templates")
_GROUPINGS = ("country", "region", "source")


class Series(NamedTuple):
    """The names of the columns that are drawn as a bar, or as a median with its quartiles."""

    size: str
    value: str
    low: str | None = None
    high: str | None = None


class Mark(NamedTuple):
    """One bar of a chart. Its lengths are percentages of the chart's width."""

    size: str
    text: str
    value: float | None
    low: float | None
    high: float | None


class Panel(NamedTuple):
    """One chart, with a labelled line of bars for each group."""

    title: str
    lines: list[tuple[str, list[Mark]]]


_AGE = (Series("postings", "median_days"), Series("postings", "share_over_90_days"))
_SPAN = (Series("postings", "median_days", "lower_quartile_days", "upper_quartile_days"),)
_CHARTS = {
    "age": _AGE,
    "age_first_seen": _AGE,
    "seen_again": (Series("checkable", "share_seen_again"),),
    "pay_stated": (Series("postings", "share_stating_pay"),),
    "age_by_pay": (Series("with_pay", "median_days_with_pay"), Series("without_pay", "median_days_without_pay")),
    "time_to_close": _SPAN,
    "time_to_close_first_seen": _SPAN,
    "pay_by_role": (Series("postings", "median_usd", "lower_quartile_usd", "upper_quartile_usd"),),
    "skills": (Series("postings", "share"),),
}


def body(tables: list[Table]) -> Markup:
    """Return the report as an HTML fragment, for a page that loads site.css and report.css."""
    sections = [(table, _CHARTS[table.name], _panels(table)) for table in tables]
    return Markup(_templates.get_template("report-body.html").render(sections=sections, scope=SCOPE, words=labels))


def document(tables: list[Table]) -> str:
    """Return the report as a self-contained HTML page."""
    static = files("jobspiders") / "data/web/static"
    style = "".join((static / name).read_text(encoding="utf-8") for name in ("site.css", "report.css"))
    return _templates.get_template("report.html").render(body=body(tables), style=Markup(style), date=tables[0].date)


def _panels(table: Table) -> list[Panel]:
    """Return a table's charts, all on one scale so that they can be compared."""
    whole = [row for row in table.rows if row[0] == "all"]
    if labels.is_ranking(table):
        chosen = {"All postings": [(str(row[2]), row) for row in whole]}
    else:
        parts = {by: [row for row in table.rows if row[0] == by][:MAX_GROUPS_CHARTED] for by in _GROUPINGS}
        chosen = {f"By {by}": [(labels.group(row), row) for row in whole + rows] for by, rows in parts.items() if rows}
    series = _CHARTS[table.name]
    ends = (
        _number(table, row, each.high or each.value) for rows in chosen.values() for _, row in rows for each in series
    )
    longest = max(filter(None, ends), default=1)
    scales = {each: 1 if each.value.startswith("share") else longest for each in series}
    return [
        Panel(title, [(label, [_mark(table, row, each, scales[each]) for each in series]) for label, row in rows])
        for title, rows in chosen.items()
        if rows
    ]


def _mark(table: Table, row: Row, series: Series, longest: float) -> Mark:
    size, value, low, high = (_number(table, row, column) for column in series)
    lengths = (None if each is None else round(100 * each / longest, 2) for each in (value, low, high))
    return Mark(labels.cell(series.size, size), labels.cell(series.value, value), *lengths)


def _number(table: Table, row: Row, column: str | None) -> float | None:
    value = row[table.columns.index(column)] if column else None
    return None if isinstance(value, str) else value
