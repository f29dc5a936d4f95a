"""The sections of config.toml that say where matches go, and the secrets that go with them."""

import os
import re
from dataclasses import dataclass
from typing import Literal

from jobspiders.config.loader import InvalidKey
from jobspiders.patterns import lazy_compile

PASSWORD_VARIABLE = "JOBSPIDERS_SMTP_PASSWORD"
APPRISE_VARIABLE = "JOBSPIDERS_APPRISE_URLS"
USUAL_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_ADDRESS = r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w.-]+"
_MAILBOX = lazy_compile(rf'({_ADDRESS})|(?:"[^"\r\n]*" *|[^<>@",;:\r\n]*)<({_ADDRESS})>')


def bare_address(mailbox: str) -> str | None:
    """Return the address in "Name <address>" or "address", or None if it is neither."""
    found = _MAILBOX.fullmatch(mailbox)
    return found and (found[1] or found[2])


def apprise_urls() -> list[str]:
    """Return the notification URLs from the environment. A comma separates two only if a scheme follows it."""
    urls = re.split(r"[,;]?\s+|[,;](?=\w+://)", os.environ.get(APPRISE_VARIABLE, ""))
    return list(dict.fromkeys(filter(None, urls)))


@dataclass(frozen=True)
class Email:
    host: str | None = None
    port: int | None = None
    security: Literal["starttls", "tls", "none"] = "starttls"
    sender: str | None = None
    to: tuple[str, ...] = ()
    username: str | None = None

    def __post_init__(self) -> None:
        if self.host and not re.fullmatch(
            r"(?:[\w-]{1,63}\.?)(?:(?<=\.)[\w-]{1,63}\.?)*|[\da-f]*:[\da-f]*:[\da-f:]*", self.host
        ):
            raise InvalidKey(
                "host", 'must be the server\'s name alone, such as "smtp.example.org". The port has its own key.'
            )
        if self.port is not None and not 0 < self.port < 65536:
            raise InvalidKey("port", 'must be from 1 to 65535. It is usually 587, or 465 with security = "tls".')
        for key, mailbox in (("sender", self.sender), *(("to", each) for each in self.to)):
            if mailbox and not bare_address(mailbox):
                raise InvalidKey(key, f'{mailbox!r} is not a mail address. Write it as "you@example.org".')
        if self.host and not self.to:
            raise InvalidKey("to", "is missing. Add the address that digests go to.")
        if self.to and not self.host:
            raise InvalidKey("host", "is missing. Add your mail provider's SMTP server.")

    @property
    def from_address(self) -> str:
        return self.sender or self.to[0]

    @property
    def password(self) -> str | None:
        return os.environ.get(PASSWORD_VARIABLE) or None


@dataclass(frozen=True)
class Digest:
    window_minutes: int = 60


@dataclass(frozen=True)
class Tracker:
    repository: str | None = None
    branch: str | None = None

    def __post_init__(self) -> None:
        if self.branch and not re.fullmatch(r"\w[\w./-]*", self.branch):
            raise InvalidKey("branch", 'must be a branch\'s name, such as "main".')
