from contextlib import ExitStack, closing
from pathlib import Path

import click

from jobspiders.cli.common import open_home, with_all_facts
from jobspiders.cli.output import progress
from jobspiders.errors import JobspidersError
from jobspiders.exports.clone.protocol import MAX_GROUP_SIZE, Source
from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.parsing.text import clean_line

FILE = click.Path(dir_okay=False, path_type=Path)
MAX_GROUPS_NAMED = 6


@click.command("clone")
@click.argument("words", metavar="DESCRIPTION", nargs=-1, required=True)
@click.option("--cv", type=FILE, help="A CV, as PDF, Word or text. Its titles and skills help to choose jobs.")
@click.option(
    "--from",
    "url",
    metavar="URL",
    help="Take the postings from another installation. Set JOBSPIDERS_DATA_KEY to its key.",
)
@click.option("-o", "--output", type=FILE, default="jobs.html", show_default=True, help="The page to write.")
@click.option(
    "--limit",
    type=click.IntRange(1, MAX_GROUP_SIZE),
    default=1000,
    show_default=True,
    help="The maximum number of jobs.",
)
def command(words: tuple[str, ...], cv: Path | None, url: str | None, output: Path, limit: int) -> None:
    """Save the postings that best fit DESCRIPTION as one web page, which you can search and annotate offline.

    The description and the CV never leave this computer.

    Example: jobspiders clone "data engineer, Python and Spark" --cv cv.pdf -o jobs.html
    """
    from jobspiders.exports.clone.groups import LocalSource, usable_embedder
    from jobspiders.exports.clone.page import check_target, document
    from jobspiders.exports.clone.remote import RemoteSource
    from jobspiders.exports.clone.selection import choose, validate_description
    from jobspiders.exports.formats import atomic_write

    description, home = validate_description(" ".join(words)), open_home()
    check_target(output)
    background = _titles_and_skills(home, cv) if cv else ""
    with ExitStack() as stack:
        bars = stack.enter_context(progress())
        remote = stack.enter_context(closing(RemoteSource(url))) if url is not None else None
        bars.update("Reading the groups", 0)
        source: Source = remote or LocalSource(with_all_facts(home), public=False, progress=bars.update)
        found = choose(source, description, background, usable_embedder(home), limit, bars.update)
    if not found.jobs:
        raise JobspidersError(f"No open posting fits that (chosen {found.method}). Try a job title.")
    with atomic_write(output) as file:
        file.write(document(found, description, remote.origin if remote else None).encode())
    names = ", ".join(map(clean_line, found.groups[:MAX_GROUPS_NAMED])) + ", …" * (len(found.groups) > MAX_GROUPS_NAMED)
    click.echo(f"Chose {count(len(found.groups), 'group')} {found.method}: {names}")
    more = " More jobs fit; a higher --limit includes them." if found.is_cut_short else ""
    click.echo(f"Wrote {count(len(found.jobs), 'job')} to {output}. Open it in a browser.{more}")


def _titles_and_skills(home: Home, path: Path) -> str:
    from jobspiders.admin.setup.cv import read_cv

    cv = read_cv(path, home.load_skills())
    return ", ".join((*cv.titles, *cv.skills))
