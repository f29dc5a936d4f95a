import re
from dataclasses import fields

import click

from jobspiders.cli import output
from jobspiders.cli.common import current_home
from jobspiders.cli.tuning import print_change, print_lines, print_near_misses, save_change
from jobspiders.config.profile import Prefilter
from jobspiders.rules.condition_words import describe_conditions
from jobspiders.triage.tuning import changes, editing


@click.command("profile")
@click.option(
    "--set",
    "settings",
    metavar="KEY=VALUE",
    multiple=True,
    help="Change a condition. Separate a list's items with commas; no value removes it. Repeatable.",
)
@click.option("--dry-run", is_flag=True, help="Show what the change would gain and lose, and save nothing.")
def command(settings: tuple[str, ...], dry_run: bool) -> None:
    """Show or change your conditions, and see which one costs the most matches.

    A change keeps the comments, other keys and prose of profile.md.

    Example: jobspiders profile --set radius=80mi --set seniority=junior,mid --dry-run
    """
    conditions = dict(map(_condition, settings))
    home = current_home()
    if not conditions:
        click.echo(f"Your profile is {home.profile_path}.")
        print_lines(describe_conditions(home.profile.prefilter))
        print_near_misses(home)
        return
    profile = editing.changed_profile(home, conditions)
    print_lines(describe_conditions(profile.prefilter))
    if dry_run:
        with output.progress() as bars:
            change = changes.preview(home, profile, bars.update)
        print_change(change, "This change")
        click.echo("Nothing was saved.")
    else:
        save_change(home, conditions, profile)


def _condition(setting: str) -> tuple[str, object]:
    """Return the key and the value, in the form in which a user would write them into the file."""
    key, sign, value = (part.strip() for part in setting.partition("="))
    defaults = {field.name: field.default for field in fields(Prefilter)}
    key = key.lower().replace("-", "_")
    if not sign or key not in defaults:
        raise click.BadParameter(f'"{setting}" is not KEY=VALUE with one of: {", ".join(defaults)}', param_hint="--set")
    if isinstance(defaults[key], tuple):
        return key, [item.strip(" \"'") for item in value.strip("[]").split(",") if item.strip()] or None
    if re.fullmatch("[0-9]{1,15}", value):
        return key, int(value)
    return key, {"": None, "true": True, "false": False}.get(value.lower(), value)
