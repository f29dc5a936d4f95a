import sys
from collections import Counter
from contextlib import suppress

import click

from jobspiders.cli.common import current_home, with_all_facts
from jobspiders.cli.output import print_entries, warn
from jobspiders.cli.triaging import filter_options, print_details, print_text, update_tracker
from jobspiders.errors import InputError
from jobspiders.items import Decision, Record, SkipReason
from jobspiders.rules.entries import Entry
from jobspiders.store import postings, queue
from jobspiders.triage.details import facts_of
from jobspiders.triage.links import open_link
from jobspiders.triage.session import Session

DECIDING_KEYS: dict[str, Decision] = {"i": "interested", "*": "starred", "s": "skipped", "x": "archived"}
REASON_KEYS: dict[str, SkipReason] = {"r": "role", "l": "level", "p": "place", "c": "company", "m": "pay", "o": "other"}
KEYS = "i interested  * star  s skip  w skip, and why  x archive  a applied\n"
KEYS += "n note  o open  t text  space later  u undo  q quit"
FACTS_ALREADY_SHOWN = ("Countries", "Workplace", "Pay", "Season", "Source")


@click.command("triage")
@click.option(
    "--status",
    type=click.Choice(["queued", "linkedin", "pending", "dismissed", "waiting", "filtered"], case_sensitive=False),
    default="queued",
    help="Which postings to go through. The default is queued.",
)
@filter_options
def command(filters: queue.Filters) -> None:
    """Decide on your matches one by one, with single keys. Each decision is saved at once, and u undoes it.

    \b
    i interested   * star   s skip   w skip, and why   x archive   a applied
    n note   o open in the browser   t full text   space later   u undo   q quit

    Example: jobspiders triage --remote
    """
    home = with_all_facts(current_home()) if filters.status == "filtered" else current_home()
    session = Session(home, filters)
    if not session.groups:
        click.echo(f"Nothing is {filters.status}.")
        return
    with suppress(EOFError, KeyboardInterrupt, click.Abort):
        while _step(session):
            pass
    made = ", ".join(f"{number:,} {decision}" for decision, number in Counter(session.decisions).items())
    click.echo(f"\nDecided: {made or 'nothing'}.")
    if made:
        update_tracker(home)


def _step(session: Session) -> bool:
    """Show the current entry, and handle keys until it changes. Return whether to continue."""
    entry = session.current()
    if entry is None:
        click.echo("\nThat was the last. u undo, any other key quits")
        return _key() == "u" and _undo(session)
    _print(session, entry)
    while (key := _key()) != "q":
        if _handle_key(session, entry, key):
            return True
    return False


def _handle_key(session: Session, entry: Entry, key: str) -> bool:
    """Act on one key, and return whether the current entry must be shown again."""
    if key in DECIDING_KEYS:
        _decide(session, entry.records, DECIDING_KEYS[key])
    elif key == "w":
        click.echo("Why? " + "  ".join(f"{letter} {reason}" for letter, reason in REASON_KEYS.items()))
        if reason := REASON_KEYS.get(_key()):
            _decide(session, entry.records, "skipped", reason)
    elif key == "a" and (record := _choose(entry, "Applied to")):
        _decide(session, [record], "applied")
    elif key == "n":
        if note := _line("Note"):
            session.decide(entry.records, None, note)
    elif key == " ":
        session.pass_over()
    elif key == "u":
        return _undo(session)
    else:
        _open_or_show(session, entry, key)
        return False
    return True


def _open_or_show(session: Session, entry: Entry, key: str) -> None:
    if key == "o" and (record := _choose(entry, "Open")):
        try:
            click.echo(open_link(record))
        except InputError as error:
            warn(str(error))
    elif key == "t":
        with session.store.read() as db:
            print_text(postings.with_text(db, [entry.lead])[0])
    if key.strip():
        click.secho(KEYS, dim=True)


def _decide(session: Session, records: list[Record], decision: Decision, reason: SkipReason | None = None) -> None:
    session.decide(records, decision, reason=reason)
    click.secho(f"{decision}: {', '.join(record.id for record in records)}", fg="green")


def _undo(session: Session) -> bool:
    try:
        undone = session.undo()
    except InputError as error:
        warn(f"Not undone. {error}")
        return True
    click.secho("Undone." if undone else "Nothing to undo.", fg="yellow")
    return undone


def _print(session: Session, entry: Entry) -> None:
    click.secho(
        f"\n── {session.position + 1:,} of {len(session.groups):,}{'' if session.is_whole else '+'} ──", bold=True
    )
    print_entries([entry])
    print_details(fact._replace(evidence=None) for fact in facts_of(entry.lead) if fact.name not in FACTS_ALREADY_SHOWN)
    if entry.lead.note:
        click.echo(f"Your note: {entry.lead.note}")
    click.secho(f"\n{KEYS}", dim=True)


def _choose(entry: Entry, verb: str) -> Record | None:
    """Ask which of an entry's siblings is meant, since each has its own link and its own application."""
    if len(entry.records) == 1:
        return entry.lead
    numbered = {str(number): record for number, record in enumerate(entry.records, 1)}
    for number, opening in zip(numbered, entry.openings, strict=True):
        click.echo(f"{number:>3}  {opening.label}")
    click.echo(f"{verb} which?")
    return numbered.get(_key() if len(numbered) < 10 else _line("Number"))


def _key() -> str:
    # click.getchar reads the terminal even when keys are piped in, and fails where there is none.
    key = click.getchar() if sys.stdin.isatty() else sys.stdin.read(1)
    if not key:
        raise EOFError
    return key.lower()


def _line(prompt: str) -> str:
    return str(click.prompt(prompt, default="", show_default=False)).strip()
