"""What the user can do to postings and applications, from any interface. Each action is one undoable change."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import Connection

from jobspiders.formatting import count
from jobspiders.items import Decision, Record, SkipReason
from jobspiders.parsing.text import strip_control_chars
from jobspiders.store import ledger, postings
from jobspiders.store.ledger import Application, Stage, job_name
from jobspiders.triage.decisions import decide, decide_unlinked, forget
from jobspiders.triage.history import recording
from jobspiders.triage.states import ApplicationState, State, states_of


def mark(
    db: Connection,
    ids: Collection[str],
    decision: Decision | Stage | None,
    note: str | None,
    now: datetime,
    *,
    on: datetime | None = None,
    channel: str | None = None,
    siblings: Collection[str] = (),
    reason: SkipReason | None = None,
    unlinked: Sequence[Application] = (),
) -> int | None:
    """Record a decision, or with None clear it, and return the change's id. `siblings` get it without the note.

    `unlinked` are applications that have no stored posting.
    """
    records = postings.in_order(db, dict.fromkeys([*ids, *siblings]))
    if decision:
        verb = f"Marked {decision}" + (f" for its {reason}" if reason and reason != "other" else "")
    else:
        verb = "Cleared, with the application" if unlinked or applications_of(db, ids) else "Cleared"
    states = [*states_of(db, records), *map(ApplicationState.of, unlinked)]
    with recording(db, describe(verb, records, unlinked), states, now) as result:
        for application in unlinked:
            decide_unlinked(db, application, decision, note, now, on=on, channel=channel)
        for record in records:
            own_note = note if record.id in ids else None
            decide(db, record, decision, own_note, now, on=on, channel=channel, reason=reason)
    return result.change_id


def write_note(db: Connection, ids: Collection[str], note: str, now: datetime) -> int | None:
    """Replace the note of these postings, and return the change's id. An empty note removes it."""
    records, text = postings.in_order(db, ids), strip_control_chars(note).strip() or None
    description = describe("Saved a note" if text else "Removed a note", records)
    with recording(db, description, states_of(db, records), now) as result:
        for record in records:
            record.note = text
        postings.save(db, records, "note")
    return result.change_id


def remove_applications(db: Connection, applications: list[Application], now: datetime) -> int | None:
    """Take applications out of the ledger, and return the change's id."""
    records = postings.by_ids(db, [each.posting_id for each in applications if each.posting_id])
    states: list[State] = [ApplicationState.of(each) for each in applications if not each.posting_id]
    names = "; ".join(each.name for each in applications)
    with recording(db, f"Removed from the ledger: {names}", states + states_of(db, records), now) as result:
        for application in applications:
            forget(db, application, now)
    return result.change_id


def applications_of(db: Connection, ids: Collection[str]) -> list[Application]:
    """Return the applications that clearing these postings would remove, for the user to confirm first."""
    return [application for posting_id in ids if (application := ledger.of_posting(db, posting_id))]


def describe(verb: str, records: list[Record], unlinked: Sequence[Application] = ()) -> str:
    """Return the history's words for an action on these postings."""
    names = [job_name(each.posting.title, each.posting.company) for each in records] + [each.name for each in unlinked]
    return f"{verb}: {''.join(names[:1])}" + (f", and {count(len(names) - 1, 'more posting')}" if names[1:] else "")
