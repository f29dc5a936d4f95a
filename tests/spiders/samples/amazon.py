from collections import Counter
from urllib.parse import parse_qsl, urlsplit

from tests.spiders.driver import Sample


def row(number, **more):
    return {"id_icims": str(number), "title": "Dispatcher", "job_path": f"/en/jobs/{number}/dispatcher", **more}


ROWS = [
    row(
        7031,
        description="Move data.",
        locations=['{"normalizedLocation": "IRL", "countryIso2a": "IE", "type": "VIRTUAL"}'],
    ),
    row(7032, description="Load trucks."),
]


def site(rows):
    def answer(request):
        query = dict(parse_qsl(urlsplit(request.url).query))
        unit, start = query.get("business_category[]"), int(query["offset"])
        found = [each for each in rows if unit in (None, each.get("business_category"))]
        if start + int(query["result_limit"]) > 10_000:
            return {"error": "Cannot return more than 10000 results at once", "hits": 0, "jobs": None}
        counts = Counter(each.get("business_category") for each in found if "facets[]" in query)
        facets = {"business_category_facet": [{name: count} for name, count in counts.items()]}
        return {"error": None, "hits": min(len(found), 10_000), "facets": facets, "jobs": found[start : start + 100]}

    return answer


SAMPLE = Sample(
    board="https://www.amazon.jobs/en/search?base_query=dispatcher",
    good=site(ROWS),
    empty=site([]),
    bad_row=site([ROWS[0], row(7032, title=None)]),
    job_urls=["https://amazon.jobs/jobs/7031/apply", "https://www.amazon.jobs/de/jobs/7031?cmpid=x"],
)
