"""The JSON API. It gives the same public fields on either site."""

from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, ConfigDict, Field, create_model

from jobspiders.exports import fields
from jobspiders.rules.posting_fields import FIELDS, FieldType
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


class Found(BaseModel):
    total: int
    results: list[Posting]  # type: ignore[valid-type]
    reading: list[str] = Field(description="How the query was read.")
    facets: dict[str, dict[str, int]] = Field(description="Counts for each value, by the parameter that selects it.")
    notice: str | None
    took_ms: float


class Refusal(BaseModel):
    detail: str


async def _within_limit(request: Request, state: SiteState) -> None:
    state.api_limit.check(state.address(request))


@router.get(
    "/search",
    dependencies=[Depends(_within_limit)],
    response_model=Found,
    responses={
        400: {"model": Refusal, "description": "The search cannot be run as it is stated."},
        422: {"model": Refusal, "description": "A parameter is malformed or past its limit."},
        429: {"model": Refusal, "description": "Too many requests from this address. See Retry-After."},
    },
)
def search(request: Request, state: SiteState, asked: Annotated[ApiSearch, Query()]) -> dict[str, Any]:
    """Search the listed postings. It needs no key."""
    results, origin = state.find_public(asked.query()), state.origin(request)
    with state.home.store.read() as db:
        rows = fields.as_json(db, [record for entry in results.entries for record in entry.records], public=True)
        groups = [list(islice(rows, len(entry.records))) for entry in results.entries]
    return {
        "total": results.total,
        "results": [lead | {"page": f"{origin}/job/{lead['id']}", "siblings": others} for lead, *others in groups],
        "reading": results.reading,
        "facets": {name: dict(counts) for name, counts in results.facets.items()},
        "notice": results.notice,
        "took_ms": round(results.took_ms, 1),
    }
