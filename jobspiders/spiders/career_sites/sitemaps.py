"""Reads a site's sitemaps for pages that may be jobs."""

import gzip
import io
import re
import zlib
from collections import deque
from collections.abc import Callable
from datetime import timedelta
from urllib.parse import urljoin

from protego import Protego
from scrapy import Request
from scrapy.http import Response

from jobspiders.fetch.failures import Problem
from jobspiders.items import utc_now
from jobspiders.parsing.jobposting import resolve
from jobspiders.parsing.responses import read_xml
from jobspiders.parsing.urls import is_web_link
from jobspiders.rules.clock import is_recent
from jobspiders.spiders.career_sites.history import Memory
from jobspiders.spiders.career_sites.steps import Steps, robots_text

MOST_FILES, MOST_NAMED = 10, 200
LARGEST_FILE = 50 * 2**20  # the protocol's own limit
SOUGHT_EVERY = timedelta(days=1)
_ABOUT_JOBS = re.compile(r"job|career|karriere|stelle|vacan|position|opening", re.I)


def read(site: str, memory: Memory, take: Callable[[list[str]], bool]) -> Steps[list[Problem]]:
    """`take` says whether a file's pages may be jobs. Such files are read every time, and others once a day.

    Jobs move from file to file, so an index is read every time too. Returns the failures that may hide a known job.
    """
    known, queue = memory.sitemaps, deque(memory.sitemaps)
    if is_search := not is_recent(memory.sitemaps_sought_at, SOUGHT_EVERY, utc_now()):
        memory.sitemaps_sought_at, memory.passed_over = utc_now(), set()
        queue += _named(site, (yield from robots_text(site)))
    useful, indexes, problems, asked = [], [], [], set[str]()
    while queue and len(asked) < MOST_FILES + len(known):
        if (url := queue.popleft()) in asked or url in memory.passed_over or not is_web_link(url):
            continue
        asked.add(url)
        found = _contents((yield Request(url)), take)
        if isinstance(found, list):
            indexes.append(url)
            queue += found
        elif found is True:
            useful.append(url)
        elif found and (url in known or not is_search) and found.status not in (404, 410):
            useful.append(url)
            problems.append(found._replace(reason=f"{url}: {found.reason}"))
    memory.sitemaps = useful and useful + indexes
    memory.passed_over |= {*asked, *queue} - {*memory.sitemaps}
    if known and not useful:  # they may have been renamed
        memory.sitemaps_sought_at = None
    return problems


def _named(site: str, rules: str) -> list[str]:
    named = [url for each in Protego.parse(rules).sitemaps if (url := resolve(site, each))]
    return _likeliest(named) or [urljoin(site, "/sitemap.xml")]


def _likeliest(urls: list[str]) -> list[str]:
    return ([url for url in urls if _ABOUT_JOBS.search(url.split("/", 3)[-1])] or urls)[:MOST_NAMED]


def _contents(answer: Response | Problem, take: Callable[[list[str]], bool]) -> list[str] | bool | Problem:
    """The files that an index names, or whether a sitemap had pages to take."""
    if isinstance(answer, Problem):
        return answer
    try:
        body = answer.body
        if body.startswith(b"\x1f\x8b"):
            body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(LARGEST_FILE)
        root = "sitemapindex" if b"<sitemapindex" in body[:2000] else "urlset"
        urls = [(place.text or "").strip() for place in read_xml(body, root).iterfind("{*}*/{*}loc")]
    except (ValueError, OSError, EOFError, zlib.error):
        return Problem("unparseable", "the sitemap is cut off, too large, or not a sitemap")
    return _likeliest(urls) if root == "sitemapindex" else take(urls)
