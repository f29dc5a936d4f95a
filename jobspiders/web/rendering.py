"""Renders the templates in data/web/templates."""

import re
from datetime import datetime
from importlib.resources import files
from zlib import crc32

from fastapi import Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from jobspiders.delivery.cards import Anchor, card
from jobspiders.formatting import count, template_environment
from jobspiders.parsing.urls import is_web_link
from jobspiders.rules.entries import Entry
from jobspiders.rules.identity import short_hash_of_bytes
from jobspiders.web.state import state_of
from jobspiders.web.wording import in_site_words

STATIC = files("jobspiders") / "data/web/static"
HUES = 6  # the classes hue-N in site.css


def render(request: Request, template: str, *, status_code: int = 200, **context: object) -> HTMLResponse:
    """Render a page. Its template extends base.html, and fills the blocks `title`, `main` and optionally `head`.

    The Content-Security-Policy allows no inline script and no inline style, as an element or as an attribute.
    """
    state = state_of(request)
    frame: dict[str, object] = {
        "site_name": state.home.config.site.name,
        "navigation": state.navigation | ({"/chat": "Ask"} if state.home.config.claude.is_set_up else {}),
        "path": request.scope["path"],
    }
    frame["is_public"], frame["site"] = state.public, state.home.config.site
    if state.public:
        frame["is_error"] = status_code >= 400
        frame |= {"origin": state.origin(request), "has_logo": bool(state.logo()), "site_pages": list(state.pages())}
    frame["problems"] = state.problems if request.scope.get("is_owner") else list
    return HTMLResponse(_templates.get_template(template).render(frame | context), status_code)


def _static(name: str) -> str:
    """Return a static file's URL. It includes a hash of the file, so browsers can cache it."""
    return f"/static/{name}?v={_versions[name]}"


def _day(moment: datetime) -> Markup:
    return Markup(f'<time datetime="{moment:%Y-%m-%d}">{moment.day} {moment:%b %Y}</time>')


def _credits(entry: Entry) -> list[Anchor]:
    return list({anchor.label: anchor for anchor in card(entry, set()).credits}.values())


def _hue(name: str) -> int:
    """Return the number of the colour for a company's monogram."""
    return crc32(name.encode()) % HUES


_versions = {file.name: short_hash_of_bytes(file.read_bytes()) for file in STATIC.iterdir()}
_templates = template_environment("web/templates")
_templates.globals["static"] = _static
_templates.filters |= {"counted": count, "number": "{:,}".format, "day": _day, "credits": _credits, "hue": _hue}
_templates.filters["xml_text"] = lambda text: re.sub("[\x00-\x1f\ufffe\uffff]", " ", text)  # XML forbids these
_templates.filters["site_words"] = in_site_words
_templates.tests["web_link"] = is_web_link
