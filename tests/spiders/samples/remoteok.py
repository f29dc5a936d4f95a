from tests.spiders.driver import Sample, always

TERMS = {"last_updated": 1798761600, "legal": "Please link back."}
ROWS = [
    {
        "id": "7001",
        "position": "CafÃ© Data Engineer",
        "company": "Quillmark",
        "location": "Leeds, ",
        "description": "<p>Pays in Â£.</p><br/><br/>Please mention the word **CALM** and tag RMTkyLjAuMi4x too.",
        "date": "2027-01-01T00:00:00+00:00",
        "salary_min": 50000,
        "salary_max": 70000,
        "url": "https://remoteOK.com/remote-jobs/remote-data-engineer-quillmark-7001",
        "apply_url": "https://quillmark.example/jobs/1",
    },
    {"id": "7002", "position": "Dispatcher", "company": "Fernhollow", "url": "https://remoteOK.com/remote-jobs/7002"},
]
SAMPLE = Sample(
    board="https://remoteok.com",
    good=always([TERMS, *ROWS]),
    empty=always([TERMS]),
    bad_row=always([TERMS, ROWS[0], {"id": "7002"}]),
    job_urls=["https://remoteok.com/remote-jobs/7001?ref=x", "https://remoteok.com/l/7001"],
)
