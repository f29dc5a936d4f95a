"""Renders the clone's page. Its Content-Security-Policy allows only our script and style, and no requests."""

import base64
import hashlib
from collections import Counter
from importlib.resources import files
from pathlib import Path
from typing import Any

from jobspiders.errors import InputError
from jobspiders.exports.clone.protocol import Job
from jobspiders.exports.clone.selection import Selection
from jobspiders.formatting import template_environment
from jobspiders.items import Pay, utc_now
from jobspiders.parsing.pay.money import yearly_midpoint
from jobspiders.parsing.text import strip_control_chars
from jobspiders.parsing.urls import is_web_link
from jobspiders.rules.entries import numbered

DATA = files("jobspiders") / "data"
_GENERATOR_TAG = b'<meta name="generator" content="jobspiders clone">'


def check_target(path: Path) -> None:
    """Refuse to overwrite any file but an earlier clone. Replacing a clone is safe, as its notes are in the browser."""
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}. Make it, or name another file with -o.")
    if path.exists():
        with path.open("rb") as file:
            start = file.read(1000)
        if start and _GENERATOR_TAG not in start:
            raise InputError(f"{path} exists, and is not a clone. Name another file with -o.")


def document(selection: Selection, description: str, origin: str | None) -> str:
    """Return the clone as a self-contained HTML page."""
    script = _read("clone/clone.js")
    style = _read("web/static/site.css") + _read("clone/clone.css")
    templates = template_environment("clone")
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return templates.get_template("clone.html").render(
        policy=f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; "
        "base-uri 'none'; form-action 'none'",
        script=script,
        style=style,
        description=strip_control_chars(description),
        origin=origin,
        day=utc_now().astimezone().date(),
        jobs=[_card(siblings) for siblings in selection.jobs],
        rates=_euros_per_unit(selection),
    )


def _euros_per_unit(selection: Selection) -> dict[str, float | None]:
    """Return the rate for each sign that a search may put before an amount. No sign means the commonest currency."""
    used = Counter(job.currency for siblings in selection.jobs for job in siblings if job.yearly_euros)
    currencies = {"": max(used, key=used.__getitem__, default="USD"), "$": "USD", "€": "EUR", "£": "GBP"}
    amount = 1_000_000  # the result is rounded to cents
    euros = {sign: yearly_midpoint(Pay(amount, None, code, "year"), "EUR") for sign, code in currencies.items()}
    return {sign: value and value / amount for sign, value in euros.items()}


def _card(siblings: list[Job]) -> dict[str, Any]:
    fields = {name: strip_control_chars(getattr(siblings[0], name)) for name in ("title", "company", "skills", "text")}
    places = numbered([strip_control_chars(job.place) for job in siblings])
    return fields | {
        "postings": [
            {
                "id": job.id,
                "place": place,
                "pay": strip_control_chars(job.pay),
                "euros": job.yearly_euros,
                "remote": job.remote,
                "date": strip_control_chars(job.date),
                "via": job.via,
                "url": job.url if is_web_link(job.url) else None,
            }
            for job, place in zip(siblings, places, strict=True)
        ],
    }


def _read(name: str) -> str:
    return (DATA / name).read_text("utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
