"""Turns the URLs and company names that the user gives into watched boards."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from importlib.resources import as_file, files
from pathlib import Path
from typing import NamedTuple, Protocol, cast

from sqlalchemy import Connection

from jobspiders.config import Config
from jobspiders.errors import InputError, terminal_only
from jobspiders.ingest.directory import boards_of_companies
from jobspiders.items import Board, Kind, Posting
from jobspiders.parsing.employers import site_name
from jobspiders.parsing.rows import clean_field
from jobspiders.parsing.tables import Columns, Usage, cell_text, read_table
from jobspiders.parsing.tables.headings import COMPANY
from jobspiders.parsing.urls import address, without_tracking
from jobspiders.patterns import lazy_compile
from jobspiders.rules.identity import company_key
from jobspiders.rules.sources import Sources
from jobspiders.store import boards, discovery, scouting

LISTS, CAREERS = "github", "careers"
SINGLE_EMPLOYERS = "single-employers.csv"  # those with a system of their own, which directories of ATSs leave out
COLUMNS: Columns = {
    "url": (
        *("job board", "board", "board url", "careers url", "careers page", "careers", "job url"),
        lazy_compile(r"(?:career|job|board|ats|hiring|karriere|stellen)\w*(?:url|link|page|site|seite|board|portal)s?"),
        *("link", "website", "domain", lazy_compile(r"\w+(?:url|link|website|domain)")),
    ),
    "company": (*COMPANY, "name"),
}
_BULLET = lazy_compile(r"\A(?:[-*+•–·]|\d{1,4}[.)])\s+(?:\[[ xX]\]\s+)?")
_MARKDOWN_LINK = lazy_compile(r"\[(?P<label>[^\[\]]{0,80})\]\((?P<url>https?://[^\s()]+)\)")
_LINK = lazy_compile(r'https?://[^\s<>"]+', re.I)
_SHARED_HOST = lazy_compile(r"(?:www|jobs|(?:job-)?boards|careers|apply|ats|api|app|help)\.|[^.]+\.[^.]+$")
_BLANK = lazy_compile(r"\W*(?:n/?a|none|null|tbd|unknown)?\W*", re.I)
_NAME = lazy_compile(r"(?!.*(?:://|@|\.\S+/))(?=.*[^\W\d_]).{1,80}")
_SITE = lazy_compile(r"https?://\S.*|(?:[\w-]+\.)+[^\W\d_]{2,}(?::\d+)?(?:[/?#]\S*)?", re.I)


class HasBoards(Protocol):
    """A spider whose boards are fixed, or come from the config."""

    def own_boards(self, config: Config) -> list[Board]: ...


class BoardInput(NamedTuple):
    """One thing that the user asked to watch. `url` may also be a bare domain or a company's name."""

    url: str
    company: str | None = None
    line: int | None = None
    problem: str | None = None


@dataclass
class Resolved:
    """The user's inputs, split into recognised boards, company names to look up, and unusable entries."""

    boards: list[Board] = field(default_factory=list)
    names: list[BoardInput] = field(default_factory=list)
    misses: list[BoardInput] = field(default_factory=list)


class Added(NamedTuple):
    new: list[Board]
    known: int


def inputs_in_file(path: Path, usage: Usage | None = None) -> Iterator[BoardInput]:
    """Yield the entries in a file that lists boards or companies."""
    for row in read_table(path, COLUMNS, bare="url", usage=usage):
        url, company = (_cell(row.values.get(name)) for name in COLUMNS)
        if row.problem:
            yield BoardInput(url or company or "", company, row.line, row.problem)
        elif text := url or company:
            yield from (
                entry._replace(company=company or entry.company, line=row.line) for entry in inputs_in_line(text)
            )


def inputs_in_line(text: str) -> list[BoardInput]:
    """Return every link or domain in a line that the user typed or pasted, or else the line as a company's name."""
    text = _BULLET.sub("", text.strip())
    labels = {link["url"]: link["label"] for link in _MARKDOWN_LINK.finditer(text)}
    words = re.split(r"[,;|]?\s+|[,;|](?=https?://)", _MARKDOWN_LINK.sub(r" \g<url> ", text).strip())
    urls = [_link_in(word) or word for word in words if _link_in(word) or (_SITE.fullmatch(word) and "/" in word)]
    if all(map(_SITE.fullmatch, words)):
        urls = [_link_in(word) or word for word in words]
    return [BoardInput(url, _company_in(labels.get(url, ""))) for url in urls] or [BoardInput(text)]


def _link_in(word: str) -> str | None:
    """Return the URL without the brackets or punctuation of the sentence around it."""
    found = _LINK.search(word)
    return found[0].rstrip(".,;:!)]'*`") if found else None


def _company_in(label: str) -> str | None:
    """Return a Markdown link's label if it can be a company's name, as "Careers" and a URL cannot."""
    is_generic = re.search(r"(?i)\b(?:careers?|jobs?|link|here|apply|board|open\w*|website)\b", label)
    return label.strip("*_ ") if _NAME.fullmatch(label) and not _SITE.fullmatch(label) and not is_generic else None


