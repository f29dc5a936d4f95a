from tests.spiders.driver import Sample, always

FIRST, SECOND = "1a2b3c4d-5e6f-4a7b-8c9d-0e1f2a3b4c5d", "6d5c4b3a-2f1e-4d0c-9b8a-7f6e5d4c3b2a"
PAY = {"compensation_minimum": 50000.0, "compensation_maximum": 60000.0, "compensation_currency": "GBP"}
ROWS = [
    {
        "id": "7001",
        "title": "Data Engineer",
        "path": f"/en/postings/{FIRST}",
        "description": "<p>Move freight data.</p>",
        "benefits": "<p>A bicycle.</p>",
        "benefits_header": "You get",
        "deadline_at": "2027-02-10T23:59:59-08:00",
        "employment_type_text": "Full Time",
        "workplace_type": "hybrid",
        "job": {"department": {"name": "Data"}},
        "location": {"name": "Head Office", "city": "Leeds", "province": "West Yorkshire"},
        "compensation_visible": True,
        "compensation_frequency": "year",
        **PAY,
    },
    {"id": "7002", "title": "Dispatcher", "path": f"/en/postings/{SECOND}", "compensation_visible": False, **PAY},
]
SAMPLE = Sample(
    board="https://quillmark.pinpointhq.com/",
    good=always({"data": ROWS}),
    empty=always({"data": []}),
    bad_row=always({"data": [ROWS[0], ROWS[1] | {"title": None}]}),
    job_urls=[f"https://quillmark.pinpointhq.com/postings/{FIRST}/applications/new"],
)
