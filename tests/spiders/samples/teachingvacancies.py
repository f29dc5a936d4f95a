from tests.spiders.driver import Sample, always, routes

SITE = "https://teaching-vacancies.service.gov.uk"
ROWS = [
    {
        "@type": "JobPosting",
        "title": "Teacher of Maths",
        "url": f"{SITE}/jobs/teacher-of-maths-{school}",
        "description": "<p>Teach years 7 to 11.</p>",
        "jobLocation": {"address": {"addressLocality": "Leeds"}},
        "hiringOrganization": {"name": f"{school.title()} School"},
    }
    for school in ("quillmark", "fernhollow")
]
SAMPLE = Sample(
    board=SITE,
    good=routes({f"page={n + 1}": {"data": [row], "meta": {"totalPages": 2}} for n, row in enumerate(ROWS)}),
    empty=always({"data": [], "meta": {"totalPages": 0}}),
    bad_row=always({"data": [ROWS[0], None], "meta": {"totalPages": 1}}),
    job_urls=[f"{SITE}/jobs/teacher-of-maths-quillmark?utm_source=x"],
)
