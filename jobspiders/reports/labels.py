"""Formats a report's column names and cells for display."""

from jobspiders.parsing.places import country_name
from jobspiders.reports.report import Cell, Row, Table

_HEADINGS = {
    "share_over_90_days": "Over 90 days",
    "share_seen_again": "Seen again",
    "share_stating_pay": "State pay",
    "share_of_those_with_text": "Of those, state pay",
    "median_days_with_pay": "Median days, with pay",
    "median_days_without_pay": "Median days, without",
}


def heading(column: str) -> str:
    """Return the heading of a column."""
    return _HEADINGS.get(column) or column.removesuffix("_usd").replace("_", " ").capitalize()


def cell(column: str, value: Cell) -> str:
    """Format a value according to its column: as a percentage, dollars, days or a count."""
    if value is None:
        return "Not yet checkable" if column == "share_seen_again" else "–"
    if isinstance(value, str):
        return value
    if column.startswith("share"):
        return f"{value:.1%}"
    return f"${value:,.0f}" if column.endswith("_usd") else f"{value:,.1f}" if "days" in column else f"{value:,}"


def group(row: Row) -> str:
    """Return the display name of a row's group, such as a country's name."""
    by, name = row[0], str(row[1])
    if by == "all":
        return "All"
    return country_name(name) if by == "country" and name.isupper() else name


def headings(table: Table) -> list[str]:
    """Return the headings of the columns after `by` and `group`."""
    return [heading(column) for column in table.columns[2:]]


def cells(table: Table, row: Row) -> list[str]:
    """Return a row's formatted values after `by` and `group`."""
    return [cell(column, value) for column, value in zip(table.columns[2:], row[2:], strict=True)]


def is_ranking(table: Table) -> bool:
    """Return whether the table has several ranked rows for each group."""
    return table.columns[2] in ("role", "skill")
