from tests.spiders.driver import Sample, always

JOBS = "https://remotive.com/remote-jobs"
ROWS = [
    {
        "id": 7001,
        "url": f"{JOBS}/data/data-engineer-2-7001",
        "title": "Data Engineer",
        "company_name": "Quillmark",
        "candidate_required_location": "Europe",
        "salary": "€60 - €80 /hour",
        "description": '<p>Move freight data.</p><img src="https://remotive.com/job/track/7001/blank.gif" alt=""/>',
    },
    {"id": 7002, "url": f"{JOBS}/other/clerk-2-7002", "title": "Clerk", "company_name": "Fernhollow"},
]
SAMPLE = Sample(
    board="https://remotive.com",
    good=always({"jobs": ROWS}),
    empty=always({"jobs": []}),
    bad_row=always({"jobs": [ROWS[0], {"id": 7002}]}),
    job_urls=[f"{JOBS}/software/renamed-7001"],
)
