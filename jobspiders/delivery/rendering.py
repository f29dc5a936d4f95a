"""Renders a digest's messages as HTML and as plain text."""

from collections.abc import Callable
from functools import cache
from typing import Any

from jobspiders.delivery.cards import Card
from jobspiders.delivery.layout import Digest, Part, Row, Section, seasonal_rows
from jobspiders.delivery.notices import Notice
from jobspiders.formatting import template_environment

ATTACHMENT_NAME = "matches.html"
Escape = Callable[[str], str]

_templates = template_environment("templates")


def as_html(part: Part) -> str:
    return _templates.get_template("digest.html").render(part=part)


def attachment(part: Part) -> str:
    """Return the HTML page that lists a part's attached matches."""
    return as_html(Part(Digest([], [], part.attached, 0), rows=seasonal_rows(part.attached)))


def item_html(item: Notice | Row) -> str:
    """Return the HTML of one item, for measuring its size."""
    macros = _macros()
    if isinstance(item, Notice):
        return str(macros.notice(item))
    return str(macros.heading(item.section) + macros.card(item.card, item.section))


def as_text(part: Part, escape: Escape = str) -> str:
    """Return a part as plain text. `escape` is applied to all text from postings."""
    blocks = [_notice_text(notice, escape) for notice in part.notices]
    for section, cards in part.sections:
        blocks += [_section_text(section, escape), *(_card_text(card, section, escape) for card in cards)]
    if part.attached and not part.rows:
        blocks.append(f"The attached page has {len(part.attached):,} matches that were already listed.")
    if part.maybes and part.digest.site:
        blocks.append(f"{part.maybes} See them at {part.digest.site}/review?status=pending")
    elif part.maybes:
        blocks.append(f'{part.maybes} "jobspiders review --status pending" lists them.')
    return "\n\n".join(filter(None, blocks)) + "\n"


def item_text(item: Notice | Row, escape: Escape = str) -> str:
    """Return the plain text of one item, for measuring its size."""
    if isinstance(item, Notice):
        return _notice_text(item, escape) + "\n\n"
    return _card_text(item.card, item.section, escape) + "\n\n"


def _section_text(section: Section, escape: Escape) -> str:
    return "\n".join(filter(None, (escape(section.heading.upper()), section.note)))


@cache
def _macros() -> Any:
    return _templates.get_template("digest-items.html").module


def _notice_text(notice: Notice, escape: Escape) -> str:
    return "\n".join(
        [f"⚠ {notice.heading}" if notice.is_fault else notice.heading, *(f"• {escape(line)}" for line in notice.lines)]
    )


def _card_text(card: Card, section: Section, escape: Escape) -> str:
    season = card.season if card.season != section.heading else ""
    lines = [
        ("" if card.score is None else f"{card.score} · ") + card.name,
        " · ".join(filter(None, (card.places, card.pay, season, card.role_tag, card.date, card.deadline))),
        card.reason,
        card.to_check and f"To check: {card.to_check}",
        " · ".join([*card.flags, f"id {card.ids[0]}"]),
    ]
    labels = (" · ".join(filter(None, (link.label, link.note))) for link in card.links)
    links = [
        f"{escape(label)}: {link.url or escape(link.target)}" for label, link in zip(labels, card.links, strict=True)
    ]
    links += [f"In jobspiders: {card.page_url}"] if card.page_url else []
    credits = [f"Via {link.label}: {link.url or escape(link.target)}" for link in card.credits]
    return "\n".join([*map(escape, filter(None, lines)), *links, *credits])
