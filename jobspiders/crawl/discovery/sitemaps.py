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

from jobspiders.crawl.discovery.memory import Memory
from jobspiders.crawl.discovery.steps import Steps
from jobspiders.crawl.failures import Problem
from jobspiders.items import utc_now
from jobspiders.parsing.bodies import read_xml
from jobspiders.parsing.jobposting import resolve
from jobspiders.parsing.urls import is_web_link

MOST_FILES = 10
LARGEST_FILE = 50 * 2**20  # the protocol's own limit
SOUGHT_EVERY = timedelta(days=1)
_ABOUT_JOBS = re.compile(r"job|career|karriere|stelle|vacan|position|opening", re.I)


def job_pages(site: str, memory: Memory, is_wanted: Callable[[str], bool]) -> Steps[tuple[list[str], list[Problem]]]:
    """The wanted pages, and the failures of the files that gave some before. Other files are tried once a day."""
    known, queue = memory.sitemaps, deque(memory.sitemaps)
    if memory.sitemaps_sought_at is None or utc_now() - memory.sitemaps_sought_at > SOUGHT_EVERY:
        memory.sitemaps_sought_at = utc_now()
        robots = yield Request(urljoin(site, "/robots.txt"))
        rules = robots.body.decode("utf-8-sig", "ignore") if isinstance(robots, Response) else ""
        named = [url for each in Protego.parse(rules).sitemaps if (url := resolve(site, each))]
        queue += _likeliest(named) or [urljoin(site, "/sitemap.xml")]
    memory.sitemaps, pages, problems, asked = [], [], [], set[str]()
    while queue and len(asked) < MOST_FILES + len(known):
        if (url := queue.popleft()) in asked or not is_web_link(url):
            continue
        asked.add(url)
        found = _read((yield Request(url)))
        if isinstance(found, Problem):
            if url in known and found.status not in (404, 410):
                memory.sitemaps.append(url)
                problems.append(found._replace(reason=f"{url}: {found.reason}"))
        elif found[0] == "sitemapindex":
            queue += _likeliest(found[1])
        elif wanted := list(filter(is_wanted, found[1])):
            memory.sitemaps.append(url)
            pages += wanted
    return pages, problems


def _likeliest(urls: list[str]) -> list[str]:
    return [url for url in urls if _ABOUT_JOBS.search(url.split("/", 3)[-1])] or urls


def _read(answer: Response | Problem) -> tuple[str, list[str]] | Problem:
    if isinstance(answer, Problem):
        return answer
    try:
        body = answer.body
        if body.startswith(b"\x1f\x8b"):
            body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(LARGEST_FILE)
        root = "sitemapindex" if b"<sitemapindex" in body[:2000] else "urlset"
        return root, [(place.text or "").strip() for place in read_xml(body, root).iterfind("{*}*/{*}loc")]
    except (ValueError, OSError, EOFError, zlib.error):
        return Problem("unparseable", "the sitemap is cut off, too large, or not a sitemap")
