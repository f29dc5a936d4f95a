from tests.spiders.driver import Sample, always

FIRST, SECOND = "a1" * 12, "b2" * 12
ROWS = [
    {
        "id": FIRST,
        "title": "Data Engineer",
        "company": "Quillmark ",
        "url": f"https://jobgether.com/offer/{FIRST}-data-engineer",
        "location": "Spain, Ireland",
        "remote": "Full Remote",
        "salaryRange": "50000-60000 EUR",
        "postedAt": "2027-01-01T00:00:00.000Z",
    },
    {"id": SECOND, "title": "Dispatcher", "company": "Fernhollow", "url": f"https://jobgether.com/offer/{SECOND}-x"},
]
SAMPLE = Sample(
    board="https://jobgether.com",
    good=always({"jobs": ROWS, "pagination": {"hasMore": True}}),
    empty=always({"jobs": []}),
    bad_row=always({"jobs": [ROWS[0], {"id": SECOND}]}),
    job_urls=[f"https://jobgether.com/offer/{FIRST}-renamed"],
)
