from tests.spiders.driver import Sample, always, routes

ROWS = [
    {
        "id": key,
        "title": "Dispatcher",
        "url": f"https://jobs.workable.com/view/{key}/dispatcher-in-reno-at-quillmark",
        "company": {"title": "Quillmark"},
        "location": {"city": "Reno", "subregion": "Nevada", "countryName": "United States"},
        "workplace": "on_site",
        "description": "<p>Plan routes.</p>",
        "requirementsSection": "<p>A calm voice.</p>",
    }
    for key in ("aB3xQ", "ab3xq")
]
SAMPLE = Sample(
    board="https://jobs.workable.com/search?query=dispatcher&location=United+States",
    good=routes({"pageToken=t2": {"jobs": ROWS[1:]}, "query=": {"jobs": ROWS[:1], "nextPageToken": "t2"}}),
    empty=always({"jobs": []}),
    bad_row=always({"jobs": [ROWS[0], None]}),
    job_urls=["https://jobs.workable.com/en/view/aB3xQ"],
)
