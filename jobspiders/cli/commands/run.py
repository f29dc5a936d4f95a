from typing import TYPE_CHECKING

import click

from jobspiders.cli.common import json_option, locked_home, proxy_option
from jobspiders.cli.output import progress, warn
from jobspiders.cli.run_summary import NO_BOARDS, NO_NETWORK, exit_if_failed, print_result
from jobspiders.cli.scout_command import minutes_option
from jobspiders.cli.tuning import explain_few_matches
from jobspiders.home import Home

if TYPE_CHECKING:
    from jobspiders.runner.finish import RunResult
    from jobspiders.spiders.selection import Selection


@click.command("run")
@click.argument("names", metavar="[SOURCE]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Also read every remote job board, this once.")
@click.option("--browser", is_flag=True, help="Also read the remote job boards that need a browser.")
@click.option("--browser-only", is_flag=True, help="Read only the remote job boards that need a browser.")
@minutes_option
@proxy_option
@json_option
def command(names: tuple[str, ...], minutes: float | None, proxy: str | None, as_json: bool, **choices: bool) -> None:
    """Read every board now, and show the new matches.

    Name sources to read only their boards. If scouting is on, a run of all boards also scouts for up to two minutes.
    It exits with an error only if no board at all could be read.

    Example: jobspiders run lever ashby
    """
    from jobspiders.runner.finish import finish_run
    from jobspiders.runner.run import crawl
    from jobspiders.spiders.selection import Selection, apply_config, check_named

    selection = Selection.of(names, **choices)
    with locked_home() as home:
        warnings = apply_config(home)
        if names:
            warnings += check_named(home, names)
        minutes = home.config.scouting.minutes_per_run if minutes is None else minutes
        if home.config.scouting.enabled and minutes and not selection.only:
            exit_if_failed(_run_and_scout(home, selection, minutes, proxy, warnings, as_json))
            return
        with progress() as bars:
            result = crawl(home, selection, proxy, bars.update)
        result.warnings += warnings
        if result.offline:
            warn(NO_NETWORK)  # at once, since sending the digests may take long
        with progress() as bars:
            finish_run(home, result, bars.update)
        print_result(home, result, as_json)
        if not (result.boards or names or as_json):
            click.echo(NO_BOARDS)
        if result.boards and not (as_json or result.offline or result.interrupted):
            explain_few_matches(home)
    exit_if_failed(result)


def _run_and_scout(
    home: Home, selection: "Selection", minutes: float, proxy: str | None, warnings: list[str], as_json: bool
) -> "RunResult":
    """Read the boards and scout. Matches are delivered as they come, so that none waits for scouting to end."""
    from jobspiders.cli.scouting import Announcer, print_summary
    from jobspiders.reports.scouting import status
    from jobspiders.runner.scouting.spider import scout

    announcer, is_first = Announcer(home, prints=not as_json), not status(home).looked_at
    result = scout(home, announcer, announcer.progress, minutes=minutes, selection=selection, proxy=proxy)
    result.warnings += warnings
    if result.offline:
        warn(NO_NETWORK)
    announcer.finish(result)
    if as_json:
        print_result(home, result, as_json)
    else:
        print_summary(announcer, result, describes_directory=is_first)
    return result
