"""What one installation sends another. Decoding checks each limit, since the sender is not trusted."""

import os
from typing import Annotated, Protocol

from msgspec import Meta, Struct

KEY_VARIABLE = "JOBSPIDERS_DATA_KEY"
GROUPS_PATH, JOBS_PATH = "/api/data/groups", "/api/data/postings"

MOST_GROUPS, LARGEST_GROUP, MOST_WORDS, PAGE = 10_000, 5000, 100, 250
LONGEST_LINE, LONGEST_LINK, LONGEST_TEXT = 400, 4000, 20_000

Line = Annotated[str, Meta(max_length=LONGEST_LINE)]
Share = Annotated[float, Meta(ge=0, le=1)]


class Group(Struct):
    name: Line
    size: Annotated[int, Meta(ge=1, le=LARGEST_GROUP)]
    words: Annotated[dict[Line, Share], Meta(max_length=MOST_WORDS)]  # the share of its titles that have each
    centre: Annotated[bytes, Meta(max_length=4096)] = b""  # a signed byte for each dimension


class Catalogue(Struct):
    model: Line | None  # that made the centres
    groups: Annotated[list[Group], Meta(max_length=MOST_GROUPS)]


class Job(Struct):
    id: Line
    title: Line
    url: Annotated[str, Meta(max_length=LONGEST_LINK)]
    via: Line = ""
    company: Line = ""
    place: Line = ""
    pay: Line = ""
    skills: Line = ""
    date: Line = ""
    remote: bool = False
    sibling_key: Line = ""
    text: Annotated[str, Meta(max_length=LONGEST_TEXT)] = ""


Jobs = Annotated[list[Job], Meta(max_length=PAGE)]


class Source(Protocol):
    """It is never told what is wanted, only which groups."""

    def catalogue(self) -> Catalogue: ...

    def jobs(self, group: str, offset: int) -> list[Job]:
        """What is still listed of the group's next `PAGE` postings, newest first."""


def access_key() -> str:
    return os.environ.get(KEY_VARIABLE, "").strip()
