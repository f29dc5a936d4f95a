import click

from jobspiders.cli.common import json_option, locked_home, proxy_option
from jobspiders.cli.output import progress, warn
from jobspiders.cli.run_summary import NO_NETWORK, exit_if_failed, print_result


@click.command("run")
@click.argument("names", metavar="[SOURCE]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Also read every remote job board, this once.")
@click.option("--browser", is_flag=True, help="Also read the remote job boards that need a browser.")
@click.option("--browser-only", is_flag=True, help="Read only the remote job boards that need a browser.")
@proxy_option
@json_option
def command(names: tuple[str, ...], proxy: str | None, as_json: bool, **choices: bool) -> None:
    """Read every board now, and show the new matches.

    Name sources to read only their boards. It exits with an error only if no board at all could be read.

    Example: jobspiders run lever ashby
    """
    from jobspiders.runner.finish import finish_run
    from jobspiders.runner.run import crawl
    from jobspiders.spiders.selection import Selection, apply_config

    selection = Selection.of(names, **choices)
    with locked_home() as home:
        warnings = apply_config(home)
        with progress() as bars:
            result = crawl(home, selection, proxy, bars.update)
        result.warnings += warnings
        if result.offline:
            warn(NO_NETWORK)  # at once, since sending the digests may take long
        with progress() as bars:
            finish_run(home, result, bars.update)
        print_result(home, result, as_json)
    exit_if_failed(result)
