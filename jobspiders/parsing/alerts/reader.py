"""Tells a job alert from other mail, and reads it with its sender's reader."""

import logging
import re
from collections.abc import Callable
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from email.utils import parseaddr, parsedate_to_datetime
from typing import NamedTuple

from jobspiders.items import Posting
from jobspiders.parsing.alerts import efinancialcareers, google, indeed, linkedin, stepstone
from jobspiders.parsing.alerts.layout import URL, Mail, html_lines, visible
from jobspiders.parsing.alerts.links import job_behind
from jobspiders.parsing.rows import clean_posting

logger = logging.getLogger(__name__)

MAX_MAIL_BYTES = 2 * 2**20  # real digests have about 0.1 MB


class Sender(NamedTuple):
    name: str
    address: str
    read: Callable[[Mail], list[Posting]]
    # Senders also write about other things. This pattern, in the From line or the text, marks what must hold jobs.
    sign: str


SENDERS = (
    Sender("LinkedIn", r"job[\w-]*@(?:\w+\.)?linkedin\.com", linkedin.read, r"jobalerts-|jobs-listings@"),
    Sender("Indeed", r"alert@indeed\.com|.+@(?:jobalert|match)\.indeed\.com", indeed.read, r"@"),
    Sender("Stepstone", r".+@(?:\w+\.)?stepstone\.[a-z]{2}", stepstone.read, r"@jobagent\."),
    Sender(
        "eFinancialCareers",
        r".+@(?:\w+\.)?efinancialcareers\.(?:com|co\.uk|[a-z]{2})",
        efinancialcareers.read,
        r"from [\w ]{0,30}job alert",
    ),
    Sender("Google", r"notify-noreply@google\.com", google.read, r"\A.*(?:job|stellen|emplo|empleo|vacature|lavoro)"),
)


class Alert(NamedTuple):
    sender: str
    sent_at: datetime
    postings: list[Posting]
    problem: str | None = None


def sender_of(raw: bytes) -> Sender | None:
    """Return the known sender of this mail, if any. `raw` may be the headers alone."""
    address = parseaddr(str(BytesHeaderParser().parsebytes(raw[: 2**16]).get("From", ""))[:1000])[1].lower()
    return next((sender for sender in SENDERS if re.fullmatch(sender.address, address)), None)


def read_alert(raw: bytes, now: datetime) -> Alert | None:
    """Parse an alert, or return None for other mail. Only the headers of an oversized mail are read."""
    sender = sender_of(raw)
    if sender is None:
        return None
    sent_at = _sent_at(raw) or now
    if len(raw) > MAX_MAIL_BYTES:
        return Alert(sender.name, sent_at, [], f"it is larger than the limit of {MAX_MAIL_BYTES >> 20} MB")
    try:
        return _read(sender, message_from_bytes(raw, policy=policy.default), sent_at)
    except Exception as error:
        logger.info("Could not read a mail from %s: %s", sender.name, type(error).__name__)  # its text may quote a link
        return Alert(sender.name, sent_at, [], "it is damaged, or its layout is new")


def _read(sender: Sender, message: EmailMessage, sent_at: datetime) -> Alert | None:
    mail = Mail(
        sent_at, [visible(line) for line in _part(message, "plain").splitlines()], html_lines(_part(message, "html"))
    )
    postings = [clean_posting(posting) for posting in sender.read(mail) if posting.title]
    links = {*(line.href for line in mail.lines), *(link for line in mail.text for link in URL.findall(line))}
    missed = {job.key for job in map(job_behind, links) if job} - {posting.source_id for posting in postings}
    if postings:
        return Alert(sender.name, sent_at, postings, f"{len(missed)} of its jobs could not be read" if missed else None)
    words = "\n".join([f"{message['From']} {message['Subject']}", *mail.text, *(line.text for line in mail.lines)])
    if re.search(sender.sign, words, re.I):
        return Alert(sender.name, sent_at, [], "no job was found in it; its layout may be new")
    return None


def _part(message: EmailMessage, subtype: str) -> str:
    part = message.get_body((subtype,))
    return part.get_content() if part else ""


def _sent_at(raw: bytes) -> datetime | None:
    try:
        moment = parsedate_to_datetime(str(BytesHeaderParser().parsebytes(raw[: 2**16])["Date"]))
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
