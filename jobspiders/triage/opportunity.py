"""Writes an opportunity folder, which has one Markdown file in which to prepare an application."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path

import yaml

from jobspiders.errors import InputError
from jobspiders.items import Record
from jobspiders.parsing.markdown import as_markdown
from jobspiders.parsing.pay.money import format_pay
from jobspiders.parsing.text import html_to_text
from jobspiders.parsing.urls import is_web_link
from jobspiders.rules.claims import Claim
from jobspiders.rules.qualifications import Requirement
from jobspiders.triage.applications.preparing import STATUS_NAMES, Draft, Help
from jobspiders.triage.details import with_zone

MAX_NAME_LENGTH = 60


def write_opportunity(
    record: Record, parent: Path, name: str | None, today: date, get_help: Callable[[], Help]
) -> Path:
    """Create the folder and return its file. `record` needs its description. Nothing is ever overwritten.

    `get_help` may cost money, so it is called only if the folder's name is free.
    """
    folder = parent / (slug(name or record.posting.company or "") or f"job-{record.id}")
    page = "" if folder.exists() else status_page(record, today, get_help())
    parent.mkdir(parents=True, exist_ok=True)
    try:
        folder.mkdir()
    except FileExistsError:
        raise InputError(f"{folder} already exists, and is left as it is. Choose another folder with --name.") from None
    (folder / "status.md").write_text(page, encoding="utf-8")
    return folder / "status.md"


def slug(name: str) -> str:
    """Return a folder name of only a to z, digits and hyphens, which therefore cannot be a path."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return "-".join(re.findall(r"[a-z0-9]+", letters))[:MAX_NAME_LENGTH].rstrip("-")


def status_page(record: Record, today: date, found: Help) -> str:
    """Return the Markdown of status.md, with its front matter."""
    posting = record.posting
    title = " - ".join(filter(None, (posting.company, posting.title)))
    front = {
        "type": "opportunity",
        "title": title,
        "created": today,
        "updated": today.replace(),  # YAML would write one object twice as an anchor and an alias
        "tags": ["job-search"],
        "status": "active",
        "relevance": "primary",
        "stage": "researching",
        "summary": " at ".join(filter(None, (posting.title, posting.company))),
    }
    sections = {
        "Overview": _overview(record),
        "Fit Assessment": "\n\n".join(
            filter(None, (_paragraphs(record.assessment.reasoning or ""), *_requirements(found)))
        ),
        **_drafted(found.draft),
        "Materials Sent": "",
        "Contacts": "",
        "Timeline": f"- {record.first_seen_at.astimezone():%Y-%m-%d}: first seen\n- {today}: folder made",
        "Notes": _paragraphs(record.note or ""),
        "Full Job Description": _paragraphs(html_to_text(posting.description_html or "No text is stored.")),
    }
    matter = yaml.safe_dump(front, allow_unicode=True, sort_keys=False, default_flow_style=None, width=100_000)
    body = "\n\n".join(f"## {heading}\n\n{text}".rstrip() for heading, text in sections.items())
    return f"---\n{matter}---\n\n# {as_markdown(title)}\n\n{body}\n"


def _overview(record: Record) -> str:
    posting, link = record.posting, record.link
    rows = {
        "Company": posting.company,
        "Role": posting.title,
        "Location": posting.location,
        "Source": record.source,
        "Link": link,
        "Salary": format_pay(record.facts.pay) if record.facts.pay else None,
        "Score": None if record.assessment.score is None else str(record.score),
    } | ({"Deadline": with_zone(posting.deadline)} if posting.deadline else {})
    cells = {name: as_markdown(value or "unknown") for name, value in rows.items()}
    if is_web_link(link) and not re.search(r"[\s<>]", link):
        cells["Link"] = f"<{link}>"
    return "\n".join(f"- **{name}:** {cell}" for name, cell in cells.items())


def _requirements(found: Help) -> Iterator[str]:
    for status, heading in STATUS_NAMES.items():
        if listed := found.with_status(status):
            yield f"### {heading if found.has_cv else 'Requirements'}\n\n" + "\n".join(map(_requirement, listed))


def _requirement(each: Requirement) -> str:
    remarks = "; ".join(filter(None, ("preferred" * each.is_preferred, each.remark)))
    source = f' (CV line {each.cv_line}: "{each.cv_text}")' if each.cv_line else ""
    return f"- {as_markdown(each.name + (f': {remarks}' if remarks else '') + source)}"


def _drafted(draft: Draft | None) -> dict[str, str]:
    if draft is None:
        return {}
    parts = {
        "Claude's Assessment": draft.assessment,
        "CV Wording": draft.cv_wording,
        "Cover Letter": draft.cover_letter,
    }
    return {heading: "\n".join(map(_claim, claims)) for heading, claims in parts.items()}


def _claim(claim: Claim) -> str:
    mark = f" **Not backed by your CV.** {as_markdown(claim.problem)}" if claim.problem else ""
    sources = "".join(f"\n  - CV line {each.line}: {as_markdown(each.text)}" for each in claim.cv_lines)
    return f"- {as_markdown(claim.text)}{mark}{sources}"


def _paragraphs(text: str) -> str:
    return "\n\n".join(map(as_markdown, text.splitlines()))
