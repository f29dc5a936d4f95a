"""Chooses the boards that a crawl reads, and applies the boards named in config.toml."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from jobspiders.config import plugins
from jobspiders.config.remote_boards import RETIRED
from jobspiders.errors import InputError
from jobspiders.home import Home
from jobspiders.ingest.closing import delist_unwatched, remove_board
from jobspiders.items import Board, Kind, utc_now
from jobspiders.spiders import profile_searches
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards


@dataclass(frozen=True)
class Selection:
    """The boards to read: the watched ones (of the sources in `only`, if given), plus the remote boards in `also`."""

    only: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    key: str | None = None  # if given, only the board with this key

    @classmethod
    def of(
        cls, names: tuple[str, ...], *, everything: bool = False, browser: bool = False, browser_only: bool = False
    ) -> "Selection":
        """Return the selection that these source names and command-line options stand for."""
        named = tuple(catalogue().named(name).name for name in names)
        remote = [
            each for each in catalogue().spiders.values() if each.kind is Kind.WINDOW and not each.follows_profile
        ]
        rendered = tuple(spider.name for spider in remote if spider.needs_browser)
        if browser_only:
            return cls(named + rendered, named + rendered)
        extra = tuple(spider.name for spider in remote) if everything else rendered if browser else ()
        return cls(named and named + extra, named + extra)

    def boards(self, home: Home) -> list[Board]:
        spiders = catalogue().spiders
        own = {name: profile_searches.boards_of(home, name) for name in self.also}
        with home.store.write() as db:
            chosen = boards.watched(db, self.only or spiders)
            for name in set(self.also) - {board.source for board in chosen}:
                chosen += [boards.stored(db, replace(board, watched=False)) for board in own[name]]
        return [board for board in chosen if self.key in (None, board.key)]


def check_config(home: Home) -> list[str]:
    """Raise InputError if the config names an unknown source. Return a warning for each retired one."""
    names, where = [name.lower() for name in home.config.remote.boards], f"{home.config_path}: remote.boards"
    _check_names(names, where)
    _check_names(map(str.lower, home.config.searches.exclude), f"{home.config_path}: searches.exclude")
    return [f"{where}: {name} is retired: {RETIRED[name]}. Remove it." for name in names if name in RETIRED]


def _check_names(names: Iterable[str], where: str) -> None:
    try:
        for name in set(names) - RETIRED.keys():
            catalogue().named(name)
    except InputError as error:
        if not plugins.problems:  # or else it may be the name of a spider that is broken, which must not stop the rest
            raise InputError(f"{where}: {error}") from None


def check_spiders(home: Home) -> list[str]:
    """Return a warning for each source that has watched boards and no spider."""
    with home.store.read() as db:
        missing = set(boards.watched_sources(db)) - catalogue().spiders.keys() - RETIRED.keys()
    return [
        f"The {name} boards are not read, because their spider is missing or broken. Install or fix it, or remove them."
        for name in sorted(missing)
    ]


def check_named(home: Home, names: tuple[str, ...]) -> list[str]:
    """Return a warning for each of these sources that has no board to read, with what to set up."""
    selection = Selection.of(names)
    missing = set(selection.only) - {board.source for board in selection.boards(home)}
    return [
        catalogue().spiders[name].setup_advice
        or f"There is no {name} board to read. Add one, or resume one that is paused: jobspiders boards add URL"
        for name in sorted(missing)
    ]


def check_files(home: Home, *, is_profile_applied: bool = False) -> None:
    """Raise InputError for any mistake in the config, the profile or the user's lexicons.

    With `is_profile_applied`, what the profile's hash covers is not checked again: its places take half a second.
    """
    check_config(home)
    if not is_profile_applied:
        from jobspiders.ingest.prefilter import Prefilter  # slow to import

        Prefilter(home)
    if not (is_profile_applied and home.profile.prefilter.roles):  # only with roles does the hash cover occupations
        home.check_occupations()


def apply_config(home: Home) -> list[str]:
    """Watch the boards that config.toml and the profile ask for, drop those they no longer do, and return warnings."""
    warnings = check_config(home) + check_spiders(home) + profile_searches.check_limits(home)
    names = [name for name in map(str.lower, home.config.remote.boards) if name in catalogue().spiders]
    names += profile_searches.suitable_sources(home)
    wanted = [board for spider in catalogue().spiders.values() for board in spider.configured_boards(home.config)]
    wanted += [board for name in names for board in profile_searches.boards_of(home, name)]
    searched = {board.source for board in wanted if board.kind is Kind.WINDOW}
    with home.store.write() as db:
        for dropped in boards.configure(db, wanted):
            # Mail is read once, so its postings could never return. Those of a changed search lapse by themselves.
            if dropped.kind is not Kind.MAIL and dropped.source not in searched:
                remove_board(db, dropped, utc_now())
        delist_unwatched(db, utc_now())
    return warnings
