"""Hides postings, blocks employers, and reverses both."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from jobspiders.items import Board, Record
from jobspiders.rules.identity import company_key
from jobspiders.rules.visibility import TAKEN_DOWN
from jobspiders.store import blocked_boards, boards, directory, duplicates, postings, withholding
from jobspiders.store.schema import crawl
from jobspiders.store.schema.crawl import takedowns
from jobspiders.store.statements import chunks, insert_new

_C = crawl.postings.c


class Takedown(NamedTuple):
    """A posting or an employer that has been taken down, with the reason and the time."""

    name: str
    is_employer: bool
    reason: str
    at: datetime


def everything(db: Connection) -> list[Takedown]:
    query = select(*(takedowns.c[name] for name in Takedown._fields)).distinct().order_by(takedowns.c.at)
    return [Takedown(*row) for row in db.execute(query)]


def hide(db: Connection, record: Record, reason: str, now: datetime) -> int:
    """Hide a posting with its duplicates and reposts, and return how many are stored."""
    groups = duplicates.members_of(db, duplicates.ids_of(db, [record.id]).values())
    same = postings.by_ids(db, {record.id, *(member.id for group in groups.values() for member in group)})
    content_keys = {each.content_key for each in same if each.content_key}
    same += postings.by_content(db, content_keys, closed_only=False)
    by_id = {each.id: each for each in same}
    _add(db, Takedown(record.id, False, reason, now), {*by_id, *content_keys})
    postings.save(db, by_id.values(), "filtered")
    return len(by_id)


def block(db: Connection, employer: str, reason: str, now: datetime) -> int:
    """Block an employer under any spelling, delete its descriptions, pause its boards, and count its postings."""
    key = company_key(employer)
    _add(db, Takedown(employer, True, reason, now), {key})
    names = [name for name in db.scalars(select(_C.company).distinct()) if name and company_key(name) == key]
    records = postings.where(db, _C.company.in_(names))
    postings.save(db, records, "posting")
    blocked_boards.block(db, [*boards.watched(db), *directory.everything(db)])
    blocked_boards.block(db, _own_boards(db, names), lambda _: employer)
    # A text is stored once, so another employer's posting may have the very same one.
    in_use = select(_C.text_id).where(_C.text_id.is_not(None))
    db.execute(crawl.texts.delete().where(crawl.texts.c.employer == key, crawl.texts.c.id.not_in(in_use)))
    if not db.scalar(select(crawl.texts.c.id).where(crawl.texts.c.employer == key).limit(1)):
        db.execute(crawl.dictionaries.delete().where(crawl.dictionaries.c.employer == key))
    return len(records)


def restore(db: Connection, name: str) -> bool:
    """Reverse the takedown of this posting or employer, and return whether there was one.

    Its postings stay withheld until the profile has been applied to them again. Their boards' next read is a full one.
    """
    names = select(takedowns.c.name).where(takedowns.c.key.in_([name, company_key(name)]))
    deletion = takedowns.delete().where(takedowns.c.name.in_(list(db.scalars(names))))
    if not (keys := db.scalars(deletion.returning(takedowns.c.key)).all()):
        return False
    boards.resume(db, keys)
    hidden = postings.where(db, _C.filtered == TAKEN_DOWN)
    still_hidden = {record.id for record in withholding.enforce(db, hidden)}
    for ids in chunks(record.id for record in hidden if record.id not in still_hidden):
        db.execute(crawl.postings.update().where(_C.id.in_(ids)).values(profile_hash="restored"))
        seen = crawl.sightings.c.posting_id.in_(ids)
        db.execute(crawl.sightings.update().where(seen).values(fingerprint=""))
        their_boards = crawl.boards.c.id.in_(select(crawl.sightings.c.board_id).where(seen))
        db.execute(crawl.boards.update().where(their_boards).values(validator=None))
    return True


def _own_boards(db: Connection, names: list[str]) -> list[Board]:
    """Return the boards that list the postings of no other employer, whatever they are called."""
    theirs = set(db.scalars(select(_C.board_id).where(_C.company.in_(names)).distinct()))
    shared = db.scalars(select(_C.board_id).where(_C.board_id.in_(theirs), _C.company.not_in(names)).distinct())
    return list(boards.by_ids(db, theirs.difference(shared)).values())


def _add(db: Connection, takedown: Takedown, keys: set[str]) -> None:
    insert_new(db, takedowns, [takedown._asdict() | {"key": key} for key in keys])
