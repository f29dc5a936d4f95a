"""A look fetches a job's own page when the row's excerpt is not enough for a match."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from jobspiders.items import Posting
from jobspiders.runner.scouting.looking import _has_match
from jobspiders.runner.scouting.reading import Sample


@pytest.mark.parametrize(("location", "requests"), [(None, 1), ("Dallas, TX", 0)])
def test_an_excerpt_costs_a_request_only_if_it_is_no_match(location, requests):
    row = Posting("1", "Nurse", "https://jobs.example/1", location=location, description_html="Care", is_excerpt=True)
    fetched = []

    async def with_description(posting):
        fetched.append(posting)
        return replace(posting, location="Dallas, TX")

    reader = SimpleNamespace(
        board=None, spider=SimpleNamespace(fetches_text=lambda: True), with_description=with_description
    )
    matcher = SimpleNamespace(candidates=lambda rows, board: rows, is_match=lambda posting, board: posting.location)
    assert asyncio.run(_has_match(reader, matcher, Sample({"1": row})))
    assert len(fetched) == requests
