from tests.spiders.driver import Sample, always

FIRST = "am9icG9zdDpRdWlsbG1hcmstZmlyc3Q_"
ROWS = [
    {
        "id": FIRST,
        "title": "Data Engineer",
        "content": "<p>Move freight data.</p>",
        "first_published_at": "2027-01-01T00:00:00.000Z",
        "updated_at": "2027-01-02T00:00:00.000Z",
        "departments": [{"name": "Data"}],
        "location": {"name": ""},
        "offices": [
            {"name": "Reno, NV", "location": {"name": ""}},
            {"name": "HQ", "location": {"name": "Cork, Ireland"}},
        ],
        "location_type": "in_office",
        "employment_type": "full_time",
    },
    {"id": "4100200300", "title": "Dispatcher"},
]
SAMPLE = Sample(
    board="https://jobs.gem.com/quillmark",
    good=always(ROWS),
    empty=always([]),
    bad_row=always([ROWS[0], {"id": "4100200300"}]),
    job_urls=[f"https://jobs.gem.com/Quillmark/{FIRST}/application?utm_source=list"],
)
