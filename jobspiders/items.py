"""The data types that all packages share: boards, postings, and the `Listing` item that spiders yield."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import IntEnum
from functools import lru_cache
from typing import Generic, Literal, NamedTuple, TypeVar
from uuid import UUID, uuid4

import msgspec

T = TypeVar("T")

Period = Literal["hour", "day", "week", "month", "year"]
Workplace = Literal["remote", "hybrid", "onsite"]
Sponsorship = Literal["offered", "refused", "unknown"]
Seniority = Literal["intern", "junior", "mid", "senior", "staff", "manager", "director", "executive"]
EmploymentType = Literal["full_time", "part_time", "contract", "temporary", "internship"]
Degree = Literal["none", "associate", "bachelor", "master", "phd"]  # from the lowest to the highest
LinkClass = Literal["ats_direct", "career_hub", "ats_login", "mailto", "aggregator", "linkedin"]
Outcome = Literal["ok", "empty", "unchanged", "partial", "unparseable", "not_run"]
# "waiting" is for Claude's score; "pending" lies between the two thresholds; "linkedin" is a match with no other link.
Verdict = Literal["waiting", "queued", "linkedin", "pending", "dismissed"]
Decision = Literal["interested", "starred", "skipped", "archived", "applied", "interviewing", "offer", "rejected"]
SkipReason = Literal["role", "level", "place", "company", "pay", "other"]
# Why a posting is not listed: its source dropped it, the user removed its board, or the board cannot be read.
DelistedReason = Literal["closed", "removed", "unchecked"]
Suspension = Literal["removed", "unchecked"]

MATCHES: tuple[Verdict, ...] = ("queued", "linkedin")
READABLE: frozenset[Outcome] = frozenset({"ok", "empty", "unchanged", "partial"})
APPLIED: frozenset[Decision] = frozenset({"applied", "interviewing", "offer", "rejected"})


def utc_now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Kind(IntEnum):
    """The type of a board.

    The values are stored. Their order has one meaning, precedence: when several boards list one posting, the highest
    supplies its data and decides when it closes. For any other question, use a property.
    """

    FILE = 0  # an import or the ledger: says nothing about what is still listed
    MAIL = 1  # alert mail: a rolling window, and private
    WINDOW = 2  # an aggregator that shows only its latest postings
    LIST = 3  # a complete list that someone else keeps
    PAGE = 4  # an employer's careers page
    ATS = 5

    @property
    def is_employers_own(self) -> bool:
        """Whether the board belongs to the one employer whose postings it lists."""
        return self in (Kind.PAGE, Kind.ATS)

    @property
    def lists_everything(self) -> bool:
        """Whether the board lists all its open postings, so that one that is missing may have closed."""
        return self in (Kind.LIST, Kind.PAGE, Kind.ATS)

    @property
    def shows_latest_only(self) -> bool:
        """Whether postings drop off the board with age, while they are still open."""
        return self in (Kind.MAIL, Kind.WINDOW)

    @property
    def is_read_repeatedly(self) -> bool:
        """Whether a later read sees the same postings again. Each file or mail is read only once."""
        return self not in (Kind.FILE, Kind.MAIL)

    @property
    def has_native_ids(self) -> bool:
        """Whether postings are identified by the source's own ids, and not by their URLs."""
        return self is Kind.ATS

    def outranks(self, other: "Kind") -> bool:
        """Return whether this kind of board takes precedence over `other` for a posting that both list."""
        return self > other


class Fact(NamedTuple, Generic[T]):
    """A value, and the words that it was read from."""

    value: T
    evidence: str


@dataclass(frozen=True, slots=True)
class Pay:
    """The pay that a posting states, in whole units of an ISO 4217 currency. Any part may be unknown."""

    min: float | None
    max: float | None
    currency: str | None
    period: Period | None
    evidence: str = ""


@dataclass(frozen=True, slots=True)
class Place:
    """One listed place. `country` is an ISO 3166-1 alpha-2 code, or None where the words do not tell."""

    text: str
    country: str | None = None
    region: str | None = None
    city: str | None = None
    latitude: float | None = None  # of the town's centre
    longitude: float | None = None


