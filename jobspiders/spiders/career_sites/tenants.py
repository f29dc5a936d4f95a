"""Finds the boards of an ATS's tenant from a URL that names none of them."""

import re

from jobspiders.items import Board, Kind
from jobspiders.parsing.jobposting import resolve
from jobspiders.parsing.urls import address
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.career_sites.embedded_boards import ats_board_at
from jobspiders.spiders.career_sites.steps import Steps, robots_text
from jobspiders.spiders.registry import catalogue

_OFFERED = lazy_compile(r"^[ \t]*(?:allow|sitemap)[ \t]*:[ \t]*(\S+)", re.I | re.M)


def public_sites(url: str) -> Steps[list[Board]]:
    """Return a tenant's public boards from its robots.txt. Workday names each there, and they cannot be guessed."""
    at = address(url)
    owner = catalogue().owner(at.host) if at else None
    if not owner or owner.kind is not Kind.ATS or catalogue().job_at(url):
        return []
    rules = yield from robots_text(url)
    found = (ats_board_at(resolve(url, path)) for path in _OFFERED.findall(rules))
    return list({board.key: board for board in found if board and board.source == owner.name}.values())
