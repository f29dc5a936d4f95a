"""Gives every page the problems that stop matches, each with a link to the page that mends it."""

import re
from typing import NamedTuple

from jobspiders.admin import problems
from jobspiders.errors import JobspidersError
from jobspiders.web.owner.current import reloaded_home
from jobspiders.web.state import State

REMEDIES: dict[problems.Subject, tuple[str, str]] = {
    "setup": ("Say what you want", "/welcome"),
    "profile": ("Mend it", "/profile"),
    "crawl": ("See the employers", "/boards"),
    "boards": ("Find employers", "/boards"),
    "unread": ("See which", "/boards?health=unread"),
    "failing": ("See why", "/boards?health=failing"),
    "partial": ("See why", "/boards?health=partial"),
    "empty": ("Change the address", "/boards?health=empty"),
    "directory": ("Follow employers by link", "/boards"),
    "claude": ("Check Claude", "/settings#claude"),
    "channel": ("Test it", "/settings"),
}
# The services' messages name files and variables. On the site, the same things are fields.
_FIELD_NAMES = {
    r"^.*?(?:config\.toml|profile\.md)[:,] (?:prefilter\.|email\.|site\.|claude\.)?": "",
    r"ANTHROPIC_API_KEY, or your provider's credentials": "the key",
    r"JOBSPIDERS_SMTP_PASSWORD": "the password",
    r"its URL in JOBSPIDERS_APPRISE_URLS": "the channel's address",
    r"`daily_cap` under \[claude\] in config\.toml": "daily cap",
    r" in \[email\]": "",
}


class Shown(NamedTuple):
    message: str
    is_fault: bool = True
    label: str = ""
    link: str = ""


def in_site_words(message: object) -> str:
    """Return an error's message without the names of files and variables that the site's user never sees."""
    text = str(message)
    for pattern, words in _FIELD_NAMES.items():
        text = re.sub(pattern, words, text)
    return text


def problems_of(state: State) -> list[Shown]:
    try:
        found = problems.current(reloaded_home(state), state.crawl)
    except JobspidersError as error:
        return [Shown(str(error))]
    return [
        Shown(in_site_words(each.message), each.subject not in ("setup", "unread"), *REMEDIES[each.subject])
        for each in found
    ]
