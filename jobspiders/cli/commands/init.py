import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from jobspiders.admin.setup.answers import (
    PRESETS,
    WORKPLACES,
    Answers,
    read_countries,
    read_line,
    read_titles,
)
from jobspiders.cli.common import apply_profile, open_home
from jobspiders.cli.tuning import explain_few_matches
from jobspiders.config.profile import parse_profile
from jobspiders.config.text_files import read_text
from jobspiders.errors import InputError
from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.items import Seniority
from jobspiders.spiders.registry import catalogue
from jobspiders.triage.tuning.editing import checked_profile

if TYPE_CHECKING:
    from jobspiders.admin.setup.homes import Created

SCOUTING_NOTICE = """
Scouting is on, so you need not name employers. jobspiders downloads a public directory of job boards, looks through
them with up to {requests:,} polite requests a day, and watches those that have a job for you. A board that has a search
box is sent the name of your role, and nothing else about you.
To turn this off: enabled = false under [scouting] in {config}.
"""


@click.command("init")
@click.argument("sentence", nargs=-1)
@click.option("--preset", type=click.Choice(list(PRESETS), case_sensitive=False), help="The profile to start from.")
@click.option("--cv", type=click.Path(path_type=Path), help="Draft the profile from this CV: PDF, Word or text.")
@click.option("--title", "titles", metavar="ROLE", multiple=True, help="A role that you want. Repeatable.")
@click.option("--near", metavar="PLACE", multiple=True, help="A city, metro area or state. Repeatable.")
@click.option("--radius", metavar="DISTANCE", help="How far from --near, such as 50mi or 30km.")
@click.option(
    "--seniority",
    type=click.Choice(get_args(Seniority), case_sensitive=False),
    multiple=True,
    help="A level that you want. Repeatable.",
)
@click.option("--country", "countries", metavar="NAME", multiple=True, help="Such as US, Germany or EU. Repeatable.")
@click.option("--remote", type=click.Choice(WORKPLACES, case_sensitive=False), help="Whether you want remote work.")
@click.option("--needs-sponsorship/--no-needs-sponsorship", default=None, help="Whether you need a visa sponsored.")
@click.option("--min-pay", metavar="AMOUNT", help='Minimum yearly salary, such as "60k EUR".')
@click.option("--about", metavar="TEXT", help="What you want, in your own words. It ranks, and never filters.")
@click.option("--no-questions", is_flag=True, help="Ask nothing, even in a terminal.")
@click.option("--empty", is_flag=True, help="Add no boards, filters or criteria, and ask nothing.")
@click.option("--index", is_flag=True, help="Set up a public index. A sentence or options set its scope.")
@click.option("--force", is_flag=True, help="Write a new profile. The old one is kept beside it.")
def command(
    sentence: tuple[str, ...],
    cv: Path | None,
    empty: bool,
    index: bool,
    force: bool,
    no_questions: bool,
    **options: Any,
) -> None:
    """Create your profile from one sentence or a CV, with your config and first boards. It is safe to run again.

    It prints how the sentence was read. In a terminal it asks for the work and the place, if they are missing. An
    option overrules the sentence.

    Example: jobspiders init "new-grad nurse within 50 miles of Dallas"
    """
    from jobspiders.admin.setup import homes
    from jobspiders.admin.setup.drafting import draft

    home, answers, typed = open_home(), _answers_from_options(**options), " ".join(sentence).strip()
    is_described = bool(typed or cv) or answers != Answers()
    if empty and is_described:
        raise click.UsageError("--empty cannot be combined with anything that describes your profile.")
    if index and cv:
        raise click.UsageError("--index cannot be combined with --cv, since an index is public.")
    if index and home.profile_path.exists() and not (force or home.config.public_index):
        raise InputError(f"{home.path} has a profile. Set JOBSPIDERS_HOME to a new folder, or add --force.")
    is_writing, had_store = force or not home.profile_path.exists(), home.has_store
    may_ask = is_writing and not (empty or index or no_questions) and bool(sys.stdin and sys.stdin.isatty())
    profile = homes.EMPTY_PROFILE.read_text("utf-8") if empty or index else draft(Answers())
    if is_described or may_ask:
        if index:
            profile = _niche(home, answers, typed)
        else:
            profile, answers = _interview(home, answers, typed, cv, may_ask=may_ask)
        if not is_writing and profile != read_text(home.profile_path):
            raise InputError(f"{home.profile_path} already exists. Edit it, or add --force to write this one.")
    is_fresh = is_writing or not had_store
    boards_from = catalogue() if is_fresh and not empty else None
    wanted = parse_profile(profile, home.profile_path).prefilter
    lists = answers.preset == "us-internships" or homes.seeks_us_internship(wanted)
    created = homes.create(home, profile if is_writing else None, boards_from, lists=lists, index=index)
    if answers.cv:
        homes.save_cv(home, answers.cv.text)
    if index:
        click.echo(f"Your index is {home.path}, with {count(created.boards, 'board')}.")
        if had_store:
            apply_profile(open_home())
        if created.scouting:
            click.echo(
                f"Scouting is on, and finds more boards in this scope. See [scouting] in {home.config_path.name}."
            )
        click.echo("Next: jobspiders watch, and beside it: jobspiders serve --public")
    elif is_fresh:
        if had_store and apply_profile(changed := open_home()):
            explain_few_matches(changed)
        _report(home, created, is_blank=profile == draft(Answers()))
    else:
        click.echo(f"Your home is {home.path}.")


