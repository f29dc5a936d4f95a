"""Reads the form of conditions that the first visit and the profile page share."""

from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from jobspiders.errors import FileMistake, InputError
from jobspiders.triage.tuning.fields import FIELDS, Typed
from jobspiders.web.wording import in_site_words


class Mistake(NamedTuple):
    """A mistake in the form, and the condition that it is in if that is known."""

    key: str | None  # of the field, if the error names one
    message: str

    @classmethod
    def of(cls, error: InputError) -> "Mistake":
        if isinstance(error, FileMistake) and error.key:
            name = error.key.rpartition(".")[2].partition("[")[0]
            if name in FIELDS:
                return cls(name, f"{FIELDS[name].label}: {in_site_words(error.advice)}")
        return cls(None, in_site_words(error))


async def _typed(request: Request) -> Typed:
    form = await request.form()
    return {key: [value for value in form.getlist(key) if isinstance(value, str)] for key in FIELDS}


TypedFields = Annotated[Typed, Depends(_typed)]


def with_unix_lines(text: str) -> str:
    """Return a form's text with the line ends that it had before a browser sent it."""
    return text.replace("\r\n", "\n")
