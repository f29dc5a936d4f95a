"""Decodes what sources answer, strictly enough that a cut-off body never passes for a whole one."""

import html
import json
import re
from typing import Any

import msgspec
from lxml import etree
from selectolax.lexbor import LexborHTMLParser, LexborNode

from jobspiders.parsing.limits import check_parts
from jobspiders.parsing.text import parse_html, storable

# Feeds let HTML's entities, line breaks and bare ampersands stray outside CDATA, and characters that XML forbids.
_STRAY = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|<(?=/?(?:br|hr|img)[\s/>])"
    r"|&(?!(?:amp|lt|gt|quot|apos|#(?:[3-9]\d|1[0-2]\d)|#x[2-7][0-9a-fA-F]);)",
    re.S,
)
_LAST = "jobspiders-last"


def read_json(body: bytes) -> Any:
    check_parts(body, b"[{,")
    try:
        return msgspec.json.decode(body)
    except ValueError:
        # Slower, and needs the body again as text, but half a surrogate pair in one row does not lose it the board.
        return json.loads(body.decode("utf-8-sig", "replace"), strict=False)


def read_script_value(script: str, name: str) -> Any:
    """The JSON value that a page's script assigns or passes to `name`, or None if it has none."""
    check_parts(script, "[{,")
    found = re.search(rf"\b{re.escape(name)}\s*(?:=|\|\||\()\s*(?=[\[{{])", script)
    return json.JSONDecoder(strict=False).raw_decode(script, found.end())[0] if found else None


def read_json_field(value: object) -> Any:
    """An optional field that holds JSON as a string, or None if it holds anything else."""
    try:
        return read_json(value.encode(errors="replace")) if isinstance(value, str) else None
    except ValueError:
        return None


def read_xml(body: bytes, root: str) -> etree._Element:
    """The document, if it is whole and its root is `root`. No entity of its own is expanded.

    A tag that is left open nests the rows after it, so look for rows at any depth.
    """
    check_parts(body, b"<=&")
    text = _STRAY.sub(
        lambda found: found[1] or html.escape(found[0]), storable(body.decode("utf-8-sig", "replace"))
    ).strip()
    if not re.search(rf"</{root}\s*>|<{root}\b[^<>]*/>", text[-500:]):
        raise ValueError(f"no whole <{root}> document")
    # A parser that recovers stops without a word at too great a depth, or where a stray tag closes the root.
    before, end, after = text.rpartition(f"</{root}")
    parser = etree.XMLParser(encoding="utf-8", recover=True, resolve_entities=False, huge_tree=True)
    document = etree.fromstring((f"{before}<{_LAST}/>{end}{after}" if end else text).encode(), parser)
    if document is None or etree.QName(document).localname != root.rpartition(":")[2]:
        raise ValueError(f"no <{root}> document")
    if end and document.find(f".//{{*}}{_LAST}") is None:
        raise ValueError("its tags are too tangled to be read to the end")
    etree.strip_elements(document, f"{{*}}{_LAST}")
    return document


def read_html(body: bytes) -> LexborHTMLParser:
    return parse_html(body)


def read_whole_html(body: bytes) -> LexborHTMLParser:
    """A listing that declares no total would pass for a shorter one if it were cut off."""
    if b"</html>" not in body.lower():
        raise ValueError("the page does not end")
    return read_html(body)


def text_at(node: LexborNode | LexborHTMLParser, selector: str) -> str | None:
    found = node.css_first(selector)
    return found.text(separator=" ").strip() or None if found else None


def attribute_at(node: LexborNode | LexborHTMLParser, selector: str, name: str) -> str | None:
    found = node.css_first(selector)
    return found.attributes.get(name) if found else None
