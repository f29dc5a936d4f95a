"""Asks in a terminal for what a sentence or a CV leaves open, and prints how they were read."""

from collections.abc import Callable
from pathlib import Path

import click

from jobspiders.admin.setup.answers import Answers
from jobspiders.admin.setup.collecting import EXAMPLE, AnswerCollector
from jobspiders.admin.setup.drafting import conditions_of
from jobspiders.cli.output import warn
from jobspiders.cli.tuning import print_lines
from jobspiders.config.profile import Profile
from jobspiders.errors import InputError
from jobspiders.rules.condition_words import describe_conditions

_CV_SUFFIXES = (".pdf", ".txt", ".md", ".docx", ".doc", ".odt", ".rtf")


class Interview(AnswerCollector):
    """Collects the answers by asking questions in a terminal, and prints how they were understood."""

    def add(self, typed: str) -> None:
        """Add a sentence, or the CV at a path. Raise InputError if it gives no condition."""
        # A terminal quotes or escapes the path of a file that is dropped on it.
        path = typed.strip().strip("'\"").replace("\\ ", " ")
        if path.lower().endswith(_CV_SUFFIXES) or path.startswith(("/", "./", "~/")):
            self.add_cv(Path(path).expanduser() if path.startswith("~/") else Path(path))
        else:
            self.add_sentence(typed)

    def ask_what_is_missing(self) -> None:
        """Ask for the work and the place, unless they are known. All else is optional."""
        if self.answers.preset == "example":
            return
        while self.answers == Answers():
            question = f"What job are you looking for? Say it in one sentence, such as: {EXAMPLE}\n"
            self._ask(question + "Or give the path of your CV, which is read on this computer only.", self.add)
        if not conditions_of(self.answers).get("roles"):
            self._ask("What kind of work? Such as: electrician, or data analyst. Press Enter for any.", self.add)
        while self.answers.preset != "us-internships" and not {"near", "countries"} & set(conditions_of(self.answers)):
            if conditions_of(self.answers).get("remote") == "only" or self.answers.preset == "remote":
                question = "From which country will you work?"
            else:
                question = "Where? Such as: within 30 miles of Leeds, or: remote in Canada. Press Enter for anywhere."
            if not self._ask(question, self.add_place) and self.answers.preset != "remote":
                return
            if self.wishes and self.wishes[-1].workplaces != ["remote"] and self.answers.preset != "remote":
                return

    def print_conditions(self, profile: Profile) -> None:
        """Print the conditions, the words that only rank, and whatever was not understood or used."""
        click.echo("This is how I read it:")
        notes = self.notes(profile, how_to_add_a_role="Add one: jobspiders profile --set roles=ROLE")
        print_lines([*describe_conditions(profile.prefilter), *notes])

    def _ask(self, question: str, add: Callable[[str], None]) -> bool:
        """Ask until `add` accepts the answer. Return False if the question is skipped."""
        while typed := click.prompt(question, "", show_default=False, prompt_suffix="\n> ").strip():
            try:
                add(typed)
                return True
            except InputError as error:
                warn(str(error))
        return False


def print_scope(profile: Profile) -> None:
    click.echo("The index publishes only these jobs:")
    print_lines(list(describe_conditions(profile.prefilter)))
