"""Renders the tracker's Markdown pages. They have no timestamp, so they change only when their content does."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection

from jobspiders.delivery.cards import Anchor, Card, by_season, card, cards
from jobspiders.formatting import count
from jobspiders.items import Record
from jobspiders.parsing.markdown import as_markdown
from jobspiders.rules.entries import DELISTED_FLAGS, Entry
from jobspiders.store import ledger, tracked

_FOOTER = "jobspiders writes this page, and overwrites any change to it."


def pages(db: Connection) -> dict[str, str]:
    """Return each page's text, by file name."""
    return {
        "matches.md": _matches(cards(db, tracked.matches(db))),
        "applied.md": _applied(ledger.applications(db)),
        "closed.md": _closed(tracked.closed(db)),
    }


def _matches(matches: list[Card]) -> str:
    blocks = [f"{count(len(matches), 'match', 'matches')}: first those that you have kept, then the best."]
    for season, group in by_season(matches).items():
        header = ("Score", "Role", "Company", "Place", "Pay", "Date", "Why", "Apply", "Id")
        blocks += [season and f"## {as_markdown(season)}", _table(header, map(_match_row, group))]
    return _page("Matches", *blocks)


def _match_row(match: Card) -> list[str]:
    role = " · ".join(filter(None, (match.title, match.role_tag, *match.flags)))
    date = ", ".join(filter(None, (match.date, match.deadline)))
    words = (role, match.company, match.places, match.pay, date, match.reason)
    return ["" if match.score is None else str(match.score), *map(as_markdown, words), _links(match), match.ids[0]]


def _applied(applications: Sequence[ledger.Application]) -> str:
    rows = [
        [
            f"{each.applied_at:%Y-%m-%d}" if each.applied_at else "",
            _link(Anchor(each.title or "Untitled", each.url or "")),
            *map(as_markdown, (each.company, each.stage, each.channel)),
        ]
        for each in applications
    ]
    table = _table(("Applied", "Role", "Company", "Stage", "Channel"), sorted(rows, reverse=True))
    return _page("Applied", f"{count(len(rows), 'application', 'applications')}, latest first.", table)


def _closed(records: list[Record]) -> str:
    rows = []
    for record in records:
        was = card(Entry([record], applied_earlier=False), set())
        words = (was.company, was.places, DELISTED_FLAGS[record.delisted_reason or "closed"], record.decision)
        role = " ".join([_link(Anchor(was.title, record.link)), *(f"via {_link(link)}" for link in was.credits)])
        rows.append([f"{record.closed_at:%Y-%m-%d}", role, *map(as_markdown, words), record.id])
    table = _table(("Since", "Role", "Company", "Place", "Why", "Decision", "Id"), rows)
    return _page(
        "Closed",
        f"Matches that have closed, or whose board is no longer read: the latest, up to {tracked.MAX_CLOSED}.",
        table,
    )


def _page(title: str, *blocks: str) -> str:
    menu = "[Matches](matches.md) · [Applied](applied.md) · [Closed](closed.md)"
    return "\n\n".join(filter(None, (f"# {title}", menu, *blocks, _FOOTER))) + "\n"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)]
    return "\n".join(lines) if len(lines) > 2 else ""


def _links(match: Card) -> str:
    links = (
        (_link(link) if link.url else as_markdown(link.target)) + (link.note and f" ({as_markdown(link.note)})")
        for link in match.links
    )
    return ", ".join([*links, *(f"via {_link(link)}" for link in match.credits)])


def _link(anchor: Anchor) -> str:
    return f"[{as_markdown(anchor.label)}]({anchor.url})" if anchor.url else as_markdown(anchor.label)
