"""Work out which source, board and posting a URL belongs to, and how directly it leads to the employer."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Protocol

from jobspiders.items import Board, Kind, Link, LinkClass, Posting
from jobspiders.parsing.urls import Address, address, is_landing_page, is_within, without_presentation, without_tracking
from jobspiders.rules.identity import short_hash

_AGGREGATORS = (
    *("adzuna", "arbeitsagentur", "careerbuilder", "efinancialcareers", "glassdoor", "indeed", "jobright", "jooble"),
    *("joinhandshake", "monster", "reed", "simplify", "stepstone", "totaljobs", "wellfound", "xing", "ziprecruiter"),
)


class Source(Protocol):
    """The part of a spider's interface that code outside the crawl may use."""

    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> Kind: ...
    @property
    def domains(self) -> tuple[str, ...]: ...
    @property
    def hosts(self) -> tuple[str, ...]: ...
    @property
    def on_any_host(self) -> bool: ...
    @property
    def directness(self) -> tuple[LinkClass, int]: ...
    @property
    def min_interval(self) -> int: ...
    def fetches_text(self) -> bool: ...
    def board_at(self, at: Address) -> Board | None: ...
    def key_at(self, at: Address) -> str | None: ...
    def key_of(self, board: Board, source_id: str) -> str: ...


class Sources:
    """All the sources, with lookups by name, host and URL."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self.by_name = {source.name: source for source in sources}
        self._by_domain = {domain: source for source in self.by_name.values() for domain in source.domains}
        self._by_host = {host: source for source in self.by_name.values() for host in source.hosts}
        self._anywhere = [source for source in self.by_name.values() if source.on_any_host]
        self._job_at = lru_cache(maxsize=2048)(self._find_job)
        self.owner = lru_cache(maxsize=2048)(self._find_owner)

    def _find_owner(self, host: str) -> Source | None:
        """Return the source that owns the host or one of its parent domains, or None."""
        labels = host.split(".")
        domains = (".".join(labels[start:]) for start in range(len(labels) - 1))
        return next(
            (self._by_domain[domain] for domain in domains if domain in self._by_domain), self._by_host.get(host)
        )

    def board_at(self, url: str) -> Board | None:
        """Return the board that a board's or posting's URL belongs to, or None."""
        at = address(url)
        return next(filter(None, (source.board_at(at) for source in self._candidates(at))), None) if at else None

    def job_at(self, url: str) -> tuple[Source, str] | None:
        """Return the source of a posting's URL and the posting's key on that source, or None."""
        at = address(url)
        return self._job_at(at) if at else None

    def id_at(self, url: str) -> str | None:
        """Return the id of the posting at `url`, which is a hash of its URL key, or None for a landing page."""
        at = address(url)
        if at is None:
            return None
        job = self._job_at(at)
        return short_hash(job[1]) if job else None if is_landing_page(at) else short_hash(without_tracking(at))

    def plain_id(self, url: str) -> str | None:
        """Return the id that the posting at a source's URL has if it was stored before that source had a spider."""
        at = address(url)
        return short_hash(without_tracking(at)) if at and self._job_at(at) else None

    def page_id(self, url: str, url_id: str | None) -> str | None:
        """Return the id that a job's page has in every language, if `url_id` is that of `url` and differs from it."""
        at = address(url) if "?" in url else None
        plain = without_presentation(at) if at else None
        if plain is None or plain == at or self.id_at(url) != url_id:
            return None
        return page_id if (page_id := self.id_at(str(plain))) != url_id else None

    def id_of(self, board: Board, posting: Posting) -> str:
        """Return a row's id: from its native id on an ATS, else from the ATS job it links to, else its URL."""
        if board.kind is Kind.ATS:
            return self.native_id(board, posting.source_id)
        job = self.job_at(posting.apply_url or "")
        known = short_hash(job[1]) if job and job[0].kind is Kind.ATS else self.id_at(posting.url)
        return known or short_hash(board.key, posting.source_id)

    def alias_of(self, board: Board, posting: Posting, row_id: str) -> str | None:
        """Return a second id for the same row, or None.

        It is the id of the row's URL or, if the row's ATS forwards to another ATS, that of the posting there.
        """
        if (url_id := self.id_at(posting.url)) != row_id:
            return url_id
        if page_id := self.page_id(posting.url, row_id):
            return page_id
        job = self.job_at(posting.apply_url) if posting.apply_url and board.kind is Kind.ATS else None
        return short_hash(job[1]) if job and job[0].kind is Kind.ATS and job[0].name != board.source else None

    def native_id(self, board: Board, source_id: str) -> str:
        """Return the id of the posting that the board's source calls `source_id`."""
        return short_hash(self.by_name[board.source].key_of(board, source_id))

    def link(self, posting: Posting, board_source: str) -> Link | None:
        """Return the posting's link that leads most directly to the employer's application form."""
        links = filter(None, (self._rate(url, board_source) for url in (posting.url, posting.apply_url) if url))
        return max(links, key=lambda link: link.score, default=None)

    def _rate(self, url: str, board_source: str) -> Link | None:
        if url.lower().startswith("mailto:"):
            return Link(url, None, "mailto", 35)
        at = address(url)
        if at is None:
            return None
        if is_within(at.host, "linkedin.com") or at.host == "lnkd.in":
            return Link(url, None, "linkedin", 5)
        reader = self.by_name.get(board_source)
        if reader and reader.kind is Kind.ATS:
            return Link(url, reader.name, *reader.directness)
        job = self._job_at(at)
        if source := job[0] if job else self.owner(at.host):
            return Link(url, source.name if source.kind is Kind.ATS else None, *source.directness)
        if not at.host.startswith(("careers.", "jobs.")) and set(at.host.split(".")) & set(_AGGREGATORS):
            return Link(url, None, "aggregator", 20)
        return Link(url, None, "career_hub", 78)

    def _find_job(self, at: Address) -> tuple[Source, str] | None:
        return next(((source, key) for source in self._candidates(at) if (key := source.key_at(at))), None)

    def _candidates(self, at: Address) -> Iterator[Source]:
        if owner := self.owner(at.host):
            yield owner
        yield from self._anywhere
