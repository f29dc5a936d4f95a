"""What the terms of remote boards require: credit by name, and for some, that their postings are not republished."""

_SPELLINGS = {
    "arbetsformedlingen": "Arbetsförmedlingen",
    "builtin": "Built In",
    "eures": "EURES (European Labour Authority)",
    "hackernews": "Hacker News",
    "nhsjobs": "NHS Jobs",
    "nodesk": "NoDesk",
    "remoteok": "Remote OK",
    "remotelyde": "remotely.de",
    "simplyhired": "SimplyHired",
    "teachingvacancies": "Teaching Vacancies",
    "weworkremotely": "We Work Remotely",
    "workablesearch": "Jobs by Workable",
    "workingnomads": "Working Nomads",
}
NOT_REPUBLISHABLE = ("himalayas", "remotive")  # their terms bar publishing their jobs elsewhere


def credited_name(source: str) -> str:
    """Return a remote board's name as the board itself spells it."""
    return _SPELLINGS.get(source, source.title())
