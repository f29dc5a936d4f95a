from tests.spiders.driver import Sample, always

FIRST, SECOND = "3fa9c1de-7b2a-4c6e-9d1f-a2b3c4d5e6f7", "b8e2d4fa-1c3b-4a5d-8e6f-c1d2e3f4a5b6"
ROWS = [
    {
        "id": FIRST,
        "text": " Data Engineer ",
        "hostedUrl": f"https://jobs.lever.co/quillmark/{FIRST}",
        "createdAt": 1798761600000,
        "categories": {
            "location": "Leeds",
            "allLocations": ["Leeds", "Cork"],
            "team": "Data",
            "commitment": "Full-Time",
        },
        "country": "GB",
        "workplaceType": "hybrid",
        "description": "<p>Move freight data.</p>",
        "lists": [{"text": "You bring", "content": "<li>Go</li><li>SQL</li>"}],
        "additional": "<p>We reply within a week.</p>",
        "salaryRange": {"min": 50000, "max": 60000, "currency": "GBP", "interval": "per-year-salary"},
    },
    {"id": SECOND, "text": "Dispatcher", "hostedUrl": f"https://jobs.lever.co/quillmark/{SECOND}"},
]
SAMPLE = Sample(
    board="https://jobs.lever.co/quillmark",
    good=always(ROWS),
    empty=always([]),
    bad_row=always([ROWS[0], {"id": SECOND, "text": None}]),
    job_urls=[f"https://jobs.lever.co/quillmark/{FIRST}/apply?lever-source=list"],
)
