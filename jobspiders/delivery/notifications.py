"""Sends digests to Slack, Discord, Telegram, ntfy, webhooks and whatever else Apprise knows."""

import html
import logging
import os
import re
from collections.abc import Iterator
from functools import cache

from apprise import Apprise, AppriseAsset, NotifyBase, NotifyFormat, OverflowMode
from apprise.attachment.memory import AttachMemory
from apprise.conversion import text_to_html

from jobspiders.config import plugins
from jobspiders.config.delivery import APPRISE_VARIABLE
from jobspiders.delivery import rendering
from jobspiders.delivery.layout import Part, Refused, Row, Undelivered
from jobspiders.delivery.notices import Notice
from jobspiders.errors import Message
from jobspiders.patterns import lazy_compile

MAX_SLACK_SIZE = 3000  # Apprise allows more, but a Slack block holds no more than this
HEADINGS_SIZE = 600
TITLE_MARKUP_SIZE = 30  # for what Apprise puts around a title that shares the body's limit
READ_TIMEOUT = 600  # as for mail: giving up on a slow service that has the message would send it twice
# These deliver a file of any type. Many others that have attachments take only images, such as Pushover: Apprise
# drops the page, and still reports success.
_TAKE_ANY_FILE = {
    f"Notify{name}"
    for name in ("Discord", "Email", "Form", "JSON", "Ntfy", "PushBullet", "SignalAPI", "Telegram", "XML")
}
_REFUSALS = {"400", "403", "413", "414", "422"}  # the statuses that a message's own size or text can cause
# No escape works on every service. So what marks text up becomes a look-alike, and a zero-width space breaks up
# mentions, tags, links, spoilers and the signs that open a heading, quotation or list.
_LOOK_ALIKES = str.maketrans("*_~`\\", "∗ˍ∼ˋ∖")
_BREAKS = lazy_compile(r"(?<=[@<])|(?<=\])(?=[(\[])|(?<=\|)(?=\|)|(?<=:)(?=//)|^(?=[#>-])")

# Their logs quote URLs, and an Apprise URL is a secret.
for _library in ("apprise", "urllib3"):
    logging.getLogger(_library).propagate = False


def without_markup(text: str) -> str:
    """Return text in which no service finds markup, mentions or links."""
    return _BREAKS.sub("\u200b", text.translate(_LOOK_ALIKES))


@cache
def load_channels() -> None:
    """Import other packages' channels, whose `@notify` decorators tell Apprise their URL schemes."""
    for entry in plugins.declared("channels"):
        with plugins.skipped_if_broken(f"The channel {entry.value}"):
            entry.load()


class NotificationService:
    """One notification service, given by its Apprise URL."""

    attaches_to_text = False

    def __init__(self, url: str, read_timeout: float = READ_TIMEOUT) -> None:
        load_channels()
        self.apprise = Apprise(asset=AppriseAsset(interpret_emojis=False, service_timeout=0))
        service = Apprise.instantiate(url, asset=self.apprise.asset)
        if service is None:
            raise Undelivered(
                f"Apprise cannot use its URL. Check {APPRISE_VARIABLE} against Apprise's list of services."
            )
        service.overflow_mode = OverflowMode.SPLIT  # for one word or link that is longer than a whole message
        if service.socket_read_timeout == NotifyBase.socket_read_timeout:  # unless the URL sets `rto`
            service.socket_read_timeout = read_timeout
        if service.verify_certificate and (authority := os.environ.get("SSL_CERT_FILE")):
            # Requests takes a file here, and does not read this variable itself.
            service.verify_certificate = authority  # type: ignore[assignment]
        self.apprise.add(service)
        self.takes_html = service.resolve_format(NotifyFormat.TEXT) == NotifyFormat.HTML
        is_slack = service.service_name == "Slack"
        self.max_size = MAX_SLACK_SIZE if is_slack else service.body_maxlen
        self.max_lines = service.body_max_line_count  # Apprise drops the lines beyond it
        self.title_is_in_body = service.title_maxlen <= 0 or service.overflow_amalgamate_title
        self.max_items_size = max(self.max_size - HEADINGS_SIZE, self.max_size * 2 // 3)
        is_slack_bot = is_slack and getattr(service, "mode", "") == "bot"  # a Slack webhook drops attachments
        self.attaches = is_slack_bot or type(service).__name__ in _TAKE_ANY_FILE

    def size(self, item: Notice | Row) -> int:
        """Return the bytes that an item adds to a message."""
        return self._length(rendering.item_text(item, without_markup))

    def post(self, part: Part) -> None:
        """Send one part, in several messages if the service's limits need that."""
        name = rendering.ATTACHMENT_NAME
        page = AttachMemory(rendering.attachment(part).encode(), name, "text/html") if part.attached else None
        body, title = rendering.as_text(part, without_markup), part.subject
        if self.takes_html:
            body = body.replace("\n\n", "\n\u200b\n")  # Apprise drops empty lines on their way to Telegram
        max_size, max_lines = self.max_size, self.max_lines
        if self.title_is_in_body and (max_size <= HEADINGS_SIZE or max_lines):
            title = ""  # a text message has no room for both a title and a link
        elif self.title_is_in_body:
            max_size -= self._length(title) + TITLE_MARKUP_SIZE
        for text in self._pieces(body, max_size, max_lines):
            self._notify(text, title, page)
            page = None

    def _pieces(self, body: str, max_size: int, max_lines: int) -> Iterator[str]:
        """Cut a text that is too long for one message between its words, so that every link stays whole."""
        piece, used = "", 0
        for line in body.splitlines(keepends=True):
            for words in [line] if self._length(line) <= max_size else re.findall(r"\S+\s*", line):
                needed = self._length(words)
                if piece.strip() and (used + needed > max_size or 0 < max_lines <= piece.count("\n")):
                    yield piece.strip()
                    piece, used = "", 0
                piece, used = piece + words, used + needed
        if piece.strip():
            yield piece.strip()

    def _notify(self, body: str, title: str, page: AttachMemory | None) -> None:
        result = self.apprise.notify(body, title, body_format=NotifyFormat.TEXT, attach=page)
        if not result:
            status = re.search(r"error=(\d{3})", " ".join(entry.message for entry in result.logs()))
            problem = f"The service answered {status[1]}" if status else "The service did not take the message"
            # A service can fail in any way when its attachments are turned off, as on a self-hosted ntfy.
            kind = Refused if page is not None or (status and status[1] in _REFUSALS) else Undelivered
            raise kind(
                f"{problem}. Check the network, and "
                + Message(f"its URL in {APPRISE_VARIABLE}.", "the channel's address.")
            )

    def _length(self, text: str) -> int:
        """Return a text's size in bytes, as some services count it, after Apprise has escaped it."""
        escaped = text_to_html(text) if self.takes_html else html.escape(text)  # type: ignore[no-untyped-call]
        return len(escaped.encode())
