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
from jobspiders.patterns import lazy_compile
from jobspiders.rules.clock import is_recent
from jobspiders.spiders.career_sites.history import Memory
from jobspiders.spiders.career_sites.steps import Steps, robots_text

MAX_FILES, MAX_FILES_PER_INDEX = 10, 200
MAX_FILE_BYTES = 50 * 2**20  # the protocol's own limit
SEARCH_INTERVAL = timedelta(days=1)
_ABOUT_JOBS = lazy_compile(r"job|career|karriere|stelle|vacan|position|opening", re.I)


def read(site: str, memory: Memory, take: Callable[[list[str]], bool]) -> Steps[list[Problem]]:
    """Pass the URLs in each of the site's sitemaps to `take`, and return the failures that may hide a known job.

    `take` returns whether a file's pages may be jobs. Such files are read every time, and others once a day. Jobs move
    from file to file, so an index is read every time too.
    """
    known, queue = memory.sitemaps, deque(memory.sitemaps)
    if is_search := not is_recent(memory.sitemaps_sought_at, SEARCH_INTERVAL, utc_now()):
        memory.sitemaps_sought_at, memory.passed_over = utc_now(), set()
        queue += _named(site, (yield from robots_text(site)))
    useful, indexes, problems, requested = [], [], [], set[str]()
    while queue and len(requested) < MAX_FILES + len(known):
        if (url := queue.popleft()) in requested or url in memory.passed_over or not is_web_link(url):
            continue
        requested.add(url)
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
    memory.passed_over |= {*requested, *queue} - {*memory.sitemaps}
    if known and not useful:  # they may have been renamed
        memory.sitemaps_sought_at = None
    return problems


def _named(site: str, rules: str) -> list[str]:
    named = [url for each in Protego.parse(rules).sitemaps if (url := resolve(site, each))]
    return _likeliest(named) or [urljoin(site, "/sitemap.xml")]


def _likeliest(urls: list[str]) -> list[str]:
    return ([url for url in urls if _ABOUT_JOBS.search(url.split("/", 3)[-1])] or urls)[:MAX_FILES_PER_INDEX]


def _contents(response: Response | Problem, take: Callable[[list[str]], bool]) -> list[str] | bool | Problem:
    """Return the files that an index names or, for a sitemap, whether `take` wanted any of its pages."""
    if isinstance(response, Problem):
        return response
    try:
        body = response.body
        if body.startswith(b"\x1f\x8b"):
            body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_FILE_BYTES)
        root = "sitemapindex" if b"<sitemapindex" in body[:2000] else "urlset"
        urls = [(place.text or "").strip() for place in read_xml(body, root).iterfind("{*}*/{*}loc")]
    except (ValueError, OSError, EOFError, zlib.error):
        return Problem("unparseable", "the sitemap is cut off, too large, or not a sitemap")
    return _likeliest(urls) if root == "sitemapindex" else take(urls)
