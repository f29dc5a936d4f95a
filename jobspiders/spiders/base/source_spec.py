"""The description of a source and its URLs, which can be used without a crawl."""

import re
from functools import cache
from typing import ClassVar
from urllib.parse import quote, unquote

from jobspiders.config import Config
from jobspiders.fetch.hosts import API, Pace
from jobspiders.items import Board, Kind, LinkClass
from jobspiders.parsing.urls import Address, address, is_within
from jobspiders.rules.searches import SearchTerms


class SourceSpec:
    """Declares a source's hosts, rate limit and URL patterns, and recognises its boards and postings by their URLs.

    Patterns are matched, in any letter case, from the start of `host/path?query#fragment`.
    """

    name: str
    kind: ClassVar[Kind] = Kind.ATS
    domains: ClassVar[tuple[str, ...]] = ()  # its own hosts, with their subdomains
    hosts: ClassVar[tuple[str, ...]] = ()  # its own hosts whose subdomains belong to others
    on_any_host: ClassVar[bool] = False  # some of its URL shapes occur on employers' own domains
    pace: ClassVar[Pace] = API
    min_interval: ClassVar[int] = 0  # seconds between two reads of a board, where the source's terms set that
    needs_browser: ClassVar[bool] = False
    follows_profile: ClassVar[bool] = False  # a job site that is on wherever it `suits` the profile
    profile_advice: ClassVar[str] = ""  # what a profile needs for this source, told to the user when it is turned on
    setup_advice: ClassVar[str] = ""  # what to do if it is run by name and has no board, other than adding one
    directness: ClassVar[tuple[LinkClass, int]] = ("ats_direct", 90)

    board_url: ClassVar[str]  # with {slug}
    board_patterns: ClassVar[tuple[str, ...]] = ()  # with the group `slug`; they match job URLs too
    embed_patterns: ClassVar[tuple[str, ...]] = ()  # with the group `slug`, searched for in a careers page
    reserved_slugs: ClassVar[tuple[str, ...]] = ()
    job_patterns: ClassVar[tuple[str, ...]] = ()  # with the group `id`, and `slug` if ids belong to a tenant
    ids_per_tenant: ClassVar[bool] = False
    ids_keep_case: ClassVar[bool] = False  # two ids can differ by letter case alone
    own_domain_sign: ClassVar[str | None] = None  # a pattern in the pages of a board on its employer's domain

    @classmethod
    def check_declarations(cls) -> None:
        """Raise an error for a mistake that would otherwise show while another source's board is being read."""
        if not re.fullmatch(r"[a-z0-9_.-]+", cls.name):
            raise ValueError("its name may have only small letters, digits, and _ . or -")
        for name in ("domains", "hosts", "board_patterns", "embed_patterns", "job_patterns", "reserved_slugs"):
            if not isinstance(getattr(cls, name), tuple):
                raise TypeError(f'{name} must be a tuple, as in ("one",)')
        job_groups = {"id", "slug"} if cls.ids_per_tenant else {"id"}
        for patterns, groups in ((cls.board_patterns + cls.embed_patterns, {"slug"}), (cls.job_patterns, job_groups)):
            for pattern in _compiled(patterns):
                if missing := groups - pattern.groupindex.keys():
                    raise ValueError(f"the pattern {pattern.pattern} needs the group (?P<{min(missing)}>...)")
        if cls.board_patterns or cls.embed_patterns:
            cls.board_named("example")
        cls.boards_in("https://example.com/careers", "<html></html>")
        cls.configured_boards(Config())

    @classmethod
    def pace_at(cls, host: str) -> Pace:
        return cls.pace

    @classmethod
    def suits(cls, terms: SearchTerms) -> bool:
        """Return whether this source, which follows the profile, has jobs for a user with these search terms."""
        return False

    @classmethod
    def own_boards(cls, config: Config, terms: SearchTerms | None = None) -> list[Board]:
        """Return the boards to read when this source, which is a job board itself, is chosen by name."""
        return []

    @classmethod
    def configured_boards(cls, config: Config) -> list[Board]:
        """Return the boards that this source's own section of config.toml says to watch."""
        return []

    @classmethod
    def board_at(cls, at: Address) -> Board | None:
        found = first_match(cls.board_patterns, at)
        if not found or found["slug"].lower() in cls.reserved_slugs:
            return None
        return cls.board_named(unquote(found["slug"]))

    def board_from(self, url: str) -> Board | None:
        """Return the board at a URL that the user says belongs to this source."""
        at = address(url)
        return self.board_at(at) or self.board_on_own_domain(url) if at else None

    @classmethod
    def boards_in(cls, url: str, html: str) -> list[Board]:
        """Return the boards that a careers page embeds, or is, other than by a link."""
        found = (match for pattern in _compiled(cls.embed_patterns) for match in pattern.finditer(html))
        embedded = [cls.board_named(each["slug"]) for each in found if each["slug"].lower() not in cls.reserved_slugs]
        own = cls.board_on_own_domain(url) if cls.own_domain_sign and re.search(cls.own_domain_sign, html) else None
        return [*embedded, own] if own else embedded

    @classmethod
    def board_on_own_domain(cls, url: str) -> Board | None:
        at = address(url)
        if not at or not cls.own_domain_sign or any(is_within(at.host, domain) for domain in cls.domains):
            return None
        return Board(cls.name, at.host, f"https://{at.host}")

    @classmethod
    def board_named(cls, slug: str) -> Board:
        return Board(cls.name, slug, cls.board_url.format(slug=quote(slug)), kind=cls.kind)

    @classmethod
    def key_at(cls, at: Address) -> str | None:
        """Return the URL key of the posting at this address. It equals `key_of` for that posting's row."""
        found = first_match(cls.job_patterns, at)
        return cls.key(unquote(found["slug"]) if cls.ids_per_tenant else "", unquote(found["id"])) if found else None

    @classmethod
    def key_of(cls, board: Board, source_id: str) -> str:
        return cls.key(board.slug if cls.ids_per_tenant else "", source_id)

    @classmethod
    def key(cls, tenant: str, source_id: str) -> str:
        return f"{cls.name}:{tenant.casefold()}:{source_id if cls.ids_keep_case else source_id.casefold()}"


def first_match(patterns: tuple[str, ...], at: Address) -> re.Match[str] | None:
    text = str(at)
    for pattern in _compiled(patterns):
        if found := pattern.match(text):
            return found
    return None


@cache
def _compiled(patterns: tuple[str, ...]) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.I) for pattern in patterns]
