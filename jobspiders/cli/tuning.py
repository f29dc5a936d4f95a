"""Prints a profile's conditions, what a change to them gains and loses, and why little matches."""

import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress

import click

from jobspiders.cli.output import progress
from jobspiders.config.profile import Profile
from jobspiders.config.profile_editing import Conditions
from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.items import Record, utc_now
from jobspiders.parsing.text import strip_control_chars
from jobspiders.store import tuning
from jobspiders.store.postings import latest_revision
from jobspiders.triage.tuning.changes import Change, apply_profile

FEW_MATCHES, FEW_POSTINGS = 5, 2000
_SAVED = "cache/near-misses.txt"


def print_lines(lines: Iterable[tuple[str, str]]) -> None:
    for label, words in lines:
        click.echo(f"  {click.style(f'{label:<15}', bold=True)}{words}")


def print_change(change: Change, subject: str, *, err: bool = False) -> None:
    """Print how many matches `subject` gains and loses, with examples of each."""
    gained = count(change.gained, "match", "matches")
    click.echo(f"{subject} gains {gained} and loses {change.lost:,}, which makes {change.matches:,}.", err=err)
    for sign, records in (("+", change.best_gained), ("-", change.best_lost)):
        for record in records:
            click.echo(f"  {sign} {_one_line(record)}", err=err)


def save_change(home: Home, conditions: Conditions, changed: Profile) -> None:
    """Save the conditions that turn the profile into `changed`, and print what that gains and loses."""
    # Every command imports this module, and few need these.
    from jobspiders.triage.tuning.editing import save_conditions
    from jobspiders.triage.tuning.undoable import recording_profile

    with recording_profile(home, utc_now()):
        save_conditions(home, conditions)
    with progress() as bars:
        change = apply_profile(home.with_profile(changed), bars.update)
    if change:
        print_change(change, "This change")
    click.echo(f"Saved in {home.profile_path}.")


def explain_few_matches(home: Home, *, is_brief: bool = False) -> None:
    """Print the near misses if hardly anything matches.

    In a large store they take seconds to find, so `is_brief` only repeats those that were last found for this profile.
    """
    with home.store.read() as db:
        matches = tuning.count_matches(db, FEW_MATCHES)
        if matches == FEW_MATCHES or home.config.public_index:
            return
        is_quick = tuning.has_few_postings(db, FEW_POSTINGS)
    if not is_brief:
        print_near_misses(home)
    elif saved := _saved_near_misses(home):
        click.echo(saved, nl=False)
    elif is_quick and not matches:
        print_near_misses(home)
    else:
        click.echo("`jobspiders profile` shows which condition costs most, and the near misses.")


def print_near_misses(home: Home) -> None:
    """Print which condition costs most, and the commands that would gain matches. They are saved for `review`."""
    state = _state(home)
    text = "".join(f"{line}\n" for line in _near_miss_lines(home))
    click.echo(text, nl=False)
    with suppress(OSError):
        (home.path / _SAVED).parent.mkdir(mode=0o700, exist_ok=True)
        (home.path / _SAVED).write_text(state + text, "utf-8")


def _saved_near_misses(home: Home) -> str | None:
    try:
        text, state = (home.path / _SAVED).read_text("utf-8"), _state(home)
    except (OSError, ValueError):
        return None
    return text.removeprefix(state) if text.startswith(state) else None


def _state(home: Home) -> str:
    """Return a line that changes with the profile's conditions, and with the stored postings."""
    with home.store.read() as db:
        return f"{home.profile_hash} {latest_revision(db)}\n"


def _near_miss_lines(home: Home) -> Iterator[str]:
    from jobspiders.triage.tuning.near_misses import diagnose  # slow: it loads the places and the lexicons

    found = diagnose(home)
    # Scouting chooses employers for their matches, so their other postings say nothing about the profile.
    wanted, is_scouting = home.profile.prefilter, home.config.scouting.enabled
    if found.costs:
        (key, cost), *others = found.costs
        then = "".join(f", `{other}` {number:,}" for other, number in others[:2])
        postings = count(found.relevant, "other posting")
        yield f"Of {postings} for your kind of work, `{key}` costs most: it rules out {cost:,}{then}."
    elif found.others and not found.relevant and (wanted.roles or wanted.include_titles) and not is_scouting:
        key = "roles" if wanted.roles else "include_titles"
        yield f"`{key}` costs most: it rules out {count(found.others, 'posting')} for other kinds of work."
        yield "To find employers who hire for yours: jobspiders boards scout"
    for suggestion in found.suggestions:
        gained = "at least " * suggestion.may_gain_more + count(suggestion.gained, "more match", "more matches")
        yield f"For {gained}: {_command(suggestion.conditions)}"
        for record in suggestion.examples:
            yield f"  + {_one_line(record)}"


def _command(conditions: Conditions) -> str:
    def written(value: object) -> str:
        return ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)

    return "jobspiders profile" + "".join(
        f" --set {shlex.quote(f'{key}={written(value)}')}" for key, value in conditions.items()
    )


def _one_line(record: Record) -> str:
    posting = record.posting
    parts = filter(None, (posting.title, posting.company, posting.location))
    return " ".join(strip_control_chars(" · ".join(parts)).split())[:110]
