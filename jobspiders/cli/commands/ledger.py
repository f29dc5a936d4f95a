from collections import Counter
from pathlib import Path
from typing import Literal

import click

from jobspiders.cli.common import date_order_option, json_option, open_home
from jobspiders.cli.output import print_json, progress, warn
from jobspiders.cli.triaging import update_tracker
from jobspiders.errors import InputError
from jobspiders.formatting import count
from jobspiders.items import utc_now
from jobspiders.spiders.registry import catalogue
from jobspiders.store import ledger
from jobspiders.triage import actions
from jobspiders.triage.decisions import STAGES
from jobspiders.triage.details import steps_of

MAX_PROBLEMS_SHOWN = 20
INDENT = " " * 7


@click.group("ledger")
def command() -> None:
    """List, import or remove your applications.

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
    if as_json:
        print_json(applications)
        return
    for application in applications:
        _print(application)
    found = Counter[str](application.stage for application in applications)
    stages = ", ".join(f"{found[name]:,} {name}" for name in STAGES if found[name])
    empty = "No applications. `jobspiders mark ID applied` and `jobspiders ledger import FILE` add them."
    click.echo(f"{count(len(applications), 'application')}: {stages}." if applications else empty)


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@date_order_option
def import_(file: Path, date_order: Literal["dmy", "mdy"] | None) -> None:
    """Import applications from a CSV, xlsx or JSON Lines file. Importing it again adds only what has changed.

    The columns are url, company, title, date applied, status, channel and notes; other common names for them work too.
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
    for sentence in read.usage.describe_unused():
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
    update_tracker(home)


@command.command("remove")
@click.argument("numbers", metavar="NUMBER...", nargs=-1, required=True, type=int)
def remove(numbers: tuple[int, ...]) -> None:
    """Remove applications, by their numbers in `ledger list`.

    Example: jobspiders ledger remove 12
    """
    home = open_home()
    with home.store.write() as db:
        known = {application.id: application for application in ledger.applications(db)}
        for number in dict.fromkeys(numbers):
            if number not in known:
                raise InputError(f"No application has the number {number}. `jobspiders ledger list` shows them.")
        change_id = actions.remove_applications(db, [known[number] for number in dict.fromkeys(numbers)], utc_now())
    for number in dict.fromkeys(numbers):
        click.echo(f"Removed {number}: {_name(known[number])}")
    click.echo(f"`jobspiders undo {change_id}` brings it back.")
    update_tracker(home)


def _name(application: ledger.Application) -> str:
    return actions.job_name(application.title, application.company)


def _print(application: ledger.Application) -> None:
    stage = click.style(f"[{application.stage}]", fg="yellow")
    click.echo(f"{application.id:>5}  {click.style(_name(application), bold=True)} {stage}")
    if links := "  ".join(filter(None, (application.posting_id, application.url))):
        click.secho(INDENT + links, dim=True)
    for day, step, note in steps_of(application):
        click.echo(f"{INDENT}{day:<12}{step}{f': {note}' if note else ''}")
    click.echo()
