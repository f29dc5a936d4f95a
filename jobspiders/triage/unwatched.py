"""Explains what the directory and scouting know about a board that is not watched."""

from sqlalchemy import Connection

from jobspiders.errors import terminal_only
from jobspiders.home import Home
from jobspiders.items import Board
from jobspiders.store import boards, directory, scouting
from jobspiders.triage.findings import Finding, when

_READ_NOW = "`jobspiders why --read URL` watches it and reads it now."


def scouting_finding(home: Home, db: Connection, board: Board) -> Finding | None:
    """Return why scouting has not watched the board, or None if this home has never used the directory."""
    is_on, look = home.config.scouting.enabled, scouting.look_at(db, board.key)
    if boards.by_keys(db, [board.key]) and not (look and look.outcome in ("nothing", "dead", "failed")):
        return None  # the user has removed it, and scouting leaves it so
    if not directory.count(db):
        text = "The directory has not been downloaded yet, so scouting has not looked at it."
        return Finding("not_scouted", text, _READ_NOW) if is_on else None
    if not directory.by_key(db, board.key):
        return Finding("not_in_directory", "It is not in the directory, so scouting will not find it.", _READ_NOW)
    if look is None or look.looked_at is None:
        off = (
            "" if is_on else " Scouting is off" + terminal_only(", except when you run `jobspiders boards scout`") + "."
        )
        return Finding("not_scouted", "It is in the directory, but scouting has not looked at it yet." + off, _READ_NOW)
    again = f" The next look is due on {look.due_at.astimezone():%Y-%m-%d}." if look.due_at and is_on else ""
    if look.outcome in ("dead", "failed"):
        text = f"Scouting could not read it on {when(look.looked_at)}: {look.reason}.{again}"
        return Finding("scouting_failed", text, _READ_NOW)
    text = f"Scouting looked at it on {when(look.looked_at)}, and nothing there fitted your profile.{again}"
    return Finding("scouted", text, _READ_NOW)
