"""The owner's pages. The public site never mounts them."""

from fastapi import APIRouter

from jobspiders.web.owner import (
    application_import,
    applications,
    applying,
    arranging,
    boards,
    decisions,
    employers,
    history,
    postings,
    profile,
    review,
    saved_search,
    secrets_file,
    settings,
    settings_file,
    welcome,
    why,
)

NAVIGATION = {
    "/review": "Review",
    "/": "Search",
    "/applications": "Applications",
    "/boards": "Employers",
    "/profile": "Profile",
    "/settings": "Settings",
    "/history": "History",
}

router = APIRouter(include_in_schema=False)
for _pages in (
    application_import,
    applying,
    saved_search,
    postings,
    review,
    arranging,
    why,
    decisions,
    applications,
    boards,
    employers,
    profile,
    settings,
    settings_file,
    secrets_file,
    welcome,
    history,
):
    router.include_router(_pages.router)
