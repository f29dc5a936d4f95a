from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any

import click

from jobspiders.cli.common import current_home, json_option, with_all_facts
from jobspiders.cli.output import print_entries, print_json, progress, warn
from jobspiders.cli.search_options import search_filters
from jobspiders.formatting import count
from jobspiders.store import posting_json

if TYPE_CHECKING:
    from jobspiders.home import Home
    from jobspiders.rules.sources import Sources
    from jobspiders.search import Query, Results

INDEX_LOCK_TIMEOUT = 10  # seconds to wait for another process that is indexing, before searching what is there


# No short options, not even -h: they would be found inside a word to leave out, such as -php.
@click.command("search", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", nargs=-1)
@search_filters
@click.option("--sort", type=click.Choice(["best", "newest"]), default="best", show_default=True)
@click.option("--limit", type=int, default=20, show_default=True, help="How many results to show.")
@click.option("--offset", type=int, default=0, help="How many results to skip.")
@click.option("--facets", is_flag=True, help="Count the results by place, company and more.")
@click.option("--mentions", is_flag=True, help="List the postings that only mention the role, or are related to it.")
@click.option("--save", is_flag=True, help="Make this search your profile, in place of its roles, places and pay.")
@json_option
@click.pass_context
def command(context: click.Context, /, words: tuple[str, ...], as_json: bool, save: bool, **options: Any) -> None:
    """Search every open posting, in plain words. Quotes, OR and a minus before a word work too.

    Example: jobspiders search remote data engineer in Germany over 80k this week -manager
    """
    from jobspiders.search import Query, Search
    from jobspiders.triage.lookup import link_finder

    if words == ("-h",):
        click.echo(context.get_help())
        return
    if mistyped := [word for word in words if word.startswith("--") and word[2:3].isalpha() and " " not in word]:
        raise click.NoSuchOption(mistyped[0], ctx=context)
    query, home = Query(" ".join(words), **options), current_home()
    if save:
        _save(home, query)
        return
    with closing(Search(with_all_facts(home), public=False, find_link=link_finder(_catalogue))) as search:
        with progress() as bars:
            search.index_words(bars.update, wait=INDEX_LOCK_TIMEOUT)
        results = search.search(query)
    shown = f"{len(results.entries):,} of " if len(results.entries) < results.total else ""
    click.secho(f"{shown}{count(results.total, 'result')}: {' · '.join(results.reading) or 'all'}", err=as_json)
    for name, values in results.facets.items():
        click.echo(f"  {name}: {', '.join(f'{value} ({number:,})' for value, number in values) or '-'}", err=as_json)
    if as_json:
        with home.store.read() as db:
            print_json(list(posting_json.as_json(db, [entry.lead for entry in results.entries])))
    elif results.entries:
        click.echo()
        print_entries(results.entries)
    for line in _advice(results):
        click.echo(line, err=as_json)
    for notice in filter(None, [*(f"Not understood: {note}" for note in results.not_understood), results.notice]):
        warn(notice)


def _advice(results: "Results") -> Iterator[str]:
    if results.suggestion:
        yield f"Did you mean: {results.suggestion}"
    for each in results.relaxations:
        yield f'Drop "{each.words}" for {count(each.total, "result")}.'
    if results.mentions:
        yield f"Related, or only mentioning the words: {results.mentions:,} more. Add --mentions to list them."
    if results.is_link:
        yield "`jobspiders why URL` says why it was or was not a match."


def _save(home: "Home", query: "Query") -> None:
    from jobspiders.cli.tuning import print_lines, save_change
    from jobspiders.rules.condition_words import describe_conditions
    from jobspiders.triage.tuning import editing, saved_search

    conditions, notes = saved_search.conditions_of(home, query)
    profile = editing.changed_profile(home, conditions)
    print_lines(describe_conditions(profile.prefilter))
    for note in notes:
        warn(f"Left out: {note}")
    save_change(home, conditions, profile)


def _catalogue() -> "Sources":
    from jobspiders.spiders.registry import catalogue  # slow, and only a link needs it

    return catalogue()
