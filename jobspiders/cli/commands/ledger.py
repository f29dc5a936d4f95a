import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO, Literal

import click

from jobspiders.cli.common import date_order_option, json_option, open_home
from jobspiders.cli.dates import parse_date
from jobspiders.cli.output import print_json, progress, warn
from jobspiders.cli.triaging import update_tracker
from jobspiders.errors import InputError
from jobspiders.formatting import count
from jobspiders.items import utc_now
from jobspiders.spiders.registry import catalogue
from jobspiders.store import agenda, ledger
from jobspiders.triage import actions
from jobspiders.triage.applications import editing, naming, overview
from jobspiders.triage.decisions import STAGES
from jobspiders.triage.details import steps_of

MAX_PROBLEMS_SHOWN = 20
INDENT = " " * 7
_DETAIL_OPTIONS = (
    click.option("--company", help="The employer."),
    click.option("--title", help="The job's title."),
    click.option("--url", help="The link to the job."),
    click.option("--date", "day", metavar="DATE", help="When you applied: 2027-02-13, 13 Feb 2027, yesterday."),
    click.option("--channel", help="How you applied: referral, mail, a recruiter."),
    click.option("--note", help="A note to add to its history."),
    click.option("--next-step", help="What to do next."),
    click.option("--next-step-on", metavar="DATE", help="When to be reminded of the next step."),
    click.option("--deadline", metavar="DATE", help="When something is due, such as an answer to an offer."),
    click.option("--contacts", help="Who you are in touch with."),
    click.option("--pay", help="The pay that was stated, asked for or offered."),
    click.option("--cv-version", help="Which CV you sent."),
)
_output_option = click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write. The default is to print.",
)


def _detail_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_DETAIL_OPTIONS):
        function = option(function)
    return function


@click.group("ledger")
def command() -> None:
    """List, add, edit, import or export your applications.

    The ledger keeps each application with its date, channel, link and history.

    Example: jobspiders ledger import applications.xlsx
    """


@command.command("list")
@click.option("--stage", type=click.Choice(STAGES, case_sensitive=False), help="Only applications at this stage.")
@json_option
def list_(stage: str | None, as_json: bool) -> None:
    """List your applications, the latest first.

    Example: jobspiders ledger list --stage interviewing
    """
    with open_home().store.read() as db:
        applications = [each for each in ledger.applications(db) if stage in (None, each.stage)]
        standings = overview.standings(db, utc_now(), applications)
    if as_json:
        print_json(applications)
        return
    for standing in standings:
        _print(standing)
    found = Counter[str](application.stage for application in applications)
    stages = ", ".join(f"{found[name]:,} {name}" for name in STAGES if found[name])
    empty = "No applications. `jobspiders ledger add`, `ledger import FILE` and `mark ID applied` add them."
    click.echo(f"{count(len(applications), 'application')}: {stages}." if applications else empty)


@command.command("add")
@_detail_options
def add(**details: str | None) -> None:
    """Record an application that you made elsewhere. `mark` then takes its link or number.

    Give its company and title, its link, or both. Without a title, the job's page is read for it. The date
    is today unless you give one.

    Example: jobspiders ledger add --company "Quillmark Health" --title "ICU Nurse" --date yesterday
    """
    home, now = open_home(), utc_now()
    note, new = details.pop("note"), ledger.Application(applied_at=now.astimezone())
    new = _with_details(new, details, now)
    new.history = [ledger.Step("applied", new.applied_at, note)]
    new = naming.with_name_from_page(home, new, catalogue())
    with home.store.write() as db:
        application, change_id = editing.add(db, new, catalogue(), now)
    if change_id is None:
        click.echo(
            f"Already in the ledger as {application.id}: {application.name}. `jobspiders ledger edit` changes it."
        )
        return
    click.echo(f"Added {application.id}: {application.name}")
    click.echo(f"`jobspiders mark {application.id} interviewing` records its next stage.")
    update_tracker(home)


@command.command("edit")
@click.argument("number", type=int)
@_detail_options
def edit(number: int, **details: str | None) -> None:
    """Change the details of an application. "" removes one, and `mark` changes the stage.

    Example: jobspiders ledger edit 12 --next-step "Call Dana" --next-step-on 2027-02-20
    """
    home, now, note = open_home(), utc_now(), details.pop("note")
    with home.store.write() as db:
        old = editing.numbered(db, number)
        new = _with_details(old, details, now)
        new.history += [ledger.Step(old.stage, now.astimezone(), note)] if note else []
        change_id = editing.edit(db, old, new, catalogue(), now)
        [standing] = overview.standings(db, now, [editing.numbered(db, number)])
    _print(standing)
    click.echo(f"`jobspiders undo {change_id}` takes it back." if change_id else "Nothing was changed.")
    update_tracker(home)


@command.command("export")
@_output_option
def export(output: Path | None) -> None:
    """Write your applications as CSV, with their histories and your own columns. `ledger import` reads it back.

    Example: jobspiders ledger export -o applications.csv
    """
    from jobspiders.exports.applications import write_spreadsheet

    with open_home().store.read() as db, _opened(output) as file:
        write_spreadsheet(file, overview.standings(db, utc_now()))


@command.command("calendar")
@_output_option
def calendar_(output: Path | None) -> None:
    """Write your follow-ups, interviews and deadlines as a calendar file, which any calendar can import.

    Example: jobspiders ledger calendar -o applications.ics
    """
    from jobspiders.exports.applications import calendar

    with open_home().store.read() as db, _opened(output) as file:
        file.write(calendar(agenda.events(db, utc_now()), utc_now()))


