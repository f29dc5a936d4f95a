"""Guesses which of a site's links lead to postings. Only the linked page can prove that one does."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from jobspiders.parsing.jobposting import resolve
from jobspiders.parsing.responses import attribute_at
from jobspiders.parsing.urls import Address, address, without_tracking
from jobspiders.patterns import lazy_compile


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", text))


GENDERS = lazy_compile(r"\b[mwfdxh]\s?[/|]\s?[mwfdxh](?:\s?[/|]\s?[mwfdx])?\b|\(all genders?\)|\(gn\*?\)", re.I)
OPEN_APPLICATION = lazy_compile(
    r"initiativ\W?bewerbung|(?:unsolicited|speculative|spontaneous|general|open)[ -]application\b(?!s)"
    r"|candidature[ -]spontan|^(?:join[ -](?:our|the)[ -])?talent[ -]?(?:pool|community|network)\W*$",
    re.I,
)
_ROLES = (
    r"engineer|developer|manager|analyst|designer|scientist|intern|specialist|director|lead|officer|consultant"
    r"|assistant|associate|coordinator|architect|technician|executive|representative|administrator|accountant|counsel"
    r"|recruiter|researcher|writer|operator|driver|nurse|trainee|apprentice|stagiaire|(?:product|process) owner"
    r"|clerk|editor|advis[eo]r|supervisor|planner|mechanic|electrician|teacher|therapist|chef|controller|programmer"
    r"|tester|strategist|receptionist|worker|praktikant(?:in)?|werkstudent(?:in)?|\w*(?:kauf(?:mann|frau)|fachkraft)"
    r"|\w*(?:entwickler|ingenieur|leiter|berater|mitarbeiter|techniker|bearbeiter|referent|buchhalter)(?:in)?"
)
ROLE = lazy_compile(rf"\b(?:{_ROLES}|head of|praktik\w+|werkstud\w+)\b", re.I)
# "Data Engineer II, Leeds" is a job's title; "Developer blog" only holds a role.
JOB_TITLE = lazy_compile(rf"^head of |\b(?:{_ROLES})(?: [IV\d]{{1,3}})?(?:$|\s?[,(/|*:–—]| - | für )", re.I)
_JOBS = (
    r"jobs?|careers?|karriere|stellen?(?:angebote?|anzeigen?|markt|b(?:ö|oe)rse|ausschreibung(?:en)?)?|positions?"
    r"|job(?:angebote?|b(?:ö|oe)rse|board|search|suche|details?|offers?)|openings?|vacanc(?:y|ies)|vacatures?|roles"
    r"|opportunities|emplois?|carri[eè]res?|recrutement|empleos?|vagas?|hiring|internships?|praktika"
)
_JOB_WORD = lazy_compile(rf"(?<![^\W_])(?:{_JOBS}|join[ -]?(?:us|our[ -]team)|work[ -](?:with|for)[ -]us)(?![^\W\d_])")
_ONE_JOB = lazy_compile(r"\b(?:job|position|opening|vacancy|stelle|stellenangebot|stellenanzeige)\W*$", re.I)
_LIST_FILLERS = _words(
    "all alle open offene current aktuelle our unsere see view browse explore search results list listing listings "
    "board overview index html htm php aspx we re are the available offres d"
)
# A path is refused only if it is made of these alone: /jobs/privacy-engineer is a job.
_NEVER = _words(
    "privacy datenschutz datenschutzerklaerung datenschutzhinweise imprint impressum login logout signin signup "
    "sign register terms cookie cookies agb contact kontakt faq faqs benefits perks culture values alert alerts "
    "saved account apply application bewerben bewerbung feed rss share print legal blog news stories"
)
_NEVER_FILLERS = _words("policy notice statement applicant candidate our and us in up of use job html php")
_ELSEWHERE = lazy_compile(
    r"/(?:blog|news|press|events|stories|magazine?|docs|login|auth|cdn-cgi)(?:/|-\d)|/(?:story|post)[-/]\d"
)
_FILE = lazy_compile(r"\.(?:pdf|docx?|xlsx?|zip|jpe?g|png|gif|svg|webp|ico|mp[34]|css|js|json|xml|rss|ics|txt)$")
# WordPress links to a post as ?p=1234.
_PAGE_NUMBER = lazy_compile(
    r"p=\d\d?|(?:pg|paged|seite|start|startrow|offset|from|[^=]*page(?:[_-]?(?:number|num|no|nr|index))?(?:\]|%5d)?)=\d+",
    re.I,
)
_PAGE_FOLDER = lazy_compile(r"/(?:page|seite)/\d+/?$", re.I)
_ID = lazy_compile(r"(?<!\d)(?!20\d\d(?!\d))\d{3,}|/\d+(?:[-/]|$)|[0-9a-f]{8}-[0-9a-f]{4}|id=\w")
_LANGUAGE = lazy_compile(r"^/(?:en|de|fr|es|it|nl|pt|pl|sv|da|fi|no|cs|ja|zh|ko)(?:[-_][a-z]{2})?(?=/|$)", re.I)


class LinkKind(IntEnum):
    """What a link probably leads to, in the order of following."""

    LIST = 0
    JOB = 1
    OTHER = 2
    OUTSIDE = 3  # worded as a job, but outside the careers section


class Anchor(NamedTuple):
    url: str
    text: str = ""
    node: LexborNode | None = None


def anchors(page: LexborHTMLParser, url: str) -> Iterator[Anchor]:
    """Yield the page's links and frames, with absolute URLs."""
    base = resolve(url, attribute_at(page, "base[href]", "href") or "") or url
    for node in page.css('a[href], link[rel="next"], iframe[src]'):
        if target := resolve(base, node.attributes.get("href") or node.attributes.get("src") or ""):
            yield Anchor(target, " ".join(node.text(separator=" ").replace("\xad", "").split())[:300], node)


