"""Read all the facts of one posting, preferring the source's own fields to the title and description."""

from dataclasses import fields, replace
from typing import Any

from jobspiders.items import Fact, Facts, Posting
from jobspiders.parsing.facts.eligibility import read_eligibility
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.facts.talent_pools import talent_pool
from jobspiders.parsing.pay.selection import find_pay
from jobspiders.parsing.places import locate
from jobspiders.parsing.text import Prose
from jobspiders.parsing.titles import job_type


def read_facts(posting: Posting, text: str, lexicon: Lexicon) -> Facts:
    """Return the places, pay, seniority, eligibility and skills of a posting whose description is `text`."""
    prose, title = Prose(text), posting.title
    where = locate(posting.location, prose, title=title, countries=posting.countries, workplace=posting.workplace)
    eligibility = read_eligibility(title, prose)
    if posting.sponsorship != "unknown":
        eligibility = replace(eligibility, sponsorship=Fact(posting.sponsorship, "stated by the source"))
    if posting.citizenship:
        eligibility = replace(eligibility, citizenship=Fact(True, "stated by the source"))
    found: dict[str, Fact[Any] | None] = {
        "talent_pool": talent_pool(title, prose),
        "internship": job_type.internship(title, posting.employment_type),
        "seniority": job_type.seniority(title, posting.seniority),
        "season": job_type.season(f"{title} {posting.term}" if posting.term else title, prose),
        "employment_type": job_type.employment_type(posting.employment_type, title, prose),
        **{field.name: getattr(eligibility, field.name) for field in fields(eligibility)},
    }
    stated = {name: fact for name, fact in found.items() if fact}
    skills = lexicon.find(title, prose)
    # A skill that is written as it is named is its own evidence.
    spellings = {f"skill:{name}": words for name, words in skills.evidence.items() if words.lower() != name.lower()}
    return Facts(
        places=where.places,
        countries=where.countries,
        unplaced=where.unplaced,
        possible_countries=where.possible_countries,
        excluded_countries=where.excluded_countries,
        workplace=where.workplace,
        remote=where.remote,
        pay=posting.pay or find_pay(prose, where.listed_countries or where.countries),
        skills_base=skills.base,
        skills_extended=skills.extended,
        evidence=where.evidence | {name: fact.evidence for name, fact in stated.items()} | spellings,
        **{name: fact.value for name, fact in stated.items()},
    )
