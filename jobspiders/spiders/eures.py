from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import quote

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting, utc_now
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.markup import listed
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join, pick
from jobspiders.rules.searches import Area, SearchTerms
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.search_site import Query, SearchSpider
from jobspiders.spiders.vendors.eures import country_code, location_codes, region_name

API = "https://europa.eu/eures/api/jv-searchengine/public"
PORTAL = "https://europa.eu/eures/portal/jv-se"
FIRST_READ_TOWNS = timedelta(days=3)
PAGE_SIZE = 50  # the most that it gives
# Germany and Sweden are left out: their jobs come from the services that are read directly, with their towns.
COUNTRIES = "AT BE BG CH CY CZ DK EE ES FI FR GR HR HU IE IS IT LI LT LU LV MT NL NO PL PT RO SI SK"
LANGUAGES = {"AT": ["de"], "BE": ["fr"], "CH": ["de", "fr"], "ES": ["es"], "FR": ["fr"], "LI": ["de"], "LU": ["fr"]}
UNUSED_FILTERS = (
    *("occupationUris", "skillUris", "requiredExperienceCodes", "positionScheduleCodes", "sectorCodes"),
    *("educationAndQualificationLevelCodes", "positionOfferingCodes", "euresFlagCodes", "otherBenefitsCodes"),
    "requiredLanguages",
)
TERMS = {"fulltime": "Full-time", "parttime": "Part-time", "internship": "Internship", "temporary": "Temporary"}


class EuresSpider(SearchSpider):
    """EURES, the EU's portal of public employment services, through the JSON that its search page loads.

    Checked against: real responses; the town from notes only
    Caveats: it logs crawlers, so only the 300 newest jobs of a search are read. Those over three days old at the first
    read have a region, and no town.
    Attribution: credit the European Labour Authority. The texts remain their authors'.
    """

    name = "eures"
    hosts, countries = ("europa.eu",), tuple(COUNTRIES.split())
    pace = Pace(10.0)  # the Crawl-delay of europa.eu
    board_url, parameters = f"{PORTAL}/search", ("keywordsEverywhere", "locationCodes")
    job_patterns = (r"europa\.eu/eures/portal/jv-se/jv-details/(?P<id>[^/?#]+)",)
    ids_keep_case, latest_pages = True, 6

    @classmethod
    def queries(cls, terms: SearchTerms, area: Area) -> Iterator[Query]:
        for words in terms.words_in(*LANGUAGES.get(area.country, ["en"])):
            yield {"keywordsEverywhere": words, "locationCodes": ",".join(location_codes(area))}

    def query_request(self, query: Query, page: int) -> Request:
        search = {
            "resultsPerPage": PAGE_SIZE,
            "page": page,
            "sortSearch": "MOST_RECENT",
            "keywords": [{"keyword": query["keywordsEverywhere"], "specificSearchCode": "EVERYWHERE"}],
            "locationCodes": list(filter(None, query.get("locationCodes", "").split(","))),
            "publicationPeriod": None,
            "minNumberPost": None,
            "sessionId": "jobspiders",
            "requestLanguage": "en",
        }
        return JsonRequest(f"{API}/jv-search/search", data=search | {name: [] for name in UNUSED_FILTERS})

    def read_page(self, response: Response, board: Board) -> Page:
        body = read_json(response)
        has_more = response.meta.get("page", 1) * PAGE_SIZE < body["numberRecords"]
        page = self.results(response, board, body["jvs"], has_more)
        page.cursor = _towns_since(board).isoformat()
        return page

    def to_posting(self, row: Any, board: Board) -> Posting:
        regions = {country_code(country): codes or [None] for country, codes in (row.get("locationMap") or {}).items()}
        own = (each for each in (row.get("translations") or {}).values() if dig(each, "title") == row["title"])
        terms = [*listed(row.get("positionScheduleCodes")), row.get("positionOfferingCode")]
        posted_at = parse_time(row.get("creationDate"))
        return Posting(
            source_id=row["id"],
            title=row["title"],
            url=f"{PORTAL}/jv-details/{quote(row['id'], safe='')}?lang=en",
            company=dig(row, "employer", "name"),
            location=join(*(_places(country, codes) for country, codes in regions.items()), by="; "),
            description_html=dig(next(own, None), "description") or row.get("description"),
            posted_at=posted_at,
            is_excerpt=bool(posted_at and posted_at > _towns_since(board)),
            employment_type=join(*map(TERMS.get, terms)),
            countries=tuple(regions),
        )

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return JsonRequest(f"{API}/jv/id/{quote(posting.source_id, safe='')}?lang=en")

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        body = read_json(response)
        job = body["jvProfiles"].get(body.get("preferredLanguage")) or next(iter(body["jvProfiles"].values()))
        places = [pick(place, "cityName", "countryCode", "region") for place in job.get("locations") or ()]
        towns = (join(town, _places(country_code(country), [code])) for town, country, code in places if country)
        location = join(*towns, by="; ") if any(town for town, *_ in places) else None
        return Posting(posting.source_id, posting.title, posting.url, None, location, job["description"])


def _towns_since(board: Board) -> datetime:
    """Return the time after which a job must be posted for its town to be fetched. The first read fixes it.

    A town costs a request of 10 s, which is too much for all the jobs that a first read brings.
    """
    return parse_time(board.cursor) or utc_now().replace(hour=0, minute=0, second=0) - FIRST_READ_TOWNS


def _places(country: str, codes: list[str | None]) -> str | None:
    from jobspiders.parsing.places.countries import country_name  # slow to import

    known = list(filter(None, codes)) or codes  # a null stands beside the codes of some jobs
    return join(*(join(region_name(code), country_name(country)) for code in known), by="; ")
