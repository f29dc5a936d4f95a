"""Parses responses, strictly enough that a cut-off body never passes for a whole one.

Scrapy's `response.text` decides the encoding, from the header, the document's own declaration or its bytes.
"""

import codecs
import json
import re
from collections.abc import Iterator
from itertools import chain
from types import SimpleNamespace
from typing import Any, Protocol

import msgspec
from lxml import etree
from selectolax.lexbor import LexborHTMLParser, LexborNode
from w3lib.encoding import html_body_declared_encoding

from jobspiders.parsing.limits import MAX_PAGE_BYTES, OverLimit, check_json, within_xml_limits
from jobspiders.parsing.text import parse_html, strip_control_chars
from jobspiders.patterns import lazy_compile

# Feeds let HTML's entities, line breaks and bare ampersands stray outside CDATA, and characters that XML forbids.
_STRAY = lazy_compile(
    rb"<!\[CDATA\[(.*?)(?:\]\]>|\Z)|<(?=/?(?:br|hr|img)[\s/>])"
    rb"|&(?!(?:amp|lt|gt|quot|apos|#(?:[3-9]\d|1[0-2]\d)|#x[2-7][0-9a-fA-F]);)",
    re.S,
)
# After the first flaw that it recovers from, libxml2 drops every named entity, but keeps those that are numbers.
_ESCAPES = {b"&": b"&#38;", b"<": b"&#60;", b"=": b"&#61;", b"]": b"&#93;"}
_NUMBERS = {b"&amp;": b"&#38;", b"&lt;": b"&#60;", b"&gt;": b"&#62;", b"&quot;": b"&#34;", b"&apos;": b"&#39;"}
_LAST, _PIECE = "jobspiders-last", 2**16
MAX_STRAYS = 500_000


class Response(Protocol):
    """The part of Scrapy's response that is read here. One that is binary, or over 10 MB, has no `text`."""

    @property
    def body(self) -> bytes: ...

    @property
    def text(self) -> str: ...


def text_of(response: Response) -> str:
    """Return the text of a page. Raises ValueError if it is too large or is not text."""
    if len(response.body) > MAX_PAGE_BYTES:
        raise OverLimit(f"more than {MAX_PAGE_BYTES >> 20} MB of HTML")
    if response.body and not hasattr(response, "text"):
        raise ValueError("the response is not text")
    return getattr(response, "text", "")


def read_json(source: Response | bytes) -> Any:
    """Return the JSON value. Like Scrapy's `response.json()`, it tries UTF-8 first, which RFC 8259 prescribes."""
    body = source if isinstance(source, bytes) else source.body
    check_json(body)
    try:
        return msgspec.json.decode(body)
    except ValueError:
        # Slower, and needs the body again as text, but half a surrogate pair in one row does not lose it the board.
        check_json(body, as_text=True)
        return json.loads(getattr(source, "text", None) or body.decode("utf-8-sig", "replace"), strict=False)


def read_script_value(script: str, name: str) -> Any:
    """Return the JSON value that a page's script assigns or passes to `name`, or None if it has none."""
    check_json(script.encode(errors="replace"))
    found = re.search(rf"\b{re.escape(name)}\s*(?:=|\|\||\()\s*(?=[\[{{])", script)
    return json.JSONDecoder(strict=False).raw_decode(script, found.end())[0] if found else None


def read_json_field(value: object) -> Any:
    """Parse an optional field that holds JSON as a string. Return None if it holds anything else."""
    try:
        return read_json(value.encode(errors="replace")) if isinstance(value, str) else None
    except ValueError:
        return None


