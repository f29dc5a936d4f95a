"""Reads the form of conditions that the first visit and the profile page share."""

import re
from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from jobspiders.errors import InputError
from jobspiders.triage.tuning.fields import FIELDS, Typed
from jobspiders.web.wording import in_site_words


class Mistake(NamedTuple):
    """A mistake in the form, and the condition that it is in if that is known."""

    key: str | None  # of the field, if the error names one
    message: str

    @classmethod
    def of(cls, error: InputError) -> "Mistake":
        message = in_site_words(error)
        named = re.match(r"(\w+)(?:\[\d+\])?: (.*)", message, re.S)
        if named and named[1] in FIELDS:
            return cls(named[1], f"{FIELDS[named[1]].label}: {named[2]}")
        return cls(None, message)


async def _typed(request: Request) -> Typed:
    form = await request.form()
    return {key: [value for value in form.getlist(key) if isinstance(value, str)] for key in FIELDS}


TypedFields = Annotated[Typed, Depends(_typed)]


def with_unix_lines(text: str) -> str:
    """Return a form's text with the line ends that it had before a browser sent it."""
    return text.replace("\r\n", "\n")
