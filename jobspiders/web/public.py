"""The pages of the public site. They are read-only, and get postings only through the `privacy` module."""

from importlib.util import find_spec

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse

from jobspiders.web import browsing, crawlers, job_context, jobs, sitemaps
from jobspiders.web.markup import job_posting
from jobspiders.web.privacy import public_record
from jobspiders.web.rendering import render
from jobspiders.web.searching import SearchForm, search_page
from jobspiders.web.state import SiteState, State

router = APIRouter(include_in_schema=False)
NAVIGATION = {"/": "Search", "/browse": "Browse", "/developers": "API"}
READ_METHODS = ["GET", "HEAD"]
# The pages that crawlers request have their own threads, so that a search never waits for a crawler.
_page_threads, _sitemap_threads = CapacityLimiter(8), CapacityLimiter(1)


@router.api_route("/", methods=READ_METHODS)
def search(request: Request, state: SiteState, form: SearchForm) -> Response:
    results = state.find_cached(form.query(), state.address(request))
    return render(request, "public/search.html", **search_page(form, results, state.home.occupations))


@router.api_route("/job/{posting_id}", methods=READ_METHODS)
async def job(request: Request, state: SiteState, posting_id: str) -> Response:
    return await to_thread.run_sync(_job, request, state, posting_id, limiter=_page_threads)


@router.api_route("/developers", methods=READ_METHODS)
def developers(request: Request, state: SiteState) -> Response:
    parameters = request.app.openapi()["paths"]["/api/public/search"]["get"]["parameters"]
    return render(
        request,
        "public/developers.html",
        origin=state.origin(request),
        parameters=parameters,
        limit=state.api_limit,
        has_mcp=find_spec("mcp") is not None,
    )


@router.api_route("/robots.txt", methods=READ_METHODS)
async def robots(request: Request, state: SiteState) -> Response:
    return PlainTextResponse(crawlers.robots(state.origin(request)))


@router.api_route("/sitemap.xml", methods=READ_METHODS)
async def sitemap_index(request: Request, state: SiteState) -> Response:
    return _xml(await to_thread.run_sync(sitemaps.index, state.home, state.origin(request), limiter=_page_threads))


@router.api_route("/sitemaps/pages.xml", methods=READ_METHODS)
def sitemap_of_pages(request: Request, state: SiteState) -> Response:
    links = (link for section in browsing.sections(state).values() for link in section)
    return _xml(sitemaps.pages(state.origin(request), {link.path: link.changed_at for link in links}))


@router.api_route("/sitemaps/jobs{prefix:path}.xml", methods=READ_METHODS)
async def sitemap(request: Request, state: SiteState, prefix: str) -> Response:
    arguments = state.home, state.origin(request), prefix.removeprefix("-")
    return _xml(await to_thread.run_sync(sitemaps.file, *arguments, limiter=_sitemap_threads))


def _job(request: Request, state: State, posting_id: str) -> Response:
    stored = jobs.stored(state.home, posting_id)
    is_crawler = bool(crawlers.bulk_crawler(request.headers))
    if public_record(stored) and not is_crawler:
        jobs.fetch_missing_description(state.home, stored)
    record = public_record(stored)
    if record is None:
        raise jobs.no_such_posting()
    page, url = jobs.page_context(state.home, record, public=True), f"{state.origin(request)}/job/{record.id}"
    markup = job_posting(record, page["text"], url) if not record.delisted_at else None
    page |= job_context.of(state, stored, with_searches=not is_crawler)
    return render(request, "public/job.html", url=url, markup=markup, **page)


def _xml(text: str | None) -> Response:
    if text is None:
        raise HTTPException(404, "This file is not in /sitemap.xml.")
    return Response(text, media_type="application/xml", headers={"Cache-Control": "public, max-age=3600"})