def careers_page(url: str) -> Board | None:
    """Return a board for the careers page at `url`, or None if that is not a web address."""
    url = url.strip().strip("<>")
    at = address(url) if _SITE.fullmatch(url) else None
    if at is None:
        return None
    scheme = "http" if url.lower().startswith("http://") else "https"
    # A board that has no company is named after the start of its slug.
    return Board(CAREERS, f"{site_name(at.host)}@{without_tracking(at)}", f"{scheme}://{at}", kind=Kind.PAGE)


def resolve(
    inputs: Iterable[BoardInput], sources: Sources, forced: Callable[[str], Board | None] | None = None
) -> Resolved:
    """Work out each input's board from its URL alone. `forced` replaces the detection of the source."""
    result = Resolved()
    for entry in inputs:
        if entry.problem:
            result.misses.append(entry)
        elif (
            board := forced(entry.url) if forced else sources.board_at(entry.url) or _employers_page(entry.url, sources)
        ):
            board.company = entry.company or board.company
            result.boards.append(board)
        elif not forced and not _SITE.fullmatch(entry.url) and _NAME.fullmatch(entry.url):
            result.names.append(entry)
        else:
            result.misses.append(entry._replace(problem=f"no known board at {entry.url[:200] or 'an empty URL'}"))
    return result


def watch(db: Connection, found: Collection[Board]) -> Added:
    """Start watching these boards. Return the new ones, and how many were already watched."""
    new = boards.add(db, found)
    boards.resume(db, (board.key for board in found))
    scouting.keep_watched(db, (board.key for board in found))
    return Added(new, len({board.key for board in found}) - len(new))


def add(db: Connection, inputs: Iterable[BoardInput], sources: Sources) -> Added:
    """Watch the boards that can be recognised without sending a request."""
    return watch(db, resolve(inputs, sources).boards)


def with_known_companies(db: Connection, found: list[Board]) -> list[Board]:
    """Return the boards with their stored company names, so that a careers page's guess renames nothing."""
    known = boards.by_keys(db, (board.key for board in found))
    return [replace(board, company=known[board.key].company) if board.key in known else board for board in found]


def bundled_boards(name: str, sources: Sources) -> list[Board]:
    """Return the boards in one of the lists that ship with jobspiders."""
    with as_file(files("jobspiders") / "data" / name) as path:
        return resolve(inputs_in_file(path), sources).boards


def match_company_names(db: Connection, names: list[BoardInput], sources: Sources) -> Resolved:
    """Return the boards of these companies in the store, the starter list or the directory, and the other names."""
    if not names:
        return Resolved()
    wanted, known, result = {company_key(entry.url) for entry in names}, defaultdict(list), Resolved()
    starters = bundled_boards("starter-boards.csv", sources) + bundled_boards(SINGLE_EMPLOYERS, sources)
    for board in (*discovery.of_companies(db, lambda company: company_key(company) in wanted), *starters):
        known[company_key(board.company or "")].append(replace(board, watched=True))
    listed = boards_of_companies(db, {entry.url for entry in names if not known[company_key(entry.url)]})
    for entry in names:
        found = known[company_key(entry.url)] or listed[entry.url].certain
        # A careers page that has handed over to an ATS is not to be watched again.
        result.boards += [board for board in found if board.kind is Kind.ATS] or found
        result.names += [] if found else [entry]
    return result


def watch_lists(db: Connection, sources: Sources, config: Config | None = None) -> list[Board]:
    """Watch the public internship lists, and from their next read on, the boards that they link to."""
    spider = cast(HasBoards, sources.by_name[LISTS])
    lists = [replace(board, discovers=True) for board in spider.own_boards(config or Config())]
    boards.add(db, lists)
    stored = list(boards.by_keys(db, (board.key for board in lists)).values())
    for board in stored:
        boards.change(db, board.id, validator=None)  # an unchanged list names no boards
    return [replace(board, validator=None) for board in stored]


def find(db: Connection, reference: str, sources: Sources) -> Board:
    """Return the watched board with this URL, slug or company. Raise InputError unless exactly one matches."""
    named, wanted = sources.board_at(reference), reference.casefold()
    found = [
        board
        for board in boards.watched(db)
        if (named and named.key == board.key)
        or wanted in (board.url.casefold(), board.slug.casefold(), board.name.casefold())
    ]
    if len(found) > 1:
        raise InputError(f'"{reference}" matches {", ".join(board.url for board in found)}. Give one of these URLs.')
    if not found:
        raise InputError(
            f'"{reference}" is not watched.' + terminal_only(" `jobspiders boards list` shows the boards that are.")
        )
    return found[0]


def _cell(value: object) -> str | None:
    text = clean_field(cell_text(value))
    return None if text is None or _BLANK.fullmatch(text) else text


def _employers_page(url: str, sources: Sources) -> Board | None:
    """Return a careers page for `url`, unless it is on a job site or is a page that an ATS's customers share.

    The page of one job or one customer is accepted, because it may lead to the board.
    """
    page, at = careers_page(url), address(url)
    if page is None or at is None:
        return None
    if sources.owner(at.host) and _SHARED_HOST.match(at.host) and not sources.job_at(url):
        return None
    link = sources.link(Posting("", "", page.url), CAREERS)
    return None if link and link.link_class in ("aggregator", "linkedin") else page
