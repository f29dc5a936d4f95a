"""Finds one job that several agencies advertise, or that is advertised without its employer's name.

The advertiser's name says nothing about the job here, so the descriptions must share long passages word for word.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from jobspiders.ingest.duplicates.differences import Text, describes_other_work, same_facts
from jobspiders.ingest.duplicates.place_words import place_keys
from jobspiders.items import Kind, Pay
from jobspiders.patterns import lazy_compile
from jobspiders.rules.identity import company_key
from jobspiders.store.duplicates import Candidate, Traits

Group = list[Candidate]
Loader = Callable[[Iterable[str]], dict[str, str]]  # descriptions by text id

MIN_SHARED_PHRASES = 50  # of three words each
MIN_SHARE_OF_SHORTER, MIN_SHARE_OF_LONGER = 0.6, 0.35  # each agency adds paragraphs about itself
MIN_SHARE_WITHOUT_NAMES = 0.8
MIN_SHARE_OF_SAMPLE = 0.4
MAX_GROUPS_TRIED = 20  # in one place
_NO_NAME = frozenset({"", "confidential", "undisclosed", "unknown", "na", "stealth", "stealthstartup"})
_WORD = lazy_compile(r"\w+")
_LONG_WORD = lazy_compile(r" (\w{9,} \w+)")


@dataclass
class _Advert:
    """One advertiser's group of postings, which its first posting represents."""

    postings: Group
    load: Loader

    @cached_property
    def advertiser(self) -> str:
        return _name(self.postings[0].company)

    @cached_property
    def text(self) -> Text:
        text_id = self.postings[0].text_id or ""
        return Text(self.postings[:1], self.load([text_id]).get(text_id, ""))

    @cached_property
    def sample(self) -> set[str]:
        """Its long words, each with the next one. They rule out most pairs before any HTML is parsed."""
        return set(_LONG_WORD.findall(self.text.markup))

    @cached_property
    def phrases(self) -> set[tuple[str, ...]]:
        words = _WORD.findall(self.text.plain.casefold())
        return set(zip(words, words[1:], words[2:], strict=False))


def employer_key(company: str | None, facts: Traits) -> str:
    """Return the key of a posting's employer, or "" if an agency advertises it or no employer is named."""
    return "" if facts.agency else _name(company)


def by_advertiser(block: list[Candidate]) -> list[list[Candidate]]:
    """Split a block by company. A posting that names none stands alone."""
    found = defaultdict(list)
    for posting in block:
        found[_name(posting.company) or posting.id].append(posting)
    return list(found.values())


def join_advertisers(groups: list[Group], load: Loader) -> list[Group]:
    """Join the groups of different advertisers that are for the same job. Only descriptions in one place are read."""
    joined: list[list[_Advert]] = []
    in_place = defaultdict[str, list[int]](list)
    for group in sorted(groups, key=lambda group: (group[0].first_seen_at, group[0].id)):
        advert = _Advert(group, load)
        places = _places(advert) if group[0].text_id and group[0].kind is not Kind.MAIL else set()
        near = sorted({number for place in places for number in in_place[place][-MAX_GROUPS_TRIED:]})
        number = next((each for each in near if _belongs(advert, joined[each])), None)
        if number is None:
            for place in places:
                in_place[place].append(len(joined))
            joined.append([advert])
        else:
            joined[number].append(advert)
    return [[posting for advert in adverts for posting in advert.postings] for adverts in joined]


def _name(company: str | None) -> str:
    key = company_key(company or "")
    return "" if key in _NO_NAME else key


def _places(advert: _Advert) -> set[str]:
    """Return the places in which to look for the same job. Job sites list a nameless posting in many towns."""
    places = {place for posting in advert.postings if posting.kind is not Kind.MAIL for place in place_keys(posting)}
    return places if advert.advertiser else places | {""}


def _belongs(advert: _Advert, others: list[_Advert]) -> bool:
    if advert.advertiser and any(advert.advertiser == other.advertiser for other in others):
        return False  # its own groups have been found to be different jobs
    return _is_same_job(advert, others[0])


def _is_same_job(one: _Advert, other: _Advert) -> bool:
    a, b = one.postings[0], other.postings[0]
    if not same_facts(a, b) or _pays_differ(a.facts.pay, b.facts.pay):
        return False
    if len(one.sample & other.sample) < MIN_SHARE_OF_SAMPLE * min(len(one.sample), len(other.sample)):
        return False
    shared, (shorter, longer) = len(one.phrases & other.phrases), sorted((len(one.phrases), len(other.phrases)))
    share = MIN_SHARE_OF_LONGER if one.advertiser or other.advertiser else MIN_SHARE_WITHOUT_NAMES
    is_alike = shared >= max(MIN_SHARED_PHRASES, MIN_SHARE_OF_SHORTER * shorter, share * longer)
    return is_alike and not describes_other_work(one.text, other.text)


def _pays_differ(one: Pay | None, other: Pay | None) -> bool:
    """Return whether two pay ranges in the same unit do not overlap."""
    if not (one and other) or (one.currency, one.period) != (other.currency, other.period):
        return False
    return any(low.max and high.min and low.max < high.min for low, high in ((one, other), (other, one)))
