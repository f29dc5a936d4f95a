from tests.spiders.driver import Sample, always

ROWS = [
    {
        "url": "https://www.workingnomads.com/job/go/7001/",
        "title": "Data Engineer",
        "company_name": "Quillmark",
        "description": "<p>Move freight data.</p>",
        "location": "Europe",
        "pub_date": "2026-12-31T19:00:00-05:00",
    },
    {"url": "https://www.workingnomads.com/job/go/7002/", "title": "Dispatcher", "company_name": "Fernhollow"},
]
SAMPLE = Sample(
    board="https://www.workingnomads.com/jobs",
    good=always(ROWS),
    empty=always([]),
    bad_row=always([ROWS[0], None]),
    job_urls=["https://workingnomads.com/job/go/7001"],
)
