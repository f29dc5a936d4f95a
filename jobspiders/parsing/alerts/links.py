"""Builds clean job URLs from a mail's links, which can log their owner in. Nothing here makes a request."""

import base64
import json
import re
import zlib
from typing import NamedTuple
from urllib.parse import parse_qs, quote, urlencode

from jobspiders.parsing.urls import Address, address
from jobspiders.patterns import lazy_compile

MAX_TARGET_BYTES = 16 * 1024
_COUNTRY = r"(?:com?\.[a-z]{2}|com|[a-z]{2})"
_JOB_PAGES = {
    "linkedin": r"linkedin\.com/(?:(?:comm/)?jobs/view/(?:[^/?#]*-)?|[^#]*[?&]currentJobId=)(?P<id>\d+)(?![\w-])",
    "indeed": rf"indeed\.{_COUNTRY}/[^#]*[?&]v?jk=(?P<id>[0-9a-f]{{16}})\b",
    "stepstone": r"stepstone\.[a-z]{2}/[^?#]*--(?P<id>\d+)(?:-inline)?\.html",
    "efinancialcareers": r"efinancialcareers(?:-[a-z]+)?\." + _COUNTRY + r"/[^?#]*\.id(?P<id>\d+)",
    "google": rf"google\.{_COUNTRY}/search\?.*[#&]htidocid=(?P<id>[\w%=+/-]+)",
}
_PATTERNS = {portal: lazy_compile(rf"(?:[\w-]+\.)?{page}", re.I) for portal, page in _JOB_PAGES.items()}


class Job(NamedTuple):
    key: str
    url: str


def job_at(at: Address) -> Job | None:
    """Return the portal's job at this address, ignoring tracking parameters."""
    for portal, pattern in _PATTERNS.items():
        if portal in at.host and (found := pattern.match(str(at))):
            job_id = found["id"].replace("%3D", "=").rstrip("=")
            return Job(f"{portal}:{job_id}", _clean_url(portal, found["id"], at))
    return None


def job_behind(link: str) -> Job | None:
    """Return the job that a mail's link leads to, if the link itself identifies it."""
    at = address(link) or address(link.partition("&")[0])  # tracking alone can pass the longest URL that we take
    return job_at(_unwrapped(at) or at) if at else None


def _clean_url(portal: str, job_id: str, at: Address) -> str:
    if portal == "linkedin":
        return f"https://www.linkedin.com/jobs/view/{job_id}/"
    if portal == "indeed":
        return f"https://{at.host}/viewjob?jk={job_id}"
    if portal == "google":
        # Google shows a job only as the chosen one among a search's results.
        search = urlencode({"q": parse_qs(at.query).get("q", ["jobs"])[0]})
        return f"https://{at.host}/search?{search}&ibp=htl;jobs#fpstate=tldetail&htivrt=jobs&htidocid={job_id}"
    page = re.match(r".*(?:\.html|\.id\d+)", at.path, re.I)
    return f"https://{at.host}{quote(page[0] if page else at.path, safe='/%')}"


def _unwrapped(at: Address) -> Address | None:
    """Return the target that Indeed and Google pack into a link. The other senders' redirects are opaque."""
    try:
        if at.host == "cts.indeed.com":
            return address(json.loads(_inflate(at.path.split("/")[2]))["u"])
        if at.host == "notifications.googleapis.com":
            return address(_inflate(parse_qs(at.query)["r"][0]))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error):
        pass
    return None


def _inflate(packed: str) -> str:
    either_header = zlib.MAX_WBITS | 32  # gzip or zlib
    data = base64.urlsafe_b64decode(packed + "==")
    return zlib.decompressobj(either_header).decompress(data, MAX_TARGET_BYTES).decode()
