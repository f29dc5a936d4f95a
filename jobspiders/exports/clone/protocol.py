"""The messages that one installation sends another. Decoding checks each limit, since the sender is not trusted."""

import os
from typing import Annotated, Protocol

from msgspec import Meta, Struct

KEY_VARIABLE = "JOBSPIDERS_DATA_KEY"
GROUPS_PATH, JOBS_PATH = "/api/data/groups", "/api/data/postings"

MAX_GROUPS, MAX_GROUP_SIZE, MAX_GROUP_WORDS, PAGE_SIZE = 10_000, 5000, 100, 250
MAX_LINE_LENGTH, MAX_LINK_LENGTH, MAX_DESCRIPTION_LENGTH = 400, 4000, 20_000

Line = Annotated[str, Meta(max_length=MAX_LINE_LENGTH)]
Share = Annotated[float, Meta(ge=0, le=1)]


class Group(Struct):
    """A group of postings with similar titles."""

    name: Line
    size: Annotated[int, Meta(ge=1, le=MAX_GROUP_SIZE)]
    words: Annotated[dict[Line, Share], Meta(max_length=MAX_GROUP_WORDS)]  # the share of its titles that have each
    centre: Annotated[bytes, Meta(max_length=4096)] = b""  # a signed byte for each dimension


class Catalogue(Struct):
    """All the groups that an installation offers."""

    model: Line | None  # the embedding model that made the centres
    groups: Annotated[list[Group], Meta(max_length=MAX_GROUPS)]


class Job(Struct):
    """A posting, with only what the clone's page shows."""

    id: Line
    title: Line
    url: Annotated[str, Meta(max_length=MAX_LINK_LENGTH)]
    via: Line = ""
    company: Line = ""
    place: Line = ""
    pay: Line = ""
    skills: Line = ""
    date: Line = ""
    remote: bool = False
    sibling_key: Line = ""
    text: Annotated[str, Meta(max_length=MAX_DESCRIPTION_LENGTH)] = ""
    currency: Line = ""
    yearly_euros: Annotated[float, Meta(ge=0)] = 0  # the top of the pay, or 0 if that is not known


Jobs = Annotated[list[Job], Meta(max_length=PAGE_SIZE)]


class Source(Protocol):
    """Where a clone's postings come from. It learns only which groups are requested, never the user's description."""

    def catalogue(self) -> Catalogue: ...

    def jobs(self, group: str, offset: int) -> list[Job]:
        """Return those of the group's next `PAGE_SIZE` postings that are still listed, newest first."""


def access_key() -> str:
    """Return the key for the data endpoints from the environment, or an empty string."""
    return os.environ.get(KEY_VARIABLE, "").strip()
