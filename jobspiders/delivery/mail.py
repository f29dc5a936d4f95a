"""Sends digests over SMTP."""

import smtplib
import ssl
from binascii import b2a_qp
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from typing import Any

from jobspiders.config import tls
from jobspiders.config.delivery import PASSWORD_VARIABLE, USUAL_PORTS, Email, bare_address
from jobspiders.delivery import rendering
from jobspiders.delivery.cards import one_line
from jobspiders.delivery.layout import Part, Postponed, Refused, Row, Undelivered
from jobspiders.delivery.notices import Notice
from jobspiders.errors import Message, terminal_only
from jobspiders.parsing.urls import LOOPBACK_HOSTS
from jobspiders.store.digests import DeferredMail

# Gmail clips a message at about 102 KB. This is for the encoded rows; the rest is for headers, styles and headings.
MAX_ITEMS_SIZE = 88_000
SMTP_TIMEOUT = 30
# A server may scan a message before it replies. Giving up earlier sends duplicates: RFC 5321, section 4.5.3.2.6.
DATA_TIMEOUT = 600
TOO_LARGE, SHUTTING_DOWN = 552, 421
_IN_CONFIG, _PASSWORD = terminal_only(" in [email]"), Message(PASSWORD_VARIABLE, "the password")


class _SMTP(smtplib.SMTP):
    def data(self, msg: Any) -> tuple[int, bytes]:
        assert self.sock
        self.sock.settimeout(DATA_TIMEOUT)
        reply = super().data(msg)
        self.sock.settimeout(SMTP_TIMEOUT)
        return reply


class _SMTPOverTLS(_SMTP, smtplib.SMTP_SSL):
    pass


class Mail:
    """A connection to the mail server, which is opened when it is first needed."""

    max_items_size, attaches, attaches_to_text = MAX_ITEMS_SIZE, True, True

    def __init__(self, config: Email) -> None:
        self.config = config
        self.host, self.port = config.host or "", config.port or USUAL_PORTS[config.security]
        self.address = bare_address(config.from_address) or ""
        self.deferred: dict[str, tuple[str, str]] = {}  # the last message's id and text, by recipient that was deferred
        self.problems: dict[str, str] = {}  # by recipient
        self._smtp: smtplib.SMTP | None = None

    def size(self, item: Notice | Row) -> int:
        """Return the bytes that an item adds to the encoded message."""
        return len(b2a_qp((rendering.item_html(item) + rendering.item_text(item)).replace("\n", "\r\n").encode()))

    def post(self, part: Part) -> None:
        """Send one message, and note the recipients that the server deferred or refused."""
        message, self.deferred = self._message(part), {}
        with self._connection() as smtp:
            left_out = smtp.send_message(message)
        for recipient, reply in left_out.items():
            is_temporary = reply[0] < 500
            if is_temporary:
                copy = message.as_bytes(policy=policy.SMTPUTF8).decode()
                self.deferred[recipient] = str(message["Message-ID"]), copy
            advice = (
                "It will be sent to that address again." if is_temporary else "Check that address" + _IN_CONFIG + "."
            )
            self.problems[recipient] = (
                f"{self.host} took the digest, but not for {recipient} ({_reply(*reply)}). " + advice
            )

    def retry(self, mail: DeferredMail) -> None:
        """Send a message again to one recipient. Raise Refused if the server now refuses that for good."""
        with self._connection() as smtp:
            try:
                smtp.send_message(message_from_bytes(mail.message.encode(), policy=policy.SMTP), None, [mail.recipient])
            except smtplib.SMTPRecipientsRefused as error:
                [reply] = error.recipients.values()
                kind = Undelivered if reply[0] < 500 else Refused
                raise kind(f"{self.host} answered {_reply(*reply)}.") from None

    def check(self) -> None:
        """Connect, log in and offer the sender, without sending anything."""
        with self._connection() as smtp:
            smtp.ehlo_or_helo_if_needed()
            # A server that needs a login says so only when it is offered a sender.
            code, reply = smtp.mail(self.address)
            if code != 250:
                raise smtplib.SMTPSenderRefused(code, reply, self.address)

    def close(self) -> None:
        if smtp := self._smtp:
            self._smtp = None
            with suppress(OSError):  # what was accepted stays so, however the connection ends
                smtp.quit()
            smtp.close()

    @contextmanager
    def _connection(self) -> Iterator[smtplib.SMTP]:
        """Yield a connection that is encrypted and logged in, and turn its errors into ours."""
        password = self.config.password
        try:
            yield self._smtp or self._connect()
        except (OSError, UnicodeError) as error:
            is_refusal = _is_about_the_message(error)
            if self._smtp and not (is_refusal and _is_open(self._smtp)):  # some servers hang up after a refusal
                self._smtp.close()
                self._smtp = None
            problem = f"{self.host}:{self.port} " + _explain(error)
            is_temporary = isinstance(error, smtplib.SMTPDataError) and error.smtp_code < 500
            refusal = Postponed if is_temporary else Refused
            kind = refusal if is_refusal else Undelivered
            raise kind(problem.replace(password, "…") if password else problem) from None

    def _connect(self) -> smtplib.SMTP:
        security, password = self.config.security, self.config.password
        if password and security == "none" and self.host not in LOOPBACK_HOSTS:
            raise Undelivered(
                "The password is never sent unencrypted. "
                + Message("In [email], set", "Set")
                + ' security to "starttls" or "tls".'
            )
        if security == "tls":
            self._smtp = _SMTPOverTLS(self.host, self.port, timeout=SMTP_TIMEOUT, context=tls.client_context())
        else:
            self._smtp = _SMTP(self.host, self.port, timeout=SMTP_TIMEOUT)
        if security == "starttls":
            self._smtp.starttls(context=tls.client_context())
        if password:
            self._smtp.login(self.config.username or self.address, password)
        return self._smtp

    def _message(self, part: Part) -> EmailMessage:
        """Build the message. No header contains text from a posting."""
        message, sender = EmailMessage(), self.config.from_address
        message["Subject"] = part.subject
        message["From"] = f"jobspiders <{sender}>" if sender == self.address else sender
        message["To"] = ", ".join(self.config.to)
        message["Date"] = formatdate(usegmt=True)
        message["Message-ID"] = make_msgid(domain=self.address.rpartition("@")[2])
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(rendering.as_text(part), cte="quoted-printable")
        message.add_alternative(rendering.as_html(part), subtype="html", cte="quoted-printable")
        if part.attached:
            page = rendering.attachment(part)
            message.add_attachment(page, subtype="html", filename=rendering.ATTACHMENT_NAME, cte="base64")
        return message


