"""Parses and validates the scores in Claude's reply."""

from collections.abc import Collection
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import msgspec

if TYPE_CHECKING:
    from anthropic.types import Message

_ENDINGS = {"refusal": "it refused to answer.", "max_tokens": "its reply was cut off."}
MALFORMED = "its reply was malformed."


class BadReply(Exception):
    """Nothing in the reply can be used."""


class Score(msgspec.Struct, frozen=True):
    """Claude's score and labels for one posting."""

    id: str | int
    score: Annotated[int, msgspec.Meta(ge=0, le=100)]  # the API does not enforce a range
    reasoning: str | None = None
    season: str | None = None
    role_tag: str | None = None
    skills: tuple[str, ...] | None = None


class _Reply(msgspec.Struct):
    scores: list[msgspec.Raw]


def read_scores(message: "Message", labels: Collection[str]) -> dict[str, Score]:
    """Return the valid scores by their ids in the prompt. An id that got two different scores is left out."""
    if message.stop_reason != "end_turn":
        raise BadReply(_ENDINGS.get(message.stop_reason or "", MALFORMED))
    text = "".join(block.text for block in message.content if block.type == "text")
    try:
        entries = msgspec.json.decode(text, type=_Reply).scores
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise BadReply(MALFORMED) from None
    found: dict[str, list[Score]] = {}
    for entry in entries:
        with suppress(msgspec.DecodeError):
            score = msgspec.json.decode(entry, type=Score)
            found.setdefault(str(score.id), []).append(score)
    # 1 may stand for p1, but only a full set shows that the reply does not count from 0.
    if {f"p{number}" for number in found} == set(labels):
        found = {f"p{number}": scores for number, scores in found.items()}
    return {label: scores[0] for label, scores in found.items() if len({each.score for each in scores}) == 1}
