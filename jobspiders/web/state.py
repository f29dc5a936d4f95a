"""What the routes share. A route asks for it with a parameter `state: SiteState`."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated

from fastapi import Depends, Request

from jobspiders.home import Home
from jobspiders.web.limits import client_address

if TYPE_CHECKING:
    from jobspiders.search import Search


@dataclass
class State:
    home: Home  # on the owner's site it is replaced when the profile changes, so do not keep it
    public: bool
    search: "Search"
    navigation: dict[str, str] = field(default_factory=dict)  # labels by path

    def address(self, request: Request) -> str:
        """The client, as a key for a `Limiter`."""
        return client_address(request, self.home.config.site.proxy_networks)

    def origin(self, request: Request) -> str:
        """What an absolute link to this site starts with."""
        return self.home.config.site.origin or f"{request.scope['scheme']}://{request.headers.get('host', '')}"


def state_of(request: Request) -> State:
    state: State = request.app.state.site
    return state


async def _state(request: Request) -> State:
    # A dependency that is not async would cost each request a turn in a thread.
    return state_of(request)


SiteState = Annotated[State, Depends(_state)]
