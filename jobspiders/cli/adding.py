"""The steps that `boards add` and `boards import` share: look boards up, confirm uncertain ones, and report."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from jobspiders.cli.output import progress, warn
from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.ingest import watchlist
from jobspiders.ingest.watchlist import BoardInput, Resolved
from jobspiders.items import Board, Kind, Listing
from jobspiders.spiders.registry import catalogue

if TYPE_CHECKING:
    from jobspiders.runner.board_lookup import Search

MAX_BOARDS_SHOWN = 20


def add(home: Home, inputs: Iterable[BoardInput], source: str | None, *, look_at_pages: bool) -> None:
    """Watch the boards that the inputs name. With `look_at_pages`, careers pages are fetched to find their boards."""
    found = watchlist.resolve(inputs, catalogue(), catalogue().named(source)().board_from if source else None)
    with home.store.read() as db:
        named = watchlist.match_company_names(db, found.names, catalogue())
    pages = [board for board in found.boards if board.kind is Kind.PAGE and look_at_pages]
    found.boards = [board for board in found.boards if not (board.kind is Kind.PAGE and look_at_pages)] + named.boards
    if pages or named.names:
        _look_up(home, pages, named.names, found)
    with home.store.write() as db:
        added = watchlist.watch(db, found.boards)
    _report(found, added)


def _look_up(home: Home, pages: list[Board], names: list[BoardInput], found: Resolved) -> None:
    """Fetch the careers pages and search for the company names, and add the results to `found`."""
    from jobspiders.runner.board_lookup import Lookup

    lookup = Lookup(pages, names)
    with progress() as bars:
        lookup.run(home, bars.update)
    for warning in lookup.warnings:
        warn(warning)
    for listing in lookup.listings.values():
        click.echo(f"{listing.board.url}: {_describe_listing(listing)}")
        with home.store.read() as db:
            found.boards += watchlist.with_known_companies(db, listing.discovered) or [listing.board]
    for search in lookup.searches:
        if boards := search.boards or _confirmed(search):
            found.boards += boards
        else:
            found.misses.append(search.entry._replace(problem=_reason_not_found(search)))


def _describe_listing(listing: Listing) -> str:
    if listing.postings:
        more = " so far; the next run reads the rest" if listing.outcome == "partial" else ""
        return f"found {count(len(listing.postings), 'job')}, such as {listing.postings[0].title}{more}."
    return f"{listing.reason}." + ("" if listing.discovered else " It is kept, and each run tries it again.")


def _confirmed(search: "Search") -> list[Board]:
    """Ask the user about each uncertain board, and return the first that is confirmed."""
    for doubt in search.doubts if sys.stdin.isatty() else ():
        board = doubt.board
        calls_itself = f"calls itself {board.company}" if board.company else "does not name its employer"
        if doubt.sample:
            click.echo(f"{board.url} {calls_itself}. One of its jobs: {doubt.sample.title}, {doubt.sample.url}")
        else:
            click.echo(f"The directory lists {board.url} as {board.name}.")
        if click.confirm(f"Is that {search.entry.url}?"):
            return [replace(board, company=board.company or search.entry.url)]
    return []


def _reason_not_found(search: "Search") -> str:
    name = search.entry.url
    if search.doubts and not sys.stdin.isatty():
        guesses = (f"{doubt.board.url} ({doubt.board.company or 'no name given'})" for doubt in search.doubts)
        return f'"{name}" may be {" or ".join(guesses)}. If so, add that URL.'
    if not search.is_done:
        return f'"{name}" could not be looked up: no network.'
    unasked = "".join(f" {source} could not be checked: {why}." for source, why in search.unasked.items())
    return f'No board found for "{name}".{unasked} Add its careers URL instead.'


def _report(found: Resolved, added: watchlist.Added) -> None:
    new = {board.key for board in added.new}
    chosen = {board.key: board for board in found.boards}
    for key, board in chosen.items() if len(chosen) <= MAX_BOARDS_SHOWN else ():
        click.echo(f"{board.source}: {board.url}{'' if key in new else ' (already watched)'}")
    for miss in sorted(found.misses, key=lambda entry: entry.line or 0):
        warn(f"{f'Line {miss.line}: ' if miss.line else ''}{miss.problem}")
    click.echo(f"Added {count(len(new), 'board')}; {added.known:,} already watched, {len(found.misses):,} missed.")
    if found.misses and not chosen:
        raise SystemExit(1)
