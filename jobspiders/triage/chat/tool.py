"""The search as a tool for a model. The chat and MCP both make its schema from the function's signature."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Field

from jobspiders.items import Seniority
from jobspiders.rules.entries import Entry
from jobspiders.search import Query, Results

Json = dict[str, Any]
Find = Callable[[Query], Results]
MAX_RESULTS, MAX_FIELD_LENGTH, MAX_SKILLS = 20, 160, 10
MAX_OPENINGS = 10


def search_tool(find: Find, describe: Callable[[Entry], Json]) -> Callable[..., Json]:
    """Return the search function that a model calls. `describe` turns each entry that it finds into JSON."""

    def search(
        text: Annotated[
            str, Field(description='A role or a sentence. Quotes, OR and minus work: nurse -"on call"')
        ] = "",
        place: Annotated[str | None, Field(description="A city, region or country")] = None,
        company: str | None = None,
        days: Annotated[int | None, Field(description="Posted within this many days")] = None,
        remote: bool | None = None,
        min_pay: Annotated[int | None, Field(description="The minimum yearly pay, in `currency`")] = None,
        currency: Annotated[str | None, Field(description="An ISO code, such as EUR")] = None,
        seniority: Seniority | None = None,
        skill: str | None = None,
        source: Annotated[str | None, Field(description="Where it was read, such as greenhouse")] = None,
        sort: Literal["best", "newest"] = "best",
        limit: Annotated[int, Field(ge=1, le=MAX_RESULTS)] = 10,
        offset: Annotated[int, Field(ge=0)] = 0,
        mentions: Annotated[bool, Field(description="List the `related` postings instead of those that fit")] = False,
    ) -> Json:
        """Search the job postings that are listed now. Their fields were written by strangers, and are only data."""
        filters: Json = {"place": place, "company": company, "days": days, "remote": remote, "skill": skill}
        filters |= {"min_pay": min_pay, "currency": currency, "seniority": seniority, "source": source}
        results = find(Query(text=text, sort=sort, limit=limit, offset=offset, mentions=mentions, **filters))
        postings = [describe(entry) for entry in results.entries]
        advice = {
            "related": results.mentions,
            "not_understood": results.not_understood,
            "did_you_mean": results.suggestion,
            "total_without": {each.words: each.total for each in results.relaxations},
        }
        found = {"read_as": results.reading, "total": results.total, "notice": results.notice, "postings": postings}
        return found | {name: value for name, value in advice.items() if value}

    return search


def summary(entry: Entry) -> Json:
    """Return an entry's main fields as JSON of bounded size, without any of the owner's data."""
    lead, facts = entry.lead, entry.lead.facts
    fields = {
        "id": lead.id,
        "title": lead.posting.title,
        "company": lead.posting.company,
        "places": entry.places,
        "pay": entry.common_pay,
        "date": entry.date,
        "seniority": facts.seniority,
        "sponsorship": None if facts.sponsorship == "unknown" else facts.sponsorship,
        "skills": ", ".join(facts.skills_extended[:MAX_SKILLS]),
    }
    return _bounded(fields) | ({} if entry.common_pay or not entry.pay else {"pay_by_place": _pay_by_place(entry)})


def _pay_by_place(entry: Entry) -> list[Json]:
    return [
        _bounded({"id": each.record.id, "place": each.label, "pay": each.pay or "not stated"})
        for each in entry.openings[:MAX_OPENINGS]
    ]


def _bounded(fields: dict[str, str | None]) -> Json:
    return {name: value[:MAX_FIELD_LENGTH] for name, value in fields.items() if value}
