from tests.spiders.driver import Sample, always, routes

FIRST, SECOND = "0c1d2e3f-4a5b-4c6d-8e7f-90a1b2c3d4e5", "f9e8d7c6-b5a4-4392-8170-6f5e4d3c2b1a"
ROWS = [
    {"uuid": FIRST, "name": "Data Engineer ", "department": {"label": "Data"}, "workLocation": {"label": "Poland"}},
    {"uuid": FIRST, "name": "Data Engineer ", "workLocation": {"label": "Remote (Ohio, US)"}},
    {"uuid": SECOND, "name": "Dispatcher"},
]
DETAIL = {
    "uuid": FIRST,
    "name": "Data Engineer",
    "companyName": "Quillmark Freight",
    "description": {"company": "<p>We move freight.</p>", "role": "<p>You move data.</p>"},
    "createdOn": "2027-01-01T09:00:00.686000-07:00",
    "employmentType": {"label": "SALARIED_FT", "id": "Salaried, full-time"},
    "payRangeDetails": [
        {"currency": "USD", "frequency": "YEAR", "rangeStart": 90000, "rangeEnd": 110000},
        {"currency": "USD", "frequency": "YEAR", "rangeStart": 100000, "rangeEnd": 125000},
    ],
}
SAMPLE = Sample(
    board="https://ats.rippling.com/quillmark/jobs",
    good=routes({FIRST: DETAIL, "/board/quillmark/jobs": ROWS}),
    empty=always([]),
    bad_row=always([*ROWS[:2], {"uuid": SECOND}]),
    job_urls=[f"https://ats.rippling.com/en-GB/quillmark/jobs/{FIRST}/apply?step=application"],
)
