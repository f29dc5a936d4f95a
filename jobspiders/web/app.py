"""Builds the FastAPI application from its routers and middleware."""

from functools import partial

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from jobspiders import __version__
from jobspiders.admin.crawling import Crawl
from jobspiders.exports import require_public_index
from jobspiders.home import Home
from jobspiders.web import api, browsing, chat, data, monitoring, owner, report, site_files
from jobspiders.web import public as public_pages
from jobspiders.web.background import background_tasks
from jobspiders.web.crawlers import CrawlerLimitMiddleware
from jobspiders.web.failures import add_error_handlers
from jobspiders.web.guard import SecurityMiddleware
from jobspiders.web.login import LoginMiddleware, site_token
from jobspiders.web.owner.problems import problems_of
from jobspiders.web.rendering import STATIC
from jobspiders.web.state import State

MAX_BODY_BYTES = 256 * 1024


def create_app(home: Home, *, public: bool, crawl: Crawl | None = None) -> FastAPI:
    """Return the public site or the owner's site. The owner's routes are never mounted on the public one."""
    if public:
        require_public_index(home)
    site, state = home.config.site, State(home, public=public, crawl=crawl)
    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(
        title=site.name,
        version=__version__,
        docs_url=None,
        redoc_url=None,
        lifespan=background_tasks,
        max_body_size=MAX_BODY_BYTES,
    )
    app.state.site = state
    _ = state.search  # it opens the store, so a missing one is reported before anything is served
    pages = public_pages if public else owner
    app.include_router(pages.router)
    state.navigation |= pages.NAVIGATION
    for part in (api, report):
        app.include_router(part.router)
    state.navigation["/report"] = "Report"
    app.include_router(chat.router)
    if public:
        from jobspiders.web import public_mcp  # the MCP SDK is slow to import, and the owner's site does not need it

        for router in (data.router, browsing.router, site_files.router, monitoring.router):
            app.include_router(router)
        app.include_router(public_mcp.routes(state))
    app.mount("/static", StaticFiles(directory=str(STATIC)))
    add_error_handlers(app)
    if public:
        app.add_middleware(GZipMiddleware, compresslevel=3)
        app.add_middleware(CrawlerLimitMiddleware)
    else:
        state.problems = partial(problems_of, state)
        first_page = "/welcome" if state.crawl.continuous else "/"
        app.add_middleware(LoginMiddleware, token=site_token(home), first_page=first_page)
    app.add_middleware(SecurityMiddleware, public=public, settings=lambda: state.home.config.site)
    if public:
        app.add_middleware(monitoring.MonitoringMiddleware, state=state)
    return app