def _answers_from_options(
    titles: tuple[str, ...],
    near: tuple[str, ...],
    seniority: tuple[str, ...],
    countries: tuple[str, ...],
    min_pay: str | None,
    about: str | None,
    **choices: Any,
) -> Answers:
    return Answers(
        titles=read_titles(",".join(titles)) if titles else None,
        near=tuple(map(read_line, near)) or None,
        seniority=seniority or None,
        countries=read_countries(",".join(countries)) if countries else None,
        min_pay=None if min_pay is None else read_line(min_pay),
        about=None if about is None else read_line(about),
        **choices,
    )


def _interview(home: Home, answers: Answers, typed: str, cv: Path | None, *, may_ask: bool) -> tuple[str, Answers]:
    """Return the text of the profile and the final answers, after printing how it was read."""
    # These are slow to import: they load the places and the lexicons.
    from jobspiders.admin.setup.drafting import draft
    from jobspiders.cli.interview import Interview

    interview = Interview(home, answers)
    if cv:
        interview.add_cv(cv)
    if typed:
        interview.add(typed)
    if may_ask:
        interview.ask_what_is_missing()
    text = draft(interview.answers)
    interview.print_conditions(checked_profile(home, text))
    return text, interview.answers


def _niche(home: Home, answers: Answers, typed: str) -> str:
    """Return the text of an index's profile, after printing its scope."""
    from jobspiders.admin.setup.drafting import draft
    from jobspiders.admin.setup.niche import with_niche
    from jobspiders.cli.interview import print_scope

    text = draft(with_niche(home, answers, typed) if typed else answers)
    print_scope(checked_profile(home, text))
    return text


def _report(home: Home, created: "Created", *, is_blank: bool) -> None:
    from jobspiders.spiders import profile_searches

    watched = [count(created.boards, "board")] if created.boards else []
    watched += ["four remote job boards"] if created.remote_boards else []
    click.echo(f"Your home is {home.path}{', with ' if watched else ''}{' and '.join(watched)}.")
    if created.old_profile:
        click.echo(f"Your earlier profile is kept as {created.old_profile.name}.")
    if is_blank:
        click.echo("Your profile has no conditions yet, so every job is a match.")
        click.echo("Say what you want: jobspiders init --force 'new-grad nurse within 50 miles of Dallas'")
    else:
        click.echo(f"Your profile is {home.profile_path}. Read it over, and edit it at any time.")
    if created.scouting:
        click.echo(SCOUTING_NOTICE.format(requests=home.config.scouting.daily_requests, config=home.config_path.name))
    with closing(Home(home.path)) as as_written:
        if searches := profile_searches.describe(as_written):
            click.echo(f"{searches}\n")
    if created.boards or created.remote_boards or created.scouting or home.config.scouting.enabled:
        click.echo("Next: jobspiders run")
    else:
        click.echo("Next: jobspiders boards add URL, or find employers with: jobspiders boards scout")
