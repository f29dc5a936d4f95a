"""Remote boards' terms ask to be named, with a link to their own page of the posting."""

_SPELLINGS = {
    "builtin": "Built In",
    "nodesk": "NoDesk",
    "remoteok": "Remote OK",
    "remotelyde": "remotely.de",
    "simplyhired": "SimplyHired",
    "weworkremotely": "We Work Remotely",
    "workingnomads": "Working Nomads",
}
NOT_PASSED_ON = ("himalayas", "remotive")  # their terms bar publishing their jobs elsewhere


def credited_name(source: str) -> str:
    return _SPELLINGS.get(source, source.title())
