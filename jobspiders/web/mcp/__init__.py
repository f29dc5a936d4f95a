"""The Model Context Protocol: all tools for the owner on standard input, and two for the public over HTTP."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fastapi import APIRouter

    from jobspiders.web.state import State


def http_app(state: "State") -> "APIRouter":
    """The route /mcp, for the public site to include."""
    from jobspiders.web.mcp.public import routes  # the SDK is slow to import, and the owner's site does without it

    return routes(state)
