"""Finds the ATS boards that a page embeds or links to."""

import html
import re
from collections.abc import Iterable, Iterator

from selectolax.lexbor import LexborHTMLParser

from jobspiders.items import Board, Kind
from jobspiders.parsing.jobposting import resolve
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.career_sites.links import Anchor
from jobspiders.spiders.career_sites.ownership import Mention, is_tenant
from jobspiders.spiders.registry import catalogue

MAX_CONTEXT_LENGTH, MAX_CONTEXTS = 400, 5
_URL = lazy_compile(r"//[\w-]{1,63}\.[^\s\"'`<>\\)]{4,500}")
_MAILING_LIST = lazy_compile(r"/talent[_-]?(?:community|network|pool)\b", re.I)
_ESCAPED_SLASH = lazy_compile(r"\\+(?:/|u002[fF])")


def ats_board_at(url: str | None) -> Board | None:
    """Return the ATS board at this URL, or None if it is not an employer's board."""
    board = catalogue().board_at(url) if url else None
    return board if board and board.kind is Kind.ATS and is_tenant(board) else None


def mentions_in(url: str, markup: str, page: LexborHTMLParser, links: Iterable[Anchor]) -> list[Mention]:
    """Return every ATS board that the page embeds, links to or names in a script."""
    embedded = [board for board in _embedded(url, markup, page) if board]
    found = [(board, link) for link in links if (board := ats_board_at(link.url))]
    found = [(board, link) for board, link in found if not _MAILING_LIST.search(link.url)]
    linked = [Mention(board, context=_context(link)) for board, link in found[:MAX_CONTEXTS]]
    linked += [Mention(board) for board, _ in found[MAX_CONTEXTS:]]
    return [*(Mention(board, embedded=True) for board in embedded), *linked, *_in_scripts(page)]


def _embedded(url: str, markup: str, page: LexborHTMLParser) -> Iterator[Board | None]:
    for node in page.css("script[src], iframe, meta[http-equiv='refresh' i]"):
        # Consent managers hold a frame's address back in `data-src`.
        source = node.attributes.get("data-src") or node.attributes.get("src") or node.attributes.get("content") or ""
        yield ats_board_at(resolve(url, re.sub(r"(?i)^\d+\s*;\s*url=", "", source)))
    for spider in catalogue().spiders.values():
        if spider.kind is Kind.ATS:
            yield from filter(is_tenant, spider.boards_in(url, markup))


def _in_scripts(page: LexborHTMLParser) -> Iterator[Mention]:
    """Yield the boards named in scripts and attributes. A call to a board's API counts as embedding it."""
    texts = [node.text() for node in page.css("script:not([src])")]
    texts += [
        value or "" for node in page.css("[onclick], [data-url], [data-href]") for value in node.attributes.values()
    ]
    for url in dict.fromkeys(_URL.findall(_ESCAPED_SLASH.sub("/", "\n".join(texts)))):
        if board := ats_board_at(html.unescape(url)):
            yield Mention(board, embedded=bool(re.search(r"\bapi[./]|/embed\b", url)))


def _context(link: Anchor) -> str:
    """Return the link's text, with that of the sentence, card or section around it."""
    words, node = link.text, link.node
    if node is not None and (picture := node.css_first("img[alt]")):
        words += f" {picture.attributes['alt']}"
    around = ""
    for _ in range(3):
        node = node.parent if node is not None else None
        if node is None or node.tag in ("html", "nav", "footer", "header"):
            break
        text = " ".join(node.text(separator=" ").split())
        if len(text) > MAX_CONTEXT_LENGTH:
            break
        around = text
    return _URL.sub("", f"{words} {around}")
