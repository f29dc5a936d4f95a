"""Decides which postings are judged as one, and which of those share a call."""

from collections.abc import Iterable, Iterator
from math import ceil

from jobspiders.items import Record
from jobspiders.rules.identity import company_key

Case = list[Record]  # siblings, which get one score

# Postings in a call, by how often they have failed: one that spoils its call ends up alone.
CALL_SIZES = (60, 8, 1)
MOST_FAILURES = 5


def cases_of(records: Iterable[Record]) -> list[Case]:
    """In the order of each case's first record."""
    found: dict[str, Case] = {}
    for record in records:
        found.setdefault(record.sibling_key or record.id, []).append(record)
    return list(found.values())


def failures_of(case: Case) -> int:
    return max(record.claude_failures for record in case)


def after_failure(case: Case, call_size: int) -> int:
    """The case's failures once its whole call has failed: enough of them that its next call is smaller."""
    return max(failures_of(case) + 1, sum(size >= call_size for size in CALL_SIZES))


def pack(cases: list[Case]) -> list[list[Case]]:
    """Calls, best case first. An employer's postings stay together, since they share much of their text."""
    employers: dict[tuple[int, str], list[Case]] = {}
    for case in cases:
        size = CALL_SIZES[min(failures_of(case), len(CALL_SIZES) - 1)]
        employers.setdefault((size, company_key(case[0].posting.company or "")), []).append(case)
    calls: list[list[Case]] = []
    filling: dict[int, list[Case]] = {}
    for (size, _), group in employers.items():
        for part in _even_parts(sorted(group, key=_likeness), size):
            if size not in filling or len(filling[size]) + len(part) > size:
                calls.append([])
                filling[size] = calls[-1]
            filling[size] += part
    return calls


def _likeness(case: Case) -> tuple[str, str]:
    return case[0].posting.department or "", case[0].posting.title


def _even_parts(cases: list[Case], most: int) -> Iterator[list[Case]]:
    size = ceil(len(cases) / ceil(len(cases) / most))
    return (cases[start : start + size] for start in range(0, len(cases), size))
