"""The owner's pages. The public site never mounts them."""

from fastapi import APIRouter

from jobspiders.web.owner import applications, boards, postings, review

NAVIGATION = {"/": "Search", "/review": "Review", "/applications": "Applications", "/boards": "Boards"}

router = APIRouter(include_in_schema=False)
for _pages in (postings, review, applications, boards):
    router.include_router(_pages.router)