def page_key(url: str) -> str:
    """Return a key that is the same for every link to a page, in any of the site's languages."""
    at = address(url)
    return without_tracking(at._replace(path=_LANGUAGE.sub("", at.path))) if at else url


def unpaged(url: str) -> str:
    """Return the URL without its page number."""
    parts = urlsplit(url)
    query = "&".join(pair for pair in parts.query.split("&") if not _PAGE_NUMBER.fullmatch(pair))
    return parts._replace(path=_PAGE_FOLDER.sub("", parts.path), query=query).geturl()


def is_in_job_folder(url: str) -> bool:
    """Return whether the URL is in a folder like /jobs/, which holds little else, unlike /careers/."""
    folder = urlsplit(url).path.lower().rstrip("/").rpartition("/")[0].rpartition("/")[2]
    return _names_a_list(folder) and not re.match("[ck]arri|career", folder)


def link_kind(anchor: Anchor, start: Address) -> LinkKind | None:
    """Return the kind of a link within the site whose careers page is at `start`, or None to ignore it."""
    at = address(anchor.url)
    if at is None:
        return None
    path, query = unquote(at.path).lower(), at.query.lower()
    last = path.rstrip("/").rpartition("/")[2]
    if _is_never_a_job(path, last) or OPEN_APPLICATION.search(anchor.text) or OPEN_APPLICATION.search(last):
        return None
    if GENDERS.search(anchor.text):
        return LinkKind.JOB
    on_job_host = bool(_JOB_WORD.fullmatch(at.host.partition(".")[0]))
    folder = start.path.lower().rstrip("/")
    is_inside = bool(folder) and at.host == start.host and f"{path}/".startswith(f"{folder}/")
    if not (on_job_host or is_inside or _JOB_WORD.search(f"{path}#{at.fragment.lower()}")):
        if _names_a_list(anchor.text.lower()) and not _switches_language(anchor):
            return LinkKind.LIST
        return LinkKind.OUTSIDE if JOB_TITLE.search(anchor.text) else None
    return _kind_on_job_path(anchor, at, path, last, query)


def _switches_language(anchor: Anchor) -> bool:
    node = anchor.node
    return bool(node and node.attributes.get("hreflang") and len(anchor.text) < 12) or bool(
        re.fullmatch(r"EN|DE|FR|ES|IT|NL|English|Deutsch|Français", anchor.text)
    )


def _kind_on_job_path(anchor: Anchor, at: Address, path: str, last: str, query: str) -> LinkKind | None:
    if _switches_language(anchor):
        return None
    is_paged = _PAGE_FOLDER.search(path) or any(map(_PAGE_NUMBER.fullmatch, query.split("&")))
    if is_paged or (anchor.node and anchor.node.attributes.get("rel") == "next"):
        return LinkKind.LIST
    if not last or _names_a_list(last):
        if re.search(r"(?:id|job|stelle|position|\bp)=\w", query) or _ID.search(at.fragment):
            return LinkKind.JOB
        # Any other parameter narrows the list that we read whole.
        if "?" in page_key(anchor.url):
            return LinkKind.OTHER if JOB_TITLE.search(anchor.text) else None
        return LinkKind.LIST
    if _ID.search(f"{path}?{query}".rstrip("?")):
        return LinkKind.JOB
    is_list = _names_a_list(anchor.text.lower()) and not _ONE_JOB.search(anchor.text)
    return LinkKind.LIST if is_list else LinkKind.OTHER


def _names_a_list(words: str) -> bool:
    rest, found = _JOB_WORD.subn(" ", words)
    return bool(found) and _words(rest) <= _LIST_FILLERS


def _is_never_a_job(path: str, last: str) -> bool:
    words = _words(last)
    return bool(_FILE.search(path) or _ELSEWHERE.search(path) or (words & _NEVER and words <= _NEVER | _NEVER_FILLERS))
