from contextlib import suppress
from typing import get_args

import click
from sqlalchemy import Connection

from jobspiders.cli.common import find_posting, open_home
from jobspiders.cli.dates import parse_date
from jobspiders.cli.triaging import update_tracker
from jobspiders.errors import InputError
from jobspiders.formatting import count
from jobspiders.items import Record, SkipReason, utc_now
from jobspiders.parsing.rows import clean_field
from jobspiders.spiders.registry import catalogue
from jobspiders.store import queue
from jobspiders.store.ledger import Application
from jobspiders.triage import actions, lookup
from jobspiders.triage.applications import editing
from jobspiders.triage.decisions import STAGES, mark_named


@click.command("mark")
@click.argument("references", metavar="ID-URL-OR-NUMBER...", nargs=-1, required=True)
@click.argument("word", metavar="DECISION")
@click.option("--note", "--notes", "note", help='A note for you and for Claude. "" removes the note.')
@click.option("--date", "day", metavar="DATE", help="When it happened: 2027-02-13, 13 Feb 2027, yesterday.")
@click.option("--channel", help="How you applied: referral, mail, a recruiter.")
@click.option(
    "--reason",
    type=click.Choice(get_args(SkipReason), case_sensitive=False),
    help="Why you skip it. Postings that are like it in this way move down your list.",
)
@click.option("--siblings", is_flag=True, help="Also mark the same job's undecided postings in other places.")
@click.option("--yes", "-y", is_flag=True, help="Let `clear` remove an application without asking.")
def command(
    references: tuple[str, ...],
    word: str,
    note: str | None,
    day: str | None,
    channel: str | None,
    reason: SkipReason | None,
    siblings: bool,
    yes: bool,
) -> None:
    """Record your decision on postings, or the stage of applications. `decide` is another name for this.

    DECISION is interested, starred, skipped (or dismissed) or archived; or applied, interviewing, offer, rejected or
    withdrawn, which go into the ledger; or clear, which removes a decision and, after asking, its application.
    `jobspiders undo` reverses any of these. An application is named by its link or its number in `ledger list`.

    Example: jobspiders mark k3xq applied --date yesterday --channel referral
    """
    decision, now, home = mark_named(word), utc_now(), open_home()
    on = parse_date("--date", day, now, allow_future=decision in STAGES[1:]) if day else None
    if channel and decision not in STAGES:
        raise InputError("--channel says how you applied. Use it with `applied` or a later stage.")
    with home.store.read() as db:
        found = [_find(db, reference) for reference in references]
        named = {each.id: each for each in found if isinstance(each, Record)}
        unlinked = list({each.id: each for each in found if isinstance(each, Application)}.values())
        related = {sibling.id: sibling for record in named.values() for sibling in queue.siblings(db, record)}
        applications = {each.posting_id: each for each in actions.applications_of(db, [*named, *related])}
    others = [sibling for sibling in related.values() if sibling.id not in named and sibling.decision is None]
    records = {record.id: record for record in (*named.values(), *(others if siblings else ()))}
    if decision is None and not yes:
        _confirm_removal([applications[each] for each in records if each in applications] + unlinked)
    with home.store.write() as db:
        unlinked = [editing.numbered(db, each.id or 0) for each in unlinked]
        change_id = actions.mark(
            db, records, decision, note, now, on=on, channel=clean_field(channel), reason=reason, unlinked=unlinked
        )
    for application in unlinked:
        click.echo(f"{application.id} {decision or 'removed'}: {application.name}")
    for record in records.values():
        _report(record, decision, applications.get(record.id))
    if decision is None and change_id:
        click.echo(f"`jobspiders undo {change_id}` brings it back.")
    if others and not siblings and decision in ("skipped", "archived"):
        click.echo(f"The same job has {count(len(others), 'more posting')} elsewhere; --siblings marks those too.")
    update_tracker(home)


def _find(db: Connection, reference: str) -> Record | Application:
    """Return the stored posting that the user names, or else the application."""
    is_number = reference.strip().removeprefix("#").isdecimal()
    if lookup.is_url(reference) and (record := lookup.by_url(db, reference, catalogue())):
        return record
    if application := editing.at(db, reference, catalogue):
        return find_posting(db, application.posting_id) if application.posting_id else application
    try:
        return find_posting(db, reference)
    except InputError as error:
        if is_number:
            raise InputError(
                f"No application has the number {reference}. `jobspiders ledger list` shows them."
            ) from None
        advice = " `jobspiders ledger add` records an application made elsewhere." if lookup.is_url(reference) else ""
        raise InputError(f"{error}{advice}") from None


def _confirm_removal(applications: list[Application]) -> None:
    for each in applications:
        stages = ", ".join(step.stage for step in each.history)
        click.echo(f"This removes your application for {each.name} ({stages}).")
    with suppress(click.Abort):  # a script cannot answer
        if not applications or click.confirm("Continue?"):
            return
    raise InputError("Nothing was changed. To clear it without being asked, add --yes.")


def _report(record: Record, decision: str | None, application: Application | None) -> None:
    company = f" at {record.posting.company}" if record.posting.company else ""
    click.echo(f"{record.id} {decision or 'cleared'}: {record.posting.title}{company}")
    if application and decision is None:
        day = f" of {application.applied_at:%Y-%m-%d}" if application.applied_at else ""
        click.echo(f"Its application{day} is taken out of the ledger.")
    elif application and decision not in STAGES:
        click.echo("Its application stays in the ledger; `clear` takes it out.")
