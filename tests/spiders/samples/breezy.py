import json

from tests.spiders.driver import Sample, always, routes

HALIFAX = {"name": "Halifax, NS", "country": {"id": "CA"}, "is_remote": True}
ROWS = [
    {
        "id": "0a1b2c3d4e5f",
        "friendly_id": "0a1b2c3d4e5f-data-engineer",
        "name": "Data Engineer",
        "published_date": "2027-01-01T08:00:00.000Z",
        "type": {"id": "fullTime", "name": "Full-Time"},
        "department": "Data",
        "salary": "$70,000 – $82,000 / year",
        "company": {"name": "Quillmark"},
        "location": HALIFAX,
        "locations": [HALIFAX, {"name": "Calgary, AB", "country": {"id": "CA"}}],
    },
    {"id": "0a1b2c3d4e5f01", "name": "Dispatcher", "salary": ""},
]
MARKUP = {
    "@type": "JobPosting",
    "title": "Data Engineer",
    "description": "<p>Move freight data.</p>",
    "datePosted": "2026-06-01",
    "jobLocation": {"address": {"addressLocality": "Halifax"}},
}
PAGE = f'<html><script type="application/ld+json">{json.dumps(MARKUP)}</script></html>'
SAMPLE = Sample(
    board="https://quillmark.breezy.hr/",
    good=routes({"/json": ROWS, "-data-engineer": PAGE, "/p/": '<div class="description"><p>Route vans.</p></div>'}),
    empty=always([]),
    bad_row=always([ROWS[0], {"id": "0a1b2c3d4e5f01"}]),
    job_urls=["https://quillmark.breezy.hr/p/0a1b2c3d4e5f/apply"],
)
