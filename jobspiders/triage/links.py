"""Opens a posting in the user's browser."""

import webbrowser

from jobspiders.errors import InputError
from jobspiders.items import Record
from jobspiders.parsing.urls import is_web_link


def open_link(record: Record) -> str:
    """Open the posting's link, and return a message.

    Only http(s) is opened: browsers hand other schemes to programs.
    """
    if (personal := record.posting.personal_url) and is_web_link(personal):
        return (
            "Opened the link from your mail" if webbrowser.open(personal) else f"The link from your mail is {personal}"
        )
    url = next((url for url in (record.link, record.posting.url) if is_web_link(url) and url.isprintable()), None)
    if url is None:
        instead = f"Its link is {record.link!r}." if record.link else "Its source gave none."
        raise InputError(f"{record.id} has no http or https link to open. {instead}")
    return f"Opened {url}" if webbrowser.open(url) else f"No browser could be started here. The link is {url}"
