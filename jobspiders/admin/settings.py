"""Sets up and tests mail, chat channels and the Claude key."""

import os
from collections.abc import Mapping
from contextlib import closing
from dataclasses import asdict

from jobspiders.config import environment
from jobspiders.config.delivery import APPRISE_VARIABLE, PASSWORD_VARIABLE, apprise_urls, bare_address
from jobspiders.config.editing import save_settings
from jobspiders.delivery.layout import Digest, Part, Undelivered
from jobspiders.delivery.notices import Notice
from jobspiders.delivery.sending import channels
from jobspiders.errors import InputError, JobspidersError, for_site, message_of
from jobspiders.home import Home
from jobspiders.scoring import budget
from jobspiders.scoring.failures import CallFailed
from jobspiders.store import digests, spend

KEY_VARIABLE = "ANTHROPIC_API_KEY"
KEY_TEST_TIMEOUT, CHANNEL_TEST_TIMEOUT = 30, 20  # seconds
# These all take STARTTLS on port 587.
_MAIL_SERVERS = {
    "smtp.gmail.com": ("gmail.com", "googlemail.com"),
    "smtp.mail.me.com": ("icloud.com", "me.com", "mac.com"),
    "smtp.mail.yahoo.com": ("yahoo.com", "ymail.com"),
    "smtp.aol.com": ("aol.com",),
    "smtp.fastmail.com": ("fastmail.com",),
    "mail.gmx.net": ("gmx.de", "gmx.net"),
    "smtp.web.de": ("web.de",),
    "posteo.de": ("posteo.de",),
}
_TEST_NOTICE = Notice("Test from jobspiders", ["This works. Your new matches will arrive here."], [])


def save_mail(home: Home, values: Mapping[str, str], password: str) -> None:
    """Save the keys of [email], and the password if one is given. A well-known provider's server need not be named."""
    to = [address.strip() for address in values.get("to", "").replace(";", ",").split(",") if address.strip()]
    if not to:
        raise InputError("Give the address that your matches go to.")
    domain = (bare_address(values.get("sender") or to[0]) or "").rpartition("@")[2].lower()
    known, host = next((name for name, domains in _MAIL_SERVERS.items() if domain in domains), ""), values.get("host")
    if known and host in (None, "", *_MAIL_SERVERS):  # the form may still show the earlier provider's
        host = known
    if not host:
        raise InputError("That provider's mail server is not known. Enter it below: its help pages call it SMTP.")
    old = home.config.email
    if old.password and not password and old.host not in (None, host):
        raise InputError("Type the password again, since the saved one is never sent to another server.")
    environment.check_value(password)
    port = values.get("port", "")
    given = {key: value or None for key, value in values.items()}
    save_settings(home.config_path, "email", given | {"to": to, "host": host, "port": _number(port)})
    if password:
        environment.save(home.secrets_path, PASSWORD_VARIABLE, password)


def remove_mail(home: Home) -> None:
    save_settings(home.config_path, "email", dict.fromkeys(asdict(home.config.email)))
    environment.save(home.secrets_path, PASSWORD_VARIABLE, None)


def add_channel(home: Home, url: str) -> str:
    """Save a notification service's URL, and return the channel's name."""
    from jobspiders.delivery.notifications import NotificationService  # Apprise is slow to import

    try:
        NotificationService(url)
    except Undelivered:
        url = ""
    if len(url.split()) != 1:
        raise InputError("That is no address of a known chat service. Paste the whole webhook address, on one line.")
    environment.save(home.secrets_path, APPRISE_VARIABLE, " ".join(dict.fromkeys([*apprise_urls(), url])))
    return next((name for name, each in channels(home).items() if each == url), "")


def remove_channel(home: Home, name: str) -> None:
    kept = [url for each, url in channels(home).items() if url and each != name]
    environment.save(home.secrets_path, APPRISE_VARIABLE, " ".join(kept) or None)


def send_test(home: Home, name: str) -> None:
    """Send a test message to a channel. Raise JobspidersError, with no secret in it, if that fails."""
    from jobspiders.delivery.mail import Mail
    from jobspiders.delivery.notifications import NotificationService  # Apprise is slow to import

    if name not in channels(home):
        raise InputError("That channel has been removed.")
    part = Part.of(Digest([_TEST_NOTICE], [], [], 0), [_TEST_NOTICE])
    if url := channels(home)[name]:
        NotificationService(url, read_timeout=CHANNEL_TEST_TIMEOUT).post(part)
    else:
        with closing(Mail(home.config.email)) as mail:
            mail.post(part)
        if mail.problems:
            raise Undelivered(" ".join(map(for_site, mail.problems.values())))
    with home.store.write() as db:
        digests.clear_failures(db, name)


def save_key(home: Home, key: str) -> None:
    """Save the Claude key, and test it. One that is refused is not kept, since every posting would wait for it."""
    if len(key.split()) != 1 or not key.isascii():
        raise InputError("That key holds a space or another stray character. Copy it again.")
    environment.check_value(key)
    earlier = os.environ.get(KEY_VARIABLE, "")
    os.environ[KEY_VARIABLE] = key
    try:
        test_key(home)
    except JobspidersError as error:
        if isinstance(error, CallFailed) and error.status == 401:
            os.environ[KEY_VARIABLE] = earlier
            raise InputError("Claude does not accept that key, so it was not saved. Copy it again.") from None
        environment.save(home.secrets_path, KEY_VARIABLE, key)
        raise JobspidersError("The key is saved, but the test failed: " + message_of(error)) from None
    environment.save(home.secrets_path, KEY_VARIABLE, key)


def remove_key(home: Home) -> None:
    environment.save(home.secrets_path, KEY_VARIABLE, None)


def test_key(home: Home) -> None:
    """Make the smallest possible call to Claude, under the daily cap. Raise JobspidersError if it fails."""
    from jobspiders.scoring.client import Client  # the SDK takes seconds to import

    claude = home.config.claude
    request = {"model": claude.model, "max_tokens": 1, "messages": [{"role": "user", "content": "Say yes."}]}
    with home.store.write() as db:
        call_id = budget.reserve(db, claude.daily_cap, request)
    if call_id is None:
        raise JobspidersError("today's cap allows no further call. Raise the cap, or test again after midnight UTC.")
    with budget.send(home.store, Client(claude, timeout=KEY_TEST_TIMEOUT), call_id, request) as (db, _):
        if (fault := spend.current_fault(db)) and fault.kind != "cap":
            spend.clear_fault(db)


def save_cap(home: Home, typed: str) -> None:
    """Save the daily cap, which is typed in US dollars."""
    save_settings(home.config_path, "claude", {"daily_cap": _number(typed.removeprefix("$").strip())})


def _number(typed: str) -> object:
    """Return a number for config.toml. Other text is left for its loader to explain."""
    if typed.isascii() and typed.replace(".", "", 1).isdecimal() and len(typed) < 16:
        return float(typed) if "." in typed else int(typed)
    return typed or None
