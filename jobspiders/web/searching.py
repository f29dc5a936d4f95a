"""The search parameters of the site and the API, and the context of the search page."""

from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple
from urllib.parse import urlencode

import fastapi
from pydantic import BaseModel, ConfigDict, Field, model_validator

from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.search import Query, Results
from jobspiders.search.query import MAX_DAYS, MAX_OFFSET, MAX_PAY, MAX_QUERY_LENGTH, Relaxation
from jobspiders.search.similar import example_searches
from jobspiders.web.paging import Page

PER_PAGE, MAX_API_LIMIT = 20, 100
FACET_HEADINGS = {"place": "Country", "remote": "Workplace"}


class Filters(BaseModel):
    """The search parameters that the site and the API share."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    q: str = Field(
        "",
        max_length=MAX_QUERY_LENGTH,
        description=f'Plain words, in {MAX_QUERY_LENGTH} characters at most. "Quotes", OR and -minus work too.',
    )
    place: str | None = Field(None, description="A country, state or town, or several joined by or.")
    company: str | None = Field(None, description="The employer's name.")
    days: int | None = Field(None, ge=1, le=MAX_DAYS, description="Only jobs posted within this many days.")
    remote: bool | None = Field(None, description="true for remote jobs only.")
    min_pay: int | None = Field(
        None, ge=0, le=MAX_PAY, description="The minimum salary per year, in the given currency."
    )
    currency: str | None = Field(None, description="An ISO 4217 code, such as EUR.")
    seniority: str | None = Field(
        None, description="intern, junior, mid, senior, staff, manager, director or executive."
    )
    skill: str | None = Field(None, description="A skill that the posting names, such as Python.")
    source: str | None = Field(None, description="Where it was read, such as greenhouse.")
    sort: Literal["best", "newest"] = Field("best", description="best or newest.")
    mentions: bool = Field(False, description="true for the jobs that only mention the role, or are related to it.")
    drop: str = Field("", max_length=200, description="Conditions of q to leave out: `relaxations` keys, with commas.")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, stated: dict[str, Any]) -> dict[str, Any]:
        """Drop empty values, since a form sends its empty fields too."""
        return {name: value for name, value in stated.items() if str(value).strip()}

    def _query(self, limit: int, offset: int, *, facets: bool) -> Query:
        filters = self.model_dump(include=set(Filters.model_fields) - {"q", "drop"})
        return Query(
            text=self.q,
            limit=limit,
            offset=offset,
            facets=facets,
            drop=tuple(filter(None, self.drop.split(","))),
            **filters,
        )


class ApiSearch(Filters):
    """The parameters of a search through the API."""

    limit: int = Field(10, ge=1, le=MAX_API_LIMIT, description=f"How many results, {MAX_API_LIMIT} at most.")
    offset: int = Field(0, ge=0, le=MAX_OFFSET, description=f"How many to skip, {MAX_OFFSET:,} at most.")
    facets: bool = Field(False, description="true to count the results by country, company and more.")

    def query(self) -> Query:
        return self._query(self.limit, self.offset, facets=self.facets)


class SiteSearch(Filters):
    """The parameters of the search page."""

    page: int = Field(1, ge=1, le=MAX_OFFSET // PER_PAGE)

    def query(self) -> Query:
        return self._query(PER_PAGE, (self.page - 1) * PER_PAGE, facets=True)

    def feed_query(self) -> Query:
        return replace(self._query(MAX_API_LIMIT, 0, facets=False), sort="newest")

    def stated(self) -> dict[str, str]:
        """Return the parameters that differ from their defaults, as they are written in a URL."""
        values = self.model_dump(exclude_defaults=True, exclude={"page"})
        return {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in values.items()}

    def link(self, **changes: object) -> str:
        """Return the URL of this search's first page, with some parameters changed."""
        return "/?" + urlencode({name: value for name, value in (self.stated() | changes).items() if value is not None})


SearchForm = Annotated[SiteSearch, fastapi.Query()]


class FacetLink(NamedTuple):
    """One value of a facet, with its count and the link that selects or clears it."""

    label: str
    number: int | None
    link: str
    is_chosen: bool


def search_page(form: SiteSearch, results: Results, occupations: Occupations) -> dict[str, Any]:
    """Return the template context of search.html."""
    # Without a currency, the pay would be read in that of the chosen country.
    pinned = form.model_copy(update={"currency": results.currency}) if form.min_pay else form
    facets = {
        FACET_HEADINGS.get(name, name.capitalize()): [
            _facet_link(pinned, name, value, number) for value, number in counts
        ]
        for name, counts in results.facets.items()
        if counts
    }
    pager = Page.of(min(results.total, MAX_OFFSET), PER_PAGE, form.page)
    return {
        "form": form,
        "stated": form.stated(),
        "results": results,
        "facets": facets,
        "relaxations": [(each, _link_without(form, each)) for each in results.relaxations],
        "pager": pager,
        "examples": [] if form.stated() else example_searches([each.lead for each in results.entries], occupations),
        "max_query_length": MAX_QUERY_LENGTH,
    }


def _link_without(form: SiteSearch, condition: Relaxation) -> str:
    if condition.is_field:
        return form.link(**{condition.key: None})
    return form.link(drop=",".join(filter(None, [form.drop, condition.key])))


def _facet_link(form: SiteSearch, name: str, value: str, number: int) -> FacetLink:
    is_chosen = form.stated().get(name, "").casefold() == value.casefold()
    return FacetLink(_label(name, value), number, form.link(**{name: None if is_chosen else value}), is_chosen)


def _label(name: str, value: str) -> str:
    if name == "remote":
        return "Remote"
    return value.capitalize() if name in ("seniority", "source") else value