def read_xml(source: Response | bytes, root: str) -> etree._Element:
    """Parse an XML document, without expanding its own entities. Raise ValueError unless it is a whole `root`.

    A tag that is left open nests the rows after it, so look for rows at any depth.
    """
    body, encoding = _xml_bytes(source)
    tail = body[-_PIECE:].rstrip(b" \t\r\n\0")[-500:]
    if not re.search(rf"</{root}\s*>|<{root}\b[^<>]*/>".encode(), tail):
        raise ValueError(f"no whole <{root}> document")
    # A parser that recovers stops without a word at too great a depth, or where a stray tag closes the root.
    end = body.rfind(f"</{root}".encode())
    escaped = (
        _escape_strays(body, len(body))
        if end < 0
        else chain(_escape_strays(body, end), [f"<{_LAST}/></{root}>".encode()])
    )
    # A piece at a time, since a whole feed as text can take four times its size.
    pieces = within_xml_limits(
        strip_control_chars(each).encode() for each in codecs.iterdecode(escaped, encoding, "replace")
    )
    parser = etree.XMLParser(encoding="utf-8", recover=True, resolve_entities=False, huge_tree=True)
    document = etree.parse(SimpleNamespace(read=lambda size: next(filter(None, pieces), b"")), parser).getroot()
    if document is None or etree.QName(document).localname != root.rpartition(":")[2]:
        raise ValueError(f"no <{root}> document")
    if end >= 0 and document.find(f".//{{*}}{_LAST}") is None:
        raise ValueError("its tags are too tangled to be read to the end")
    etree.strip_elements(document, f"{{*}}{_LAST}")
    return document


def _xml_bytes(source: Response | bytes) -> tuple[bytes, str]:
    """Return the document and its encoding. A feed that is too large to have a `text` is decoded as it is parsed."""
    if not isinstance(source, bytes) and hasattr(source, "text"):
        return source.text.encode(errors="replace"), "utf-8"
    body = source if isinstance(source, bytes) else source.body
    return body, html_body_declared_encoding(body) or "utf-8"


def _escape_strays(body: bytes, end: int) -> Iterator[bytes]:
    """Yield the document with stray characters escaped.

    CDATA is escaped too, so that the remaining "<" and "=" characters count the nodes.
    """
    done = max(0, body.find(b"<"))
    for number, found in enumerate(_STRAY.finditer(body, done, end)):
        if number == MAX_STRAYS:
            raise OverLimit(f"more than {MAX_STRAYS:,} characters and sections to escape")
        if found.end(1) == end:
            raise ValueError("a CDATA section does not end")
        yield from _replaced(body, done, found.start(), _NUMBERS)
        yield from _replaced(body, *found.span(found.lastindex or 0), _ESCAPES)
        done = found.end()
    yield from _replaced(body, done, end, _NUMBERS)


def _replaced(text: bytes, start: int, end: int, table: dict[bytes, bytes]) -> Iterator[bytes]:
    while start < end:
        stop = min(end, start + _PIECE)
        stop = min(end, max(stop, text.find(b";", stop, stop + len("&quot;")) + 1))  # an entity stays in one piece
        piece, start = text[start:stop], stop
        for old, new in table.items():
            piece = piece.replace(old, new)
        yield piece


def read_html(response: Response) -> LexborHTMLParser:
    return parse_html(text_of(response))


def read_whole_html(response: Response) -> LexborHTMLParser:
    """Parse a page that must end in </html>, since a cut-off listing with no total would pass for a shorter one."""
    if "</html>" not in text_of(response).lower():
        raise ValueError("the page does not end")
    return read_html(response)


def is_cut_off(html: str) -> bool:
    """Return whether a page closes its head but not its body. A minifier that drops closing tags drops both."""
    return bool(re.search("(?i)</head>", html)) and not re.search("(?i)</(?:body|html)>", html)


def text_at(node: LexborNode | LexborHTMLParser, selector: str) -> str | None:
    """Return the text of the first element that matches the selector, or None."""
    found = node.css_first(selector)
    return found.text(separator=" ").strip() or None if found else None


def attribute_at(node: LexborNode | LexborHTMLParser, selector: str, name: str) -> str | None:
    """Return an attribute of the first element that matches the selector, or None."""
    found = node.css_first(selector)
    return found.attributes.get(name) if found else None
