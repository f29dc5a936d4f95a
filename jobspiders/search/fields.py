"""The conditions from a search's fields, such as `place`. A facet's value selects exactly what the facet counted."""

from collections.abc import Iterator

from tantivy import Query as IndexQuery

from jobspiders.parsing.places import countries_in, gazetteer
from jobspiders.parsing.places.names import fold
from jobspiders.parsing.places.near import Near, find_near, join_addresses
from jobspiders.parsing.text import strip_control_chars
from jobspiders.patterns import lazy_compile
from jobspiders.search import places, tags
from jobspiders.search.clauses import Clauses, any_of
from jobspiders.search.conditions import Condition
from jobspiders.search.query import Query

_LIST = lazy_compile(r"(?<!,) (?:or|OR) |[;|]")
_SMALL_TOWN = 100_000  # in the gazetteer's weights
_MAX_NAMES, _MIN_START = 10, 3


def field_conditions(query: Query, clauses: Clauses) -> Iterator[Condition]:
    """Yield a condition for each of the fields that name a value."""

    def condition(key: str, words: str, found: IndexQuery) -> Condition:
        return Condition(key, words, found, is_field=True)

    if query.remote is not None:
        tag = tags.REMOTE if query.remote else tags.NOT_REMOTE
        yield condition("remote", tag, clauses.tagged(tag))
    areas, unknown = read_places(query.place)
    if areas or unknown:
        words = [places.describe(areas)] * bool(areas) + [f"in “{name}”" for name in unknown]
        options = [places.in_any(clauses, areas), *(clauses.exactly(name, ["place"]) for name in unknown)]
        options += [clauses.exactly(name, ["place"]) for name in _small_towns(areas)]
        yield condition("place", " or ".join(words), any_of(options))
    if company := _cleaned(query.company):
        names = [company] if clauses.count("tags", tags.company_tag(company)) else _LIST.split(company)[:_MAX_NAMES]
        yield condition("company", f"at {company}", any_of([at_company(clauses, name) for name in names]))
    if level := _cleaned(query.seniority).lower():
        yield condition("seniority", f"{level} level", clauses.tagged(f"seniority:{level}"))
    if skill := _cleaned(query.skill):
        is_known = clauses.count("tags", tag := tags.skill_tag(skill))
        found = clauses.tagged(tag) if is_known else clauses.exactly(skill, ["title", "topics", "text"])
        yield condition("skill", f"with {skill}", found)
    if source := _cleaned(query.source):
        yield condition("source", f"from {source}", clauses.tagged(tags.source_tag(source)))


def at_company(clauses: Clauses, name: str) -> IndexQuery:
    """Return the query for the employer of this name or, if there is none, those whose names have or start with it."""
    if clauses.count("tags", tag := tags.company_tag(name)):
        return clauses.tagged(tag)
    longer = clauses.starting_with("tags", tag, _MAX_NAMES) if len(tag) >= len("company:") + _MIN_START else {}
    return any_of([clauses.tagged(*longer), clauses.exactly(name, ["company"])])


def read_places(text: str | None) -> tuple[list[places.Area], list[str]]:
    """Return the places in a list such as "Berlin or Munich", and the names that are not known."""
    text = _cleaned(text)
    if countries_in(text):
        return [text], []
    parts = (filter(None, map(str.strip, part.split(","))) for part in _LIST.split(text))
    names = [name for part in parts for name in join_addresses(list(part)[:_MAX_NAMES])][:_MAX_NAMES]
    found = {name: _area(name) for name in names}
    return [area for area in found.values() if area], [name for name, area in found.items() if not area]


def _area(name: str) -> places.Area | None:
    if countries_in(name):
        return name
    start = fold(name)
    if len(start) >= _MIN_START and not gazetteer.by_name(start):
        longer = [known for known in gazetteer.well_known_names() if known.startswith(start)]
        if longer and not find_near(name):
            name = max(longer, key=lambda known: max((each.weight for each in gazetteer.by_name(known)), default=0))
    return name.title() if countries_in(name) else find_near(name)


def _small_towns(areas: list[places.Area]) -> list[str]:
    """Return the names that may as well be those of a site or district, which are found only by their words."""
    names = (area.name.partition(",")[0] for area in areas if isinstance(area, Near) and area.kind == "city")
    return [name for name in names if all(each.weight < _SMALL_TOWN for each in gazetteer.by_name(fold(name)))]


def _cleaned(value: str | None) -> str:
    return strip_control_chars(value or "").strip()
