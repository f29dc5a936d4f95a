"""The section of config.toml that says where job alert mail is read from."""

import os
import re
from dataclasses import dataclass
from typing import Literal

from jobspiders.config.loader import InvalidKey

PASSWORD_VARIABLE = "JOBSPIDERS_IMAP_PASSWORD"
USUAL_PORTS = {"tls": 993, "starttls": 143}
MAX_DAYS = 365


@dataclass(frozen=True)
class Alerts:
    host: str | None = None
    port: int | None = None
    security: Literal["tls", "starttls"] = "tls"
    username: str | None = None
    folder: str = "INBOX"
    days: int = 30  # how far back the first read goes

    def __post_init__(self) -> None:
        if self.host and not re.fullmatch(r"[\w-]{1,63}(?:\.[\w-]{1,63})*\.?", self.host):
            raise InvalidKey(
                "host", 'must be the server\'s name alone, such as "imap.gmail.com". The port has its own key.'
            )
        if self.port is not None and not 0 < self.port < 65536:
            raise InvalidKey("port", 'must be from 1 to 65535. It is usually 993, or 143 with security = "starttls".')
        if self.host and not self.username:
            raise InvalidKey("username", "is missing. Add the name that you log in to your mailbox with.")
        if self.username and not self.host:
            raise InvalidKey("host", "is missing. Add your mail provider's IMAP server.")
        for key, name in (("username", self.username or "-"), ("folder", self.folder)):
            if not name or re.search(r"[\x00-\x1f]", name):
                raise InvalidKey(key, "must be a name, on one line.")
        if not 0 < self.days <= MAX_DAYS:
            raise InvalidKey("days", f"must be from 1 to {MAX_DAYS}.")

    @property
    def server_port(self) -> int:
        return self.port or USUAL_PORTS[self.security]

    @property
    def password(self) -> str | None:
        return os.environ.get(PASSWORD_VARIABLE) or None
