from contextlib import suppress
from datetime import datetime, timedelta
from typing import get_args

import click

from jobspiders.cli.common import find_posting, open_home
from jobspiders.cli.triaging import update_tracker
from jobspiders.errors import InputError
from jobspiders.formatting import count
from jobspiders.items import Record, SkipReason, utc_now
from jobspiders.parsing.dates import parse_age, parse_deadline
from jobspiders.parsing.rows import clean_field
from jobspiders.store import queue
from jobspiders.store.ledger import Application
from jobspiders.triage import actions
from jobspiders.triage.decisions import STAGES, mark_named


@click.command("mark")
@click.argument("references", metavar="ID-OR-URL...", nargs=-1, required=True)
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
    """Record your decision on postings. `decide` is another name for this.

    DECISION is interested, starred, skipped (or dismissed) or archived; or applied, interviewing, offer, rejected or
    withdrawn, which go into the ledger; or clear, which removes a decision and, after asking, its application.
    `jobspiders undo` reverses any of these.

    Example: jobspiders mark k3xq applied --date yesterday --channel referral
    """
    decision, now, home = mark_named(word), utc_now(), open_home()
    on = _parse_date(day, now, allow_future=decision == "interviewing") if day else None
    if channel and decision not in STAGES:
        raise InputError("--channel says how you applied. Use it with `applied` or a later stage.")
    with home.store.read() as db:
        named = {record.id: record for record in (find_posting(db, reference) for reference in references)}
        related = {sibling.id: sibling for record in named.values() for sibling in queue.siblings(db, record)}
        applications = {each.posting_id: each for each in actions.applications_of(db, [*named, *related])}
    others = [sibling for sibling in related.values() if sibling.id not in named and sibling.decision is None]
    records = {record.id: record for record in (*named.values(), *(others if siblings else ()))}
    if decision is None and not yes:
        _confirm_removal([applications[each] for each in records if each in applications])
    with home.store.write() as db:
        change_id = actions.mark(db, records, decision, note, now, on=on, channel=clean_field(channel), reason=reason)
    for record in records.values():
        _report(record, decision, applications.get(record.id))
    if decision is None and change_id:
        click.echo(f"`jobspiders undo {change_id}` brings it back.")
    if others and not siblings and decision in ("skipped", "archived"):
        click.echo(f"The same job has {count(len(others), 'more posting')} elsewhere; --siblings marks those too.")
    update_tracker(home)


def _confirm_removal(applications: list[Application]) -> None:
    for each in applications:
        stages = ", ".join(step.stage for step in each.history)
        click.echo(f"This removes your application for {actions.job_name(each.title, each.company)} ({stages}).")
    with suppress(click.Abort):  # a script cannot answer
        if not applications or click.confirm("Continue?"):
            return
    raise InputError("Nothing was changed. To clear it without being asked, add --yes.")


def _parse_date(text: str, now: datetime, *, allow_future: bool) -> datetime:
    moment = parse_deadline(text) or parse_age(text, now.astimezone())[0]
    if moment is None:
        raise InputError(
            f'--date: "{text}" is not a date, or could be day first or month first. Write it like 2027-02-13.'
        )
    if moment > now + timedelta(days=1) and not allow_future:
        raise InputError(f"--date: {moment:%Y-%m-%d} is in the future. Check the year and the month.")
    return moment


def _report(record: Record, decision: str | None, application: Application | None) -> None:
    company = f" at {record.posting.company}" if record.posting.company else ""
    click.echo(f"{record.id} {decision or 'cleared'}: {record.posting.title}{company}")
    if application and decision is None:
        day = f" of {application.applied_at:%Y-%m-%d}" if application.applied_at else ""
        click.echo(f"Its application{day} is taken out of the ledger.")
    elif application and decision not in STAGES:
        click.echo("Its application stays in the ledger; `clear` takes it out.")
