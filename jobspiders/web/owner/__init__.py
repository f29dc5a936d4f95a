"""The owner's pages. The public site never mounts them."""

from fastapi import APIRouter

from jobspiders.web.owner import applications, boards, decisions, history, postings, review

NAVIGATION = {
    "/review": "Review",
    "/": "Search",
    "/applications": "Applications",
    "/boards": "Employers",
    "/history": "History",
}

router = APIRouter(include_in_schema=False)
for _pages in (postings, review, decisions, applications, boards, history):
    router.include_router(_pages.router)
