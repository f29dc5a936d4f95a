"""The JSON API. It returns the same public fields on the owner's site and on the public site."""

from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, ConfigDict, Field, create_model

from jobspiders.rules.posting_fields import FIELDS, FieldType
from jobspiders.store import posting_json
from jobspiders.web.searching import ApiSearch
from jobspiders.web.state import SiteState

router = APIRouter(prefix="/api/public")


class Pay(BaseModel):
    min: int | float | None
    max: int | float | None
    currency: str | None
    period: str | None


_JSON_TYPES: dict[FieldType, Any] = {"text": str, "text_list": list[str], "boolean": bool, "timestamp": str, "pay": Pay}


def _declared(*names: str) -> dict[str, Any]:
    """Return the type and description of these posting fields, in the form that `create_model` takes."""
    return {
        each.name: (
            _JSON_TYPES[each.type] | None if each.nullable else _JSON_TYPES[each.type],
            Field(description=each.description),
        )
        for each in (FIELDS[name] for name in names)
    }


Sibling = create_model("Sibling", **_declared("id", "url", "location", "pay", "posted_at"))
Posting = create_model(
    "Posting",
    __doc__="The main fields. The others are the facts that were read from the posting, and their `evidence`.",
    __config__=ConfigDict(extra="allow"),
    **_declared("id", "title", "company", "location", "countries", "remote", "pay", "posted_at", "source", "url"),
    page=(str, Field(description="Its page on this site.")),
    siblings=(list[Sibling], Field(description="The same job in other places.")),  # type: ignore[valid-type]
)


class Relaxation(BaseModel):
    key: str = Field(description="The parameter to remove if `is_field`, and else a value for `drop`.")
    words: str
    total: int = Field(description="The number of results without this condition.")
    is_field: bool


class SearchResponse(BaseModel):
    total: int
    results: list[Posting]  # type: ignore[valid-type]
    reading: list[str] = Field(description="How the query was interpreted.")
    facets: dict[str, dict[str, int]] = Field(description="Counts for each value, by the parameter that selects it.")
    mentions: int = Field(description="The jobs that only mention the role or are related. They are not in `total`.")
    not_understood: list[str] = Field(description="The parts of the query that are no condition, each with the reason.")
    suggestion: str | None = Field(description="The query with a misspelt role or place corrected.")
    relaxations: list[Relaxation] = Field(description="If nothing was found, the conditions to drop.")
    notice: str | None
    took_ms: float


class ErrorResponse(BaseModel):
    detail: str


async def _check_rate_limit(request: Request, state: SiteState) -> None:
    state.api_limit.check(state.address(request))


@router.get(
    "/search",
    dependencies=[Depends(_check_rate_limit)],
    response_model=SearchResponse,
    responses={
        400: {"model": ErrorResponse, "description": "The search is not valid."},
        422: {"model": ErrorResponse, "description": "A parameter is malformed or past its limit."},
        429: {"model": ErrorResponse, "description": "Too many requests from this address. See Retry-After."},
    },
)
def search(request: Request, state: SiteState, parameters: Annotated[ApiSearch, Query()]) -> dict[str, Any]:
    """Search the listed postings. It needs no key."""
    results, origin = state.find_public(parameters.query()), state.origin(request)
    with state.home.store.read() as db:
        rows = posting_json.as_json(db, [record for entry in results.entries for record in entry.records], public=True)
        groups = [list(islice(rows, len(entry.records))) for entry in results.entries]
    return {
        "total": results.total,
        "results": [lead | {"page": f"{origin}/job/{lead['id']}", "siblings": others} for lead, *others in groups],
        "reading": results.reading,
        "facets": {name: dict(counts) for name, counts in results.facets.items()},
        "mentions": results.mentions,
        "not_understood": results.not_understood,
        "suggestion": results.suggestion,
        "relaxations": [each._asdict() for each in results.relaxations],
        "notice": results.notice,
        "took_ms": round(results.took_ms, 1),
    }
