"""For `doctor --live --record`: prepares a recording's folder, and describes the boards that were read into it."""

import platform
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

import msgspec

from jobspiders import __version__
from jobspiders.crawl.report import BoardReport
from jobspiders.errors import InputError
from jobspiders.fetch.recording import anonymous
from jobspiders.items import Board, Kind

SUMMARY_FILE = "recording.json"


class RecordedBoard(msgspec.Struct):
    """A board, with what the spider made of the recorded responses."""

    source: str
    slug: str
    url: str
    company: str | None
    kind: Kind
    outcome: str
    reason: str | None
    listed: int


class Summary(msgspec.Struct):
    """The versions and the date of a recording, and the boards that were read into it."""

    jobspiders: str
    python: str
    date: str
    boards: list[RecordedBoard]


def create_folder(folder: Path) -> None:
    """Create the folder. It must be empty, so that a bug report holds nothing but the recording."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise InputError(f"{folder} is not empty. Name a new folder for the recording.")
        (folder / SUMMARY_FILE).touch()
        (folder / SUMMARY_FILE).unlink()
    except OSError as error:
        raise InputError(f"Cannot record into {folder}: {error.strerror}. Name a new folder.") from None


def write_summary(folder: Path, chosen: Iterable[Board], reports: Iterable[BoardReport], now: datetime) -> None:
    """Write the file that lists a recording's boards, with the outcome of each."""
    by_source = {report.source: report for report in reports}
    boards = [
        RecordedBoard(
            *(board.source, board.slug, board.url, board.company, board.kind),
            outcome=report.outcome,
            reason=report.reason and anonymous(report.reason.encode()).decode(),
            listed=report.listed,
        )
        for board in chosen
        if (report := by_source.get(board.source))
    ]
    summary = Summary(__version__, platform.python_version(), f"{now:%Y-%m-%d}", boards)
    (folder / SUMMARY_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(summary)) + b"\n")
