import json

from tests.spiders.driver import Sample, always, routes

ROWS = [
    {
        "id": 501,
        "idParam": "733-data-engineer",
        "title": "Data Engineer",
        "createdAt": "2027-01-01T00:00:00.000Z",
        "workplaceType": "REMOTE",
        "remoteType": "ANYWHERE",
        "city": {"cityName": "Bonn", "countryName": "Germany"},
        "country": {"iso3166": "DE"},
        "employmentType": {"name": "Internship"},
        "category": {"name": "Data"},
    },
    {"id": 502, "idParam": "502-dispatcher", "title": "Dispatcher"},
]
JOB = ROWS[0] | {
    "schemaDescription": "<p>Move freight data.</p>",
    "salaryAmountFrom": {"currency": "EUR", "amount": 2035},
    "salaryAmountTo": {"currency": "EUR", "amount": 2400},
    "salaryFrequency": "PER_HOUR",
}


def page(rows, total=None, domain="quillmark", job=None):
    state = {
        "company": {"id": 77, "name": "Quillmark GmbH", "domain": domain},
        "jobs": {"items": rows, "pagination": {"total": total or len(rows)}},
        "job": job,
    }
    data = json.dumps({"props": {"pageProps": {"initialState": state}}}).replace("<", r"\u003c")
    return f'<html><script id="__NEXT_DATA__" type="application/json">{data}</script></html>'


SAMPLE = Sample(
    board="https://join.com/companies/quillmark",
    good=routes({"/733-": page([], job=JOB), "/companies/quillmark": page(ROWS)}),
    empty=always(page([])),
    bad_row=always(page([ROWS[0], {"id": 502}])),
    job_urls=["https://join.com/companies/quillmark/733-another-title?pid=abc"],
)
