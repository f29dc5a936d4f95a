"""Converts between an application and the fields of its form."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, date, datetime, time
from typing import Any, cast

from jobspiders.errors import InputError
from jobspiders.store.agenda import local_time
from jobspiders.store.ledger import Application, Stage, Step
from jobspiders.triage.decisions import STAGES

Fields = Mapping[str, str]
_TEXTS = ("company", "title", "url", "channel", "next_step", "contacts", "pay", "cv_version")
_DAYS = ("next_step_on", "deadline")
MIN_YEAR, MAX_YEAR = 1970, 2200


def fields_of(application: Application) -> dict[str, str]:
    """Return the value of each field. The steps and the user's own columns are numbered."""
    fields = {name: str(getattr(application, name) or "") for name in (*_TEXTS, *_DAYS)}
    for place, step in enumerate(application.steps):
        fields |= {f"{name}_{place}": value for name, value in _step_fields(step).items()}
    fields |= {f"extra_{place}": value for place, value in enumerate(application.extra.values())}
    return fields | {"stage_new": application.stage}


def edited(application: Application, sent: Fields, now: datetime) -> Application:
    """Return a copy of the application with what the form changes, or raise InputError."""
    shown = fields_of(application)
    changed = {name: value for name, value in sent.items() if value.splitlines() != shown.get(name, "").splitlines()}
    details: dict[str, Any] = {name: changed[name] for name in _TEXTS if name in changed}
    details |= {name: _day(changed[name]) for name in _DAYS if name in changed}
    extra = {key: changed.get(f"extra_{place}", text) for place, (key, text) in enumerate(application.extra.items())}
    fields, history = {**shown, **changed}, []
    for place, step in enumerate(application.steps):
        if not (place and sent.get(f"remove_{place}")):
            is_redated = f"day_{place}" in changed or f"time_{place}" in changed
            at = _moment(fields[f"day_{place}"], fields[f"time_{place}"]) if is_redated else step.at
            stage = stage_named(fields[f"stage_{place}"]) if place else step.stage
            history.append(Step(stage, at, changed.get(f"note_{place}", step.note)))
    if any(changed.get(f"{name}_new", "").strip() for name in ("stage", "day", "time", "note")):
        at = _moment(sent.get("day_new", ""), sent.get("time_new", "")) or now.astimezone()
        stage = stage_named(changed["stage_new"]) if "stage_new" in changed else history[-1].stage
        history.append(Step(stage, at, sent.get("note_new")))
    return replace(application, **details, extra=extra, history=history)


def _step_fields(step: Step) -> dict[str, str]:
    """Return a step's fields. Only an interview shows its time: others have the moment at which they were recorded."""
    timed = local_time(step) if step.stage == "interviewing" else None
    at, clock = timed or step.at, f"{timed:%H:%M}" if timed else ""
    return {"stage": step.stage, "day": f"{at:%Y-%m-%d}" if at else "", "time": clock, "note": step.note or ""}


def stage_named(text: str) -> Stage:
    if text not in STAGES:
        raise InputError(f"Choose a stage: {', '.join(STAGES)}.")
    return cast(Stage, text)


def _day(text: str) -> date | None:
    try:
        day = date.fromisoformat(text.strip()) if text.strip() else None
    except ValueError:
        raise InputError(f'"{text[:40]}" is not a date. Write it like 2027-02-13.') from None
    if day and not MIN_YEAR <= day.year <= MAX_YEAR:
        raise InputError(f"Check the year of {day}.")
    return day


def _moment(day_text: str, clock: str) -> datetime | None:
    """Return a day at midnight UTC, as the ledger keeps days, or a time of day in the user's zone."""
    if (day := _day(day_text)) is None:
        if clock:
            raise InputError(f"Give the day on which {clock[:10]} is.")
        return None
    try:
        return (
            datetime.combine(day, time.fromisoformat(clock)).astimezone()
            if clock
            else datetime.combine(day, time(), UTC)
        )
    except ValueError:
        raise InputError(f'"{clock[:40]}" is not a time. Write it like 14:30.') from None
