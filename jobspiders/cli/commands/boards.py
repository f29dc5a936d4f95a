from collections.abc import Iterable
from pathlib import Path

import click

from jobspiders import watchlist
from jobspiders.cli.common import json_option, open_home, sources
from jobspiders.cli.output import count, print_json, warn
from jobspiders.items import READABLE
from jobspiders.store import boards
from jobspiders.watchlist import Wish

SHOWN = 20
JSON_FIELDS = ("url", "source", "slug", "outcome", "reason", "listed", "starred", "read_at", "good_at", "due_at")


@click.group("boards")
def command() -> None:
    """Choose the boards to watch."""


@command.command("add")
@click.argument("urls", nargs=-1, required=True)
def add(urls: tuple[str, ...]) -> None:
    """Watch the boards behind these board or job URLs.

    Example: jobspiders boards add https://jobs.lever.co/spotify
    """
    _add(map(Wish, urls))


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path))
def import_(file: Path) -> None:
    """Watch the boards in FILE: one URL a line, or a table with the columns url and company."""
    _add(watchlist.wishes_in(file))


@command.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the watched boards, with the outcome of their last read."""
    with open_home().store.read() as db:
        watched = sorted(boards.watched(db), key=lambda board: board.name.casefold())
    if as_json:
        print_json([{name: getattr(b, name) for name in JSON_FIELDS} | {"company": b.name} for b in watched])
        return
    for board in watched:
        outcome = click.style(f"{board.outcome or 'not read':<11}", fg=None if board.outcome in READABLE else "yellow")
        reason = f"  ({board.reason})" if board.reason else ""
        click.echo(
            f"{'*' if board.starred else ' '} {board.name[:24]:<24} {outcome} {board.listed:>5}  {board.url}{reason}"
        )
    click.echo(f"{count(len(watched), 'board')}." if watched else "No boards yet. Add one: jobspiders boards add URL")


@command.command("remove")
@click.argument("references", metavar="URL-OR-COMPANY...", nargs=-1, required=True)
def remove(references: tuple[str, ...]) -> None:
    """Stop watching these boards. Their postings, and your decisions on them, stay."""
    _change(references, "No longer watching", watched=False)


@command.command("star")
@click.argument("references", metavar="URL-OR-COMPANY...", nargs=-1, required=True)
@click.option("--off", is_flag=True, help="Take the star away.")
def star(references: tuple[str, ...], off: bool) -> None:
    """Have these boards read first, and every 2 minutes by `watch`."""
    _change(references, "Unstarred" if off else "Starred", starred=not off)


def _change(references: Iterable[str], done: str, **values: bool) -> None:
    with open_home().store.write() as db:
        chosen = [watchlist.find(db, reference, sources()) for reference in references]
        for board in chosen:
            boards.change(db, board.id, **values)
    for board in chosen:
        click.echo(f"{done} {board.url}")


def _add(wishes: Iterable[Wish]) -> None:
    with open_home().store.write() as db:
        result = watchlist.add(db, wishes, sources())
    for board in result.new if len(result.new) <= SHOWN else ():
        click.echo(f"{board.source}: {board.url}")
    for miss in result.misses[:SHOWN]:
        warn(f"{f'Line {miss.line}: ' if miss.line else ''}no known board at {miss.url}")
    click.echo(
        f"Added {count(len(result.new), 'board')}; {result.known:,} already watched, {len(result.misses):,} missed."
    )
    if result.misses and not (result.new or result.known):
        raise SystemExit(1)
