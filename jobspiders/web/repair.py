"""The site that `start` serves for as long as config.toml or secrets.env has a mistake."""

from collections.abc import Awaitable, Callable

from fastapi import FastAPI, Request, Response
from fastapi.responses import RedirectResponse
from fastapi.staticfiles import StaticFiles

from jobspiders.admin.config_file import broken_file, mistake_in_file
from jobspiders.config import Config
from jobspiders.home import Home
from jobspiders.web.failures import add_error_handlers
from jobspiders.web.guard import SecurityMiddleware
from jobspiders.web.login import LoginMiddleware, site_token
from jobspiders.web.owner import secrets_file, settings_file
from jobspiders.web.rendering import STATIC
from jobspiders.web.state import State


def create_repair_app(home: Home, on_mended: Callable[[], None]) -> FastAPI:
    """Return the site. It calls `on_mended` once both files can be used, so that the real site can take its place."""
    defaults = Config()
    app = FastAPI(openapi_url=None)
    app.state.site = State(Home(home.path, config=defaults), public=False)
    app.include_router(settings_file.router)
    app.include_router(secrets_file.router)
    app.mount("/static", StaticFiles(directory=str(STATIC)))
    add_error_handlers(app)

    @app.middleware("http")
    async def lead_to_the_form(request: Request, call_next: Callable[[Request], Awaitable[Response]]) -> Response:
        form = settings_file.PATH if mistake_in_file(home.config_path) else secrets_file.PATH
        is_served = request.url.path.startswith((form, "/static/"))
        response = await call_next(request) if is_served else RedirectResponse(form, 303)
        if not broken_file(home):
            response.headers["Connection"] = "close"
            on_mended()
        return response

    app.add_middleware(LoginMiddleware, token=site_token(home))
    app.add_middleware(SecurityMiddleware, public=False, settings=lambda: defaults.site)
    return app
