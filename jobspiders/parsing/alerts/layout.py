"""Splits a mail into lines. Labels follow the account's language, so readers rely on links and position."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from selectolax.lexbor import LexborNode

from jobspiders.parsing.text import parse_html, strip_control_chars
from jobspiders.patterns import lazy_compile

URL = lazy_compile(r"https?://[^\s<>\"]+")
# Senders pad their previews with these, and put them inside words to stop phones from making links.
_INVISIBLE = lazy_compile("[\u200b\u200c\u2060\ufeff\u034f\u00ad]")
_BLOCKS = frozenset(("p", "div", "td", "th", "li", "tr", "table", "br", "h1", "h2", "h3", "h4", "h5", "h6"))
_FONT_SIZE = lazy_compile(r"font-size:\s*(\d+)")


@dataclass(frozen=True)
class Line:
    """One visible line of the HTML part."""

    text: str
    tag: str  # of the element that holds its first words
    size: int | None  # that element's own font size
    href: str
    anchor: int  # the same for all lines within one link; 0 outside links
    icon: str | None  # the `alt` of a picture just before it


@dataclass(frozen=True)
class Mail:
    sent_at: datetime
    text: list[str]  # the lines of the text part, blank ones included
    lines: list[Line]


def visible(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", strip_control_chars(text)).split())


def paragraphs(lines: list[str]) -> list[list[str]]:
    return [block.split("\n") for block in re.split(r"\n{2,}", "\n".join(lines).strip()) if block]


def html_lines(markup: str) -> list[Line]:
    tree = parse_html(markup)
    tree.strip_tags(["head", "script", "style"])
    lines, icon = [], None
    run: list[tuple[LexborNode, LexborNode | None]] = []
    for node, anchor in _walk(tree.root):
        if node and node.tag == "-text":
            if run or visible(node.text()):
                run.append((node, anchor))
            continue
        if run:
            lines.append(_line(run, icon))
            run, icon = [], None
        if node and node.tag == "img":
            icon = node.attributes.get("alt") or ""
    return lines


def _walk(root: LexborNode | None) -> Iterator[tuple[LexborNode | None, LexborNode | None]]:
    """Yield each text and image with the link around it, and None wherever a line ends."""
    stack: list[tuple[LexborNode | None, LexborNode | None]] = [(None, None), (root, None)]
    while stack:
        node, anchor = stack.pop()
        if node is None or node.tag in ("-text", "img"):
            yield node, anchor
        elif node.is_element_node:
            inside = [(child, node if node.tag == "a" else anchor) for child in node.iter(include_text=True)]
            edge = [(None, None)] if node.tag in _BLOCKS else []
            stack += [*edge, *reversed(inside), *edge]


def _line(run: list[tuple[LexborNode, LexborNode | None]], icon: str | None) -> Line:
    holder = run[0][0].parent
    assert holder is not None
    anchor = next((anchor for node, anchor in run if anchor and visible(node.text())), None)
    size = _FONT_SIZE.search(holder.attributes.get("style") or "")
    return Line(
        text=visible("".join(node.text() for node, _ in run)),
        tag=holder.tag or "",
        size=int(size[1][:4]) if size else None,
        href=(anchor.attributes.get("href") or "").strip() if anchor else "",
        anchor=anchor.mem_id if anchor else 0,
        icon=icon,
    )
