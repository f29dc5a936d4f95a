"""Sends a digest's messages, and splits those that a channel refuses, so that one bad match delays no other."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from jobspiders.delivery.cards import Card
from jobspiders.delivery.layout import Channel, Digest, Part, Postponed, Refused, Row, Undelivered, divide
from jobspiders.delivery.notices import Notice
from jobspiders.formatting import count

MAX_NAMED = 10  # refused matches in one notice
MAX_POSTPONED_IN_A_ROW = 2  # single items, after which the channel seems to postpone everything


class Sender:
    """Sends one digest to one channel, and calls `accepted` with each message that the channel accepts.

    A channel that refuses one match looks the same as one that refuses everything, as after a daily limit. So a
    refused match stays pending until the channel has accepted the notice that names it. A postponed match stays
    pending too, and counts as refused only if `is_last_try`.
    """

    def __init__(
        self,
        channel: Channel,
        digest: Digest,
        accepted: Callable[[Part], None],
        warn: Callable[[str], None],
        *,
        is_last_try: bool = False,
    ) -> None:
        self._channel, self._digest, self._accepted, self._warn = channel, digest, accepted, warn
        self._sent = 0
        self._refused: list[tuple[Card, Refused]] = []
        self._has_split = False
        self._is_last_try = is_last_try
        self._postponed: list[tuple[int, Postponed]] = []  # each with the number of messages sent before it

    def send(self) -> None:
        """Send every message. Raise Undelivered at the first fault that splitting cannot get around."""
        queue = deque(self._divide(self._digest, attach=self._channel.attaches))
        shown = {row.card.ids[0] for part in queue for row in part.rows}
        while queue:
            part = queue.popleft()
            try:
                self._post(replace(part, numbering=f"part {self._sent + 1}") if self._has_split else part)
            except Refused as refusal:
                self._has_split = True
                queue.extendleft(reversed(self._split(part, shown, refusal)))
            if self._refused and (not queue or not self._sent or len(self._refused) == MAX_NAMED):
                self._report_refused()
        if self._postponed:
            raise Undelivered(str(self._postponed[0][1]))

    def _divide(self, digest: Digest, *, attach: bool) -> list[Part]:
        parts = divide(digest, self._channel.max_items_size, self._channel.size, attach=attach)
        if self._channel.attaches_to_text:
            return parts
        apart = ((replace(part, attached=[]), replace(part, notices=[], rows=[], is_last=False)) for part in parts)
        return [part for pair in apart for part in pair if part.notices or part.rows or part.attached]

    def _post(self, part: Part) -> None:
        self._channel.post(part)
        self._sent += 1
        self._accepted(part)

    def _split(self, part: Part, shown: set[str], refusal: Refused) -> list[Part]:
        """Return the smaller messages to try in place of a refused one."""
        if part.attached:
            # The page may be the cause: it may be too large, or attachments may be turned off.
            rows = [Row(row.section._replace(note=""), row.card) for row in part.rows]
            text = [Part(part.digest, part.notices, rows, is_last=part.is_last)] if part.notices or rows else []
            rest = [card for card in part.attached if card.ids[0] not in shown]
            return text + (self._divide(Digest([], [], rest, 0), attach=False) if rest else [])
        items: list[Notice | Row] = [*part.notices, *part.rows]
        if half := len(items) // 2:
            first, second = Part.of(part.digest, items[:half]), Part.of(part.digest, items[half:])
            return [first, replace(second, is_last=part.is_last)]
        if isinstance(refusal, Postponed) and not self._is_last_try:
            self._postponed.append((self._sent, refusal))
            if sum(sent == self._sent for sent, _ in self._postponed) >= MAX_POSTPONED_IN_A_ROW:
                raise Undelivered(str(refusal))
            return []
        if part.rows:
            self._refused.append((part.rows[0].card, refusal))
            return []
        [notice] = part.notices
        bare = replace(notice, lines=['"jobspiders doctor" and "jobspiders boards list" have the details.'])
        if notice == bare:
            raise Undelivered(str(refusal))
        return [Part(part.digest, [bare])]

    def _report_refused(self) -> None:
        """Name the refused matches in a notice. If their titles are refused there too, name only their ids."""
        refused, self._refused = self._refused, []
        heading = count(len(refused), "match was refused", "matches were refused")
        ids = {each for card, _ in refused for each in card.ids}
        commands = [f"See it with: jobspiders show {card.ids[0]}" for card, _ in refused]
        named = [f"{card.name}: {why} {command}" for (card, why), command in zip(refused, commands, strict=True)]

        def message(lines: list[str]) -> Part:
            notice = Notice(heading, lines, [])
            return Part(Digest([notice], [], [], 0), [notice], refused=ids)

        try:
            self._post(message(named))
        except Refused:
            self._post(message([f"Its text was not accepted here. {command}" for command in commands]))
        for line in named:
            self._warn(f"A match was left out of the digest. {line}")
