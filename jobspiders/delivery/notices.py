"""Trouble that the user must hear of, once for each spell, so that silence means that nothing is new."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from textwrap import shorten

from sqlalchemy import Connection

from jobspiders.delivery.cards import one_line
from jobspiders.formatting import count
from jobspiders.items import Board
from jobspiders.store import boards, digests, spend
from jobspiders.store.digests import QUICK_RETRIES, Ailment, Spell, Standing

MOST_BOARDS_NAMED = 10
MAX_GREYLISTING = timedelta(hours=6)
_LONGEST_REASON = 160
_TRY_BY_HAND = 'It is still being tried. "jobspiders digest" tries now, and says what is wrong.'
_PATIENCE = {"partial": timedelta(hours=1), "vacant": timedelta(days=1)}
_HEADINGS = {
    "failing": ("board failed", "boards failed"),
    "partial": ("board is read only in part", "boards are read only in part"),
    "vacant": ("board has gone empty", "boards have gone empty"),
}


@dataclass(frozen=True)
class Notice:
    heading: str
    lines: list[str]
    spells: list[Spell]


class Troubles:
    """What is wrong now. Unless `at_once`, a board that has failed a single time is given another chance."""

    def __init__(self, db: Connection, outlets: Collection[str], *, at_once: bool) -> None:
        """`outlets` names the channels in use, and the tracker if it is."""
        self._scoring, ailments = spend.current_trouble(db), digests.ailments(db)
        self._boards = {_spell(ailment): ailment for ailment in ailments if _has_lasted(ailment, at_once)}
        self.subjects = {_spell(ailment).subject for ailment in ailments} | ({"scoring"} if self._scoring else set())
        failing = [each for each in digests.standings(db).values() if each.failures >= QUICK_RETRIES]
        self.subjects |= {_outage(each).subject for each in failing}
        self._outlets = [each for each in failing if each.name in outlets]
        # Greylisting lasts minutes or hours, and needs nothing from the user.
        waiting = digests.deferred_since(db)
        self._outlets += [
            each
            for each in failing
            if each.name in waiting and each.failed_at and each.failed_at - waiting[each.name] >= MAX_GREYLISTING
        ]

    def notices(self, db: Connection, channel: str) -> list[Notice]:
        """What this channel has not been told."""
        told = digests.told_to(db, channel)
        untold = {spell: ailment for spell, ailment in self._boards.items() if spell not in told}
        notices = []
        for kind, nouns in _HEADINGS.items():
            if ids := {spell: ailment.id for spell, ailment in untold.items() if _kind(ailment) == kind}:
                lines = _board_lines(list(boards.by_ids(db, ids.values()).values()))
                notices.append(Notice(count(len(ids), *nouns), lines, list(ids)))
        if (trouble := self._scoring) and (spell := Spell("scoring", f"{trouble.kind} {trouble.since}")) not in told:
            heading = "Spend cap reached" if trouble.kind == "cap" else "Scoring has stopped"
            notices.append(Notice(heading, [one_line(trouble.message)], [spell]))
        for outlet in self._outlets:
            if outlet.name != channel and _outage(outlet) not in told:
                notices.append(Notice(f"Sending to {outlet.name} keeps failing", [_TRY_BY_HAND], [_outage(outlet)]))
        return notices


def _outage(outlet: Standing) -> Spell:
    return Spell(f"outlet {outlet.name}", f"since {outlet.sent_at}")


def _kind(ailment: Ailment) -> str:
    return "failing" if ailment.failing_since else ailment.trouble or "failing"


def _spell(ailment: Ailment) -> Spell:
    return Spell(f"board {ailment.id}", str(ailment.failing_since or ailment.trouble))


def _has_lasted(ailment: Ailment, at_once: bool) -> bool:
    if ailment.failing_since:
        return at_once or ailment.read_at > ailment.failing_since
    return ailment.trouble_seconds >= _PATIENCE[_kind(ailment)].total_seconds()


def _board_lines(ailing: list[Board]) -> list[str]:
    """Those that the user would miss most come first."""
    ailing.sort(key=lambda board: (not board.starred, not board.had_postings, board.name))
    lines = [one_line(f"{board.name} ({board.source}): {_reason(board)}") for board in ailing[:MOST_BOARDS_NAMED]]
    unnamed = len(ailing) - len(lines)
    return [*lines, f'And {unnamed:,} more, which "jobspiders boards list" names.'] if unnamed else lines


def _reason(board: Board) -> str:
    usual = "it lists nothing any more, and may have moved" if board.outcome == "empty" else str(board.outcome)
    return shorten(board.reason or usual, _LONGEST_REASON, placeholder="…")
