from tests.spiders.driver import Reply, Sample, always

ROWS = [
    {
        "id": 7001,
        "url": "https://jobicy.com/jobs/7001-data-engineer",
        "jobTitle": "Risk &amp; Data Engineer",
        "companyName": "Quillmark",
        "jobGeo": "UK",
        "salaryMin": 50000,
        "salaryMax": 60000,
        "salaryCurrency": "GBP",
        "salaryPeriod": "yearly",
    },
    {"id": 7002, "url": "https://jobicy.com/jobs/7002-clerk", "jobTitle": "Clerk", "companyName": "Fernhollow"},
]
SAMPLE = Sample(
    board="https://jobicy.com",
    good=always({"jobs": ROWS}),
    empty=always(Reply({"jobs": [], "success": False}, 404)),
    bad_row=always({"jobs": [ROWS[0], {"id": 7002}]}),
    job_urls=["https://jobicy.com/jobs/7001-renamed"],
)
