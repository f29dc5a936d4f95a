"""Trouble that the user must hear of, once for each spell, so that silence means that nothing is new."""

from dataclasses import dataclass
from datetime import timedelta
from textwrap import shorten

from sqlalchemy import Connection

from jobspiders.delivery.cards import count, one_line
from jobspiders.items import Board
from jobspiders.store import boards, digests, spend
from jobspiders.store.digests import Ailment, Spell

MOST_BOARDS_NAMED = 10
_LONGEST_REASON = 160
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

    def __init__(self, db: Connection, *, at_once: bool) -> None:
        self._scoring, ailments = spend.current_trouble(db), digests.ailments(db)
        self._boards = {_spell(ailment): ailment for ailment in ailments if _has_lasted(ailment, at_once)}
        self.subjects = {_spell(ailment).subject for ailment in ailments} | ({"scoring"} if self._scoring else set())

    def notices(self, db: Connection, told: set[Spell]) -> list[Notice]:
        untold = {spell: ailment for spell, ailment in self._boards.items() if spell not in told}
        notices = []
        for kind, nouns in _HEADINGS.items():
            if ids := {spell: ailment.id for spell, ailment in untold.items() if _kind(ailment) == kind}:
                lines = _board_lines(list(boards.by_ids(db, ids.values()).values()))
                notices.append(Notice(count(len(ids), *nouns), lines, list(ids)))
        if (trouble := self._scoring) and (spell := Spell("scoring", f"{trouble.kind} {trouble.since}")) not in told:
            heading = "Spend cap reached" if trouble.kind == "cap" else "Scoring has stopped"
            notices.append(Notice(heading, [one_line(trouble.message)], [spell]))
        return notices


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
