"""One read of a careers site, as a generator that yields requests and is sent their answers."""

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
from jobspiders.parsing.limits import LARGEST_PAGE, OverLimit
from jobspiders.parsing.rows import tidy
from jobspiders.parsing.text import parse_html
from jobspiders.spiders.base.buffer import Holding, size_of
from jobspiders.spiders.career_sites import sitemaps, tenants
from jobspiders.spiders.career_sites.embedded_boards import ats_board_at, mentions_in
from jobspiders.spiders.career_sites.frontier import MOST_LINKS, Frontier, Link
from jobspiders.spiders.career_sites.history import Memory, Recall, Visit
from jobspiders.spiders.career_sites.inline_jobs import has_no_page, once_each
from jobspiders.spiders.career_sites.links import OPEN_APPLICATION, Anchor, Lead, anchors, lead_of, page_key, unpaged
from jobspiders.spiders.career_sites.ownership import Mention, own_boards, resembles, sole_board
from jobspiders.spiders.career_sites.pages import ListPage, Shown
from jobspiders.spiders.career_sites.steps import Steps

MOST_NEW_PAGES, MOST_LISTS, MOST_RECHECKS, MOST_RENDERS, MOST_FAILURES = 50, 40, 5, 2, 3
MOST_TEXT = 100 * 2**20  # of all the jobs that a site's pages have given: each read recalls them
GONE, BARRED = (404, 410), (401, 403)
USUAL_PATHS = ("/careers", "/jobs")