@dataclass(slots=True)
class Posting:
    """One job as its source states it. What a source does not state stays None; nothing here is inferred."""

    source_id: str
    title: str
    url: str
    company: str | None = None
    location: str | None = None  # several places are joined by "; "
    description_html: str | None = None
    posted_at: datetime | None = None
    posted_before: datetime | None = None  # where a source says only "30+ days ago"
    deadline: datetime | None = None
    department: str | None = None
    employment_type: str | None = None  # in the source's own words
    seniority: str | None = None  # in the source's own words
    workplace: Workplace | None = None
    countries: tuple[str, ...] = ()  # codes or names
    pay: Pay | None = None
    sponsorship: Sponsorship = "unknown"
    apply_url: str | None = None
    edition: str | None = None  # changes when the text is edited, for a source that lists none
    is_excerpt: bool = False  # the posting's own page has more text than this
    citizenship: bool = False  # the source says that only citizens may apply
    term: str | None = None  # such as "Summer 2027"; several are joined by ", "
    personal_url: str | None = field(
        default=None, repr=False
    )  # a mail's link that may log its owner in; never exported
    degrees: tuple[str, ...] = ()  # that it is open to, in the source's own words


class Link(NamedTuple):
    """An application link, with a score for how directly it leads to the employer."""

    url: str
    ats_kind: str | None
    link_class: LinkClass
    score: int


class Facts(msgspec.Struct, omit_defaults=True):
    """The facts that were extracted from a posting. `evidence` holds the words behind each fact, by the fact's name."""

    places: tuple[Place, ...] = ()
    countries: tuple[str, ...] = ()
    unplaced: bool = False  # it may also be open in a country that `countries` lacks
    possible_countries: tuple[str, ...] = ()  # if any, an ambiguous place is in one of these, and in no other
    excluded_countries: tuple[str, ...] = ()  # as in "anywhere but the US"
    text_places: tuple[Place, ...] = ()  # the towns and states in which the title or the text puts the job
    required_states: tuple[str, ...] = ()  # if any, applicants must live in one of these, such as "US-TX"
    excluded_states: tuple[str, ...] = ()
    utc_offsets: tuple[float, float] | None = None  # the westernmost and easternmost time zone that it asks for
    likely_countries: tuple[str, ...] = ()  # by its benefits, if it names no country
    workplace: Workplace | None = None
    remote: bool | None = None
    pay: Pay | None = None
    talent_pool: bool = False  # it collects applications for later, and is no opening
    internship: bool = False
    seniority: Seniority | None = None
    levels: tuple[Seniority, ...] = ()  # all that it may be at, as in "Mid/Senior"
    season: str | None = None
    seasons: tuple[str, ...] = ()  # all that it may be for. One may lack its year or its name
    employment_type: EmploymentType | None = None
    employment_types: tuple[EmploymentType, ...] = ()  # all that are stated
    years: int | None = None
    new_graduates: bool | None = None  # whether it says that they may apply
    degree: Degree | None = None  # the lowest that will do
    degree_is_flexible: bool = False  # experience may replace it
    graduation: tuple[int, int] | None = None  # the first and last year in which applicants may graduate
    languages: tuple[tuple[str, ...], ...] = ()  # ISO 639-1 codes: the applicant needs one of each inner tuple
    written_in: str | None = None  # the language of the description
    agency: bool = False  # an agency advertises it for a client
    sponsorship: Sponsorship = "unknown"
    citizenship: bool | None = None
    clearance: bool | None = None
    skills_base: tuple[str, ...] = ()
    skills_extended: tuple[str, ...] = ()
    link: Link | None = None
    evidence: dict[str, str] = {}


@dataclass(frozen=True, slots=True)
class CacheValidator:
    """The values by which one response shows that a board has not changed since its last full read."""

    url: str
    fingerprint: str
    expires_at: datetime
    etag: str | None = None
    last_modified: str | None = None


