"""Parses SmartRecruiters' public board, which groups its jobs by place or by department, and its job pages."""

from dataclasses import dataclass, replace
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from jobspiders.items import Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.pages import id_in
from jobspiders.parsing.responses import attribute_at, text_at
from jobspiders.parsing.rows import join, sections, stated_workplace


@dataclass(frozen=True)
class Group:
    """The rows of one group that have just been read, and how to request the remaining ones."""

    heading: str | None
    kind: str | None
    left: int
    more_path: str | None = None
    page: int = 0
    rows: tuple[dict[str, Any], ...] = ()

    @property
    def next_path(self) -> str | None:
        return f"{self.more_path}&page={self.page + 1}" if self.more_path and self.rows and self.left > 0 else None

    def continued(self, node: LexborNode | LexborHTMLParser) -> "Group":
        rows = tuple(map(self._row, node.css("a.js-job-ad-link")))
        return replace(self, rows=rows, left=self.left - len(rows), page=self.page + 1)

    def _row(self, link: LexborNode) -> dict[str, Any]:
        """Return a row in the API's format. Under a department, the line below the title is the place."""
        line = text_at(link, ".job-desc span")
        by_place = self.kind == "location" if self.kind else not line or "," in (self.heading or "")
        return {
            "id": id_in(link.attributes.get("href"), r"/(?P<id>\d{6,})(?:\D|$)"),
            "name": text_at(link, ".job-title"),
            "heading": self.heading,
            "location": {"fullLocation": self.heading if by_place else line},
            "department": {"label": None if by_place else self.heading},
        }


def groups_in(page: LexborHTMLParser) -> list[Group]:
    """Return the groups on a page, each with its first nine jobs. Only a "more" link says what they are grouped by."""
    kind = attribute_at(page, "a.js-more", "data-type")
    return [_group(node, kind) for node in page.css("section.js-group")]


def from_job_page(page: LexborHTMLParser, posting: Posting) -> Posting:
    city, region, country = (_property(page, f"address{part}") for part in ("Locality", "Region", "Country"))
    return replace(
        posting,
        location=posting.location or join(city, region, country),
        description_html=sections((None, part.inner_html) for part in page.css("[itemprop=description]")),
        posted_at=parse_time(_property(page, "datePosted")),
        employment_type=_property(page, "employmentType"),
        workplace=stated_workplace(attribute_at(page, "spl-job-location", "workplacetype")),
        countries=(country or "",),
    )


def _group(node: LexborNode, kind: str | None) -> Group:
    group = Group(text_at(node, ".opening-title"), kind, left=int(node.attributes["data-qty"] or 0)).continued(node)
    if not (more := node.css_first("a.js-more")):
        return group
    link = more.attributes
    path = f"{link['data-more']}?search=&type={link['data-type']}&value={link['data-value']}"
    return replace(group, more_path=path, page=int(link["data-page"] or 0))


def _property(page: LexborHTMLParser, name: str) -> str | None:
    return attribute_at(page, f"[itemprop={name}]", "content") or text_at(page, f"[itemprop={name}]")
