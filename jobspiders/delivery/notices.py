"""Builds notices about faults that stop matches, once for each incident, so that silence means that nothing is new."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from textwrap import shorten

from sqlalchemy import Connection

from jobspiders.delivery.cards import one_line
from jobspiders.formatting import count
from jobspiders.ingest.directory import describe_problem
from jobspiders.items import Board
from jobspiders.rules.identity import short_hash
from jobspiders.store import boards, digests, directory, spend
from jobspiders.store.digests import QUICK_RETRIES, BoardProblem, ChannelStatus, Incident

MAX_BOARDS_NAMED = 10
MAX_GREYLISTING = timedelta(hours=6)
_MAX_REASON_LENGTH = 160
_RETRY_ADVICE = 'It is still being tried. "jobspiders digest" tries now, and says what is wrong.'
_MIN_DURATION = {"partial": timedelta(hours=1), "vacant": timedelta(days=1)}
_HEADINGS = {
    "failing": ("board failed", "boards failed"),
    "partial": ("board is read only in part", "boards are read only in part"),
    "vacant": ("board has gone empty", "boards have gone empty"),
}


@dataclass(frozen=True)
class Notice:
    """A message in a digest about one kind of fault, or with reminders, and the incidents that it reports."""

    heading: str
    lines: list[str]
    incidents: list[Incident]
    is_fault: bool = True


class Faults:
    """The current faults. Unless `at_once` is set, a board that has failed only once is not reported yet."""

    def __init__(self, db: Connection, destinations: Collection[str], *, at_once: bool) -> None:
        """Read the faults from the store. `destinations` names the channels in use, and the tracker if it is set up."""
        self._scoring, unhealthy = spend.current_fault(db), digests.board_problems(db)
        self._boards = {_incident(health): health for health in unhealthy if _has_lasted(health, at_once)}
        self.subjects = {_incident(health).subject for health in unhealthy} | ({"scoring"} if self._scoring else set())
        self._directories = {
            Incident(f"directory {short_hash(each.location)}", f"since {each.updated_at}"): describe_problem(each)
            for each in directory.stored(db).values()
            if each.has_failed
        }
        self.subjects |= {incident.subject for incident in self._directories}
        failing = [each for each in digests.channel_statuses(db).values() if each.failures >= QUICK_RETRIES]
        self.subjects |= {_outage(each).subject for each in failing}
        self._failing = [each for each in failing if each.name in destinations]
        # Greylisting lasts minutes or hours, and needs nothing from the user.
        waiting = digests.deferred_since(db)
        self._failing += [
            each
            for each in failing
            if each.name in waiting and each.failed_at and each.failed_at - waiting[each.name] >= MAX_GREYLISTING
        ]

    def notices(self, db: Connection, channel: str) -> list[Notice]:
        """Return notices about the incidents that were not reported to this channel yet."""
        reported = digests.reported_incidents(db, channel)
        unreported = {incident: health for incident, health in self._boards.items() if incident not in reported}
        notices = []
        for kind, nouns in _HEADINGS.items():
            if ids := {incident: health.id for incident, health in unreported.items() if health.kind == kind}:
                lines = _board_lines(list(boards.by_ids(db, ids.values()).values()))
                notices.append(Notice(count(len(ids), *nouns), lines, list(ids)))
        if (fault := self._scoring) and (
            incident := Incident("scoring", f"{fault.kind} {fault.since}")
        ) not in reported:
            heading = "Spend cap reached" if fault.kind == "cap" else "Scoring has stopped"
            notices.append(Notice(heading, [one_line(fault.message)], [incident]))
        if stale := [incident for incident in self._directories if incident not in reported]:
            lines = [one_line(self._directories[incident]) for incident in stale]
            notices.append(Notice("The directory cannot be updated", lines, stale))
        for destination in self._failing:
            if destination.name != channel and _outage(destination) not in reported:
                notices.append(
                    Notice(f"Sending to {destination.name} keeps failing", [_RETRY_ADVICE], [_outage(destination)])
                )
        return notices


def _outage(destination: ChannelStatus) -> Incident:
    return Incident(f"outlet {destination.name}", f"since {destination.sent_at}")


def _incident(health: BoardProblem) -> Incident:
    return Incident(f"board {health.id}", str(health.failing_since or health.problem))


def _has_lasted(health: BoardProblem, at_once: bool) -> bool:
    if health.failing_since:
        return at_once or health.read_at > health.failing_since
    return health.problem_seconds >= _MIN_DURATION[health.kind].total_seconds()


def _board_lines(unhealthy: list[Board]) -> list[str]:
    """Return a line for each board, starting with those that the user would miss most."""
    unhealthy.sort(key=lambda board: (not board.starred, not board.had_postings, board.name))
    lines = [one_line(f"{board.name} ({board.source}): {_reason(board)}") for board in unhealthy[:MAX_BOARDS_NAMED]]
    unnamed = len(unhealthy) - len(lines)
    return [*lines, f'And {unnamed:,} more, which "jobspiders boards list" names.'] if unnamed else lines


def _reason(board: Board) -> str:
    usual = "it lists nothing any more, and may have moved" if board.outcome == "empty" else str(board.outcome)
    return shorten(board.reason or usual, _MAX_REASON_LENGTH, placeholder="…")
