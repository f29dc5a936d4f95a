from collections.abc import Callable, Iterable
from pathlib import Path

import click
from sqlalchemy import Connection

from jobspiders.cli import adding, board_search, scout_command
from jobspiders.cli.columns import fit_column
from jobspiders.cli.common import json_option, locked_home, open_home, proxy_option
from jobspiders.cli.output import print_json, progress, warn
from jobspiders.errors import JobspidersError
from jobspiders.formatting import count
from jobspiders.ingest import watchlist
from jobspiders.ingest.closing import remove_board
from jobspiders.items import READABLE, Board, Kind, utc_now
from jobspiders.parsing.tables import Usage
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, discovery

JSON_FIELDS = ("url", "source", "slug", "outcome", "reason", "listed", "starred", "read_at", "good_at", "due_at")

source_option = click.option(
    "--source", metavar="NAME", help="Treat the URLs as boards of this source, such as greenhouse."
)


@click.group("boards")
def command() -> None:
    """Find, add, list, star or remove the job boards that you watch.

    A board is the list of open jobs of one employer, or on one job site.
    """


command.add_command(board_search.command)
command.add_command(scout_command.command)


@command.command("add")
@click.argument("wanted", metavar="URL-OR-COMPANY...", nargs=-1, required=True)
@source_option
def add(wanted: tuple[str, ...], source: str | None) -> None:
    """Watch boards, given as company names, domains, or the URLs of boards, jobs or careers pages.

    Example: jobspiders boards add https://jobs.lever.co/spotify example.com/careers "Hugging Face"
    """
    adding.add(
        open_home(), [entry for each in wanted for entry in watchlist.inputs_in_line(each)], source, look_at_pages=True
    )


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@source_option
def import_(file: Path, source: str | None) -> None:
    """Watch the boards listed in FILE.

    It has one URL, domain or company name on each line, or is a table with the columns url and company. Company names
    are looked up now; careers pages are read at the next run.

    Example: jobspiders boards import employers.csv
    """
    home, usage = open_home(), Usage()
    inputs = list(watchlist.inputs_in_file(file, usage))
    for sentence in usage.describe_unused():
        warn(sentence)
    adding.add(home, inputs, source, look_at_pages=False)


@command.group("discover")
def discover() -> None:
    """Find many boards at once."""


@discover.command("feeds")
@proxy_option
def feeds(proxy: str | None) -> None:
    """Watch the public internship lists on GitHub, and every board that they link to.

    Example: jobspiders boards discover feeds
    """
    from jobspiders.runner.run import crawl
    from jobspiders.spiders.selection import Selection

    with locked_home() as home:
        with home.store.write() as db:
            watchlist.watch_lists(db, catalogue(), home.config)
            before = discovery.count_watched(db)
        with progress() as bars:
            cycle = crawl(home, Selection(only=(watchlist.LISTS,)), proxy, bars.update, JOBSPIDERS_FOLLOW=False)
        with home.store.read() as db:
            found = discovery.count_watched(db) - before
    for report in cycle.boards:
        if report.outcome not in READABLE:
            warn(f"{report.url}: {report.reason}")
    if not any(report.outcome in READABLE for report in cycle.boards):
        raise JobspidersError("No list could be read. They are now watched, so the next `jobspiders run` tries again.")
    _report_discovered(found)


@discover.command("commoncrawl")
@click.argument("files", metavar="[INDEX-FILE]...", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--source", "names", metavar="NAME", multiple=True, help="Find only boards of this source, such as lever."
)
def commoncrawl(files: tuple[Path, ...], names: tuple[str, ...]) -> None:
    """Watch the boards found in Common Crawl's URL index, or in index files that you have downloaded.

    An interrupted search continues where it stopped.

    Example: jobspiders boards discover commoncrawl --source lever
    """
    from jobspiders.runner.commoncrawl import HOST, CommonCrawlSearch

    home = open_home()
    crawl_search = CommonCrawlSearch(home, names)
    if not files and not home.config.crawl.permits(HOST):
        _ask_permission(HOST)
    try:
        with progress() as bars:
            for file in files:
                crawl_search.read_file(file, bars.update)
            if not files:
                crawl_search.query_server(bars.update)
    finally:
        _report_discovered(len(crawl_search.new))


@command.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the boards that you watch, and how the last read of each went.

    Example: jobspiders boards list --json
    """
    with open_home().store.read() as db:
        watched = sorted(boards.watched(db), key=lambda board: board.name.casefold())
    if as_json:
        print_json([{name: getattr(b, name) for name in JSON_FIELDS} | {"company": b.name} for b in watched])
        return
    for board, name in zip(watched, fit_column([board.name for board in watched]), strict=True):
        state = "paused" if board.paused else board.outcome or "not read"
        outcome = click.style(f"{state:<11}", fg=None if state in READABLE else "yellow")
        reason = f"  ({board.reason})" if board.reason else ""
        click.echo(f"{'*' if board.starred else ' '} {name}  {outcome} {board.listed:>5}  {board.url}{reason}")
    click.echo(f"{count(len(watched), 'board')}." if watched else "No boards yet. Add one: jobspiders boards add URL")


@command.command("remove")
@click.argument("references", metavar="URL-OR-COMPANY...", nargs=-1, required=True)
def remove(references: tuple[str, ...]) -> None:
    """Stop watching these boards. Their postings leave your queue and search; your decisions and applications stay.

    Example: jobspiders boards remove Spotify
    """
    removed = _change(references, "No longer watching", lambda db, board: remove_board(db, board, utc_now()))
    for source in sorted({board.source for board in removed if board.configured and board.kind is Kind.WINDOW}):
        where = f'add "{source}" to exclude under [searches], or take it out of [remote]'
        click.echo(f"The next run watches {source} again, unless you {where}, in config.toml.")


@command.command("star")
@click.argument("references", metavar="URL-OR-COMPANY...", nargs=-1, required=True)
@click.option("--off", is_flag=True, help="Remove the star.")
def star(references: tuple[str, ...], off: bool) -> None:
    """Star boards, so that they are read first, and every 2 minutes by `watch`.

    Example: jobspiders boards star Spotify
    """
    _change(
        references, "Unstarred" if off else "Starred", lambda db, board: boards.change(db, board.id, starred=not off)
    )


def _change(references: Iterable[str], done: str, change: Callable[[Connection, Board], None]) -> list[Board]:
    with open_home().store.write() as db:
        chosen = [watchlist.find(db, reference, catalogue()) for reference in references]
        for board in chosen:
            change(db, board)
    for board in chosen:
        click.echo(f"{done} {board.url}")
    return chosen


def _ask_permission(host: str) -> None:
    click.echo(
        f"The robots.txt of {host} forbids queries by crawlers, and jobspiders obeys robots.txt.\n"
        f"Common Crawl also documents those queries for public use, at https://{host}/\n"
        "If you continue, jobspiders sends at most one query every 2 seconds, on your responsibility."
    )
    try:
        if click.confirm(f"Query {host} anyway?"):
            return
    except click.Abort:
        click.echo()
    raise JobspidersError(
        f"No query was sent. To allow it, answer yes, or list {host} under permitted_hosts in config.toml. "
        "Index files that you have downloaded need no permission: name them after the command."
    )


def _report_discovered(number: int) -> None:
    click.echo(f"Added {count(number, 'board')}." + (" `jobspiders run` reads them." if number else ""))
