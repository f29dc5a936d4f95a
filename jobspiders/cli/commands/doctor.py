import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, get_args

import click

from jobspiders.cli.common import json_option, open_home
from jobspiders.cli.output import print_json, progress
from jobspiders.config import environment, plugins
from jobspiders.config.remote_boards import RETIRED
from jobspiders.errors import InputError
from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, directory

if TYPE_CHECKING:
    from jobspiders.admin.checks import Finding, Result

COLOURS = {"ok": "green", "note": "yellow", "fault": "red", "skipped": None}


@click.command("doctor")
@click.option("--live", is_flag=True, help="Also read one board of each source, to detect a changed format.")
@click.option(
    "--record",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="As --live, and save the requests and responses in this new folder, for a bug report.",
)
@json_option
def command(live: bool, record: Path | None, as_json: bool) -> None:
    """Check your config, profile, database, mail, Claude key and browser, and say how to fix any problem.

    It exits with an error only for a real fault, not for something that you have chosen not to set up.

    Example: jobspiders doctor --live
    """
    home, findings = open_home(), []
    home.must_exist()
    if record:
        from jobspiders.admin.recordings import create_folder

        create_folder(record)
    with _restoring_environment():
        for finding in _run_checks(home, live or record is not None, record):
            findings.append(finding)
            if not as_json:
                status = click.style(f"{finding.status:<8}", fg=COLOURS[finding.status])
                click.echo(f"{status}{finding.check:<16} {finding.message}")
    faults = sum(finding.status == "fault" for finding in findings)
    if as_json:
        print_json(findings)
    else:
        click.secho(f"\n{count(faults, 'fault') if faults else 'No faults'}.", bold=True)
    if faults:
        raise SystemExit(1)


@contextmanager
def _restoring_environment() -> Iterator[None]:
    before = dict(os.environ)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


def _plugins() -> "Result":
    """Load all the code that the user has added, and report what is broken."""
    from jobspiders.crawl.project import add_components, project_settings
    from jobspiders.delivery.notifications import load_channels

    catalogue()
    add_components(project_settings())
    load_channels()
    return ("fault", "; ".join(plugins.problems)) if plugins.problems else ("ok", "Your own code loads.")


def _run_checks(home: Home, live: bool, record: Path | None) -> Iterator["Finding"]:
    from jobspiders.admin import checks
    from jobspiders.admin.checks import Check, Finding

    wanted = [
        Check("home", partial(checks.check_folder, home)),
        Check("config", partial(_config, home)),
        Check("profile", partial(checks.check_profile, home)),
        Check("secrets", partial(_secrets, home)),
        Check("store", partial(_store, home)),
        Check("boards", partial(checks.check_boards, home, utc_now()), needs=("store",)),
        Check("directory", partial(_directory, home), needs=("config", "store")),
        Check("mail", partial(checks.check_email, home), needs=("config",)),
        Check("key", partial(checks.check_key, home), needs=("config", "store")),
        Check("browser", partial(_browser, home), needs=("config", "store")),
    ]
    if os.environ.get("SCRAPY_SETTINGS_MODULE") or any(map(plugins.declared, get_args(plugins.Group))):
        wanted.append(Check("plugins", _plugins))
    can_sample = True
    for finding in checks.run_checks(wanted):
        can_sample &= finding.status != "fault" or finding.check not in ("config", "store")
        yield finding
    if live:
        yield from (
            _sample(home, record) if can_sample else [Finding("live", "skipped", "Fix the config and store first.")]
        )


def _config(home: Home) -> "Result":
    for name in sorted(home.config.remote.boards, key=lambda name: name.lower() in RETIRED):
        try:
            catalogue().named(name)
        except InputError as error:
            return "note" if name.lower() in RETIRED else "fault", f"{home.config_path}: remote.boards: {error}"
    return "ok", str(home.config_path)


def _store(home: Home) -> "Result":
    from jobspiders.admin import checks

    with progress() as bars:
        bars.update("Checking the store", 0)
        return checks.check_store(home)


