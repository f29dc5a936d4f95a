import click

from jobspiders.cli.common import locked_home, proxy_option
from jobspiders.cli.output import warn
from jobspiders.cli.run_summary import NO_NETWORK
from jobspiders.errors import JobspidersError

minutes_option = click.option(
    "--minutes", metavar="N", type=click.FloatRange(0, 10**6), help="Scout for at most this long."
)


@click.command("scout")
@click.option("--all", "everything", is_flag=True, help="Look at every board, and not only those that are due.")
@minutes_option
@proxy_option
def command(everything: bool, minutes: float | None, proxy: str | None) -> None:
    """Look through the directory for employers who have a job for you, and watch their boards.

    It updates the directory, looks at the most promising boards first, and prints the matches as they come. You can
    stop it at any time: the next run goes on from there.

    Example: jobspiders boards scout --minutes 5
    """
    from jobspiders.cli.scouting import Announcer, print_summary
    from jobspiders.runner.scouting.spider import scout
    from jobspiders.spiders.selection import apply_config

    with locked_home() as home:
        warnings, announcer = apply_config(home), Announcer(home)
        click.echo("Scouting. Ctrl-C stops, and the next run goes on from there.", err=True)
        result = scout(home, announcer, announcer.progress, minutes=minutes, everything=everything, proxy=proxy)
        result.warnings += warnings
        if result.offline:
            warn(NO_NETWORK)
        announcer.finish(result)
        print_summary(announcer, result, describes_directory=True)
    if result.offline:
        raise SystemExit(1)
    if result.interrupted:
        raise JobspidersError("Scouting was stopped. The next run continues where it stopped.")
