import re
from collections import Counter

from tests.spiders.driver import Sample, routes

HOST = "https://eqmk.fa.em2.oraclecloud.com"
BOARD = f"{HOST}/hcmUI/CandidateExperience/en/sites/Freight"
SHELL = f"""<html><head><meta property="og:site_name" content="Quillmark Career Site">
<base href="/" data-apibaseurl="{HOST}:443" data-sitenumber="CX_2"></head></html>"""
ROWS = [
    {
        "Id": "7031",
        "Title": "Data Engineer",
        "PostedDate": "2027-01-01",
        "PrimaryLocation": "Leeds, United Kingdom",
        "PrimaryLocationCountry": "GB",
        "secondaryLocations": [{"Name": "Cork, Ireland"}],
        "WorkplaceTypeCode": "ORA_HYBRID",
        "JobSchedule": "Full time",
    },
    {"Id": "GRADS-2027", "Title": "Dispatcher"},
]


def site(rows):
    def answer(request):
        if "findReqs" not in request.url:
            return routes({"Details": {"items": [{"ExternalDescriptionStr": "Move data."}]}, "/sites/": SHELL})(request)
        limit, offset = map(int, re.search(r"limit=(\d+),offset=(\d+)", request.url).groups())
        chosen = re.search(r"selectedCategoriesFacet=(\w+)", request.url)
        found = [row for row in rows if not chosen or row.get("category") == chosen[1]]
        served = found[offset : offset + limit] if offset + limit <= 10_000 else []
        counts = Counter(row.get("category") for row in rows if "facetsList=CATEGORIES" in request.url)
        facet = [{"Id": name, "TotalCount": count} for name, count in counts.items() if name]
        item = {"TotalJobsCount": len(found) if served else 0, "requisitionList": served, "categoriesFacet": facet}
        return {"items": [item], "hasMore": False}

    return answer


SAMPLE = Sample(
    board=BOARD,
    good=site(ROWS),
    empty=site([]),
    bad_row=site([ROWS[0], {"Id": "GRADS-2027", "Title": None}]),
    job_urls=[f"{HOST}/hcmUI/CandidateExperience/de/sites/CX_1/requisitions/preview/7031/apply/email?mode=location"],
)
