"""The page on which a mistake in secrets.env is corrected. It shows no part of the file but a variable's name."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from jobspiders.config import environment
from jobspiders.errors import InputError
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState

PATH = "/settings/secrets"
router = APIRouter(prefix=PATH)
Text = Annotated[str, Form()]


@router.get("")
def page(request: Request, state: SiteState) -> Response:
    if not (mistake := environment.mistake_in(state.home.secrets_path)):
        return RedirectResponse("/settings", 303)
    return render(request, "owner/secrets-file.html", mistake=mistake, refusal=None)


@router.post("")
def save(request: Request, state: SiteState, line: Text = "", value: Text = "", switch_off: Text = "") -> Response:
    """Correct the line that the form was for, unless another tab or an editor has changed the file since."""
    path = state.home.secrets_path
    if (mistake := environment.mistake_in(path)) and line == str(mistake.line):
        try:
            environment.mend(path, mistake, "" if switch_off else value.strip())
        except InputError as error:
            return render(request, "owner/secrets-file.html", status_code=400, mistake=mistake, refusal=str(error))
        state.crawl.restart()
    return RedirectResponse(PATH if environment.mistake_in(path) else "/welcome", 303)
