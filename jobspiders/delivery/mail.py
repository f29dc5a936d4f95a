"""Sends digests over SMTP."""

import smtplib
import ssl
from binascii import b2a_qp
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

from jobspiders.config.delivery import PASSWORD_VARIABLE, USUAL_PORTS, Email, bare_address
from jobspiders.delivery import rendering
from jobspiders.delivery.cards import one_line
from jobspiders.delivery.notices import Notice
from jobspiders.delivery.parts import Digest, Part, Row, Undelivered, divide

# Gmail clips a message at about 102 KB. This is for the encoded rows; the rest is for headers, styles and headings.
ROOM = 88_000
TIMEOUT = 30
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class Mail:
    def __init__(self, config: Email) -> None:
        self.config = config
        self.host, self.port = config.host or "", config.port or USUAL_PORTS[config.security]
        self.address = bare_address(config.from_address) or ""

    def send(self, digest: Digest, accepted: Callable[[Part], None]) -> list[str]:
        refused: set[str] = set()
        with self._session() as smtp:
            for part in divide(digest, ROOM, _size, attach=True):
                refused.update(smtp.send_message(self._message(part)))
                accepted(part)
        return [f"{self.host} took the digest, but not for {each}. Check that address in [email]." for each in refused]

    def check(self) -> None:
        with self._session() as smtp:
            smtp.ehlo_or_helo_if_needed()
            # A server that needs a login says so only when it is offered a sender.
            code, reply = smtp.mail(self.address)
            if code != 250:
                raise smtplib.SMTPSenderRefused(code, reply, self.address)

    @contextmanager
    def _session(self) -> Iterator[smtplib.SMTP]:
        """Connected, encrypted and logged in."""
        security, password = self.config.security, self.config.password
        if password and security == "none" and self.host not in _THIS_MACHINE:
            raise Undelivered(
                'The password is never sent unencrypted. In [email], set security to "starttls" or "tls".'
            )
        try:
            with closing(self._connect()) as smtp:
                if security == "starttls":
                    smtp.starttls(context=ssl.create_default_context())
                if password:
                    smtp.login(self.config.username or self.address, password)
                yield smtp
                with suppress(OSError):  # what was accepted stays so, however the server takes its leave
                    smtp.quit()
        except (OSError, UnicodeError) as error:
            problem = f"{self.host}:{self.port} {_explain(error)}"
            raise Undelivered(problem.replace(password, "…") if password else problem) from None

    def _connect(self) -> smtplib.SMTP:
        if self.config.security == "tls":
            return smtplib.SMTP_SSL(self.host, self.port, timeout=TIMEOUT, context=ssl.create_default_context())
        return smtplib.SMTP(self.host, self.port, timeout=TIMEOUT)

    def _message(self, part: Part) -> EmailMessage:
        """No header holds a word from a posting."""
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


def _size(item: Notice | Row) -> int:
    return len(b2a_qp((rendering.item_html(item) + rendering.item_text(item)).replace("\n", "\r\n").encode()))


def _explain(error: Exception) -> str:
    match error:
        case ssl.SSLCertVerificationError():
            return (
                f"has a certificate that is not trusted ({error.verify_message}). "
                "Check host in [email], or name your own authority's file in SSL_CERT_FILE."
            )
        case smtplib.SMTPAuthenticationError() | smtplib.SMTPResponseException(smtp_code=530):
            return (
                f"wants a valid login ({_reply(error.smtp_code, error.smtp_error)}). Check {PASSWORD_VARIABLE}, "
                "and username and security in [email]. Gmail and iCloud take only an app password."
            )
        case smtplib.SMTPRecipientsRefused():
            return f"refused every recipient ({_reply(*next(iter(error.recipients.values())))}). Check to in [email]."
        case smtplib.SMTPResponseException():
            return f"refused the mail ({_reply(error.smtp_code, error.smtp_error)})."
        case UnicodeError():
            return f"cannot be sent this login. Use only ASCII in username and {PASSWORD_VARIABLE}."
    return (
        f"cannot be used ({one_line(str(error)).rstrip('.')}). "
        'Check host, port and security in [email]: "starttls" goes with port 587, and "tls" with 465.'
    )


def _reply(code: int, text: bytes | str) -> str:
    return f"{code} {one_line(text.decode(errors='replace') if isinstance(text, bytes) else text)}"