def _is_about_the_message(error: Exception) -> bool:
    """Return whether another message might be accepted. A server can refuse a size as soon as it is declared."""
    match error:
        case smtplib.SMTPDataError():
            return error.smtp_code != SHUTTING_DOWN
        case smtplib.SMTPSenderRefused():
            return error.smtp_code == TOO_LARGE
        case smtplib.SMTPRecipientsRefused():
            return all(code == TOO_LARGE for code, _ in error.recipients.values())
    return False


def _is_open(smtp: smtplib.SMTP) -> bool:
    with suppress(OSError):
        return smtp.noop()[0] == 250
    return False


def _explain(error: Exception) -> str:
    match error:
        case ssl.SSLCertVerificationError():
            return (
                f"has a certificate that is not trusted ({error.verify_message}). "
                "Check host" + _IN_CONFIG + ", or name your own authority's file in SSL_CERT_FILE."
            )
        case smtplib.SMTPAuthenticationError() | smtplib.SMTPResponseException(smtp_code=530):
            return (
                f"wants a valid login ({_reply(error.smtp_code, error.smtp_error)}). Check "
                + _PASSWORD
                + ", and username and security"
                + _IN_CONFIG
                + ". Gmail and iCloud take only an app password."
            )
        case smtplib.SMTPRecipientsRefused():
            return f"refused every recipient ({_reply(*next(iter(error.recipients.values())))}). " + Message(
                "Check to in [email].", "Check the addresses."
            )
        case smtplib.SMTPResponseException():
            return f"refused the mail ({_reply(error.smtp_code, error.smtp_error)})."
        case UnicodeError():
            return "cannot be sent this login. Use only ASCII in username and " + _PASSWORD + "."
    return (
        f"cannot be used ({one_line(str(error)).rstrip('.')}). "
        "Check host, port and security" + _IN_CONFIG + ': "starttls" goes with port 587, and "tls" with 465.'
    )


def _reply(code: int, text: bytes | str) -> str:
    return f"{code} {one_line(text.decode(errors='replace') if isinstance(text, bytes) else text)}"