@dataclass(slots=True)
class Board:
    """One list of postings at one source. A spider needs only the first four fields; the rest is its state."""

    source: str
    slug: str
    url: str
    company: str | None = None
    kind: Kind = Kind.ATS
    id: int = 0
    watched: bool = True
    configured: bool = False  # watched because config.toml says so, and for as long as it does
    discovers: bool = False  # a list whose links are to become watched boards; a careers page's always do
    starred: bool = False
    careers_url: str | None = None
    cursor: str | None = None  # where a source that only appends, such as a mailbox, continues from
    validator: CacheValidator | None = None
    outcome: Outcome | None = None
    reason: str | None = None
    listed: int = 0
    had_postings: bool = False
    read_at: datetime | None = None
    good_at: datetime | None = None  # the last readable outcome
    due_at: datetime | None = None
    failing_since: datetime | None = None
    problem: Literal["vacant", "partial", "failing"] | None = None
    problem_seconds: int = 0  # how long the problem has been observed
    fill_rates: dict[str, float] = field(default_factory=dict)
    shortfall: int = 0  # how many of the rows that it declares did not arrive in its last read
    shortfall_reads: int = 0  # how many reads in a row had that same shortfall
    paused: bool = False  # by the user. It is not read, and its postings stay

    @property
    def key(self) -> str:
        return f"{self.source}:{self.slug.casefold()}"

    @property
    def name(self) -> str:
        """The employer's name, which is derived from the slug if the source does not state it."""
        return self.company or name_from_slug(self.source, self.slug)


@lru_cache(maxsize=2**16)
def name_from_slug(source: str, slug: str) -> str:
    """Return the name that stands for a board's employer while its source has not stated one."""
    if re.match(r"[0-9a-fA-F]{8}-", slug):
        return f"{source.title()} employer {slug[:8]}"
    host = re.match(r"(?:careers?|jobs?|karriere|www)\.([\w-]+)\.", slug)
    tenant = re.sub(r"[-_]", " ", host[1] if host else re.split(r"[/@]|\.wd\d", slug)[0])
    return tenant.title() if tenant.islower() else tenant


@dataclass(slots=True)
class Listing:
    """Everything that one read of a board returned.

    This is the item that spiders yield and that every pipeline receives and returns. A very large board yields several
    listings, called batches, with one `read_id`.
    """

    board: Board
    outcome: Outcome
    reason: str | None = None
    postings: list[Posting] = field(default_factory=list, repr=False)
    unreadable: list[str] = field(default_factory=list)  # ids of rows that are listed but made no posting
    has_more: bool = False  # more batches follow, so a posting that is missing here may still be listed
    earlier: list[str] = field(default_factory=list, repr=False)  # ids of the postings in the earlier batches
    withdrawn: list[str] = field(default_factory=list)  # URLs that the source itself calls closed
    discovered: list[Board] = field(default_factory=list)  # boards that this one leads to
    validator: CacheValidator | None = None
    cursor: str | None = None
    status: int | None = None  # the HTTP status behind a failure
    excused: bool = False  # the failure is ours or the host's, and says nothing about the board
    shortfall: int = 0  # how many declared rows did not arrive, although every page was read
    requests: int = 1
    read_at: datetime = field(default_factory=utc_now)
    read_id: UUID = field(default_factory=uuid4, repr=False, compare=False)
    changes: "Changes" = field(init=False, compare=False)  # filled in by the pipelines

    def __post_init__(self) -> None:
        self.changes = Changes(self.board)


class Assessment(NamedTuple):
    """How well a posting suits the present profile."""

    score: int | None
    reasoning: str | None
    to_check: tuple[str, ...]


_NO_ASSESSMENT = Assessment(None, None, ())


