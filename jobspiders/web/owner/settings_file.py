"""The page on which a mistake in config.toml is corrected. It needs neither the store nor any setting."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from jobspiders.admin import config_file
from jobspiders.config.text_files import read_text
from jobspiders.errors import InputError, without_file_name
from jobspiders.home import Home
from jobspiders.triage.tuning.editing import line_of_mistake
from jobspiders.web.owner.condition_forms import with_unix_lines
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState

PATH = "/settings/file"
router = APIRouter(prefix=PATH)
Text = Annotated[str, Form()]


@router.get("")
def page(request: Request, state: SiteState) -> Response:
    if not (mistake := config_file.mistake_in_file(state.home.config_path)):
        return RedirectResponse("/settings", 303)
    text = ""
    with suppress(InputError):  # the mistake may be that it is not a text file
        text = read_text(state.home.config_path)
    return _page(request, state.home, text, mistake)


@router.post("")
def save(request: Request, state: SiteState, text: Text = "", go_back: Text = "") -> Response:
    """Save the correction, unless another tab or an editor has mended the file already."""
    if config_file.mistake_in_file(state.home.config_path):
        text = (go_back and config_file.last_working_text(state.home)) or with_unix_lines(text).rstrip("\n") + "\n"
        try:
            config_file.save(state.home, text)
        except InputError as error:
            return _page(request, state.home, text, without_file_name(error), 400)
        state.crawl.restart()
    return RedirectResponse("/welcome", 303)


def _page(request: Request, home: Home, text: str, mistake: str, status_code: int = 200) -> Response:
    context = {
        "text": text,
        "mistake": mistake,
        "line": line_of_mistake(text, mistake),
        "can_go_back": config_file.last_working_text(home) is not None,
    }
    return render(request, "owner/settings-file.html", status_code=status_code, **context)
