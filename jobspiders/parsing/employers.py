"""Finds the domain that a page belongs to, and the name of its employer."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from selectolax.lexbor import LexborHTMLParser

from jobspiders.parsing.responses import attribute_at, text_at
from jobspiders.parsing.rows import clean_field
from jobspiders.patterns import lazy_compile

if TYPE_CHECKING:
    from tldextract import TLDExtract

_CAREERS = r"(?:careers?|jobs?|karriere|stellenangebote|open (?:positions|roles)|job board|work(?:ing)?|arbeiten)"
_AROUND_A_NAME = lazy_compile(rf"^{_CAREERS} (?:at|bei|chez|with|@) |^join (?!us|our|the)| {_CAREERS}$", re.I)
_SITE_NAME = 'meta[property="og:site_name"]'
_TITLE_PARTS = lazy_compile(r"\s[-–—·•]\s|\s?[|:]\s")


@lru_cache(maxsize=4096)
def site_of(host: str) -> str:
    """Return the registered domain of a host: "quillmark.co.uk" for "jobs.quillmark.co.uk"."""
    name = host.partition(":")[0]
    parts = _suffixes()(name)
    return host if parts.ipv4 else parts.top_domain_under_public_suffix or ".".join(name.split(".")[-2:])


def site_name(host: str) -> str:
    """Return the registered domain without its suffix: "quillmark" for "jobs.quillmark.co.uk"."""
    site = site_of(host)
    return site if site[0].isdigit() and site[-1].isdigit() else site.partition(".")[0]


def names_in(page: LexborHTMLParser) -> list[str]:
    """Return the possible employer names in a page's site name and title, the likeliest first."""
    parts = (*_parts(attribute_at(page, _SITE_NAME, "content")), *_parts(text_at(page, "title")))
    names = (_AROUND_A_NAME.sub("", part).strip() for part in parts)
    return [name for name in dict.fromkeys(names) if name and not re.fullmatch(_CAREERS, name, re.I)]


def stated_name(page: LexborHTMLParser) -> str | None:
    """Return the employer's name if the page states it: as its site name, or in a title like "Careers at Quillmark"."""
    if attribute_at(page, _SITE_NAME, "content"):
        return next(iter(names_in(page)), None)
    named = (re.fullmatch(rf"{_CAREERS} (?:at|bei|chez) (.+)", part, re.I) for part in _parts(text_at(page, "title")))
    return next((found[1] for found in named if found), None)


def _parts(title: str | None) -> list[str]:
    return _TITLE_PARTS.split(clean_field(title) or "")


@cache
def _suffixes() -> "TLDExtract":
    from tldextract import TLDExtract

    # The list that comes with the library: by default it downloads one.
    return TLDExtract(cache_dir=None, suffix_list_urls=(), include_psl_private_domains=True)
