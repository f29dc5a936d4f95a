from tests.spiders.driver import Sample, always, routes

JOBS = "https://www.arbeitnow.com/jobs/companies"
ROWS = [
    {
        "slug": "data-engineer-7001",
        "title": "Data Engineer",
        "company_name": "Quillmark",
        "url": f"{JOBS}/quillmark/data-engineer-7001",
        "location": "Köln",
        "remote": True,
        "created_at": 1798761600,
    },
    {"slug": "clerk-7002", "title": "Clerk", "company_name": "Fernhollow", "url": f"{JOBS}/fernhollow/clerk-7002"},
]
SAMPLE = Sample(
    board="https://www.arbeitnow.com",
    good=routes({"page=1": {"data": ROWS[:1], "links": {"next": "?page=2"}}, "page=2": {"data": ROWS[1:]}}),
    empty=always({"data": [], "links": {"next": None}}),
    bad_row=always({"data": [ROWS[0], {}]}),
    job_urls=["https://www.arbeitnow.fr/jobs/companies/quillmark/data-engineer-7001"],
)
