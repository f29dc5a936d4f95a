"""Chooses the job sites that suit a home's profile, and the searches to run on each."""

from contextlib import suppress

import msgspec

from jobspiders import __version__
from jobspiders.home import Home
from jobspiders.items import Board
from jobspiders.rules.credits import credited_name
from jobspiders.rules.searches import SearchTerms, search_terms
from jobspiders.spiders.registry import catalogue

MAX_SEARCHES = 24  # on one site


def terms_of(home: Home) -> SearchTerms:
    """Return the profile's search terms. They are cached, as the occupations and places take a second to load."""
    path, key = home.path / "cache" / "search-terms.json", f"{__version__} {home.profile_hash}"
    with suppress(OSError, msgspec.MsgspecError, KeyError):
        return msgspec.json.decode(path.read_bytes(), type=dict[str, SearchTerms])[key]
    terms = search_terms(home.profile.prefilter, home.roles)
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(msgspec.json.encode({key: terms}))
    return terms


def boards_of(home: Home, name: str) -> list[Board]:
    """Return the boards of a source that the user has named.

    A remote board is sent the profile's words only if searches are on, so that none learns them unasked.
    """
    spider = catalogue().spiders[name]
    uses_profile = spider.follows_profile or home.config.searches.enabled
    return spider.own_boards(home.config, terms_of(home) if uses_profile else None)[: _limit(name)]


def suitable_sources(home: Home) -> list[str]:
    """Return the names of the sources that are on because of the profile."""
    if not home.config.searches.enabled:
        return []
    terms, excluded = terms_of(home), set(map(str.lower, home.config.searches.exclude))
    spiders = catalogue().spiders.items()
    return [name for name, spider in spiders if spider.follows_profile and name not in excluded and spider.suits(terms)]


def check_limits(home: Home) -> list[str]:
    """Return a warning for each site on which the profile makes more searches than are run."""
    spiders = (catalogue().spiders[name] for name in suitable_sources(home))
    counts = {spider.name: len(spider.own_boards(home.config, terms_of(home))) for spider in spiders}
    return [
        f"Your profile makes {count} searches on {credited_name(name)}, and only the first {MAX_SEARCHES} are run. "
        "Name fewer roles, places or countries."
        for name, count in counts.items()
        if count > MAX_SEARCHES
    ]


def describe(home: Home) -> str | None:
    """Return a paragraph that tells the user which sites are read and what they learn, or None if there are none."""
    names = [name for name in suitable_sources(home) if boards_of(home, name)]
    if not names:
        return None
    advice = "".join(f" {words}" for name in names if (words := catalogue().spiders[name].profile_advice))
    return (
        f"Job sites that suit your profile are read too: {', '.join(map(credited_name, names))}.{advice}\n"
        "A site that is searched learns the search words (your roles) and your town or country.\n"
        f"To turn this off: enabled = false under [searches] in {home.config_path.name}."
    )


def _limit(name: str) -> int | None:
    return MAX_SEARCHES if catalogue().spiders[name].follows_profile else None
