import re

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
        served = rows[offset : offset + limit] if offset + limit <= 10_000 else []
        return {"items": [{"TotalJobsCount": len(rows) if served else 0, "requisitionList": served}], "hasMore": False}

    return answer


SAMPLE = Sample(
    board=BOARD,
    good=site(ROWS),
    empty=site([]),
    bad_row=site([ROWS[0], {"Id": "GRADS-2027", "Title": None}]),
    job_urls=[f"{HOST}/hcmUI/CandidateExperience/de/sites/CX_1/requisitions/preview/7031/apply/email?mode=location"],
)
