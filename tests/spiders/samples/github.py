from tests.spiders.driver import Sample, always


def record(title, url, **fields):
    usual = {"company_name": "Quillmark", "locations": ["Reno, NV", "SF"], "date_posted": 1798761600}
    return usual | {"title": title, "url": url, "active": True, "is_visible": True, "sponsorship": "Other"} | fields


ROWS = [
    record("Data Intern", "https://boards.greenhouse.io/quillmark/jobs/7001", sponsorship="Offers Sponsorship"),
    record("Design Intern", "https://fernhollow.example/job?utm_source=Simplify&id=8&ref=Simplify"),
    record("Closed Intern", "https://jobs.lever.co/oakline/1", company_name="Oak Line", active=False),
    record("Hidden Intern", "https://boards.greenhouse.io/quillmark/jobs/7002", is_visible=False),
]
SAMPLE = Sample(
    board="https://github.com/SimplifyJobs/Summer2027-Internships",
    good=always(ROWS),
    empty=always([]),
    bad_row=always([ROWS[0], "Design Intern"]),
    job_urls=["https://quillmark.example/careers?gh_jid=7001"],
)
