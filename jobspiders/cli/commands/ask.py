from contextlib import closing

import click

from jobspiders.cli.common import current_home, json_option, with_all_facts
from jobspiders.cli.output import print_entries, print_json, progress
from jobspiders.errors import InputError
from jobspiders.store import posting_json

INDEX_LOCK_TIMEOUT = 10  # seconds to wait for another process that is indexing


@click.command("ask")
@click.argument("words", metavar="QUESTION", nargs=-1, required=True)
@json_option
def command(words: tuple[str, ...], as_json: bool) -> None:
    """Ask Claude a question about the open postings. It searches them for you.

    This needs ANTHROPIC_API_KEY, and counts toward the daily spending cap.

    Example: jobspiders ask "Which remote data jobs pay over 80k and do not need Java?"
    """
    from jobspiders.search import Search
    from jobspiders.triage.chat.calls import Calls
    from jobspiders.triage.chat.conversation import Conversation

    home = current_home()
    if not home.config.claude.is_set_up:
        raise InputError("`ask` needs Claude: set ANTHROPIC_API_KEY. `jobspiders search` works without it.")
    question = Conversation().checked(" ".join(words))
    with closing(Search(with_all_facts(home), public=False)) as search:
        with progress() as bars:
            search.index_words(bars.update, wait=INDEX_LOCK_TIMEOUT)
        [exchange] = Conversation().ask(question, search.search, Calls(home)).exchanges
    if as_json:
        with home.store.read() as db:
            postings = list(posting_json.as_json(db, [entry.lead for entry in exchange.entries]))
        print_json({"answer": exchange.answer, "searches": exchange.searches, "postings": postings})
        return
    for reading in exchange.searches:
        click.secho(f"Searched: {reading}", dim=True)
    click.echo(f"\n{exchange.answer}\n")
    print_entries(exchange.entries)
