"""Reads a directory's rows as boards. Strangers wrote them, so each value is checked."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from jobspiders.errors import InputError
from jobspiders.fetch.private_addresses import private_addresses_allowed
from jobspiders.ingest import watchlist
from jobspiders.items import Board, Kind
from jobspiders.parsing.rows import clean_field
from jobspiders.parsing.tables import Columns, Row, cell_text, read_table
from jobspiders.parsing.urls import Address, address
from jobspiders.patterns import lazy_compile
from jobspiders.rules.addresses import is_private
from jobspiders.spiders.career_sites.ownership import is_tenant
from jobspiders.spiders.registry import catalogue

if TYPE_CHECKING:
    from jobspiders.spiders.base.source_spec import SourceSpec

MAX_ROWS = 2_000_000
MAX_NAME_LENGTH, MAX_URL_LENGTH, MAX_UNKNOWN_SYSTEMS = 120, 500, 300
COLUMNS: Columns = {**watchlist.COLUMNS, "ats": ("ats platform", "platform", "source", "system"), "slug": ()}
_SLUG = lazy_compile(r"\w[\w-]{0,99}")
# Directories give some boards as a bare host, although its ATS can have several sites there. This is the usual one.
_USUAL_PATHS = {
    "avature": "/careers/SearchJobs",
    "cornerstone": "/ux/ats/careersite/1/home?c={tenant}",
    "oracle": "/hcmUI/CandidateExperience/en/sites/CX_1",
}
# Many names were taken from a page's title, or from the first label of a host.
_AROUND_A_NAME = lazy_compile(r"^(?:careers?|jobs|karriere) (?:at|bei|chez) |(?: [-|])? careers$", re.I)
_TAG = lazy_compile(r"</?[a-zA-Z][^<>]*>")
_NO_NAME = lazy_compile(r"apply|careers?|jobs?|home|www|n/?a|none|null|unknown|\W*", re.I)


class RowReader:
    """Turns rows into boards, and counts those that it skips."""

    def __init__(self) -> None:
        self.readable = self.unusable = 0
        self.unknown = Counter[str]()  # rows by ATS, for those that no spider reads
        self.first_unusable: str | None = None  # where it is, and what is wrong with it
        self._spiders = {name: spider for name, spider in catalogue().spiders.items() if spider.kind is Kind.ATS}
        self._allows_private = private_addresses_allowed()

    def boards(self, path: Path) -> Iterator[list[Board]]:
        """Yield each row's boards: none if it is skipped. Raise InputError if the file is not a directory."""
        for number, row in enumerate(read_table(path, COLUMNS, bare="url")):
            if number >= MAX_ROWS:
                raise InputError(f"it has over {MAX_ROWS:,} rows, which is the limit")
            yield self._boards_in(row)
        if not self.readable or self.unusable > self.readable + self.unknown.total():
            example = f" ({self.first_unusable})" if self.first_unusable else ""
            raise InputError(f"{'few' if self.readable else 'none'} of its rows name a board that can be read{example}")

    def _boards_in(self, row: Row) -> list[Board]:
        text, slug, ats = (cell_text(row.values.get(name)).strip() for name in ("url", "slug", "ats"))
        if row.problem or len(text) > MAX_URL_LENGTH:
            self._count_unusable(row, row.problem or "its URL is too long")
            return []
        company = _company(row.values.get("company"))
        # In a list without columns, a line may have a bullet, a Markdown link or several URLs.
        is_plain = " " not in text and text.startswith("http")
        entries = [watchlist.BoardInput(text)] if is_plain else watchlist.inputs_in_line(text)
        found = []
        for entry in entries:
            if board := self._board(row, entry.url, slug, re.sub(r"\W+", "_", ats.lower())[:40]):
                board.company = company or entry.company or board.company
                found.append(board)
        self.readable += len(found)
        return found

    def _board(self, row: Row, url: str, slug: str, ats: str) -> Board | None:
        """Return the board at the URL. The ATS matters only on an employer's own domain, or for a bare slug."""
        at = address(url)
        if at and not self._allows_private and is_private(re.sub(r"^([^:]+):\d+$", r"\1", at.host)):
            self._count_unusable(row, "its URL is a private address")
            return None
        # Directories call some systems by a longer name, such as join_com.
        spider = self._spiders.get(ats.replace("_", "")) or self._spiders.get(ats.partition("_")[0])
        board = (catalogue().board_at(url) if at else None) or (_board_of(spider, url, at, slug) if spider else None)
        if board and board.kind is Kind.ATS and is_tenant(board):
            return board
        if spider or not (ats or at) or (not ats and at and catalogue().owner(at.host)):
            self._count_unusable(row, "its URL names no board" if at else "it has no URL")
        else:
            is_counted = ats in self.unknown or len(self.unknown) < MAX_UNKNOWN_SYSTEMS
            self.unknown[(ats or "careers pages") if is_counted else "others"] += 1
        return None

    def _count_unusable(self, row: Row, why: str) -> None:
        self.unusable += 1
        self.first_unusable = self.first_unusable or f"{row.where}: {why}"


def _board_of(spider: type["SourceSpec"], url: str, at: Address | None, slug: str) -> Board | None:
    """Return this source's board on an employer's own domain, or else the one that the row's slug names."""
    if at and (board := spider.board_on_own_domain(url)):
        return board
    if at and not at.path.strip("/") and (path := _USUAL_PATHS.get(spider.name)):
        return spider.board_on_own_domain(f"https://{at.host}{path.format(tenant=at.host.partition('.')[0])}")
    slug = slug or url  # older files have the slug in place of the URL
    template = getattr(spider, "board_url", "")
    if not _SLUG.fullmatch(slug) or re.findall(r"\{\w+\}", template) != ["{slug}"]:
        return None
    named = address(template.format(slug=slug))
    return spider.board_at(named) if named else None


def _company(value: object) -> str | None:
    name = _AROUND_A_NAME.sub("", (clean_field(_TAG.sub("", cell_text(value)[:MAX_NAME_LENGTH])) or ""))
    return None if _NO_NAME.fullmatch(name) else name
