from w3lib.url import url_query_parameter

from tests.spiders.driver import Sample

ROWS = [
    {
        "slug": "7031",
        "title": "Data Engineer",
        "description": "<p>Move data.</p><p>Load trucks.</p>",
        "responsibilities": "<p>Load trucks.</p>",
        "qualifications": "<p>SQL</p>",
        "full_location": "Leeds, United Kingdom; Cork, Ireland",
        "multipleLocations": True,
        "country_code": "GB",
        "apply_url": "/apply/7031",
    },
    {"slug": "104-77", "title": "Dispatcher"},
]


def site(rows):
    def answer(request):
        start = 100 * (int(url_query_parameter(request.url, "page")) - 1)
        return {"jobs": [{"data": row} for row in rows[start : start + 100]], "totalCount": len(rows)}

    return answer


SAMPLE = Sample(
    board="https://careers.quillmark.example/careers-home",
    good=site(ROWS),
    empty=site([]),
    bad_row=site([ROWS[0], None]),
    job_urls=[
        f"https://careers.quillmark.example/{path}" for path in ("careers-home/jobs/7031", "jobs/7031?lang=de-de")
    ],
)
