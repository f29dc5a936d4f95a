"""Parses and normalises URLs, as users paste them and as sources link to them."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from jobspiders.patterns import lazy_compile

MAX_URL_LENGTH = 4000
LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")
# Only what is known to be tracking: on an unknown host, any other parameter may be the job's id.
_TRACKING = lazy_compile(
    r"(?:utm_\w*|mc_[ce]id|_hs\w+|_ga|_gl|gclid|[gw]braid|fbclid|msclkid|li_fat_id|mkt_tok|trk|trackingid"
    r"|gh_src|lever-(?:source|origin|via)[^=]*|iis|iisn)(?:=.*)?"
    # These also name where a visitor came from, unless their value could be a job's reference.
    r"|(?:ref|referrer|source|src)=\D*",
    re.I,
)
# Posting ids depend on `_TRACKING`, so it cannot grow. These only give a posting an alias.
_PRESENTATION = lazy_compile(
    r"(?:_?(?:ui_?)?(?:lang|language|locale)(?:_?code)?|lng|hl|culture|sprache|langue|idioma)"
    r"=(?:(?:[a-z]{2}|eng|deu|ger|fra|fre|spa|ita|nld|por)(?:[-_][a-z\d]{2,4})?|english|german|deutsch|french|spanish)?"
    r"|(?:[dy]clid|t[tw]clid|igshid|mibextid|gad_\w+|gclsrc|srsltid|(?:pk|mtm|hsa)_\w+|rx_\w+|ccuid)(?:=.*)?"
    r"|(?:campaign|medium|channel|origin|via|referer|job_?board|(?:job|app)_?source)=\D*"
    r"|(?:ref|referrer|source|src)=(?:linkedin|indeed|glassdoor|google|stepstone|xing|newsletter|email|jb-).*",
    re.I,
)
_PAGE_PLACES = ("", "app", "apply", "application", "content", "description", "main", "top")
_LANDING_PAGE = lazy_compile(
    r"(?:/(?:[a-z]{2}(?:-[a-z]{2})?|about|company|careers?|jobs?|karriere|stellen|vacancies))*", re.I
)
_HOST = lazy_compile(r"(?:[\w-]+\.)+[^\W\d_][\w-]+|\d+(?:\.\d+){3}|localhost|[0-9a-f:]*:[0-9a-f:.]*")


class Address(NamedTuple):
    """A web URL, with its host in lower case. As text it is what sources' patterns are matched against."""

    host: str
    path: str
    query: str
    fragment: str

    def __str__(self) -> str:
        return self.host + self.path + (self.query and f"?{self.query}") + (self.fragment and f"#{self.fragment}")


@lru_cache(maxsize=2048)  # a listing's URLs are read by several steps in turn
def address(url: str) -> Address | None:
    """Parse a web URL, whose scheme may be left out. Return None for anything else."""
    url = url.strip().strip("<>")
    try:
        parts = urlsplit(url if re.match(r"[a-z]+://|mailto:", url, re.I) else f"https://{url.lstrip('/')}")
        host, port = (parts.hostname or "").rstrip("."), parts.port
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or len(url) > MAX_URL_LENGTH or not _HOST.fullmatch(host):
        return None
    return Address(host if port in (None, 80, 443) else f"{host}:{port}", parts.path, parts.query, parts.fragment)


def as_web_url(text: str) -> str | None:
    """Return the URL at the start of what a person typed, with its scheme. Return None if there is none."""
    word = (text.split() or [""])[0].strip("<>")
    if not word.isprintable() or not address(word):
        return None
    return word if "://" in word else None if "@" in word else f"https://{word}"


def is_web_link(url: str) -> bool:
    """Return whether `url` is an http or https URL, and so safe to make clickable."""
    return url.lower().startswith(("http://", "https://")) and address(url) is not None


def without_tracking(at: Address) -> str:
    """Return a normalised form without tracking parameters, which is the same for every link to one page."""
    kept = sorted(pair for pair in at.query.split("&") if pair and not _TRACKING.fullmatch(pair))
    # A fragment such as #/jobs/41 or #job-41 is a route; #apply is a place on the page.
    route = "" if at.fragment.lower() in _PAGE_PLACES else at.fragment
    return str(Address(at.host.removeprefix("www."), unquote(at.path).rstrip("/"), "&".join(kept), route))


def without_presentation(at: Address) -> Address:
    """Return the address without the parameters that only choose a language or credit a referrer."""
    return at._replace(query="&".join(pair for pair in at.query.split("&") if not _PRESENTATION.fullmatch(pair)))


def is_landing_page(at: Address) -> bool:
    """Return whether this is an employer's home or careers page, which many postings can share."""
    return bool(_LANDING_PAGE.fullmatch(without_tracking(at._replace(host=""))))


def is_within(host: str, domain: str) -> bool:
    """Return whether the host is the domain or one of its subdomains."""
    return host == domain or host.endswith(f".{domain}")
