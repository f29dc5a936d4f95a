"""Whose site a page is on, and what its employer is called."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from selectolax.lexbor import LexborHTMLParser

from jobspiders.parsing.responses import attribute_at, text_at
from jobspiders.parsing.rows import tidy_line

if TYPE_CHECKING:
    from tldextract import TLDExtract

_CAREERS = r"(?:careers?|jobs?|karriere|stellenangebote|open (?:positions|roles)|job board|work(?:ing)?|arbeiten)"
_AROUND_A_NAME = re.compile(rf"^{_CAREERS} (?:at|bei|chez|with|@) |^join (?!us|our|the)| {_CAREERS}$", re.I)
_SITE_NAME = 'meta[property="og:site_name"]'
_TITLE_PARTS = re.compile(r"\s[-–—·•]\s|\s?[|:]\s")


@lru_cache(maxsize=4096)
def site_of(host: str) -> str:
    """The domain that an owner registers: "quillmark.co.uk" for "jobs.quillmark.co.uk"."""
    name = host.partition(":")[0]
    parts = _suffixes()(name)
    return host if parts.ipv4 else parts.top_domain_under_public_suffix or ".".join(name.split(".")[-2:])


def site_name(host: str) -> str:
    site = site_of(host)
    return site if site[0].isdigit() and site[-1].isdigit() else site.partition(".")[0]


def names_in(page: LexborHTMLParser) -> list[str]:
    """What may be the employer's name, the likeliest first."""
    parts = (*_parts(attribute_at(page, _SITE_NAME, "content")), *_parts(text_at(page, "title")))
    names = (_AROUND_A_NAME.sub("", part).strip() for part in parts)
    return [name for name in dict.fromkeys(names) if name and not re.fullmatch(_CAREERS, name, re.I)]


def stated_name(page: LexborHTMLParser) -> str | None:
    """A name that cannot be a slogan: the site's own, or the one in a title such as "Careers at Quillmark"."""
    if attribute_at(page, _SITE_NAME, "content"):
        return next(iter(names_in(page)), None)
    named = (re.fullmatch(rf"{_CAREERS} (?:at|bei|chez) (.+)", part, re.I) for part in _parts(text_at(page, "title")))
    return next((found[1] for found in named if found), None)


def _parts(title: str | None) -> list[str]:
    return _TITLE_PARTS.split(tidy_line(title) or "")


@cache
def _suffixes() -> "TLDExtract":
    from tldextract import TLDExtract

    # The list that comes with the library: by default it downloads one.
    return TLDExtract(cache_dir=None, suffix_list_urls=(), include_psl_private_domains=True)
