from contextlib import closing
from typing import TYPE_CHECKING

import click

from jobspiders.cli.common import current_home, json_option, with_all_facts
from jobspiders.cli.output import print_json, progress, warn
from jobspiders.errors import JobspidersError
from jobspiders.formatting import count

if TYPE_CHECKING:
    from jobspiders.home import Home
    from jobspiders.search.service import Search, Status


@click.command("index")
@click.argument("action", type=click.Choice(["update", "status", "rebuild"]), default="update")
@json_option
def command(action: str, as_json: bool) -> None:
    """Update the search index, and download the model that lets you search by meaning.

    A search updates the word index by itself. `status` only reports, and `rebuild` builds the index again from scratch.

    Example: jobspiders index status
    """
    from jobspiders.search import Search

    home = current_home()
    with closing(Search(home, public=False)) as search:
        if action != "status":
            _update(with_all_facts(home), search, rebuild=action == "rebuild")
        status = search.status()
    if as_json:
        print_json(status)
    else:
        _show(status)


def _update(home: "Home", search: "Search", *, rebuild: bool) -> None:
    from jobspiders.search import embeddings

    with progress() as bars:
        search.index_words(bars.update, rebuild=rebuild or not search.is_intact())
    if not home.config.search.embeddings:
        return
    try:
        embeddings.fetch(home)
    except JobspidersError as error:
        warn(f"Searching by words only. {error}")
    with progress() as bars:
        search.embed_titles(bars.update, rebuild=rebuild)


def _show(status: "Status") -> None:
    def backlog(postings: int | None) -> str:
        return f"{count(postings, 'posting')} to go" if postings else "up to date"

    click.echo(
        f"Words:   {count(status.results, 'posting')}, siblings counted once; {backlog(status.postings_to_index)}"
    )
    if status.model:
        click.echo(f"Meaning: {count(status.titles, 'title')} by {status.model}; {backlog(status.postings_to_embed)}")
    else:
        click.echo("Meaning: no model")
    click.echo(f"Size:    {status.bytes / 1e6:,.1f} MB")
