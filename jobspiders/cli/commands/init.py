import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_args

import click

from jobspiders.admin.setup.answers import (
    PRESETS,
    WORKPLACES,
    Answers,
    Cv,
    read_countries,
    read_line,
    read_pay,
    read_titles,
)
from jobspiders.cli.common import open_home
from jobspiders.cli.output import warn
from jobspiders.config.text_files import read_text
from jobspiders.errors import InputError
from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.items import Seniority
from jobspiders.spiders.registry import catalogue

if TYPE_CHECKING:
    from jobspiders.admin.setup.homes import Created

T = TypeVar("T")


@click.command("init")
@click.option("--preset", type=click.Choice(list(PRESETS), case_sensitive=False), help="The profile to start from.")
@click.option("--cv", type=click.Path(path_type=Path), help="Draft the profile from this PDF or text file, locally.")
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
@click.option("--about", metavar="TEXT", help="What you want, in your own words, for Claude.")
@click.option("--no-questions", is_flag=True, help="Ask nothing, even in a terminal.")
@click.option("--empty", is_flag=True, help="Add no boards, filters or criteria, and ask nothing.")
@click.option("--index", is_flag=True, help="Set up a public index: no filters or scores, and all descriptions.")
@click.option("--force", is_flag=True, help="Write a new profile. The old one is kept beside it.")
def command(empty: bool, index: bool, force: bool, no_questions: bool, **options: Any) -> None:
    """Create your profile, config and first boards. It is safe to run again.

    In a terminal it asks a few questions, except those that you answer with options.

    Example: jobspiders init --preset remote --country Germany --title "data engineer"
    """
    from jobspiders.admin.setup import homes
    from jobspiders.admin.setup.drafting import draft

    home = open_home()
    answers = _answers_from_options(home, **options)
    if (empty or index) and answers != Answers():
        raise click.UsageError("--empty and --index cannot be combined with options that describe your profile.")
    if index and home.profile_path.exists() and not (force or home.config.public_index):
        raise InputError(f"{home.path} has a profile. Set JOBSPIDERS_HOME to a new folder, or add --force.")
    profile = None
    if force or not home.profile_path.exists():
        if not (empty or index or no_questions) and sys.stdin and sys.stdin.isatty():
            answers = _ask(home, answers)
        profile = homes.EMPTY_PROFILE.read_text("utf-8") if empty or index else draft(answers)
    elif answers != Answers() and draft(answers) != read_text(home.profile_path):
        raise InputError(f"{home.profile_path} already exists. Edit it, or add --force to write a new one.")
    is_fresh = profile is not None or not (home.store_path.exists() or home.moved_path.exists())
    boards_from = catalogue() if is_fresh and not empty else None
    created = homes.create(home, profile, boards_from, lists=answers.preset == "us-internships", index=index)
    if index:
        click.echo(f"Your index is {home.path}, with {count(created.boards, 'board')}.")
        click.echo("Next: jobspiders watch, and beside it: jobspiders serve --public")
    elif is_fresh:
        _report(home, created, is_example=profile == draft(Answers()))
    else:
        click.echo(f"Your home is {home.path}.")


def _answers_from_options(
    home: Home,
    cv: Path | None,
    titles: tuple[str, ...],
    near: tuple[str, ...],
    seniority: tuple[str, ...],
    countries: tuple[str, ...],
    min_pay: str | None,
    about: str | None,
    **choices: Any,
) -> Answers:
    answers = Answers(
        cv=_read_cv(home, cv) if cv else None,
        titles=read_titles(",".join(titles)) if titles else None,
        near=tuple(map(read_line, near)) or None,
        seniority=seniority or None,
        countries=read_countries(",".join(countries)) if countries else None,
        about=None if about is None else read_line(about),
        **choices,
    )
    return replace(answers, min_pay=_read_pay(min_pay or "", answers))