@command.command("funnel")
def funnel() -> None:
    """Show how often employers answer, by the channel through which you applied.

    Example: jobspiders ledger funnel
    """
    with open_home().store.read() as db:
        funnels = overview.funnel(ledger.applications(db))
    for each in funnels:
        click.echo(
            f"{each.channel}: {each.applied:,} applied, {each.answered:,} answered ({each.response_rate:.0%}), "
            f"{count(each.interviews, 'interview')}, {count(each.offers, 'offer')}"
        )
    if not funnels:
        click.echo("No applications yet.")


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@date_order_option
def import_(file: Path, date_order: Literal["dmy", "mdy"] | None) -> None:
    """Import applications from a CSV, xlsx or JSON Lines file. Importing it again adds only what has changed.

    The columns are url, company, title, date applied, status, channel, notes, next step, next step date, deadline,
    contacts, pay and CV version; other common names for them work too. Any other column is kept under its heading.
    A row needs a url, a company or a title.

    Example: jobspiders ledger import applications.csv --date-order dmy
    """
    from jobspiders.triage.ledger_file import read_ledger
    from jobspiders.triage.ledger_import import merge

    home, read, known = open_home(), read_ledger(file, date_order), catalogue()
    for problem in read.problems[:MAX_PROBLEMS_SHOWN]:
        warn(problem)
    if len(read.problems) > MAX_PROBLEMS_SHOWN:
        warn(f"And {len(read.problems) - MAX_PROBLEMS_SHOWN:,} more such problems.")
    if kept := list(dict.fromkeys(heading for row in read.applications for heading in row.extra)):
        click.echo(f"Kept as your own columns: {', '.join(map(repr, kept[:MAX_PROBLEMS_SHOWN]))}.", err=True)
    unused_columns = [] if read.applications else read.usage.unused_columns
    for sentence in replace(read.usage, unused_columns=unused_columns).describe_unused():
        warn(sentence)
    if read.skipped and not (read.applications or read.unsent):
        raise InputError(f"No row of {file} could be used. `jobspiders ledger import --help` names the columns.")
    with progress() as bars, home.store.write() as db:
        merged = merge(db, read.applications, known, utc_now(), bars.update)
    click.echo(
        f"{count(len(read.applications), 'application')}: {merged.new:,} new, {merged.changed:,} changed, "
        f"{merged.unchanged:,} already known; {merged.joined:,} with a stored posting."
    )
    if read.unsent or read.skipped:
        click.echo(f"Left out: {count(read.unsent, 'row')} not applied to, and {read.skipped:,} skipped.")
    if merged.change_id:
        click.echo(f"`jobspiders undo {merged.change_id}` takes it back.", err=True)
    update_tracker(home)


@command.command("remove")
@click.argument("numbers", metavar="NUMBER...", nargs=-1, required=True, type=int)
def remove(numbers: tuple[int, ...]) -> None:
    """Remove applications, by their numbers in `ledger list`.

    Example: jobspiders ledger remove 12
    """
    home = open_home()
    with home.store.write() as db:
        applications = [editing.numbered(db, number) for number in dict.fromkeys(numbers)]
        change_id = actions.remove_applications(db, applications, utc_now())
    for application in applications:
        click.echo(f"Removed {application.id}: {application.name}")
    click.echo(f"`jobspiders undo {change_id}` brings it back.")
    update_tracker(home)


def _with_details(application: ledger.Application, options: dict[str, str | None], now: datetime) -> ledger.Application:
    """Return a copy of the application with the options that were given."""
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    for name in given.keys() & {"next_step_on", "deadline"}:
        option = f"--{name.replace('_', '-')}"
        given[name] = parse_date(option, given[name], now, allow_future=True).date() if given[name] else None
    first, *later = application.steps
    if (day := given.pop("day", None)) is not None:
        first = replace(first, at=parse_date("--date", day, now, allow_future=False) if day else None)
    return replace(application, **given, applied_at=first.at, history=[first, *later])


@contextmanager
def _opened(path: Path | None) -> Iterator[BinaryIO]:
    from jobspiders.exports.formats import atomic_write

    if path is None:
        yield sys.stdout.buffer
        return
    with atomic_write(path) as file:
        yield file
    click.echo(f"Wrote {path}")


def _print(standing: overview.Standing) -> None:
    application, today = standing.application, utc_now().astimezone().date()
    stage = click.style(f"[{application.stage}]" + " [taken down]" * standing.is_taken_down, fg="yellow")
    click.echo(f"{application.id:>5}  {click.style(application.name, bold=True)} {stage}")
    if links := "  ".join(filter(None, (application.posting_id, application.url))):
        click.secho(INDENT + links, dim=True)
    for day, step, note in steps_of(application):
        click.echo(f"{INDENT}{day:<12}{step}{f': {note}' if note else ''}")
    for event in standing.events:
        click.secho(f"{INDENT}Next: {event.what}, {event.when(today)}", fg="green")
    details = {"Contacts": application.contacts, "Pay": application.pay, "CV": application.cv_version}
    if application.next_step not in [event.what for event in standing.events]:
        details["Next step"] = application.next_step
    for name, text in (*details.items(), *application.extra.items()):
        if text:
            click.secho(f"{INDENT}{name}: {' '.join(text.split())}", dim=True)
    click.echo()
