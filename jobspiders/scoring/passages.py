"""Shortens a prompt by sending only once each passage that several descriptions share."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from jobspiders.patterns import lazy_compile

MIN_SHARED_LENGTH = 20  # characters; a reference to less would save nothing
_COULD_OPEN_A_TAG = lazy_compile(r"[<＜﹤](?!\s*[\d=$€£])")


class PromptText(NamedTuple):
    """One description as it appears in the prompt."""

    passages: list[str]  # those that this text is the first to use
    text: str


def escape_tags(text: str) -> str:
    """Return the text with a look-alike for each "<" that could open or close a tag of the prompt."""
    return _COULD_OPEN_A_TAG.sub("‹", text)


def extract_shared(texts: Sequence[str]) -> Iterator[PromptText]:
    """Yield each text with `<s1/>` in place of the shared passage `<s1>…</s1>`. No line is lost or moved."""
    lined = [escape_tags(text).split("\n") for text in texts]
    # Lines belong to one passage if they follow each other wherever either occurs.
    before, after = defaultdict[str, set[str | None]](set), defaultdict[str, set[str | None]](set)
    for lines in lined:
        for previous, line, following in zip([None, *lines], lines, [*lines[1:], None], strict=False):
            before[line].add(previous)
            after[line].add(following)
    cut = [list(_runs(lines, before, after)) for lines in lined]
    uses, names = Counter(run for runs in cut for run in runs), dict[str, str]()
    for runs in cut:
        new, parts = [], []
        for is_shared, group in groupby(runs, key=lambda run: uses[run] > 1 and len(run) >= MIN_SHARED_LENGTH):
            found = list(group)
            for run in found if is_shared else ():
                if run not in names:
                    names[run] = name = f"s{len(names) + 1}"
                    new.append(f"<{name}>{run}</{name}>")
            parts.append("".join(f"<{names[run]}/>" for run in found) if is_shared else "\n".join(found))
        yield PromptText(new, "\n".join(parts))


def _runs(lines: list[str], before: dict[str, set[str | None]], after: dict[str, set[str | None]]) -> Iterator[str]:
    start = 0
    for end in range(1, len(lines) + 1):
        if end == len(lines) or len(after[lines[end - 1]]) > 1 or len(before[lines[end]]) > 1:
            yield "\n".join(lines[start:end])
            start = end
