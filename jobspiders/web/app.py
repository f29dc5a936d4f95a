"""Puts the site together."""

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from jobspiders import __version__
from jobspiders.home import Home
from jobspiders.search import Search
from jobspiders.web.failures import explain_failures
from jobspiders.web.guard import Guard
from jobspiders.web.rendering import STATIC
from jobspiders.web.state import State


def create_app(home: Home, *, public: bool) -> FastAPI:
    site = home.config.site
    app = FastAPI(title=site.name, version=__version__, docs_url=None, redoc_url=None)
    app.state.site = State(home, public, Search(home, public=public), {"/": "Search"})
    app.mount("/static", StaticFiles(directory=str(STATIC)))
    explain_failures(app)
    app.add_middleware(Guard, public=public, origin=site.origin)
    return app
