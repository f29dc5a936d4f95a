"""One read of a careers site, written as a generator that yields requests and is sent their responses."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import urljoin

from scrapy import Request
from scrapy.http import Response, TextResponse

from jobspiders.fetch.failures import Problem
from jobspiders.items import Board, Listing, Posting, utc_now
from jobspiders.parsing.employers import names_in, site_name, stated_name
from jobspiders.parsing.jobposting import job_postings, listed_pages
from jobspiders.parsing.limits import MAX_PAGE_BYTES, OverLimit
from jobspiders.parsing.rows import clean_posting
from jobspiders.parsing.text import parse_html
from jobspiders.spiders.base.buffer import PostingBuffer, size_of
from jobspiders.spiders.career_sites import sitemaps, tenants
from jobspiders.spiders.career_sites.embedded_boards import ats_board_at, mentions_in
from jobspiders.spiders.career_sites.frontier import MAX_LINKS, Frontier, Link
from jobspiders.spiders.career_sites.history import LoadPostings, Memory, PageVisit
from jobspiders.spiders.career_sites.inline_jobs import has_no_page, merge_inline_jobs
from jobspiders.spiders.career_sites.links import (
    OPEN_APPLICATION,
    Anchor,
    LinkKind,
    anchors,
    link_kind,
    page_key,
    unpaged,
)
from jobspiders.spiders.career_sites.ownership import Mention, own_boards, resembles, sole_board
from jobspiders.spiders.career_sites.pages import ListPage, VisiblePage
from jobspiders.spiders.career_sites.steps import Steps

MAX_NEW_PAGES, MAX_LISTS, MAX_RECHECKS, MAX_RENDERS, MAX_FAILURES = 50, 40, 5, 2, 3
MAX_TEXT_BYTES = 100 * 2**20  # of all the jobs that a site's pages have given: each read reloads them
GONE, FORBIDDEN = (404, 410), (401, 403)
USUAL_PATHS = ("/careers", "/jobs")


class CareerSiteCrawl:
    """Follows a careers site's links and sitemaps, and produces its listing or the ATS boards that it uses."""

    def __init__(self, board: Board, load_postings: LoadPostings, budget: int = MAX_NEW_PAGES) -> None:
        self.board, self.load_postings, self.budget = board, load_postings, budget
        self.buffer = PostingBuffer()
        self.frontier = Frontier(board.url, self.buffer)
        self.memory = Memory.of(board.cursor)
        self.text_size = sum(visit.size for visit in self.memory.visits.values())
        self.names: list[str] = []
        self.stated_name: str | None = None
        self.postings: dict[str, Posting] = {}
        self.closed: set[str] = set()  # URLs of the pages that say that their job has closed
        self.ats_boards: list[Board] = []
        self.dead_boards: list[Board] = []
        self.mentions: list[Mention] = []
        self.problems: list[Problem] = []
        self.render_problem: Problem | None = None  # a list may lack its jobs for want of what it could not load
        self.lists: list[ListPage] = []
        self.unread = Counter[LinkKind]()
        self.failures = self.rechecks = 0
        self.is_single_page = False  # the first page holds every posting
        self._known: list[Link] = []

    def read(self, response: Response | Problem) -> Steps[Listing]:
        """Crawl the site, starting from the response for the board's own URL, and return its listing."""
        if sites := (yield from tenants.public_sites(self.board.url)):
            self.ats_boards, self.stated_name = sites, sites[0].name
            return self._build_listing()
        if isinstance(response, Problem):
            return Listing(
                self.board, response.outcome, response.reason, status=response.status, excused=response.excused
            )
        try:
            self._read_first(response)
        except OverLimit as error:
            return Listing(self.board, "unparseable", f"the page is past a limit: it has {error}")
        del response  # a read can take minutes
        if not self.is_single_page:
            yield from self._follow(LinkKind.LIST)
            yield from self._read_sitemaps()
            yield from self._follow(*LinkKind)
            yield from self._try_fallbacks()
        return self._build_listing()

    @property
    def company(self) -> str:
        """The employer's name.

        The user's choice wins, then a name on the page that resembles the domain, then the name that the page states,
        then the domain itself.
        """
        fitting = (name for name in self.names if resembles(name, site_name(self.frontier.start.host)))
        return self.board.company or min(fitting, key=len, default=self.stated_name) or self.board.name

    @property
    def _found_nothing(self) -> bool:
        return not (self.ats_boards or self.postings or self.closed or self.unread[LinkKind.JOB] or self.problems)

    def _read_first(self, response: Response) -> None:
        self.frontier.start_at(response.url)
        page = parse_html(_html(response))
        self.names, self.stated_name = names_in(page), stated_name(page)
        del page
        kind = link_kind(Anchor(response.url), self.frontier.start._replace(path=""))
        if (
            self._read_page(response, Link(response.url, "", LinkKind.JOB if kind is LinkKind.JOB else LinkKind.LIST))
            == []
        ):
            self.lists.append(VisiblePage(_html(response)).as_list(response.url))
        self.is_single_page = bool(self.ats_boards or (self.postings and not self.frontier))

    def _read_page(self, response: Response, link: Link) -> list[Posting] | None:
        """Extract postings and links from one page.

        Return its postings, or None for a list, which is read every time.
        """
        if board := ats_board_at(response.url):
            self.ats_boards = [board]
            return None
        url = response.url
        try:
            html = _html(response)
            page, visible = parse_html(html), VisiblePage(html)
        except OverLimit as error:
            self.problems.append(Problem("unparseable", f"{url} is past a limit: it has {error}"))
            return None
        links = [*anchors(page, url), *map(Anchor, listed_pages(html, url))]
        mentions = mentions_in(url, html, page, links)
        names = [*self.names, self.company, self.board.name, site_name(self.frontier.start.host)]
        # A link to a dead board often outlives it, and must not hide where the jobs are now.
        self.dead_boards += [each.board for each in mentions if each.board.key in self.memory.vacant]
        mentions = [each for each in mentions if each.board.key not in self.memory.vacant]
        self.ats_boards = own_boards(mentions, names)
        if self.ats_boards:
            return None
        if visible.is_cut_off:
            self.problems.append(Problem("unparseable", f"{url} is cut off"))
        found = self._jobs(visible, url, link)
        if len(found) == 1 and link.kind is not LinkKind.LIST and visible.is_closed(found[0].title):
            self.closed |= {link.url, found.pop().url}
        jobs = self._add_postings(found)
        if jobs and link.kind is not LinkKind.LIST:
            return jobs
        if link.kind is LinkKind.OUTSIDE or not (self._queue(links, link, but=jobs) or link.kind is LinkKind.LIST):
            return None if visible.is_cut_off else []
        del page, links
        self.lists.append(visible.as_list(url))
        self.mentions += mentions
        return None

    def _jobs(self, visible: VisiblePage, url: str, link: Link) -> list[Posting]:
        if link.kind is LinkKind.LIST:  # a job stays the same as it moves from page to page
            return job_postings(visible.html, unpaged(url), is_list=True)
        marked = job_postings(visible.html, url)
        # Sites send the visitor of a closed job to their list.
        if marked or (
            page_key(url) != page_key(link.url) and link_kind(Anchor(url), self.frontier.start) in (LinkKind.LIST, None)
        ):
            return marked
        return list(filter(None, [visible.job(url, link.text, link.kind)]))

    def _add_postings(self, found: Iterable[Posting]) -> list[Posting]:
        jobs = [clean_posting(replace(each, company=each.company or self.company)) for each in found]
        jobs = [job for job in jobs if not OPEN_APPLICATION.search(job.title)]
        self.postings |= {job.url: job for job in jobs}
        self.buffer.retain(sum(map(size_of, jobs)))
        return jobs

    def _queue(self, links: Iterable[Anchor], source: Link, but: list[Posting]) -> int:
        self.frontier.seen.update(page_key(job.url) for job in but)
        without_page = {job.title for job in but if has_no_page(job)}
        others = (anchor for anchor in links if anchor.text not in without_page)
        return self.frontier.add(others, may_leave=not self.lists, allow_outside=source.kind is LinkKind.LIST)

    def _read_sitemaps(self) -> Steps[None]:
        if not self.ats_boards:
            site = self.lists[-1].url if self.lists else self.board.url
            self.problems += yield from sitemaps.read(site, self.memory, self._queue_sitemap_urls)

    def _queue_sitemap_urls(self, urls: list[str]) -> bool:
        wanted = [anchor for anchor in map(Anchor, urls) if self.frontier.kind(anchor) is not None]
        self.frontier.add(wanted)
        return bool(wanted)

    def _follow(self, *kinds: LinkKind) -> Steps[None]:
        """Request the queued links of these kinds, new pages first.

        Of the known pages only the stalest are requested.
        """
        while not self.ats_boards and (link := self.frontier.pop(kinds)):
            if link.kind is not LinkKind.LIST and page_key(link.url) in self.memory.visits:
                self._known.append(link)
            elif self._is_over_limit(link):
                self.unread[link.kind] += 1
            else:
                self.budget -= link.kind is not LinkKind.LIST
                yield from self._visit(link)
        if self._known and not self.ats_boards and LinkKind.JOB in kinds:
            yield from self._reuse_known_pages()
            yield from self._follow(*kinds)

    def _is_over_limit(self, link: Link) -> bool:
        """Return whether a limit has been reached, so that this link must wait for the next read."""
        if self.failures >= MAX_FAILURES or self.buffer.is_over_limit:
            return True
        return (
            len(self.lists) > MAX_LISTS
            if link.kind is LinkKind.LIST
            else self.budget <= 0 or self.text_size > MAX_TEXT_BYTES
        )

    def _reuse_known_pages(self) -> Steps[None]:
        """List the postings of known pages from the store, after requesting a few of the stalest pages again."""
        known = sorted(
            ((self.memory.visits[page_key(link.url)], link) for link in self._known), key=lambda pair: pair[0].stale_at
        )
        self._known = []
        for visit, link in known:
            if visit.stale_at < utc_now() and self.rechecks < MAX_RECHECKS and not (self.ats_boards or self.failures):
                self.rechecks += 1
                yield from self._visit(link)
        known = [(visit, link) for visit, link in known if self.memory.visits.get(page_key(link.url)) is visit]
        stored = self.load_postings([url for visit, _ in known for url in visit.jobs])
        for visit, link in known:
            if all(url in stored for url in visit.jobs):
                self.postings |= {url: stored[url] for url in visit.jobs}
            else:
                del self.memory.visits[page_key(link.url)]
                self.frontier.push(link)

    def _visit(self, link: Link, *, render: bool = False) -> Steps[None]:
        """Request one page, rendering it if need be, and record the result in the site's history."""
        response, key = (yield Request(link.url, meta={"render": render})), page_key(link.url)
        if isinstance(response, Response):
            self.failures, jobs = 0, self._read_page(response, link)
            may_be_job = link.kind is LinkKind.JOB and link.url not in self.closed
            if jobs == [] and may_be_job and not render and VisiblePage(_html(response)).is_shell:
                yield from self._visit(link, render=True)
                return
            if jobs == [] and render and (problem := _render_problem(response)):
                self.problems.append(problem)
                return
        elif response.status in GONE or (
            response.status in FORBIDDEN and link.kind in (LinkKind.OTHER, LinkKind.OUTSIDE)
        ):
            jobs = None if link.kind is LinkKind.LIST else []
        else:
            self.failures += response.status not in FORBIDDEN
            self.problems.append(response._replace(reason=f"{link.url}: {response.reason}"))
            return
        last = self.memory.visits.get(key)
        is_gone = link.url in self.closed or (isinstance(response, Problem) and response.status in GONE)
        if not jobs and last and last.jobs and not (last.in_doubt or is_gone):
            last.at, last.in_doubt = utc_now(), True
        elif jobs is None:
            self.memory.visits.pop(key, None)
        else:
            visit = self.memory.visits[key] = PageVisit(utc_now(), [job.url for job in jobs], sum(map(size_of, jobs)))
            self.text_size += visit.size

    def _try_fallbacks(self) -> Steps[None]:
        """If nothing was found, try the usual careers paths, then the only linked board, then a browser."""
        if self._found_nothing and len(self.lists) == 1 and not self.frontier.start.path.strip("/"):
            self.frontier.add(Anchor(urljoin(self.lists[0].url, path)) for path in USUAL_PATHS)
            yield from self._follow(*LinkKind)
        if self._found_nothing:
            self.ats_boards = sole_board(self.mentions)
        if any(page.says_no_jobs for page in self.lists):
            return
        for page in [each for each in reversed(self.lists) if each.has_scripts][:MAX_RENDERS]:
            if self._found_nothing:
                yield from self._render(page)

    def _render(self, page: ListPage) -> Steps[None]:
        response = yield Request(page.url, meta={"render": True})
        if isinstance(response, Problem):
            reason = f"no jobs found without running the page's scripts: {response.reason}"
            self.problems.append(Problem("not_run" if page.is_shell else "unparseable", reason))
            return
        self.render_problem = self.render_problem or _render_problem(response)
        self._read_page(response, Link(page.url, "", LinkKind.LIST))
        yield from self._follow(*LinkKind)
        if self._found_nothing:
            self.ats_boards = sole_board(self.mentions)

    def _build_listing(self) -> Listing:
        """Build the listing, with its outcome and reason, from all that was found."""
        if self.ats_boards:
            found = [
                replace(each, company=self.company, careers_url=self.board.url, starred=self.board.starred)
                for each in self.ats_boards
            ]
            reason = f"its jobs are on {', '.join(board.url for board in found)}"
            return Listing(self.board, "empty", reason, discovered=found)
        if self.frontier.is_full:
            self.problems.append(Problem("unparseable", f"stopped at the limit of {MAX_LINKS:,} links a site"))
        if self.unread and self.text_size > MAX_TEXT_BYTES:
            self.problems.append(
                Problem("unparseable", f"stopped at the limit of {MAX_TEXT_BYTES >> 20} MB of text a site")
            )
        elif self.unread:
            self.problems.append(
                Problem("unparseable", f"{self.unread.total():,} of its pages are left for the next read")
            )
        if self.render_problem and not self.postings:
            self.problems.append(self.render_problem)
        if not self.problems:
            self.memory.visits = {key: visit for key, visit in self.memory.visits.items() if key in self.frontier.seen}
        listing = Listing(
            self.board, "ok", postings=merge_inline_jobs(self.postings.values()), cursor=self.memory.as_cursor()
        )
        listing.withdrawn = sorted(self.closed)
        listing.requests = len(self.lists) + len(self.memory.sitemaps)
        if self.problems:
            problem = self.problems[0]
            listing.outcome, listing.reason = "partial" if self.postings else problem.outcome, problem.reason
        elif not self.postings:
            self._explain_empty(listing)
        return listing

    def _explain_empty(self, listing: Listing) -> None:
        """Set the outcome and reason of a listing that has no postings and met no error."""
        if self.dead_boards:
            listing.outcome, listing.reason = "empty", f"it still leads to {self.dead_boards[0].url}"
            return
        if self.closed or any(page.says_no_jobs for page in self.lists):
            listing.outcome, listing.reason = "empty", "the page says that there are no openings"
            return
        # Many pages just end where their last job was, and those jobs must be able to close.
        is_emptied = self.board.had_postings and any(page.is_about_careers for page in self.lists)
        listing.outcome, listing.reason = "empty" if is_emptied else "unparseable", "no jobs found on this page"
        if others := list(dict.fromkeys(mention.board.url for mention in self.mentions)):
            listing.reason += f"; it links to boards that seem to be others': {', '.join(others[:3])}"


def _html(response: Response) -> str:
    if len(response.body) > MAX_PAGE_BYTES:
        raise OverLimit(f"more than {MAX_PAGE_BYTES >> 20} MB of HTML")
    return response.text if isinstance(response, TextResponse) else ""


def _render_problem(rendered: Response) -> Problem | None:
    """Return a problem if the browser could not load something that the page needed."""
    problems = rendered.request and rendered.request.meta.get("render_problems")
    return Problem("unparseable", f"{rendered.url} could not load all it needs: {problems[0]}") if problems else None
