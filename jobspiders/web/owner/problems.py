"""Gives every page the problems that stop matches, each with a link to the page that mends it."""

from typing import NamedTuple

from jobspiders.admin import config_file, problems
from jobspiders.config import environment
from jobspiders.errors import JobspidersError
from jobspiders.web.owner.current import reloaded_home
from jobspiders.web.state import State
from jobspiders.web.wording import in_site_words

REMEDIES: dict[problems.Subject, tuple[str, str]] = {
    "setup": ("Say what you want", "/welcome"),
    "profile": ("Mend it", "/profile"),
    "crawl": ("See the employers", "/boards"),
    "boards": ("Find employers", "/boards"),
    "unread": ("See which", "/boards?health=unread"),
    "failing": ("See why", "/boards?health=failing"),
    "partial": ("See why", "/boards?health=partial"),
    "empty": ("Change the address", "/boards?health=empty"),
    "directory": ("Follow employers by link", "/boards"),
    "claude": ("Check Claude", "/settings#claude"),
    "channel": ("Test it", "/settings"),
}


class ProblemNotice(NamedTuple):
    """A problem as a page shows it, with the link to the page that mends it."""

    message: str
    is_fault: bool = True
    label: str = ""
    link: str = ""


def problems_of(state: State) -> list[ProblemNotice]:
    """Return the home's current problems, in the site's words."""
    if environment.mistake_in(state.home.secrets_path):
        return [ProblemNotice("Your keys and passwords have a mistake.", True, "Mend it", "/settings/secrets")]
    try:
        found = problems.current(reloaded_home(state), state.crawl)
    except JobspidersError as error:
        if config_file.mistake_in_file(state.home.config_path):
            return [
                ProblemNotice(
                    "Your settings have a mistake, so they cannot be used.", True, "Mend it", "/settings/file"
                )
            ]
        return [ProblemNotice(in_site_words(error))]
    return [
        ProblemNotice(in_site_words(each.message), each.subject not in ("setup", "unread"), *REMEDIES[each.subject])
        for each in found
    ]
