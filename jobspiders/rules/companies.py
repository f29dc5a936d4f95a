"""Compares the names of companies, for the profile's `exclude_companies` and for the ledger."""

from collections.abc import Sequence
from functools import lru_cache

from jobspiders.patterns import lazy_compile
from jobspiders.rules.company_search import OPTIONAL_WORDS, plain_forms
from jobspiders.rules.identity import company_key, normalise

# `company_key` knows the common legal forms. It cannot learn more, because stored keys are made with it.
_LEGAL_FORMS = lazy_compile(r"(?: (?:sarl|srl|spa|sl|oy|as|aps|kgaa|mbh|ug|lp|pte|pvt|ltda|company))+$")


def is_excluded(company: str, excluded: Sequence[str]) -> bool:
    """Return whether the company is one of the excluded, or begins with one, however either name is spelled."""
    return any(_is_or_begins_with(company, name) for name in excluded)


@lru_cache(maxsize=4096)
def name_keys(company: str) -> frozenset[str]:
    """Return keys of which two spellings of one company's name share at least one."""
    return frozenset(filter(None, map(_key, _spellings(company))))


@lru_cache(maxsize=4096)
def _is_or_begins_with(company: str, name: str) -> bool:
    return any(
        _key(start) and (_key(whole) == _key(start) or whole.startswith(f"{start} "))
        for whole in _spellings(company)
        for start in _spellings(name)
    )


def _spellings(name: str) -> set[str]:
    """Return the name's plain spellings. They keep its legal form, so that "Quill Co" does not begin "Quill Labs"."""
    # A dot may join ("S.A.") or part ("Quillmark.com").
    names = {normalise(text.replace(".", dot)) for text in plain_forms(name) for dot in ("", " ")}
    return {OPTIONAL_WORDS.sub("", text) for text in names}


def _key(spelling: str) -> str:
    return company_key(_LEGAL_FORMS.sub("", spelling))
