"""A view is one of the user's lists with filters, as the user states them. It can be saved under a name."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import msgspec
from sqlalchemy import Connection

from jobspiders.config.loader import suggest
from jobspiders.errors import InputError
from jobspiders.parsing.text import strip_control_chars
from jobspiders.store import saved_views
from jobspiders.store.queue import Filters
from jobspiders.triage.history import recording
from jobspiders.triage.states import ViewState

MAX_NAME_LENGTH = 40


@dataclass(frozen=True)
class View:
    """Saved views are stored as JSON, so a field must not be renamed."""

    status: str = "queued"
    company: str | None = None
    title: str | None = None
    place: str | None = None
    country: tuple[str, ...] = ()
    remote: bool = False
    season: str | None = None
    min_score: int | None = None
    days: int | None = None

    @property
    def has_filters(self) -> bool:
        return self != View(self.status)

    def filters(self, now: datetime) -> Filters:
        """Return the filters as they apply at this time. Raise InputError for an unknown country."""
        return Filters(
            self.status,
            company=self.company,
            title=self.title,
            place=self.place,
            countries=frozenset[str]().union(*map(_countries, self.country)),
            remote=self.remote,
            season=self.season,
            min_score=self.min_score,
            since=now - timedelta(days=self.days) if self.days else None,
        )


def saved(db: Connection) -> dict[str, View]:
    return {name: msgspec.json.decode(options, type=View) for name, options in saved_views.by_name(db).items()}


def named(db: Connection, name: str) -> View:
    """Return a saved view, or raise InputError."""
    views = saved(db)
    if name not in views:
        hint = suggest(name, list(views)) if views else "Save one on the site's Review page."
        raise InputError(f'No view is called "{name}". {hint}')
    return views[name]


def save(db: Connection, name: str, view: View, now: datetime) -> int | None:
    """Save a view in place of any other with this name, and return the change's id."""
    name = " ".join(strip_control_chars(name).split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(f"Give the view a name of up to {MAX_NAME_LENGTH} characters.")
    view.filters(now)
    with recording(db, f"Saved the view “{name}”", [ViewState(name)], now) as result:
        saved_views.save(db, name, msgspec.json.encode(view).decode())
    return result.change_id


def remove(db: Connection, name: str, now: datetime) -> int | None:
    """Remove a saved view, and return the change's id."""
    with recording(db, f"Removed the view “{name}”", [ViewState(name)], now) as result:
        saved_views.save(db, name, None)
    return result.change_id


def _countries(name: str) -> frozenset[str]:
    from jobspiders.parsing.places import countries_in  # slow: it loads the places

    if not countries_in(name):
        raise InputError(f'"{name}" is not a country. Use a name or a code such as DE.')
    return frozenset(countries_in(name))
