"""Sends digests to Slack, Discord, Telegram, ntfy, webhooks and whatever else Apprise knows."""

import html
import logging
import os
import re
from collections.abc import Callable
from dataclasses import replace

from apprise import Apprise, AppriseAsset, NotifyFormat, OverflowMode
from apprise.attachment.memory import AttachMemory
from apprise.conversion import text_to_html

from jobspiders.config.delivery import APPRISE_VARIABLE
from jobspiders.delivery import rendering
from jobspiders.delivery.notices import Notice
from jobspiders.delivery.parts import BACKLOG_SHOWN, Digest, Part, Row, Undelivered, divide

SLACK_ROOM = 3000  # Apprise allows more, but a Slack block holds no more than this
HEADINGS_ROOM = 600
# No escape works on every service. So what marks text up becomes a look-alike, and a zero-width space breaks up
# mentions, tags, links, spoilers and the signs that open a heading, quotation or list.
_LOOK_ALIKES = str.maketrans("*_~`\\", "∗ˍ∼ˋ∖")
_BREAKS = re.compile(r"(?<=[@<])|(?<=\])(?=[(\[])|(?<=\|)(?=\|)|(?<=:)(?=//)|^(?=[#>-])")

# Their logs quote URLs, and an Apprise URL is a secret.
for _library in ("apprise", "urllib3"):
    logging.getLogger(_library).propagate = False


def inert(text: str) -> str:
    return _BREAKS.sub("\u200b", text.translate(_LOOK_ALIKES))


class Chat:
    def __init__(self, url: str) -> None:
        self.apprise = Apprise(asset=AppriseAsset(interpret_emojis=False))
        service = Apprise.instantiate(url, asset=self.apprise.asset)
        if service is None:
            raise Undelivered(
                f"Apprise cannot use its URL. Check {APPRISE_VARIABLE} against Apprise's list of services."
            )
        service.overflow_mode = OverflowMode.SPLIT  # for one row that is longer than a whole message
        if service.verify_certificate and (authority := os.environ.get("SSL_CERT_FILE")):
            # Requests takes a file here, and does not read this variable itself.
            service.verify_certificate = authority  # type: ignore[assignment]
        self.apprise.add(service)
        self.takes_html = service.resolve_format(NotifyFormat.TEXT) == NotifyFormat.HTML
        is_slack = service.service_name == "Slack"
        self.room = (SLACK_ROOM if is_slack else service.body_maxlen) - HEADINGS_ROOM
        # A Slack webhook drops an attachment, and Apprise still calls that a success.
        self.attaches = service.attachment_support and not (is_slack and getattr(service, "mode", "") != "bot")

    def send(self, digest: Digest, accepted: Callable[[Part], None]) -> list[str]:
        for part in divide(digest, self.room, self._size, attach=self.attaches):
            if part.rows or part.notices:
                self._post(words := replace(part, attached=[]))
                accepted(words)
            if part.attached:
                self._attach(replace(part, notices=[], rows=[]), accepted)
        return []

    def _attach(self, page: Part, accepted: Callable[[Part], None]) -> None:
        try:
            self._post(page)
        except Undelivered:
            # A service that has attachments may have them turned off, as a self-hosted ntfy has by default.
            shown = {card.ids[0] for card in page.digest.backlog[:BACKLOG_SHOWN]}
            rest = Digest([], [], [card for card in page.attached if card.ids[0] not in shown], 0)
            for part in divide(rest, self.room, self._size, attach=False):
                self._post(part)
                accepted(part)
        else:
            accepted(page)

    def _post(self, part: Part) -> None:
        name = rendering.ATTACHMENT_NAME
        page = AttachMemory(rendering.attachment(part).encode(), name, "text/html") if part.attached else None
        body = rendering.as_text(part, inert)
        if self.takes_html:
            body = body.replace("\n\n", "\n\u200b\n")  # Apprise drops empty lines on their way to Telegram
        result = self.apprise.notify(body, part.subject, body_format=NotifyFormat.TEXT, attach=page)
        if not result:
            status = re.search(r"error=(\d{3})", " ".join(entry.message for entry in result.logs()))
            problem = f"The service answered {status[1]}" if status else "The service did not take the message"
            raise Undelivered(f"{problem}. Check the network, and its URL in {APPRISE_VARIABLE}.")

    def _size(self, item: Notice | Row) -> int:
        """Some services count bytes, and Apprise counts after it has escaped the text."""
        text = rendering.item_text(item, inert)
        escaped = text_to_html(text) if self.takes_html else html.escape(text)  # type: ignore[no-untyped-call]
        return len(escaped.encode())
