"""Compares a sample of a board with the profile, by the same filters and score as a crawl, the cheapest step first."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Literal

from jobspiders.home import Home
from jobspiders.ingest.prefilter import Prefilter
from jobspiders.items import MATCHES, Board, Posting, Record, utc_now
from jobspiders.parsing.places import countries_in, find_near
from jobspiders.parsing.places.institutions import towns_in_name
from jobspiders.parsing.places.near import join_addresses
from jobspiders.parsing.titles.terms import RANK_NOUNS
from jobspiders.rules.places.commute import Commute
from jobspiders.rules.scouting import Interests
from jobspiders.rules.title_filter import title_rejection
from jobspiders.rules.visibility import NEEDS_DESCRIPTION
from jobspiders.scoring.fit import FitScorer

TitleVerdict = Literal["wanted", "possible", "other"]
# The fit that a row needs without its description for that to be read, by its title and by whether the description has
# come already. Few rows below these turn out to be matches, and each description that has not come costs a request.
MIN_FIT = {("wanted", True): 0, ("possible", True): 20, ("wanted", False): 40, ("possible", False): 50}


class Matcher:
    """Decides in memory whether postings are matches. It stores nothing, and never asks Claude."""

    def __init__(self, home: Home) -> None:
        self.home, self.wanted = home, home.profile.prefilter
        self.prefilter, self.scorer = Prefilter(home), FitScorer(home)
        self._title_verdict = lru_cache(maxsize=2**16)(self._read_title)

    @cached_property
    def search_words(self) -> list[str]:
        """What to type into a board's own search: one phrase for each wanted role or title."""
        return list(dict.fromkeys((*self.wanted.roles, *self.wanted.include_titles)))

    @cached_property
    def interests(self) -> Interests:
        return interests_of(self.home)

    def has_wanted_title(self, posting: Posting) -> bool:
        return bool(self.search_words) and self._title_verdict(posting.title) == "wanted"

    def candidates(self, postings: Iterable[Posting], board: Board) -> list[Posting]:
        """Return the postings that may be matches, judged without their descriptions, the best first."""
        passing = []
        for posting in postings:
            verdict = self._title_verdict(posting.title)
            if verdict == "other":
                continue
            bare = self._filtered(replace(posting, description_html=None), board, description_pending=True)
            if bare.filtered in (None, NEEDS_DESCRIPTION):
                bare.filtered = None
                self.scorer.score(bare)
                if bare.verdict in MATCHES or bare.fit >= MIN_FIT[verdict, bool(posting.description_html)]:
                    passing.append((bare.priority, posting))
        return [posting for _, posting in sorted(passing, key=lambda each: -each[0])]

    def is_match(self, posting: Posting, board: Board) -> bool:
        """Return whether a crawl would queue the posting or, in an index, keep it. See also `_may_be_local`."""
        record = self._filtered(posting, board, description_pending=False)
        if record.filtered or self.home.config.public_index:
            return not record.filtered and self._title_verdict(posting.title) == "wanted"
        self.scorer.score(record)
        return record.verdict in MATCHES or (record.verdict == "pending" and self._may_be_local(record))

    def _may_be_local(self, record: Record) -> bool:
        """Return whether a wanted job names no town, and its employer is named after one in the user's area.

        No posting of such an employer may ever say more, so its maybes are the best that it can offer.
        """
        if not self.has_wanted_title(record.posting) or any(place.city for place in record.facts.places):
            return False
        return not record.facts.text_places and any(
            area.contains(town.iso_state, town.point)
            for area in self.interests.areas
            for towns in towns_in_name(record.posting.company or "", area.near.country)
            for town in towns
        )

    def _filtered(self, posting: Posting, board: Board, *, description_pending: bool) -> Record:
        record = Record("", posting, 0, board.source, board.kind, utc_now(), description_pending=description_pending)
        self.prefilter.apply(record)
        return record

    def _read_title(self, title: str) -> TitleVerdict:
        """Judge a title by its words and the lexicon. The model is too slow for every title on the market."""
        wanted, roles = self.wanted, self.home.roles
        if title_rejection(title, (), wanted.exclude_titles):
            return "other"
        if not self.search_words or (wanted.include_titles and not title_rejection(title, wanted.include_titles, ())):
            return "wanted"
        read = roles.lexicon.read_title(title)
        relations = {role.relation(read) for role in roles.roles}
        if relations & {"same", "close"}:
            return "wanted"
        # Where the lexicon knows only one of the two, a shared word is reason enough to ask the model.
        unsure = [role for role in roles.roles if not (read.named and role.occupations)]
        if any((role.stems - RANK_NOUNS).intersection(read.terms.stems) for role in unsure):
            relations.add(roles.match(title).relation)
        return "wanted" if relations & {"same", "close"} else "possible" if relations - {"other"} else "other"


def interests_of(home: Home) -> Interests:
    """Return what the profile wants, in the terms of a board's summary."""
    wanted, lexicon = home.profile.prefilter, home.roles.lexicon
    named = {each for text in (*wanted.roles, *wanted.include_titles) for each in lexicon.of_title(text)}
    same = named | {kind for each in named for kind in lexicon.specialties(each)}
    families = frozenset(each.family for each in named)
    countries = frozenset[str]().union(*map(countries_in, wanted.countries))
    places = [place for name in join_addresses(wanted.near) if (place := find_near(name, countries))]
    areas = [Commute(place, place.radius(wanted.radius)) for place in places]
    return Interests(
        occupations=frozenset(each.id for each in same),
        related=frozenset(each.id for each in lexicon.by_id.values() if each.family in families),
        families=families,
        countries=countries or frozenset(place.country for place in places),
        areas=tuple(areas),
        accepts_remote=wanted.remote != "never",
        needs_remote=wanted.remote in ("only", "true"),
    )