def _directory(home: Home) -> "Result":
    from jobspiders.ingest.directory import describe, problems

    with home.store.read() as db:
        failures, about = problems(home, db), describe(home, db)
    if failures:
        return "note", " ".join(failures)
    return "ok", about[0] if about else "None yet. Scouting and `jobspiders boards find` download it."


def _secrets(home: Home) -> "Result":
    """Check secrets.env and load it, so that the later checks see what a scheduled run would."""
    path = home.secrets_path
    if not path.exists():
        return "ok", "Taken from this shell."
    variables = environment.read(home.secrets_path)
    missing = environment.missing_from(variables, os.environ)
    os.environ.update(variables)
    if os.name == "posix" and path.stat().st_mode & 0o077:
        return "fault", f"Other users may read {path}. Keep them out: chmod 600 {quote(str(path))}"
    if missing:
        return (
            "note",
            f"Scheduled runs will not have this shell's {', '.join(missing)}. If they need it, add it to {path}",
        )
    return "ok", f"Taken from {path}, as by a scheduled run."


def _browser(home: Home) -> "Result":
    from jobspiders.fetch.browser import find_browser, what_is_missing

    config = home.config.browser
    if not (missing := what_is_missing(config)):
        # The URL may hold a token.
        return "ok", "Using browser.cdp_url, which was not tested." if config.cdp_url else str(find_browser(config))
    with home.store.read() as db:
        used = {board.source for board in boards.watched(db)} | set(map(str.lower, home.config.remote.boards))
    needing = sorted(name for name, spider in catalogue().spiders.items() if spider.needs_browser and name in used)
    if needing or config.path or config.cdp_url:
        return "fault", f"To read {', '.join(needing) or 'pages that need scripts'}, {missing}."
    return "note", f"None, and no watched source needs one. For pages that need scripts, {missing}."


def _sample(home: Home, record: Path | None) -> Iterator["Finding"]:
    """Read one board of each source, and yield a finding for each. With `record`, save what was read there."""
    from jobspiders.admin import recordings, samples
    from jobspiders.admin.checks import Finding
    from jobspiders.admin.setup.homes import starters
    from jobspiders.runner.run import crawl
    from jobspiders.settings import ITEM_PIPELINES
    from jobspiders.spiders.selection import Selection

    now, known = utc_now(), catalogue()
    spare = [board for entry in starters() if (board := known.board_at(entry.url))]
    with home.store.read() as db:
        choose = samples.choose_boards_to_record if record else samples.choose_boards
        chosen = choose(boards.watched(db), spare + directory.one_of_each_source(db), known, now)
    # A sample is not worth scoring, and the temporary store has no record of spending.
    os.environ.pop("ANTHROPIC_API_KEY", None)
    # The user's own pipelines are left out, because they would take each posting of the sample for a new one.
    settings = {"ITEM_PIPELINES": ITEM_PIPELINES, "JOBSPIDERS_FOLLOW": False, "JOBSPIDERS_RECORDING": record}
    with samples.temporary_home(home, chosen, now) as trial, progress() as bars:
        cycle = crawl(trial, Selection(), None, bars.update, **settings)
    if cycle.interrupted:
        raise click.Abort
    if record:
        recordings.write_summary(record, chosen, cycle.boards, now)
    if cycle.offline:
        yield Finding("live", "fault", "No network: no board's host could be reached. Check the connection or proxy.")
        return
    for each in sorted(cycle.boards, key=lambda report: report.source):
        status, message = samples.assess(each.outcome, each.reason, each.listed, each.enriched, each.enrichment_failed)
        yield Finding(each.source, status, f"{each.url}: {message}")
    if all(report.outcome == "not_run" for report in cycle.boards):
        yield Finding("live", "fault", "No board could be read. Check the connection or proxy.")
    if left_out := sorted(known.by_name.keys() - {board.source for board in chosen}):
        yield Finding("live", "skipped", f"No board that may be read now is known on: {', '.join(left_out)}.")
    if record:
        message = "It names the boards above, and has no profile, search words, mail, cookies or IP addresses."
        yield Finding("recording", "ok", f"Zip {record} and attach it to your bug report. {message}")
