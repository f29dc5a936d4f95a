"""Groups siblings, which get one score, and packs the groups into calls."""

from collections.abc import Iterable, Iterator
from math import ceil

from jobspiders.items import Record
from jobspiders.rules.identity import company_key

SiblingGroup = list[Record]  # siblings, which get one score

# Postings in a call, by how often they have failed: one that makes its call fail ends up alone.
CALL_SIZES = (60, 8, 1)
MAX_FAILURES = 5


def group_siblings(records: Iterable[Record]) -> list[SiblingGroup]:
    """Group records by sibling key, in the order of each group's first record."""
    found: dict[str, SiblingGroup] = {}
    for record in records:
        found.setdefault(record.sibling_key or record.id, []).append(record)
    return list(found.values())


def failures_of(group: SiblingGroup) -> int:
    """Return how often scoring this group has failed."""
    return max(record.claude_failures for record in group)


def after_failure(group: SiblingGroup, call_size: int) -> int:
    """Return the group's count of failures after its whole call failed: high enough that its next call is smaller."""
    return max(failures_of(group) + 1, sum(size >= call_size for size in CALL_SIZES))


def pack(groups: list[SiblingGroup]) -> list[list[SiblingGroup]]:
    """Divide groups into calls, best first.

    An employer's postings stay together, since they share much of their text.
    """
    employers: dict[tuple[int, str], list[SiblingGroup]] = {}
    for group in groups:
        size = CALL_SIZES[min(failures_of(group), len(CALL_SIZES) - 1)]
        employers.setdefault((size, company_key(group[0].posting.company or "")), []).append(group)
    calls: list[list[SiblingGroup]] = []
    filling: dict[int, list[SiblingGroup]] = {}
    for (size, _), of_employer in employers.items():
        for part in _even_parts(sorted(of_employer, key=_department_and_title), size):
            if size not in filling or len(filling[size]) + len(part) > size:
                calls.append([])
                filling[size] = calls[-1]
            filling[size] += part
    return calls


def _department_and_title(group: SiblingGroup) -> tuple[str, str]:
    return group[0].posting.department or "", group[0].posting.title


def _even_parts(groups: list[SiblingGroup], max_size: int) -> Iterator[list[SiblingGroup]]:
    size = ceil(len(groups) / ceil(len(groups) / max_size))
    return (groups[start : start + size] for start in range(0, len(groups), size))
