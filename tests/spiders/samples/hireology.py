from w3lib.url import url_query_parameter

from tests.spiders.driver import Sample

FIRST = {
    "id": 7031,
    "name": "Registered Nurse",
    "job_description": "<p>Care for residents.</p>",
    "locations": [{"city": "Dallas", "state": "TX", "zip_code": "75201"}, {"city": "Plano", "state": "TX"}],
    "organization": {"name": "Quillmark Care"},
    "employment_status": "Full Time - hourly",
    "compensation": {
        "comp_range_min": "0.0",
        "comp_range_max": "0.0",
        "comp_single_amount": "38.5",
        "comp_period": "hour",
    },
}


def site(*rows):
    def answer(request):
        start = (int(url_query_parameter(request.url, "page")) - 1) * 100
        return {"count": len(rows), "data": rows[start : start + 100]}

    return answer


SAMPLE = Sample(
    board="https://careers.hireology.com/quillmark/",
    good=site(FIRST, {"id": 7032, "name": "Dispatcher"}),
    empty=site(),
    bad_row=site(FIRST, {"id": 7032}),
    job_urls=["https://careers.hireology.com/quillmarkgroup/7031/apply?source=list"],
)