def _ask(home: Home, given: Answers) -> Answers:
    """Ask the questions that the options left unanswered."""
    click.echo("A few questions make your profile. Press Enter to skip one, and you can edit it all later.\n")
    answers = replace(given, preset=given.preset or _ask_preset(given))
    if answers.preset == "example":
        return answers
    student = answers.preset == "us-internships"
    if not (answers.cv or answers.titles):
        cv = _prompt("Your CV, as a PDF or text file (read on this computer only)", lambda typed: _cv_at(home, typed))
        answers = replace(answers, cv=cv)
    if answers.titles is None and (student or not answers.cv):
        question = "Fields, such as: software, data" if student else "Title words, such as: data engineer, analyst"
        answers = replace(answers, titles=_prompt(question, read_titles))
    while not student and (answers.countries is None or (answers.preset == "remote" and not answers.countries)):
        question = "The country that you work from" if answers.preset == "remote" else "Countries, such as: US, EU"
        answers = replace(answers, countries=_prompt(question, read_countries))
    if answers.remote is None and answers.preset == "custom":
        choices = click.Choice(WORKPLACES, case_sensitive=False)
        answers = replace(answers, remote=click.prompt("Remote work", "any", type=choices))
    if answers.needs_sponsorship is None:
        answers = replace(answers, needs_sponsorship=click.confirm("Do you need an employer to sponsor a visa?"))
    if answers.min_pay is None and not student:
        pay = _prompt("Minimum yearly salary, such as: 60k EUR", lambda typed: _read_pay(typed, answers))
        answers = replace(answers, min_pay=pay)
    if answers.about is None:
        answers = replace(
            answers, about=_prompt("Anything else that Claude should know about the job you want", read_line)
        )
    return answers


def _ask_preset(given: Answers) -> str:
    names = [name for name in PRESETS if name != "example" or not (given.cv or given.titles)]
    for number, name in enumerate(names, 1):
        click.echo(f"  {number}  {name:<15} {PRESETS[name]}")
    meanings = {str(number): name for number, name in enumerate(names, 1)} | {name: name for name in names}
    choices = click.Choice(list(meanings), case_sensitive=False)
    return meanings[click.prompt("What are you looking for?", "1", type=choices, show_choices=False)]


def _prompt(question: str, read: Callable[[str], T]) -> T:
    """Ask a question until `read` accepts the answer."""
    while True:
        try:
            return read(click.prompt(question, "", show_default=False, prompt_suffix="\n> "))
        except InputError as error:
            warn(str(error))


def _read_pay(typed: str, answers: Answers) -> tuple[int, str] | None:
    return read_pay(typed, answers.countries or (("US",) if answers.preset == "us-internships" else ()))


def _cv_at(home: Home, typed: str) -> Cv | None:
    # A terminal quotes or escapes the path of a file that is dropped on it.
    path = typed.strip().strip("'\"").replace("\\ ", " ")
    return _read_cv(home, Path(path).expanduser() if path.startswith("~/") else Path(path)) if path else None


def _read_cv(home: Home, path: Path) -> Cv:
    from jobspiders.admin.setup.cv import read_cv
    from jobspiders.parsing.facts.skills import Lexicon

    cv = read_cv(path, Lexicon.load(home.skills_path if home.skills_path.exists() else None))
    click.echo(f"Titles in the CV: {', '.join(cv.titles) or 'none'}.\nSkills: {', '.join(cv.skills) or 'none'}.")
    if not cv.occupations:
        click.echo(
            "The title of your current job was not recognised, so no title filter was set. Use --title to set one."
        )
    return cv


def _report(home: Home, created: "Created", *, is_example: bool) -> None:
    remote = " and four remote job boards" if created.remote_boards else ""
    click.echo(f"Your home is {home.path}, with {count(created.boards, 'board')}{remote}.")
    if created.old_profile:
        click.echo(f"Your earlier profile is kept as {created.old_profile.name}.")
    if is_example:
        click.echo(f"{home.profile_path} is an example. Edit it, or answer a few questions: jobspiders init --force")
    else:
        click.echo(f"Your profile is {home.profile_path}. Read it over, and edit it at any time.")
    click.echo("Next: jobspiders run" if created.boards else "Next: jobspiders boards add URL")
