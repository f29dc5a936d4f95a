from tests.spiders.driver import Sample, always, routes

ROWS = [
    {
        "guid": "https://himalayas.app/companies/quillmark/jobs/engineer",
        "applicationLink": "https://quillmark.example/jobs/1",
        "title": "Data Engineer",
        "companyName": "Quillmark",
        "locationRestrictions": ["Georgia", "Ireland"],
        "pubDate": 1798761600,
        "expiryDate": 1801440000,
    },
    {"guid": "https://himalayas.app/companies/fernhollow/jobs/engineer", "title": "Engineer", "companyName": "Fern"},
]
SAMPLE = Sample(
    board="https://himalayas.app",
    good=routes({"offset=0": {"totalCount": 21, "jobs": ROWS[:1]}, "offset=20": {"totalCount": 21, "jobs": ROWS[1:]}}),
    empty=always({"totalCount": 0, "jobs": []}),
    bad_row=always({"totalCount": 2, "jobs": [ROWS[0], None]}),
    job_urls=["https://himalayas.app/companies/quillmark/jobs/engineer?ref=x"],
)