@dataclass(slots=True)
class Record:
    """A stored posting: what its source states, the facts extracted from it, and its state.

    `rules.lifecycle` describes the states and the transitions between them.
    """

    id: str
    posting: Posting  # its description is loaded only on request
    board_id: int
    source: str
    kind: Kind
    first_seen_at: datetime
    facts: Facts = field(default_factory=Facts)
    alias: str | None = None  # the id that its URL leads to, where that is not its own
    text_id: str | None = None
    content_key: str | None = None
    sibling_key: str | None = None
    repost_of: str | None = None
    delisted_at: datetime | None = None  # since when no board is known to list it; see `rules.closure.set_listed`
    delisted_reason: DelistedReason | None = None
    closed_at: datetime | None = None  # when it left the user's lists: empty while an application is under way
    filtered: str | None = None
    profile_hash: str = ""  # the profile and lexicon that it was filtered under
    recheck_at: datetime | None = None  # when it may become too old, or its season may be over
    description_pending: bool = False
    text_failures: int = 0
    text_failed_at: datetime | None = None  # when a detail request first failed in a way that may pass
    backlog: bool = False  # from a board's first read or a widened profile, and so not news
    verdict: Verdict | None = None
    score: int | None = None
    fit: int = 0  # from 0 to 100, computed locally: see `rules.fit`
    priority: float = 0  # orders the lists: the score out of 100, whoever gave it, and not rounded
    reasoning: str | None = None
    to_check: tuple[str, ...] = ()  # what is unknown or doubtful, such as "pay not stated"
    criteria_score: int | None = None
    claude_score: int | None = None
    claude_failures: int = 0
    claude_season: str | None = None
    role_tag: str | None = None
    skills_llm: tuple[str, ...] = ()
    decision: Decision | None = None
    skip_reason: SkipReason | None = None
    note: str | None = None
    decided_at: datetime | None = None
    shown_at: datetime | None = None  # by `run`
    sent_at: datetime | None = None  # in a digest
    facts_pending: bool = False  # `facts` has only the link so far, and there is no `sibling_key`

    @property
    def link(self) -> str:
        return self.facts.link.url if self.facts.link else self.posting.url

    @property
    def assessment(self) -> Assessment:
        """The score and its reasons to show. A filtered posting still stores its last ones, which no longer hold."""
        return _NO_ASSESSMENT if self.filtered else Assessment(self.score, self.reasoning, self.to_check)

    @property
    def text_is_unread(self) -> bool:
        """Whether its description could not be fetched, so that no filter or score has taken it into account."""
        return bool(self.text_failures) and (not self.text_id or self.posting.is_excerpt)

    @property
    def season(self) -> str | None:
        return self.facts.season or self.claude_season


@dataclass(frozen=True, slots=True)
class Sighting:
    """The record that one board lists, or used to list, one posting."""

    board_id: int
    row_id: str  # the id of the board's row: the posting's own, unless they were matched through an alias
    posting_id: str
    kind: Kind
    fingerprint: str
    misses: int = 0
    missing_since: datetime | None = None
    lost: bool = False
    suspended: Suspension | None = None  # the board is not being read, so nobody knows whether it still lists this

    @property
    def is_active(self) -> bool:
        return not (self.lost or self.suspended)


@dataclass(slots=True, repr=False)
class Changes:
    """What one listing changes in the store. Each pipeline fills in its part, and the store pipeline writes it all."""

    # Prefilter
    board: Board  # with its state after this read
    changed: list[Record] = field(default_factory=list)  # the rows that are new to this board, or differ
    fingerprints: dict[str, str] = field(default_factory=dict)  # of those rows as the source sent them, by id
    listed: set[str] = field(default_factory=set)  # the row ids of the read so far, if any row changed
    absent: list[Sighting] = field(default_factory=list)  # the rows that the board had, and this listing lacks
    # Dedupe
    added: list[Record] = field(default_factory=list)
    revised: list[Record] = field(default_factory=list)
    new_ids: set[str] = field(default_factory=set)  # of `added`, before any later pipeline removes postings from it
    sightings: list[Sighting] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)  # further ids that lead to postings, with the postings' ids
    old_links: dict[str, set[str]] = field(default_factory=dict)  # of the postings that now have another URL
    # Closure
    missed: list[Sighting] = field(default_factory=list)  # those of `absent` that change, in their new state
    # Store
    closed: int = 0
    is_stored: bool = False

    def __repr__(self) -> str:
        return f"<{len(self.added)} new, {len(self.revised)} changed, {self.closed} closed>"
