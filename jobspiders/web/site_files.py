"""Serves the owner's own files from the home's `site` folder: the logo, and the pages written in Markdown."""

from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse
from markdown_it import MarkdownIt
from markupsafe import Markup

from jobspiders.config.text_files import read_text
from jobspiders.web.rendering import render
from jobspiders.web.state import SITE_PAGES, SiteState

router = APIRouter(include_in_schema=False)
_markdown = MarkdownIt("js-default")  # it escapes HTML


@router.get("/logo")
def logo(state: SiteState) -> Response:
    return FileResponse(_existing(state.logo()), headers={"Cache-Control": "public, max-age=3600"})


def page(request: Request, state: SiteState) -> Response:
    name = request.scope["path"].removeprefix("/")
    text = read_text(_existing(state.pages().get(name)))
    return render(request, "public/page.html", heading=name.capitalize(), body=Markup(_markdown.render(text)))


def _existing(path: Path | None) -> Path:
    if path is None:
        raise HTTPException(404)
    return path


for _name in SITE_PAGES:
    router.get(f"/{_name}")(page)
