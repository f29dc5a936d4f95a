"""What the terms of remote boards require: credit by name, and for some, that their postings are not republished."""

_SPELLINGS = {
    "builtin": "Built In",
    "nodesk": "NoDesk",
    "remoteok": "Remote OK",
    "remotelyde": "remotely.de",
    "simplyhired": "SimplyHired",
    "weworkremotely": "We Work Remotely",
    "workingnomads": "Working Nomads",
}
NOT_REPUBLISHABLE = ("himalayas", "remotive")  # their terms bar publishing their jobs elsewhere


def credited_name(source: str) -> str:
    """Return a remote board's name as the board itself spells it."""
    return _SPELLINGS.get(source, source.title())