class Survey:
    def __init__(self, board: Board, recall: Recall, budget: int = MOST_NEW_PAGES) -> None:
        self.board, self.recall, self.budget = board, recall, budget
        self.held = Holding()
        self.frontier = Frontier(board.url, self.held)
        self.memory = Memory.of(board.cursor)
        self.text_size = sum(visit.size for visit in self.memory.visits.values())
        self.names: list[str] = []
        self.stated_name: str | None = None
        self.postings: dict[str, Posting] = {}
        self.closed: set[str] = set()  # URLs of the pages that say that their job has closed
        self.handed_to: list[Board] = []
        self.left_behind: list[Board] = []
        self.mentions: list[Mention] = []
        self.problems: list[Problem] = []
        self.half_rendered: Problem | None = None  # a list may lack its jobs for want of what it could not load
        self.lists: list[ListPage] = []
        self.unread = Counter[Lead]()
        self.failures = self.rechecks = 0
        self.stands_alone = False  # the first page holds every posting
        self._known: list[Link] = []

    def read(self, answer: Response | Problem) -> Steps[Listing]:
        """Go on from the answer for the board's own URL."""
        if sites := (yield from tenants.public_sites(self.board.url)):
            self.handed_to, self.stated_name = sites, sites[0].name
            return self._conclude()
        if isinstance(answer, Problem):
            return Listing(self.board, answer.outcome, answer.reason, status=answer.status, excused=answer.excused)
        try:
            self._read_first(answer)
        except OverLimit as error:
            return Listing(self.board, "unparseable", f"the page is past a limit: it has {error}")
        del answer  # a read can take minutes
        if not self.stands_alone:
            yield from self._follow(Lead.LIST)
            yield from self._read_sitemaps()
            yield from self._follow(*Lead)
            yield from self._try_harder()
        return self._conclude()

    @property
    def company(self) -> str:
        """The user's word, else a name on the page that fits its domain, or that it states, else the domain's."""
        fitting = (name for name in self.names if resembles(name, site_name(self.frontier.start.host)))
        return self.board.company or min(fitting, key=len, default=self.stated_name) or self.board.name

    @property
    def _found_nothing(self) -> bool:
        return not (self.handed_to or self.postings or self.closed or self.unread[Lead.JOB] or self.problems)

    def _read_first(self, response: Response) -> None:
        self.frontier.start_at(response.url)
        page = parse_html(_html(response))
        self.names, self.stated_name = names_in(page), stated_name(page)
        del page
        lead = lead_of(Anchor(response.url), self.frontier.start._replace(path=""))
        if self._take(response, Link(response.url, "", Lead.JOB if lead is Lead.JOB else Lead.LIST)) == []:
            self.lists.append(Shown(_html(response)).as_list(response.url))
        self.stands_alone = bool(self.handed_to or (self.postings and not self.frontier))

    def _take(self, response: Response, link: Link) -> list[Posting] | None:
        """Take in one page. Returns its jobs, or None if it is a list: those are read every time."""
        if board := ats_board_at(response.url):
            self.handed_to = [board]
            return None
        self.held.look_round()
        url = response.url
        try:
            html = _html(response)
            page, shown = parse_html(html), Shown(html)
        except OverLimit as error:
            self.problems.append(Problem("unparseable", f"{url} is past a limit: it has {error}"))
            return None
        links = [*anchors(page, url), *map(Anchor, listed_pages(html, url))]
        mentions = mentions_in(url, html, page, links)
        names = [*self.names, self.company, self.board.name, site_name(self.frontier.start.host)]
        # A link to a dead board often outlives it, and must not hide where the jobs are now.
        self.left_behind += [each.board for each in mentions if each.board.key in self.memory.vacant]
        mentions = [each for each in mentions if each.board.key not in self.memory.vacant]
        self.handed_to = own_boards(mentions, names)
        if self.handed_to:
            return None
        if shown.is_cut_off:
            self.problems.append(Problem("unparseable", f"{url} is cut off"))
        found = self._jobs(shown, url, link)
        if len(found) == 1 and link.lead is not Lead.LIST and shown.is_closed:
            self.closed |= {link.url, found.pop().url}
        jobs = self._keep(found)
        if jobs and link.lead is not Lead.LIST:
            return jobs
        if link.lead is Lead.STRAY or not (self._queue(links, link, but=jobs) or link.lead is Lead.LIST):
            return None if shown.is_cut_off else []
        del page, links
        self.lists.append(shown.as_list(url))
        self.mentions += mentions
        return None

    def _jobs(self, shown: Shown, url: str, link: Link) -> list[Posting]:
        if link.lead is Lead.LIST:  # a job stays the same as it moves from page to page
            return job_postings(shown.html, unpaged(url), is_list=True)
        marked = job_postings(shown.html, url)
        # Sites send the visitor of a closed job to their list.
        if marked or (
            page_key(url) != page_key(link.url) and lead_of(Anchor(url), self.frontier.start) in (Lead.LIST, None)
        ):
            return marked
        return list(filter(None, [shown.job(url, link.text, link.lead)]))

    def _keep(self, found: Iterable[Posting]) -> list[Posting]:
        jobs = [tidy(replace(each, company=each.company or self.company)) for each in found]
        jobs = [job for job in jobs if not OPEN_APPLICATION.search(job.title)]
        self.postings |= {job.url: job for job in jobs}
        self.held.keep(sum(map(size_of, jobs)))
        return jobs

    def _queue(self, links: Iterable[Anchor], source: Link, but: list[Posting]) -> int:
        self.frontier.seen.update(page_key(job.url) for job in but)
        without_page = {job.title for job in but if has_no_page(job)}
        others = (anchor for anchor in links if anchor.text not in without_page)
        return self.frontier.add(others, may_leave=not self.lists, strays=source.lead is Lead.LIST)

    def _read_sitemaps(self) -> Steps[None]:
        if not self.handed_to:
            site = self.lists[-1].url if self.lists else self.board.url
            self.problems += yield from sitemaps.read(site, self.memory, self._take_from_sitemap)

    def _take_from_sitemap(self, urls: list[str]) -> bool:
        wanted = [anchor for anchor in map(Anchor, urls) if self.frontier.lead(anchor) is not None]
        self.frontier.add(wanted)
        return bool(wanted)

    def _follow(self, *leads: Lead) -> Steps[None]:
        """New pages first. Known ones cost no request, but for a few of the stalest."""
        while not self.handed_to and (link := self.frontier.pop(leads)):
            if link.lead is not Lead.LIST and page_key(link.url) in self.memory.visits:
                self._known.append(link)
            elif self._must_leave(link):
                self.unread[link.lead] += 1
            else:
                self.budget -= link.lead is not Lead.LIST
                yield from self._visit(link)
        if self._known and not self.handed_to and Lead.JOB in leads:
            yield from self._restate_known()
            yield from self._follow(*leads)

    def _must_leave(self, link: Link) -> bool:
        if self.failures >= MOST_FAILURES or self.held.crowds_others:
            return True
        return (
            len(self.lists) > MOST_LISTS if link.lead is Lead.LIST else self.budget <= 0 or self.text_size > MOST_TEXT
        )

    def _restate_known(self) -> Steps[None]:
        known = sorted(
            ((self.memory.visits[page_key(link.url)], link) for link in self._known), key=lambda pair: pair[0].stale_at
        )
        self._known = []
        for visit, link in known:
            if visit.stale_at < utc_now() and self.rechecks < MOST_RECHECKS and not (self.handed_to or self.failures):
                self.rechecks += 1
                yield from self._visit(link)
        known = [(visit, link) for visit, link in known if self.memory.visits.get(page_key(link.url)) is visit]
        stored = self.recall([url for visit, _ in known for url in visit.jobs])
        for visit, link in known:
            if all(url in stored for url in visit.jobs):
                self.postings |= {url: stored[url] for url in visit.jobs}
            else:
                del self.memory.visits[page_key(link.url)]
                self.frontier.push(link)

    def _visit(self, link: Link, *, render: bool = False) -> Steps[None]:
        answer, key = (yield Request(link.url, meta={"render": render})), page_key(link.url)
        if isinstance(answer, Response):
            self.failures, jobs = 0, self._take(answer, link)
            may_be_job = link.lead is Lead.JOB and link.url not in self.closed
            if jobs == [] and may_be_job and not render and Shown(_html(answer)).is_shell:
                yield from self._visit(link, render=True)
                return
            if jobs == [] and render and (problem := _unloaded(answer)):
                self.problems.append(problem)
                return
        elif answer.status in GONE or (answer.status in BARRED and link.lead in (Lead.OTHER, Lead.STRAY)):
            jobs = None if link.lead is Lead.LIST else []
        else:
            self.failures += answer.status not in BARRED
            self.problems.append(answer._replace(reason=f"{link.url}: {answer.reason}"))
            return
        last = self.memory.visits.get(key)
        is_gone = link.url in self.closed or (isinstance(answer, Problem) and answer.status in GONE)
        if not jobs and last and last.jobs and not (last.in_doubt or is_gone):
            last.at, last.in_doubt = utc_now(), True
        elif jobs is None:
            self.memory.visits.pop(key, None)
        else:
            visit = self.memory.visits[key] = Visit(utc_now(), [job.url for job in jobs], sum(map(size_of, jobs)))
            self.text_size += visit.size

    def _try_harder(self) -> Steps[None]:
        if self._found_nothing and len(self.lists) == 1 and not self.frontier.start.path.strip("/"):
            self.frontier.add(Anchor(urljoin(self.lists[0].url, path)) for path in USUAL_PATHS)
            yield from self._follow(*Lead)
        if self._found_nothing:
            self.handed_to = sole_board(self.mentions)
        if any(page.says_no_jobs for page in self.lists):
            return
        for page in [each for each in reversed(self.lists) if each.has_scripts][:MOST_RENDERS]:
            if self._found_nothing:
                yield from self._render(page)

    def _render(self, page: ListPage) -> Steps[None]:
        answer = yield Request(page.url, meta={"render": True})
        if isinstance(answer, Problem):
            reason = f"no jobs found without running the page's scripts: {answer.reason}"
            self.problems.append(Problem("not_run" if page.is_shell else "unparseable", reason))
            return
        self.half_rendered = self.half_rendered or _unloaded(answer)
        self._take(answer, Link(page.url, "", Lead.LIST))
        yield from self._follow(*Lead)
        if self._found_nothing:
            self.handed_to = sole_board(self.mentions)

    def _conclude(self) -> Listing:
        self.held.end()
        if self.handed_to:
            found = [
                replace(each, company=self.company, careers_url=self.board.url, starred=self.board.starred)
                for each in self.handed_to
            ]
            reason = f"its jobs are on {', '.join(board.url for board in found)}"
            return Listing(self.board, "empty", reason, discovered=found)
        if self.frontier.is_full:
            self.problems.append(Problem("unparseable", f"stopped at the limit of {MOST_LINKS:,} links a site"))
        if self.unread and self.text_size > MOST_TEXT:
            self.problems.append(Problem("unparseable", f"stopped at the limit of {MOST_TEXT >> 20} MB of text a site"))
        elif self.unread:
            self.problems.append(
                Problem("unparseable", f"{self.unread.total():,} of its pages are left for the next read")
            )
        if self.half_rendered and not self.postings:
            self.problems.append(self.half_rendered)
        if not self.problems:
            self.memory.visits = {key: visit for key, visit in self.memory.visits.items() if key in self.frontier.seen}
        listing = Listing(self.board, "ok", postings=once_each(self.postings.values()), cursor=self.memory.as_cursor())
        listing.withdrawn = sorted(self.closed)
        listing.requests = len(self.lists) + len(self.memory.sitemaps)
        if self.problems:
            problem = self.problems[0]
            listing.outcome, listing.reason = "partial" if self.postings else problem.outcome, problem.reason
        elif not self.postings:
            self._explain_nothing(listing)
        return listing

    def _explain_nothing(self, listing: Listing) -> None:
        if self.left_behind:
            listing.outcome, listing.reason = "empty", f"it still leads to {self.left_behind[0].url}"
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
    if len(response.body) > LARGEST_PAGE:
        raise OverLimit(f"more than {LARGEST_PAGE >> 20} MB of HTML")
    return response.text if isinstance(response, TextResponse) else ""


def _unloaded(rendered: Response) -> Problem | None:
    problems = rendered.request and rendered.request.meta.get("render_problems")
    return Problem("unparseable", f"{rendered.url} could not load all it needs: {problems[0]}") if problems else None
