"""Rewords the services' messages, which are written for a terminal, for someone who uses only the site."""

import re

from jobspiders.parsing.tables.dates import ORDER_OPTIONS

# On the site, files, variables and options are fields, and a command is a button beside the message.
_REWORDINGS = {
    r"^.*?(?:config\.toml|profile\.md)[:,] (?:prefilter\.|email\.|site\.|claude\.)?": "",
    r"ANTHROPIC_API_KEY, or your provider's credentials": "the key",
    r", or set ANTHROPIC_API_KEY": "",
    r"JOBSPIDERS_SMTP_PASSWORD": "the password",
    r"its URL in JOBSPIDERS_APPRISE_URLS": "the channel's address",
    r"`daily_cap` under \[claude\] in config\.toml": "daily cap",
    r" in \[email\]": "",
    r"Give the titles with --title": "Write a sentence",
    rf"Add {re.escape(ORDER_OPTIONS)}": "Choose which below, and import it again",
    rf"add {re.escape(ORDER_OPTIONS)}": "choose the order below",
    r'has no "url" column, (.*)\. Give the right column that name': r"has no column named Company, Title or Link, \1",
    r"to watch it, run `jobspiders boards add [^`]*`": "follow it under Employers",
    r",? until `jobspiders index` has embedded them": " for now",
    # A sentence that names a command is left out, unless it is all that there is. The user knows `start`.
    r"(?<=\.) (?:(?!\. )[^`]){0,200}`jobspiders (?!start)[^`]*`.*?(?:\.(?= [A-Z`])|$)": "",
    r"`([^`]*)`": r"“\1”",
}


def in_site_words(message: object) -> str:
    """Return a message without the commands, files and variables that the site's user never sees."""
    text = str(message)
    for pattern, words in _REWORDINGS.items():
        text = re.sub(pattern, words, text)
    return text
