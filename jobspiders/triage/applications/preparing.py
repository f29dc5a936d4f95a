"""Gives help with applying for one job. The site, `scaffold` and MCP all show what this returns."""

from dataclasses import dataclass
from datetime import datetime

import msgspec

from jobspiders.config.text_files import read_text
from jobspiders.errors import InputError, terminal_only
from jobspiders.home import Home
from jobspiders.items import Record, utc_now
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.qualifications.cv_lines import Cv
from jobspiders.parsing.qualifications.demands import text_with_bullets
from jobspiders.parsing.text import clean_line, html_to_text
from jobspiders.rules import claims
from jobspiders.rules.claims import Claim
from jobspiders.rules.qualifications import Requirement, Status, compare
from jobspiders.store import drafts
from jobspiders.triage.applications.drafting import TIMEOUT, Reply, Sentence, ask_claude

NO_CV = "No CV is stored. Add it on the site's Profile page, or save its text as cv.txt in your home."
STATUS_NAMES: dict[Status, str] = {"met": "Met", "missing": "Missing from your CV", "unclear": "For you to judge"}


@dataclass(frozen=True)
class Draft:
    """What Claude wrote, with each sentence checked against the CV."""

    made_at: datetime
    assessment: list[Claim]
    cv_wording: list[Claim]
    cover_letter: list[Claim]


@dataclass(frozen=True)
class Help:
    """A job's requirements as compared with the CV, and Claude's draft if there is one."""

    has_cv: bool
    requirements: list[Requirement]  # without a CV, all are "unclear"
    draft: Draft | None  # if Claude was ever asked about this job

    def with_status(self, status: Status) -> list[Requirement]:
        return [each for each in self.requirements if each.status == status]


def help_with(home: Home, record: Record) -> Help:
    """Compare a posting with the stored CV. Nothing leaves the machine. `record` needs its description."""
    lexicon, cv = _read_cv(home)
    requirements = compare(record.posting.title, text_with_bullets(record.posting.description_html or ""), cv, lexicon)
    # Some employers' names are also skills.
    requirements = [each for each in requirements if (each.kind, each.name) != ("skill", record.posting.company)]
    if not cv.lines:
        requirements = [each._replace(status="unclear", remark=None) for each in requirements]
    with home.store.read() as db:
        stored = drafts.of_posting(db, record.id)
    if stored is None:
        return Help(bool(cv.lines), requirements, None)
    reply, job = msgspec.json.decode(stored.reply, type=Reply), f"{record.posting.title} {record.posting.company}"

    def checked(sentences: list[Sentence], *, all_are_claims: bool = False) -> list[Claim]:
        cited = [(each, [(source.line, clean_line(source.quote)) for source in each.sources]) for each in sentences]
        return [
            claims.check(text, sources, all_are_claims or each.is_claim, cv, lexicon, job)
            for each, sources in cited
            if (text := clean_line(each.text))
        ]

    parts = checked(reply.assessment), checked(reply.cv_wording, all_are_claims=True), checked(reply.cover_letter)
    return Help(bool(cv.lines), requirements, Draft(stored.made_at, *parts))


def request_draft(home: Home, record: Record, *, replacing: datetime | None = None) -> None:
    """Send the posting and the CV to Claude, unless a draft is stored other than the one made at `replacing`.

    So a request that is repeated, as by a second click or tab, costs nothing.
    """
    _, cv = _read_cv(home)
    if not cv.lines:
        raise InputError(NO_CV)
    if not (text := _text(record)):
        raise InputError("This posting's description is not stored, so Claude would have nothing to go by.")
    if not home.config.claude.is_set_up:
        raise InputError(
            "A draft needs Claude. Add a key on the site's Settings page"
            + terminal_only(", or set ANTHROPIC_API_KEY")
            + "."
        )
    with home.task_lock("draft", wait=TIMEOUT) as is_locked:
        if not is_locked:
            raise InputError("Claude is still writing another draft. Try again in a minute.")
        with home.store.read() as db:
            stored = drafts.of_posting(db, record.id)
        if stored is None or stored.made_at == replacing:
            ask_claude(home, record, text, cv)


def _read_cv(home: Home) -> tuple[Lexicon, Cv]:
    lexicon = home.load_skills()
    return lexicon, Cv(read_text(home.cv_path) if home.cv_path.exists() else "", lexicon, utc_now().date())


def _text(record: Record) -> str:
    return html_to_text(record.posting.description_html or "")
