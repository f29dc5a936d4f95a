import click

from jobspiders.cli.common import json_option, locked_home, proxy_option, tidy_up
from jobspiders.cli.output import progress, warn
from jobspiders.cli.run_summary import NO_NETWORK, conclude, news, print_cycle, print_cycle_json
from jobspiders.delivery import Delivered, deliver
from jobspiders.items import utc_now


@click.command("run")
@click.argument("names", metavar="[SOURCE]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Also read every remote board, this once.")
@click.option("--browser", is_flag=True, help="Also read the remote boards that need a browser.")
@click.option("--browser-only", is_flag=True, help="Read only the remote boards that need a browser.")
@proxy_option
@json_option
def command(names: tuple[str, ...], proxy: str | None, as_json: bool, **choices: bool) -> None:
    """Read every board now, and show the new postings that fit.

    It fails only if no board at all was readable. Example: jobspiders run lever ashby
    """
    from jobspiders.crawl.selection import Selection, apply_config
    from jobspiders.runner.run import crawl

    selection = Selection.of(names, **choices)
    with locked_home() as home:
        warnings = apply_config(home)
        with progress() as bars:
            cycle = crawl(home, selection, proxy, bars.update)
            if not (cycle.offline or cycle.interrupted):
                tidy_up(home, bars.update)
        if cycle.offline:
            warn(NO_NETWORK)  # at once: mail is still tried, since a dead proxy does not stop it, and may be slow
        delivered = Delivered() if cycle.interrupted else deliver(home, utc_now())
        cycle.warnings += warnings + delivered.warnings
        with news(home) as new:
            (print_cycle_json if as_json else print_cycle)(cycle, new)
    if delivered.summary:
        click.echo(delivered.summary, err=True)
    conclude(cycle)
