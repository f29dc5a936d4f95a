"""Reads the text of a Word (docx) file, which is a ZIP archive of XML."""

import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from lxml import etree

MAX_XML_BYTES = 20_000_000
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # a second copy of each text box
_SEPARATORS = {f"{_WORD}p": "\n", f"{_WORD}br": "\n", f"{_WORD}tab": " "}


def word_text(path: Path) -> str:
    """Return the text with a line for each paragraph, or "" if this is no readable Word file."""
    try:
        with ZipFile(path) as archive, archive.open("word/document.xml") as member:
            document = etree.fromstring(member.read(MAX_XML_BYTES), etree.XMLParser(resolve_entities=False))
    except (BadZipFile, KeyError, OSError, EOFError, RuntimeError, zlib.error, etree.XMLSyntaxError):
        return ""
    etree.strip_elements(document, _FALLBACK)
    nodes = document.iter(f"{_WORD}t", *_SEPARATORS)
    return "".join(_SEPARATORS.get(str(node.tag)) or node.text or "" for node in nodes).strip()
