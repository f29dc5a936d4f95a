"""Remove what may be secret from the links of a posting that the user imported.

A link from a spreadsheet or a mail can log its holder in. Secrets go by any name, so only the parameters that are
known to identify a job are kept.
"""

import html
import re
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode, urlsplit, urlunsplit

import msgspec

from jobspiders.items import Record
from jobspiders.parsing.urls import is_within
from jobspiders.patterns import lazy_compile

_JOB_PARAMETER = lazy_compile(
    r"(?:gh|ashby|current|career)?(?:job|jobreq|req|requisition|posting|position|vacancy|opening|opportunity|offer|stelle)"
    r"(?:id|no|nr|number|code|ref)?|(?:gh|ashby)?j?id|v?jk|for|company|org|cws|rid|cid|ccid|partnerid|siteid|careerns|lang"
)
_JOB_VALUE = lazy_compile(r"[\w.-]{1,40}")
_JOB_ROUTE = lazy_compile(r"[/!]*(?:job|position|vacanc|opening|career)[\w/=-]*", re.I)
_SECRET_PATH = lazy_compile(
    r"/(?:(?:access|auth|login)?[-_]?tokens?|o?auth|sso|(?:auto|magic)?[-_]?(?:login|signin)|magic(?:[-_]?link)?|invit(?:e|ation)s?"
    r"|sessions?|secret|private|verify|reset|unsubscribe)[/=][^/]{6}|eyJ[\w-]+\.[\w-]+",
    re.I,
)
_LINK = lazy_compile(r"""https?://[^\s"'<>]+""", re.I)


def public_link(url: str) -> str:
    """Return `url` without a login, a session, or any parameter that does not identify the job."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    host = parts.netloc.rpartition("@")[2]
    if _SECRET_PATH.search(parts.path):
        return urlunsplit((parts.scheme, host, "/", "", ""))
    query = urlencode([(name, value) for name, value in parse_qsl(parts.query) if _names_the_job(host, name, value)])
    route = parts.fragment.partition("?")[0]
    is_job_route = _JOB_ROUTE.fullmatch(route) and not _SECRET_PATH.search(route)
    return urlunsplit((parts.scheme, host, re.sub(r";[^/]*", "", parts.path), query, route if is_job_route else ""))


def with_public_links(record: Record) -> Record:
    """Return a copy of an imported posting with every link made safe to publish, and any other posting as it is."""
    if record.source != "import":
        return record
    posting, facts, link, pay = record.posting, record.facts, record.facts.link, record.facts.pay
    posting = replace(
        posting,
        source_id=record.id,  # an imported row's own id is its URL
        url=public_link(posting.url),
        apply_url=posting.apply_url and public_link(posting.apply_url),
        description_html=posting.description_html and _in_text(posting.description_html),
    )
    facts = msgspec.structs.replace(
        facts,
        link=link and link._replace(url=public_link(link.url)),
        pay=pay and replace(pay, evidence=_in_text(pay.evidence)),
        evidence={name: _in_text(words) for name, words in facts.evidence.items()},
    )
    return replace(record, posting=posting, facts=facts)


def _names_the_job(host: str, name: str, value: str) -> bool:
    if name == "token" and is_within(host, "greenhouse.io"):  # its embedded pages call the job's number that
        return value.isdecimal()
    return bool(_JOB_PARAMETER.fullmatch(re.sub(r"[-_]", "", name.lower())) and _JOB_VALUE.fullmatch(value))


def _in_text(text: str) -> str:
    return _LINK.sub(lambda link: html.escape(public_link(link[0].replace("&amp;", "&"))), text)
