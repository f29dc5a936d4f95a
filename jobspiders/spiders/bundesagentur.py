from base64 import b64encode
from collections.abc import Iterator
from typing import Any, ClassVar
from urllib.parse import quote, urlencode

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Pay, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join, pick, plain_sections
from jobspiders.rules.searches import Area, SearchTerms
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.search_site import Query, SearchSpider

API = "https://rest.arbeitsagentur.de/jobboerse/jobsuche-service/pc"
HEADERS = {"X-API-Key": "jobboerse-jobsuche"}  # the public value that its own site sends for every visitor
PAGE_SIZE, MAX_RADIUS_KM = 100, 200
PERIODS = {"JAHRESGEHALT": "year", "MONATSGEHALT": "month", "STUNDENLOHN": "hour"}
OFFER_TYPES = {"AUSBILDUNG": "Apprenticeship", "PRAKTIKUM_TRAINEE": "Internship", "SELBSTAENDIGKEIT": "Freelance"}
# It takes German names. These are the places that the gazetteer knows by an English one.
GERMAN_NAMES = {"Munich": "München", "Nuremberg": "Nürnberg"}


class BundesagenturSpider(SearchSpider):
    """The Bundesagentur für Arbeit, Germany's public employment service, through the API that its job search uses.

    Checked against: real responses; the description from notes only
    Caveats: a search gives 1,000 jobs in no order of time. Of a larger one, the last day's jobs are read too.
    """

    name = "bundesagentur"
    domains, countries = ("arbeitsagentur.de",), ("DE",)
    pace = Pace(1.0)  # fast clients are refused for minutes
    board_url, parameters = "https://www.arbeitsagentur.de/jobsuche/suche", ("was", "wo", "umkreis")
    job_patterns = (r"(?:www\.)?arbeitsagentur\.de/jobsuche/jobdetail/(?P<id>[^?#]*[^/?#])",)
    id_field, latest_pages, newest_first = "referenznummer", 10, False
    recent_filter: ClassVar[Query] = {"veroeffentlichtseit": "1"}

    @classmethod
    def queries(cls, terms: SearchTerms, area: Area) -> Iterator[Query]:
        place = {
            "wo": GERMAN_NAMES.get(area.place, area.place),
            "umkreis": str(min(area.radius_km, MAX_RADIUS_KM) or ""),
        }
        return ({"was": words} | place for words in terms.words_in("de"))

    def query_request(self, query: Query, page: int) -> Request:
        return JsonRequest(f"{API}/v6/jobs?{urlencode(query)}&page={page}&size={PAGE_SIZE}", headers=HEADERS)

    def read_page(self, response: Response, board: Board) -> Page:
        body = read_json(response)
        total, read = int(body["maxErgebnisse"]), response.meta.get("page", 1) * PAGE_SIZE
        # Keys without a value are left out, so a page without jobs has no list.
        rows = body["ergebnisliste"] if total and read == PAGE_SIZE else body.get("ergebnisliste", [])
        return self.results(response, board, rows, read < total)

    def to_posting(self, row: Any, board: Board) -> Posting:
        addresses = [dig(place, "adresse") for place in row.get("stellenlokationen") or ()]
        part_time = any(value for key, value in row.items() if key.startswith("arbeitszeitTeilzeit"))
        return Posting(
            source_id=row["referenznummer"],
            title=row.get("stellenangebotsTitel") or row["hauptberuf"],
            url=f"https://www.arbeitsagentur.de/jobsuche/jobdetail/{quote(row['referenznummer'], safe='')}",
            company=row.get("firma"),
            location=join(*map(_place, addresses), by="; "),
            posted_at=parse_time(dig(row, "veroeffentlichungszeitraum", "von")),
            employment_type=OFFER_TYPES.get(row.get("stellenangebotsart"))
            or join(
                row.get("arbeitszeitVollzeit") and "Full-time",
                (part_time or row.get("istGeringfuegigeBeschaeftigung")) and "Part-time",
                row.get("vertragsdauer") == "BEFRISTET" and "Fixed-term",
            ),
            # `homeofficemoeglich` alone means only that some work at home is possible.
            workplace="remote" if row.get("homeofficeprozent") == 100 else None,
            countries=tuple("DE" for address in addresses if dig(address, "land") == "DEUTSCHLAND"),
            pay=_pay(row),
            apply_url=row.get("externeURL"),
            edition=row.get("aenderungsdatum"),
        )

    def detail_request(self, posting: Posting, board: Board) -> Request:
        reference = quote(b64encode(posting.source_id.encode()), safe="=")
        return JsonRequest(f"{API}/v4/jobdetails/{reference}", headers=HEADERS)

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        text = plain_sections([(None, read_json(response)["stellenangebotsBeschreibung"])])
        return Posting(posting.source_id, posting.title, posting.url, description_html=text)


def _place(address: Any) -> str | None:
    town, region, country = pick(address, "ort", "region", "land")
    names = [town, *(_from_constant(each) for each in (region, country) if each)]
    return join(*(name for name in names if str(name).lower() != "null"))


def _from_constant(name: str) -> str:
    """Return a name such as BADEN_WUERTTEMBERG as it is written."""
    return name.replace("_", "-").replace("UE", "Ü").replace("OE", "Ö").title()


def _pay(row: Any) -> Pay | None:
    low, high = (row.get(key) or row.get("festgehalt") for key in ("gehaltsspanneVon", "gehaltsspanneBis"))
    return stated_pay(low, high, "EUR", PERIODS.get(row.get("verguetungsangabe")))
