"""Prints the matches and the progress of scouting while it runs, and what is left when it ends."""

import time

import click

from jobspiders.cli.output import print_entries
from jobspiders.cli.run_summary import MAX_MATCHES_SHOWN, new_matches, print_reads
from jobspiders.cli.tuning import explain_few_matches
from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.ingest import directory
from jobspiders.reports.scouting import ScoutingStatus, status
from jobspiders.runner.finish import RunResult, finish_run
from jobspiders.store.entries import entries

PROGRESS_INTERVAL = 10  # seconds


class Announcer:
    """Delivers the matches while scouting goes on. With `prints`, it also prints the first ones and the progress."""

    def __init__(self, home: Home, *, prints: bool = True) -> None:
        self.home, self.prints = home, prints
        self.matches = 0
        self._tasks: set[str] = set()
        self._warnings: list[str] = []
        self._last_progress, self._last_progress_at = "", 0.0

    def __call__(self) -> None:
        result = RunResult()
        finish_run(self.home, result)
        self._warnings += result.warnings
        if result.delivery_summary:
            click.echo(result.delivery_summary, err=True)
        if self.prints:
            self.print_matches()
            self._print_progress()

    def progress(self, task: str, done: int, left: int | None = None) -> None:
        """Name each step of preparing the directory once. They come before the first look, and take some seconds."""
        if self.prints and "directory" in task and task not in self._tasks:
            self._tasks.add(task)
            click.secho(f"{task}...", dim=True, err=True)

    def finish(self, result: RunResult) -> None:
        """Deliver what is left, and add the warnings so far to `result`."""
        finish_run(self.home, result)
        result.warnings = list(dict.fromkeys(self._warnings + result.warnings))

    def print_matches(self) -> None:
        with new_matches(self.home) as new:
            found = entries(new.db, new.matches)
            print_entries(found[: max(0, MAX_MATCHES_SHOWN - self.matches)])
            self.matches += len(found) + new.beyond

    def _print_progress(self) -> None:
        if time.monotonic() - self._last_progress_at >= PROGRESS_INTERVAL:
            current, self._last_progress_at = status(self.home), time.monotonic()
            if current.looked_at and current.describe() != self._last_progress:
                self._last_progress = current.describe()
                click.secho(f"Scouting: {self._last_progress}", dim=True, err=True)


def print_summary(announcer: Announcer, result: RunResult, *, describes_directory: bool) -> None:
    """Print the last matches, how far scouting has come, and how to go on."""
    announcer.print_matches()
    print_reads(result)
    if result.delivery_summary:
        click.echo(result.delivery_summary, err=True)
    if describes_directory:
        with announcer.home.store.read() as db:
            for sentence in directory.describe(announcer.home, db):
                click.secho(sentence, dim=True)
    current = status(announcer.home)
    click.echo(f"Looked at {current.describe()}." if current.boards else "The directory has no boards to look at.")
    if announcer.matches:
        matches = count(announcer.matches, "new match", "new matches")
        click.secho(f"{matches}. `jobspiders review` shows all your matches, the best first.", bold=True)
    else:
        click.secho("No new matches.", bold=True)
    if result.boards and not (result.offline or result.interrupted):
        explain_few_matches(announcer.home)
    if current.boards:
        click.echo(_how_to_go_on(current))


def _how_to_go_on(current: ScoutingStatus) -> str:
    left = f"{count(current.due, 'board is', 'boards are')} still to be looked at. " if current.due else ""
    if current.due and current.is_budget_spent:
        left += (
            f"Today's {current.daily_requests:,} requests are spent (daily_requests under [scouting] in config.toml). "
        )
    elif current.due and current.paused:
        left += f"Scouting pauses on {count(len(current.paused), 'site')} after errors; `jobspiders stats` says which. "
    if current.enabled:
        return f"{left}To go on, leave `jobspiders watch` running, or set up `jobspiders schedule`."
    return (
        f"{left}To go on, run `jobspiders boards scout` again. For `watch` and `run` to scout too, "
        "write enabled = true under [scouting] in config.toml."
    )
