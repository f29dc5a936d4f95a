"""The settings page: mail, chat channels, Claude, scouting and the address for a phone. It never shows a secret."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Form, Request, Response

from jobspiders.admin import settings
from jobspiders.config.editing import save_settings
from jobspiders.delivery.sending import MAIL, channels
from jobspiders.errors import JobspidersError
from jobspiders.items import utc_now
from jobspiders.store import spend
from jobspiders.web.login import site_token
from jobspiders.web.owner.current import ReloadedHome, reloaded_home
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState, state_of
from jobspiders.web.wording import in_site_words

router = APIRouter(prefix="/settings")
Text = Annotated[str, Form(max_length=4000)]
_RESTART_HINT = " Another jobspiders is reading the boards. If you started it yourself, restart it to use this."


class Result(NamedTuple):
    """The message that a section of the settings page shows after its form was sent."""

    section: str
    message: str
    is_good: bool


@router.get("")
def page(request: Request) -> Response:
    return _page(request)


@router.post("/mail")
def mail(
    request: Request,
    state: SiteState,
    home: ReloadedHome,
    to: Text = "",
    password: Text = "",
    host: Text = "",
    port: Text = "",
    security: Text = "starttls",
    sender: Text = "",
    username: Text = "",
    remove: Text = "",
) -> Response:
    typed = {"to": to, "host": host, "port": port, "security": security, "sender": sender, "username": username}
    typed = {key: value.strip() for key, value in typed.items()}

    def change() -> str:
        if remove:
            settings.remove_mail(home)
            return "No more mail is sent, and its password is deleted."
        settings.save_mail(home, typed, password)
        return _test(request, MAIL, "Saved, and a test mail is on its way. Look in your inbox.")

    result = _attempt(request, "mail", change, has_secret=bool(password or remove))
    return _page(request, result, **({} if result.is_good else {"mail": typed}))


@router.post("/chat")
def chat(request: Request, home: ReloadedHome, url: Text = "", test: Text = "", remove: Text = "") -> Response:
    def change() -> str:
        if remove:
            settings.remove_channel(home, remove)
            return "The channel is removed."
        if test:
            settings.send_test(home, test)
            return "A test message was sent."
        return _test(request, settings.add_channel(home, url.strip()), "Added, and a test message was sent.")

    return _page(request, _attempt(request, "chat", change, has_secret=not test))


@router.post("/claude")
def claude(request: Request, home: ReloadedHome, key: Text = "", daily_cap: Text = "", remove: Text = "") -> Response:
    """Save the daily cap and the Claude key and test them, or delete the key."""

    def change() -> str:
        if remove:
            settings.remove_key(home)
            return "The key is deleted. Matches are ranked without Claude."
        settings.save_cap(home, daily_cap.strip())
        changed = reloaded_home(state_of(request))
        if key.strip():
            settings.save_key(changed, key.strip())
        elif not changed.config.claude.is_set_up:
            return "The cap is saved. Claude is not used until you add a key."
        else:
            try:
                settings.test_key(changed)
            except JobspidersError as error:
                raise JobspidersError(f"Saved, but the test failed: {in_site_words(error)}") from None
        return "Saved, and Claude answers."

    return _page(request, _attempt(request, "claude", change, has_secret=bool(key or remove)))


@router.post("/phone")
def phone(request: Request, home: ReloadedHome, owner_url: Text = "", show: Text = "") -> Response:
    if show and (origin := home.config.site.owner_origin):
        return _page(request, secret_link=f"{origin}/?token={site_token(home)}")

    def change() -> str:
        url = owner_url.strip()
        url = f"http://{url}" if url and "://" not in url else url
        save_settings(home.config_path, "site", {"owner_url": url or None})
        if url.lower().startswith("https:"):
            return "Saved. Digests now link to that address."
        return "Saved. Stop jobspiders and start it again, so that it listens accordingly."

    result = _attempt(request, "phone", change)
    return _page(request, result, **({} if result.is_good else {"owner_url": owner_url}))


def _test(request: Request, channel: str, success: str) -> str:
    try:
        settings.send_test(reloaded_home(state_of(request)), channel)
    except JobspidersError as error:
        raise JobspidersError(f"Saved, but the test failed: {in_site_words(error)}") from None
    return success


def _attempt(request: Request, section: str, change: Callable[[], str], *, has_secret: bool = False) -> Result:
    """Make a change, and return what to say about it. A crawl has only the secrets that it started with."""
    crawl = state_of(request).crawl
    try:
        return Result(section, change() + (_RESTART_HINT if has_secret and crawl.is_elsewhere else ""), True)
    except JobspidersError as error:
        return Result(section, in_site_words(error), False)
    finally:
        if has_secret:
            crawl.restart()


def _page(request: Request, result: Result | None = None, **given: object) -> Response:
    home = reloaded_home(state_of(request))
    email = home.config.email
    with home.store.read() as db:
        spent = spend.spent_since(db, spend.start_of_day(utc_now()))
    context = {
        "result": result,
        "mail": {key: value or "" for key, value in asdict(email).items()} | {"to": ", ".join(email.to)},
        "has_mail": bool(email.host),
        "has_password": bool(email.password),
        "chats": [name for name in channels(home) if name != MAIL],
        "has_key": bool(home.config.claude.key),
        "has_claude": home.config.claude.is_set_up,
        "daily_cap": home.config.claude.daily_cap,
        "spent": spent,
        "owner_url": home.config.site.owner_url or "",
        "has_owner_url": bool(home.config.site.owner_url),
        "secret_link": None,
    }
    status_code = 400 if result and not result.is_good else 200
    return render(request, "owner/settings.html", status_code=status_code, **context | given)
