"""The one definition of the fields that a posting has outside the store.

JSON output, exports, snapshots, the API, MCP and the warehouse all take their names and values from `FIELDS`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import Any, Literal

from jobspiders.items import Place, Record
from jobspiders.parsing.pay.money import HOURS_A_YEAR, PERIODS_A_YEAR, yearly_midpoint

FieldType = Literal["text", "text_list", "boolean", "integer", "number", "timestamp", "pay", "places", "evidence"]
Getter = Callable[[Record], Any]

DESCRIPTIONS = ("description_html", "description_text")  # large, so they are included only on request


@dataclass(frozen=True)
class Field:
    """One outward field of a posting. It is private unless it is declared public."""

    name: str
    type: FieldType
    description: str
    get: Getter | None  # None if the record does not hold the value, which has to be looked up in the store
    public: bool = False
    nullable: bool = True
    get_private: Getter | None = None  # the value for the owner, where that includes what Claude added


def _public(name: str, kind: FieldType, get: str | Getter | None, description: str, **options: Any) -> Field:
    return Field(name, kind, description, attrgetter(get) if isinstance(get, str) else get, public=True, **options)


def _private(name: str, kind: FieldType, description: str, of: str = "", **options: Any) -> Field:
    return Field(name, kind, description, attrgetter(f"{of}.{name}" if of else name), **options)


def _pay(record: Record) -> dict[str, Any] | None:
    if not (pay := record.facts.pay):
        return None
    return {
        "min": _int_if_whole(pay.min),
        "max": _int_if_whole(pay.max),
        "currency": pay.currency,
        "period": pay.period,
    }


def _int_if_whole(amount: float | None) -> float | None:
    return int(amount) if amount is not None and amount % 1 == 0 else amount


def _from_pay(key: str) -> Getter:
    return lambda record: (_pay(record) or {}).get(key)


def _yearly(bound: str) -> Getter:
    def get(record: Record) -> float | None:
        pay = record.facts.pay
        if not (pay and pay.period and (amount := getattr(pay, bound))):
            return None
        return _int_if_whole(round(amount * PERIODS_A_YEAR[pay.period], 2))

    return get


def _yearly_usd(record: Record) -> int | None:
    middle = record.facts.pay and yearly_midpoint(record.facts.pay, "USD")
    return round(middle) if middle else None


def _cities(record: Record) -> tuple[str, ...]:
    return tuple(dict.fromkeys(place.city for place in record.facts.places if place.city))


def _from_main_place(attribute: str) -> Getter:
    """Return a getter for the first place that has coordinates, or else the first that has a country."""

    def get(record: Record) -> Any:
        places = record.facts.places
        return getattr(min(places, key=_vagueness) if len(places) > 1 else places[0], attribute) if places else None

    return get


def _vagueness(place: Place) -> tuple[bool, bool]:
    return place.latitude is None, place.country is None


def _from_link(attribute: str) -> Getter:
    return lambda record: record.facts.link and getattr(record.facts.link, attribute)


def _evidence(record: Record) -> dict[str, str]:
    return record.facts.evidence | ({"pay": record.facts.pay.evidence} if record.facts.pay else {})


def _posted_before(record: Record) -> datetime | None:
    return None if record.posting.posted_at else record.posting.posted_before


def _closed_at(record: Record) -> datetime | None:
    return record.closed_at if record.delisted_reason == "closed" else None


_IN_ORDER = (
    _public("id", "text", "id", "The posting's stable id.", nullable=False),
    _public("source", "text", "source", "The ATS, job site or list that it was read from.", nullable=False),
    _public("source_id", "text", "posting.source_id", "The source's own id for the posting."),
    _public("url", "text", "posting.url", "The posting's address at its source.", nullable=False),
    _public("apply_url", "text", "link", "The most direct link known for applying.", nullable=False),
    _public("title", "text", "posting.title", "The job title.", nullable=False),
    _public("company", "text", "posting.company", "The employer's name."),
    _public("department", "text", "posting.department", "The department or team that the source names."),
    _public("location", "text", "posting.location", "The location as the source words it."),
    _public("countries", "text_list", "facts.countries", "ISO codes of the countries it is open in.", nullable=False),
    _public(
        "places",
        "places",
        "facts.places",
        "Each place, with its country, region, city and coordinates.",
        nullable=False,
    ),
    _public("remote", "boolean", "facts.remote", "Whether the job can be done remotely."),
    _public("workplace", "text", "facts.workplace", "Whether the job is remote, hybrid or onsite."),
    _public("pay", "pay", _pay, "The stated pay: its minimum, maximum, currency and period."),
    _public("internship", "boolean", "facts.internship", "Whether the job is an internship.", nullable=False),
    _public("seniority", "text", "facts.seniority", "The job's level, such as junior or senior."),
    _public("season", "text", "facts.season", "An internship's term.", get_private=attrgetter("season")),
    _public("employment_type", "text", "facts.employment_type", "The kind of employment, such as full_time."),
    _public("years_of_experience", "integer", "facts.years", "The minimum years of experience asked for."),
    _public("sponsorship", "text", "facts.sponsorship", "What it says about visa sponsorship.", nullable=False),
    _public("citizenship", "boolean", "facts.citizenship", "Whether a citizenship is required."),
    _public("clearance", "boolean", "facts.clearance", "Whether a security clearance is required."),
    _public("skills_base", "text_list", "facts.skills_base", "Ids of the skill groups it names.", nullable=False),
    _public("skills_extended", "text_list", "facts.skills_extended", "The skills it names.", nullable=False),
    _public("ats_kind", "text", _from_link("ats_kind"), "The ATS that the apply link leads to."),
    _public("link_class", "text", _from_link("link_class"), "The kind of site that the apply link leads to."),
    _public("link_score", "integer", _from_link("score"), "How directly the apply link leads to the employer."),
    _public("evidence", "evidence", _evidence, "The words that each fact was read from.", nullable=False),
    _public("posted_at", "timestamp", "posting.posted_at", "When it was posted, according to the source."),
    _public("posted_before", "timestamp", _posted_before, 'The latest date that fits, as with "30+ days ago".'),
    _public("deadline", "timestamp", "posting.deadline", "The deadline for applications."),
    _public("first_seen_at", "timestamp", "first_seen_at", "When it was first stored.", nullable=False),
    _public("closed_at", "timestamp", _closed_at, "When it was found to have closed."),
    _public("repost_of", "text", "repost_of", "The id of the earlier posting that this one reposts."),
    _public("sibling_key", "text", "sibling_key", "Shared by a company's postings with one title and description."),
    _public("cluster_id", "text", None, "Shared by the postings that advertise the same job.", nullable=False),
    _public("is_duplicate", "boolean", None, "Whether another posting represents its group.", nullable=False),
    _public("duplicate_of", "text", None, "The id of the posting that represents its duplicate group."),
    _public("embedding_provider", "text", None, "The kind of vectors used to find duplicates: hashed or local."),
    _public("ai_model", "text", None, "The model that made those vectors."),
    _private("skills_llm", "text_list", "The skills that Claude found in the posting.", nullable=False),
    _private("filtered", "text", "Why the profile's filters rejected the posting."),
    _private("score", "integer", "How well the posting fits the profile, unless it is filtered.", "assessment"),
    _private("criteria_score", "integer", "The score from the profile's weighted criteria."),
    _private("reasoning", "text", "The reason for the score.", "assessment"),
    _private("role_tag", "text", "Claude's short label for the kind of work."),
    _private("verdict", "text", "The list that scoring put it in, such as queued or dismissed."),
    _private("decision", "text", "What the user marked it as."),
    _private("note", "text", "The user's note."),
    Field("applied_earlier", "boolean", "Whether it reposts a job that the user applied to.", None, nullable=False),
    _public("description_html", "text", "posting.description_html", "The posting's description, as HTML."),
    # New fields go last, so that the columns of a CSV export keep their positions.
    _private("delisted_at", "timestamp", "When it stopped being listed, for any reason."),
    _private("delisted_reason", "text", "Why it is not listed: closed, removed or unchecked."),
    _private("fit", "integer", "The fit from 0 to 100, which is computed without Claude.", nullable=False),
    _private("to_check", "text_list", "What is unknown or doubtful about the posting.", "assessment", nullable=False),
    _private("skip_reason", "text", "Why the user skipped it, such as level or place."),
    _public("degree", "text", "facts.degree", "The lowest degree that it accepts."),
    _public(
        "degree_is_flexible",
        "boolean",
        "facts.degree_is_flexible",
        "Whether experience can replace the degree.",
        nullable=False,
    ),
    _public("agency", "boolean", "facts.agency", "Whether an agency advertises it for a client.", nullable=False),
    _public("pay_min", "number", _from_pay("min"), "The lowest stated pay, in `pay_currency` for each `pay_period`."),
    _public("pay_max", "number", _from_pay("max"), "The highest stated pay, in the same unit."),
    _public("pay_currency", "text", _from_pay("currency"), "The ISO 4217 code of the pay's currency."),
    _public("pay_period", "text", _from_pay("period"), "The time that the stated pay is for."),
    _public(
        "pay_yearly_min",
        "number",
        _yearly("min"),
        f"`pay_min` for a full-time year of {HOURS_A_YEAR:,} hours, in `pay_currency`.",
    ),
    _public("pay_yearly_max", "number", _yearly("max"), "`pay_max` for such a year, in `pay_currency`."),
    _public(
        "pay_yearly_usd",
        "number",
        _yearly_usd,
        "The middle of the yearly range, or its one stated end, in US dollars at a fixed European Central Bank rate.",
    ),
    _public("cities", "text_list", _cities, "The cities of all its places.", nullable=False),
    _public(
        "country",
        "text",
        _from_main_place("country"),
        "The ISO country code of its main place: the first with coordinates, or else with a country.",
    ),
    _public("region", "text", _from_main_place("region"), "The state or region of its main place."),
    _public("city", "text", _from_main_place("city"), "The city of its main place."),
    _public("latitude", "number", _from_main_place("latitude"), "The latitude of that city's centre, in degrees."),
    _public("longitude", "number", _from_main_place("longitude"), "The longitude of that city's centre, in degrees."),
    _public(
        "board",
        "text",
        None,
        "The board that it was read from, as `source:name`. Public outputs name only boards on an ATS.",
    ),
    _public("board_url", "text", None, "That board's address."),
    _public(
        "last_seen_at",
        "timestamp",
        None,
        "When a board that lists it was last read. It is `closed_at` for a closed posting, and "
        "`first_seen_at` for one from a file or a mail.",
        nullable=False,
    ),
    _public("description_text", "text", None, "The posting's description, as plain text."),
)
FIELDS = {field.name: field for field in _IN_ORDER}


def selected(*, public: bool, text: bool) -> list[Field]:
    """Return the fields of an output, in order: with `public` only the public ones, with `text` the long ones too."""
    return [field for field in _IN_ORDER if (field.public or not public) and (text or field.name not in DESCRIPTIONS)]


def reader(names: Iterable[str], *, public: bool) -> Callable[[Record], dict[str, Any]]:
    """Return a function that reads the named fields from a record. With `public`, a private field is an error.

    A field that has to be looked up in the store is read as None, which keeps its place in the order.
    """
    fields = [FIELDS[name] for name in names]
    if public and (private := [field.name for field in fields if not field.public]):
        raise ValueError(f"These fields are private: {', '.join(private)}")
    getters = [(field.name, field.get if public else field.get_private or field.get) for field in fields]
    return lambda record: {name: get and get(record) for name, get in getters}
