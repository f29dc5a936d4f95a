"""Finds boards in Common Crawl's index of URLs: https://index.commoncrawl.org/"""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from jobspiders.crawl.reporter import Reporter
from jobspiders.crawl.stop_switch import StopSwitch
from jobspiders.errors import InputError, JobspidersError
from jobspiders.fetch.failures import Problem
from jobspiders.formatting import Progress, progress_counter
from jobspiders.home import Home
from jobspiders.items import Board, Kind
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig
from jobspiders.patterns import lazy_compile
from jobspiders.runner.steps import run_steps
from jobspiders.spiders.career_sites.embedded_boards import ats_board_at
from jobspiders.spiders.career_sites.steps import Steps
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards

HOST = "index.commoncrawl.org"
MAX_LINE_BYTES, LINES_PER_REPORT = 1 << 20, 100_000
_URL = lazy_compile(rb'"url": ?"([^"]+)"')
_CRAWL_ID = lazy_compile(r"CC-MAIN-[\d-]+")


class Bookmark(msgspec.Struct):
    """The saved progress of a search through one Common Crawl index."""

    crawl: str = ""
    pages: dict[str, int] = {}  # by domain, once it is known
    done: dict[str, int] = {}


class CommonCrawlSearch:
    """Finds ATS boards in Common Crawl's index, and stores the new ones."""

    def __init__(self, home: Home, sources: Iterable[str] = ()) -> None:
        spiders = [catalogue().named(name) for name in sources] or list(catalogue().spiders.values())
        spiders = [spider for spider in spiders if spider.kind is Kind.ATS and spider.domains]
        if not spiders:
            raise InputError("Only an ATS's boards can be found this way. Name one, such as --source lever.")
        self.home, self.sources = home, {spider.name for spider in spiders}
        self.domains = [domain for spider in spiders for domain in spider.domains]
        self.new: list[Board] = []
        self.bookmark, self.bookmark_path = Bookmark(), home.path / "commoncrawl.json"

    def read_file(self, path: Path, progress: Progress) -> None:
        """Find boards in a shard of the index or a saved response of its server, gzipped or not."""
        advance = progress_counter(progress, f"Lines of {path.name}")
        # Lines start with the host's labels in reverse, which spares reading the 99.9% that are no ATS's.
        starts = (b"{", *(",".join(reversed(domain.split("."))).encode() for domain in self.domains))
        wanted, is_index = [], False
        try:
            for number, line in enumerate(_lines(path), 1):
                is_index = is_index or bool(_URL.search(line))
                if line.startswith(starts):
                    wanted.append(line)
                if number % LINES_PER_REPORT == 0:
                    self._store_boards(wanted)
                    wanted.clear()
                    advance(LINES_PER_REPORT)
        except (OSError, EOFError, zlib.error) as error:
            why = getattr(error, "strerror", None) or "it is cut off or damaged"
            raise InputError(f"Cannot read {path}: {why}. The boards found up to there are kept.") from error
        finally:
            self._store_boards(wanted)
        if not is_index:
            raise InputError(f"{path} holds no index lines. Give a file such as cdx-00123.gz; cluster.idx has no URLs.")

    def query_server(self, progress: Progress) -> None:
        """Search the index server. The caller has the user's permission, so the host is treated as a permitted one."""
        config = self.home.config
        permitted = (*config.crawl.permitted_hosts, HOST)
        config = replace(config, crawl=replace(config.crawl, permitted_hosts=permitted))
        home = Home(self.home.path, config=config, store=self.home.store)
        if StopSwitch.of(run_steps(home, lambda crawler: [self._search(crawler)], progress)).offline:
            raise JobspidersError(f"No network: {HOST} could not be reached. Check the connection or proxy.")

    def _search(self, crawler: Crawler) -> Steps[None]:
        self._resume(str(_field((yield Request(f"https://{HOST}/collinfo.json")), 0, "id")))
        bookmark = self.bookmark
        for number, domain in enumerate(self.domains):
            Reporter.of(crawler).progress(f"Searching {bookmark.crawl}", number, len(self.domains) - number)
            query = f"https://{HOST}/{bookmark.crawl}-index?url=*.{domain}&output=json&fl=url"
            if domain not in bookmark.pages:
                response = yield Request(f"{query}&showNumPages=true")
                bookmark.pages[domain] = 0 if _is_not_found(response) else int(_field(response, "pages"))
            for page in range(bookmark.done.get(domain, 0), bookmark.pages[domain]):
                response = yield Request(f"{query}&page={page}")
                self._store_boards([] if _is_not_found(response) else _whole_lines(response))
                bookmark.done[domain] = page + 1
                self._save()
        self._save()

    def _resume(self, newest: str) -> None:
        if not _CRAWL_ID.fullmatch(newest):
            raise _stopped("its list of crawls has an unexpected format")
        try:
            saved = msgspec.json.decode(self.bookmark_path.read_bytes(), type=Bookmark)
        except (FileNotFoundError, msgspec.DecodeError):
            saved = Bookmark()
        self.bookmark = saved if saved.crawl == newest else Bookmark(newest)

    def _save(self) -> None:
        draft = self.bookmark_path.with_suffix(".new")
        draft.write_bytes(msgspec.json.encode(self.bookmark))
        draft.replace(self.bookmark_path)

    def _store_boards(self, lines: Iterable[bytes]) -> None:
        urls = (
            stated[1].decode(errors="replace").replace("\\/", "/") for line in lines if (stated := _URL.search(line))
        )
        found = [board for url in urls if (board := ats_board_at(url)) and board.source in self.sources]
        if found:
            with self.home.store.write() as db:
                self.new += boards.add_discovered(db, found)


def _lines(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        yield from iter(partial(source.readline, MAX_LINE_BYTES), b"")


def _is_not_found(response: Response | Problem) -> bool:
    return isinstance(response, Problem) and response.status == 404


def _body(response: Response | Problem) -> bytes:
    if isinstance(response, Problem):
        raise _stopped(response.reason)
    return response.body


def _whole_lines(response: Response | Problem) -> list[bytes]:
    lines = _body(response).strip().splitlines()
    if lines and not (lines[-1].endswith(b"}") and _URL.search(lines[-1])):
        raise _stopped("its response is cut off")
    return lines


def _field(response: Response | Problem, *path: str | int) -> Any:
    try:
        value = dig(read_json(_body(response)), *path)
    except ValueError:
        value = None
    if value is None:
        raise _stopped("its response has an unexpected format")
    return value


def _stopped(why: str) -> JobspidersError:
    return JobspidersError(f"The search of {HOST} stopped: {why}. Run the command again later: it resumes here.")
