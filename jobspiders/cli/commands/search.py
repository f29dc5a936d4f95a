from contextlib import closing
from typing import Any, get_args

import click

from jobspiders.cli.common import current_home, json_option
from jobspiders.cli.output import print_entries, print_json, progress, warn
from jobspiders.formatting import count
from jobspiders.items import Seniority
from jobspiders.store import posting_json

INDEX_LOCK_TIMEOUT = 10  # seconds to wait for another process that is indexing, before searching what is there


# No short options, not even -h: they would be found inside a word to leave out, such as -php.
@click.command("search", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", nargs=-1)
@click.option("--place", help="A city, region, country or area.")
@click.option("--company", help="An employer's name.")
@click.option("--days", type=int, metavar="N", help="Posted in the last N days.")
@click.option("--remote/--no-remote", default=None, help="Known to be remote, or known not to be.")
@click.option("--min-pay", type=float, metavar="AMOUNT", help="Known to pay at least this much a year.")
@click.option("--currency", metavar="CODE", help="The currency of --min-pay.  [default: that of the place, or USD]")
@click.option("--seniority", type=click.Choice(get_args(Seniority), case_sensitive=False))
@click.option("--skill", help="A skill that the posting names.")
@click.option("--source", help="Such as greenhouse or lever.")
@click.option("--sort", type=click.Choice(["best", "newest"]), default="best", show_default=True)
@click.option("--limit", type=int, default=20, show_default=True, help="How many results to show.")
@click.option("--offset", type=int, default=0, help="How many results to skip.")
@click.option("--facets", is_flag=True, help="Count the results by place, company and more.")
@json_option
@click.pass_context
def command(context: click.Context, /, words: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Search every open posting, in plain words. Quotes, OR and a minus before a word work too.

    Example: jobspiders search remote data engineer in Germany over 80k this week -manager
    """
    from jobspiders.search import Query, Search

    if words == ("-h",):
        click.echo(context.get_help())
        return
    if mistyped := [word for word in words if word.startswith("--") and word[2:3].isalpha() and " " not in word]:
        raise click.NoSuchOption(mistyped[0], ctx=context)
    query, home = Query(" ".join(words), **options), current_home()
    with closing(Search(home, public=False)) as search:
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
    if results.notice:
        warn(results.notice)
